import json
from dataclasses import replace
from datetime import date, timedelta

import dagster as dg
import pytest
from dagster_duckdb import DuckDBResource

from startup_assets.assets.collect import collectors
from startup_assets.assets.shared import StoreResource
from startup_assets.collecting.plan import plan
from startup_assets.collecting.run import collect
from startup_assets.collecting.sources.websites import ArchivedSites, LiveSites, shard_of
from startup_assets.dates import today
from startup_assets.demo.server import NOT_FOUND, Reply, serve
from startup_assets.demo.website import Website
from tests.support import cli, commit, run_model

SITE = Website("Zelvora", "NO", team=5, jobs=2, posts=(today(), date(2020, 1, 1)), networks=("linkedin", "bluesky"))


def track(store, *domains):
    commit(store, companies=[{"company_id": domain, "domain": domain} for domain in domains])


def stand_in(monkeypatch, url):
    monkeypatch.setenv("FUNDCAST_COLLECT__ENABLED", "true")
    monkeypatch.setenv("FUNDCAST_COLLECT__STAND_IN", url)


def test_inspect_prints_one_line_and_reads_a_private_host_only_if_allowed(monkeypatch, tmp_path):
    monkeypatch.setenv("FUNDCAST_COLLECT__DELAY_SECONDS", "0")
    monkeypatch.chdir(tmp_path)
    with serve(lambda asked: SITE.page(asked.path)) as url:
        refused, allowed = cli("inspect", url), cli("inspect", url, "--allow-private-hosts")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "--allow-private-hosts" in refused.stderr
    assert json.loads(allowed.stdout) == {
        "domain": "127.0.0.1",
        "read_on": str(today()),
        "status": "ok",
        "pages": 5,
        "country": "NO",
        "description": "Zelvora is a simulated company.",
        "registry_numbers": [],
        "open_jobs": 2,
        "team_count": 5,
        "team_linkedin_count": 4,
        "has_blog": True,
        "blog_posts_last_year": 1,
        "accounts": {"linkedin": "zelvora", "bluesky": "zelvora.example"},
    }
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("url", ["file:///notes.txt", "http://", "http://a.example:port", "not a site"])
def test_inspect_refuses_what_is_no_web_address(url):
    assert cli("inspect", url).stderr.strip().endswith(f"{url} is not an http or https address")


# Dagster calls a deprecated property of its own when it nests resources.
@pytest.mark.filterwarnings("ignore::dagster.PreviewWarning")
def test_the_asset_crawls_only_today_and_warns_when_most_sites_fail(store, monkeypatch):
    track(store, "zelvora.example", "gone.example", "lost.example")
    resources = {"store": StoreResource(duckdb=DuckDBResource(database=":memory:"))}

    def check_on(day):
        result = dg.materialize(collectors(1)[:1], partition_key=str(day), resources=resources)
        [check] = result.get_asset_check_evaluations()
        return check

    with serve(lambda asked: SITE.page(asked.path) if asked.host == "zelvora.example" else NOT_FOUND) as url:
        stand_in(monkeypatch, url)
        assert check_on(today() - timedelta(days=1)).passed
        assert store.query("FROM source_runs").is_empty()
        check = check_on(today())
    assert (check.passed, check.severity) == (False, dg.AssetCheckSeverity.WARN)
    assert "2 of 3 tasks failed" in check.description
    assert store.query("SELECT company_id, team_count, linkedin, known_on FROM site_readings").rows() == [
        ("zelvora.example", 5, "zelvora", today())
    ]


def test_shards_split_the_sites_and_keep_a_domain_together(store):
    domains = [f"firm{number}.co.uk" for number in range(20)]
    track(store, *domains)
    shards = [[task.company_id for task in LiveSites(store, today(), shard, 3).daily_tasks()] for shard in range(3)]
    assert all(shards)
    assert sorted(company for shard in shards for company in shard) == sorted(domains)
    assert all(shard_of(f"https://app.{domain}", 3) == shard_of(f"http://{domain}/x", 3) for domain in domains)


def archive(asked):
    """The team page of 2024 was captured after its home page; that of 2025 only much later; and careers never."""
    if asked.path.startswith("/cdx"):
        if "blocked" in asked.query["url"]:
            return Reply("Blocked Site Error", 403)
        row = "key {}000000 " + asked.query["url"] + "/ text/html 200 DIGEST 1\n"
        return Reply(row.format("20250110") if "resumeKey" in asked.query else row.format("20240110") * 2 + "\nnext\n")
    stamp, _, url = asked.path.removeprefix("/web/").partition("000000id_/")
    path = "/" + url.split("/", 3)[3]
    if "ailing" in url and path == "/team":
        return Reply(status=500)
    if path == "/team" and (later := {"20240110": "20240220", "20250110": "20251201"}.get(stamp)):
        return Reply(status=302, headers={"Location": f"https://web.archive.org/web/{later}000000id_/{url}"})
    served = {"Memento-Datetime": f"{date.fromisoformat(stamp):%a, %d %b %Y} 00:00:00 GMT"}
    if path == "/contact":
        return Reply("what the site told the archive", 429, headers=served)
    return NOT_FOUND if path == "/careers" else replace(SITE.page(path), headers=served)


def test_archived_readings_are_dated_by_the_captures_that_were_served(store, monkeypatch):
    track(store, "zelvora.example", "blocked.example", "ailing.example")
    since, day = date(2024, 1, 1), date(2026, 1, 5)
    with serve(archive) as url:
        stand_in(monkeypatch, url)
        [outcome] = collect([ArchivedSites(store, day)], since)
    assert outcome.statuses == {"ok": 1, "blocked": 1, "archive_error": 1}
    assert store.query("SELECT known_on, team_count, open_jobs FROM site_readings ORDER BY 1").rows() == [
        (date(2024, 2, 20), 5, None),
        (date(2025, 1, 10), None, None),
    ]
    left = plan(ArchivedSites(store, day + timedelta(days=1)), since).tasks
    assert [task.company_id for task in left] == ["ailing.example", "blocked.example"]


def test_features_use_the_last_good_reading_known_at_each_snapshot():
    days = ["2023-01-01", "2024-06-30", "2025-06-30"]
    readings = [
        {"known_on": "2024-05-01", "status": "ok", "team_count": 4, "open_jobs": 3, "twitter": "zelvora"},
        {"known_on": "2025-05-01", "status": "ok", "team_count": 9, "open_jobs": 1},
        {"known_on": "2025-06-01", "status": "parked"},
        {"known_on": "2025-07-01", "status": "ok", "team_count": 99},
    ]
    features = run_model(
        "site_features",
        days[-1],
        snapshots=[{"snapshot_date": day} for day in days],
        population=[{"snapshot_date": day, "company_id": "z"} for day in days],
        site_readings=[{"company_id": "z", "domain": "z.example", **reading} for reading in readings],
    )
    columns = ["team_count", "team_count_change", "open_jobs_change", "has_twitter", "site_is_parked"]
    assert features.select(columns).rows() == [(4, None, None, True, False), (9, 5, -2, False, True)]
