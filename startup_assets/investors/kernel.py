"""Nadaraya-Watson regression with a Gaussian kernel."""

from dataclasses import dataclass

import numpy as np

BANDWIDTHS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.8, 1.5)  # in standard deviations of the coordinate
GRID_POINTS = 512


@dataclass(frozen=True)
class KernelRegression:
    """The kernel-weighted mean and variance of outcomes, tabulated on a fine grid so that the cost is linear."""

    grid: np.ndarray
    mean: np.ndarray
    variance: np.ndarray

    @classmethod
    def fit(cls, points: np.ndarray, outcomes: np.ndarray, bandwidth: float) -> "KernelRegression":
        scale = max(points.std(), 1e-9)
        grid, step = np.linspace(points.min(), points.max() + 1e-9, GRID_POINTS, retstep=True)
        nearest = ((points - grid[0]) / step).round().astype(int)
        kernel = np.exp(-0.5 * ((grid[:, None] - grid) / (bandwidth * scale)) ** 2)

        def kernel_sum(values: np.ndarray) -> np.ndarray:
            # One more example at the overall average, so that a lone outlier does not speak for its neighbours.
            return kernel @ np.bincount(nearest, values, GRID_POINTS) + values.mean()

        weight = kernel_sum(np.ones(len(outcomes)))
        mean = kernel_sum(outcomes) / weight
        return cls(grid, mean, np.maximum(kernel_sum(outcomes**2) / weight - mean**2, 0))

    def predict(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and the standard deviation of the outcomes near each point."""
        return np.interp(points, self.grid, self.mean), np.sqrt(np.interp(points, self.grid, self.variance))


def validated_bandwidth(points: np.ndarray, outcomes: np.ndarray, held_out: np.ndarray) -> float:
    """The bandwidth with the least squared error on the held-out examples."""

    def error(bandwidth: float) -> float:
        mean, _ = KernelRegression.fit(points[~held_out], outcomes[~held_out], bandwidth).predict(points[held_out])
        return float(np.mean((mean - outcomes[held_out]) ** 2))

    return min(BANDWIDTHS, key=error)
