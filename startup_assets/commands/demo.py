import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from startup_assets.terminal import say


def main(
    folder: Annotated[Path, typer.Option(help="Where the demo keeps its store")] = Path("fundcast-demo"),
    companies: Annotated[int, typer.Option(min=20, max=5_000, help="How many companies to simulate")] = 250,
) -> None:
    """Run everything on a simulated world, from crawl to report. It contacts nothing outside this machine."""
    from startup_assets.dates import today
    from startup_assets.demo.run import run_demo
    from startup_assets.summary import print_results

    day = today()
    store = run_demo(folder.expanduser(), companies, day, partial(say, err=True))
    print_results(store.partition(day), "report")
    say("\nAll of this is simulated: the companies are invented, and the scores say nothing of real accuracy.")
    say(f"To look around: FUNDCAST_DATA={shlex.quote(str(store.root))} fundcast ui")
