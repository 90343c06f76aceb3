"""How a source's run went, measured against what the source expects."""

from collections import Counter
from dataclasses import dataclass, field

from scrapers.messages import OK
from startup_assets.collecting.source import Finished, Source


@dataclass
class Outcome:
    source: Source
    skipped: str | None = None
    error: str | None = None
    excused: frozenset[str] = frozenset()
    excused_failures: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    records: int = 0
    requests: int = 0
    first_failure: str | None = None

    def count(self, finished: Finished) -> None:
        self.statuses[finished.status] += 1
        self.records += len(finished.records)
        if not finished.ok:
            self.excused_failures += finished.task.key in self.excused
            self.first_failure = self.first_failure or finished.note
        if finished.status == "crashed":
            self.error = self.error or f"the spider crashed on {finished.task.key}: {finished.note}"

    @property
    def tasks(self) -> int:
        return self.statuses.total()

    @property
    def failed(self) -> int:
        return self.tasks - self.statuses[OK]

    @property
    def problem(self) -> str | None:
        if self.error:
            return self.error
        if self.failed - self.excused_failures > self.source.max_failed_share * (self.tasks - self.excused_failures):
            return f"{self.failed:,} of {self.tasks:,} tasks failed; the first: {self.first_failure}"
        if self.tasks and self.records < self.source.min_records:
            return f"{self.records:,} records came, and at least {self.source.min_records:,} are expected"
        return None

    def describe(self) -> str:
        if self.skipped:
            return f"{self.source.name}: skipped: {self.skipped}"
        if self.problem:
            return f"{self.source.name}: {self.problem}"
        if not self.tasks:
            return f"{self.source.name}: nothing is due"
        failures = f", {self.failed:,} failed; the first: {self.first_failure}" if self.failed else ""
        return f"{self.source.name}: {self.records:,} records from {self.tasks:,} tasks{failures}"
