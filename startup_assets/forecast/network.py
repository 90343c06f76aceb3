"""A small neural network beside the trees. It is smooth where they step, which sharpens the top of the ranking."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from startup_assets.forecast.matrix import with_quarter
from startup_assets.threads import in_threads

MEMBERS = 2
HIDDEN_UNITS = 64
PENALTY = 0.8
LEARNING_RATE = 4e-3
BATCH_ROWS = 1024
CHUNK_ROWS = 16 * BATCH_ROWS
PERCENTILES = np.linspace(0, 100, 65)
ROWS_FOR_PERCENTILES = 30_000


@dataclass(frozen=True)
class Spread:
    """Numbers become centred percentiles with a flag for gaps, and categories one column each."""

    percentiles: NDArray
    has_gaps: NDArray
    category_counts: NDArray

    @classmethod
    def learn(cls, features: NDArray, category_counts: list[int]) -> "Spread":
        features = features[:: len(features) // ROWS_FOR_PERCENTILES + 1]
        known = (column[~np.isnan(column)] for column in features.T)
        percentiles = [np.percentile(values if len(values) else [0], PERCENTILES) for values in known]
        return cls(np.array(percentiles), np.isnan(features).mean(axis=0) > 0.01, np.array(category_counts))

    def __call__(self, features: NDArray) -> NDArray[np.float32]:
        columns: list[NDArray] = []
        for values, percentiles, has_gaps, count in zip(features.T.copy(), *asdict(self).values(), strict=True):
            if count:
                columns += [values == category for category in range(count)]
                continue
            steps = np.unique(percentiles)
            if len(steps) > 1:
                centred = np.interp(values, steps, np.linspace(-1.7, 1.7, len(steps)))
                columns.append(np.nan_to_num(centred).astype(np.float32))
            if has_gaps:
                columns.append(np.isnan(values))
        return np.array(columns, np.float32).T


@dataclass(frozen=True)
class Network:
    """Several networks of one hidden layer, kept as one wide network that gives their mean."""

    spread: Spread
    hidden: NDArray  # its last two rows weigh the quarter and the constant
    output: NDArray  # its last entry weighs the constant

    @classmethod
    def fit(cls, features: NDArray, category_counts: list[int], epochs: Sequence[pl.DataFrame]) -> "Network":
        """Each epoch holds the `row` of features, `quarter`, `raised` and `weight` of its company-quarters."""
        spread = Spread.learn(features, category_counts)
        inputs = with_quarter(spread(features))
        members = in_threads(partial(_train, inputs, epochs), range(MEMBERS))
        hidden = np.hstack([hidden for hidden, _ in members])
        constant = sum(output[-1] for _, output in members)
        return cls(spread, hidden, np.hstack([*(output[:-1] for _, output in members), constant]) / MEMBERS)

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as saved:
            spread = Spread(saved["percentiles"], saved["has_gaps"], saved["category_counts"])
            return cls(spread, saved["hidden"], saved["output"])

    def save(self, path: Path) -> None:
        np.savez(path, hidden=self.hidden, output=self.output, **asdict(self.spread))

    def log_odds(self, features: NDArray, quarters: int) -> NDArray[np.float64]:
        # Doubles, so that a company's score does not depend on how the rows were split among threads.
        shared = self.spread(features) @ self.hidden[:-2].astype(float) + self.hidden[-1]
        each = [
            np.maximum(shared + _centred(ahead) * self.hidden[-2], 0) @ self.output[:-1] for ahead in range(quarters)
        ]
        return np.column_stack(each) + self.output[-1]


def _centred(quarter: NDArray | int) -> NDArray | float:
    return quarter - 1.5


def _train(inputs: NDArray, epochs: Sequence[pl.DataFrame], seed: int) -> tuple[NDArray, NDArray]:
    """The mean of the weights over the second half of training, which is steadier than the last."""
    learner = MLPClassifier(
        (HIDDEN_UNITS,),
        alpha=PENALTY,
        learning_rate_init=LEARNING_RATE,
        batch_size=BATCH_ROWS,
        shuffle=False,
        random_state=seed,
    )
    random, states = np.random.default_rng(seed), []
    for examples in (*epochs[seed:], *epochs[:seed]):
        for chunk in np.array_split(random.permutation(len(examples)), len(examples) // CHUNK_ROWS + 1):
            row, quarter, raised, weight = map(np.asarray, examples[chunk].select("row", "quarter", "raised", "weight"))
            batch = inputs[row]
            batch[:, -1] = _centred(quarter)
            learner.partial_fit(batch, raised, sample_weight=np.float32(weight), classes=[False, True])
            states.append([np.vstack(layer) for layer in zip(learner.coefs_, learner.intercepts_, strict=True)])
    hidden, output = (np.mean(layer, axis=0) for layer in zip(*states[len(states) // 2 :], strict=True))
    return hidden, output[:, 0]
