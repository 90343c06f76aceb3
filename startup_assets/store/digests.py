"""Digests of what tables hold. They key the caches, at far less cost than what they spare."""

from datetime import date

import duckdb

from startup_assets.store.catalog import catalog
from startup_assets.store.database import with_views
from startup_assets.store.partition import Partition
from startup_assets.store.templates import cutoff, literal, parquet


def is_settled(partition: Partition) -> str:
    """SQL for whether a row's snapshot is one of the month-ends that all the days of a month share."""
    return f"(snapshot_date = last_day(snapshot_date) AND snapshot_date <= {literal(partition.settled_day)})"


def of_snapshots(partition: Partition, name: str) -> dict[date, str]:
    """One for each settled snapshot. Rows that were computed again and came out the same keep theirs."""

    def each(select: str) -> dict[str, str]:
        return dict(_ask(partition, f"SELECT snapshot_date::TEXT, {_digest(name)} FROM ({select}) AS input GROUP BY 1"))

    if parts := partition.cached_parts(name):
        inputs = [name, parts[0].parent.name]
        found = partition.store.remembered("digests", inputs, [duckdb], lambda: each(parquet(*parts)))
    else:
        found = each(f"{partition.select(name)} WHERE {is_settled(partition)}")
    return {date.fromisoformat(day): digest for day, digest in sorted(found.items())}


def as_known(partition: Partition, name: str, day: date) -> str:
    """Of a table as it stood at the end of `day`."""
    table, select = catalog()[name], partition.select(name)
    if "known_on" in table.schema and not table.timeless:
        select = cutoff().until(f"({select})", literal(day))
    if "superseded_on" in table.schema:
        as_then = f"if({cutoff().known_by('superseded_on', literal(day))}, superseded_on, NULL)"
        select = f"SELECT * REPLACE ({as_then} AS superseded_on) FROM ({select})"
    return _of(partition, name, select)


def of_companies_in(partition: Partition, name: str, snapshots: str) -> str:
    """Of an undated table's rows for the companies in the settled part of the table `snapshots`."""
    present = f"SELECT company_id FROM ({partition.select(snapshots)}) WHERE {is_settled(partition)}"
    return _of(partition, name, f"SELECT * FROM ({partition.select(name)}) WHERE company_id IN ({present})")


def _digest(name: str) -> str:
    # DuckDB's hash does not mark where one list ends and the next begins.
    lengths = [f'len("{column.name}")' for column in catalog()[name].columns if column.type.endswith("_list")]
    return f"concat(count(*), ' ', sum(hash({', '.join(['input', *lengths])})))"


def _of(partition: Partition, name: str, select: str) -> str:
    return _ask(partition, f"SELECT {_digest(name)} FROM ({select}) AS input")[0][0]


def _ask(partition: Partition, sql: str) -> list[tuple]:
    with with_views(partition.store.connect, {}) as connection:
        return connection.execute(sql).fetchall()
