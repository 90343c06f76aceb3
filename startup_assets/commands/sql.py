from pathlib import Path
from typing import Annotated

import typer

from startup_assets.terminal import Day, say, show

SHOWN_ROWS = 1000


def main(
    query: Annotated[str, typer.Argument(help="A SELECT in DuckDB's SQL, on any table by name, or SHOW TABLES")],
    day: Day = None,
    out: Annotated[Path | None, typer.Option(help="Write all rows to a .csv, .parquet or .xlsx file")] = None,
) -> None:
    """Query the facts and the tables of one date, by default the latest."""
    from startup_assets.store import Store, browsing

    rows = browsing.query(Store.open(), query, day)
    if out:
        from startup_assets import exporting

        exporting.write(rows, out)
        say(f"Wrote {len(rows):,} rows to {out}")
        return
    show(rows.head(SHOWN_ROWS))
    if len(rows) > SHOWN_ROWS:
        say(f"These are the first {SHOWN_ROWS:,} of {len(rows):,} rows; --out FILE writes them all.", err=True)
