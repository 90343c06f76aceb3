"""Run sources, and commit what they finish in stretches, so that a kill loses seconds of work and not hours."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from datetime import date

import polars as pl
from filelock import FileLock, Timeout

from scrapers.messages import Crawl, Ended, Result
from scrapers.process import run_crawls
from startup_assets.collecting.outcome import Outcome
from startup_assets.collecting.plan import Plan, plan
from startup_assets.collecting.source import Finished, Source
from startup_assets.errors import FundcastError
from startup_assets.settings.collect import Collect
from startup_assets.store.catalog import catalog

STRETCH_SECONDS = 10
STRETCH_RECORDS = 50_000
Progress = Callable[[str], object]


def collect(sources: Sequence[Source], since: date | None = None, progress: Progress = lambda _: None) -> list[Outcome]:
    """Collect what is due or, with `since`, what history is missing. One source's failure stops no other."""
    with ExitStack() as locks:
        plans = [_claim(source, since, locks) for source in sources]
        outcomes = {each.source.name: Outcome(each.source, each.skipped, each.error, each.excused) for each in plans}
        if busy := {each.source.name: each for each in plans if each.tasks}:
            _crawl(busy, outcomes, progress)
    return list(outcomes.values())


def _claim(source: Source, since: date | None, locks: ExitStack) -> Plan:
    """Planned under the lock, so that two runs neither do the same task nor double a service's load."""
    lock = FileLock(source.store.root / "locks" / f"{source.lock_name}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return Plan(source, skipped="another run is collecting it")
    locks.callback(lock.release)
    return plan(source, since)


def _crawl(plans: dict[str, Plan], outcomes: dict[str, Outcome], progress: Progress) -> None:
    policy = next(iter(plans.values())).source.store.settings(Collect).policy
    waiting: dict[str, list[Finished]] = {name: [] for name in plans}

    def commit_waiting() -> None:
        for name in plans:
            stretch, waiting[name] = waiting[name], []
            if stretch:
                _commit(outcomes[name], stretch)
                if outcomes[name].tasks < len(plans[name].tasks):
                    progress(f"{name}: {outcomes[name].tasks:,} of {len(plans[name].tasks):,} tasks done")

    committed_at, records = time.monotonic(), 0
    with closing(run_crawls([_crawl_of(each) for each in plans.values()], policy)) as messages:
        try:
            for message in messages:
                if isinstance(message, Result):
                    task = plans[message.crawl].tasks[message.position]
                    waiting[message.crawl].append(Finished(task, message.records, message.status, message.note))
                    records += len(message.records)
                elif isinstance(message, Ended):
                    outcome = outcomes[message.crawl]
                    outcome.requests, outcome.error = message.requests, message.error or outcome.error
                if records >= STRETCH_RECORDS or time.monotonic() - committed_at >= STRETCH_SECONDS:
                    commit_waiting()
                    committed_at, records = time.monotonic(), 0
        finally:
            commit_waiting()


def _crawl_of(planned: Plan) -> Crawl:
    source = planned.source
    inputs = (task.input for task in planned.tasks)
    return Crawl(source.name, source.spider, inputs, source.spider_options(), tuple(source.trusted_urls()))


def _commit(outcome: Outcome, stretch: list[Finished]) -> None:
    source = outcome.source
    for finished in stretch:
        outcome.count(finished)
    try:
        tables = {**source.facts(stretch), "source_runs": _runs(source, stretch)}
        source.store.commit("collect", source.name, {name: _stamped(source, rows) for name, rows in tables.items()})
    except (FundcastError, ValueError, pl.exceptions.PolarsError) as error:
        outcome.error = f"{len(stretch):,} tasks could not be stored, and stay due: {error}"


def _runs(source: Source, stretch: list[Finished]) -> pl.DataFrame:
    rows = []
    for finished in stretch:
        covers_from, covers_to = source.coverage(finished)
        rows.append(
            {
                "task": finished.task.key,
                "company_id": finished.task.company_id,
                "status": finished.status,
                "note": finished.note,
                "covers_from": covers_from,
                "covers_to": covers_to,
                "records": len(finished.records),
                "collected_on": source.day,
                "known_on": covers_from if finished.ok and covers_from else source.day,
                "source": source.name,
            }
        )
    return pl.DataFrame(rows, catalog()["source_runs"].schema)


def _stamped(source: Source, rows: pl.DataFrame) -> pl.DataFrame:
    if rows.is_empty():
        return rows
    defaults = {"source": pl.lit(source.name), "known_on": pl.lit(source.day)}
    return rows.with_columns(**{name: value for name, value in defaults.items() if name not in rows.columns})
