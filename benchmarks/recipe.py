"""From raw facts to a ranking on the export and its newswire: `fundcast run forecast` against the paper's recipe."""

from datetime import date

import catboost
import pandas as pd
import polars as pl
from sklearn.model_selection import GridSearchCV, GroupKFold

from benchmarks.interfaces import through_cli
from benchmarks.measuring import export_store, judge, print_table, timed
from benchmarks.pandas_features import features_on
from benchmarks.paper_rule import apply_rule, merge_by_rule
from startup_assets.dates import add_months
from startup_assets.forecast import metrics
from startup_assets.forecast.hazard import HazardModel, quarters_at_risk
from startup_assets.forecast.labels import History
from startup_assets.forecast.model import training_rows
from startup_assets.store import Store
from startup_assets.store.catalog import dense_features
from startup_assets.study.models import CATBOOST_GRID

DAY = date(2012, 8, 31)
PAPERS_FEATURES = ["round_count", "days_since_round", "last_amount_usd", "mean_amount_usd", "max_amount_usd"]


def paper_inputs(store: Store) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Four yearly snapshots with their outcomes, and the one to score."""
    companies = store.listed_companies()
    imported = store.query("SELECT company_id, announced_on, amount_usd FROM rounds", day=DAY)
    reported = apply_rule(store.query("SELECT title, known_on FROM headlines", day=DAY), companies)
    candidates = pl.concat([imported, reported.select("company_id", "announced_on", amount_usd="amount")])
    rounds = candidates.join(merge_by_rule(candidates), on=["company_id", "announced_on"], how="semi")
    rounds = rounds.with_row_index("event_id").with_columns(known_on="announced_on").to_pandas()
    deals, exits = (store.query(f"FROM {name}", day=DAY).to_pandas() for name in ("investments", "exits"))
    founded = companies.to_pandas().set_index("company_id").founded_on
    entered = imported.to_pandas().groupby("company_id").announced_on.min()

    def snapshot(day: date) -> pd.DataFrame:
        now, features = pd.Timestamp(day), features_on(day, rounds, deals, exits)[PAPERS_FEATURES]
        features = features[features.index.isin(entered[entered <= now].index)]
        later = rounds[rounds.announced_on.between(now, pd.Timestamp(add_months(day, 12)), inclusive="right")]
        return features.assign(age_days=(now - founded).dt.days, raised=features.index.isin(later.company_id))

    return pd.concat(snapshot(add_months(DAY, -12 * years)) for years in (4, 3, 2, 1)), snapshot(DAY)


def paper_catboost(train: pd.DataFrame, test: pd.DataFrame) -> pl.DataFrame:
    """CatBoost as it comes, but for the paper's L2 of 100, searched over the study's grid."""
    model = catboost.CatBoostClassifier(l2_leaf_reg=100, random_seed=0, silent=True, allow_writing_files=False)
    grid = {"depth": CATBOOST_GRID["depth"], "learning_rate": CATBOOST_GRID["rate"]}
    search = GridSearchCV(model, grid, scoring="roc_auc", cv=GroupKFold(5))
    search.fit(train.drop(columns="raised"), train.raised.astype(int), groups=train.index)
    probability = search.predict_proba(test.drop(columns="raised"))[:, 1]
    return pl.DataFrame({"company_id": test.index.to_list(), "probability": probability})


def scores(store: Store, ranking: pl.DataFrame) -> dict[str, float]:
    later = store.query("FROM rounds WHERE announced_on > $day AND announced_on <= $day + 365", {"day": DAY})
    raised = ranking["company_id"].is_in(later["company_id"].implode()).to_numpy()
    figures = metrics.summary(raised, ranking["probability"].to_numpy())
    return {name: figures[name] for name in ("auc", "average_precision", "precision_at_200")}


def main() -> None:
    with export_store(with_newswire=True) as store:
        ours, partition = through_cli(store, DAY, "forecast"), store.partition(DAY)
        rows = training_rows(partition, DAY)
        at_risk = quarters_at_risk(rows, History.known_by(partition, DAY))
        _, our_fit = timed(lambda: HazardModel.fit(rows, at_risk, [column.name for column in dense_features()]))
        inputs, preparing = timed(lambda: paper_inputs(store))
        ranking, fitting = timed(lambda: paper_catboost(*inputs))
        our_scores, their_scores = scores(store, partition.read("forecast")), scores(store, ranking)
        print_table(
            f"From raw facts to the ranking of {DAY}; ours includes Dagster, the reasons and the backtest's own fit",
            [
                {"way": "the paper's recipe", "seconds": preparing + fitting, "one fit": fitting} | their_scores,
                {"way": "fundcast run forecast", "seconds": ours.seconds, "one fit": our_fit} | our_scores,
            ],
        )
        print(f"Our peak memory: {ours.peak_mb:,} MB")
        judge("raw facts to ranking, times as fast as the recipe", (preparing + fitting) / ours.seconds, at_least=2)
        judge("our AUC less the recipe's", our_scores["auc"] - their_scores["auc"], at_least=0)


if __name__ == "__main__":
    main()
