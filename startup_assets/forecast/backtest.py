"""The forecast as it would have been made twelve months before, against what then happened.

Where the sources leave much of those months uncovered, the latest year that they cover stands in.
"""

from collections.abc import Iterator
from typing import Any

import polars as pl

from startup_assets.forecast import metrics, scorers
from startup_assets.forecast.labels import History
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.splits import backtest_day, backtest_fit_day
from startup_assets.store import Built, Partition
from startup_assets.store.catalog import catalog

TABLES = ("backtest", "backtest_calibration", "backtest_scores")


def build_backtest(partition: Partition) -> Built:
    history = History.known_by(partition, partition.day)
    made_on, fit_day = backtest_day(partition.day), backtest_fit_day(partition.day)
    if not history.covers(made_on, partition.day) and (
        earlier := scorers.latest_covered_year(history, partition.fit_day)
    ):
        made_on = fit_day = earlier
    rows = history.with_outcome(features_at(partition, [made_on])).drop_nulls("raised")
    if rows.is_empty():
        note = f"No backtest: it needs companies tracked on {made_on}, and rounds reported through the year since."
        return Built(dict.fromkeys(TABLES, pl.DataFrame()), {"note": note})

    then = scorers.available(partition, fit_day)
    scored = {name: scorer.score(rows) for name, scorer in then.items()}
    today = scorers.chosen(partition, partition.fit_day)
    in_use = today.name
    is_for_first_rounds = (pl.col("segment") == "first round") & (today.first_round_model is not None)
    results = (
        catalog()["backtest"]
        .conform(pl.DataFrame([row for each in scored.values() for row in _results(each)], infer_schema_length=None))
        .unique(["segment", "model"], keep="first", maintain_order=True)
        .with_columns(
            made_on=made_on,
            is_in_use=pl.col("model") == pl.when(is_for_first_rounds).then(pl.lit("own")).otherwise(pl.lit(in_use)),
            baseline_auc=pl.col("auc").filter(pl.col("model") == "recency").first().over("segment"),
        )
    )

    names = partition.read("all_companies", ["company_id", "name"])
    shown_model = in_use if in_use in then else next(iter(then))
    shown = scored[shown_model].join(names, on="company_id").sort("rank", nulls_last=True)
    funded = shown.filter(segment="funded").drop_nulls("probability")
    calibration = metrics.calibration(funded["raised"].to_numpy(), funded["probability"].to_numpy())
    headline = results.filter(segment="funded", model=shown_model).select("auc", "precision_at_200")
    return Built(
        dict(zip(TABLES, (results, calibration, shown.with_columns(made_on=made_on)), strict=True)),
        {
            "made on": made_on.isoformat(),
            **next(headline.iter_rows(named=True), {}),
            "results": results.drop("made_on", "is_in_use", "baseline_auc").sort("segment", "model"),
            "calibration": calibration,
            "top 20": shown.select("rank", "name", "probability", "stage", "raised").head(20),
        },
    )


def _results(scored: pl.DataFrame) -> Iterator[dict[str, Any]]:
    scored = scored.drop_nulls("score").select("segment", "model", "stage", "raised", "score", "probability")
    by_stage = scored.filter(segment="funded").with_columns(segment="stage: " + pl.col("stage").fill_null("unknown"))
    for (segment, model), part in pl.concat([scored, by_stage]).group_by("segment", "model"):
        probabilities = None if part["probability"].has_nulls() else part["probability"].to_numpy()
        figures = metrics.summary(part["raised"].to_numpy(), part["score"].to_numpy(), probabilities)
        yield {"segment": segment, "model": model, **figures}
