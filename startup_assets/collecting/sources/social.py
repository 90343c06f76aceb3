"""Hacker News, Bluesky, Mastodon and X."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from scrapers.social.records import Stored
from startup_assets.collecting.paid import Subscription
from startup_assets.collecting.source import Task
from startup_assets.collecting.timelines import Handle, TimelineSource


class HackerNews(TimelineSource):
    name = network = "hacker_news"
    spider = "scrapers.social.hacker_news:HackerNews"
    seconds_per_request = 0.4
    days_per_page = 10_000
    finds_handles_on_sites = False

    @property
    def base_url(self) -> str:
        return self.settings.hacker_news_url

    @property
    def kinds(self) -> list[bool]:
        return [False]

    @cached_property
    def handles(self) -> dict[str, Handle]:
        domains = self.store.listed_companies().filter("is_tracked").select("company_id", "domain").drop_nulls()
        return {company: Handle(domain, date.min) for company, domain in domains.iter_rows()}


class Bluesky(TimelineSource):
    name = network = "bluesky"
    spider = "scrapers.social.bluesky:Bluesky"
    seconds_per_request = 0.3

    @property
    def base_url(self) -> str:
        return self.settings.bluesky_url

    @property
    def kinds(self) -> list[bool]:
        return [True, False] if self.settings.bluesky_mentions else [True]


class Mastodon(TimelineSource):
    name = network = "mastodon"
    spider = "scrapers.social.mastodon:Mastodon"
    seconds_per_request = 1.1
    days_per_page = 80

    @property
    def base_url(self) -> str:
        return self.settings.mastodon_url


class X(TimelineSource):
    name = "x"
    network = "twitter"
    spider = "scrapers.social.x:X"
    seconds_per_request = 3.0
    # Each reading of a post is paid for, and so is each failure.
    overlap = timedelta(0)
    retry_days = 7

    @property
    def base_url(self) -> str:
        return self.settings.x_url

    @property
    def kinds(self) -> list[bool]:
        return [True, False] if self.settings.x_mentions else [True]

    @property
    def subscription(self) -> Subscription:
        return Subscription(self.store, self.name, "social", self.settings.x_monthly_usd)

    def history_tasks(self, since: date) -> Iterator[Task]:
        """Only what lies before the stored posts, which have been paid for."""
        counts = self.store.query(
            "SELECT company_id, is_own, count(DISTINCT post_id) FROM posts WHERE source = $name GROUP BY ALL",
            {"name": self.name},
        )
        posts = {(company, is_own): count for company, is_own, count in counts.iter_rows()}
        for task in super().history_tasks(since):
            company, timeline = str(task.company_id), task.input
            period = self.latest_periods.get((company, timeline.handle, timeline.is_own))
            if period is None:
                yield task
            elif since < period[0]:
                stored = Stored(period[0], posts.get((company, timeline.is_own), 0))
                # Under a key of its own, so that it does not put off the week's reading.
                yield replace(task, key=f"{task.key}, earlier", input=replace(timeline, stored=stored))

    def how_to_turn_on(self) -> str | None:
        return self.subscription.how_to_turn_on()

    def spider_options(self) -> Mapping[str, Any]:
        prices = {"usd_per_post": self.settings.x_usd_per_post, "usd_per_request": self.settings.x_usd_per_request}
        return {**super().spider_options(), **self.subscription.spider_options(), **prices}
