"""Batches of facts. A batch exists from the moment that its manifest is renamed into place."""

import json
import os
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from startup_assets.errors import FundcastError
from startup_assets.store.files import atomically, checksum

ID_TIME_FORMAT = "%Y%m%dT%H%M%S%f"
UNDO = "undo"


@dataclass(frozen=True)
class Batch:
    id: str
    kind: str
    label: str
    key: str | None
    rows: dict[str, int]
    details: dict[str, Any] = field(default_factory=dict)
    checksums: dict[str, int] = field(default_factory=dict)

    @property
    def committed_at(self) -> datetime:
        return _time_of(self.id)


class BatchLog:
    """The `facts/` folder: a manifest for each batch in `batches/`, and a Parquet file for each of its tables."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifests = folder / "batches"

    def file(self, table: str, batch_id: str) -> Path:
        return self.folder / table / f"{batch_id}.parquet"

    def intact_file(self, table: str, batch: Batch) -> Path:
        path = self.file(table, batch.id)
        if not path.exists() or checksum(path) != batch.checksums.get(table, checksum(path)):
            raise FundcastError(
                f"{path} (from {batch.label}) is {'damaged' if path.exists() else 'missing'}: "
                f"restore it from a backup, or set it aside with `fundcast undo {batch.id}`"
            )
        return path

    def ids(self) -> list[str]:
        names = os.listdir(self.manifests) if self.manifests.exists() else []  # noqa: PTH208 (ten times quicker)
        return sorted(name.removesuffix(".json") for name in names if name[0].isdigit() and name.endswith(".json"))

    def load(self, ids: Sequence[str]) -> list[Batch]:
        folder = str(self.manifests)
        return [_read_manifest(folder, batch_id) for batch_id in ids]

    def live(self) -> list[Batch]:
        """Oldest first, without undone batches."""
        batches = self.load(self.ids())
        undone = {batch.details["undoes"] for batch in batches if batch.kind == UNDO}
        return [batch for batch in batches if batch.kind != UNDO and batch.id not in undone]

    def append(
        self, kind: str, label: str, tables: Mapping[str, pl.DataFrame], key: str | None, details: dict[str, Any]
    ) -> Batch:
        batch = Batch(self._next_id(), kind, label, key, {name: len(rows) for name, rows in tables.items()}, details)
        manifest = self.manifests / f"{batch.id}.json"
        try:
            for name, rows in tables.items():
                with atomically(self.file(name, batch.id), durable=True) as scratch:
                    rows.with_columns(batch_id=pl.lit(batch.id)).write_parquet(scratch)
                batch.checksums[name] = checksum(self.file(name, batch.id))
            with atomically(manifest, durable=True) as scratch:
                scratch.write_text(json.dumps(asdict(batch), indent=1, default=str), "utf-8")
        finally:
            if not manifest.exists():
                for name in tables:
                    self.file(name, batch.id).unlink(missing_ok=True)
        return self.load([batch.id])[0]

    def _next_id(self) -> str:
        # Ids order the batches, so they must grow even when the clock steps back.
        after_last = [_time_of(last) + timedelta(microseconds=1) for last in self.ids()[-1:]]
        return f"{max([datetime.now(UTC), *after_last]):{ID_TIME_FORMAT}}-{uuid.uuid4().hex[:6]}"


def _time_of(batch_id: str) -> datetime:
    return datetime.strptime(batch_id.partition("-")[0], ID_TIME_FORMAT).replace(tzinfo=UTC)


@cache
def _read_manifest(folder: str, batch_id: str) -> Batch:
    path = Path(folder, f"{batch_id}.json")
    try:
        return Batch(**json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise FundcastError(f"{path} is damaged; restore it from a backup") from error
