"""Who went on to raise. A period that no source of rounds covers is censored, never counted as "did not raise"."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from startup_assets.dates import add_months
from startup_assets.store import Partition

# A stretch without any round is a silence when it is this many times the usual gap, within these limits in days.
SILENCE_GAPS = 10
SILENCE_DAYS = (14, 183)
MOST_SILENT_SHARE = 0.15

# Joining an accelerator puts a company on a list, so it is history but no outcome.
ROUNDS = """
    WITH versions AS (
        SELECT *, min(known_on) OVER (PARTITION BY company_id, event_id) AS first_known_on
        FROM {{ ref('funding_event_versions') }}
    ),

    rounds AS (
        SELECT company_id, announced_on, bool_or(is_confirmed) AS is_confirmed, bool_or(
            is_imported OR first_known_on <= announced_on + 90
        ) AS shows_coverage
        FROM versions
        WHERE {{ known_by('known_on', '$day') }} AND {{ known_by('announced_on', '$day') }}
            AND NOT {{ known_by("coalesce(superseded_on, 'infinity')", '$day') }}
            AND stage IS DISTINCT FROM 'accelerator'
        GROUP BY ALL
    )

    SELECT
        company_id,
        announced_on,
        -- An old round that a late filing mentions does not show that its year was being watched.
        shows_coverage,
        -- Where files and filings hold most of a quarter's rounds, one that they lack is often a misread headline.
        NOT is_confirmed AND avg(is_confirmed::INT) OVER (PARTITION BY date_trunc('quarter', announced_on)) > 2 / 3
            AS is_doubtful
    FROM rounds
    ORDER BY announced_on, company_id
"""


@dataclass(frozen=True)
class History:
    """The rounds known at the end of `day`."""

    rounds: pl.DataFrame
    day: date

    @classmethod
    def known_by(cls, partition: Partition, day: date) -> "History":
        return cls(partition.query(ROUNDS, {"day": day}), day)

    def covers(self, start: date, end: date) -> bool:
        """Whether rounds were being reported through the period after `start`, up to `end`."""
        days = self._days_with_rounds
        if end > self.day or len(days) < 2:
            return False
        first, last, known = pl.Series([start, end, self.day]).to_physical()
        edges = np.concatenate([[min(first, days[0])], days, [known]])
        within = np.diff(np.clip(edges, first, last))
        silent_days = within[np.diff(edges) > self._longest_gap].sum()
        return bool(silent_days <= MOST_SILENT_SHARE * (last - first) and last >= days[0])

    @property
    def silent_since(self) -> date | None:
        """The day of the last round, if the sources have fallen silent since."""
        if len(self._days_with_rounds) < 2:
            return None
        last: date = self.rounds.filter("shows_coverage")["announced_on"][-1]
        return last if (self.day - last).days > self._longest_gap else None

    @cached_property
    def _longest_gap(self) -> float:
        return float(np.clip(SILENCE_GAPS * np.median(np.diff(self._days_with_rounds)), *SILENCE_DAYS))

    @cached_property
    def _days_with_rounds(self) -> NDArray[np.int32]:
        return self.rounds.filter("shows_coverage")["announced_on"].unique().sort().to_physical().to_numpy()

    def with_next_round(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Add `next_round_on`, each company's first round after the row's `snapshot_date`, and its `is_doubtful`."""
        following = (
            rows.select("snapshot_date", "company_id")
            .with_row_index()
            .sort("snapshot_date")
            .join_asof(
                self.rounds,
                left_on="snapshot_date",
                right_on="announced_on",
                by="company_id",
                strategy="forward",
                allow_exact_matches=False,
                check_sortedness=False,
            )
        )
        return rows.hstack(following.sort("index").select("is_doubtful", next_round_on="announced_on"))

    def with_outcome(self, rows: pl.DataFrame, months: int = 12) -> pl.DataFrame:
        """Add `raised`: whether a round followed within `months`, or null where that period is not covered."""
        ends = {start: add_months(start, months) for start in rows["snapshot_date"].unique()}
        covered = {start: end for start, end in ends.items() if self.covers(start, end)}
        end = pl.col("snapshot_date").replace_strict(covered, default=None, return_dtype=pl.Date)
        raised = pl.col("next_round_on").fill_null(date.max) <= end
        return self.with_next_round(rows).with_columns(raised=raised).drop("next_round_on", "is_doubtful")


def outcomes(partition: Partition, rows: pl.DataFrame, known_by: date) -> pl.DataFrame:
    """Add `raised`, the twelve-month outcome as known by that day, to rows of `snapshot_date` and `company_id`."""
    return History.known_by(partition, known_by).with_outcome(rows)
