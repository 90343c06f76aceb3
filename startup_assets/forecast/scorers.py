"""The ways to score companies, and which of them a date uses. Baselines are scorers like any other."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import polars as pl

from startup_assets.dates import add_months
from startup_assets.forecast import metrics, starter
from startup_assets.forecast.hazard import QUARTERS, HazardModel
from startup_assets.forecast.labels import History
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.model import FEWEST_RAISES, own_model
from startup_assets.forecast.splits import backtest_day
from startup_assets.store import Partition

IS_FUNDED = pl.col("round_count") > 0
PROBABILITIES = {"probability_3m": 0, "probability_6m": 1, "probability": 3}
# Signs of life by which companies without a round are ranked until there are first rounds to learn from.
ACTIVITY = ("mentions_365d", "open_jobs", "open_jobs_change", "team_count", "relevant_results", "allotments_last_year")
# A file exported some months ago cannot show the latest year's outcomes, so a year this much earlier may stand in.
MONTHS_EARLIER = (0, 3, 6, 9, 12)
MOST_MATURED_COMPANIES = 25_000


@dataclass(frozen=True)
class Scorer:
    """`own`, `starter` or `recency`. Without a model, the most recent round comes first."""

    name: str
    model: HazardModel | None = None
    knows_level: bool = False
    # The user's own model, once it has seen enough first rounds. The starter model has seen none.
    first_round_model: HazardModel | None = None

    def score(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Add `segment`, `model`, `score`, the probabilities, `rank` and `segment_rank` to one date's features."""
        unknown = pl.lit(None, pl.Float64)
        is_modelled = IS_FUNDED | (self.first_round_model is not None)
        has_level = pl.when(IS_FUNDED).then(self.knows_level).otherwise(is_modelled)
        score, probabilities = -pl.col("days_since_round").cast(pl.Float64), dict.fromkeys(PROBABILITIES, unknown)
        if self.model:
            within, is_funded = np.empty((len(rows), QUARTERS)), rows.select(IS_FUNDED).to_series().to_numpy()
            for model, scores in ((self.model, is_funded), (self.first_round_model or self.model, ~is_funded)):
                within[scores] = model.probabilities(rows.filter(scores))
            score = pl.lit(pl.Series(within[:, -1]))
            probabilities = {name: pl.lit(pl.Series(within[:, at])) for name, at in PROBABILITIES.items()}
        # The two segments share a ranking only where both have probabilities.
        ranks_first = is_modelled if self.knows_level else IS_FUNDED
        scored = rows.with_columns(
            segment=pl.when(IS_FUNDED).then(pl.lit("funded")).otherwise(pl.lit("first round")),
            is_modelled=is_modelled,
            score=pl.when(is_modelled).then(score).otherwise(_activity()),
            **{name: pl.when(has_level).then(value) for name, value in probabilities.items()},
        ).sort(ranks_first, "score", "company_id", descending=[True, True, False], nulls_last=True)
        is_scored = pl.col("score").is_not_null()
        return scored.with_columns(
            model=pl.when(IS_FUNDED)
            .then(pl.lit(self.name))
            .when("is_modelled")
            .then(pl.lit("own"))
            .when(is_scored)
            .then(pl.lit("activity")),
            rank=pl.when(is_scored).then(is_scored.cum_sum()),
            segment_rank=pl.when(is_scored).then(is_scored.cum_sum().over("segment")),
        )


RECENCY = Scorer("recency")


def available(partition: Partition, fit_day: date) -> dict[str, Scorer]:
    """Every scorer that could be had on `fit_day`, best first."""
    own, shipped = _own(partition, fit_day), _starter(partition, fit_day)
    if own and shipped:
        shipped = replace(shipped, first_round_model=own.first_round_model)
    return {scorer.name: scorer for scorer in (own, shipped, RECENCY) if scorer}


def chosen(partition: Partition, fit_day: date) -> Scorer:
    """The starter model serves until the user's own wins the backtest."""
    now = available(partition, fit_day)
    if "own" in now and "starter" in now and not _own_wins(partition, fit_day):
        return now["starter"]
    return next(iter(now.values()))


def _own_wins(partition: Partition, fit_day: date) -> bool:
    tested = _matured(partition, fit_day)
    if tested is None:
        return False
    then = available(partition, tested["snapshot_date"][0])
    if "own" not in then:
        return False
    own, rival = (scorer.score(tested) for scorer in list(then.values())[:2])
    return _auc(own) > _auc(rival)


def _auc(scored: pl.DataFrame) -> float:
    return metrics.auc(scored["raised"].to_numpy(), scored["score"].to_numpy())


def _own(partition: Partition, fit_day: date) -> Scorer | None:
    model, knows_first_rounds = own_model(partition, fit_day)
    return Scorer("own", model, True, model if knows_first_rounds else None) if model else None


def _starter(partition: Partition, fit_day: date) -> Scorer | None:
    if fit_day < starter.TRAINED_UNTIL:
        return None
    observed = _matured(partition, fit_day)
    if observed is None:
        return Scorer("starter", starter.load())
    return Scorer("starter", starter.load().matched_to(observed, observed["raised"].to_numpy().mean()), True)


def latest_covered_year(history: History, fit_day: date) -> date | None:
    """The snapshot that starts the latest twelve months through which rounds were being reported."""
    ends = (add_months(fit_day, -months) for months in MONTHS_EARLIER)
    return next((backtest_day(end) for end in ends if history.covers(backtest_day(end), end)), None)


def _matured(partition: Partition, fit_day: date) -> pl.DataFrame | None:
    """The funded companies of the latest covered year with their outcomes, if these are enough to measure a rate."""
    history = History.known_by(partition, fit_day)
    start = latest_covered_year(history, fit_day)
    funded = features_at(partition, [start] if start else []).filter(IS_FUNDED)
    rows = history.with_outcome(funded.gather_every(len(funded) // MOST_MATURED_COMPANIES + 1))
    return rows if FEWEST_RAISES <= rows["raised"].sum() < len(rows) else None


def _activity() -> pl.Expr:
    """The sum of a company's percentiles among those that show each sign; null if it shows none."""
    shown = [pl.when(pl.col(name) > 0).then(name) for name in ACTIVITY]
    total = pl.sum_horizontal(sign.rank() / sign.count() for sign in shown)
    return pl.when(total > 0).then(total)
