"""The user's own model, fitted as of a month-end and cached."""

import json
from datetime import date
from pathlib import Path

import lightgbm
import polars as pl
import sklearn

from startup_assets import forecast
from startup_assets.dates import last_month_end
from startup_assets.forecast.hazard import HazardModel, quarters_at_risk
from startup_assets.forecast.labels import History
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.splits import training_days
from startup_assets.store import Partition, digests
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
    history = History.known_by(partition, fit_day)

    def fit(folder: Path) -> None:
        rows = training_rows(partition, fit_day)
        at_risk = quarters_at_risk(rows, history)
        raisers = rows.select("company_id", "round_count")[at_risk.filter("raised")["row"]]
        counts = [each["company_id"].n_unique() for each in (raisers, raisers.filter(round_count=0))]
        (folder / "raisers.json").write_text(json.dumps(counts), "utf-8")
        if counts[0] >= FEWEST_RAISES:
            partition.progress(f"Fitting the forecast as of {fit_day} on {len(at_risk):,} company-quarters")
            HazardModel.fit(rows, at_risk, [column.name for column in dense_features()]).save(folder)

    snapshots = digests.of_snapshots(partition, "feature_matrix")
    inputs = [fit_day, history.rounds, [snapshots.get(day) for day in training_days(fit_day)], dense_features()]
    folder = partition.store.cached("forecast", inputs, [forecast, lightgbm, sklearn, pl], fit)
    raisers, first_raisers = json.loads((folder / "raisers.json").read_bytes())
    return HazardModel.load(folder) if raisers >= FEWEST_RAISES else None, first_raisers >= FEWEST_RAISES


def forecast_at(partition: Partition, day: date) -> pl.DataFrame:
    """The own model's `probability` as of a snapshot date, for stacking; null where there was too little history."""
    rows = features_at(partition, [day])
    model, _ = own_model(partition, last_month_end(day))
    probability = pl.Series(model.probabilities(rows)[:, -1]) if model else pl.lit(None, pl.Float64)
    return rows.select("company_id", probability=probability)
