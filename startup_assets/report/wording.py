"""Values in the words that the page and the terminal both show."""

from collections.abc import Callable
from datetime import date
from typing import Any

import polars as pl

from startup_assets.forecast.reasons import dollars
from startup_assets.parsing.places import country_names

MODELS = {
    "own": "your own model, fitted on your history",
    "starter": "the starter model, fitted on Crunchbase's 2013 export (CC-BY)",
    "recency": "a rule of thumb, the most recent round first",
    "activity": "a rule of thumb, recent activity among companies with no known round",
}
STAGES = {"series_a": "Series A", "series_b": "Series B", "series_c_plus": "Series C+", "post_ipo": "Post-IPO"}
SOURCES = {
    "x": "X",
    "twitter": "X",
    "hacker_news": "Hacker News",
    "searxng": "SearXNG",
    "companies_house": "Companies House",
    "czechia": "Czech register",
    "finland": "Finnish register",
    "france": "French register",
    "norway": "Norwegian register",
    "wayback": "Wayback Machine",
    "rdap": "Domain registry",
}
LONGEST_URL = 500


def plain(code: str) -> str:
    return code[:1].upper() + code[1:].replace("_", " ")


def stage_name(stage: str) -> str:
    return STAGES.get(stage) or plain(stage)


def source_name(source: str) -> str:
    return SOURCES.get(source) or plain(source)


def percent(share: float | None) -> str:
    """A forecast is never certain, so nothing is rounded to 0% or 100%."""
    if share is None:
        return "–"
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{int(share * 100 + 0.5)}%"


def long_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def worded(column: str, word: Callable[[Any], str]) -> pl.Expr:
    """`word` is called once for each distinct value."""

    def word_all(values: pl.Series) -> pl.Series:
        distinct = values.drop_nulls().unique()
        words = pl.Series([word(value) for value in distinct], dtype=pl.String)
        return values.replace_strict(distinct, words, default=None, return_dtype=pl.String)

    return pl.col(column).map_batches(word_all, pl.String)


def money(column: str) -> pl.Expr:
    return pl.when(pl.col(column) > 0).then(worded(column, dollars))


def country_name(column: str) -> pl.Expr:
    return pl.col(column).replace(country_names())


def joined(*parts: pl.Expr | str, by: str) -> pl.Expr:
    """The parts that are there, or null if none is."""
    return pl.concat_str(parts, separator=by, ignore_nulls=True).replace("", None)


def clipped(column: str, length: int) -> pl.Expr:
    text = pl.col(column).str.replace_all(r"\s+", " ")
    return pl.when(text.str.len_chars() > length).then(text.str.head(length - 1) + "…").otherwise(text)


def web_address(column: str) -> pl.Expr:
    """Null for any address, such as `javascript:`, that is not safe to link to."""
    url = pl.col(column)
    return pl.when(url.str.contains(r"(?i)^https?://[^\s\p{Cc}]+$"), url.str.len_bytes() <= LONGEST_URL).then(url)
