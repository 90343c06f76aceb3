import csv
import json
import subprocess
import sys
from dataclasses import asdict
from datetime import date

import pytest

from benchmarks.sites import TARGETS
from scrapers.messages import Crawl, Result
from scrapers.policy import Policy
from scrapers.process import run_crawls
from scrapers.sites.wayback import parse_index
from startup_assets.demo.server import NOT_FOUND, Reply, serve

pytestmark = pytest.mark.reference


def test_real_sites_are_read_well_enough(reference_data, tmp_path):
    sites = reference_data / "sites"
    domains = [row["domain"] for row in csv.DictReader((sites / "labels.csv").read_text("utf-8").splitlines())]

    def answer(asked):
        path = f"{sites}/{asked.host.removeprefix('www.')}{asked.path}"
        files = [file for ending in ("", "/index.html", ".html") if (file := sites / f"{path}{ending}").is_file()]
        return Reply(files[0].read_bytes()) if files else NOT_FOUND

    urls = [f"https://{domain}/" for domain in domains]
    with serve(answer) as server:
        crawl = Crawl("sites", "scrapers.sites.spider:SiteSpider", urls, {"day": date(2027, 1, 1)})
        results = [each for each in run_crawls([crawl], Policy(stand_in=server)) if isinstance(each, Result)]
    profiles = [{"domain": domains[each.position], **asdict(each.records[0])} for each in results]
    (tmp_path / "profiles").write_text("\n".join(json.dumps(profile, default=str) for profile in profiles))
    scorer = [sys.executable, reference_data.parent / "tools" / "score.py", "sites", tmp_path / "profiles"]
    figures = json.loads(subprocess.check_output(scorer))
    assert {name: figures[name] for name, target in TARGETS.items() if figures[name] < target} == {}


def test_the_archives_recorded_index(reference_data):
    folder = reference_data / "responses" / "wayback"
    text = (folder / "cdx_page1.txt").read_text()
    captures, resume_key = parse_index(text)
    assert {each.timestamp for each in captures} == {row.split()[1] for row in text.splitlines() if " 200 " in row}
    assert resume_key == text.split()[-1]
    assert parse_index((folder / "cdx_empty_last_page.txt").read_text()) == ([], None)
