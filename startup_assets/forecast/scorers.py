"""The ways to score companies, and which of them a date uses. Baselines are scorers like any other."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from startup_assets.forecast import metrics, starter
from startup_assets.forecast.hazard import HazardModel
from startup_assets.forecast.labels import outcomes
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.model import FEWEST_RAISES, own_model
from startup_assets.forecast.splits import backtest_day
from startup_assets.store import Partition

IS_FUNDED = pl.col("round_count") > 0
PROBABILITIES = {"probability_3m": 0, "probability_6m": 1, "probability": 3}
# Signs of life by which companies without a round are ranked until there are first rounds to learn from.
ACTIVITY = ("mentions_365d", "open_jobs", "open_jobs_change", "team_count", "relevant_results", "allotments_last_year")


@dataclass(frozen=True)
class Scorer:
    """`own`, `starter` or `recency`. Without a model, the most recent round comes first."""

    name: str
    model: HazardModel | None = None
    knows_level: bool = False
    knows_first_rounds: bool = False

    def score(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Add `segment`, `model`, `score`, the probabilities, `rank` and `segment_rank` to one date's features."""
        unknown = pl.lit(None, pl.Float64)
        is_modelled = IS_FUNDED | self.knows_first_rounds
        score, probabilities = -pl.col("days_since_round").cast(pl.Float64), dict.fromkeys(PROBABILITIES, unknown)
        if self.model:
            within = self.model.probabilities(rows)
            score = pl.lit(pl.Series(within[:, -1]))
            if self.knows_level:
                probabilities = {name: pl.lit(pl.Series(within[:, at])) for name, at in PROBABILITIES.items()}
        scored = rows.with_columns(
            segment=pl.when(IS_FUNDED).then(pl.lit("funded")).otherwise(pl.lit("first round")),
            is_modelled=is_modelled,
            score=pl.when(is_modelled).then(score).otherwise(_activity()),
            **{name: pl.when(is_modelled).then(value) for name, value in probabilities.items()},
        ).sort("is_modelled", "score", "company_id", descending=[True, True, False], nulls_last=True)
        is_scored = pl.col("score").is_not_null()
        return scored.with_columns(
            model=pl.when("is_modelled").then(pl.lit(self.name)).when(is_scored).then(pl.lit("activity")),
            rank=pl.when(is_scored).then(is_scored.cum_sum()),
            segment_rank=pl.when(is_scored).then(is_scored.cum_sum().over("segment")),
        )


RECENCY = Scorer("recency")


def available(partition: Partition, fit_day: date) -> dict[str, Scorer]:
    """Every scorer that could be had on `fit_day`, best first."""
    scorers = [_own(partition, fit_day), _starter(partition, fit_day), RECENCY]
    return {scorer.name: scorer for scorer in scorers if scorer}


def chosen(partition: Partition) -> Scorer:
    """The starter model serves until the user's own wins the backtest."""
    now = available(partition, partition.fit_day)
    if "own" in now and "starter" in now and not _own_wins(partition):
        return now["starter"]
    return next(iter(now.values()))


def _own_wins(partition: Partition) -> bool:
    made_on = backtest_day(partition.fit_day)
    then = available(partition, made_on)
    tested = _matured(partition, partition.fit_day)
    if "own" not in then or tested is None:
        return False
    own, rival = (scorer.score(tested) for scorer in list(then.values())[:2])
    return _auc(own) > _auc(rival)


def _auc(scored: pl.DataFrame) -> float:
    return metrics.auc(scored["raised"].to_numpy(), scored["score"].to_numpy())


def _own(partition: Partition, fit_day: date) -> Scorer | None:
    model, knows_first_rounds = own_model(partition, fit_day)
    return Scorer("own", model, True, knows_first_rounds) if model else None


def _starter(partition: Partition, fit_day: date) -> Scorer | None:
    if fit_day < starter.TRAINED_UNTIL:
        return None
    observed = _matured(partition, fit_day)
    if observed is None:
        return Scorer("starter", starter.load())
    return Scorer("starter", starter.load().matched_to(observed, observed["raised"].to_numpy().mean()), True)


def _matured(partition: Partition, fit_day: date) -> pl.DataFrame | None:
    """The funded companies of a year before with their outcomes, if these are enough to measure a rate."""
    rows = outcomes(partition, features_at(partition, [backtest_day(fit_day)]).filter(IS_FUNDED), fit_day)
    return rows if FEWEST_RAISES <= rows["raised"].sum() < len(rows) else None


def _activity() -> pl.Expr:
    """The sum of a company's percentiles among those that show each sign; null if it shows none."""
    shown = [pl.when(pl.col(name) > 0).then(name) for name in ACTIVITY]
    total = pl.sum_horizontal(sign.rank() / sign.count() for sign in shown)
    return pl.when(total > 0).then(total)
