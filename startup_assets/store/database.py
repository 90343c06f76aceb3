"""Queries run in an in-memory DuckDB, so that any number of runs and readers can share a store."""

import re
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cache

import duckdb

Connect = Callable[[], AbstractContextManager[duckdb.DuckDBPyConnection]]

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
    "enable_external_file_cache": False,
    # Larger sorts and joins spill to disk, which leaves room for the models.
    "memory_limit": "3GB",
}


def cursors_of(database: duckdb.DuckDBPyConnection) -> Connect:
    """Each cursor has views of its own, and opens in a twentieth of the time that a new database takes."""
    database.execute("SET temp_directory = $folder", {"folder": f"{tempfile.gettempdir()}/fundcast-{uuid.uuid4().hex}"})
    return database.cursor


@cache
def _process_cursors() -> Connect:
    return cursors_of(duckdb.connect(config=CONFIG))


def in_memory() -> AbstractContextManager[duckdb.DuckDBPyConnection]:
    return _process_cursors()()


@contextmanager
def with_views(connect: Connect, views: Mapping[str, str]) -> Iterator[duckdb.DuckDBPyConnection]:
    with connect() as connection:
        connection.execute("SET enable_progress_bar = false")
        for name, select in views.items():
            connection.execute(f'CREATE TEMPORARY VIEW "{name}" AS {select}')
        yield connection


def named_in(sql: str, tables: Iterable[str]) -> list[str]:
    """The tables that `sql` may read; opening only these keeps a query quick."""
    words = set(re.findall(r"\w+", sql.lower()))
    return [name for name in tables if name in words]
