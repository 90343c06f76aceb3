"""Folders under `derived/`, named by a hash of everything that went into them."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np
import polars as pl
from filelock import FileLock

from startup_assets.store.files import checksum, naming_a_full_disk

SEAL = ".checksums"


def cached(root: Path, inputs: Iterable[object], code: Iterable[ModuleType], fill: Callable[[Path], object]) -> Path:
    """The folder for these inputs and this code, which `fill` writes if it is missing or damaged."""
    folder = root / fingerprint([*inputs, *map(_version_of, code)])
    if not is_intact(folder):
        root.mkdir(parents=True, exist_ok=True)
        # Runs that want the same model wait for the first, and do not fit it again.
        with FileLock(folder.with_suffix(".lock")):
            if not is_intact(folder):
                scratch = folder.with_suffix(".partial")
                shutil.rmtree(scratch, ignore_errors=True)
                scratch.mkdir()
                with naming_a_full_disk(root):
                    fill(scratch)
                (scratch / SEAL).write_bytes(_checksums(scratch))
                shutil.rmtree(folder, ignore_errors=True)
                scratch.rename(folder)
    os.utime(folder)  # housekeeping goes by the last use
    return folder


def is_intact(folder: Path) -> bool:
    try:
        return (folder / SEAL).read_bytes() == _checksums(folder)
    except FileNotFoundError:
        return False


def _checksums(folder: Path) -> bytes:
    return json.dumps({file.name: checksum(file) for file in sorted(folder.glob("[!.]*"))}).encode()


def fingerprint(value: object) -> str:
    digest = hashlib.sha256()
    if isinstance(value, pl.DataFrame):
        digest.update(repr(list(value.schema.items())).encode())
        digest.update(value.hash_rows(seed=0).to_numpy().tobytes() if value.width else b"")
    elif isinstance(value, pl.Series):
        return fingerprint(value.to_frame())
    elif isinstance(value, np.ndarray):
        digest.update(repr((value.shape, value.dtype)).encode())
        digest.update(repr(value.tolist()).encode() if value.dtype == object else np.ascontiguousarray(value).data)
    elif isinstance(value, dict):
        return fingerprint(list(value.items()))
    elif isinstance(value, list | tuple):
        digest.update("".join(map(fingerprint, value)).encode())
    elif hasattr(value, "tocsr"):
        matrix = value.tocsr()
        return fingerprint([matrix.shape, matrix.indptr, matrix.indices, matrix.data])
    else:
        digest.update(repr(value).encode())
    return digest.hexdigest()[:32]


@cache
def _version_of(module: ModuleType) -> object:
    """A library's version, or the text of our own module or package."""
    if hasattr(module, "__version__"):
        return module.__version__
    path = Path(str(module.__file__))
    files = sorted(path.parent.rglob("*")) if path.stem == "__init__" else [path]
    return fingerprint([file.read_bytes() for file in files if file.is_file() and "__pycache__" not in file.parts])
