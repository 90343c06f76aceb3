"""The daily run through each interface, on the reference data and on simulated worlds of three sizes."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

import polars as pl

from benchmarks.interfaces import step_seconds, through_cli, through_materialize, through_ui
from benchmarks.measuring import FUNDCAST, Cost, command, export_store, print_table, scratch_store
from startup_assets.demo.world import simulate
from startup_assets.store import Store

SEED = 20_27
WORLD_DAY = date(2025, 9, 15)
EXPORT_DAY = date(2012, 9, 15)
HEADLINES_A_COMPANY = 50
SIZES = ("200", "20000", "200000", "export")

Facts = dict[str, pl.DataFrame]


@contextmanager
def prepared(size: str) -> Iterator[tuple[Store, date, Facts]]:
    """A store, the day to run, and the facts that arrive on the next day."""
    if size == "export":
        with export_store(with_newswire=True) as store:
            of_a_day = store.query("SELECT title, source FROM headlines WHERE known_on = DATE '2013-09-16'")
            yield store, EXPORT_DAY, {"headlines": of_a_day.with_columns(known_on=EXPORT_DAY + timedelta(days=1))}
        return
    tables = simulate(int(size), SEED, WORLD_DAY + timedelta(days=1), int(size) * HEADLINES_A_COMPANY).tables()
    is_new = pl.col("known_on") > WORLD_DAY
    with scratch_store() as store:
        store.commit("demo", "simulated world", {name: rows.filter(~is_new) for name, rows in tables.items()})
        arriving = {name: rows.filter(is_new) for name, rows in tables.items()}
        del tables
        yield store, WORLD_DAY, arriving


def measure(size: str) -> dict[str, Cost]:
    with prepared(size) as (store, day, arriving):
        costs = {"fundcast run, cold": through_cli(store, day)}
        store.commit("demo", "the next day", arriving)
        day += timedelta(days=1)
        costs["fundcast run, next day"] = through_cli(store, day)
        costs["dagster asset materialize, next day"] = through_materialize(store, day)
        costs["UI launch, next day"] = through_ui(store, day)

        partition = store.partition(day)
        forecast = partition.read("forecast")
        for name, arguments in {
            "export": ["export", "forecast", "--out", store.root / "forecast.csv"],
            "explain": ["explain", forecast["company_id"][0]],
            "portfolio": ["portfolio", partition.read("recommendations")["investor_id"][0], "--budget", "10M"],
            "sql": ["sql", "SELECT sector, avg(probability) FROM forecast GROUP BY ALL"],
            "status": ["status"],
        }.items():
            costs[f"fundcast {name}"] = command(store, *FUNDCAST, *arguments)

        if size in ("200", "export"):
            shutil.rmtree(store.derived)
            through_cli(store, day, "forecast")
            assert partition.read("forecast").equals(forecast), "an empty derived/ gave another result"
        return costs


def main(sizes: tuple[str, ...] = SIZES) -> None:
    with scratch_store() as empty:
        orchestration = min(through_cli(empty, WORLD_DAY).seconds for _ in range(2))
    steps = {}
    for size in sizes:
        costs = measure(size)
        rows = [{"what": what, "seconds": cost.seconds, "peak MB": cost.peak_mb} for what, cost in costs.items()]
        print_table("The export and its newswire" if size == "export" else f"{int(size):,} simulated companies", rows)
        cold, warm = costs["fundcast run, cold"], costs["fundcast run, next day"]
        share = (warm.seconds - orchestration) / (cold.seconds - orchestration)
        print(f"Next day against cold, less an empty store's {orchestration:.1f} s: {share:.2f}")
        steps |= {size: step_seconds(cold), f"{size}, next day": step_seconds(warm)}

    rows = [{"step": name} | {size: times[name] for size, times in steps.items()} for name in steps[sizes[0]]]
    if {"20000", "200000"} <= set(sizes):
        rows = [row | {"growth": row["200000"] / max(row["20000"], 0.1)} for row in rows]
    print_table("Seconds in each step", sorted(rows, key=lambda row: -row[sizes[-1]]))


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or SIZES)
