"""SHAP values, put into plain words with the value behind them."""

import re
from functools import lru_cache

import numpy as np
import polars as pl

from startup_assets.forecast.hazard import HazardModel
from startup_assets.parsing.places import country_names
from startup_assets.store.catalog import Column, dense_features

REASONS_EACH_WAY = 3
SMALLEST_WEIGHT = 0.01
# Features that only repeat another where their values are equal, as a single round's are, and the one that tells it.
TOLD_BY = {
    **dict.fromkeys(
        ("days_since_first_round", "days_since_largest_round", "days_since_confirmed_round"), "days_since_round"
    ),
    **dict.fromkeys(
        ("mean_amount_usd", "max_amount_usd", "total_raised_usd", "raised_last_two_years_usd"), "last_amount_usd"
    ),
    "mean_gap_days": "last_gap_days",
    "best_follow_on_rate": "investors_follow_on_rate",
    "best_recent_raise_rate": "investors_recent_raise_rate",
}
# A share of all headlines suits a model, and a count suits a reader.
ALWAYS_TOLD_BY = {"mention_share": "mentions_365d"}
STAGE_NAMES = {
    "series_a": "Series A",
    "series_b": "Series B",
    "series_c_plus": "Series C or later round",
    "private_equity": "private equity round",
    "post_ipo": "post-IPO round",
    "other": "last round",
    None: "last round",
}


def explain(model: HazardModel, rows: pl.DataFrame) -> pl.DataFrame:
    """The strongest reasons each way."""
    names = model.encoder.names
    if rows.is_empty() or not names:
        return pl.DataFrame()
    weights = tellable(pl.DataFrame(model.contributions(rows), schema=list(names), orient="row"), rows).to_numpy()
    columns = {column.name: column for column in dense_features()}
    parts = []
    for direction, signed in (("for", weights), ("against", -weights)):
        strongest = np.argsort(-signed, axis=1, kind="stable")[:, :REASONS_EACH_WAY]
        for at, name in enumerate(names):
            row, position = np.nonzero((strongest == at) & (signed[:, [at]] >= SMALLEST_WEIGHT))
            picked = rows.select("company_id", "stage", value=name)[row]
            worded = [word(columns[name], value, stage) for _, stage, value in picked.iter_rows()]
            parts.append(
                picked.select("company_id").with_columns(
                    direction=pl.lit(direction),
                    position=pl.Series(position + 1),
                    feature=pl.lit(name),
                    reason=pl.Series(worded, dtype=pl.String),
                    weight=pl.Series(weights[row, at].round(4)),
                )
            )
    return pl.concat(parts)


def tellable(weights: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """Each fact's weight once, and none for a value that was not collected or would read as the opposite."""
    for name, teller in (TOLD_BY | ALWAYS_TOLD_BY).items():
        if {name, teller} <= set(weights.columns):
            moved = weights[name] * (rows[name].eq_missing(rows[teller]) | (name in ALWAYS_TOLD_BY))
            weights = weights.with_columns(pl.col(name) - moved, pl.col(teller) + moved)
    pars = {column.name: column.par for column in dense_features() if column.par is not None}

    def is_told(name: str) -> pl.Series:
        return (rows[name] - pars[name]) * weights[name] >= 0 if name in pars else rows[name].is_not_null()

    return weights.select(pl.when(is_told(name)).then(name).otherwise(0).alias(name) for name in weights.columns)


def word(column: Column, value: float | str | bool, stage: str | None) -> str:
    phrase = column.phrase or f"{column.label}: {{value}}"
    if isinstance(value, bool):
        return phrase.split("|")[0 if value else -1]
    if isinstance(value, str):
        shown = country_names().get(value, value) if column.name == "country" else value.replace("_", " ")
        return phrase.format(value=shown, round=round_name(stage), stage=round_name(value, True))
    fields = {"usd": dollars(value), "months": duration(value), "percent": f"{value:.0%}", "times": times(value)}
    return _agreed(phrase.format(value=value, round=round_name(stage), **fields))


def round_name(stage: str | None, is_earlier: bool = False) -> str:
    name = STAGE_NAMES.get(stage, f"{stage} round")
    return ("an " if name[0] in "aeiou" else "a ") + name.replace("last", "bridging") if is_earlier else name


def dollars(amount: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "K")):
        if amount >= size * 0.9995:
            return f"${amount / size:.3g}{suffix}"
    return f"${amount:.0f}"


def times(ratio: float) -> str:
    """Completes "was ... the usual size"."""
    if ratio < 0.9:
        return f"{ratio:.0%} of" if ratio >= 0.01 else "under 1% of" if ratio else "none of"
    return "about" if ratio <= 1.1 else f"{ratio:,.{int(ratio < 10)}f} times"


def duration(days: float) -> str:
    if days < 60:
        return f"{days:.0f} days"
    return f"{days / 30.44:.0f} months" if days < 1096 else f"{days / 365.25:.1f} years"


@lru_cache(maxsize=10_000)
def _agreed(reason: str) -> str:
    """Phrases are written in the plural: "1 known rounds" becomes "1 known round", and "0 rounds" "no rounds"."""
    reason = re.sub(r"^0 (?!days|of|on)", "no ", reason)
    match = re.search(r"(?<![\d.,$])1 (?:[\w-]+ ){0,3}?([\w-]+s|people)\b", reason)
    if not match or match[1] in ("its", "times", "has", "was", "news", "steps"):
        return reason
    singular = "person" if match[1] == "people" else re.sub("(?<=[^t])ies$", "y", match[1]).removesuffix("s")
    return reason[: match.start(1)] + singular + reason[match.end(1) :]
