"""One row a company: its forecast, and what the ranking shows beside it."""

import polars as pl

from startup_assets.report import wording
from startup_assets.store import Partition

EXITS = {"acquisition": "acquired", "ipo": "went public", "closure": "closed"}
UNTRACKED = "not yet tracked"
UNTRACKED_NOTE = "Not scored: not yet tracked on this date. Import an earlier round, or use --tracked-since."
# The ranking has columns for these, so it gives other reasons where there are any.
SHOWN_ANYWAY = ["sector", "country", "region"]
REASONS_SHOWN = 2  # the first is much the same all down the top of a list
# Without probabilities, a move counts once it is this share of the earlier rank: neighbours swap places every day.
NOTABLE_RANK_MOVE = 0.1


def profiles(partition: Partition) -> pl.DataFrame:
    """Every listed company: best rank first, then the unscored, then those that have exited or are not yet tracked."""
    listed = partition.read("all_companies")
    forecast = partition.read("forecast").drop("name", "sector", "country", "region", "stage")
    left_out = _left_out(partition, listed.select("company_id").join(forecast, on="company_id", how="anti"))
    reasons = partition.read("forecast_reasons").filter(direction="for")
    strongest = (
        reasons.sort(pl.col("feature").is_in(SHOWN_ANYWAY), "position")
        .group_by("company_id")
        .agg(pl.col("reason").head(REASONS_SHOWN).str.join("; "))
    )
    rounds = partition.read("funding_events", ["company_id", "announced_on", "stage", "amount_usd"])
    last_rounds = rounds.with_columns(
        has_raised=pl.col("stage").ne_missing("accelerator").any().over("company_id")
    ).unique("company_id", keep="last")
    return (
        pl.concat([forecast.with_columns(is_live=True), left_out], how="diagonal")
        .join(listed, on="company_id")
        .join(strongest.select("company_id", "reason"), on="company_id", how="left")
        .join(last_rounds, on="company_id", how="left")
        .sort("rank", ~pl.col("is_live"), pl.col("status") == UNTRACKED, "name", "company_id", nulls_last=True)
        .with_columns(country=wording.country_name("country"))
        .select(
            "company_id",
            wording.clipped("name", 120),
            "rank",
            "rank_week_ago",
            pl.col("^probability.*$").round(4),
            _capitalised(pl.col("tier")),
            "model",
            "status",
            "is_live",
            "has_raised",
            "note",
            "country",
            wording.clipped("description", 240),
            wording.clipped("sector", 60).pipe(_capitalised).str.replace_all("_", " "),
            wording.worded("stage", wording.stage_name),
            place=wording.joined(pl.coalesce("city", "region").str.head(60), "country", by=", "),
            domain=pl.when(pl.col("domain").str.contains(r"^[\w.-]+$")).then("domain"),
            flag=_capitalised(pl.col("status").replace("active", None).str.replace("ipo", "IPO")),
            top_reason=_capitalised(pl.col("reason")),
            last_round_on="announced_on",
            last_amount_usd="amount_usd",
            last_amount=wording.money("amount_usd"),
            week_change=_week_change(),
        )
    )


def _left_out(partition: Partition, companies: pl.DataFrame) -> pl.DataFrame:
    exit_word = pl.col("kind").replace(EXITS)
    return companies.join(partition.read("company_exits"), on="company_id", how="left").select(
        "company_id",
        is_live=False,
        status=exit_word.fill_null(UNTRACKED),
        note=pl.format("Not scored: {} on {}.", exit_word, "exited_on").fill_null(UNTRACKED_NOTE),
    )


def _capitalised(text: pl.Expr) -> pl.Expr:
    return text.str.head(1).str.to_uppercase() + text.str.slice(1)


def _week_change() -> pl.Expr:
    """In percentage points or, where the forecast has no probabilities, in places."""
    points = ((pl.col("probability") - pl.col("probability_week_ago")) * 100).round().cast(pl.Int64)
    places = pl.col("rank_week_ago") - pl.col("rank")
    return (
        pl.when(pl.col("probability").is_not_null().any())
        .then(points)
        .when(places.abs() >= NOTABLE_RANK_MOVE * pl.col("rank_week_ago"))
        .then(places)
    )
