"""The paper's Tables 2, 3 and 5 and Figure 3, as Dagster metadata and as one HTML page."""

import base64
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from startup_assets.report.page import is_simulated, write_page
from startup_assets.settings.study import Study
from startup_assets.store import Partition
from startup_assets.store.partition import Metadata
from startup_assets.study import network
from startup_assets.study.beeswarm import Beeswarm
from startup_assets.study.models import MODELS
from startup_assets.study.rows import by_snapshot
from startup_assets.study.scoring import WITHOUT
from startup_assets.study.split import Split

HEADINGS = {
    "precision_at_100": "P@100",
    "f01_at_100": "F0.1@100",
    "precision_at_200": "P@200",
    "f01_at_200": "F0.1@200",
    "average_precision": "Average precision",
    "auc": "AUC",
    "auc_corrected": "AUC corrected",
}
TITLES = {name: model.title for name, model in MODELS.items()} | {
    "forecast": "Daily forecast",
    "recency": "Most recent round first",
}
TABLE_2 = ("mlp", "nnpu", "pu_auc")
TABLE_3 = ("forecast", "catboost", "wbssp", "lightgbm", "forest", "logistic", "recency")

# For each row's title, and each column's heading, a row of `study_results`.
Cells = dict[str, dict[str, dict[str, Any]]]


def present(
    partition: Partition,
    results: pl.DataFrame,
    fitted: pl.DataFrame,
    split: Split | None,
    plots: Sequence[Beeswarm],
    note: str | None,
) -> Metadata:
    """Write the page, and return the same for Dagster's UI."""
    cells = {(row["model"], row["metric"]): row for row in results.iter_rows(named=True)}
    chosen = dict(fitted.select("model", "settings").unique(maintain_order=True).iter_rows())
    ablated = {name: f"Without {name.removeprefix(WITHOUT)}" for name in chosen if name.startswith(WITHOUT)}
    table_2 = _table(cells, {name: TITLES[name] for name in TABLE_2})
    table_3 = _table(cells, {name: TITLES[name] for name in TABLE_3})
    table_5 = _table(cells, {"catboost": "All features", **ablated})
    against = TITLES["catboost" if split else "recency"]
    differences = _table(cells, {name: TITLES[name] for name in (*TABLE_3, *TABLE_2) if TITLES[name] != against})

    page = partition.file("study.html")
    write_page(
        page,
        Path(__file__).with_name("study.html"),
        title=f"study of {partition.day}",
        simulated=is_simulated(partition.facts.batches),
        note=note,
        study=partition.store.settings(Study),
        snapshots=by_snapshot(partition.read("study_rows")).to_dicts(),
        noise=partition.read("label_noise").row(0, named=True),
        feature_counts=Counter(feature.group for feature in split.features) if split else {},
        chosen={TITLES[name]: json.loads(settings) for name, settings in chosen.items() if name in TITLES},
        network_steps=network.steps(len(split.train)) if split else None,
        table_2=table_2,
        table_3=table_3,
        table_5=table_5,
        against=against,
        differences=differences,
        plots=[(plot, base64.b64encode(plot.image.read_bytes()).decode()) for plot in plots],
    )
    return {
        "note": note,
        "page": page,
        "Table 2: positive-unlabelled models": _as_text(table_2),
        "Table 3: positive-negative models": _as_text(table_3),
        "Table 5: ablation": _as_text(table_5),
        f"Differences from {against}": _as_text(differences, as_differences=True),
        **{f"Figure 3: {plot.group} features": plot.image for plot in plots},
    }


def _table(cells: dict[tuple[str, str], dict[str, Any]], titles: dict[str, str]) -> Cells:
    return {
        title: {heading: cells[model, metric] for metric, heading in HEADINGS.items() if (model, metric) in cells}
        for model, title in titles.items()
        if (model, "auc") in cells
    }


def _as_text(table: Cells, *, as_differences: bool = False) -> pl.DataFrame | None:
    worded = _difference if as_differences else _value
    rows = [{"Model": title} | {name: worded(cell) for name, cell in row.items()} for title, row in table.items()]
    return pl.DataFrame(rows) if rows else None


def _value(cell: dict[str, Any]) -> str:
    deviation = "" if cell["deviation"] is None else f" ± {cell['deviation']:.3f}"
    test = "" if cell["wilcoxon_p"] is None else f", p = {cell['wilcoxon_p']:.3f}"
    return f"{cell['value']:.3f}{deviation} ({cell['low']:.3f} to {cell['high']:.3f}){test}"


def _difference(cell: dict[str, Any]) -> str:
    return "{difference:+.3f} ({difference_low:+.3f} to {difference_high:+.3f})".format_map(cell)
