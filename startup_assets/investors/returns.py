"""Each startup's return and risk: kernel regression over past startups with a like chance of success."""

import json
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path

import lightgbm
import numpy as np
import polars as pl

from startup_assets import investors
from startup_assets.dates import add_months
from startup_assets.forecast import matrix
from startup_assets.forecast.matrix import Encoder, features_at
from startup_assets.investors import multiples
from startup_assets.investors.kernel import KernelRegression, validated_bandwidth
from startup_assets.store import Partition
from startup_assets.store.catalog import dense_features

MATURED_SNAPSHOTS = range(multiples.HORIZON_MONTHS, 61, 6)  # months before the fit
FEWEST_STARTUPS, FEWEST_SUCCESSES, MOST_ROWS = 50, 10, 100_000
TREES = 200
BOOSTING = {
    "objective": "regression",
    "num_leaves": 4,
    "learning_rate": 0.05,
    "max_bin": 63,
    "lambda_l2": 50,
    "feature_fraction": 0.3,
    "cat_smooth": 100,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbose": -1,
}


@dataclass(frozen=True)
class ReturnModel:
    encoder: Encoder
    scorers: list[lightgbm.Booster]  # one for each half of the past startups
    points: np.ndarray  # each past startup's score, from the half that it is not in
    outcomes: np.ndarray
    bandwidth: float

    @classmethod
    def fit(cls, past: pl.DataFrame, encoder: Encoder) -> "ReturnModel":
        inputs, outcomes = encoder.encode(past), past["multiple"].to_numpy()
        # A company's snapshots share their outcomes, so they stay on one side of every split.
        company = past["company_id"].rank("dense").to_numpy()
        points, scorers = np.empty(len(past)), []
        for half in (company % 2 == 0, company % 2 == 1):
            scorers.append(_train(encoder, inputs[half], past["succeeded"].to_numpy()[half]))
            points[~half] = scorers[-1].predict(inputs[~half])
        return cls(encoder, scorers, points, outcomes, validated_bandwidth(points, outcomes, company % 3 == 0))

    def predict(self, rows: pl.DataFrame) -> pl.DataFrame:
        inputs = self.encoder.encode(rows)
        points = np.mean([np.asarray(scorer.predict(inputs)) for scorer in self.scorers], axis=0)
        mean, risk = KernelRegression.fit(self.points, self.outcomes, self.bandwidth).predict(points)
        return rows.select("company_id", proxy_multiple=mean.round(5), proxy_risk=risk.round(5))

    def save(self, folder: Path) -> None:
        scorers = [scorer.model_to_string() for scorer in self.scorers]
        saved = {"encoder": asdict(self.encoder), "scorers": scorers, "bandwidth": self.bandwidth}
        (folder / "returns.json").write_text(json.dumps(saved), "utf-8")
        np.savez(folder / "past.npz", points=self.points, outcomes=self.outcomes)

    @classmethod
    def load(cls, folder: Path) -> "ReturnModel":
        saved = json.loads((folder / "returns.json").read_bytes())
        scorers = [lightgbm.Booster(model_str=text) for text in saved["scorers"]]
        with np.load(folder / "past.npz") as past:
            return cls(Encoder(**saved["encoder"]), scorers, past["points"], past["outcomes"], saved["bandwidth"])


def matured(partition: Partition, fit_day: date) -> pl.DataFrame:
    """Past startups' features with the outcomes that were known on `fit_day`: all, or a fixed sample."""
    days = [add_months(fit_day, -months) for months in MATURED_SNAPSHOTS]
    rows = partition.scan("feature_matrix").filter(pl.col("snapshot_date").is_in(days))
    stride = max(1, -(-rows.select(pl.len()).collect().item() // MOST_ROWS))
    sample = rows.filter(pl.struct("snapshot_date", "company_id").hash(seed=0) % stride == 0)
    return multiples.realized(partition, sample.collect(engine="streaming"), fit_day)


def return_model(partition: Partition, fit_day: date) -> ReturnModel | None:
    """None until enough outcomes have matured."""
    past = matured(partition, fit_day)
    startups, successes = (rows["company_id"].n_unique() for rows in (past, past.filter("succeeded")))
    encoder = Encoder.learn(past, [column.name for column in dense_features()])
    if startups < FEWEST_STARTUPS or successes < FEWEST_SUCCESSES or not encoder.names:
        return None

    def fit(folder: Path) -> None:
        ReturnModel.fit(past, encoder).save(folder)

    return ReturnModel.load(partition.store.cached("returns", [past], [investors, matrix, lightgbm], fit))


def outlook(partition: Partition, day: date, model: ReturnModel | None) -> pl.DataFrame:
    """The rows of `startup_returns` as of a snapshot date."""
    rows = features_at(partition, [day])
    if model is None or rows.is_empty():
        return rows.select("company_id", proxy_multiple=pl.lit(None, pl.Float64), proxy_risk=pl.lit(None, pl.Float64))
    return model.predict(rows)


def _train(encoder: Encoder, inputs: np.ndarray, target: np.ndarray) -> lightgbm.Booster:
    data = lightgbm.Dataset(inputs, target.astype(float), categorical_feature=encoder.categorical)
    return lightgbm.train(BOOSTING | {"min_data_in_leaf": max(10, len(target) // 50)}, data, TREES)
