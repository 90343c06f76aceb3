"""Sizes past which a file is refused before it can exhaust memory."""

import re
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

import olefile

from startup_assets.errors import FundcastError

FILE_BYTES = 1_000_000_000  # on disk, and for a workbook once unpacked
PARQUET_UNPACKED_BYTES = 4_000_000_000
ROWS = 20_000_000
COLUMNS = 2_000
CELL_CHARACTERS = 100_000
LINE_CHARACTERS = 1_000_000
CELLS = 100_000_000
WORKBOOK_CELLS = 30_000_000
JSON_NESTING = 20

XLS_SHEET_START, XLS_SHEET_SIZE, XLS_RUN_OF_NUMBERS = 0x809, 0x200, 0xBD
XLS_CELLS = {0x6, XLS_RUN_OF_NUMBERS, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}  # formulas, text, numbers and booleans


def check(path: Path, amount: int, limit: int, of_what: str) -> None:
    if amount > limit:
        raise FundcastError(f"{path} is past the limit of {limit:,} {of_what}")


def check_shape(path: Path, rows: int, columns: int) -> None:
    check(path, columns, COLUMNS, "columns")
    check(path, rows, ROWS, "rows: split it")
    check(path, rows * columns, CELLS, "cells: split it")


def check_workbook(path: Path) -> None:
    """The reader fills each sheet's whole rectangle, so one far-off cell can take gigabytes."""
    cells = sum(_zipped_rectangles(path) if zipfile.is_zipfile(path) else _xls_rectangles(path))
    check(path, cells, WORKBOOK_CELLS, "cells up to a sheet's last row and column, over all sheets")


def _zipped_rectangles(path: Path) -> Iterator[int]:
    with zipfile.ZipFile(path) as archive:
        check(path, sum(member.file_size for member in archive.infolist()), FILE_BYTES, "bytes when unpacked")
        for name in archive.namelist():
            if name == "content.xml":
                yield from map(_ods_rectangle, re.split(rb"<table:table[\s>]", archive.read(name)))
            elif "worksheets/" in name:
                yield _xlsx_rectangle(archive.read(name))


def _xls_rectangles(path: Path) -> Iterator[int]:
    """An old workbook is a run of records, each a type, a length and a body. A cell's starts with its place."""
    with olefile.OleFileIO(str(path)) as container:
        records = b"".join(container.openstream(name).read() for name in ("Workbook", "Book") if container.exists(name))
    at = rows = columns = 0
    while at + 8 <= len(records):
        kind, length, row, column = struct.unpack_from("<4H", records, at)
        if kind == XLS_SHEET_START:
            yield rows * columns
            rows = columns = 0
        elif kind in XLS_CELLS:
            width = length // 6 - 1 if kind == XLS_RUN_OF_NUMBERS else 1
            rows, columns = max(rows, row + 1), max(columns, column + width)
        elif kind == XLS_SHEET_SIZE and length == 14:
            first_row, end_row, _, end_column = struct.unpack("<2I2H", records[at + 4 : at + 16].ljust(12))
            if end_row and not (first_row <= end_row <= 1 << 16 and end_column <= 1 << 9):
                raise ValueError("the reader would reserve memory for an impossible sheet")
        at += 4 + length
    yield rows * columns


def _xlsx_rectangle(sheet_xml: bytes) -> int:
    columns, last_row = {b"A"}, 0
    for cell in re.finditer(rb'[<:]c [^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>', sheet_xml):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    last_column = max(columns, key=lambda letters: (len(letters), letters))
    return last_row * sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last_column)))


def _ods_rectangle(sheet_xml: bytes) -> int:
    """One tag can stand for any number of rows or cells."""
    row = column = last_row = last_column = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table-(row|cell)(?=[\s/>])([^<>]*)>", sheet_xml):
        repeated = re.search(rb"-repeated\W+(\d{1,18})", tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2]:
                last_row, last_column = row, max(last_column, column)
    return last_row * last_column
