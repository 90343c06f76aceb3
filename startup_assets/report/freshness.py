"""How recent each source is, overall and for each company."""

from datetime import date

import polars as pl

from startup_assets.collecting.source import Source, all_sources
from startup_assets.report import wording
from startup_assets.store import Partition

SHORTEST_PATIENCE_DAYS = 7

# The sources that speak of all companies at once. `patience` is the days without a record that make one stale.
# A few fresh records can hide a long silence before them, so a silence that ended lately counts as well.
DATED_FACTS = """
    WITH imported AS (SELECT *, stage IS NOT DISTINCT FROM 'accelerator' AS is_batch FROM rounds),
    sources (source, patience) AS (
        VALUES ('Imported rounds', 45), ('Accelerator batches', NULL), ('Headlines', 7), ('Form D filings', 7)
    ),
    days AS (
        SELECT if(is_batch, 'Accelerator batches', 'Imported rounds') AS source, known_on FROM imported
        UNION SELECT 'Headlines', known_on FROM headlines
        UNION SELECT 'Form D filings', known_on FROM form_d_filings
        UNION SELECT 'Form D filings', known_on FROM source_runs WHERE source = 'form_d' AND status = 'ok'
    ),
    steps AS (SELECT *, lag(known_on) OVER (PARTITION BY source ORDER BY known_on) AS before FROM days)
    SELECT
        source, patience,
        max(known_on) AS latest,
        max(format('nothing between {} and {}', before, known_on))
            FILTER (known_on - before > 4 * patience AND known_on > {{ partition_day }} - 90) AS silence
    FROM sources
    JOIN steps USING (source)
    GROUP BY ALL
    ORDER BY source
"""
COMPANIES = """
    SELECT
        if(stage = 'accelerator', 'Accelerator batches', 'Imported rounds') AS source,
        count(DISTINCT company_id) AS companies
    FROM rounds GROUP BY ALL
    UNION ALL SELECT 'Headlines', count(DISTINCT company_id) FROM mentions
    UNION ALL SELECT 'Form D filings', count(DISTINCT company_id) FROM corrected_reports WHERE origin = 'form_d'
"""
RUNS = """
    SELECT
        source, company_id,
        max(least(coalesce(covers_to, known_on), {{ partition_day }})) FILTER (status = 'ok') AS read_on,
        max(known_on) FILTER (status = 'not_found') AS missed_on,
        max(known_on) FILTER (status != 'ok') AS failed_on,
        arg_max(status, (known_on, status)) FILTER (status != 'ok') AS failure
    FROM source_runs
    WHERE source != 'form_d'
    GROUP BY ALL
"""


def source_states(partition: Partition) -> pl.DataFrame:
    """`source`, its `latest` day, the `companies` that it covers and, if it is stale, the `problem`."""
    age = (pl.lit(partition.day) - pl.col("latest")).dt.total_days()
    problem = (
        pl.when(pl.col("latest").is_null(), pl.col("patience").is_not_null())
        .then(pl.lit("every reading has failed"))
        .when(age > pl.col("patience"))
        .then(pl.format("nothing since {}", "latest"))
        .otherwise("silence")
    )
    dated = partition.query(DATED_FACTS)
    if not partition.is_live:  # outside a run there are only facts, and no links to companies to count
        dated = dated.join(partition.query(COMPANIES), on="source", how="left", maintain_order="left")
    sources = pl.concat([dated, _collectors(partition)], how="diagonal_relaxed")
    return sources.select("source", "latest", "companies", problem=problem)


def warning(states: pl.DataFrame) -> str | None:
    stale = ", ".join(f"{source} ({problem})" for source, problem in states["source", "problem"].drop_nulls().rows())
    return f"Stale sources may hide recent rounds and signals: {stale}." if stale else None


def company_freshness(partition: Partition, wanted: pl.DataFrame) -> pl.DataFrame:
    """`company_id`, `source` and its `state` in words."""
    shared = partition.query(DATED_FACTS).select("source", state=pl.format("newest from {}", "latest"))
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


def _collectors(partition: Partition) -> pl.DataFrame:
    patience = {
        source.name: max(2 * source.every_days, SHORTEST_PATIENCE_DAYS)
        for source in all_sources(partition.store, partition.day)
        if type(source).daily_tasks != Source.daily_tasks  # an archive is read once, and never goes stale
    }
    return (
        partition.query(RUNS)
        .group_by("source")
        .agg(
            latest=pl.max_horizontal("read_on", "missed_on").max(),
            companies=pl.col("company_id").filter(pl.col("read_on").is_not_null()).count(),
        )
        .with_columns(
            wording.worded("source", wording.source_name),
            patience=pl.col("source").replace_strict(patience, default=None, return_dtype=pl.Int64),
        )
        .sort("source")
    )
