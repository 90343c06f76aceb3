"""What the social networks share: whose timelines to read, from when, and the facts that they give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from math import ceil
from typing import Any, ClassVar, NamedTuple

import polars as pl

from scrapers.social.records import Account, Post, ReadFrom, Timeline
from startup_assets.collecting.posts import LIKES_SETTLE, tidy_posts
from startup_assets.collecting.service import Service
from startup_assets.collecting.source import Finished, Task
from startup_assets.settings.social import Social
from startup_assets.store.catalog import catalog

FIRST_READING = timedelta(days=366)


class Handle(NamedTuple):
    text: str
    linked_on: date  # since when it is known to be the company's


class TimelineSource(Service):
    network: ClassVar[str]
    every_days = 7
    spreads_load = True
    finds_handles_on_sites = True
    # Recent posts are read again until their likes have settled.
    overlap = LIKES_SETTLE
    days_per_page = 200  # a guess, for estimates

    @cached_property
    def settings(self) -> Social:
        return self.store.settings(Social)

    @property
    def kinds(self) -> list[bool]:
        """The values of `is_own` to read."""
        return [True]

    @cached_property
    def handles(self) -> dict[str, Handle]:
        """The list's handle, or else the one that the company's site showed last."""
        on_sites = self.store.query(
            f"""
            SELECT company_id, lower({self.network}) AS handle, min(known_on)
            FROM site_readings WHERE handle IS NOT NULL GROUP BY ALL ORDER BY max(known_on), handle
            """
        )
        found = {company: Handle(handle, first) for company, handle, first in on_sites.iter_rows()}
        tracked = self.store.listed_companies().filter("is_tracked").select("company_id", self.network)
        return {
            company: Handle(listed.removeprefix("@").lower(), date.min) if listed else found[company]
            for company, listed in tracked.iter_rows()
            if listed or company in found
        }

    @cached_property
    def latest_periods(self) -> dict[tuple[str, str, bool], tuple[date, date]]:
        """For each timeline, the unbroken period that was read up to the last run."""
        periods = self.store.query(
            """
            SELECT DISTINCT ON (company_id, handle, is_own) company_id, handle, is_own, read_from, read_until
            FROM post_coverage WHERE network = $network ORDER BY read_until DESC, read_from
            """,
            {"network": self.network},
        )
        return {(company, handle, is_own): (first, last) for company, handle, is_own, first, last in periods.rows()}

    def daily_tasks(self) -> Iterable[Task]:
        for timeline in self._timelines():
            period = self.latest_periods.get(timeline)
            yield self._task(*timeline, period[1] - self.overlap if period else self.day - FIRST_READING)

    def history_tasks(self, since: date) -> Iterable[Task]:
        return (self._task(*timeline, since) for timeline in self._timelines())

    def coverage(self, finished: Finished) -> tuple[date | None, date | None]:
        return finished.task.covers_from, self.day

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        rows: dict[str, list[dict[str, Any]]] = {"posts": [], "post_coverage": [], "account_readings": []}
        for each in finished:
            whose = {"company_id": each.task.company_id, "network": self.network, "is_own": each.task.input.is_own}
            created_on = next((record.created_on for record in each.records if isinstance(record, Account)), None)
            for record in each.records:
                match record:
                    case Account() if each.task.input.is_own and not each.task.input.stored:
                        rows["account_readings"].append(whose | vars(record) | {"known_on": self.day})
                    case Post():
                        rows["posts"].append(whose | vars(record) | {"known_on": min(record.posted_on, self.day)})
                    case ReadFrom(day) if day <= self.day:
                        rows["post_coverage"].append(whose | self._period(each.task, created_on, day))
        tables = {name: pl.DataFrame(rows[name], catalog()[name].schema, strict=False).drop("source") for name in rows}
        return tables | {"posts": tidy_posts(tables["posts"], self.day)}

    def _timelines(self) -> Iterator[tuple[str, str, bool]]:
        return ((company, handle.text, is_own) for is_own in self.kinds for company, handle in self.handles.items())

    def _task(self, company: str, handle: str, is_own: bool, since: date) -> Task:
        # A task claims only its first day, so that a backfill resumed tomorrow does not start afresh.
        key = f"{company}: {'posts by' if is_own else 'mentions of'} {handle}"
        requests = ceil(((self.day - since).days + 1) / self.days_per_page) + is_own
        return Task(key, Timeline(handle, since, is_own), company, since, since, requests)

    def _period(self, task: Task, created_on: date | None, read_from: date) -> dict[str, Any]:
        company, timeline = str(task.company_id), task.input
        earlier = self.latest_periods.get((company, timeline.handle, timeline.is_own))
        if earlier and read_from <= earlier[1] + timedelta(days=1):
            read_from = min(read_from, earlier[0])
        # Any sooner, and a zero in place of a null would give away that the company will have an account.
        known_on = max(read_from, self.handles[company].linked_on, created_on or date.min)
        return {
            "handle": timeline.handle,
            "read_from": read_from,
            "read_until": earlier[1] if earlier and timeline.stored else self.day,
            "account_created_on": created_on,
            "known_on": known_on,
        }
