"""Nadaraya-Watson regression with a Gaussian kernel, on one or two coordinates."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

BANDWIDTHS = (0.1, 0.15, 0.2, 0.3, 0.5, 0.8, 1.5)  # in standard deviations of each coordinate
EDGE, STEP = 4.0, 0.05
CELLS = round(2 * EDGE / STEP) + 1


@dataclass(frozen=True)
class KernelRegression:
    """The kernel-weighted mean and variance of outcomes, tabulated on a fine grid.

    Binning the examples and smoothing the bins gives the same sums as visiting every pair, in linear time.
    """

    centre: np.ndarray
    scale: np.ndarray
    mean: np.ndarray
    variance: np.ndarray

    @classmethod
    def fit(cls, points: np.ndarray, outcomes: np.ndarray, bandwidth: float) -> "KernelRegression":
        centre, scale = points.mean(axis=0), np.maximum(points.std(axis=0), 1e-9)
        cells = tuple(_grid_position(points, centre, scale).round().astype(int))

        def kernel_sum(values: np.ndarray) -> np.ndarray:
            bins = np.zeros((CELLS,) * points.shape[1])
            np.add.at(bins, cells, values)
            sigma = bandwidth / STEP
            smooth = ndimage.gaussian_filter(bins, sigma, mode="constant") * (np.sqrt(2 * np.pi) * sigma) ** bins.ndim
            # One more example at the overall average, so that a point far from all others gets the average.
            return smooth + values.mean()

        weight = kernel_sum(np.ones(len(outcomes)))
        mean = kernel_sum(outcomes) / weight
        return cls(centre, scale, mean, np.maximum(kernel_sum(outcomes**2) / weight - mean**2, 0))

    def predict(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and the standard deviation of the outcomes near each point."""
        position = _grid_position(points, self.centre, self.scale)
        mean, variance = (ndimage.map_coordinates(grid, position, order=1) for grid in (self.mean, self.variance))
        return mean, np.sqrt(variance)


def validated_bandwidth(points: np.ndarray, outcomes: np.ndarray, held_out: np.ndarray) -> float:
    """The bandwidth with the least squared error on the held-out examples."""

    def error(bandwidth: float) -> float:
        mean, _ = KernelRegression.fit(points[~held_out], outcomes[~held_out], bandwidth).predict(points[held_out])
        return float(np.mean((mean - outcomes[held_out]) ** 2))

    return min(BANDWIDTHS, key=error)


def _grid_position(points: np.ndarray, centre: np.ndarray, scale: np.ndarray) -> np.ndarray:
    return np.clip(((points - centre) / scale + EDGE) / STEP, 0, CELLS - 1).T
