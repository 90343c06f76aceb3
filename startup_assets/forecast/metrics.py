"""How well scores rank and match outcomes. Ties count as if broken at random, so no order of rows can flatter."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

TOP_SIZES = (100, 200)
F_BETA = 0.1


def _by_score(raised: NDArray, scores: NDArray) -> tuple[NDArray, NDArray]:
    """For each distinct score, best first: how many companies have it, and how many of them raised."""
    _, level, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    return sizes, np.bincount(level, weights=raised)


def auc(raised: NDArray, scores: NDArray) -> float:
    sizes, hits = _by_score(raised, scores)
    misses = sizes - hits
    return float((misses * (np.cumsum(hits) - hits / 2)).sum() / (hits.sum() * misses.sum()))


def average_precision(raised: NDArray, scores: NDArray) -> float:
    sizes, hits = _by_score(raised, scores)
    return float((hits * np.cumsum(hits) / np.cumsum(sizes)).sum() / hits.sum())


def precision_at(raised: NDArray, scores: NDArray, k: int) -> float:
    sizes, hits = _by_score(raised, scores)
    k = min(k, len(scores))
    return float(np.interp(k, np.cumsum([0, *sizes]), np.cumsum([0, *hits])) / k)


def f_score_at(raised: NDArray, scores: NDArray, k: int) -> float:
    k = min(k, len(scores))
    return float((1 + F_BETA**2) * precision_at(raised, scores, k) * k / (F_BETA**2 * raised.sum() + k))


def calibration(raised: NDArray, probabilities: NDArray) -> pl.DataFrame:
    """Predicted and observed rates by tenth; 1 is the least likely."""
    parts = [part for part in np.array_split(np.argsort(probabilities, kind="stable"), 10) if len(part)]
    return pl.DataFrame(
        {
            "decile": range(1, len(parts) + 1),
            "companies": [len(part) for part in parts],
            "predicted": [probabilities[part].mean() for part in parts],
            "observed": [raised[part].mean() for part in parts],
        }
    )


def calibration_error(raised: NDArray, probabilities: NDArray) -> float:
    """The mean gap over tenths once the mean is matched, as the market's level moves from year to year."""
    tenths = calibration(raised, probabilities * raised.mean() / probabilities.mean())
    return float(np.abs(tenths["observed"].to_numpy() - tenths["predicted"].to_numpy()).mean())


def summary(raised: NDArray, scores: NDArray, probabilities: NDArray | None = None) -> dict[str, float]:
    """Every figure that these outcomes allow: with none or all raising, only the counts."""
    figures = {"companies": len(raised), "raised": int(raised.sum()), "base_rate": float(raised.mean())}
    if 0 < raised.sum() < len(raised):
        figures |= {"auc": auc(raised, scores), "average_precision": average_precision(raised, scores)}
        for k in TOP_SIZES:
            figures[f"precision_at_{k}"] = precision_at(raised, scores, k)
            figures[f"f01_at_{k}"] = f_score_at(raised, scores, k)
        if probabilities is not None:
            figures["mean_probability"] = float(probabilities.mean())
            figures["calibration_error"] = calibration_error(raised, probabilities)
    return figures
