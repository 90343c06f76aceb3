"""The features of 20 snapshot dates in one pass of SQL, against a pandas loop over the dates."""

import shutil
from datetime import date

import numpy as np
import pandas as pd
import polars as pl

from benchmarks.measuring import FUNDCAST, command, export_store, judge, print_table, timed
from benchmarks.pandas_features import features_on
from startup_assets.forecast.splits import training_days
from startup_assets.store import building

DAY = date(2012, 8, 31)
MODELS = ("population", "financial_features", "investor_features")


def main() -> None:
    with export_store() as store:
        whole_run = command(store, *FUNDCAST, "run", "forecast", "--date", DAY)
        partition, days = store.partition(DAY), training_days(DAY)
        partition.write("snapshots", pl.DataFrame({"snapshot_date": days}))

        def from_nothing() -> None:
            shutil.rmtree(store.derived / "cache" / "digests")
            for name in MODELS:
                shutil.rmtree(store.derived / "cache" / name)
                building.build(partition, name)

        _, sql_seconds = timed(from_nothing, repeats=3)
        ours = partition.query(
            "FROM financial_features LEFT JOIN investor_features USING (snapshot_date, company_id) ORDER BY ALL"
        )
        inputs = [partition.read(name).to_pandas() for name in ("funding_event_versions", "deals", "company_exits")]

    plain, pandas_seconds = timed(lambda: pd.concat(features_on(day, *inputs) for day in sorted(days)))
    assert ours["company_id"].to_list() == plain.index.to_list()
    for name in plain.columns:
        rounded_to = 0.5 if name == "mean_amount_usd" else 0
        np.testing.assert_allclose(ours[name].cast(pl.Float64), plain[name], atol=rounded_to, err_msg=name)
    print_table(
        f"Features at {len(days)} dates ({len(ours):,} rows); the features that both compute are equal",
        [
            {"way": "pandas loop", "features": plain.shape[1], "seconds": pandas_seconds, "speed-up": 1.0},
            {
                "way": "SQL",
                "features": ours.width - 2,
                "seconds": sql_seconds,
                "speed-up": pandas_seconds / sql_seconds,
            },
        ],
    )
    judge("features, times as fast as pandas", pandas_seconds / sql_seconds, at_least=10)
    print(f"`fundcast run forecast` from nothing: {whole_run.seconds:.0f} s, {whole_run.peak_mb:,} MB")


if __name__ == "__main__":
    main()
