"""Every feature through each interface, on the reference data and on simulated worlds of three sizes."""

import os
import shutil
import sys
from datetime import date, timedelta
from unittest.mock import patch

import polars as pl

from benchmarks import commands
from benchmarks.interfaces import step_seconds, through_cli, through_materialize, through_ui
from benchmarks.measuring import Cost, judge, print_table, scratch_store
from benchmarks.worlds import WORLD_DAY, scene
from startup_assets.store import Store

SIZES = ("200", "export", "20000", "200000")
COLD, NEXT_DAY = "run, empty caches", "run, next day"
# The study's full search would take most of an hour on the largest world.
SHORT_STUDY = {"FUNDCAST_STUDY__FOLDS": "2", "FUNDCAST_STUDY__TREES": "50", "FUNDCAST_STUDY__SEEDS": "2"}
# Shorter steps are mostly Dagster's own time, and are reported in tenths of a second.
SHORTEST_STEP_SECONDS = 0.3


def measure(size: str) -> dict[str, Cost]:
    with scene(size) as given, patch.dict(os.environ, SHORT_STUDY):
        store, day = given.store, given.day + timedelta(days=1)
        costs = commands.reading_files(store)
        costs[COLD] = through_cli(store, given.day)
        store.commit("demo", "the next day", given.next_days_facts)
        costs[NEXT_DAY] = through_cli(store, day)
        costs["run again, dagster asset materialize"] = through_materialize(store, day)
        costs["run again, from the UI"] = through_ui(store, day)
        costs |= commands.answering(store.partition(day))

        add_companies(store, day)
        costs["run again, with ten more companies"] = through_cli(store, day)
        costs["study"] = through_cli(store, day, "study")
        if size in ("200", "export"):
            costs["study again, dagster asset materialize"] = through_materialize(store, day, "study")
            costs["study again, from the UI"] = through_ui(store, day, "study")
            assert_same_from_nothing(store, day)
        return costs


def add_companies(store: Store, day: date) -> None:
    names = pl.DataFrame({"name": [f"Halden{letter}vik" for letter in "abcdefghij"]})
    added = names.with_columns(company_id="name", tracked_since=day, known_on=day, source=pl.lit("simulation"))
    store.commit("demo", "more companies", {"companies": added})


def assert_same_from_nothing(store: Store, day: date) -> None:
    names = ("feature_matrix", "forecast", "backtest", "recommendations", "portfolios", "investor_backtest")
    with_caches = {name: store.partition(day).read(name) for name in names}
    shutil.rmtree(store.derived)
    through_cli(store, day)
    differing = [name for name, rows in with_caches.items() if not store.partition(day).read(name).equals(rows)]
    assert not differing, f"an empty derived/ gave other rows in {differing}"


def judge_growth(small: dict[str, Cost], large: dict[str, Cost]) -> None:
    rows = []
    for run in (COLD, NEXT_DAY, "study"):
        before, after = step_seconds(small[run]), step_seconds(large[run])
        rows += [{"in": run, "step": name, "20,000": before[name], "200,000": after[name]} for name in before]
    rows += [
        {"in": "all", "step": name, "20,000": small[name].seconds, "200,000": large[name].seconds} for name in small
    ]
    growth = pl.col("200,000") / pl.col("20,000").clip(SHORTEST_STEP_SECONDS)
    table = pl.DataFrame(rows).with_columns(growth=growth).sort("growth", descending=True)
    print_table("Seconds in the steps that grow most", table.head(15).to_dicts())
    judge(f"growth of {table['step'][0]}, the most of any step", table["growth"][0], at_most=12)
    judge("GB of the daily run at 200,000", max(large[run].peak_mb for run in (COLD, NEXT_DAY)) / 1024, at_most=8)


def main(sizes: tuple[str, ...] = SIZES) -> None:
    with scratch_store() as empty:
        orchestration = min(through_cli(empty, WORLD_DAY).seconds for _ in range(3))
    print(f"A run on an empty store takes {orchestration:.1f} s, which counts as orchestration.")
    measured = {}
    for size in sizes:
        costs = measured[size] = measure(size)
        title = "The export and its newswire" if size == "export" else f"{int(size):,} simulated companies"
        print_table(title, [{"what": what, "seconds": c.seconds, "peak MB": c.peak_mb} for what, c in costs.items()])
        cold, warm = step_seconds(costs[COLD]), step_seconds(costs[NEXT_DAY])
        longest = sorted(cold, key=cold.__getitem__, reverse=True)[:10]
        print_table(
            "Its longest steps", [{"step": name, "cold": cold[name], "next day": warm[name]} for name in longest]
        )
        share = (costs[NEXT_DAY].seconds - orchestration) / (costs[COLD].seconds - orchestration)
        judge(f"next day over cold, {size}", share, at_most=0.33)
    if {"20000", "200000"} <= set(sizes):
        judge_growth(measured["20000"], measured["200000"])


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or SIZES)
