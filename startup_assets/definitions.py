"""What Dagster loads."""

import dagster as dg
from dagster_duckdb import DuckDBResource

from startup_assets.assets import collect
from startup_assets.assets.executors import executor, is_cluster
from startup_assets.assets.jobs import daily_job, every_morning, study_job
from startup_assets.assets.shared import StoreResource
from startup_assets.assets.tables import facts, table_assets
from startup_assets.store.database import CONFIG

defs = dg.Definitions(
    assets=[*collect.assets, facts, *table_assets()],
    jobs=[daily_job, study_job],
    schedules=[every_morning],
    resources={
        "store": StoreResource(
            duckdb=DuckDBResource(database=":memory:", connection_config=CONFIG), takes_turns=not is_cluster()
        )
    },
    executor=executor(),
)
