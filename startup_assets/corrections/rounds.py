"""Find the round that a request means, and word the request as rows of `corrections`."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl

from startup_assets.corrections.requests import Request
from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.events.merging import SAME_STORY_DAYS, SAME_SUM_DAYS
from startup_assets.exporting import LIST_SEPARATOR
from startup_assets.lookup import find_company
from startup_assets.parsing.names import split_names
from startup_assets.store import Partition, Store, building
from startup_assets.store.catalog import catalog

Row = dict[str, Any]


class Unclear(Exception):
    """A row that cannot be followed. The message completes "row 7: "."""


@dataclass
class KnownRounds:
    """The rounds and companies of the latest run, which are what the user has seen, and if need be newer rounds."""

    store: Store
    is_caught_up: bool = False

    @cached_property
    def events(self) -> pl.DataFrame:
        if not self.store.days_with("funding_events"):
            return catalog()["funding_events"].empty()
        return self._events_of(self.store.latest_partition("funding_events"))

    def _catch_up(self) -> None:
        """Add the rounds that a run would find now. This takes seconds, so it waits for a row that needs it."""
        if not self.is_caught_up:
            with building.draft(self.store.partition(today()), "funding_events") as now:
                current = self._events_of(now)
            seen = self.events["report_ids"].explode().implode()
            is_seen = pl.col("report_ids").list.eval(pl.element().is_in(seen)).list.any()
            self.events = pl.concat([self.events, current.filter(~is_seen)], how="diagonal")
            self.is_caught_up = True

    def _events_of(self, partition: Partition) -> pl.DataFrame:
        first_known = partition.read("funding_event_versions").group_by("event_id").agg(pl.col("known_on").min())
        events = partition.read("funding_events").drop("known_on")
        events = events.with_columns(pl.col("company_id").replace(self.store.facts().merges))
        return events.join(first_known, on="event_id", maintain_order="left")

    @cached_property
    def companies(self) -> pl.DataFrame:
        """The listed companies, and those that the run found in the news or in filings."""
        listed = self.store.listed_companies()
        if not self.store.days_with("all_companies"):
            return listed
        found = self.store.latest_partition("all_companies").read("all_companies").filter(pl.col("origin") != "import")
        return pl.concat([listed, found.join(listed, on="company_id", how="anti")], how="diagonal")

    def of(self, company_id: str) -> list[Row]:
        return self.events.filter(company_id=company_id).to_dicts()

    def meant_by(self, request: Request) -> Row:
        rounds = self.of(request.company_id)
        if named := [each for each in rounds if request.event_id in each["report_ids"]]:
            return named[0]
        day = request.announced_on
        if day is None:
            raise Unclear("needs the date of the round")
        if all(each["announced_on"] != day for each in rounds):
            self._catch_up()
            rounds = self.of(request.company_id)
        near = [each for each in rounds if _days_apart(each, day) <= SAME_STORY_DAYS]
        if not near:
            others = ", ".join(str(each["announced_on"]) for each in rounds[-10:]) or "none"
            raise Unclear(f"has no round within {SAME_STORY_DAYS} days of {day}; the company's rounds: {others}")

        def misfit(each: Row) -> tuple[int, bool, bool]:
            is_other_amount = request.amount is not None and each["amount"] != request.amount
            return _days_apart(each, day), request.stage not in (None, each["stage"]), is_other_amount

        best, *rest = sorted(near, key=misfit)
        if rest and misfit(rest[0]) == misfit(best):
            raise Unclear(f"fits two rounds: give the event_id, {best['event_id']} or {rest[0]['event_id']}")
        return best

    def neighbours_of(self, corrections: list[Row]) -> list[Row]:
        """`keep` rows for the rounds close enough to a corrected one to be mistaken for it."""
        edits = [row for row in corrections if row["action"] != "add"]
        edited = {report_id for row in edits for report_id in row["report_ids"]}
        close = {
            each["event_id"]: each
            for row in edits
            for each in self.of(row["company_id"])
            if each["event_id"] not in edited and _days_apart(each, row["announced_on"]) <= 2 * SAME_SUM_DAYS
        }
        return [_about(each, "keep") for each in close.values()]

    def fixes(self, request: Request) -> list[Row]:
        """Nothing, if the request's cells are those of the round."""
        event = self.meant_by(request)
        changes = _changes(request, event)
        if request.new_company is None:
            return [_about(event, "fix") | changes] if changes else []
        try:
            company_id = find_company(self.companies, request.new_company, forgive_typos=False)
        except FundcastError as error:
            raise Unclear(str(error)) from None
        moved = {f"new_{name}": event[name] for name in ("stage", "amount", "currency", "amount_usd", "investors")}
        day = changes.pop("new_announced_on", event["announced_on"])
        where = {"company_id": company_id, "announced_on": day, "known_on": max(day, event["known_on"])}
        source = {"url": request.url or next(iter(event["urls"]), None)}
        return [rejection(event), {"action": "add"} | where | moved | changes | source]


def rejection(event: Row) -> Row:
    return _about(event, "reject")


def addition(request: Request) -> Row:
    if request.announced_on is None:
        raise Unclear("needs the date of the round")
    where = {name: getattr(request, name) for name in ("company_id", "announced_on", "known_on")}
    values = {name: getattr(request, name) for name in ("stage", "amount", "currency", "amount_usd", "investors")}
    return {"action": "add"} | where | {f"new_{name}": value for name, value in values.items()}


def _about(event: Row, action: str) -> Row:
    names = ("company_id", "announced_on", "stage", "amount_usd", "report_ids")
    return {"action": action} | {name: event[name] for name in names}


def _changes(request: Request, event: Row) -> Row:
    # Where an id names the round, the date is free to be a new one.
    day = request.new_date or (request.announced_on if request.event_id in event["report_ids"] else None)
    changes: Row = {}
    if day not in (None, event["announced_on"]):
        changes["new_announced_on"] = day
    if request.stage not in (None, event["stage"]):
        changes["new_stage"] = request.stage
    if request.amount and (round(request.amount), request.currency) != (round(event["amount"] or 0), event["currency"]):
        changes |= {f"new_{name}": getattr(request, name) for name in ("amount", "currency", "amount_usd")}
    # Read as an untouched cell of an exported sheet would be.
    if request.investors not in (None, split_names(LIST_SEPARATOR.join(event["investors"] or []))):
        changes["new_investors"] = request.investors
    return changes


def _days_apart(event: Row, day: date) -> int:
    return abs((event["announced_on"] - day).days)
