from datetime import date
from functools import partial
from typing import Annotated

import typer

from startup_assets.errors import FundcastError
from startup_assets.terminal import parse_day, say


def main(
    since: Annotated[date, typer.Option(parser=parse_day, metavar="YYYY-MM-DD", help="The first day to collect")],
    source: Annotated[list[str] | None, typer.Option(help="Only this source; may be repeated")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would take")] = False,
) -> None:
    """Collect dated history from the sources that keep it. If stopped, it goes on from there next time."""
    from startup_assets.collecting.backfill import backfill, estimate, seconds_for
    from startup_assets.store import Store

    store, names = Store.open(), source or []
    plans = estimate(store, since, names)
    for plan in plans:
        if plan.tasks:
            say(f"{plan.source.name}: {_effort(plan.requests, plan.seconds)}")
        else:
            skipped = plan.skipped and f"skipped: {plan.skipped}"
            say(f"{plan.source.name}: {plan.error or skipped or 'nothing to collect'}")
    if any(plan.tasks for plan in plans):
        say(f"In all: {_effort(sum(plan.requests for plan in plans), seconds_for(plans))}")
    if dry_run:
        return
    outcomes = backfill(store, since, names, partial(say, err=True))
    for outcome in outcomes:
        if outcome.tasks or outcome.problem:
            say(outcome.describe())
    if failed := [outcome.source.name for outcome in outcomes if outcome.problem]:
        raise FundcastError(f"{', '.join(failed)} did not finish; what was read is stored, and another run goes on")


def _effort(requests: int, seconds: float) -> str:
    minutes = seconds / 60
    time = f"{minutes / 60:,.1f} hours" if minutes > 90 else f"{minutes:.0f} minutes" if minutes >= 1.5 else "a minute"
    return f"about {requests:,} requests, which take about {time}"
