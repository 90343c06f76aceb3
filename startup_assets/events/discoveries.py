"""Companies that raise a round in the news and are not on the list."""

from collections.abc import Mapping

import polars as pl

from startup_assets.events.aliases import is_everyday
from startup_assets.parsing.names import name_key, without_legal_form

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
    events = _linked(events, _first_bearers(issuers).drop("alias"))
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


def aliases_of_found(found: pl.DataFrame, listed_aliases: pl.DataFrame) -> pl.DataFrame:
    """The coined names of discoveries and issuers, each `since` the day on which its company was found.

    A name belongs to the list, or else to its first bearer, so a new company changes no earlier mention.
    """
    return (
        _first_bearers(found)
        .join(listed_aliases, on="key", how="anti")
        .select("alias", "key", "since", company_id="found_id", kind=pl.lit("name"), is_everyday=False)
    )


def keys_of(names: pl.Series) -> pl.Series:
    return names.replace({name: name_key(name) for name in names.unique().to_list()})


def _first_bearers(companies: pl.DataFrame) -> pl.DataFrame:
    """For each coined name, the first company to bear it."""
    names = pl.Series([without_legal_form(name) for name in companies["name"]], dtype=pl.String)
    keyed = companies.select(alias=names, key=keys_of(names), found_id="company_id", since="tracked_since")
    coined = keyed.filter(pl.Series([not is_everyday(name) for name in names], dtype=pl.Boolean))
    return coined.sort("since", "found_id").unique("key", keep="first")


def _linked(events: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    known = pl.when(pl.col("since") <= pl.col("known_on")).then("found_id")
    return (
        events.join(found, on="key", how="left")
        .with_columns(company_id=pl.coalesce("company_id", known))
        .drop("found_id", "since")
    )
