"""Write a table as CSV, Parquet or xlsx. In a spreadsheet, text stays text."""

import io
from collections.abc import Callable
from pathlib import Path

import polars as pl
import polars.selectors as cs

from startup_assets.errors import FundcastError
from startup_assets.store.files import atomically

LIST_SEPARATOR = "; "
XLSX_ROWS = 1_048_575
XLSX_CELL_LENGTH = 32_767
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def write(frame: pl.DataFrame, path: Path | str) -> None:
    """The ending of `path` picks the format. The file appears whole or not at all."""
    path = Path(path)
    writer = _WRITERS[check_ending(path)]
    with atomically(path) as scratch:
        writer(frame, scratch)


def check_ending(path: Path) -> str:
    """Lets a command refuse a path before it does long work."""
    if path.suffix.lower() not in _WRITERS:
        raise FundcastError(f"cannot tell which format to write {path} in: end its name in {', '.join(_WRITERS)}")
    return path.suffix.lower()


def _write_csv(frame: pl.DataFrame, path: Path) -> None:
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    _flat(frame).with_columns(cs.string().str.replace(_FORMULA_START, "'$1")).write_csv(path)


def _write_xlsx(frame: pl.DataFrame, path: Path) -> None:
    from xlsxwriter import Workbook

    frame = _flat(frame)
    longest = max((text.str.len_chars().max() or 0 for text in frame.select(cs.string())), default=0)
    if len(frame) > XLSX_ROWS or longest > XLSX_CELL_LENGTH:  # type: ignore[operator]
        raise FundcastError(
            f"a sheet holds {XLSX_ROWS:,} rows and {XLSX_CELL_LENGTH:,} characters a cell: write .csv or .parquet"
        )
    options = {"nan_inf_to_errors": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd"}
    packed = io.BytesIO()  # after a failed write to a file, the library leaves its archive open and noisy
    with Workbook(packed, options) as workbook:
        sheet = workbook.add_worksheet()
        # Left to itself, the library turns "=1+1" and "{=1+1}" into formulas and addresses into links.
        sheet.add_write_handler(str, type(sheet).write_string)
        sheet.write_row(0, 0, frame.columns, workbook.add_format({"bold": True}))
        for number, row in enumerate(frame.iter_rows(), 1):
            sheet.write_row(number, 0, row)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(frame), frame.width - 1)
        sheet.autofit(400)
    path.write_bytes(packed.getbuffer())


def _flat(frame: pl.DataFrame) -> pl.DataFrame:
    lists = cs.list().cast(pl.List(pl.String)).list.join(LIST_SEPARATOR)
    return frame.with_columns(lists, (cs.categorical() | cs.enum()).cast(pl.String), cs.struct().struct.json_encode())


_WRITERS: dict[str, Callable[[pl.DataFrame, Path], object]] = {
    ".csv": _write_csv,
    ".parquet": pl.DataFrame.write_parquet,
    ".xlsx": _write_xlsx,
}
