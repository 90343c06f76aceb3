"""The paper's three checks of the labels: draw them as a sheet, and read each answer back."""

import polars as pl

from startup_assets.corrections import rounds
from startup_assets.corrections.requests import Request
from startup_assets.corrections.rounds import KnownRounds, Row, Unclear
from startup_assets.dates import add_months
from startup_assets.forecast.splits import backtest_day
from startup_assets.store import Partition

COLUMNS = [
    *("sample", "question", "answer", "company", "website", "announced_on", "stage", "amount", "currency", "investors"),
    *("url", "headline", "note", "checked_on", "company_id", "event_id"),
]
NO_OUTCOME = "accelerator"


def draw(partition: Partition, size: int, seed: int) -> pl.DataFrame:
    """Up to `size` each of: detected rounds, companies without one in the last year, and the backtest's top."""
    tested = partition.read("backtest_scores")
    start, end = backtest_day(partition.day), partition.day
    if len(tested) and tested["made_on"][0] != start:  # an earlier year stood in
        start, end = tested["made_on"][0], add_months(tested["made_on"][0], 12)
    events = _with_evidence(partition)
    last_year = events.filter(pl.col("announced_on").is_between(start, end, closed="right")).unique(
        "company_id", keep="first", maintain_order=True
    )
    # A list younger than a year has no backtest, but what its sources missed can still be checked.
    followed = (partition.read("forecast") if tested.is_empty() else tested).select("company_id")
    without = followed.join(last_year, on="company_id", how="anti", maintain_order="left")
    top = tested.drop_nulls("rank").sort("rank").head(size).select("company_id")

    about_year = {"question": pl.lit(f"Did it raise after {start} and by {end}?"), "checked_on": pl.lit(end)}
    samples = [
        _some(events, size, seed).with_columns(
            sample=pl.lit("detected"), question=pl.lit("Did it raise this round?"), checked_on="announced_on"
        ),
        _some(without, size, seed).with_columns(sample=pl.lit("undetected"), **about_year),
        top.join(last_year, on="company_id", how="left", maintain_order="left").with_columns(
            sample=pl.lit("top"), **about_year
        ),
    ]
    companies = partition.read("all_companies").select("company_id", company="name", website="domain")
    sheet = pl.concat(samples, how="diagonal").join(companies, on="company_id", maintain_order="left")
    return sheet.with_columns(answer=pl.lit(None, pl.String), note=pl.lit(None, pl.String)).select(COLUMNS)


def answer_of(request: Request) -> Row:
    if request.checked_on is None:
        raise Unclear("has lost its checked_on date")
    about = {"sample": request.sample, "company_id": request.company_id, "checked_on": request.checked_on}
    # A round that belongs to another company was a false detection for this one.
    return about | {"raised": request.action != "no" and request.new_company is None}


def corrections_of(request: Request, known: KnownRounds) -> list[Row]:
    """What the answer means for the rounds. A yes that gives no date counts in the rates, and adds nothing."""
    if request.sample == "detected":
        return [rounds.rejection(known.meant_by(request))] if request.action == "no" else known.fixes(request)
    end = answer_of(request)["checked_on"]
    start = backtest_day(end)
    if request.action == "no":
        in_year = (each for each in known.of(request.company_id) if start < each["announced_on"] <= end)
        shown = request.event_id is not None
        return [rounds.rejection(each) for each in in_year if shown and each["stage"] != NO_OUTCOME]
    if request.announced_on is None:
        return []
    if not start < request.announced_on <= end:
        raise Unclear(f"says yes, but its date is not after {start} and by {end}")
    return known.fixes(request) if request.event_id else [rounds.addition(request)]


def _with_evidence(partition: Partition) -> pl.DataFrame:
    """The rounds that count as outcomes, each with the first headline and link that report it."""
    events = partition.read("funding_events").filter(pl.col("stage").ne_missing(NO_OUTCOME))
    events = events.join(partition.read("all_companies"), on="company_id", how="semi", maintain_order="left")
    headlines = (
        events.select("event_id", report_id="report_ids")
        .explode("report_id")
        .join(partition.read("corrected_reports", ["report_id", "title"]), on="report_id", maintain_order="left")
        .group_by("event_id")
        .agg(headline=pl.col("title").drop_nulls().first())
    )
    return events.join(headlines, on="event_id", maintain_order="left").with_columns(url=pl.col("urls").list.first())


def _some(rows: pl.DataFrame, size: int, seed: int) -> pl.DataFrame:
    """In random order, so that a sheet answered only from the top is still a fair sample."""
    return rows.sample(min(size, len(rows)), seed=seed, shuffle=True)
