"""What the neural network minimises. Each risk maps scores and labels to its value and its gradient in the scores.

The unlabelled sample is every row, labelled or not, since the estimators need it to follow p(x).
"""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

Estimate = tuple[float, np.ndarray]
Risk = Callable[[np.ndarray, np.ndarray], Estimate]


def class_prior(labelled: np.ndarray, hidden_share: float) -> float:
    """The share of true positives, if `hidden_share` of the rows without a label are positive too."""
    seen = float(labelled.mean())
    return seen + hidden_share * (1 - seen)


def sigmoid_risk(scores: np.ndarray, labelled: np.ndarray) -> Estimate:
    """Equation 1, corrected, with every row that has no label taken for a negative."""
    return _loss(scores, np.where(labelled, 1, -1), _mean_over(np.ones_like(labelled)))


def pu_risk(scores: np.ndarray, labelled: np.ndarray, prior: float, *, non_negative: bool = True) -> Estimate:
    """nnPU (equation 6) or, without `non_negative`, the unbiased estimator that it clips (equation 5)."""
    positives = prior * _mean_over(labelled)
    on_positives, positives_gradient = _loss(scores, 1, positives)
    on_negatives, negatives_gradient = _loss(scores, -1, _mean_over(np.ones_like(labelled)) - positives)
    if non_negative and on_negatives < 0:
        return on_positives, positives_gradient
    return on_positives + on_negatives, positives_gradient + negatives_gradient


def _loss(scores: np.ndarray, target: np.ndarray | int, weights: np.ndarray) -> Estimate:
    losses = expit(-target * scores)
    return float(weights @ losses), -target * weights * losses * (1 - losses)


def _mean_over(rows: np.ndarray) -> np.ndarray:
    """Weights that average over the marked rows; all zero in a batch that has none."""
    return rows / max(int(rows.sum()), 1)
