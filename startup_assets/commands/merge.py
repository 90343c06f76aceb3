from typing import Annotated

import typer

from startup_assets.terminal import say


def main(
    duplicate: Annotated[str, typer.Argument(help="The company that goes: its id, name or website")],
    into: Annotated[str, typer.Argument(help="The company that stays")],
) -> None:
    """Make two companies one, with the facts of both."""
    from startup_assets.importing.edits import merge
    from startup_assets.store import Store

    say(merge(Store.open(), duplicate, into))
