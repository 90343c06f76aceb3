"""What Dagster costs around our steps, against the same graph with empty bodies; and the CLI's start."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import date
from unittest.mock import patch

import dagster as dg

from benchmarks.measuring import FUNDCAST, command, judge, print_table, scratch_store, timed
from startup_assets import runner
from startup_assets.assets.jobs import with_upstream
from startup_assets.definitions import defs
from startup_assets.demo.world import simulate
from startup_assets.store import Store, building

DAY = date(2025, 9, 15)


def hollow(step: dg.AssetsDefinition) -> dg.AssetsDefinition:
    """The step's assets, dependencies and checks, with nothing behind them."""
    specs = [
        dg.AssetSpec(spec.key, deps=spec.deps, group_name=spec.group_name, partitions_def=spec.partitions_def)
        for spec in step.specs
    ]

    @dg.multi_asset(name=step.op.name, specs=specs, check_specs=list(step.check_specs))
    def empty() -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
        for spec in specs:
            yield dg.MaterializeResult(asset_key=spec.key)
        for check in step.check_specs:
            yield dg.AssetCheckResult(asset_key=check.asset_key, check_name=check.name, passed=True)

    return empty


def empty_run(store: Store, steps: list[dg.AssetsDefinition]) -> None:
    with dg.DagsterInstance.from_config(str(runner.dagster_home(store))) as instance:
        dg.materialize(
            steps,
            selection=with_upstream("report"),
            partition_key=str(DAY),
            instance=instance,
            run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
        )


def seconds_around_bodies(store: Store) -> float:
    inside = []

    def clocked(body: Callable) -> Callable:
        def run(*arguments: object) -> object:
            result, seconds = timed(lambda: body(*arguments))
            inside.append(seconds)
            return result

        return run

    with ExitStack() as patches:
        for name in ("start", "build", "check"):
            patches.enter_context(patch.object(building, name, clocked(getattr(building, name))))
        started = time.perf_counter()
        runner.run(store, "report", DAY, tell=lambda line: None)
        return time.perf_counter() - started - sum(inside)


def main() -> None:
    with scratch_store() as store:
        simulate(200, seed=11, last_day=DAY).commit(store)
        ours = min(seconds_around_bodies(store) for _ in range(3))
        hollow_steps = [hollow(step) for step in defs.assets]
        _, empty = timed(lambda: empty_run(store, hollow_steps), repeats=3)
        our_start = min(command(store, *FUNDCAST, "--help").seconds for _ in range(10))
        bare_start = min(command(store, sys.executable, "-c", "import typer").seconds for _ in range(10))
    print_table(
        "Overheads, in seconds",
        [
            {"what": "orchestration / empty graph", "ours": ours, "bare": empty, "ratio": ours / empty},
            {"what": "--help / import typer", "ours": our_start, "bare": bare_start, "ratio": our_start / bare_start},
        ],
    )
    judge("orchestration over the empty graph", ours / empty, at_most=1.3)
    judge("--help over import typer", our_start / bare_start, at_most=3)


if __name__ == "__main__":
    main()
