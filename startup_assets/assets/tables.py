"""An asset and a check for each declared table."""

from collections.abc import Iterator, Sequence

import dagster as dg

from startup_assets.assets import collect
from startup_assets.assets.metadata import for_dagster
from startup_assets.assets.shared import PARTITIONS, StoreResource, plain_failures
from startup_assets.store import building
from startup_assets.store.catalog import Table, catalog
from startup_assets.store.checks import Verdict
from startup_assets.store.templates import built_together, upstream

CHECK = "rules"


@dg.asset(
    group_name="collect",
    partitions_def=PARTITIONS,
    deps=collect.assets,
    kinds={"parquet"},
    description="The batches of facts that this run reads. An import that ends later waits for the next run.",
)
def facts(context: dg.AssetExecutionContext, store: StoreResource) -> dg.MaterializeResult:
    with plain_failures():
        return dg.MaterializeResult(metadata=for_dagster(building.start(store.partition(context))))


def table_assets() -> list[dg.AssetsDefinition]:
    steps = [built_together(name) for name, table in catalog().items() if not table.is_fact]
    return [_step(tables) for tables in {tables[0].name: tables for tables in steps}.values()]


def _step(tables: Sequence[Table]) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name=tables[0].name,
        specs=[_spec(table) for table in tables],
        check_specs=[
            dg.AssetCheckSpec(CHECK, asset=table.name, blocking=True, partitions_def=PARTITIONS) for table in tables
        ],
        # Any one may be selected, though one function writes them all.
        can_subset=len(tables) > 1,
    )
    def step(
        context: dg.AssetExecutionContext, store: StoreResource
    ) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
        with plain_failures():
            partition = store.partition(context)
            metadata = for_dagster(building.build(partition, tables[0].name))
            verdicts = {dg.AssetKey(table.name): building.check(partition, table.name) for table in tables}
        for key, verdict in verdicts.items():
            if key in context.selected_asset_keys:
                yield dg.MaterializeResult(asset_key=key, metadata={**metadata, "dagster/row_count": verdict.rows})
                metadata.pop("note", None)  # said once
        for check in sorted(context.selected_asset_check_keys):
            yield _result(check.asset_key, verdicts[check.asset_key])

    return step


def _spec(table: Table) -> dg.AssetSpec:
    columns = [dg.TableColumn(each.name, each.sql_type, each.label or each.description) for each in table.columns]
    return dg.AssetSpec(
        table.name,
        deps=sorted({"facts" if catalog()[name].is_fact else name for name in upstream(table.name)} or {"facts"}),
        description=table.description + (f"\n\n```sql\n{table.sql}```" if table.sql else ""),
        group_name=table.group,
        kinds={"duckdb" if table.sql else "python"},
        partitions_def=PARTITIONS,
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
    )


def _result(key: dg.AssetKey, verdict: Verdict) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        asset_key=key,
        check_name=CHECK,
        passed=not (verdict.errors or verdict.warnings),
        severity=dg.AssetCheckSeverity.ERROR if verdict.errors else dg.AssetCheckSeverity.WARN,
        description=verdict.describe() or None,
    )
