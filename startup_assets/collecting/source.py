"""What a source declares: whether it is set up, its tasks, how its records become facts, and what it expects."""

import importlib
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

import polars as pl

from scrapers.messages import OK
from startup_assets.collecting import sources
from startup_assets.errors import FundcastError
from startup_assets.settings.collect import Collect
from startup_assets.store import Store


@dataclass(frozen=True)
class Task:
    """A piece of work that is stored whole or not at all, and so the unit in which a crawl resumes."""

    key: str  # names the work within its source, and is the same from day to day
    input: Any  # what the spider's `read` is given
    company_id: str | None = None
    covers_from: date | None = None
    covers_to: date | None = None
    requests: int = 1  # a guess, for estimates


@dataclass(frozen=True)
class Finished:
    task: Task
    records: list[Any]
    status: str = OK
    note: str | None = None

    @property
    def ok(self) -> bool:
        return self.status == OK


class Source:
    name: ClassVar[str]
    spider: ClassVar[str]  # "module:Class", a TaskSpider
    every_days = 1  # how long a daily task that succeeded rests
    retry_days = 0  # and one that failed
    spreads_load = False  # whether tasks that fall due together are spread over `every_days`
    seconds_per_request = 1.0  # for estimates
    max_failed_share = 0.5
    min_records = 0  # in a run that has tasks

    def __init__(self, store: Store, day: date) -> None:
        self.store = store
        self.day = day

    @property
    def lock_name(self) -> str:
        """Only one run at a time collects under this name."""
        return self.name

    def how_to_turn_on(self) -> str | None:
        """One line for the user, or None if the source is set up."""
        return None

    def daily_tasks(self) -> Iterable[Task]:
        """All of them: those that are not due are left out afterwards."""
        return ()

    def history_tasks(self, since: date) -> Iterable[Task]:
        """All of them: those whose key and period are already covered are left out afterwards."""
        return ()

    def spider_options(self) -> Mapping[str, Any]:
        """Attributes for the spider. Keys belong here and not in tasks, as options never touch the disk."""
        return {}

    def trusted_urls(self) -> Sequence[str]:
        """Servers that the user named in the settings, and which may therefore be private."""
        return ()

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        """The fact tables for a stretch of tasks, failed ones too. `source` and `known_on` default to name and day."""
        raise NotImplementedError

    def coverage(self, finished: Finished) -> tuple[date | None, date | None]:
        """The period that a task really read, for sources that may reach less far back than they were asked to."""
        return finished.task.covers_from, finished.task.covers_to


def all_sources(store: Store, day: date) -> list[Source]:
    modules = [importlib.import_module(f"{sources.__name__}.{m.name}") for m in pkgutil.iter_modules(sources.__path__)]
    found = {
        member.name: member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, Source) and hasattr(member, "name")
    }
    if unknown := set(store.settings(Collect).skip) - set(found):
        raise FundcastError(f"`skip` under [collect] names {min(unknown)}; the sources are {', '.join(sorted(found))}")
    return [found[name](store, day) for name in sorted(found)]
