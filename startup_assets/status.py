"""Freshness and coverage of a store."""

import polars as pl

from startup_assets.collecting.plan import plan
from startup_assets.collecting.source import all_sources
from startup_assets.dates import today
from startup_assets.report import freshness
from startup_assets.report.page import is_simulated
from startup_assets.store import Partition, Store

LAST_RUNS = """
    SELECT
        source,
        max(collected_on) AS last_run,
        count(*) FILTER (status = 'ok') AS tasks_ok,
        count(*) FILTER (status != 'ok') AS tasks_failed,
        mode(status) FILTER (status != 'ok') AS usual_failure
    FROM (FROM source_runs QUALIFY collected_on = max(collected_on) OVER (PARTITION BY source))
    GROUP BY source
"""


def overview(store: Store) -> dict[str, pl.DataFrame]:
    sections = {"Facts": _facts(store), "Sources": _sources(store), "Built dates": _built(store)}
    if days := store.days_with("feature_coverage"):
        coverage = store.partition(days[-1]).read("feature_coverage", ["feature_group", "company_share"])
        sections[f"Share of companies with features on {days[-1]}"] = coverage
    return sections


def warnings(store: Store) -> list[str]:
    batches = store.batches()
    if not batches:
        return ["The store is empty: start with `fundcast import companies FILE`, or try `fundcast demo`."]
    found = ["This store holds simulated data."] * is_simulated(batches)
    if stale := freshness.warning(freshness.source_states(Partition(store, today(), is_live=True))):
        found.append(f"Warning: {stale}")
    return found


def _facts(store: Store) -> pl.DataFrame:
    held = sorted({table for batch in store.batches() for table in batch.rows})
    counts = [
        f"""SELECT '{name}' AS "table", count(*) AS rows, count(DISTINCT batch_id) AS batches,
            min(known_on) AS first_known, max(known_on) AS last_known, $today - max(known_on) AS days_old
        FROM "{name}" """
        for name in held
    ]
    return store.query(" UNION ALL ".join(counts) + " ORDER BY 1", {"today": today()}) if counts else pl.DataFrame()


def _sources(store: Store) -> pl.DataFrame:
    plans = [plan(source) for source in all_sources(store, today())]
    states = [(each.source.name, each.skipped or each.error or f"{len(each.tasks):,} tasks due") for each in plans]
    listed = pl.DataFrame(states, schema={"source": pl.String, "state": pl.String}, orient="row")
    return listed.join(store.query(LAST_RUNS), on="source", how="left").select(pl.exclude("state"), "state")


def _built(store: Store) -> pl.DataFrame:
    rows = [
        {"table": name, "dates": len(days), "first": days[0], "latest": days[-1]}
        for name in ("funding_events", "forecast", "recommendations", "report")
        if (days := store.days_with(name))
    ]
    return pl.DataFrame(rows)
