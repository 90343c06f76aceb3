from pathlib import Path
from typing import Annotated

import typer

from startup_assets.errors import FundcastError
from startup_assets.parsing.dates import DateOrder
from startup_assets.terminal import say


def main(
    files: Annotated[list[Path], typer.Argument(help="Files or folders of headlines: a title and, to merge, a date")],
    companies: Annotated[Path, typer.Option(help="The list of companies to link the events to")],
    out: Annotated[Path, typer.Option(help="A .csv, .parquet or .xlsx file")],
    merge: Annotated[bool, typer.Option("--merge", help="Write each funding round once, and no other event")] = False,
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=HEADER", help="The column of title, published_at or url")
    ] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="For dates such as 03/04/2024")] = None,
) -> None:
    """Read funding rounds and other events out of headlines, without a store."""
    from startup_assets import exporting
    from startup_assets.commands.import_ import field_and_header
    from startup_assets.events.files import extract, merged_rounds, read_companies
    from startup_assets.importing.options import Options

    def warn(text: str) -> None:
        say(text, err=True)

    exporting.check_ending(out)
    if out.resolve() in {path.resolve() for path in [*files, companies]}:
        raise FundcastError(f"--out would overwrite {out}, which is an input")
    options = Options(columns=dict(map(field_and_header, column or [])), date_order=date_order)
    listed = read_companies(companies, warn)
    events = extract(files, listed, options, warn, dated=merge)
    rows = merged_rounds(events, listed) if merge else events
    exporting.write(rows, out)
    kind = "rounds" if merge else "events"
    say(f"Wrote {len(rows):,} {kind} to {out}, {rows['company_id'].count():,} of them of listed companies.")
    if doubts := events["doubt"].count():
        where = "are left out; run without --merge to see them" if merge else "have no company_id; see the column doubt"
        say(f"{doubts:,} doubtful links {where}.")
