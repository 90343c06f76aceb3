"""The standing answers to doubtful links, for the builders that make those links."""

import polars as pl


def latest_decisions(link_decisions: pl.DataFrame) -> pl.DataFrame:
    """One row for each `review_id` and `company_id`, with `accepted`."""
    latest = link_decisions.sort("batch_id", "accepted").unique(["review_id", "company_id"], keep="last")
    return latest.select("review_id", "company_id", "accepted").sort("review_id", "company_id")
