"""What the files of rounds and of investments share: a dated deal, its company and its investors."""

import polars as pl

from startup_assets.dates import today
from startup_assets.importing import fields
from startup_assets.importing.amounts import read_amounts
from startup_assets.importing.companies import one_row_each, read_companies, without_placeholders
from startup_assets.importing.directory import Mention
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job
from startup_assets.importing.sheet import Sheet, row_list
from startup_assets.parsing.names import split_names
from startup_assets.parsing.stages import exit_kind, parse_stage

FIELDS = [
    fields.ANNOUNCED_ON,
    fields.STAGE,
    fields.DEAL_TYPE,
    Field("deal_status", "round status, transaction status"),
    *fields.AMOUNT,
    fields.INVESTORS,
    fields.LEAD_INVESTORS,
    fields.KNOWN_ON,
    *fields.WHICH_COMPANY,
    *fields.ABOUT_COMPANY,
]
_NOT_DONE = r"(?i)fail|cancel|upcoming|rumou?r|postponed|withdrawn|planned"
ROUND_COLUMNS = ["company_id", "announced_on", "known_on", "stage", "amount", "currency", "amount_usd"]


def read_event_days(sheet: Sheet, name: str) -> pl.DataFrame:
    """An event's day, and `known_on`: that day, the end of a month or year given in its place, or the file's own."""
    periods = sheet.periods(name, required=True)
    if inexact := (periods["first"] != periods["last"]).sum():
        sheet.note(f"dates without a day, known from the end of their month, quarter or year: {inexact:,}")
    if future := (periods["first"] > today()).sum():
        sheet.note(f"dates in the future, which count once they are reached: {future:,}")
    stated = sheet.periods("known_on")["last"]
    return periods.select(pl.col("first").alias(name), known_on=pl.max_horizontal("first", pl.coalesce(stated, "last")))


def read_deals(sheet: Sheet, job: Job) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A deal for each row of the sheet, and the companies of its good rows."""
    _drop_undone(sheet)
    days = read_event_days(sheet, "announced_on")
    deals = days.with_columns(*_stages(sheet), *read_amounts(sheet, days["announced_on"]))
    companies = read_companies(sheet, job, raised_on=days["announced_on"]).with_columns(days["announced_on"])
    return deals.with_columns(companies["company_id"]), one_row_each(sheet.good(companies), newest_by="announced_on")


def _drop_undone(sheet: Sheet) -> None:
    is_undone = sheet.rows["deal_status"].str.contains(_NOT_DONE).fill_null(False)
    if rows := sheet.rows["row"].filter(is_undone).to_list():
        sheet.note(f"left out as failed, rumoured or still to come: {row_list(rows)}")
        sheet.drop(is_undone)


def _stages(sheet: Sheet) -> pl.DataFrame:
    """`stage`, and `exit` for the acquisitions and IPOs that vendors list among the rounds."""
    stage, deal_type = pl.col("stage"), pl.col("deal_type")
    read = pl.DataFrame([sheet.parse("stage", parse_stage), sheet.parse("deal_type", parse_stage)])
    stages = read.select(pl.coalesce(stage.replace("other", None), deal_type, stage)).to_series()
    exits = sheet.parse("stage", exit_kind).fill_null(sheet.parse("deal_type", exit_kind))
    unknown = sheet.rows.filter((stages == "other") & exits.is_null()).select(pl.coalesce(stage, deal_type)).to_series()
    if others := sorted(name for name in set(unknown) if name.lower() != "other"):
        sheet.note(f"read as the stage other: {', '.join(others[:10])}")
    return pl.select(stages, exit=pl.when(stages == "other").then(exits))


def read_investors(sheet: Sheet) -> list[list[Mention]]:
    """The investors of each row."""
    ids = without_placeholders(sheet, "investor_id") if "investor_id" in sheet.columns else [None] * len(sheet.rows)
    mentions = []
    for investor_id, (others, leads) in zip(ids, sheet.rows.select("investors", "lead_investors").rows(), strict=True):
        if investor_id:
            mentions.append([Mention(investor_id, others)])
        else:
            mentions.append([Mention(name=name) for name in [*split_names(leads), *split_names(others)]])
    return mentions


def investment_tables(
    sheet: Sheet, job: Job, deals: pl.DataFrame, investors: list[list[Mention]]
) -> dict[str, pl.DataFrame]:
    pairs = [
        (index, mention)
        for index, (mentions, is_good) in enumerate(
            zip(investors, sheet.is_good() & deals["exit"].is_null(), strict=True)
        )
        if is_good
        for mention in mentions
    ]
    ids = job.investors.identify(mention for _, mention in pairs)
    parts = pl.DataFrame(
        [(index, str(ids[mention]), mention.name) for index, mention in pairs],
        {"index": pl.UInt32, "investor_id": pl.String, "name": pl.String},
        orient="row",
    )
    investments = parts.join(deals.with_row_index(), on="index").select(
        "investor_id", "company_id", "announced_on", "known_on", "stage", round_amount_usd="amount_usd"
    )
    return {
        "investors": parts.group_by("investor_id").agg(pl.col("name").drop_nulls().mode().min()).sort("investor_id"),
        "investments": investments.unique(maintain_order=True),
    }
