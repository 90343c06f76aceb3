"""The builders of the models' tables. A search is cached by its training rows, so it serves a whole month."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import catboost
import lightgbm
import numpy as np
import polars as pl
import sklearn

from startup_assets.forecast import metrics, scorers
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.splits import backtest_day, backtest_fit_day
from startup_assets.settings.study import Study
from startup_assets.store import Built, Partition
from startup_assets.study import learners, models, network, pu_auc, risks
from startup_assets.study import split as splitting
from startup_assets.study.models import MODELS, Settings, Trial
from startup_assets.study.rows import what_is_missing
from startup_assets.study.split import Split, load_split

CODE = (learners, models, network, pu_auc, risks, splitting, metrics, catboost, lightgbm, sklearn)
ALWAYS_KEPT = "general"
WITHOUT = "without_"


def build_scores(name: str, partition: Partition) -> Built:
    split = usable_split(partition)
    if split is None:
        return Built({f"study_{name}": pl.DataFrame()})
    model, study = MODELS[name], partition.store.settings(Study)
    settings: Settings = {"trees": study.trees} if "trees" in model.takes else {}
    if "alpha" in model.takes:
        settings["alpha"] = alpha_for_training(partition)

    trials = _search(partition, name, split, settings) if model.grid else []
    if trials:
        settings, _ = trials[0]
    runs = [settings | {"seed": seed} for seed in range(study.seeds)] if "seed" in model.takes else [settings]
    scores = _test_scores(partition, name, split, runs)
    searched = pl.DataFrame([point | {"cross-validated AUC": auc} for point, auc in trials]) if trials else None
    return Built(
        {f"study_{name}": _as_table(partition, name, scores, settings)},
        {"features": len(split.features), "settings": json.dumps(settings), "search": searched},
    )


build_logistic = partial(build_scores, "logistic")
build_forest = partial(build_scores, "forest")
build_catboost = partial(build_scores, "catboost")
build_lightgbm = partial(build_scores, "lightgbm")
build_wbssp = partial(build_scores, "wbssp")
build_mlp = partial(build_scores, "mlp")
build_nnpu = partial(build_scores, "nnpu")
build_pu_auc = partial(build_scores, "pu_auc")


def build_ablation(partition: Partition) -> pl.DataFrame:
    split = usable_split(partition)
    if split is None:
        return pl.DataFrame()
    settings, tables = catboost_settings(partition), []
    for group in (group for group in split.groups if group != ALWAYS_KEPT):
        rest = split.keeping([feature.group != group for feature in split.features])
        scores = _test_scores(partition, "catboost", rest, [settings])
        tables.append(_as_table(partition, WITHOUT + group, scores, settings))
    return pl.concat(tables) if tables else pl.DataFrame()


def build_forecast(partition: Partition) -> pl.DataFrame:
    """Not `backtest_scores`: that shows today's kind of model, which was chosen for winning on this very year."""
    scorer = scorers.chosen(partition, backtest_fit_day(partition.day))
    return scorer.score(features_at(partition, [backtest_day(partition.day)]))


def usable_split(partition: Partition) -> Split | None:
    """None where no model can be fitted. `study_results` says why, once for them all."""
    if what_is_missing(partition.read("study_rows"), partition.day):
        return None
    split = load_split(partition)
    return split if split.features else None


def catboost_settings(partition: Partition) -> Settings:
    return json.loads(partition.read("study_catboost", ["settings"]).item(0, 0))


def alpha_for_training(partition: Partition) -> float:
    """The audited share of hidden positives. A share of 1 would leave no negatives to learn from."""
    measured = partition.read("label_noise")["alpha"].item()
    return measured if measured is not None and measured < 1 else partition.store.settings(Study).assumed_alpha


def _search(partition: Partition, name: str, split: Split, given: Settings) -> list[Trial]:
    model = MODELS[name]

    def search() -> list[Trial]:
        partition.progress(f"{model.title}: searching its settings on {len(split.train):,} rows")
        return model.search(model.prepare(split), given)

    inputs = [name, given, split.features, split.train, split.raised, split.fold]
    return partition.store.remembered("study_search", inputs, CODE, search)


def _test_scores(partition: Partition, name: str, split: Split, runs: Sequence[Settings]) -> np.ndarray:
    """A row of scores for each run. These are cached, not the models, as scikit-learn's can only be pickled."""
    model = MODELS[name]

    def fill(folder: Path) -> None:
        partition.progress(f"{model.title}: fitting on {len(split.train):,} rows")
        prepared = model.prepare(split)
        np.save(folder / "scores.npy", [model.score(prepared, **settings) for settings in runs])

    return np.load(partition.store.cached("study_scores", [name, runs, vars(split)], CODE, fill) / "scores.npy")


def _as_table(partition: Partition, name: str, scores: np.ndarray, settings: Settings) -> pl.DataFrame:
    tested = partition.read("study_rows").filter("is_test").select("company_id")
    runs = [tested.with_columns(seed=seed, score=row.astype(float).round(9)) for seed, row in enumerate(scores)]
    return pl.concat(runs).with_columns(model=pl.lit(name), settings=pl.lit(json.dumps(settings)))
