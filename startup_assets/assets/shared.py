"""What all assets share: their partitions, the store, and how results and errors reach the UI."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date

import dagster as dg
from dagster_duckdb import DuckDBResource
from pydantic import PrivateAttr

from startup_assets.dates import FIRST_PARTITION
from startup_assets.errors import FundcastError, explained
from startup_assets.runtime import tune_process
from startup_assets.store import Partition, Store, building
from startup_assets.store.database import Connect, cursors_of
from startup_assets.store.store import SectionT, settings_file

# Without this preview feature, a check would not record which date it checked.
warnings.filterwarnings("ignore", message=".*partitions_def.*", category=dg.PreviewWarning)

PARTITIONS = dg.DailyPartitionsDefinition(start_date=FIRST_PARTITION.isoformat(), timezone="UTC", end_offset=1)


class StoreResource(dg.ConfigurableResource):
    """The store, queried through an in-memory DuckDB."""

    duckdb: DuckDBResource
    path: str | None = None
    # On a cluster, a run's steps are in many processes, and Dagster's queue keeps a date's runs apart.
    takes_turns: bool = True

    _connect: Connect = PrivateAttr()
    _until_the_end: ExitStack = PrivateAttr()
    _has_turn: bool = PrivateAttr(default=False)

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator["StoreResource"]:
        tune_process()
        with self.duckdb.get_connection() as database, ExitStack() as self._until_the_end:
            self._connect = cursors_of(database)
            yield self

    def partition(self, context: dg.AssetExecutionContext) -> Partition:
        store = Store.open(self.path, self._connect)
        partition = Partition(store, date.fromisoformat(context.partition_key), progress=context.log.info)
        if self.takes_turns and not self._has_turn:
            self._until_the_end.enter_context(building.turn_at(partition))
            self._has_turn = True
        return partition


@contextmanager
def plain_failures() -> Iterator[None]:
    """An error that the user can mend fails the step with its message first."""
    try:
        yield
    except Exception as error:
        if message := explained(error):
            raise dg.Failure(message, allow_retries=False) from None
        raise


def setting_at_load(section: type[SectionT]) -> SectionT:
    """Settings that shape the definitions. These must load even from a faulty file, which the run then reports."""
    try:
        return section.load(settings_file())
    except FundcastError:
        return section.model_construct()
