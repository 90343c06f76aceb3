"""Render the Jinja in SQL, noting which tables it reads."""

import glob
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from startup_assets.store.catalog import SQL_FOLDER, Table, catalog, feature_models, parts_of

ENVIRONMENT = jinja2.Environment(loader=jinja2.FileSystemLoader(SQL_FOLDER), undefined=jinja2.StrictUndefined)


@dataclass(frozen=True)
class Rendered:
    sql: str
    reads: tuple[str, ...]


def cutoff() -> Any:
    """The macros of `cutoff.sql`."""
    return ENVIRONMENT.get_template("cutoff.sql").module


def literal(value: str | date | Path) -> str:
    quoted = "'" + str(value).replace("'", "''") + "'"
    return f"DATE {quoted}" if isinstance(value, date) else quoted


def parquet(*files: Path) -> str:
    """SQL that reads exactly these files, whatever characters their folders' names hold."""
    listed = ", ".join(literal(glob.escape(str(file))) for file in files)
    return f"SELECT * FROM read_parquet([{listed}], hive_partitioning = false)"


def no_rows(table: Table) -> str:
    columns = ", ".join(f'NULL::{column.sql_type} AS "{column.name}"' for column in table.columns)
    return f"SELECT {columns} WHERE false"


def render(sql: str, day: date) -> Rendered:
    reads: dict[str, None] = {}

    def ref(name: str) -> str:
        reads[catalog()[name].name] = None
        return f'main."{name}"'  # qualified, so that a CTE of the same name cannot hide it

    def as_of(name: str, days: int | None = None) -> str:
        return cutoff().per_snapshot(ref("snapshots"), ref(name), "superseded_on" in catalog()[name].schema, days)

    def parts(union: str) -> str:
        selects = [no_rows(catalog()[union]), *(f"SELECT * FROM {ref(part.name)}" for part in parts_of(union))]
        return f"({' UNION ALL BY NAME '.join(selects)})"

    text = _template(sql).render(
        ref=ref,
        as_of=as_of,
        parts=parts,
        known_by=cutoff().known_by,
        partition_day=literal(day),
        feature_models=feature_models,
    )
    return Rendered(text, tuple(reads))


@cache
def upstream(name: str) -> tuple[str, ...]:
    """The tables, facts among them, that a derived table is built from."""
    table = catalog()[name]
    if table.sql is not None:
        return render(table.sql, date.min).reads
    return tuple(dict.fromkeys(read for sibling in built_together(name) for read in sibling.reads))


def built_together(name: str) -> list[Table]:
    table = catalog()[name]
    return [t for t in catalog().values() if t is table or (t.built_by and t.built_by == table.built_by)]


@cache
def _template(sql: str) -> jinja2.Template:
    return ENVIRONMENT.from_string(sql)
