"""The user's own model, fitted as of a month-end and cached."""

from datetime import date
from importlib.metadata import version
from pathlib import Path

import lightgbm
import polars as pl

from startup_assets.dates import last_month_end
from startup_assets.forecast import hazard, matrix, network
from startup_assets.forecast.hazard import HazardModel, quarters_at_risk
from startup_assets.forecast.labels import History
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.splits import training_days
from startup_assets.store import Partition
from startup_assets.store.catalog import dense_features

READS = ("feature_matrix", "funding_event_versions")
FEWEST_RAISES = 20
MOST_TRAINING_ROWS = 200_000


def training_rows(partition: Partition, fit_day: date) -> pl.DataFrame:
    """All training snapshots' rows or, past `MOST_TRAINING_ROWS`, a fixed sample of them."""
    rows = partition.scan("feature_matrix").filter(pl.col("snapshot_date").is_in(training_days(fit_day)))
    stride = -(-rows.select(pl.len()).collect().item() // MOST_TRAINING_ROWS)
    if stride > 1:
        rows = rows.filter(pl.struct("snapshot_date", "company_id").hash(seed=0) % stride == 0)
    return rows.collect(engine="streaming")


def own_model(partition: Partition, fit_day: date) -> tuple[HazardModel | None, bool]:
    """The model, if enough companies are known to have raised, and whether enough of those were first rounds."""
    rows = training_rows(partition, fit_day)
    at_risk = quarters_at_risk(rows, History.known_by(partition, fit_day))
    raisers = rows.select("company_id", "round_count")[at_risk.filter("raised")["row"]]
    if raisers["company_id"].n_unique() < FEWEST_RAISES:
        return None, False
    names = [column.name for column in dense_features()]

    def fit(folder: Path) -> None:
        partition.progress(f"Fitting the forecast as of {fit_day} on {len(at_risk):,} company-quarters")
        HazardModel.fit(rows, at_risk, names).save(folder)

    # scikit-learn is slow to import, and only a fit needs it.
    inputs = [rows, at_risk, version("scikit-learn")]
    folder = partition.store.cached("forecast", inputs, [hazard, matrix, network, lightgbm], fit)
    return HazardModel.load(folder), raisers.filter(round_count=0)["company_id"].n_unique() >= FEWEST_RAISES


def forecast_at(partition: Partition, day: date) -> pl.DataFrame:
    """The own model's `probability` as of a snapshot date, for stacking; null where there was too little history."""
    rows = features_at(partition, [day])
    model, _ = own_model(partition, last_month_end(day))
    probability = pl.Series(model.probabilities(rows)[:, -1]) if model else pl.lit(None, pl.Float64)
    return rows.select("company_id", probability=probability)
