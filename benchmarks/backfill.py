"""A Dagster backfill of 30 dates, four at a time, while imports keep arriving."""

import io
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from datetime import date, timedelta
from functools import partial
from unittest.mock import patch

import polars as pl
import requests

from benchmarks.interfaces import ui
from benchmarks.measuring import environment_for, print_table, scratch_store
from startup_assets import cli
from startup_assets.store import Partition, Store, building

DAYS = [date(2020, 6, 1) + timedelta(days=days) for days in range(30)]
AT_ONCE = 4
# Separate steps, which read the companies and the rounds of the same imports.
TABLES = ("listed_companies", "imported_reports")
LAUNCH = """mutation ($params: LaunchBackfillParams!) {
    launchPartitionBackfill(backfillParams: $params) { ... on LaunchBackfillSuccess { backfillId } }
}"""
RUNS = """query ($statuses: [RunStatus!]) {
    runsOrError(filter: {statuses: $statuses}) { ... on Runs { results { tags { key value } stepStats { stepKey } } } }
}"""


def ask(port: int, query: str, **variables: object) -> dict:
    reply = requests.post(f"http://127.0.0.1:{port}/graphql", json={"query": query, "variables": variables})
    return reply.json()["data"]


def days_of_runs(port: int, status: str) -> set[date]:
    """Of the runs with this status that have begun a step."""
    runs = ask(port, RUNS, statuses=[status])["runsOrError"]["results"]
    tags = (tag for run in runs if run["stepStats"] for tag in run["tags"])
    return {date.fromisoformat(tag["value"]) for tag in tags if tag["key"] == "dagster/partition"}


def import_a_round(store: Store) -> None:
    """In this process, so that several imports fit between the steps of a run."""
    file = store.root / "rounds.csv"
    file.write_text(f"company,date,investors\nNorvik {len(store.batches())},2020-01-15,Halden Ventures\n")
    with patch.dict("os.environ", environment_for(store)), redirect_stdout(io.StringIO()):
        cli.application("import")(["import", "rounds", str(file)], standalone_mode=False)


def until(port: int, is_done: Callable[[], bool], meanwhile: Callable[[], object] = lambda: time.sleep(1)) -> None:
    deadline = time.monotonic() + 300
    while not is_done():
        assert not days_of_runs(port, "FAILURE"), "a run failed"
        assert time.monotonic() < deadline, f"Dagster did not run {AT_ONCE} dates at once"
        meanwhile()


def run_in_waves(store: Store, port: int) -> None:
    """A run takes longer to start than to work, so each is held at its date's lock until four are there."""
    held = {day: ExitStack() for day in DAYS}
    for day, turn in held.items():
        turn.enter_context(building.turn_at(store.partition(day)))
    selection = [{"path": [name]} for name in ("facts", *TABLES)]
    launched = ask(port, LAUNCH, params={"assetSelection": selection, "partitionNames": [str(day) for day in DAYS]})
    assert launched["launchPartitionBackfill"], "the backfill was refused"

    def waiting() -> set[date]:
        return days_of_runs(port, "STARTED") & held.keys()

    def are_built(days: set[date]) -> bool:
        return all(store.partition(day).has(name) for day in days for name in TABLES)

    while held:
        until(port, lambda: len(waiting()) >= min(AT_ONCE, len(held)))
        wave = waiting()
        for day in wave:
            held.pop(day).close()
        until(port, partial(are_built, wave), partial(import_a_round, store))
    until(port, lambda: len(days_of_runs(port, "SUCCESS")) == len(DAYS))


def span(partition: Partition) -> tuple[float, float]:
    """From pinning its facts to writing its last table."""
    ends = [partition.path_of(name).stat().st_mtime for name in TABLES]
    return partition.file("facts.json").stat().st_mtime, max(ends)


def main() -> None:
    with scratch_store() as store:
        import_a_round(store)
        with ui(store) as (port, _):
            run_in_waves(store, port)
        partitions = [store.partition(day) for day in DAYS]
        seen = pl.DataFrame(
            [[len(each.facts.batches), *(len(each.read(name)) for name in TABLES)] for each in partitions], orient="row"
        )
        spans = [span(each) for each in partitions]
        imports = [batch.committed_at.timestamp() for batch in store.batches()]
    most_at_once = max(sum(start <= moment <= end for start, end in spans) for moment, _ in spans)
    overtaken = sum(any(start < moment < end for moment in imports) for start, end in spans)
    assert all(len(set(counts)) == 1 for counts in seen.rows()), "a step saw an import that its run had not pinned"
    assert most_at_once == AT_ONCE, f"{most_at_once} runs worked at once"
    assert overtaken, "no import arrived during a run, so the backfill shows nothing"
    figures = {"dates": len(DAYS), "most at once": most_at_once, "imports": len(imports)}
    print_table("Every run saw one set of facts", [figures | {"runs with an import between their steps": overtaken}])


if __name__ == "__main__":
    main()
