"""Run a SQL model. Its rows for settled snapshots are cached, as no new fact can change them."""

import json
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path

import duckdb

from startup_assets.store import digests
from startup_assets.store.catalog import Table, catalog
from startup_assets.store.database import with_views
from startup_assets.store.digests import is_settled
from startup_assets.store.files import atomically
from startup_assets.store.partition import CACHED_PARTS, Partition
from startup_assets.store.templates import literal, parquet, render

# Snapshots are independent, so many rows are computed a few dates at a time, in bounded memory and linear time.
ROWS_AT_ONCE = 100_000
# One query leaves cores idle between its stages.
QUERIES_AT_ONCE = 2


def run(partition: Partition, table: Table) -> None:
    model = render(str(table.sql), partition.day)
    columns = ", ".join(f'"{column.name}"::{column.sql_type} AS "{column.name}"' for column in table.columns)
    order = ", ".join(f'"{name}"' for name in table.grain) or "ALL"
    sql = f"SELECT {columns} FROM (\n{model.sql}\n) ORDER BY {order}"
    views = {name: partition.select(name) for name in model.reads}
    parts: list[Path] = []
    if table.is_by_snapshot:
        parts = _settled_parts(partition, table.name, sql, views)
        recent = f"WHERE NOT {is_settled(partition)}"
        views |= {name: f"{parquet(partition.path_of(name))} {recent}" for name in _dated(views)}
    listed = json.dumps([part.relative_to(partition.store.derived).as_posix() for part in parts])
    with atomically(partition.path_of(table.name)) as scratch:
        _copy(partition, sql, views, scratch, f", KV_METADATA {{{CACHED_PARTS}: {literal(listed)}}}")


def _settled_parts(partition: Partition, name: str, sql: str, views: Mapping[str, str]) -> list[Path]:
    def write(folder: Path, span: tuple[date, date]) -> None:
        within = f"{is_settled(partition)} AND snapshot_date BETWEEN {literal(span[0])} AND {literal(span[1])}"
        narrowed = {read: f"{views[read]} WHERE {within}" for read in _dated(views)}
        _copy(partition, sql, {**views, **narrowed}, folder / f"{span[0]}.parquet")

    def fill(folder: Path) -> None:
        with ThreadPoolExecutor(QUERIES_AT_ONCE) as threads:
            list(threads.map(partial(write, folder), _spans(partition, views)))

    evidence = [_evidence(partition, read, has_population="population" in views) for read in views]
    return sorted(partition.store.cached(name, [sql, evidence, ROWS_AT_ONCE], [duckdb], fill).glob("*.parquet"))


def _evidence(partition: Partition, name: str, *, has_population: bool) -> object:
    """A digest of all that an input can tell the settled snapshots. A company that they lack tells them nothing."""
    table = catalog()[name]
    if table.is_by_snapshot:
        return digests.of_snapshots(partition, name)
    if has_population and table.grain == ("company_id",) and "known_on" not in table.schema:
        return digests.of_companies_in(partition, name, "population")
    return digests.as_known(partition, name, partition.settled_day)


def _spans(partition: Partition, views: Mapping[str, str]) -> Iterator[tuple[date, date]]:
    each = " UNION ALL ".join(
        f'SELECT snapshot_date, count(*) AS size FROM "{name}" WHERE {is_settled(partition)} GROUP BY ALL'
        for name in _dated(views)
    )
    with with_views(partition.store.connect, {name: views[name] for name in _dated(views)}) as connection:
        yield from connection.execute(f"""
            WITH sizes AS (SELECT snapshot_date, max(size) AS size FROM ({each}) GROUP BY ALL),
            grouped AS (SELECT *, sum(size) OVER (ORDER BY snapshot_date) // {ROWS_AT_ONCE} AS span FROM sizes)
            SELECT min(snapshot_date), max(snapshot_date) FROM grouped GROUP BY span ORDER BY span
        """).fetchall()


def _dated(views: Mapping[str, str]) -> list[str]:
    return [name for name in views if catalog()[name].is_by_snapshot]


def _copy(partition: Partition, sql: str, views: Mapping[str, str], path: Path, options: str = "") -> None:
    with with_views(partition.store.connect, views) as connection:
        connection.execute(f"COPY ({sql}) TO {literal(path)} (FORMAT parquet{options})")
