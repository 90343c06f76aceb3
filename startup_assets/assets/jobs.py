"""The jobs, and the schedule that runs each morning."""

from datetime import UTC

import dagster as dg


def with_upstream(group: str) -> dg.AssetSelection:
    return dg.AssetSelection.groups(group).upstream()


daily_job = dg.define_asset_job(
    "daily",
    with_upstream("report"),
    description="Collect, forecast and write the report for one date.",
)
study_job = dg.define_asset_job(
    "study", with_upstream("study"), description="Compare the paper's models with the daily forecast."
)


@dg.schedule(
    job=daily_job, cron_schedule="0 5 * * *", execution_timezone="UTC", default_status=dg.DefaultScheduleStatus.RUNNING
)
def every_morning(context: dg.ScheduleEvaluationContext) -> dg.RunRequest:
    """Runs today's partition, the only one for which collectors go to the network."""
    day = context.scheduled_execution_time.astimezone(UTC).date().isoformat()
    return dg.RunRequest(run_key=day, partition_key=day)
