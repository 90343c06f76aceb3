"""Headlines from RSS and Atom feeds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import polars as pl

from scrapers.feeds.records import Entry, Feed, Version
from startup_assets.collecting.source import Finished, Source, Task
from startup_assets.parsing.dates import parse_period
from startup_assets.parsing.domains import domain_of
from startup_assets.parsing.text import Unreadable
from startup_assets.settings.feeds import Feeds as FeedSettings

FIRST_FEED = date(1999, 1, 1)  # an earlier date is a placeholder, such as 1970
# Forms that spreadsheets use, and that in a feed could mean another day: a serial number, and "26-06-03".
GUESSWORK = re.compile(r"^\d{5}(\.\d+)?$|(?<![\d/.-])\d\d?[/.-]\d\d?[/.-]\d\d\b")
DAYS_PER_PAGE = 5  # a guess, for estimates
HEADLINE = {"title": pl.String, "url": pl.String, "outlet": pl.String, "known_on": pl.Date, "is_dated": pl.Boolean}
VERSION = dict.fromkeys(("url", "etag", "last_modified"), pl.String)


class Feeds(Source):
    name = "feeds"
    spider = "scrapers.feeds.spider:Feeds"
    # A busy feed forgets a headline within hours, and an unchanged one costs almost nothing: every run asks.
    every_days = 0
    seconds_per_request = 0.3  # several hosts at once

    @cached_property
    def settings(self) -> FeedSettings:
        return self.store.settings(FeedSettings)

    def how_to_turn_on(self) -> str | None:
        return None if self.settings.chosen else "list some in `urls` under [feeds]"

    def spider_options(self) -> Mapping[str, Any]:
        return {"most_pages": self.settings.most_pages}

    def daily_tasks(self) -> Iterable[Task]:
        latest = self.store.query(
            "SELECT DISTINCT ON (url) url, etag, last_modified FROM feed_versions ORDER BY batch_id DESC"
        )
        versions = {url: Version(etag, last_modified) for url, etag, last_modified in latest.iter_rows()}
        return [Task(url, Feed(url, versions.get(url, Version()))) for url in self.settings.chosen]

    def history_tasks(self, since: date) -> Iterable[Task]:
        pages = min((self.day - since).days // DAYS_PER_PAGE + 1, self.settings.most_pages)
        return [Task(f"{url} since {since}", Feed(url, since=since), requests=pages) for url in self.settings.chosen]

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        records = [(each.task.input, record) for each in finished for record in each.records]
        entries = [self._headline(record) for _, record in records if isinstance(record, Entry)]
        versions = [{"url": feed.url, **vars(record)} for feed, record in records if isinstance(record, Version)]
        headlines = self._new(pl.DataFrame(entries, HEADLINE))
        return {"headlines": headlines, "feed_versions": pl.DataFrame(versions, VERSION)}

    def _headline(self, entry: Entry) -> dict[str, Any]:
        day = publication_day(entry.published, self.day)
        return {
            "title": entry.title,
            "url": entry.url,
            "outlet": domain_of("://".join(urlsplit(entry.outlet_url)[:2])),
            "known_on": day or self.day,
            "is_dated": day is not None,
        }

    def _new(self, headlines: pl.DataFrame) -> pl.DataFrame:
        """A headline is a duplicate if it has another's link, or its title, outlet and day."""
        link = _without_tracking(pl.col("url"))
        fresh = (
            headlines.sort("known_on", maintain_order=True)
            .filter(link.is_null() | link.is_first_distinct())
            .unique(["title", "outlet", "known_on"], keep="first", maintain_order=True)
        )
        if fresh.is_empty():
            return fresh
        stored = self.store.query(
            """
            SELECT title, url, outlet, known_on FROM headlines
            WHERE known_on >= $first_day
                OR title IN (SELECT unnest($titles))
                OR url IN (SELECT unnest($urls::VARCHAR[]))
            """,
            {"titles": fresh["title"].to_list(), "urls": fresh["url"].to_list(), "first_day": fresh["known_on"].min()},
        )
        # With neither a link nor a date, only the title shows that yesterday's reading had it too.
        is_traceable = pl.col("is_dated") | pl.col("url").is_not_null()
        return (
            fresh.filter(is_traceable | ~pl.col("title").is_in(stored["title"].implode()))
            .join(stored, on=["title", "outlet", "known_on"], how="anti", nulls_equal=True)
            .join(stored, on=link, how="anti")
            .drop("is_dated")
        )


def publication_day(text: str | None, read_on: date) -> date | None:
    """None unless the text is a full and plausible date: a guess could put a headline before its time."""
    if text is None or GUESSWORK.search(text):
        return None
    try:
        period = parse_period(text)
    except Unreadable:
        return None
    return period.first if period and FIRST_FEED <= period.first == period.last <= read_on else None


def _without_tracking(url: pl.Expr) -> pl.Expr:
    return (
        url.str.replace(r"^https?://(www\.)?", "")
        .str.replace_all(r"\b(utm_\w+|wt_mc|ncid|fbclid|gclid|source|ref)=[^&#]*&?", "")
        .str.strip_chars_end("/?&#")
    )
