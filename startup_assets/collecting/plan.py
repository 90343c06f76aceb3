"""Decide what each source has left to do."""

from dataclasses import dataclass, field
from datetime import date

from startup_assets.collecting.source import Source, Task
from startup_assets.errors import FundcastError
from startup_assets.settings.collect import Collect


@dataclass(frozen=True)
class Plan:
    source: Source
    tasks: list[Task] = field(default_factory=list)
    skipped: str | None = None
    error: str | None = None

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
        return Plan(source, _due(source) if since is None else _uncovered(source, since))
    except FundcastError as error:
        return Plan(source, error=str(error))


def _due(source: Source) -> list[Task]:
    """Those never tried come first, then those that have waited longest."""
    tasks = list(source.daily_tasks())
    if not tasks:
        return []
    history = source.store.query(
        """
        SELECT task, max(collected_on), max(collected_on + if(status = 'ok', $every, $retry)::INTEGER)
        FROM source_runs WHERE source = $source GROUP BY task
        """,
        {"source": source.name, "every": source.every_days, "retry": source.retry_days},
    ).rows()
    tried_on = {key: tried for key, tried, _ in history}
    resting = {key for key, _, due_on in history if due_on > source.day}
    return sorted((t for t in tasks if t.key not in resting), key=lambda task: tried_on.get(task.key, date.min))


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
