"""Collect dated history from the sources that keep it."""

from collections.abc import Sequence
from datetime import date

from startup_assets.collecting.outcome import Outcome
from startup_assets.collecting.plan import Plan, plan
from startup_assets.collecting.run import Progress, collect
from startup_assets.collecting.source import Source, all_sources
from startup_assets.collecting.timelines import TimelineSource
from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.store import Store


def sources_with_history(store: Store, names: Sequence[str] = ()) -> list[Source]:
    found = {
        source.name: source
        for source in all_sources(store, today())
        if type(source).history_tasks is not Source.history_tasks
    }
    if unknown := set(names) - set(found):
        raise FundcastError(f"{min(unknown)} is not a source with history; those are {', '.join(found)}")
    return [source for name, source in found.items() if not names or name in names]


def estimate(store: Store, since: date, names: Sequence[str] = ()) -> list[Plan]:
    if since > today():
        raise FundcastError(f"{since} is in the future")
    return [plan(source, since) for source in sources_with_history(store, names)]


def seconds_for(plans: Sequence[Plan]) -> float:
    """The waves follow each other, and the sources of one wave run side by side."""
    return sum(
        max((each.seconds for each in plans if _waits_for_sites(each.source) == wave), default=0)
        for wave in (False, True)
    )


def backfill(
    store: Store, since: date, names: Sequence[str] = (), progress: Progress = lambda _: None
) -> list[Outcome]:
    sources = sources_with_history(store, names)
    return [
        outcome
        for wave in (False, True)
        for outcome in collect([source for source in sources if _waits_for_sites(source) == wave], since, progress)
    ]


def _waits_for_sites(source: Source) -> bool:
    """Archived pages tell which accounts a company had, and since when."""
    return isinstance(source, TimelineSource) and source.finds_handles_on_sites
