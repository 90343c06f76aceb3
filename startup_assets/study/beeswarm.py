"""Figure 3: the SHAP values of the study's CatBoost, a plot for each feature group."""

import json
import shutil
import sys
import textwrap
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

import matplotlib
import numpy as np
import polars as pl
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from scipy.stats import rankdata

from startup_assets.store import Partition
from startup_assets.store.files import atomically
from startup_assets.study import learners
from startup_assets.study.scoring import CODE, catboost_settings
from startup_assets.study.split import Split

MOST_FEATURES = 20
MOST_DOTS = 2000
COLOURS = LinearSegmentedColormap.from_list("value", ["#1e88e5", "#ff0d57"]).with_extremes(bad="#a5adb6")


@dataclass(frozen=True)
class Beeswarm:
    group: str
    image: Path
    # The plotted features' labels and mean absolute SHAP values, largest first.
    importance: list[tuple[str, float]]


def beeswarms(partition: Partition, split: Split) -> list[Beeswarm]:
    settings = catboost_settings(partition)
    sample = replace(split, test=split.test[np.random.default_rng(0).permutation(len(split.test))[:MOST_DOTS]])

    def fill(folder: Path) -> None:
        partition.progress("Plotting SHAP values")
        contributions = learners.catboost_contributions(sample, **settings)
        importance = {group: _plot(sample, contributions, group, folder / f"{group}.png") for group in split.groups}
        (folder / "importance.json").write_text(json.dumps(importance), "utf-8")

    code = [*CODE, sys.modules[__name__], matplotlib]
    folder = partition.store.cached("study_shap", [settings, vars(sample)], code, fill)
    plots = []
    for group, importance in json.loads((folder / "importance.json").read_bytes()).items():
        plots.append(Beeswarm(group, partition.file(f"study_shap_{group}.png"), importance))
        with atomically(plots[-1].image) as scratch:
            shutil.copyfile(folder / f"{group}.png", scratch)
    return plots


def _plot(split: Split, contributions: np.ndarray, group: str, path: Path) -> list[tuple[str, float]]:
    importance = np.abs(contributions).mean(axis=0)
    shown = [at for at in np.argsort(-importance, kind="stable") if split.features[at].group == group][:MOST_FEATURES]
    figure = Figure(figsize=(7, 1.3 + 0.42 * len(shown)), dpi=130, layout="constrained")
    axes = figure.subplots()
    axes.axvline(0, color="#586573", linewidth=0.8)
    for line, at in enumerate(shown):
        is_ordered = split.features[at].kind != "category"
        shades = _percentiles(split.test[:, at]) if is_ordered else np.full(len(split.test), np.nan)
        heights = line + _spread(contributions[:, at], np.ptp(contributions[:, shown]))
        axes.scatter(contributions[:, at], heights, c=COLOURS(shades), s=7, linewidths=0)
    labels = [textwrap.fill(split.features[at].label, 34, max_lines=2, placeholder="…") for at in shown]
    axes.set_yticks(range(len(shown)), labels, fontsize=9, parse_math=False)
    axes.set(ylim=(len(shown) - 0.4, -0.6), xlabel="SHAP value (log-odds of raising)")
    axes.set_title(f"{group.capitalize()} features", fontsize=11)
    axes.tick_params(left=False)
    axes.spines[["left", "top", "right"]].set_visible(False)
    legend = figure.colorbar(matplotlib.cm.ScalarMappable(cmap=COLOURS), ax=axes, aspect=10 + 3 * len(shown))
    legend.set_ticks([0, 1], labels=["Low", "High"], fontsize=9)
    with warnings.catch_warnings():
        # Hashtags come in scripts that the font lacks. The page lists each label as text too.
        warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does not support")
        figure.savefig(path)
    return [(split.features[at].label, round(float(importance[at]), 4)) for at in shown]


def _percentiles(values: np.ndarray) -> np.ndarray:
    """From 0 for the lowest value to 1 for the highest, however many rows share them. A gap stays NaN."""
    ranks = rankdata(values, nan_policy="omit")
    lowest, highest = np.fmin.reduce(ranks), np.fmax.reduce(ranks)
    return (ranks - lowest) / np.maximum(highest - lowest, 1)


def _spread(values: np.ndarray, axis_length: float) -> np.ndarray:
    """Offsets that stack dots of about the same value to either side of their line."""
    bins = pl.DataFrame({"bin": np.round(values * 150 / (axis_length or 1))})
    place = bins.select(pl.int_range(pl.len()).over("bin")).to_series().to_numpy()
    return 0.4 * (-1) ** place * ((place + 1) // 2) / (place.max() // 2 + 1)
