"""A company's story, which the report and `fundcast explain` both tell."""

import polars as pl

from startup_assets.report import wording
from startup_assets.report.freshness import company_freshness
from startup_assets.report.profiles import UNTRACKED
from startup_assets.report.similar import similar_companies
from startup_assets.report.timeline import timeline
from startup_assets.store import Partition
from startup_assets.store.catalog import catalog

MOST_INVESTORS = 20


def stories(partition: Partition, profiles: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """One row for each `company_id` of `wanted`, in its order, with a list for each part of the story."""
    investors = _current_investors(partition)
    names = profiles.select(other_id="company_id", name="name")
    tracked = profiles.filter(pl.col("status") != UNTRACKED)
    similar = similar_companies(tracked, investors, wanted).join(names, on="other_id", maintain_order="left")
    # The investors' models take far longer than the forecast, and a story can be told before they have run.
    likely = (
        partition.read("next_investors") if partition.has("next_investors") else catalog()["next_investors"].empty()
    )
    parts = {
        "reasons": (
            partition.read("forecast_reasons"),
            pl.struct("direction", "reason", pl.col("weight").abs().round(2)),
        ),
        "timeline": (timeline(partition, wanted), pl.struct("day", "kind", "text", "links")),
        "investors": (investors.group_by("company_id").head(MOST_INVESTORS), wording.clipped("investor", 80)),
        "next_investors": (likely, wording.clipped("investor_name", 80)),
        "similar": (similar, pl.struct(company_id="other_id", name="name")),
        "freshness": (company_freshness(partition, wanted), pl.struct("source", "state")),
    }
    told = wanted
    for name, (rows, item) in parts.items():
        items = rows.join(wanted, on="company_id", how="semi", maintain_order="left").select(
            "company_id", item.alias(name)
        )
        told = told.join(items.group_by("company_id").agg(name), on="company_id", how="left", maintain_order="left")
    return told.with_columns(pl.col(parts).fill_null([]))


def _current_investors(partition: Partition) -> pl.DataFrame:
    """Those of the latest round first."""
    backers = partition.read("funding_events", ["company_id", "investors"]).with_row_index("round").explode("investors")
    latest_first = backers.drop_nulls().sort("round", descending=True, maintain_order=True)
    return latest_first.select("company_id", investor="investors").unique(maintain_order=True)
