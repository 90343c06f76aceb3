"""One import command: what its kinds share, and how their results become batches."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.importing import kinds
from startup_assets.importing.directory import Directory, Mention
from startup_assets.importing.options import Options
from startup_assets.importing.sheet import Sheet
from startup_assets.store import Store
from startup_assets.store.batches import Batch
from startup_assets.store.catalog import catalog

IMPORT = "import"
FILE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".parquet")


@dataclass
class Parsed:
    """What a kind made of one path."""

    tables: dict[str, pl.DataFrame]
    sheets: Sequence[Sheet] = ()
    notes: list[str] = field(default_factory=list)
    # Rows that depend on what the store already holds, and so do not tell whether this file was imported before.
    implied: dict[str, pl.DataFrame] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Imported:
    path: Path
    parsed: Parsed
    batch: Batch | None  # None if the store held it already


class BadRows(FundcastError):
    def __init__(self, sheet: Sheet) -> None:
        row, cause = min(sheet.problems.items())
        more = len(sheet.problems) - 1
        remedy = "--skip-bad-rows takes the other rows" if sheet.is_good().any() else "no row is good"
        super().__init__(
            f"{sheet.path}, row {row}: {cause}{f' (and {more:,} more)' if more else ''}. Nothing was stored; {remedy}"
        )
        self.sheet = sheet


@dataclass
class Job:
    store: Store
    options: Options = field(default_factory=Options)
    earlier: list[Parsed] = field(default_factory=list)  # this command's files so far, not yet stored

    @cached_property
    def companies(self) -> Directory:
        directory = Directory()
        rows = self.store.query("""
            SELECT company_id, imported_id, unnest([name] || coalesce(former_names, [])), domain, country, description
            FROM companies ORDER BY batch_id, imported_id, 3""").unique(maintain_order=True)
        directory.remember([(company_id, Mention(*mention)) for company_id, *mention in rows.iter_rows()])
        for old_id, into_id in self.store.facts().merges.items():
            directory.remember_merge(old_id, into_id)
        return directory

    @cached_property
    def investors(self) -> Directory:
        directory = Directory(can_merge=False)
        rows = self.store.query("SELECT DISTINCT investor_id, name FROM investors ORDER BY ALL")
        directory.remember([(investor_id, Mention(investor_id, name)) for investor_id, name in rows.iter_rows()])
        return directory


def import_files(store: Store, kind: str, paths: Sequence[Path], options: Options | None = None) -> list[Imported]:
    """A batch for each file. All are read before any is stored, so a bad one stores nothing."""
    reader = kinds.load(kind)
    job = Job(store, options or Options())
    files = (
        list(paths) if getattr(reader, "TAKES_FOLDER", False) else [file for path in paths for file in files_in(path)]
    )
    for path in files:
        parsed = reader.read(path, job)
        for sheet in parsed.sheets:
            if sheet.problems and not job.options.skip_bad_rows:
                raise BadRows(sheet)
        job.earlier.append(parsed)
    return [
        Imported(path, parsed, _commit(store, kind, path, parsed))
        for path, parsed in zip(files, job.earlier, strict=True)
    ]


def is_table_file(path: Path) -> bool:
    """Not a hidden file, nor the lock that Excel leaves beside an open workbook."""
    return path.suffix.lower() in FILE_ENDINGS and not path.name.startswith((".", "~"))


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(filter(is_table_file, path.iterdir()))
    if not files:
        raise FundcastError(f"{path} holds no file that ends in {', '.join(FILE_ENDINGS)}")
    return files


def _commit(store: Store, kind: str, path: Path, parsed: Parsed) -> Batch | None:
    if all(rows.is_empty() for rows in parsed.tables.values()):
        return None
    tables = {name: _with_defaults(name, rows, path) for name, rows in (parsed.tables | parsed.implied).items()}
    label = path.resolve().name
    return store.commit(IMPORT, label, tables, key=_content_key(parsed.tables), details={"of": kind} | parsed.details)


def _with_defaults(name: str, rows: pl.DataFrame, path: Path) -> pl.DataFrame:
    rows = catalog()[name].conform(rows).with_columns(pl.col("source").fill_null(path.resolve().name))
    undated = ["known_on"] * catalog()[name].timeless + ["tracked_since"] * (name == "companies")
    return rows.with_columns(pl.col(column).fill_null(today()) for column in undated)


def _content_key(tables: Mapping[str, pl.DataFrame]) -> str:
    """The same for the same facts, whatever the file's name, format and order of rows."""
    digest = hashlib.sha256()
    for name, rows in sorted(tables.items()):
        lines = catalog()[name].conform(rows).select(pl.struct(pl.exclude("source")).struct.json_encode()).to_series()
        for chunk in lines.sort().to_frame().iter_slices():
            digest.update(f"{name}{''.join(chunk.to_series())}".encode())
    return digest.hexdigest()
