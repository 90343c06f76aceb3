"""Any table by name, for users' exports and queries."""

import difflib
from datetime import date

import duckdb
import polars as pl

from startup_assets.errors import FundcastError, explained
from startup_assets.store.catalog import catalog
from startup_assets.store.database import named_in, with_views
from startup_assets.store.store import Store


def table(store: Store, name: str, day: date | None) -> tuple[pl.DataFrame, date | None]:
    """The table's rows, ranked ones in rank order, and the date that they are for."""
    if name not in catalog():
        close = difflib.get_close_matches(name, catalog(), cutoff=0.4)
        raise FundcastError(f"there is no table {name}" + (f"; did you mean {' or '.join(close)}?" if close else ""))
    if catalog()[name].is_fact:
        return store.query(f'SELECT * FROM "{name}" ORDER BY ALL', day=day), day
    partition = store.partition(day) if day else store.latest_partition(name)
    rows = partition.read(name)
    if "rank" in rows.columns and catalog()[name].grain == ("company_id",):
        rows = rows.sort("rank", "company_id", nulls_last=True)
    return rows, partition.day


def query(store: Store, sql: str, day: date | None) -> pl.DataFrame:
    """Facts are those known by `day`, or all; derived tables are those of `day`, or of the latest that has them."""
    facts = store.facts()
    if sql.lower().strip("; \n").split() == ["show", "tables"]:
        return pl.DataFrame([{"name": name, "description": each.description} for name, each in catalog().items()])
    named = [catalog()[name] for name in named_in(sql, catalog())]
    views = {each.name: facts.select(each, day) for each in named if each.is_fact}
    built = {each.name: set(days) for each in named if (days := store.days_with(each.name))}
    if built:
        partition = store.partition(day or max(set.intersection(*built.values()) or set.union(*built.values())))
        views |= {name: partition.select(name) for name in built if partition.has(name)}
    try:
        with with_views(store.connect, views) as connection:
            if [each.type for each in connection.extract_statements(sql)] != [duckdb.StatementType.SELECT]:
                raise FundcastError("only SELECT queries can be run, one at a time")
            return _without_intervals(connection.sql(sql)).pl()
    except duckdb.Error as error:
        for missing in (each for each in named if each.name not in views and each.name in str(error).split()[:8]):
            when = f" --date {day}" if day else ""
            raise FundcastError(f"{missing.name} is not built: run `fundcast run {missing.group}{when}`") from None
        raise FundcastError(explained(error) or str(error).splitlines()[0]) from None


def _without_intervals(rows: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """Polars has no type for an interval of months and days, so it becomes text."""
    if "INTERVAL" not in map(str, rows.types):
        return rows
    columns = [
        duckdb.SQLExpression(f"#{at}{'::VARCHAR' * (str(kind) == 'INTERVAL')}") for at, kind in enumerate(rows.types, 1)
    ]
    return rows.select(*(column.alias(name) for column, name in zip(columns, rows.columns, strict=True)))
