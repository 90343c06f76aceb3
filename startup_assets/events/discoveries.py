"""Companies that raise a round in the news and are not on the list."""

from collections.abc import Mapping

import polars as pl

from startup_assets.events.aliases import is_everyday
from startup_assets.parsing.names import name_key

# Nothing on the list vouches for the name, so only a plain report of a round discovers a company.
LEAST_CONFIDENCE = 0.7


def discover(
    events: pl.DataFrame, issuers: pl.DataFrame, merges: Mapping[str, str], *, track: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The events, linked to the companies found so far where these are tracked, and the discoveries.

    `issuers` are the companies tracked from filings. A company's events count from the day on which it was found.
    """
    is_open = pl.col("company_id").is_null() & pl.col("doubt").is_null()
    events = events.with_columns(key=pl.when(is_open).then(keys_of(events["company_name"])))
    events = _linked(events, _distinct_issuers(issuers))
    rounds = events.filter(is_open, pl.col("confidence") >= LEAST_CONFIDENCE, event="funding")
    found = (
        rounds.sort("known_on", "report_id")
        .group_by("key")
        .agg(
            pl.col("stage", "amount_usd", "title", "url").last(),
            name=pl.col("company_name").first(),
            first_seen_on=pl.col("known_on").first(),
            last_seen_on=pl.col("known_on").last(),
            reports=pl.len(),
        )
        .with_columns(company_id="news:" + pl.col("key"))
    )
    is_merged = pl.col("company_id").is_in(list(merges))
    tracked = found.filter(is_merged | track).select(
        "key", found_id=pl.col("company_id").replace(merges), since="first_seen_on"
    )
    return _linked(events, tracked), found.filter(~is_merged)


def keys_of(names: pl.Series) -> pl.Series:
    return names.replace({name: name_key(name) for name in names.unique().to_list()})


def _distinct_issuers(issuers: pl.DataFrame) -> pl.DataFrame:
    """For each coined name, the first issuer to bear it."""
    coined = issuers.filter(pl.Series([not is_everyday(name) for name in issuers["name"]], dtype=pl.Boolean))
    keyed = coined.select(key=keys_of(coined["name"]), found_id="company_id", since="tracked_since")
    return keyed.sort("since", "found_id").unique("key", keep="first")


def _linked(events: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    known = pl.when(pl.col("since") <= pl.col("known_on")).then("found_id")
    return (
        events.join(found, on="key", how="left")
        .with_columns(company_id=pl.coalesce("company_id", known))
        .drop("found_id", "since")
    )
