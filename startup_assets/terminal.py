"""What commands print, and the options that they share. Text is never read as markup or as escape codes."""

import re
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    import polars as pl

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text} is not a date written as YYYY-MM-DD") from None


Day = Annotated[date | None, typer.Option("--date", parser=parse_day, metavar="YYYY-MM-DD", help="The prediction date")]


def say(text: str = "", *, err: bool = False) -> None:
    typer.echo(CONTROL_CHARACTERS.sub(" ", text), err=err)


def show(frame: "pl.DataFrame", title: str | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name, kind in frame.schema.items():
        table.add_column(Text(name), justify="right" if kind.is_numeric() else "left", overflow="fold")
    for row in frame.iter_rows():
        table.add_row(*(Text(CONTROL_CHARACTERS.sub(" ", cell_text(value))) for value in row))
    if title:
        say(f"\n{title}")
    console = Console()
    # A pipe has no width, and a program that reads one wants each row on one line.
    (console if console.is_terminal else Console(width=10_000)).print(table)


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3f}"
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return "" if value is None else str(value)
