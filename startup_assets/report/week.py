"""What changed since a week before: risers, new rounds and discoveries."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from startup_assets.forecast.splits import week_before
from startup_assets.report import timeline, wording
from startup_assets.store import Partition

MOST_LISTED = 50
SMALLEST_RISE = 2  # points, or places
SMALLEST_RATIO = 1.25  # where chances are low, one point is enough if it is this large a step


@dataclass(frozen=True)
class Week:
    since: date
    risers: pl.DataFrame
    rounds: pl.DataFrame
    discoveries: pl.DataFrame

    def listed_ids(self) -> pl.Series:
        return pl.concat(rows["company_id"].head(MOST_LISTED) for rows in (self.risers, self.rounds, self.discoveries))


def last_week(partition: Partition, profiles: pl.DataFrame) -> Week:
    since = week_before(partition.day)
    rounds = _rounds(partition, profiles, since)
    return Week(since, _risers(partition, profiles, rounds, since), rounds, _discoveries(partition, since))


def _risers(partition: Partition, profiles: pl.DataFrame, rounds: pl.DataFrame, since: date) -> pl.DataFrame:
    # From 40 to 4 is a greater rise than from 9,000 to 8,000.
    rise = pl.coalesce(pl.col("probability") - pl.col("probability_week_ago"), pl.col("rank_week_ago") / pl.col("rank"))
    is_step = pl.col("probability") >= SMALLEST_RATIO * pl.col("probability_week_ago")
    risers = profiles.filter(pl.col("week_change") >= pl.when(is_step).then(1).otherwise(SMALLEST_RISE)).sort(
        -rise, "rank"
    )
    entries = timeline.timeline(partition, risers.select("company_id").head(MOST_LISTED))
    # A filing can tell this week of a round that closed months ago.
    news = pl.concat(rows.select("company_id", news="text") for rows in (rounds, entries.filter(pl.col("day") > since)))
    news = news.unique("company_id", keep="first")
    return risers.join(news, on="company_id", how="left", maintain_order="left")


def _rounds(partition: Partition, profiles: pl.DataFrame, since: date) -> pl.DataFrame:
    reported = partition.read("corrected_reports", ["company_id", "known_on"]).filter(pl.col("known_on") > since)
    return (
        timeline.rounds(partition, reported.select("company_id").unique())
        .filter(pl.col("first_known_on") > since)
        .join(profiles, on="company_id")
        .sort(-pl.col("amount_usd"), "company_id", "day", "text", nulls_last=True)
    )


def _discoveries(partition: Partition, since: date) -> pl.DataFrame:
    in_news = partition.read("discoveries").select(
        "company_id", "name", "amount_usd", day="first_seen_on", text="title", url="url"
    )
    in_filings = (
        partition.read("all_companies")
        .filter(origin="form_d")
        .join(partition.read("funding_events").unique("company_id", keep="last"), on="company_id", how="left")
        .select("company_id", "name", "amount_usd", day="tracked_since", text=pl.lit("Filed a Form D"))
    )
    return (
        pl.concat([in_news, in_filings], how="diagonal")
        .filter(pl.col("day").is_between(since, partition.day, closed="right"))
        .sort("amount_usd", "company_id", descending=[True, False], nulls_last=True)
        .with_columns(wording.clipped("name", 120), wording.clipped("text", 200), url=wording.web_address("url"))
    )
