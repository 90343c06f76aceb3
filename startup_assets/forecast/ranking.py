"""Today's forecast: every company in the population with its rank, probabilities and reasons."""

import polars as pl

from startup_assets.forecast import reasons, scorers
from startup_assets.forecast.labels import History
from startup_assets.forecast.matrix import features_at
from startup_assets.forecast.scorers import Scorer
from startup_assets.forecast.splits import week_before
from startup_assets.store import Built, Partition

TIERS = {"top 5%": 0.05, "top 20%": 0.2, "top half": 0.5}
NO_LEVEL = "Rank only: a probability needs a recent year of your companies' rounds, with at least 20 that raised."
NO_FIRST_ROUNDS = (
    "No known round: ranked by activity among such companies. "
    "A probability needs 20 first rounds of companies that you already tracked."
)
NO_SIGNS = "Not scored: no known round, and no jobs, team or news of it have been collected. Import its rounds."
NO_WEBSITE = "Not scored: no known round and no sign of activity. Import its rounds, or give its website."
ONLY_A_BATCH = "Its accelerator batch is its only known round, so this says little about it. Import its rounds."


def build_forecast(partition: Partition) -> Built:
    scorer = scorers.chosen(partition, partition.fit_day)
    scored = scorer.score(features_at(partition, [partition.day]))
    week_ago = scorer.score(features_at(partition, [week_before(partition.day)]))
    history = History.known_by(partition, partition.day)
    forecast = (
        scored.join(partition.read("all_companies", ["company_id", "name", "domain"]), on="company_id")
        .join(
            week_ago.select("company_id", rank_week_ago="rank", probability_week_ago="probability"),
            on="company_id",
            how="left",
        )
        .with_columns(has_raised=pl.col("company_id").is_in(history.rounds["company_id"].implode()))
        .with_columns(
            tier=_tier(),
            status=_status(),
            note=_note(),
            last_round_on=pl.col("snapshot_date") - pl.duration(days="days_since_round"),
        )
    )
    models = {"funded": scorer.model, "first round": scorer.first_round_model}
    why = [reasons.explain(model, scored.filter(segment=segment)) for segment, model in models.items() if model]
    notes = [_caveat(scorer, forecast), _staleness(history)]
    top = forecast.drop_nulls("rank").sort("rank").head(20)
    return Built(
        {"forecast": forecast, "forecast_reasons": pl.concat([pl.DataFrame(), *why], how="diagonal")},
        {
            "model": scorer.name,
            "note": " ".join(filter(None, notes)) or None,
            "top 20": top.select("rank", "name", "probability", "stage", "last_round_on", "sector"),
        },
    )


def _tier() -> pl.Expr:
    """Companies with the same score share the tier of their middle place, whatever their ids."""
    ahead = ((pl.col("score").rank(descending=True) - 0.5) / pl.col("score").count()).over("segment")
    return pl.coalesce(
        *(pl.when(ahead <= share).then(pl.lit(tier)) for tier, share in TIERS.items()),
        pl.when(ahead.is_not_null()).then(pl.lit("bottom half")),
    )


def _status() -> pl.Expr:
    """An exit that only the news or a name on a filing shows is flagged, unless the company has raised since."""
    since_round = pl.col("days_since_round").fill_null(pl.Int64.max())
    reported = [
        pl.when(pl.col(f"days_since_{event}_news") <= since_round).then(pl.lit(f"{event} reported"))
        for event in ("shutdown", "acquisition", "ipo")
    ]
    public = pl.when(pl.col("days_since_public_filing") <= since_round).then(pl.lit("ipo reported"))
    return pl.coalesce(*reported, public, pl.lit("active"))


def _note() -> pl.Expr:
    return (
        pl.when(pl.col("model").is_null())
        .then(pl.when(pl.col("domain").is_null()).then(pl.lit(NO_WEBSITE)).otherwise(pl.lit(NO_SIGNS)))
        .when(pl.col("model") == "activity")
        .then(pl.lit(NO_FIRST_ROUNDS))
        .when(scorers.IS_FUNDED & ~pl.col("has_raised"))
        .then(pl.lit(ONLY_A_BATCH))
        .when(pl.col("probability").is_null())
        .then(pl.lit(NO_LEVEL))
    )


def _staleness(history: History) -> str | None:
    last = history.silent_since
    if last is None:
        return None
    return f"No source has reported a round since {last}, so companies that raised later are ranked as if they had not."


def _caveat(scorer: Scorer, forecast: pl.DataFrame) -> str | None:
    if forecast.is_empty():
        return "No company was tracked on this date: import companies or rounds, or choose a later date."
    if scorer.name == "own":
        return None
    how = "the starter model" if scorer.model else "the most recent round"
    level = "scaled to the rate that your sources show" if scorer.knows_level else "with ranks and tiers only"
    return (
        f"Ranked by {how}, {level}, until a model fitted on your own history does better. "
        f"{forecast['has_raised'].sum():,} of {len(forecast):,} companies have a known round, accelerators aside."
    )
