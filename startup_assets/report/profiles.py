"""One row a company: its forecast, and what the ranking shows beside it."""

import polars as pl

from startup_assets.report import wording
from startup_assets.store import Partition

EXITS = {"acquisition": "acquired", "ipo": "listed", "closure": "closed"}

# Without probabilities, a move counts once it is this share of the earlier rank: neighbours swap places every day.
NOTABLE_RANK_MOVE = 0.1


def profiles(partition: Partition) -> pl.DataFrame:
    """Best rank first, then the unscored, then those that have exited."""
    listed = partition.read("all_companies")
    forecast = partition.read("forecast").drop("name", "sector", "country", "region")
    exited = partition.read("company_exits").join(forecast, on="company_id", how="anti")
    exited = exited.select("company_id", status=pl.col("kind").replace(EXITS), exited_on="exited_on").with_columns(
        note=pl.format("Not scored: {} on {}.", "status", "exited_on")
    )
    strongest = partition.read("forecast_reasons").filter(direction="for", position=1)
    last_rounds = partition.read("funding_events").unique("company_id", keep="last")
    return (
        pl.concat([forecast, exited], how="diagonal")
        .join(listed, on="company_id")
        .join(strongest.select("company_id", "reason"), on="company_id", how="left")
        .join(last_rounds, on="company_id", how="left", suffix="_of_round")
        .sort(
            "rank", pl.col("exited_on").is_not_null(), pl.col("name").str.to_lowercase(), "company_id", nulls_last=True
        )
        .with_columns(country=wording.country_name("country"), stage=pl.coalesce("stage", "stage_of_round"))
        .select(
            "company_id",
            wording.clipped("name", 120),
            "rank",
            "rank_week_ago",
            pl.col("^probability.*$").round(4),
            pl.col("tier").pipe(_capitalised),
            "model",
            "status",
            "note",
            "country",
            wording.clipped("description", 240),
            wording.clipped("sector", 60).pipe(_capitalised).str.replace_all("_", " "),
            wording.worded("stage", wording.stage_name),
            place=wording.joined(pl.coalesce("city", "region").str.head(60), "country", by=", "),
            domain=pl.when(pl.col("domain").str.contains(r"^[\w.-]+$")).then("domain"),
            flag=pl.when(pl.col("status") != "active").then(
                pl.col("status").str.replace("ipo", "IPO").pipe(_capitalised)
            ),
            top_reason=pl.col("reason").pipe(_capitalised),
            last_round_on="announced_on",
            last_amount_usd="amount_usd",
            last_amount=wording.money("amount_usd"),
            week_change=_week_change(),
        )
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
