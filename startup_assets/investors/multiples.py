"""The proxy for what 1 invested in a startup was worth two years later. Valuations are rarely public."""

from datetime import date

import polars as pl

from startup_assets.dates import add_months
from startup_assets.store import Partition

HORIZON_MONTHS = 24
DILUTION = 0.2  # the share of a company that a round buys, so a round of $2M values it at $10M
UNPRICED_EXIT = 2.0
WRITE_DOWN = 0.5
CAP = 4.0


def realized(partition: Partition, rows: pl.DataFrame, known_by: date) -> pl.DataFrame:
    """Add `multiple` and `succeeded` to those rows of `feature_matrix` whose two years had passed by `known_by`."""
    days = {day: add_months(day, HORIZON_MONTHS) for day in rows["snapshot_date"].unique()}
    ends = pl.DataFrame(list(days.items()), {"snapshot_date": pl.Date, "end": pl.Date}, orient="row")
    matured = rows.join(ends.filter(pl.col("end") <= known_by), on="snapshot_date")
    rounds = partition.query(_ROUNDS, {"day": known_by})
    exits = partition.query("SELECT * FROM company_exits WHERE {{ known_by('known_on', '$day') }}", {"day": known_by})
    return proxy(matured, rounds, exits)


def proxy(rows: pl.DataFrame, rounds: pl.DataFrame, exits: pl.DataFrame) -> pl.DataFrame:
    """`rows` has snapshot_date, end, company_id and max_amount_usd, the largest round before the snapshot."""
    key = ["snapshot_date", "company_id"]
    later = (
        rows.select(*key, "end")
        .join(rounds, on="company_id")
        .filter(pl.col("announced_on").is_between("snapshot_date", "end", closed="right"))
        .group_by(key)
        .agg(later_rounds=pl.len(), later_usd=pl.col("amount_usd").max())
    )
    kind = pl.when(pl.col("exited_on") <= pl.col("end")).then("kind")
    is_sold = kind.is_in(["acquisition", "ipo"])
    largest = pl.when(pl.col("max_amount_usd") > 0).then("max_amount_usd")
    entry_usd = pl.coalesce(largest, largest.median().over("snapshot_date"))
    kept = (1 - DILUTION) ** pl.col("later_rounds").fill_null(0)
    # A round no larger than the largest so far is taken as flat, not as a fall: most are bridges and extensions.
    step_up = pl.max_horizontal(pl.col("later_usd") / entry_usd, 1)
    multiple = (
        pl.when(kind == "closure")
        .then(0.0)
        .when(is_sold)
        .then(pl.coalesce(pl.col("price_usd") * DILUTION / entry_usd, pl.max_horizontal(step_up, UNPRICED_EXIT)) * kept)
        .when(pl.col("later_rounds") > 0)
        .then(step_up * kept)
        .otherwise(WRITE_DOWN)
    )
    grew = pl.col("later_usd") > largest.fill_null(0)
    return (
        rows.join(later, on=key, how="left")
        .join(exits.select("company_id", "exited_on", "kind", "price_usd"), on="company_id", how="left")
        .select(*rows.columns, multiple=multiple.clip(0, CAP).round(6), succeeded=(is_sold | grew).fill_null(False))
        .drop("end")
        .sort(key)
    )


_ROUNDS = """
    SELECT company_id, announced_on, amount_usd
    FROM funding_event_versions
    WHERE {{ known_by('known_on', '$day') }} AND NOT {{ known_by("coalesce(superseded_on, 'infinity')", '$day') }}
"""
