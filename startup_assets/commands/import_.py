from pathlib import Path
from typing import Annotated

import typer

from startup_assets.errors import FundcastError
from startup_assets.importing import kinds
from startup_assets.parsing.dates import DateOrder
from startup_assets.terminal import parse_day, say


def main(
    kind: Annotated[str, typer.Argument(help=", ".join(kinds.names()))],
    paths: Annotated[list[Path], typer.Argument(help="CSV, TSV, Excel, JSON Lines or Parquet files, or folders")],
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=HEADER", help="The column of a field; FIELD= reads none")
    ] = None,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="List unreadable rows, and take the rest")
    ] = False,
    date_order: Annotated[DateOrder | None, typer.Option(help="For dates such as 03/04/2024")] = None,
    decimal_mark: Annotated[str | None, typer.Option(metavar=".|,", help="For amounts such as 1.250M")] = None,
    currency: Annotated[str | None, typer.Option(metavar="CODE", help="Of amounts that name none")] = None,
    amount_unit: Annotated[
        str | None, typer.Option(metavar="UNIT", help="What a bare amount counts: 1, thousand, million, crore")
    ] = None,
    tracked_since: Annotated[
        str | None,
        typer.Option(
            metavar="founded|YYYY-MM-DD",
            help="When the companies enter the population; only for a list that was not chosen by who raised",
        ),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Of a text file, such as cp1251")] = None,
) -> None:
    """Add files to the store, and print what was understood of them."""
    from startup_assets.importing.job import BadRows, import_files
    from startup_assets.importing.options import Options
    from startup_assets.importing.summary import bad_rows, describe
    from startup_assets.store import Store

    if decimal_mark not in (None, ".", ","):
        raise FundcastError("--decimal-mark takes . or ,")
    options = Options(
        columns=dict(map(field_and_header, column or [])),
        skip_bad_rows=skip_bad_rows,
        date_order=date_order,
        decimal_mark=decimal_mark,
        currency=_currency(currency) if currency else None,
        amount_unit=_unit(amount_unit) if amount_unit else None,
        tracked_since=tracked_since
        if tracked_since in (None, "founded")
        else parse_day(str(tracked_since)).isoformat(),
        sheet=sheet,
        encoding=encoding,
    )
    try:
        results = import_files(Store.open(), kind, paths, options)
    except BadRows as error:
        if len(error.sheet.problems) > 1:
            say("\n".join(bad_rows(error.sheet)), err=True)
        raise
    say("\n".join(line for imported in results for line in describe(imported)))


def field_and_header(choice: str) -> tuple[str, str]:
    field, equals, header = choice.partition("=")
    if not equals:
        raise FundcastError(f"--column takes FIELD=HEADER, not {choice}")
    return field.strip(), header.strip()


def _currency(text: str) -> str | None:
    from startup_assets.parsing.money import parse_currency

    try:
        return parse_currency(text)
    except ValueError:
        raise FundcastError(f"--currency takes a code such as EUR, not {text}") from None


def _unit(text: str) -> int:
    from startup_assets.parsing.money import SCALES

    unit = int(text) if text.isdecimal() else SCALES.get(text.lower())
    if not unit:
        raise FundcastError(f"--amount-unit takes a number or a word such as million, not {text}")
    return unit
