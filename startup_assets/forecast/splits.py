"""The one plan of which dates are trained on, scored and tested."""

from datetime import date, timedelta

import polars as pl

from startup_assets.dates import add_months, last_month_end
from startup_assets.store import Partition

TRAINING_QUARTERS = 20


def training_days(fit_day: date) -> list[date]:
    """The quarterly snapshots that a model fitted on `fit_day` learns from, latest first."""
    return [add_months(fit_day, -3 * quarters) for quarters in range(1, TRAINING_QUARTERS + 1)]


def backtest_day(day: date) -> date:
    """The latest date whose twelve-month outcome is known on `day`."""
    return add_months(day, -12)


def backtest_fit_day(day: date) -> date:
    return backtest_day(last_month_end(day))


def week_before(day: date) -> date:
    return day - timedelta(days=7)


def snapshot_days(day: date) -> list[date]:
    fit_days = [last_month_end(day), backtest_fit_day(day)]
    trained_on = [earlier for fit_day in fit_days for earlier in training_days(fit_day)]
    return sorted({day, week_before(day), backtest_day(day), *fit_days, *trained_on})


def build_snapshots(partition: Partition) -> pl.DataFrame:
    return pl.DataFrame({"snapshot_date": snapshot_days(partition.day)})
