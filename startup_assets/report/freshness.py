"""How recent each source is, overall and for each company."""

from datetime import date

import polars as pl

from startup_assets.collecting.source import Source, all_sources
from startup_assets.report import wording
from startup_assets.store import Partition

# The sources that speak of all companies at once, and the days without a new record that make each stale.
DATED_FACTS = {
    "rounds": ("Imported rounds", 45),
    "headlines": ("Headlines", 7),
    "form_d_filings": ("Form D filings", 7),
}
SHORTEST_PATIENCE_DAYS = 7

RUNS = """
    SELECT
        source, company_id,
        max(least(coalesce(covers_to, known_on), {{ partition_day }})) FILTER (status = 'ok') AS read_on,
        max(known_on) FILTER (status = 'not_found') AS missed_on,
        max(known_on) FILTER (status != 'ok') AS failed_on,
        arg_max(status, (known_on, status)) FILTER (status != 'ok') AS failure
    FROM {{ ref('source_runs') }}
    GROUP BY ALL
"""


def source_states(partition: Partition) -> pl.DataFrame:
    """`source`, its `latest` day, the `companies` that it was read for, and whether it `is_stale`."""
    # An archive is read once, for the past, and never goes stale.
    daily = (
        each for each in all_sources(partition.store, partition.day) if type(each).daily_tasks != Source.daily_tasks
    )
    rhythms = {source.name: source.every_days for source in daily}
    patience = pl.col("source").replace_strict(rhythms, default=None, return_dtype=pl.Int64) * 2
    collectors = (
        partition.query(RUNS)
        .group_by("source")
        .agg(
            latest=pl.max_horizontal("read_on", "missed_on").max(),
            companies=pl.col("company_id").filter(pl.col("read_on").is_not_null()).count(),
        )
        .with_columns(wording.worded("source", wording.source_name), patience=patience.clip(SHORTEST_PATIENCE_DAYS))
        .sort("source")
    )
    age = (pl.lit(partition.day) - pl.col("latest")).dt.total_days()
    return pl.concat([_dated_facts(partition), collectors], how="diagonal_relaxed").select(
        "source",
        "latest",
        "companies",
        is_stale=pl.col("patience").is_not_null() & (age > pl.col("patience")).fill_null(True),
    )


def warning(states: pl.DataFrame) -> str | None:
    stale = [
        f"{source} ({f'nothing since {latest}' if latest else 'every reading has failed'})"
        for source, latest in states.filter("is_stale").select("source", "latest").iter_rows()
    ]
    return f"Stale sources may hide recent rounds and signals: {', '.join(stale)}." if stale else None


def company_freshness(partition: Partition, wanted: pl.DataFrame) -> pl.DataFrame:
    """`company_id`, `source` and its `state` in words."""
    shared = _dated_facts(partition).select("source", state=pl.format("newest from {}", "latest"))
    has_failed_since = pl.col("failed_on") > pl.col("read_on").fill_null(date.min)
    failure = pl.format("{} on {}", pl.col("failure").str.replace_all("_", " "), "failed_on")
    own = (
        partition.query(RUNS)
        .join(wanted, on="company_id", how="semi")
        .select(
            "company_id",
            wording.worded("source", wording.source_name),
            state=wording.joined(pl.format("read to {}", "read_on"), pl.when(has_failed_since).then(failure), by="; "),
        )
    )
    return pl.concat([wanted.join(shared, how="cross"), own]).sort("company_id", "source")


def _dated_facts(partition: Partition) -> pl.DataFrame:
    selects = (
        f"SELECT '{label}' AS source, max(known_on) AS latest, {days} AS patience FROM {table}"
        for table, (label, days) in DATED_FACTS.items()
    )
    return partition.query(" UNION ALL ".join(selects)).drop_nulls("latest").sort("source")
