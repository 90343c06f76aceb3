"""Where steps run: in the run's own process or, given a broker, on Celery workers."""

import dagster as dg

from startup_assets.assets.shared import setting_at_load
from startup_assets.settings.cluster import Cluster


def is_cluster() -> bool:
    return bool(setting_at_load(Cluster).broker)


def executor() -> dg.ExecutorDefinition:
    if not is_cluster():
        # A process for each step would cost ten times the steps' own work.
        return dg.in_process_executor
    from dagster_celery import celery_executor

    # Read when a run starts, so that the broker's password is not in the definitions that Dagster stores and shows.
    return dg.configured(celery_executor, config_schema={})(_celery)


def _celery(_: dict[str, object]) -> dict[str, object]:
    return setting_at_load(Cluster).celery_arguments()
