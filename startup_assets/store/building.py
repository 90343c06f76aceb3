"""Build one derived table, and check it against its declaration."""

import pkgutil
from dataclasses import replace

import polars as pl

from startup_assets.store import checks, housekeeping
from startup_assets.store.catalog import Table, catalog
from startup_assets.store.files import atomically
from startup_assets.store.partition import Built, Metadata, Partition
from startup_assets.store.templates import built_together, literal, render, upstream


def start(partition: Partition) -> Metadata:
    """Fix the facts from which the partition's tables will be built."""
    facts = partition.pin_facts()
    housekeeping.tidy(partition, facts)
    return {"batches": len(facts.batches)}


def build(partition: Partition, name: str) -> Metadata:
    """Write the table, with any that the same function builds."""
    table = catalog()[name]
    partition = replace(partition, readable=upstream(name))
    if table.built_by is None:
        _run_sql(partition, table)
        return {}
    # Resolved only now, so that loading the definitions imports no model library.
    result = pkgutil.resolve_name(table.built_by)(partition)
    built = Built({name: result}) if isinstance(result, pl.DataFrame) else result
    for sibling in built_together(name):
        partition.write(sibling.name, built.tables[sibling.name])
    return built.metadata


def check(partition: Partition, name: str) -> checks.Verdict:
    with partition.database([name]) as connection:
        return checks.check(connection, catalog()[name], f'"{name}"')


def _run_sql(partition: Partition, table: Table) -> None:
    model = render(str(table.sql), partition.day)
    columns = ", ".join(f'"{column.name}"::{column.sql_type} AS "{column.name}"' for column in table.columns)
    order = ", ".join(f'"{name}"' for name in table.grain) or "ALL"
    with partition.database(model.reads) as connection, atomically(partition.path_of(table.name)) as scratch:
        connection.execute(
            f"COPY (SELECT {columns} FROM (\n{model.sql}\n) ORDER BY {order}) TO {literal(scratch)} (FORMAT parquet)"
        )
