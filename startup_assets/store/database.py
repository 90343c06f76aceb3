"""Queries run in a new in-memory DuckDB, so that any number of runs and readers can share a store."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

import duckdb

Connect = Callable[[], AbstractContextManager[duckdb.DuckDBPyConnection]]

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
}


def in_memory() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config=CONFIG)


@contextmanager
def with_views(connect: Connect, views: Mapping[str, str]) -> Iterator[duckdb.DuckDBPyConnection]:
    with connect() as connection:
        connection.execute("SET enable_progress_bar = false")
        for name, select in views.items():
            connection.execute(f'CREATE VIEW "{name}" AS {select}')
        yield connection


def named_in(sql: str, tables: Iterable[str]) -> list[str]:
    """The tables that `sql` may read; opening only these keeps a query quick."""
    words = set(re.findall(r"\w+", sql.lower()))
    return [name for name in tables if name in words]
