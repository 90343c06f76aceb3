"""Companies' own websites: as they are, and as the Wayback Machine kept them."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import date, timedelta
from itertools import pairwise
from typing import Any
from urllib.parse import urlsplit

import polars as pl

from startup_assets.collecting.source import Finished, Source, Task
from startup_assets.parsing.domains import domain_of, registered_domain
from startup_assets.settings.websites import Websites
from startup_assets.store import Store
from startup_assets.store.catalog import catalog

PAGES_A_READING = 7  # for estimates


class SiteSource(Source):
    def sites(self) -> Iterator[tuple[str, str]]:
        """Each tracked company that has a site of its own, and its URL."""
        companies = self.store.listed_companies().filter(pl.col("is_tracked"), pl.col("domain").is_not_null())
        for company_id, domain, website in companies.select("company_id", "domain", "website").iter_rows():
            yield company_id, website if domain_of(website) == domain else f"https://{domain}"

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        rows = [
            {"company_id": each.task.company_id, "domain": each.task.key.rpartition(" ")[2], "source": self.name}
            | {"known_on": profile.read_on, **asdict(profile), **profile.accounts}
            for each in finished
            for profile in each.records
        ]
        return {"site_readings": pl.DataFrame(rows, catalog()["site_readings"].schema)}


class LiveSites(SiteSource):
    name = "websites"
    spider = "scrapers.sites.spider:SiteSpider"
    spreads_load = True

    def __init__(self, store: Store, day: date, shard: int = 0, shards: int = 1) -> None:
        super().__init__(store, day)
        self.shard, self.shards = shard, shards
        self.settings = store.settings(Websites)
        self.every_days = self.settings.every_days

    @property
    def lock_name(self) -> str:
        return f"{self.name}-{self.shard}"

    def daily_tasks(self) -> Iterable[Task]:
        for company_id, url in self.sites():
            if self.shards == 1 or shard_of(url, self.shards) == self.shard:
                yield Task(_key(company_id, url), url, company_id, requests=PAGES_A_READING)

    def spider_options(self) -> Mapping[str, Any]:
        return {"day": self.day, "page_budget": self.settings.page_budget}


class ArchivedSites(SiteSource):
    name = "wayback"
    spider = "scrapers.sites.wayback:WaybackSpider"
    seconds_per_request = 0.5

    def history_tasks(self, since: date) -> Iterable[Task]:
        periods = whole_periods(since, self.day, self.store.settings(Websites).history_months)
        read_on = dict(
            self.store.query("SELECT company_id, list(known_on ORDER BY known_on) FROM site_readings GROUP BY 1").rows()
        )
        for company_id, url in self.sites():
            days = [*read_on.get(company_id, []), date.max]
            if unread := [(first, last) for first, last in periods if days[bisect_left(days, first)] > last]:
                requests = 1 + PAGES_A_READING * len(unread)
                yield Task(_key(company_id, url), (url, unread), company_id, unread[0][0], unread[-1][1], requests)


def shard_of(url: str, shards: int) -> int:
    """All hosts of one registered domain share a shard, so that one process alone paces the requests to them."""
    return zlib.crc32(registered_domain(urlsplit(url).hostname or "").encode()) % shards


def whole_periods(since: date, today: date, months: int) -> list[tuple[date, date]]:
    """Periods that have ended. They lie on a fixed grid, so that tomorrow's backfill asks for the same ones."""
    first, last = ((day.year * 12 + day.month - 1) // months * months for day in (since, today))
    starts = [date(month // 12, month % 12 + 1, 1) for month in range(first, last + 1, months)]
    return [(max(start, since), following - timedelta(days=1)) for start, following in pairwise(starts)]


def _key(company_id: str, url: str) -> str:
    return f"{company_id} {domain_of(url)}"
