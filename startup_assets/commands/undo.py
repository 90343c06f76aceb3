from typing import Annotated

import typer

from startup_assets.terminal import say, show


def main(
    batch: Annotated[str | None, typer.Argument(help="A batch's id, an imported file's name, or last")] = None,
) -> None:
    """Take back an import or an edit; with no argument, list them."""
    from startup_assets.importing import edits
    from startup_assets.store import Store

    store = Store.open()
    if batch is not None:
        say("\n".join(edits.undo(store, batch)))
    elif len(history := edits.history(store)):
        show(history)
        say("\nNothing was undone. Name one: fundcast undo BATCH, fundcast undo FILE or fundcast undo last.")
    else:
        say("There is no import or edit to undo.")
