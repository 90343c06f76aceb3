from pathlib import Path
from typing import Annotated

import typer

from startup_assets.terminal import Day, say


def main(
    table: Annotated[str, typer.Argument(help="forecast, funding_events, recommendations, portfolios or any other")],
    out: Annotated[Path, typer.Option(help="A .csv, .parquet or .xlsx file")],
    day: Day = None,
) -> None:
    """Write a table to a file, by default for the latest date that has it."""
    from startup_assets import exporting
    from startup_assets.store import Store, browsing

    rows, as_of = browsing.table(Store.open(), table, day)
    exporting.write(rows, out)
    say(f"Wrote {len(rows):,} rows of {table}{f' for {as_of}' if as_of else ''} to {out}")
