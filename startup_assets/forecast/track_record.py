"""Keep each forecast that was really issued, and score it as it matures."""

import polars as pl

from startup_assets.dates import today
from startup_assets.forecast import metrics
from startup_assets.forecast.labels import History
from startup_assets.store import Built, Partition

HORIZONS = {3: "probability_3m", 6: "probability_6m", 12: "probability"}

# Consecutive days' forecasts are nearly the same, so one a month is scored.
FIRST_OF_EACH_MONTH = """
    WITH earlier AS (SELECT * FROM {{ ref('issued_forecasts') }} WHERE known_on < {{ partition_day }})
    SELECT known_on AS snapshot_date, company_id, rank, probability, probability_3m, probability_6m, model
    FROM earlier
    WHERE known_on IN (SELECT min(known_on) FROM earlier GROUP BY date_trunc('month', known_on))
    ORDER BY known_on, rank
"""


def build_track_record(partition: Partition) -> Built:
    if partition.day == today():
        _keep(partition)
    history = History.known_by(partition, partition.day)
    rows = []
    for (issued_on,), issued in partition.query(FIRST_OF_EACH_MONTH).group_by("snapshot_date", maintain_order=True):
        for months, column in HORIZONS.items():
            row = {"issued_on": issued_on, "months": months, "model": issued["model"][0], "companies": len(issued)}
            raised = history.with_outcome(issued, months)["raised"]
            if not raised.has_nulls():
                probabilities = None if issued[column].has_nulls() else issued[column].to_numpy()
                scores = -issued["rank"].to_numpy() if probabilities is None else probabilities
                row |= metrics.summary(raised.to_numpy(), scores, probabilities)
            rows.append(row)
    record = pl.DataFrame(rows, infer_schema_length=None)
    return Built({"track_record": record}, {"track record": record})


def _keep(partition: Partition) -> None:
    """The day's first forecast stands; running the day again cannot rewrite the record."""
    funded = partition.read("forecast").filter(segment="funded")
    issued = funded.select("company_id", "rank", *HORIZONS.values(), "model")
    if not issued.is_empty():
        facts = {"issued_forecasts": issued.with_columns(known_on=partition.day, source=pl.lit("forecast"))}
        partition.store.commit("forecast", str(partition.day), facts, key=f"forecast:{partition.day}")
