"""Sizes past which a file is refused before it can exhaust memory."""

import re
import zipfile
from pathlib import Path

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


def check(path: Path, amount: int, limit: int, of_what: str) -> None:
    if amount > limit:
        raise FundcastError(f"{path} is past the limit of {limit:,} {of_what}")


def check_shape(path: Path, rows: int, columns: int) -> None:
    check(path, columns, COLUMNS, "columns")
    check(path, rows, ROWS, "rows: split it")
    check(path, rows * columns, CELLS, "cells: split it")


def check_workbook(path: Path) -> None:
    """The reader unpacks a sheet and fills its whole rectangle, so one far-off cell can take gigabytes."""
    with zipfile.ZipFile(path) as archive:
        check(path, sum(member.file_size for member in archive.infolist()), FILE_BYTES, "bytes when unpacked")
        for name in archive.namelist():
            if "worksheets/" in name or name == "content.xml":
                cells = (_ods_rectangle if name == "content.xml" else _xlsx_rectangle)(archive.read(name))
                check(path, cells, WORKBOOK_CELLS, "cells up to a sheet's last row and column")


def _xlsx_rectangle(sheet_xml: bytes) -> int:
    columns, last_row = {b"A"}, 0
    for cell in re.finditer(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>', sheet_xml):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    last_column = max(columns, key=lambda letters: (len(letters), letters))
    return last_row * sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last_column)))


def _ods_rectangle(content_xml: bytes) -> int:
    """That of the largest sheet. One tag can stand for any number of rows or cells."""
    largest = row = column = last_column = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(|-row|-cell)(?=[\s/>])([^<>]*)>", content_xml):
        repeated = re.search(rb"-repeated\W+(\d{1,18})", tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"":
            row = last_column = 0
        elif tag[1] == b"-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2]:
                last_column = max(last_column, column)
                largest = max(largest, row * last_column)
    return largest
