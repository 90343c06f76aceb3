"""Keep the store quick and small. Nothing here touches a committed fact."""

import shutil
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import polars as pl

from startup_assets.settings.store import StoreSettings
from startup_assets.store.catalog import catalog
from startup_assets.store.compaction import MOST_LOOSE_FILES, split_by_size
from startup_assets.store.facts import Facts
from startup_assets.store.partition import Partition

SECONDS_A_DAY = 86_400


def tidy(partition: Partition, facts: Facts) -> None:
    store = partition.store
    for table in sorted({table for batch in facts.batches for table in batch.rows}):
        _compact(partition, facts, table)
    # A day's grace, as another run may still be using what looks finished.
    _remove_older([*store.root.glob("facts/*/.*.partial"), *store.derived.glob("*/*/.*.partial")], days=1)
    _prune(partition)


def _prune(partition: Partition) -> None:
    store = partition.store
    bulky = [table.name for table in catalog().values() if table.group == "features"]
    tables = [path for path in store.derived.glob("partitions/*/*.parquet") if path.stem in bulky]
    unused = {path for path in tables if path.parent != partition.folder} | set(store.derived.glob("cache/*/*"))
    # `fundcast portfolio` reads the features behind the latest recommendations, however long ago they were made.
    for latest in map(store.partition, store.days_with("recommendations")[-1:]):
        unused.discard(latest.path_of("feature_matrix"))
        with suppress(pl.exceptions.PolarsError):  # a damaged file must not stop the run that would mend it
            unused -= {part.parent for part in latest.cached_parts("feature_matrix")}
    _remove_older(unused, store.settings(StoreSettings).keep_days)


def _compact(partition: Partition, facts: Facts, table: str) -> None:
    copy, rest = facts.copies.covering(table, facts.batches)
    loose, _ = split_by_size(table, rest)
    if len(loose) > MOST_LOOSE_FILES:
        files = [*([copy] if copy else []), *(facts.log.intact_file(table, batch) for batch in loose)]
        _remove_older([old for old in (facts.copies.folder / table).glob("*.parquet") if old != copy], days=1)
        with partition.database([]) as connection:
            facts.copies.write(connection, table, split_by_size(table, facts.batches)[0], files)


def _remove_older(paths: Iterable[Path], days: int) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - days * SECONDS_A_DAY:
                _remove(path)


def _remove(path: Path) -> None:
    if path.is_dir():
        # Renamed first, so that a kill cannot leave half of a model under its name.
        shutil.rmtree(path.rename(path.with_name(f"{uuid.uuid4().hex}.removed")))
    else:
        path.unlink()
