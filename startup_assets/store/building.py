"""Build one derived table, and check it against its declaration."""

import pkgutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from filelock import FileLock, Timeout

from startup_assets.store import checks, housekeeping, sql_models
from startup_assets.store.catalog import catalog
from startup_assets.store.files import sealing
from startup_assets.store.partition import Built, Metadata, Partition
from startup_assets.store.templates import built_together, parquet, upstream


def turn_at(partition: Partition) -> AbstractContextManager[object]:
    """Two runs of one date at once would mix their facts in its tables, so the second waits."""
    lock = FileLock(partition.file("run.lock"), thread_local=False)
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        partition.progress(f"Waiting for another run of {partition.day} to end")
        return lock.acquire()


def start(partition: Partition) -> Metadata:
    """Fix the facts from which the partition's tables will be built."""
    facts = partition.pin_facts()
    housekeeping.tidy(partition, facts)
    return {"batches": len(facts.batches)}


def build(partition: Partition, name: str) -> Metadata:
    """Write the table, with any that the same function builds."""
    table = catalog()[name]
    partition = replace(partition, readable=upstream(name))
    if table.built_by is None:
        with sealing(partition.path_of(name)):
            sql_models.run(partition, table)
        return {}
    # Resolved only now, so that loading the definitions imports no model library.
    result = pkgutil.resolve_name(table.built_by)(partition)
    built = Built({name: result}) if isinstance(result, pl.DataFrame) else result
    for sibling in built_together(name):
        partition.write(sibling.name, built.tables[sibling.name])
    return built.metadata


def steps_to(*names: str) -> list[str]:
    """The tables to build for these, each after those that it reads. One stands for all that are built with it."""
    steps: dict[str, str] = {}

    def visit(name: str) -> None:
        step = catalog()[name].built_by or name
        if step not in steps and not catalog()[name].is_fact:
            for earlier in upstream(name):
                visit(earlier)
            steps[step] = name

    for name in names:
        visit(name)
    return list(steps.values())


@dataclass(frozen=True, kw_only=True)
class _Draft(Partition):
    scratch: Path

    @property
    def folder(self) -> Path:
        return self.scratch


@contextmanager
def draft(partition: Partition, name: str) -> Iterator[Partition]:
    """A table and all that it needs, built from the facts of the moment and thrown away: it is no run."""
    with TemporaryDirectory() as scratch:
        drafted = _Draft(partition.store, partition.day, scratch=Path(scratch))
        drafted.pin_facts()
        for step in steps_to(name):
            build(drafted, step)
        yield drafted


def check(partition: Partition, name: str) -> checks.Verdict:
    """The verdict on a table's settled snapshots is cached, as they are."""
    table = catalog()[name]

    def of_files(*files: Path) -> checks.Verdict:
        with partition.database([]) as connection:
            return checks.check(connection, table, f"({parquet(*files)})")

    verdict = of_files(partition.path_of(name))
    if parts := partition.cached_parts(name):
        inputs = [table, parts[0].parent.name]
        settled = partition.store.remembered("verdicts", inputs, [checks], lambda: asdict(of_files(*parts)))
        verdict += checks.Verdict(**settled)
    return verdict
