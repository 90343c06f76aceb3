"""From a file's grids to one table: the right sheet, its header, and its rows without titles, totals and footers."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import polars as pl

from startup_assets.errors import FundcastError
from startup_assets.importing import headers, limits
from startup_assets.importing.formats import TOP_ROWS, Grid, Row, read_grids
from startup_assets.importing.headers import Field
from startup_assets.importing.options import Options
from startup_assets.importing.sheet import Sheet, row_list
from startup_assets.parsing.money import is_money
from startup_assets.parsing.text import words

FOOTER_ROWS = 10
DATE_PARTS = [Field("year", "jahr, annee"), Field("month", "monat, mois"), Field("day", "tag, jour")]
_TOTAL = r"(?i)^(grand |sub-? ?)?(totals?|sum|summe|gesamt(summe)?)( raised| funding| amount)?\s*([:(\d].*)?$"
_FOOTER = re.compile(
    r"(source|notes?|quelle|stand)\s*:|(exported|generated|downloaded|printed|created|last updated)\b.*\d|©|copyright\b"
    r"|confidential\b|page \d|\(?\d[\d,]* (rows|records|results|companies|deals|rounds)\b|end of \w+\W*$|[#*] \D|```",
    re.IGNORECASE,
)
_INVISIBLE = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff\u00ad]|_x000D_"
_ESCAPED_BYTES = re.compile(r"(?:\\+x[89a-f][0-9a-f])+")


def read_sheet(path: Path, fields: Sequence[Field], options: Options, about: str = "") -> Sheet:
    """Read any supported file. In a workbook, a sheet whose name holds the word `about` is preferred."""
    chosen = headers.resolve_choices(options.columns, fields)
    score = partial(_score, fields=fields, chosen=chosen)
    grids = [grid for grid in read_grids(path, options.encoding, score) if not grid.cells.is_empty()]
    for grid in grids:
        limits.check_shape(path, *grid.cells.shape)
    if not grids:
        raise FundcastError(f"{path} is empty")
    found = [_find_header(grid, fields, chosen) for grid in grids]
    best = _choose_grid(path, grids, [score(header) for _, header in found], options.sheet, about)
    grid, (header_row, header) = grids[best], found[best]
    names = headers.header_names(header)
    columns = headers.match(names, fields, chosen)

    # Columns go by position, since Polars would read a header such as "*" as a pattern.
    cells = pl.DataFrame(_cleaned(path, column).alias(str(index)) for index, column in enumerate(grid.cells))
    by_header = dict(zip(names, cells, strict=True))
    used = [*columns.values(), *_join_date_parts(by_header, columns, fields, chosen)]
    _require(path, names, columns, fields, chosen)
    sheet = Sheet(path, options, columns, grid.format, holds_numbers=grid.holds_numbers, problems=dict(grid.problems))
    width = len(names) if grid.widths is None or not header_row else grid.widths[header_row - 1]
    sheet.unused = [name for name in names[:width] if name not in used and by_header[name][header_row:].count()]
    if len(grids) > 1:
        sheet.notes.append(f"other sheets, not read: {', '.join(str(g.sheet) for g in grids if g is not grid)}")
    is_data = _data_rows(sheet, cells, header_row, width)
    _refuse_twins(sheet, {name: column[header_row:] for name, column in by_header.items()}, chosen)
    absent = pl.Series(dtype=pl.String).clear(len(cells))
    texts = [_field_column(field, by_header.get(columns.get(field.name, ""), absent)) for field in fields]
    sheet.rows = pl.DataFrame(texts).with_row_index("row", 1).filter(is_data)
    for field in fields:
        if field.required:
            sheet.require(field.name)
    return sheet


def _score(row: Row, fields: Sequence[Field], chosen: Mapping[str, str]) -> tuple[bool, int, int]:
    """How much a row looks like the header."""
    cells = [cell for cell in row[: limits.COLUMNS] if cell and cell.strip()]
    found = headers.match(cells, fields, chosen)
    return all(field.name in found for field in fields if field.required) and bool(found), len(found), len(cells)


def _find_header(grid: Grid, fields: Sequence[Field], chosen: Mapping[str, str]) -> tuple[int, Row]:
    """The header's row number, and its cells."""
    if grid.header is not None:
        return 0, grid.header
    number, row = max(enumerate(grid.cells.head(TOP_ROWS).rows(), 1), key=lambda top: _score(top[1], fields, chosen))
    is_by_place = any(re.fullmatch(r"#\d+", header) for header in chosen.values())
    has_no_header = is_by_place and not _score(row, fields, chosen)[1]
    return (0, [None] * len(row)) if has_no_header else (number, row)


def _join_date_parts(
    by_header: dict[str, pl.Series], columns: dict[str, str], fields: Sequence[Field], chosen: Mapping[str, str]
) -> list[str]:
    """Give a date that has no column one made of Year, Month and Day. Returns the headers that it took."""
    wanted = [field.name for field in fields if field.in_parts and field.name not in {*columns, *chosen}]
    parts = headers.match([header for header in by_header if header not in columns.values()], DATE_PARTS, {})
    if not wanted or "year" not in parts:
        return []
    year, month, day = (
        pl.lit(by_header[parts[part.name]]) if part.name in parts else pl.lit(None, pl.String) for part in DATE_PARTS
    )
    in_digits = pl.concat_str(year, month.str.zfill(2), day.str.zfill(2), separator="-", ignore_nulls=True)
    in_words = pl.concat_str(day, month, year, separator=" ", ignore_nulls=True)
    joined = pl.when(year.is_not_null()).then(pl.when(month.str.contains(r"^\d+$")).then(in_digits).otherwise(in_words))
    header = columns[wanted[0]] = " + ".join(parts.values())
    by_header[header] = pl.select(joined).to_series()
    return list(parts.values())


def _choose_grid(
    path: Path, grids: Sequence[Grid], scores: Sequence[tuple[bool, int, int]], wanted: str | None, about: str
) -> int:
    names = [words(grid.sheet or "") for grid in grids]
    if wanted and grids[0].sheet:
        if words(wanted) not in names:
            raise FundcastError(f'{path} has no sheet "{wanted}"; it has {", ".join(str(g.sheet) for g in grids)}')
        return names.index(words(wanted))
    merits = [
        (fits, bool(about) and about in name, found) for (fits, found, _), name in zip(scores, names, strict=True)
    ]
    best = [index for index, merit in enumerate(merits) if merit == max(merits)]
    if len(best) > 1 and max(merits)[0]:
        raise FundcastError(
            f"{path} has several such sheets: choose {' or '.join(str(grids[i].sheet) for i in best)} with --sheet"
        )
    return best[0]


def _require(
    path: Path, names: Sequence[str], columns: Mapping[str, str], fields: Sequence[Field], chosen: Mapping[str, str]
) -> None:
    listed = ", ".join(name[:40] for name in names[:40])
    for name, header in chosen.items():
        if header and name not in columns:
            raise FundcastError(f'{path} has no column "{header}" for --column {name}; its columns are {listed}')
    for field in fields:
        if field.required and field.name not in columns:
            raise FundcastError(
                f"{path} has no column for {field.name} among {listed}: name it with --column {field.name}=HEADER"
            )


def _cleaned(path: Path, column: pl.Series) -> pl.Series:
    too_long = (column.str.len_chars() > limits.CELL_CHARACTERS).arg_true()
    if len(too_long):
        raise FundcastError(
            f"{path} is past the limit of {limits.CELL_CHARACTERS:,} characters in a cell, in row {too_long[0] + 1}"
        )
    escaped = column.filter(column.str.contains("\\", literal=True)).unique()
    if len(escaped):
        column = column.replace(escaped, [_unescaped(text) for text in escaped])
    # Spreadsheets guard text as '=A1 or ="007".
    column = column.str.replace_all(_INVISIBLE, "").str.strip_chars()
    column = column.str.replace(r"""^(?:'([=+\-@].*)|="(.*)")$""", "${1}${2}").str.normalize("NFC")
    return column.replace("", None)


def _unescaped(text: str) -> str:
    r"""Mend text that a script wrote as Python prints bytes: `Faaso\xe2\x80\x99s`."""
    text = _ESCAPED_BYTES.sub(lambda run: bytes.fromhex(re.sub(r"\\+x", "", run[0])).decode(errors="replace"), text)
    return re.sub(r"\\+'", "'", text).replace("\\\\n", " ")


def _field_column(field: Field, text: pl.Series) -> pl.Series:
    return (text if field.lines else text.str.replace_all(r"\s\s+|[^\S ]", " ")).alias(field.name)


def _data_rows(sheet: Sheet, cells: pl.DataFrame, header_row: int, width: int) -> pl.Series:
    number = pl.int_range(1, len(cells) + 1, eager=True)
    is_filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series() & (number > header_row)
    if header_row > 1:
        sheet.format += f", header in row {header_row}"
    left_out = _totals_and_footers(cells, is_filled)
    if header_row:
        repeats = cells.select(pl.all_horizontal(pl.all().eq_missing(pl.all().get(header_row - 1)))).to_series()
        left_out += number.filter(repeats & is_filled).to_list()
    if left_out:
        sheet.notes.append(f"left out as a total, footer or repeated header: {row_list(left_out)}")
    is_data = is_filled & ~number.is_in(left_out)
    if width < cells.width:
        overflows = cells[:, width:].select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        cause = f"has more cells than the header's {width}: put quotation marks round a value that holds the separator"
        sheet.problems |= dict.fromkeys(number.filter(overflows & is_data), cause)
    return is_data


def _totals_and_footers(cells: pl.DataFrame, is_filled: pl.Series) -> list[int]:
    def filled(index: int) -> list[str]:
        return [cell for cell in cells.row(index) if cell is not None]

    labelled = cells.select(pl.coalesce(pl.all()).str.contains(_TOTAL)).to_series() & is_filled
    indices = [index for index in labelled.arg_true() if (sums := filled(index)[1:]) and all(map(is_money, sums))]
    for index in reversed(is_filled.arg_true()[1:].tail(FOOTER_ROWS).to_list()):
        first, *others = filled(index)
        is_bare_sum = cells.row(index)[0] is None and is_money(first)
        if index not in indices and (
            others or not (_FOOTER.match(first) or is_bare_sum or (labelled[index] and cells.width > 1))
        ):
            break
        indices.append(index)
    return [index + 1 for index in {*indices, *_closing_block(cells, is_filled)}]


def _closing_block(cells: pl.DataFrame, is_filled: pl.Series) -> list[int]:
    """A CRM ends a report with an empty row and a few lines, some of which could pass for names."""
    last = is_filled.arg_true().tail(FOOTER_ROWS + 1).to_list()
    block = next((last[at:] for at in range(len(last) - 1, 0, -1) if last[at] - last[at - 1] > 1), [])
    lines = [[cell for cell in cells.row(index) if cell is not None] for index in block]
    is_small_print = [bool(_FOOTER.match(first)) for first, *_ in lines]
    holds_data = any(len(line) > 1 and not is_print for line, is_print in zip(lines, is_small_print, strict=True))
    return block if sum(is_small_print) > 1 and not holds_data else []


def _refuse_twins(sheet: Sheet, cells: Mapping[str, pl.Series], chosen: Mapping[str, str]) -> None:
    for name, header in sheet.columns.items():
        twins = [other for other in sheet.unused if other.lower() == f"{header.lower()} #2"]
        if twins and name not in chosen and not cells[twins[0]].equals(cells[header]):
            raise FundcastError(
                f'{sheet.path} has two columns headed "{header}": choose one with '
                f'--column "{name}={header}" or --column "{name}={twins[0]}"'
            )
