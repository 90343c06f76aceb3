"""Reports of one round become one event."""

import polars as pl

from startup_assets.store import Built, Partition


def build_events(partition: Partition) -> Built:
    versions = partition.read("corrected_reports").with_columns(
        event_id="report_id", is_confirmed=pl.col("origin") != "news", is_imported=pl.col("origin") == "import"
    )
    names = partition.read("all_companies").select("company_id", company_name="name")
    events = versions.join(names, on="company_id", how="left").with_columns(
        report_ids=pl.concat_list("report_id"), sources=pl.concat_list("source"), urls=pl.concat_list("url")
    )
    return Built({"funding_event_versions": versions, "funding_events": events})
