"""Decide what each source has left to do."""

import math
from dataclasses import dataclass, field
from datetime import date

from startup_assets.collecting.source import Source, Task
from startup_assets.errors import FundcastError
from startup_assets.settings.collect import Collect

SMALLEST_SLICE = 500


@dataclass(frozen=True)
class Plan:
    source: Source
    tasks: list[Task] = field(default_factory=list)
    skipped: str | None = None
    error: str | None = None
    # A few tasks that always fail, such as dead sites, must not raise the alarm on a day when only they are due.
    excused: frozenset[str] = frozenset()

    @property
    def requests(self) -> int:
        return sum(task.requests for task in self.tasks)

    @property
    def seconds(self) -> float:
        return self.source.store.settings(Collect).policy.pause(self.requests * self.source.seconds_per_request)


def plan(source: Source, since: date | None = None) -> Plan:
    """The tasks that are due today or, with `since`, the history that is still missing."""
    settings = source.store.settings(Collect)
    if not settings.enabled:
        return Plan(source, skipped="collection is off: set `enabled = true` under [collect]")
    if source.name in settings.skip:
        return Plan(source, skipped="it is listed in `skip` under [collect]")
    try:
        if advice := source.how_to_turn_on():
            return Plan(source, skipped=advice)
        return _due(source) if since is None else Plan(source, _uncovered(source, since))
    except FundcastError as error:
        return Plan(source, error=str(error))


def _due(source: Source) -> Plan:
    """Those never tried come first, then those that have waited longest."""
    tasks = list(source.daily_tasks())
    if not tasks:
        return Plan(source)
    last_tries = source.store.query(
        """
        SELECT task, max(collected_on), arg_max(status = 'ok', (collected_on, batch_id))
        FROM source_runs WHERE source = $source GROUP BY task
        """,
        {"source": source.name},
    ).rows()
    waited = {key: (source.day - day).days for key, day, _ in last_tries}
    failed = {key for key, _, succeeded in last_tries if not succeeded} & {task.key for task in tasks}
    due_again = [
        task
        for task in tasks
        if waited.get(task.key, -1) >= (source.retry_days if task.key in failed else source.every_days)
    ]
    due_again.sort(key=lambda task: -waited[task.key])
    if source.spreads_load:
        del due_again[max(SMALLEST_SLICE, math.ceil(len(tasks) / source.every_days)) :]
    excused = frozenset(failed if len(failed) <= source.max_failed_share * len(tasks) else ())
    return Plan(source, [task for task in tasks if task.key not in waited] + due_again, excused=excused)


def _uncovered(source: Source, since: date) -> list[Task]:
    tasks = list(source.history_tasks(since))
    if not tasks:
        return []
    covered: dict[str, list[tuple[date, date]]] = {}
    for key, first, last in source.store.query(
        """
        SELECT task, coalesce(covers_from, DATE '9999-01-01'), coalesce(covers_to, DATE '0001-01-01')
        FROM source_runs WHERE source = $source AND status = 'ok' ORDER BY ALL
        """,
        {"source": source.name},
    ).iter_rows():
        covered.setdefault(key, []).append((first, last))
    return [task for task in tasks if task.key not in covered or not _spans(covered[task.key], task)]


def _spans(periods: list[tuple[date, date]], task: Task) -> bool:
    """Whether the periods, in order of their first days, leave no gap in the task's."""
    if task.covers_from is None or task.covers_to is None:
        return True
    reached = task.covers_from.toordinal() - 1
    for first, last in periods:
        if first.toordinal() <= reached + 1:
            reached = max(reached, last.toordinal())
    return reached >= task.covers_to.toordinal()
