"""Queries after a simulated year of daily collection, against the same facts in one file."""

from datetime import date, timedelta
from functools import partial

import polars as pl

from benchmarks.measuring import FUNDCAST, command, judge, print_table, scratch_store, timed
from startup_assets.demo.world import simulate
from startup_assets.store import building

LAST_DAY = date(2025, 12, 31)
BATCHES_A_DAY = 3
QUERIES = {
    "count by outlet": "SELECT outlet, count(*) FROM headlines GROUP BY ALL ORDER BY ALL",
    "search titles": "SELECT count(*) FROM headlines WHERE title ILIKE '%series b%'",
}


def main() -> None:
    headlines = simulate(2_000, seed=7, last_day=LAST_DAY, headlines=3_000_000).tables()["headlines"]
    headlines = headlines.filter(pl.col("known_on") > LAST_DAY - timedelta(days=365))
    with scratch_store() as daily, scratch_store() as whole:
        whole.commit("demo", "the year", {"headlines": headlines})
        for (day,), of_day in headlines.group_by("known_on", maintain_order=True):
            for part in of_day.iter_slices(-(-len(of_day) // BATCHES_A_DAY)):
                daily.commit("demo", str(day), {"headlines": part})
            building.start(daily.partition(day))

        rows = []
        for name, sql in QUERIES.items():
            assert daily.query(sql).equals(whole.query(sql))
            ways = {
                "in a step": lambda store, sql=sql: store.partition(LAST_DAY).query(sql),
                "fundcast sql": lambda store, sql=sql: command(store, *FUNDCAST, "sql", sql),
            }
            building.start(whole.partition(LAST_DAY))
            for way, ask in ways.items():
                one, many = (timed(partial(ask, store), repeats=7)[1] for store in (whole, daily))
                rows.append({"query": name, "way": way, "one file, s": one, "daily, s": many, "ratio": many / one})
        print_table(f"{len(headlines):,} simulated headlines in {len(daily.batches()):,} batches", rows)
    judge("a year of small files over one file, at worst", max(row["ratio"] for row in rows), at_most=1.5)


if __name__ == "__main__":
    main()
