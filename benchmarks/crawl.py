"""Pages a second of the whole site crawl, against a Scrapy spider that only downloads the same pages. Linux only."""

import argparse
import resource
import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from benchmarks.measuring import judge
from scrapers.messages import Crawl
from scrapers.policy import Policy
from scrapers.process import run_crawls
from startup_assets.collecting.run import collect
from startup_assets.collecting.sources.websites import LiveSites
from startup_assets.dates import today
from startup_assets.demo.server import Asked, Reply, serve
from startup_assets.demo.website import ADDRESSES, PROFILE_URLS, Website
from startup_assets.store import Store
from startup_assets.store.store import settings_file
from startup_assets.terminal import say, show


class MeasuredSites(LiveSites):
    spider = "benchmarks.crawl_spiders:MeasuredSiteSpider"

    def spider_options(self) -> Mapping[str, Any]:
        return {**super().spider_options(), "memory_file": self.store.root / "memory"}


def simulate_sites(count: int, seed: int) -> dict[str, Website]:
    random = Random(seed)
    return {
        f"firm{number}.example": Website(
            f"Firm{number}",
            random.choice(list(ADDRESSES)),
            team=random.randint(2, 25),
            jobs=random.randint(0, 8),
            posts=tuple(today() - timedelta(days=20 * post) for post in range(random.choice([0, 5, 30]))),
            networks=tuple(random.sample(list(PROFILE_URLS), 3)),
        )
        for number in range(count)
    }


def cost_of(work: Callable[[], object]) -> dict[str, float]:
    started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {"seconds": time.perf_counter() - started, "spider_cpu_seconds": cpu}


def crawl(sites: Mapping[str, Website], server: str) -> dict[str, float]:
    """From the list of companies to committed facts, which must be right."""
    with TemporaryDirectory() as folder:
        store = Store.open(folder)
        settings_file(store.root).write_text(f'[collect]\nstand_in = "{server}"\n')
        companies = pl.DataFrame({"company_id": list(sites), "domain": list(sites), "source": "simulation"})
        store.commit("demo", "sites", {"companies": companies.with_columns(known_on=today())})
        figures = cost_of(lambda: collect([MeasuredSites(store, today())]))
        read = store.query("SELECT domain, country, team_count, open_jobs FROM site_readings").rows()
        assert set(read) == {(domain, site.country, site.team, site.jobs) for domain, site in sites.items()}
        return figures | {"peak_mb": int(Path(folder, "memory").read_text()) / 1024}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    sites = simulate_sites(arguments.sites, arguments.seed)
    asked_for: list[str] = []

    def answer(asked: Asked) -> Reply:
        asked_for.append(f"https://{asked.host}{asked.path}")
        return sites[asked.host].page(asked.path)

    rows = []
    with serve(answer) as server:
        for count in (len(sites) // 4, len(sites)):
            asked_for.clear()
            figures = crawl(dict(list(sites.items())[:count]), server)
            rows.append({"spider": "Fundcast", "sites": count, "pages": len(asked_for), **figures})
        urls = asked_for.copy()
        asked_for.clear()
        download = Crawl("download", "benchmarks.crawl_spiders:DownloadOnlySpider", urls)
        figures = cost_of(lambda: list(run_crawls([download], Policy(stand_in=server))))
        rows.append({"spider": "download only", "sites": len(sites), "pages": len(asked_for), **figures})

    table = pl.DataFrame(rows).with_columns(pages_a_second=pl.col("pages") / pl.col("seconds"))
    show(table, "Simulated sites on a loopback server, without pauses")
    ours, plain = table.tail(2).iter_rows(named=True)
    judge("pages a second over downloading alone", ours["pages_a_second"] / plain["pages_a_second"], at_least=0.6)
    say(f"By the spiders' CPU time: {plain['spider_cpu_seconds'] / ours['spider_cpu_seconds']:.2f} times")


if __name__ == "__main__":
    main()
