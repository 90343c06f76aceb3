"""Run the assets from the command line, in the Dagster instance that the web UI shows."""

import logging
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path

import dagster as dg
from filelock import FileLock

from startup_assets.assets.jobs import with_upstream
from startup_assets.dates import FIRST_PARTITION, today
from startup_assets.definitions import defs
from startup_assets.errors import DAMAGED_SQLITE, FundcastError
from startup_assets.store import Store
from startup_assets.store.files import atomically, naming_a_full_disk

INSTANCE_SETTINGS = """\
telemetry:
  enabled: false
nux:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 4
"""
# Dagster's capture of stderr relays it through `tail`, which loses the last step's lines and so its warnings.
UNCAPTURED = {
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
}


def dagster_home(store: Store) -> Path:
    """`DAGSTER_HOME`, or else an instance inside the store."""
    if chosen := os.environ.get("DAGSTER_HOME"):
        return Path(chosen)
    home = store.root / "dagster"
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"  # Dagster misses its settings file in a folder named with brackets
    # Dagster sets up its databases on first use, which two processes must not do at once.
    with FileLock(store.root / "dagster.lock"):
        if not (home / "dagster.yaml").exists():
            home.mkdir(exist_ok=True)
            dg.DagsterInstance.from_config(str(home)).dispose()
            with atomically(home / "dagster.yaml") as scratch:
                scratch.write_text(INSTANCE_SETTINGS, "utf-8")
    return home


@contextmanager
def opened_instance(store: Store) -> Iterator[dg.DagsterInstance]:
    with naming_a_full_disk(store.root):
        home = dagster_home(store)
    try:
        with naming_a_full_disk(home), dg.DagsterInstance.local_temp(str(home), overrides=UNCAPTURED) as instance:
            yield instance
    except Exception as error:
        if not DAMAGED_SQLITE.search(str(error)):
            raise
        raise FundcastError(
            f"Dagster's run history is damaged: delete history/ and schedules/ in {home}, which hold no fact or result"
        ) from error


def run(store: Store, group: str, day: date, tell: Callable[[str], object]) -> None:
    """Materialize a group, or `all`, with what it needs. `tell` hears of progress and warnings."""
    groups = sorted(defs.resolve_asset_graph().all_group_names)
    if group not in [*groups, "all"]:
        raise FundcastError(f"there is no group {group}; choose from {', '.join(groups)}, all")
    if not FIRST_PARTITION <= day <= today():
        raise FundcastError(f"the date must be between {FIRST_PARTITION} and today, {today()} (UTC)")
    selection = dg.AssetSelection.all() if group == "all" else with_upstream(group)
    run_id, failures = str(uuid.uuid4()), list[str]()
    with opened_instance(store) as instance:
        instance.add_event_listener(run_id, partial(_relay, tell=tell, failures=failures))
        result = defs.resolve_implicit_global_asset_job_def().execute_in_process(
            run_config={
                "resources": {"store": {"config": {"path": str(store.root), "takes_turns": True}}},
                "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
            },
            instance=instance,
            partition_key=day.isoformat(),
            asset_selection=sorted(selection.resolve(defs.resolve_asset_graph())),
            run_id=run_id,
            raise_on_error=False,
        )
    if not result.success:
        raise FundcastError(failures[0] if failures else "the run was stopped")


def _relay(entry: dg.EventLogEntry, tell: Callable[[str], object], failures: list[str]) -> None:
    event = entry.dagster_event
    if event is None:
        if int(entry.level) >= logging.INFO:
            tell(f"  {entry.user_message}")
    elif event.is_step_success:
        tell(f"{event.step_key} ({event.step_success_data.duration_ms / 1000:.1f} s)")
    elif event.is_step_materialization:
        if note := event.step_materialization_data.materialization.metadata.get("note"):
            tell(f"  {note.value}")
    elif event.event_type is dg.DagsterEventType.ASSET_CHECK_EVALUATION:
        check = event.asset_check_evaluation_data
        problem = f"{check.asset_key.to_user_string()}: {check.description}"
        if not check.passed and check.blocking and check.severity is dg.AssetCheckSeverity.ERROR:
            failures.append(problem)
        elif not check.passed:
            tell(f"  Warning: {problem}")
    elif event.is_step_failure and (error := event.step_failure_data.error):
        cause = error.cause or error
        lines = cause.message.removeprefix("dagster._core.definitions.events.Failure: ").strip().splitlines()
        failures.append(f"{event.step_key}: {lines[0]}")
        if os.environ.get("FUNDCAST_DEBUG"):
            tell(error.to_string())
