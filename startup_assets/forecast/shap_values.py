"""LightGBM's own SHAP values, computed once for all the rows that a tree cannot tell apart."""

from collections.abc import Iterator
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray


def shap_values(booster: lightgbm.Booster, inputs: NDArray[np.float32]) -> NDArray[np.float64]:
    """A column for each input. The trees may have up to 64 leaves."""
    columns = inputs.T.copy()
    total = np.zeros(columns.shape)
    for number, tree in enumerate(booster.dump_model()["tree_info"]):
        splits = list(_splits(tree["tree_structure"]))
        answers = np.zeros(len(inputs), np.int64)
        for split in splits:
            answers = 2 * answers + _goes_left(split, columns[split["split_feature"]])
        _, first, same_as = np.unique(answers, return_index=True, return_inverse=True)
        values = np.asarray(booster.predict(inputs[first], number, 1, pred_contrib=True))
        for feature in {split["split_feature"] for split in splits}:
            total[feature] += values[same_as, feature]
    return total.T


def _splits(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "split_feature" in node:
        yield node
        yield from _splits(node["left_child"])
        yield from _splits(node["right_child"])


def _goes_left(split: dict[str, Any], values: NDArray[np.float32]) -> NDArray[np.bool_]:
    if split["decision_type"] == "==":
        return np.isin(values, [int(category) for category in split["threshold"].split("||")])
    gap_goes_left = split["default_left"] if split["missing_type"] == "NaN" else split["threshold"] >= 0
    return np.where(np.isnan(values), gap_goes_left, values <= np.float64(split["threshold"]))
