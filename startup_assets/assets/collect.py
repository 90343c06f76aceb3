"""The assets that bring in facts from outside: the websites, in shards, and then every other source."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

import dagster as dg
import polars as pl

from startup_assets.assets.metadata import for_dagster
from startup_assets.assets.shared import PARTITIONS, StoreResource, plain_failures, setting_at_load
from startup_assets.collecting.outcome import Outcome
from startup_assets.collecting.run import collect
from startup_assets.collecting.source import Source, all_sources
from startup_assets.collecting.sources.websites import LiveSites
from startup_assets.dates import today
from startup_assets.settings.collect import Collect
from startup_assets.store import Store

CHECK = "sources_answered"


def _collector(
    name: str,
    description: str,
    sources: Callable[[Store, date], Sequence[Source]],
    after: Sequence[dg.AssetsDefinition],
) -> dg.AssetsDefinition:
    @dg.asset(
        name=name,
        description=description,
        deps=after,
        group_name="collect",
        kinds={"scrapy"},
        partitions_def=PARTITIONS,
        check_specs=[dg.AssetCheckSpec(CHECK, asset=name, partitions_def=PARTITIONS)],
    )
    def step(context: dg.AssetExecutionContext, store: StoreResource) -> dg.MaterializeResult:
        with plain_failures():
            partition = store.partition(context)
            is_live = partition.day == today() and partition.store.settings(Collect).enabled
            outcomes = collect(sources(partition.store, partition.day), progress=context.log.info) if is_live else []
        for outcome in outcomes:
            if not outcome.problem and (outcome.tasks or outcome.skipped):
                context.log.info(outcome.describe())
        return _result(outcomes)

    return step


def _result(outcomes: Sequence[Outcome]) -> dg.MaterializeResult:
    problems = [outcome.describe() for outcome in outcomes if outcome.problem]
    rows = [
        {"source": each.source.name, "tasks": each.tasks, "failed": each.failed, "records": each.records}
        | {"requests": each.requests, "outcome": each.describe()}
        for each in outcomes
    ]
    idle = "Nothing was collected: that happens only for today's date, and only while [collect] is enabled."
    check = dg.AssetCheckResult(
        check_name=CHECK, passed=not problems, severity=dg.AssetCheckSeverity.WARN, description="; ".join(problems)
    )
    return dg.MaterializeResult(
        metadata=for_dagster({"sources": pl.DataFrame(rows) if rows else idle}), check_results=[check]
    )


def _shard(store: Store, day: date, shard: int, shards: int) -> list[Source]:
    return [LiveSites(store, day, shard, shards)]


def _services(store: Store, day: date) -> list[Source]:
    return [source for source in all_sources(store, day) if not isinstance(source, LiveSites)]


def collectors(shards: int) -> list[dg.AssetsDefinition]:
    websites = [
        _collector(
            "websites" if shards == 1 else f"websites_{shard + 1}",
            "Reads the company websites that are due.",
            partial(_shard, shard=shard, shards=shards),
            after=[],
        )
        for shard in range(shards)
    ]
    # One step, so that no service hears from two workers. It uses the accounts and numbers found on the websites.
    services = _collector("services", "Asks feeds, registers, search and social networks.", _services, after=websites)
    return [*websites, services]


assets = collectors(setting_at_load(Collect).shards)
