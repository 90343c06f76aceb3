"""One prediction date: the facts known by then, and the tables built from them."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
import polars as pl

from startup_assets.dates import add_months, last_month_end
from startup_assets.errors import FundcastError
from startup_assets.store import cache
from startup_assets.store.catalog import catalog
from startup_assets.store.database import named_in, with_views
from startup_assets.store.facts import Facts
from startup_assets.store.files import atomically, is_unchanged, sealing
from startup_assets.store.templates import parquet, render

if TYPE_CHECKING:
    from startup_assets.store.store import Store

CACHED_PARTS = "cached_parts"
Metadata = Mapping[str, int | float | str | pl.DataFrame | Path | None]


@dataclass(frozen=True)
class Built:
    """What a table's builder returns when a frame alone is not enough. Metadata shows in Dagster's UI."""

    tables: Mapping[str, pl.DataFrame]
    metadata: Metadata = field(default_factory=dict)


@dataclass(frozen=True)
class Partition:
    store: "Store"
    day: date
    # While a table is built, only its declared inputs can be read, which keeps the lineage true.
    readable: tuple[str, ...] | None = None
    progress: Callable[[str], object] = lambda message: None
    # Outside a run there is no pin, and the facts are those of the moment.
    is_live: bool = False

    @property
    def fit_day(self) -> date:
        """The day as of which this partition's models are fitted."""
        return last_month_end(self.day)

    @property
    def settled_day(self) -> date:
        """Snapshots up to this day are cached. Facts that come late, like a post's likes, are seldom so late."""
        return add_months(self.fit_day, -3)

    @property
    def folder(self) -> Path:
        return self.store.derived / "partitions" / self.day.isoformat()

    def file(self, name: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / name

    def intact_file(self, name: str, group: str) -> Path:
        """A file that a step of `group` sealed."""
        path = self.folder / name
        if path.exists() and not is_unchanged(path):
            raise FundcastError(f"{path} is damaged: {self._advice(group)}")
        return path

    def path_of(self, table: str) -> Path:
        return self.folder / f"{table}.parquet"

    def has(self, table: str) -> bool:
        return self.path_of(table).exists()

    def pin_facts(self) -> Facts:
        """Fix the batches that this partition's tables read, so that an import during the run cannot split them."""
        facts = self.store.facts()
        with atomically(self.folder / "facts.json") as scratch:
            scratch.write_text(json.dumps([batch.id for batch in facts.batches]), "utf-8")
        return facts

    @cached_property
    def facts(self) -> Facts:
        if self.is_live:
            return self.store.facts()
        pin = self.folder / "facts.json"
        if not pin.exists():
            raise FundcastError(f"no facts are pinned for {self.day}: materialize the `facts` asset first")
        try:
            return self.store.facts(json.loads(pin.read_bytes()))
        except (ValueError, TypeError):
            raise FundcastError(f"{pin} is damaged: run `fundcast run --date {self.day}`") from None

    def scan(self, name: str) -> pl.LazyFrame:
        if catalog()[name].is_fact:
            return self.read(name).lazy()
        return pl.scan_parquet(self._built_files(name), glob=False, hive_partitioning=False)

    def read(self, name: str, columns: Sequence[str] | None = None) -> pl.DataFrame:
        """A derived table comes in the order of its grain; a fact table in no set order."""
        wanted = list(columns or catalog()[name].schema)
        if catalog()[name].is_by_snapshot:
            return self.scan(name).sort("snapshot_date", maintain_order=True).select(wanted).collect()
        if not catalog()[name].is_fact:
            return self.scan(name).select(wanted).collect()
        listed = ", ".join(f'"{column}"' for column in wanted)
        with self.database([name]) as connection:
            return connection.sql(f'SELECT {listed} FROM "{name}"').pl()

    def query(self, sql: str, params: object = None) -> pl.DataFrame:
        """Run SQL, which may use the models' Jinja, on tables named plainly or through `ref`."""
        rendered = render(sql, self.day)
        at_hand = [name for name, table in catalog().items() if table.is_fact or self.has(name)]
        named = named_in(rendered.sql, at_hand if self.readable is None else self.readable)
        with self.database({*rendered.reads, *named}) as connection:
            return connection.sql(rendered.sql, params=params).pl()

    def database(self, names: Iterable[str]) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        return with_views(self.store.connect, {name: self.select(name) for name in names})

    def select(self, name: str) -> str:
        table = catalog()[name]
        if not table.is_fact:
            return parquet(*self._built_files(name))
        self._require_readable(name)
        return self.facts.select(table, self.day)

    def write(self, name: str, frame: pl.DataFrame) -> None:
        table = catalog()[name]
        frame = table.conform(frame)
        with sealing(self.path_of(name)), atomically(self.path_of(name)) as scratch:
            (frame.sort(table.grain) if table.grain else frame).write_parquet(scratch)

    def cached_parts(self, name: str) -> list[Path]:
        """The files that hold a table's settled snapshots, which all the days of a month share."""
        if not (catalog()[name].is_by_snapshot and self.has(name)):
            return []
        with self.path_of(name).open("rb") as file:
            listed = pl.read_parquet_metadata(file).get(CACHED_PARTS, "[]")
        return [self.store.derived / part for part in json.loads(listed)]

    def _built_files(self, name: str) -> list[Path]:
        self._require_readable(name)
        group = str(catalog()[name].group)
        own, advice = self.intact_file(self.path_of(name).name, group), self._advice(group)
        parts = self.cached_parts(name)
        if not all(file.exists() for file in [*parts, own]):
            raise FundcastError(f"{name} is not built for {self.day}: {advice}")
        if parts and not cache.is_intact(parts[0].parent):
            raise FundcastError(f"{parts[0].parent} is damaged: {advice}")
        return [*parts, own]

    def _advice(self, group: str) -> str:
        return f"run `fundcast run {group} --date {self.day}`"

    def _require_readable(self, name: str) -> None:
        if self.readable is not None and name not in self.readable:
            raise ValueError(f"{name} is read but not declared in `reads`")
