"""Who will write a first cheque to whom: a linear model that retrieves candidates, and trees that refine its scores."""

import json
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
import polars as pl
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from startup_assets.investors.gibbs import REAL
from startup_assets.investors.market import FEWEST_HOLDINGS, top
from startup_assets.investors.signals import INPUTS, Block, Signals, Tastes, in_blocks

MOST_TRAINING_FUNDS, MOST_TRAINING_STARTUPS = 4000, 20_000
PASSES_PER_FUND = 80
FEWEST_CHEQUES, FEWEST_CHEQUES_FOR_TREES = 50, 500
TREES = 100
BOOSTING = {
    "objective": "binary",
    "num_leaves": 20,
    "learning_rate": 0.06,
    "extra_trees": True,
    "max_bin": 63,
    "min_sum_hessian_in_leaf": 5,
    "lambda_l2": 10,
    "feature_fraction": 0.5,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbose": -1,
}
# Until there is a year of deals to learn from: round figures, near those that the Crunchbase export gives.
STARTER_WEIGHTS = {
    "preference": 3.0,
    "ties": 0.5,
    "ties_per_backer": 0.7,
    "sector_fit": 0.3,
    "region_fit": 0.4,
    "stage_fit": 0.8,
    "cheque_gap": -0.2,
    "new_last_year": 0.5,
    "forecast": 1.0,
    "lately_raised": 1.0,
}
STARTER_INTERCEPT = -11.0


def examples(signals: Signals, cheques: pl.DataFrame) -> pl.DataFrame:
    """The inputs of the next year's first cheques and of a sample of other pairs, with each row's sampling `rate`."""
    market, random = signals.market, np.random.default_rng(0)
    sizes = market.investors.sizes
    funds = top(sizes, min(MOST_TRAINING_FUNDS, int((sizes > 1).sum())))
    startups = np.sort(random.permutation(market.open_count)[:MOST_TRAINING_STARTUPS])
    cheques = cheques.filter(np.isin(cheques["company"], startups))
    frames = []
    for rows in in_blocks(funds, len(startups)):
        block = Tastes(signals, market.investors.take(rows)).against(startups)
        invested = np.zeros_like(block.is_held)
        own = cheques.filter(np.isin(cheques["fund"], rows))
        invested[np.searchsorted(rows, own["fund"]), np.searchsorted(startups, own["company"])] = True
        rate = _sampling_rates(block, np.where(sizes[rows] >= FEWEST_HOLDINGS, 1, 0.25) * PASSES_PER_FUND)
        row, column = np.nonzero((invested | (random.random(invested.shape, REAL) < rate)) & ~block.is_held)
        outcome = {
            "invested": invested[row, column],
            "rate": np.where(invested[row, column], 1, rate[row, column].astype(float)),
        }
        frames.append(pl.DataFrame(block.inputs(row, column), list(INPUTS), orient="row").hstack(pl.DataFrame(outcome)))
    return pl.concat([no_examples(), *frames])


def _sampling_rates(block: Block, passes: np.ndarray) -> np.ndarray:
    """Mostly the passes that looked plausible, since they decide the top of a list."""
    plausible = softmax(0.8 * np.where(block.is_held, -100, block.weighted_sum(_starter_weights())), axis=1)
    return np.minimum(passes[:, None] * (0.7 * plausible + 0.3 / len(block.startups)), 1)


def _starter_weights() -> np.ndarray:
    return np.array([STARTER_WEIGHTS.get(name, 0) for name in INPUTS], REAL)


def no_examples() -> pl.DataFrame:
    return pl.DataFrame(schema={**dict.fromkeys(INPUTS, pl.Float32), "invested": pl.Boolean, "rate": pl.Float64})


@dataclass(frozen=True)
class Ranker:
    weights: np.ndarray
    intercept: float
    trees: lightgbm.Booster | None
    cheques: int  # how many it could learn from

    @classmethod
    def fit(cls, rows: pl.DataFrame) -> "Ranker":
        invested, inputs = rows["invested"].to_numpy(), rows.select(INPUTS).to_numpy(order="c")
        cheques = int(invested.sum())
        if min(cheques, len(rows) - cheques) < FEWEST_CHEQUES:
            return cls(_starter_weights(), STARTER_INTERCEPT, None, cheques)
        # The passes are weighted back to their true mix, but not to their true number: the intercept makes up for that.
        passes = 1 / rows["rate"].to_numpy()
        thinning = passes[~invested].mean()
        weight = np.where(invested, 1, passes / thinning)
        filled = np.nan_to_num(inputs).astype(float)
        linear = LogisticRegression(solver="newton-cholesky").fit(filled, invested, weight)
        trees = None
        if cheques >= FEWEST_CHEQUES_FOR_TREES:
            data = lightgbm.Dataset(inputs, invested, weight=weight, init_score=linear.decision_function(filled))
            trees = lightgbm.train(BOOSTING, data, TREES)
        return cls(linear.coef_[0].astype(REAL), float(linear.intercept_[0] - np.log(thinning)), trees, cheques)

    @property
    def is_starter(self) -> bool:
        return self.intercept == STARTER_INTERCEPT

    def chances(self, inputs: np.ndarray) -> np.ndarray:
        # Not a matrix product, whose rounding would depend on how many rows are scored together.
        odds = np.einsum("ij,j->i", np.nan_to_num(inputs), self.weights).astype(float) + self.intercept
        if self.trees and len(inputs):
            odds += self.trees.predict(inputs, raw_score=True, num_threads=1)
        return expit(odds)

    def save(self, path: Path) -> None:
        trees = self.trees.model_to_string() if self.trees else None
        weights = dict(zip(INPUTS, self.weights.tolist(), strict=True))
        saved = {"weights": weights, "intercept": self.intercept, "cheques": self.cheques, "trees": trees}
        path.write_text(json.dumps(saved), "utf-8")

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        saved = json.loads(path.read_bytes())
        trees = lightgbm.Booster(model_str=saved["trees"]) if saved["trees"] else None
        weights = np.array([saved["weights"][name] for name in INPUTS], REAL)
        return cls(weights, saved["intercept"], trees, saved["cheques"])
