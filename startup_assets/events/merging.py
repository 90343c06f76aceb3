"""Reports of one round become one event.

Reports are taken in the order in which they became known, and each joins an event or starts one. So a later report
adds a version of an event, and never changes an earlier one.
"""

from datetime import date
from itertools import groupby
from typing import NamedTuple

import polars as pl

from startup_assets.store import Built, Partition

SAME_ROUND_DAYS = 92
# A round may be announced long after its filing. Then only the same sum shows it to be the same round.
SAME_SUM_DAYS = 183
SAME_STORY_DAYS = 31
SAME_SUM_TOLERANCE = 0.05
# The most trusted first: its date, stage and amount stand for the event.
ORIGINS = ["user", "import", "form_d", "news"]
_STAGE_FAMILIES = {"angel": "seed", "venture": None, "other": None, "private_equity": None}
_FACTS = ["announced_on", "stage", "amount", "currency", "amount_usd", "investors", "is_confirmed", "is_imported"]


class Report(NamedTuple):
    company_id: str
    report_id: str
    announced_on: date
    stage: str | None
    amount_usd: float | None
    origin: str
    source: str | None


def build_events(partition: Partition) -> Built:
    reports = partition.read("corrected_reports")
    versions, events = merge(reports)
    names = partition.read("all_companies").select("company_id", company_name="name")
    return Built(
        {"funding_event_versions": versions, "funding_events": events.join(names, on="company_id", how="left")},
        {"reports": len(reports), "events": len(events)},
    )


def merge(reports: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Every version of every event, and the latest version of each with all its sources."""
    trust = pl.col("origin").replace_strict(ORIGINS, range(len(ORIGINS)), return_dtype=pl.Int8)
    reports = reports.with_columns(trust=trust).sort("company_id", "known_on", "trust", "announced_on", "report_id")
    reports = reports.with_columns(event_id=pl.Series(_event_ids(reports), dtype=pl.String))
    versions = _versions(reports)
    sources = reports.group_by("event_id").agg(
        report_ids="report_id",
        sources=pl.col("source").drop_nulls().unique(maintain_order=True),
        urls=pl.col("url").drop_nulls().unique(maintain_order=True),
    )
    return versions, versions.filter(pl.col("superseded_on").is_null()).join(sources, on="event_id")


def _event_ids(reports: pl.DataFrame) -> list[str]:
    """For each report, the id of its event's first report."""
    ids = []
    rows = map(Report._make, reports.select(Report._fields).iter_rows())
    for _, of_company in groupby(rows, lambda report: report.company_id):
        events: list[list[Report]] = []
        for report in of_company:
            fitting = [event for event in events if _belongs(report, event)]
            if fitting:
                event = min(fitting, key=lambda event: min(_distance(report, other) for other in event))
                event.append(report)
            else:
                events.append(event := [report])
            ids.append(event[0].report_id)
    return ids


def _belongs(report: Report, event: list[Report]) -> bool:
    if any(_amends(report, other) for other in event):
        return True
    verdicts = [_is_same_round(report, other) for other in event]
    return True in verdicts and False not in verdicts


def _is_same_round(a: Report, b: Report) -> bool | None:
    """None where the two say nothing for or against it."""
    days = _days_apart(a, b)
    if days > SAME_SUM_DAYS:
        return False
    same_sum = _is_same_sum(a, b)
    stages = {_STAGE_FAMILIES.get(stage, stage) for stage in (a.stage, b.stage) if stage} - {None}
    if a.origin == b.origin != "news":
        # A file or a register lists each round once, so only two files can tell of the same one.
        is_plain = same_sum or (same_sum is None and a.stage == b.stage)
        return (
            a.source != b.source and a.origin == "import" and days <= SAME_STORY_DAYS and len(stages) < 2 and is_plain
        )
    if len(stages) > 1:
        # Sources disagree about a round's letter more often than a company raises the same sum twice in a month.
        return bool(same_sum) and days <= SAME_STORY_DAYS
    if stages == {"accelerator"} and a.stage != b.stage:
        return bool(same_sum)  # many raise a real round within weeks of joining one
    if same_sum is False and stages == {"debt"} and a.stage != b.stage:
        return False
    if days <= SAME_ROUND_DAYS:
        return True
    return same_sum


def _amends(a: Report, b: Report) -> bool:
    return a.origin == b.origin == "form_d" and a.announced_on == b.announced_on


def _is_same_sum(a: Report, b: Report) -> bool | None:
    if not a.amount_usd or not b.amount_usd:
        return None
    return abs(a.amount_usd - b.amount_usd) <= SAME_SUM_TOLERANCE * max(a.amount_usd, b.amount_usd)


def _days_apart(a: Report, b: Report) -> int:
    return abs((a.announced_on - b.announced_on).days)


def _distance(a: Report, b: Report) -> tuple[bool, bool, int]:
    return not _amends(a, b), not _is_same_sum(a, b), _days_apart(a, b)


def _versions(reports: pl.DataFrame) -> pl.DataFrame:
    days = reports.select("event_id", day="known_on").unique()
    # An amended filing restates its amount, so the latest counts; of other reports, the first.
    order = pl.when(origin="form_d").then(-pl.col("known_on").to_physical()).otherwise(pl.col("known_on").to_physical())
    known = (
        reports.join(days, on="event_id")
        .filter(pl.col("known_on") <= pl.col("day"))
        .sort("trust", order, "announced_on", "report_id")
    )
    priced = pl.col("amount").is_not_null() | pl.col("amount_usd").is_not_null()
    is_vague = pl.col("stage").is_in(["venture", "other"])
    states = known.group_by("company_id", "event_id", "day").agg(
        pl.col("announced_on").first(),
        pl.col("amount", "currency", "amount_usd").filter(priced).first(),
        stage=pl.coalesce(pl.col("stage").filter(~is_vague).first(), pl.col("stage").drop_nulls().first()),
        investors=pl.col("investors").explode().drop_nulls(),
        is_confirmed=(pl.col("origin") != "news").any(),
        is_imported=(pl.col("origin") == "import").any(),
    )
    states = states.with_columns(pl.col("investors").list.unique().list.sort()).sort("event_id", "day")
    is_new = pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in ["event_id", *_FACTS])
    is_superseded = pl.col("event_id") == pl.col("event_id").shift(-1)
    return (
        states.filter(is_new)
        .with_columns(superseded_on=pl.when(is_superseded).then(pl.col("day").shift(-1)))
        .rename({"day": "known_on"})
    )
