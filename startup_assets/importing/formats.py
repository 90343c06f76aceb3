"""Files as grids of text cells: CSV with any usual separator, workbooks, JSON Lines and Parquet."""

import csv
import json
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import fastexcel
import polars as pl
import polars.selectors as cs
import pyarrow
import pyarrow.parquet

from startup_assets.errors import FundcastError
from startup_assets.importing import limits

ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "mac-roman",
    "cp1251",
]
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
TOP_ROWS = 50  # the header is among these
WRAPPERS = ("data", "items", "records", "results", "rows")
CHUNK_ROWS = 100_000

Row = Sequence[str | None]


@dataclass
class Grid:
    """A table before its header is known. Its first row of cells is row 1."""

    cells: pl.DataFrame
    format: str
    header: list[str] | None = None  # where the format names its columns
    sheet: str | None = None
    widths: pl.Series | None = None  # each row's number of cells, where rows can differ
    holds_numbers: bool = False  # so that a point is a decimal mark
    problems: dict[int, str] = field(default_factory=dict)


def read_grids(path: Path, encoding: str | None, header_score: Callable[[Row], tuple[int, ...]]) -> list[Grid]:
    """A grid for each sheet. Content decides the format, as exports are often misnamed."""
    limits.check(path, path.stat().st_size, limits.FILE_BYTES, "bytes: split it")
    with path.open("rb") as file:
        signature = file.read(4)
    if signature == b"PAR1":
        return [_parquet(path)]
    if signature in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        return _workbook(path)
    encoding = encoding or _encoding_of(path)
    try:
        with path.open(encoding=encoding) as file:
            start = "".join(file.read(200).lstrip("\ufeff").split()).lower()
        if start.startswith(("<html", "<!doctype", "<?xml", "<table", "<head")):
            raise FundcastError(f"{path} is a web page or XML: open it in a spreadsheet and save it as xlsx or CSV")
        if start.startswith(('{"', '[{"')) or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
            return [_json(path, encoding)]
        return [_delimited(path, encoding, header_score)]
    except (UnicodeError, LookupError) as error:
        raise FundcastError(f"{path} cannot be read as {encoding}: name its encoding with --encoding") from error


def _encoding_of(path: Path) -> str:
    encoding = chardet.detect(path.read_bytes(), max_bytes=limits.FILE_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise FundcastError(f"{path} is not a CSV, Excel, JSON Lines or Parquet file; if it is text, give --encoding")
    return encoding


def _lines(path: Path, encoding: str) -> Iterator[str]:
    with path.open(encoding=encoding) as file:
        yield from (line.lstrip("\ufeff") for line in file)


def _delimited(path: Path, encoding: str, header_score: Callable[[Row], tuple[int, ...]]) -> Grid:
    top = [line[: limits.CELL_CHARACTERS] for line in islice(_lines(path, encoding), TOP_ROWS)]

    def best_header(separator: str) -> tuple[int, ...]:
        return max((header_score(_split_leniently(line, separator)) for line in top), default=())

    separator = max(SEPARATORS, key=best_header)
    rows = _rows(path, _lines(path, encoding), separator)
    chunks = [pl.Series([], dtype=pl.List(pl.String))]
    while chunk := list(islice(rows, CHUNK_ROWS)):
        chunks.append(pl.Series(pyarrow.array(chunk, pyarrow.list_(pyarrow.large_string()))))
        limits.check_shape(path, sum(map(len, chunks)), max(map(len, chunk)))
    lists = pl.concat(chunks)
    widths = lists.list.len()
    limits.check_shape(path, len(lists), max(widths.unique(), default=0))
    cells = {str(index): lists.list.get(index, null_on_oob=True) for index in range(max(widths.unique(), default=0))}
    return Grid(pl.DataFrame(cells), f"{encoding} text with {SEPARATORS[separator]}", widths=widths)


def _rows(path: Path, lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Strict about a quote that spans lines, since one left open would swallow the rows after it."""
    pending: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            limits.check(path, len(line), limits.LINE_CHARACTERS, "characters in a line")
            pending.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number += 1
        pending.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(pending) > 1 or pending[0].count('"') % 2:
                raise FundcastError(
                    f"{path}, row {number}: a quotation mark opens a cell and none closes it"
                ) from error
            limits.check(path, len(pending[0]), limits.CELL_CHARACTERS, f"characters in a cell, in row {number}")
            yield _split_leniently(pending[0], separator)


def _split_leniently(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _workbook(path: Path) -> list[Grid]:
    try:
        limits.check_workbook(path)
        workbook = fastexcel.read_excel(path.read_bytes())
        sheets = [
            workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in workbook.sheet_names
        ]
        return [
            Grid(sheet.to_polars(), f'sheet "{sheet.name}"', sheet=sheet.name, holds_numbers=True)
            for sheet in sheets
            if sheet.visible == "visible"
        ]
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, OSError, ValueError) as error:
        raise FundcastError(f"{path} is not a workbook, or is damaged or locked by a password") from error


def _parquet(path: Path) -> Grid:
    try:
        metadata = pyarrow.parquet.read_metadata(path)
        unpacked = sum(metadata.row_group(index).total_byte_size for index in range(metadata.num_row_groups))
        limits.check_shape(path, metadata.num_rows, metadata.num_columns)
        limits.check(path, unpacked, limits.PARQUET_UNPACKED_BYTES, "bytes when unpacked: split it")
        frame = pl.read_parquet(path, glob=False)
    except (pyarrow.ArrowException, pl.exceptions.PolarsError, OSError) as error:
        raise FundcastError(f"{path} is a damaged Parquet file") from error
    frame = frame.with_columns(cs.datetime().dt.convert_time_zone("UTC").dt.date())
    cells = pl.DataFrame([_column_as_text(column) for column in frame])
    return Grid(cells, "Parquet", header=frame.columns, holds_numbers=True)


def _column_as_text(column: pl.Series) -> pl.Series:
    if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Duration):
        return pl.Series(column.name, map(_as_text, column.to_list()), pl.String)
    text = column.cast(pl.String)
    return text.str.strip_suffix(".0") if column.dtype.is_float() else text


def _json(path: Path, encoding: str) -> Grid:
    lines = list(_lines(path, encoding))
    try:
        whole = json.loads("".join(lines))
        records = _records_in(whole)
    except (ValueError, RecursionError):
        records = list(map(_json_line, lines))
    problems = {row: "is not a JSON object" for row, record in enumerate(records, 1) if not isinstance(record, dict)}
    if problems and not any(isinstance(record, dict) and record for record in records):
        raise FundcastError(f"{path} is neither a JSON list of objects nor JSON Lines, or is nested too deeply")
    flat = [dict(_flattened(path, record)) if isinstance(record, dict) else {} for record in records]
    header = list(dict.fromkeys(key for record in flat for key in record))
    limits.check_shape(path, len(flat), len(header))
    cells = [pl.Series(str(index), [row.get(key) for row in flat], pl.String) for index, key in enumerate(header)]
    return Grid(pl.DataFrame(cells), "JSON", header=header, holds_numbers=True, problems=problems)


def _records_in(document: Any) -> list[Any]:
    """A list, the list that an API's reply wraps, or a single record."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    wrapped = [document[key] for key in WRAPPERS if isinstance(document.get(key), list)]
    return wrapped[0] if wrapped else [document]


def _json_line(line: str) -> object:
    try:
        return json.loads(line) if line.strip() else {}
    except (ValueError, RecursionError):
        return None


def _flattened(path: Path, record: dict[str, Any], parents: tuple[str, ...] = ()) -> Iterator[tuple[str, str | None]]:
    """`{"company": {"name": "Acme"}}` gives the column "company name"."""
    limits.check(path, len(parents), limits.JSON_NESTING, "levels of nesting")
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(path, value, (*parents, key))
        else:
            yield " ".join((*parents, key)), _as_text(value)


def _as_text(value: object) -> str | None:
    if isinstance(value, list):
        return "; ".join(filter(None, (_as_text(item) for item in value if not isinstance(item, list))))
    if isinstance(value, dict):
        return str(value.get("name") or "")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # JSON can hold half of a surrogate pair, which UTF-8 cannot.
    return None if value is None else str(value).encode(errors="replace").decode()
