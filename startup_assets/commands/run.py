from functools import partial
from typing import Annotated

import typer

from startup_assets.terminal import Day, say


def main(
    group: Annotated[
        str, typer.Argument(help="collect, events, features, forecast, investors, report, study or all")
    ] = "report",
    day: Day = None,
) -> None:
    """Materialize a group of assets and all that it needs, by default for today."""
    from startup_assets import runner
    from startup_assets.dates import today
    from startup_assets.store import Store
    from startup_assets.summary import print_results

    store = Store.open()
    day = day or today()
    runner.run(store, group, day, tell=partial(say, err=True))
    print_results(store.partition(day), group)
