"""Rejected, fixed and added rounds; answers to doubtful links; answers to an audit."""

from collections import Counter
from pathlib import Path

import polars as pl

from startup_assets.corrections import audit, rounds
from startup_assets.corrections.requests import FIELDS, Request, drop_unanswered, read_requests
from startup_assets.corrections.rounds import KnownRounds, Row, Unclear
from startup_assets.importing.companies import company_ids
from startup_assets.importing.directory import Mention
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet
from startup_assets.store import Store
from startup_assets.store.catalog import catalog

DONE = {"reject": "rejected", "fix": "fixed", "add": "added"}
RATES = {
    "detected": "β, the share of detected rounds that are real",
    "undetected": "α, the share of companies without a detected round that raised",
    "top": "the share of the backtest's top that raised",
}


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="correction")
    drop_unanswered(sheet)
    known = KnownRounds(job.store)
    if "origin" in known.companies.columns:
        for company_id, name in known.companies.drop_nulls("origin").select("company_id", "name").iter_rows():
            job.companies.remember([(company_id, Mention(company_id, name))])

    stored = set(job.store.query("SELECT DISTINCT request_id FROM corrections")["request_id"])
    corrections: list[Row] = []
    decisions: list[Row] = []
    answers: list[Row] = []
    repeated = 0
    for request in read_requests(sheet, company_ids(sheet, job)):
        try:
            if request.review_id:
                decisions.append(_decision(request))
                continue
            answer = [audit.answer_of(request)] if request.sample else []
            asked = [] if request.id in stored else _corrections(request, known)
        except Unclear as error:
            sheet.problems[request.row] = str(error)
            continue
        repeated += request.id in stored
        answers += answer
        corrections += [{"request_id": request.id, "url": request.url, "note": request.note} | row for row in asked]

    if repeated:
        sheet.note(f"{repeated:,} rows were imported before; `fundcast undo` takes an import back")
    tables = {
        "corrections": _frame("corrections", corrections + known.neighbours_of(corrections)),
        "link_decisions": _new_answers(job.store, "link_decisions", decisions, ["review_id"], "accepted"),
        "audit_answers": _new_answers(job.store, "audit_answers", answers, ["sample", "checked_on"], "raised"),
    }
    return Parsed(tables, [sheet], notes=_notes(corrections, answers))


def _decision(request: Request) -> Row:
    if request.action not in ("yes", "no"):
        raise Unclear("is a link, which can only be accepted or refused")
    return {"review_id": request.review_id, "company_id": request.company_id, "accepted": request.action == "yes"}


def _corrections(request: Request, known: KnownRounds) -> list[Row]:
    if request.sample:
        return audit.corrections_of(request, known)
    if request.action == "add":
        return [rounds.addition(request)]
    if request.action == "no":
        return [rounds.rejection(known.meant_by(request))]
    fixes = known.fixes(request)
    if request.action == "fix" and not fixes:
        raise Unclear("changes nothing: give the right stage, amount or investors, or a new_date or new_company")
    return fixes


def _frame(table: str, rows: list[Row]) -> pl.DataFrame:
    return pl.DataFrame(rows, schema=catalog()[table].schema)


def _new_answers(store: Store, table: str, rows: list[Row], about: list[str], verdict: str) -> pl.DataFrame:
    """Those that the store lacks or has otherwise. Naming what each overturns tells a change of mind from a repeat."""
    keys = ["company_id", *about]
    standing = store.query(f"SELECT * FROM {table} ORDER BY batch_id").unique(keys, keep="last")
    return (
        _frame(table, rows)
        .drop("overturns")
        .join(standing, on=[*keys, verdict], how="anti", maintain_order="left")
        .join(standing.select(*keys, overturns="batch_id"), on=keys, how="left", maintain_order="left")
    )


def _notes(corrections: list[Row], answers: list[Row]) -> list[str]:
    done = Counter(DONE[row["action"]] for row in corrections)
    notes = [f"rounds {', '.join(f'{what}: {count:,}' for what, count in done.items())}"] if done else []
    for sample, rate in RATES.items():
        if raised := [row["raised"] for row in answers if row["sample"] == sample]:
            notes.append(f"{rate}: {sum(raised) / len(raised):.3f} ({sum(raised):,} of {len(raised):,})")
    return notes
