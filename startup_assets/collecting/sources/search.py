"""SearXNG and Brave. Only counts and domains are kept."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import cached_property
from typing import Any

import polars as pl

from scrapers.search.records import Found, Query
from startup_assets.collecting.paid import Subscription
from startup_assets.collecting.service import Service
from startup_assets.collecting.source import Finished, Task
from startup_assets.parsing.domains import domain_of, registered_domain
from startup_assets.parsing.names import without_legal_form
from startup_assets.parsing.text import words
from startup_assets.settings.search import Search
from startup_assets.store.catalog import catalog


class SearchSource(Service):
    every_days = 30
    spreads_load = True

    @cached_property
    def settings(self) -> Search:
        return self.store.settings(Search)

    @cached_property
    def companies(self) -> dict[str, tuple[str, str | None]]:
        tracked = self.store.listed_companies().filter("is_tracked").select("company_id", "name", "domain")
        return {company: (without_legal_form(name), domain) for company, name, domain in tracked.iter_rows()}

    def daily_tasks(self) -> Iterable[Task]:
        for company, (name, _) in self.companies.items():
            yield Task(company, Query(name, self.day - timedelta(days=365), self.day), company)

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        rows = [
            {"company_id": each.task.key, **summarise(found, *self.companies[each.task.key])}
            for each in finished
            for found in each.records
        ]
        return {"search_readings": pl.DataFrame(rows, catalog()["search_readings"].schema).drop("source", "known_on")}


def summarise(found: Found, name: str, own_domain: str | None) -> dict[str, Any]:
    """A result is relevant if its snippet has the name as whole words."""
    relevant = [hit for hit in found.hits if words(name) and f" {words(name)} " in f" {words(hit.snippet)} "]
    hosts = (domain_of("/".join(hit.url.split("/")[:3])) for hit in relevant)
    domains = [registered_domain(host) for host in hosts if host and not f".{host}".endswith(f".{own_domain}")]
    return {"relevant_results": len(relevant), "total_results": found.total, "domains": domains}


class Searxng(SearchSource):
    name = "searxng"
    spider = "scrapers.search.searxng:Searxng"
    seconds_per_request = 3.0

    @property
    def base_url(self) -> str:
        return self.settings.searxng_url or ""

    def how_to_turn_on(self) -> str | None:
        return None if self.base_url else "set `searxng_url` under [search] to an instance that answers in JSON"


class Brave(SearchSource):
    name = "brave"
    spider = "scrapers.search.brave:Brave"
    retry_days = 1

    @property
    def base_url(self) -> str:
        return self.settings.brave_url

    @property
    def subscription(self) -> Subscription:
        return Subscription(self.store, self.name, "search", self.settings.brave_monthly_usd)

    def how_to_turn_on(self) -> str | None:
        return self.subscription.how_to_turn_on()

    def spider_options(self) -> Mapping[str, Any]:
        price = {"usd_per_request": self.settings.brave_usd_per_request}
        return {**super().spider_options(), **self.subscription.spider_options(), **price}
