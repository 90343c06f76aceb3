"""The study's models behind one interface, and the search for their settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import itemgetter

import numpy as np
from sklearn.model_selection import ParameterGrid

from startup_assets.forecast import metrics
from startup_assets.settings.study import Study
from startup_assets.study import learners
from startup_assets.study.split import Split

Settings = dict[str, float]
Trial = tuple[Settings, float]


@dataclass(frozen=True)
class Model:
    """`score(prepare(split), **settings)` ranks the test rows.

    The settings are a point of `grid`, and those that the model `takes` from outside: `trees`, `seed` or `alpha`.
    """

    title: str
    score: Callable[..., np.ndarray]
    prepare: Callable[[Split], Split] = lambda split: split
    takes: tuple[str, ...] = ()
    grid: Mapping[str, list[float]] = field(default_factory=dict)

    def search(self, prepared: Split, given: Settings) -> list[Trial]:
        """Each point of the grid with its mean AUC over the folds, best first."""
        points = [given | point for point in ParameterGrid(dict(self.grid))]
        aucs = [
            [metrics.auc(prepared.raised[held_out], self.score(fold, **point)) for point in points]
            for held_out, fold in prepared.folds()
        ]
        return sorted(
            zip(points, np.mean(aucs, axis=0).round(6).tolist(), strict=True), key=itemgetter(1), reverse=True
        )


CATBOOST_GRID: dict[str, list[float]] = {"depth": [4, 6], "rate": [0.03, 0.1]}

MODELS = {
    "logistic": Model(
        "Logistic regression", learners.logistic_scores, learners.standardised, grid={"penalty": [1, 10, 100, 1000]}
    ),
    "forest": Model(
        "Random forest", learners.forest_scores, learners.standardised, ("trees",), {"leaf_rows": [10, 50]}
    ),
    "catboost": Model("CatBoost", learners.catboost_scores, takes=("trees",), grid=CATBOOST_GRID),
    "lightgbm": Model(
        "LightGBM", learners.lightgbm_scores, takes=("trees",), grid={"leaves": [8, 32], "rate": [0.02, 0.06]}
    ),
    "wbssp": Model("WBSSP stack", learners.catboost_scores, learners.stacked, ("trees",), CATBOOST_GRID),
    "mlp": Model("Network, sigmoid loss", learners.mlp_scores, learners.standardised, ("seed",)),
    "nnpu": Model("Network, nnPU", learners.nnpu_scores, learners.standardised, ("seed", "alpha")),
    "pu_auc": Model(
        "Kernel PU-AUC",
        learners.pu_auc_scores,
        learners.standardised,
        ("alpha",),
        {"width": [0.5, 1, 2], "penalty": [1e-5, 1e-3, 1e-1]},
    ),
}


def paper_catboost(split: Split) -> np.ndarray:
    """The test scores of the paper's CatBoost with its search of settings, uncached, for benchmarks to time."""
    model = MODELS["catboost"]
    best, _ = model.search(split, {"trees": Study().trees})[0]
    return model.score(split, **best)
