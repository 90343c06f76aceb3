"""Daily collection leaves thousands of small files. A copy under `derived/` holds them as one, for speed alone."""

import hashlib
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb

from startup_assets.store.batches import Batch
from startup_assets.store.files import atomically, checksum
from startup_assets.store.templates import literal, parquet

LARGE_BATCH_ROWS = 100_000
MOST_LOOSE_FILES = 4


@dataclass(frozen=True)
class CompactedCopies:
    """A copy holds a table's first N small batches. Its name is N, a hash of their ids, and its own checksum."""

    folder: Path

    def covering(self, table: str, batches: Sequence[Batch]) -> tuple[Path | None, list[Batch]]:
        """The largest intact copy of some of these batches, and the batches that it leaves."""
        small, large = split_by_size(table, batches)
        for copy in sorted((self.folder / table).glob("[0-9]*.parquet"), reverse=True):
            count, digest, crc = copy.stem.split("-")
            if digest == _digest(small[: int(count)]) and int(crc) == checksum(copy):
                return copy, [*large, *small[int(count) :]]
        return None, [batch for batch in batches if table in batch.rows]

    def write(
        self, connection: duckdb.DuckDBPyConnection, table: str, small: Sequence[Batch], files: Sequence[Path]
    ) -> None:
        unnamed = self.folder / table / f".{uuid.uuid4().hex}.partial"
        with atomically(unnamed) as scratch:
            connection.execute(f"COPY ({parquet(*files)}) TO {literal(scratch)} (FORMAT parquet, COMPRESSION zstd)")
        unnamed.replace(unnamed.with_name(f"{len(small):09}-{_digest(small)}-{checksum(unnamed)}.parquet"))


def split_by_size(table: str, batches: Sequence[Batch]) -> tuple[list[Batch], list[Batch]]:
    holding = [batch for batch in batches if table in batch.rows]
    small = [batch for batch in holding if batch.rows[table] < LARGE_BATCH_ROWS]
    return small, [batch for batch in holding if batch.rows[table] >= LARGE_BATCH_ROWS]


def _digest(batches: Sequence[Batch]) -> str:
    return hashlib.sha256("".join(batch.id for batch in batches).encode()).hexdigest()[:16]
