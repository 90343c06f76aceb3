"""Kernel PU-AUC (equation 9, corrected).

Under the squared loss the sums over pairs of rows collapse into means and covariances of the basis functions,
so time and memory are linear in the rows and the minimum has a closed form.
"""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel

CENTRES = 200


@dataclass(frozen=True)
class PairwiseRisk:
    """The risk of the scores `basis @ w`, as the quadratic 1 - 2 w'h + w'Hw."""

    linear: np.ndarray
    quadratic: np.ndarray

    @classmethod
    def estimate(cls, positive: np.ndarray, unlabelled: np.ndarray, prior: float) -> "PairwiseRisk":
        gap = positive.mean(axis=0) - unlabelled.mean(axis=0)
        among_positives = 2 * np.cov(positive, rowvar=False, ddof=1)
        across = np.cov(positive, rowvar=False, ddof=0) + np.cov(unlabelled, rowvar=False, ddof=0) + np.outer(gap, gap)
        return cls(gap / (1 - prior), (across - prior * among_positives) / (1 - prior))

    def at(self, weights: np.ndarray) -> float:
        return float(1 - 2 * weights @ self.linear + weights @ self.quadratic @ weights)

    def minimiser(self, penalty: float) -> np.ndarray:
        """Of the risk plus `penalty` |w|². The true H has no negative eigenvalue, so its estimate's are raised to 0."""
        values, vectors = np.linalg.eigh(self.quadratic)
        return vectors @ (vectors.T @ self.linear / (np.maximum(values, 0) + penalty))


@dataclass(frozen=True)
class KernelRanker:
    centres: np.ndarray
    gamma: float
    weights: np.ndarray

    def score(self, x: np.ndarray) -> np.ndarray:
        return rbf_kernel(x, self.centres, gamma=self.gamma) @ self.weights


def train(x: np.ndarray, labelled: np.ndarray, prior: float, width: float, penalty: float) -> KernelRanker:
    """Gaussian kernels on a sample of the rows, `width` times as wide as the median distance between those."""
    rows = np.random.default_rng(0).permutation(len(labelled))[:CENTRES]
    centres = x[rows]
    distances = euclidean_distances(centres)
    gamma = 0.5 / (width * (float(np.median(distances)) or 1.0)) ** 2
    basis = rbf_kernel(x, centres, gamma=gamma).astype(np.float64, copy=False)
    return KernelRanker(centres, gamma, PairwiseRisk.estimate(basis[labelled], basis, prior).minimiser(penalty))
