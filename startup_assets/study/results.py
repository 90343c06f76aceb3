"""Score every model on the test snapshot, beside the daily forecast and the most-recent-round baseline."""

from pathlib import Path

import numpy as np
import polars as pl
import scipy

from startup_assets.forecast import metrics
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.splits import backtest_day
from startup_assets.settings.study import Study
from startup_assets.store import Built, Partition
from startup_assets.study import evaluation, presentation
from startup_assets.study.beeswarm import beeswarms
from startup_assets.study.evaluation import Noise
from startup_assets.study.models import MODELS
from startup_assets.study.rows import can_be_scored, what_is_missing
from startup_assets.study.scoring import usable_split

NO_FEATURES = "None of the paper's features differs between the training companies, so its models cannot be fitted."


def build_results(partition: Partition) -> Built:
    rows, split = partition.read("study_rows"), usable_split(partition)
    fitted = pl.concat(partition.read(f"study_{name}") for name in [*MODELS, "ablation"])
    results = _compared(partition, rows.filter("is_test"), fitted) if can_be_scored(rows) else pl.DataFrame()
    note = None if split else what_is_missing(rows, partition.day) or NO_FEATURES
    plots = beeswarms(partition, split) if split else []
    return Built({"study_results": results}, presentation.present(partition, results, fitted, split, plots, note))


def _compared(partition: Partition, tested: pl.DataFrame, fitted: pl.DataFrame) -> pl.DataFrame:
    scores = {
        str(model): runs["score"].to_numpy().reshape(-1, len(tested))
        for (model,), runs in fitted.group_by("model", maintain_order=True)
    }
    recency = features_at(partition, [backtest_day(partition.day)]).select("company_id", place="days_since_round")
    scores["recency"] = _lowest_first(tested, recency)
    scores["forecast"] = _lowest_first(tested, partition.read("study_forecast").select("company_id", place="rank"))

    raised = tested["raised"].to_numpy()
    against = "catboost" if "catboost" in scores else "recency"
    draws = partition.store.settings(Study).bootstrap_draws
    noise = Noise.measured(*partition.read("label_noise", ["alpha", "beta"]).row(0))

    def fill(folder: Path) -> None:
        partition.progress(f"Resampling {len(raised):,} test companies {draws:,} times")
        evaluation.compare(raised, scores, against, draws, noise).write_parquet(folder / "results.parquet")

    folder = partition.store.cached("study_results", [raised, scores, draws, noise], [evaluation, metrics, scipy], fill)
    return pl.read_parquet(folder / "results.parquet", glob=False)


def _lowest_first(tested: pl.DataFrame, places: pl.DataFrame) -> np.ndarray:
    """One row of scores. Companies without a place tie for last."""
    place = tested.join(places, on="company_id", how="left", maintain_order="left")["place"]
    return -place.cast(pl.Float64).fill_null(np.inf).to_numpy()[None, :]
