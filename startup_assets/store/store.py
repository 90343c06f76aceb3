"""The one folder that holds a user's facts, settings and derived results."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

import polars as pl
from filelock import FileLock

from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.store import cache, checks
from startup_assets.store.batches import UNDO, Batch, BatchLog
from startup_assets.store.catalog import catalog
from startup_assets.store.compaction import CompactedCopies
from startup_assets.store.database import Connect, in_memory, named_in, with_views
from startup_assets.store.facts import Facts
from startup_assets.store.files import atomically
from startup_assets.store.partition import Partition
from startup_assets.store.templates import render

if TYPE_CHECKING:
    from startup_assets.settings import Section

FORMAT_VERSION = 1
SectionT = TypeVar("SectionT", bound="Section")


def settings_file(store_path: Path | None = None) -> Path:
    """Settings can be read without creating a store."""
    return _root(store_path) / "fundcast.toml"


def _root(path: Path | str | None) -> Path:
    return Path(path or os.environ.get("FUNDCAST_DATA") or "fundcast-data").expanduser().resolve()


@dataclass(frozen=True)
class Store:
    root: Path
    connect: Connect = in_memory

    @classmethod
    def open(cls, path: Path | str | None = None, connect: Connect = in_memory) -> "Store":
        """Open the store at `path`, by default `FUNDCAST_DATA`, creating it if need be."""
        store = cls(_root(path), connect)
        marker = store.root / "format.json"
        if not marker.exists():
            with atomically(marker, durable=True) as scratch:
                scratch.write_text(json.dumps({"version": FORMAT_VERSION}), "utf-8")
        try:
            version = int(json.loads(marker.read_bytes())["version"])
        except (ValueError, KeyError, TypeError):
            raise FundcastError(f"{marker} is damaged; restore it from a backup") from None
        if version > FORMAT_VERSION:
            raise FundcastError(
                f"{store.root} has store format {version}, and this Fundcast reads up to {FORMAT_VERSION}: upgrade it"
            )
        return store

    @property
    def log(self) -> BatchLog:
        return BatchLog(self.root / "facts")

    @property
    def derived(self) -> Path:
        return self.root / "derived"

    def settings(self, section: type[SectionT]) -> SectionT:
        return section.load(settings_file(self.root))

    def batches(self) -> list[Batch]:
        return self.log.live()

    def facts(self, batch_ids: Sequence[str] | None = None) -> Facts:
        batches = self.batches() if batch_ids is None else self.log.load(batch_ids)
        return Facts(self.log, CompactedCopies(self.derived / "compacted"), batches)

    def commit(
        self,
        kind: str,
        label: str,
        tables: Mapping[str, pl.DataFrame],
        key: str | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> Batch | None:
        """Store the tables as one batch, unless a batch with this `key` is there already."""
        valid = {name: self._validated(name, rows) for name, rows in tables.items() if not rows.is_empty()}
        with FileLock(self.root / "commit.lock"):
            if key is not None and any(batch.key == key for batch in self.batches()):
                return None
            return self.log.append(kind, label, valid, key, dict(details or {}))

    def undo(self, batch_id: str) -> None:
        """Hide a batch from all later reads. Its files stay."""
        if batch_id not in {batch.id for batch in self.batches()}:
            raise FundcastError(f"there is no batch {batch_id}")
        self.commit(UNDO, batch_id, {}, details={"undoes": batch_id})

    def query(self, sql: str, params: object = None, day: date | None = None) -> pl.DataFrame:
        """Query the facts by name: all of them, or those known by `day`."""
        facts = self.facts()
        names = named_in(sql, (name for name, table in catalog().items() if table.is_fact))
        with with_views(self.connect, {name: facts.select(catalog()[name], day) for name in names}) as connection:
            return connection.sql(sql, params=params).pl()

    def listed_companies(self) -> pl.DataFrame:
        """The `listed_companies` model on today's facts, for the imports and collectors that precede a run."""
        table = catalog()["listed_companies"]
        return table.conform(self.query(render(str(table.sql), today()).sql)).sort("company_id")

    def cached(
        self, name: str, inputs: Iterable[object], code: Iterable[ModuleType], fill: Callable[[Path], object]
    ) -> Path:
        return cache.cached(self.derived / "cache" / name, inputs, code, fill)

    def remembered(
        self, name: str, inputs: Iterable[object], code: Iterable[ModuleType], compute: Callable[[], object]
    ) -> Any:
        """A cached value that JSON can hold."""

        def fill(folder: Path) -> None:
            (folder / "value.json").write_text(json.dumps(compute()), "utf-8")

        return json.loads((self.cached(name, inputs, code, fill) / "value.json").read_bytes())

    def partition(self, day: date) -> Partition:
        return Partition(self, day)

    def days_with(self, table: str) -> list[date]:
        return sorted(date.fromisoformat(p.parent.name) for p in self.derived.glob(f"partitions/*/{table}.parquet"))

    def latest_partition(self, table: str) -> Partition:
        days = self.days_with(table)
        if not days:
            raise FundcastError(f"{table} has not been built yet: run `fundcast run {catalog()[table].group}`")
        return self.partition(days[-1])

    def _validated(self, name: str, rows: pl.DataFrame) -> pl.DataFrame:
        table = catalog()[name]
        if not table.is_fact or not set(rows.columns) <= set(table.schema):
            raise ValueError(f"{name} is not a fact table with the columns {rows.columns}")
        rows = table.conform(rows)
        with self.connect() as connection:
            connection.register("candidate", rows)
            verdict = checks.check(connection, table, "candidate")
        if verdict.errors:
            raise FundcastError(f"nothing was stored, as the {name} break a rule: {verdict.describe()}")
        return rows
