from pathlib import Path
from typing import Annotated

import typer

from startup_assets.errors import FundcastError
from startup_assets.terminal import Day, say


def main(
    answers: Annotated[Path | None, typer.Argument(help="A filled-in sheet to read back")] = None,
    out: Annotated[Path, typer.Option(help="The sheet to write: .xlsx or .csv")] = Path("audit.xlsx"),
    size: Annotated[int, typer.Option(min=1, help="Rows in each of the three samples")] = 200,
    seed: Annotated[int, typer.Option(min=0, help="Another seed draws other rows")] = 0,
    day: Day = None,
) -> None:
    """Draw samples of the labels to check, or read the answers back."""
    from startup_assets import exporting
    from startup_assets.commands import import_
    from startup_assets.corrections.audit import draw
    from startup_assets.store import Store

    if answers:
        import_.main("corrections", [answers])
        return
    exporting.check_ending(out)
    if out.exists():
        raise FundcastError(f"{out} exists and may hold answers: read it with `fundcast audit {out}`, or choose --out")
    store = Store.open()
    partition = store.partition(day) if day else store.latest_partition("backtest_scores")
    sheet = draw(partition, size, seed)
    if sheet.is_empty():
        raise FundcastError(f"there is nothing to check: no company was tracked on {partition.day}")
    exporting.write(sheet, out)
    detected, undetected, top = ((sheet["sample"] == name).sum() for name in ("detected", "undetected", "top"))
    say(
        f"Wrote {out} for {partition.day}: detected rounds ({detected}), companies without one in a year "
        f"({undetected}), and the backtest's top ({top}).\n"
        f"Write yes or no under `answer`; for a missed round, also its date. Then run `fundcast audit {out}`."
    )
