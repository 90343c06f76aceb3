"""Writes that a reader sees whole or not at all, and checksums that show later damage."""

import errno
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from startup_assets.errors import FundcastError

FULL_DISK_BYTES = 1 << 20


@contextmanager
def atomically(path: Path, *, durable: bool = False) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` if the block succeeds. `durable` makes it survive a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex}.partial")
    try:
        with naming_a_full_disk(path.parent):
            yield scratch
        if durable:
            _flush(scratch)
        scratch.replace(path)
        if durable and os.name == "posix":
            _flush(path.parent)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def naming_a_full_disk(folder: Path) -> Iterator[None]:
    """Polars may call a full disk a bad Parquet file, and SQLite an I/O error."""
    try:
        yield
    except Exception as error:
        if isinstance(error, FundcastError | OSError) or shutil.disk_usage(folder).free >= FULL_DISK_BYTES:
            raise
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder)) from error


def checksum(path: Path) -> int:
    """A process reads each file once, unless it changes."""
    status = path.stat()
    return _crc(path, status.st_size, status.st_mtime_ns)


@contextmanager
def sealing(path: Path) -> Iterator[None]:
    """Keep the checksum of what the block writes to `path`. Until then, and after a kill, the file has none."""
    _seal_of(path).unlink(missing_ok=True)
    yield
    _seal_of(path).write_text(str(checksum(path)), "utf-8")


def is_unchanged(path: Path) -> bool:
    found = str(checksum(path)).encode()
    try:
        return _seal_of(path).read_bytes() in (found, b"")
    except FileNotFoundError:
        return True


def _seal_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.checksum")


@lru_cache(maxsize=100_000)
def _crc(path: Path, size: int, modified: int) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
