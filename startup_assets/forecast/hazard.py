"""A discrete-time hazard model: the chance of a round in each of the next four quarters, given none before it."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

import lightgbm
import numpy as np
import polars as pl
from numpy.typing import NDArray

from startup_assets.dates import add_months
from startup_assets.forecast.labels import History
from startup_assets.forecast.matrix import Encoder, with_quarter
from startup_assets.forecast.network import Network
from startup_assets.forecast.shap_values import shap_values
from startup_assets.threads import in_threads

QUARTERS = 4
HALF_LIFE_DAYS = 550
TREES = 120
SCORED_AT_ONCE = 4096
LONG_HISTORY_QUARTERS = 50_000
# The coming year is never quite like the past ones, so log-odds keep only this much of their distance from the centre.
CONFIDENCE = 0.85
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.15,
    "extra_trees": True,
    "num_leaves": 16,
    "max_depth": 5,
    "max_bin": 63,
    "feature_fraction": 0.4,
    "lambda_l2": 100,
    "cat_smooth": 100,
    "cat_l2": 100,
    "seed": 0,
    "deterministic": True,
    "force_col_wise": True,
    "verbosity": -1,
}
ONCE_THINNED = {"min_data_in_leaf": 50, "bin_construct_sample_cnt": 30_000, "num_threads": 1}


def quarters_at_risk(rows: pl.DataFrame, history: History) -> pl.DataFrame:
    """For each `row`, every `quarter` ahead that is covered and comes no later than its next round.

    The quarter of a doubtful round is left out, as neither a raise nor the lack of one.
    """
    periods = [
        (day, quarter, add_months(day, 3 * quarter), add_months(day, 3 * quarter + 3))
        for day in rows["snapshot_date"].unique()
        for quarter in range(QUARTERS)
    ]
    covered = pl.DataFrame(
        [period for period in periods if history.covers(*period[2:])],
        schema={"snapshot_date": pl.Date, "quarter": pl.Int8, "start": pl.Date, "end": pl.Date},
        orient="row",
    )
    next_round = pl.col("next_round_on").fill_null(date.max)
    return (
        history.with_next_round(rows.select("snapshot_date", "company_id"))
        .with_row_index("row")
        .join(covered, on="snapshot_date")
        .filter(next_round > pl.col("start"), (next_round > pl.col("end")) | ~pl.col("is_doubtful"))
        .select(
            "row",
            "quarter",
            raised=next_round <= pl.col("end"),
            weight=0.5 ** ((pl.col("end").max() - pl.col("end")).dt.total_days() / HALF_LIFE_DAYS),
        )
        .sort("row", "quarter")
    )


def thinned(at_risk: pl.DataFrame, turn: int) -> pl.DataFrame:
    """Every raise, and one of each row's four quiet quarters, which are nearly alike. Four turns cover them all."""
    return at_risk.filter(pl.col("raised") | ((pl.col("row") + pl.col("quarter") + turn) % QUARTERS == 0))


@dataclass(frozen=True)
class HazardModel:
    booster: lightgbm.Booster
    encoder: Encoder
    centre: float
    network: Network | None = None
    # Added to every quarter's log-odds, to move the level without changing the ranking.
    shift: float = 0.0

    @classmethod
    def fit(cls, rows: pl.DataFrame, at_risk: pl.DataFrame, names: Sequence[str]) -> "HazardModel":
        """Trees alone on a short history; on a long one, the mean of trees and a network."""
        if len(at_risk) < LONG_HISTORY_QUARTERS:
            return cls.fit_trees(rows, at_risk, names, TREES)
        turns = [thinned(at_risk, turn) for turn in range(QUARTERS)]
        encoder = Encoder.learn(rows, names)
        counts = [len(encoder.categories.get(name, ())) for name in encoder.names]
        with ThreadPoolExecutor() as beside:
            trees = beside.submit(cls.fit_trees, rows, turns[0], encoder.names, TREES, **ONCE_THINNED)
            network = Network.fit(encoder.encode(rows), counts, turns)
        # Both learned odds that the thinning had multiplied.
        return replace(trees.result(), network=network, shift=-float(np.log(QUARTERS)))

    @classmethod
    def fit_trees(
        cls, rows: pl.DataFrame, at_risk: pl.DataFrame, names: Sequence[str], trees: int, **changes: int
    ) -> "HazardModel":
        encoder = Encoder.learn(rows, names)
        inputs = with_quarter(encoder.encode(rows))[at_risk["row"].to_numpy()]
        inputs[:, -1] = at_risk["quarter"].to_numpy()
        data = lightgbm.Dataset(
            inputs,
            at_risk["raised"].to_numpy(),
            weight=at_risk["weight"].to_numpy(),
            categorical_feature=encoder.categorical,
        )
        settings = SETTINGS | {"min_data_in_leaf": int(np.clip(len(at_risk) // 200, 20, 200))} | changes
        rate = np.average(at_risk["raised"], weights=at_risk["weight"]).clip(1e-4, 1 - 1e-4)
        return cls(lightgbm.train(settings, data, trees), encoder, float(np.log(rate / (1 - rate)).round(6)))

    @classmethod
    def load(cls, folder: Path) -> "HazardModel":
        saved = json.loads((folder / "model.json").read_bytes())
        network = Network.load(folder / "network.npz") if (folder / "network.npz").exists() else None
        booster = lightgbm.Booster(model_str=(folder / "booster.txt").read_text("utf-8"))
        return cls(booster, Encoder(**saved["encoder"]), saved["centre"], network, saved["shift"])

    def save(self, folder: Path) -> None:
        (folder / "booster.txt").write_text(self.booster.model_to_string(), "utf-8")
        described = {"encoder": asdict(self.encoder), "centre": self.centre, "shift": self.shift}
        (folder / "model.json").write_text(json.dumps(described, indent=1), "utf-8")
        if self.network:
            self.network.save(folder / "network.npz")

    def log_odds(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        """One column for each quarter ahead."""
        parts = in_threads(self._unshrunk, rows.iter_slices(SCORED_AT_ONCE))
        result = np.vstack([np.empty((0, QUARTERS)), *parts])
        return self.centre + CONFIDENCE * (result.round(9) - self.centre) + self.shift

    def _unshrunk(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        inputs = with_quarter(self.encoder.encode(rows))
        result = np.empty((len(rows), QUARTERS))
        for quarter in range(QUARTERS):
            inputs[:, -1] = quarter
            result[:, quarter] = self.booster.predict(inputs, raw_score=True, num_threads=1)
        return (result + self.network.log_odds(inputs[:, :-1], QUARTERS)) / 2 if self.network else result

    def probabilities(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        """Of a round within one, two, three and four quarters."""
        return _accumulated(self.log_odds(rows))

    def contributions(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        """The trees' SHAP values for the second quarter ahead, which stands for the year; a column for each feature."""
        inputs = with_quarter(self.encoder.encode(rows))
        inputs[:, -1] = 1
        return shap_values(self.booster, inputs)[:, :-1]

    def matched_to(self, rows: pl.DataFrame, rate: float) -> "HazardModel":
        """The model shifted so that its mean twelve-month probability on `rows` is `rate`."""
        from scipy.optimize import brentq

        log_odds = self.log_odds(rows)
        shift = brentq(lambda shift: _accumulated(log_odds + shift)[:, -1].mean() - rate, -30, 30)
        return replace(self, shift=self.shift + shift)


def _accumulated(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return 1 - np.cumprod(1 / (1 + np.exp(log_odds)), axis=1)
