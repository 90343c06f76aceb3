from startup_assets.terminal import say, show


def main() -> None:
    """Show what the store holds, how fresh it is, and which sources are working."""
    from startup_assets import status
    from startup_assets.store import Store

    store = Store.open()
    say(f"Store: {store.root}")
    for title, rows in status.overview(store).items():
        if not rows.is_empty():
            show(rows, title)
    for warning in status.warnings(store):
        say(f"\n{warning}")
