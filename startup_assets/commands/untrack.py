from typing import Annotated

import typer

from startup_assets.terminal import say


def main(companies: Annotated[list[str], typer.Argument(help="Ids, names or websites")]) -> None:
    """Leave companies out of collection and forecasts. Their facts stay."""
    from startup_assets.importing.edits import set_tracking
    from startup_assets.store import Store

    say("\n".join(set_tracking(Store.open(), companies, tracked=False)))
