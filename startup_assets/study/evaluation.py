"""Compare models on the same companies: their figures, paired bootstrap intervals and Wilcoxon tests."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.stats import wilcoxon

from startup_assets.forecast import metrics

MEASURED = ("precision_at_100", "f01_at_100", "precision_at_200", "f01_at_200", "average_precision", "auc")
INTERVAL = (0.025, 0.975)
PU_MODELS = ("nnpu", "pu_auc")


@dataclass(frozen=True)
class Noise:
    """The shares that really raised among companies without a detected round (α), and with one (β)."""

    alpha: float
    beta: float

    @classmethod
    def measured(cls, alpha: float | None, beta: float | None) -> "Noise | None":
        """Labels with β ≤ α say nothing that a correction could recover."""
        return cls(alpha, beta) if alpha is not None and beta is not None and beta > alpha else None

    def corrected(self, auc: float) -> float:
        """Equation 10, kept within 0 and 1, which rates from a small audit can overshoot."""
        signal = self.beta - self.alpha
        return float(np.clip((auc - (1 - signal) / 2) / signal, 0, 1))


def compare(
    raised: np.ndarray, scores: Mapping[str, np.ndarray], against: str, draws: int, noise: Noise | None = None
) -> pl.DataFrame:
    """The rows of `study_results`. Each model has a row of scores for each of its seeds."""
    names = [*MEASURED, *(["auc_corrected"] if noise else [])]
    by_seed = {model: np.array([_figures(raised, run, noise) for run in runs]) for model, runs in scores.items()}
    resampled = _bootstrap(raised, scores, draws, noise)
    tables = []
    for model, figures in by_seed.items():
        low, high = np.quantile(resampled[model], INTERVAL, axis=0)
        difference_low, difference_high = np.quantile(resampled[model] - resampled[against], INTERVAL, axis=0)
        is_tested = model in PU_MODELS and "mlp" in by_seed
        columns = {
            "model": model,
            "metric": names,
            "value": figures.mean(axis=0),
            "deviation": figures.std(axis=0, ddof=1) if len(figures) > 1 else None,
            "low": low,
            "high": high,
            "against": against,
            "difference": figures.mean(axis=0) - by_seed[against].mean(axis=0),
            "difference_low": difference_low,
            "difference_high": difference_high,
            "wilcoxon_p": [_wilcoxon(gaps) for gaps in (figures - by_seed["mlp"]).T] if is_tested else None,
        }
        tables.append(pl.DataFrame(columns))
    return pl.concat(tables, how="vertical_relaxed").with_columns(pl.col(pl.Float64).round(6))


def _figures(raised: np.ndarray, scores: np.ndarray, noise: Noise | None) -> list[float]:
    figures = metrics.summary(raised, scores)
    return [*(figures[name] for name in MEASURED), *([noise.corrected(figures["auc"])] if noise else [])]


def _bootstrap(
    raised: np.ndarray, scores: Mapping[str, np.ndarray], draws: int, noise: Noise | None
) -> dict[str, np.ndarray]:
    """Every model meets the same resamples. Seeds take turns, so that their spread is in the intervals too."""
    random = np.random.default_rng(0)
    resampled: dict[str, list[list[float]]] = {model: [] for model in scores}
    for draw in range(draws):
        rows = random.integers(len(raised), size=len(raised))
        if 0 < raised[rows].sum() < len(rows):
            for model, runs in scores.items():
                resampled[model].append(_figures(raised[rows], runs[draw % len(runs)][rows], noise))
    return {model: np.array(figures) for model, figures in resampled.items()}


def _wilcoxon(gaps: np.ndarray) -> float:
    gaps = gaps.round(9)  # so that equal gaps tie
    return float(wilcoxon(gaps).pvalue) if gaps.any() else 1.0
