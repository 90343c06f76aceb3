"""The paper's split: four yearly snapshots to train on, and the next to test."""

from datetime import date

import polars as pl

from startup_assets.dates import add_months
from startup_assets.forecast.labels import outcomes
from startup_assets.forecast.model import FEWEST_RAISES
from startup_assets.forecast.splits import backtest_day, backtest_fit_day
from startup_assets.settings.study import Study
from startup_assets.store import Built, Partition

TRAINING_YEARS = 4


def build_rows(partition: Partition) -> Built:
    # Training labels are those known when the test year began, as they would have been for a real forecast.
    fit_day = backtest_fit_day(partition.day)
    training_days = [add_months(fit_day, -12 * years) for years in range(1, TRAINING_YEARS + 1)]
    train = _labelled(partition, training_days, known_by=fit_day)
    test = _labelled(partition, [backtest_day(partition.day)], known_by=partition.day)
    rows = pl.concat([train.with_columns(is_test=False), test.with_columns(is_test=True)])
    return Built({"study_rows": rows}, {"snapshots": by_snapshot(rows)})


def by_snapshot(rows: pl.DataFrame) -> pl.DataFrame:
    counts = {"companies": pl.len(), "raised": pl.sum("raised"), "base_rate": pl.mean("raised")}
    return rows.group_by("snapshot_date", "is_test").agg(**counts).sort("snapshot_date")


def can_be_scored(rows: pl.DataFrame) -> bool:
    return rows.filter("is_test")["raised"].n_unique() == 2


def what_is_missing(rows: pl.DataFrame, day: date) -> str | None:
    """Why the paper's models cannot be fitted and tested on these rows, if they cannot."""
    if not can_be_scored(rows):
        return (
            f"There is nothing to test on. The study needs companies tracked on {backtest_day(day)}, of which some "
            "raised in the next twelve months and some did not, and rounds reported throughout those months."
        )
    train = rows.filter(is_test=False)
    raised, did_not = (train.filter(raised=outcome)["company_id"].n_unique() for outcome in (True, False))
    if min(raised, did_not) < FEWEST_RAISES:
        return (
            f"There is too little history to fit the paper's models. They need {FEWEST_RAISES} companies that raised "
            f"and {FEWEST_RAISES} that did not in the {TRAINING_YEARS} years to {backtest_fit_day(day)}; "
            f"there are {raised:,} and {did_not:,}."
        )
    return None


def _labelled(partition: Partition, days: list[date], known_by: date) -> pl.DataFrame:
    most = partition.store.settings(Study).max_companies
    is_sampled = pl.col("company_id").hash(seed=0).rank("ordinal").over("snapshot_date") <= most
    tracked = partition.scan("population").filter(pl.col("snapshot_date").is_in(days)).collect()
    return outcomes(partition, tracked.filter(is_sampled), known_by).drop_nulls("raised")
