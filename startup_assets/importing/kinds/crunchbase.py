"""The folder of Crunchbase's export: companies, rounds, investments and acquisitions. Permalinks become ids."""

from pathlib import Path

import polars as pl

from startup_assets.errors import FundcastError
from startup_assets.importing import fields
from startup_assets.importing.amounts import read_amounts
from startup_assets.importing.companies import identify, merges, usable_name, with_tracked_since, without_placeholders
from startup_assets.importing.deals import read_event_days
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed, is_table_file
from startup_assets.importing.layout import read_sheet
from startup_assets.importing.sheet import Sheet, row_list
from startup_assets.parsing.places import country_code
from startup_assets.parsing.stages import parse_stage

TAKES_FOLDER = True

_PERMALINK = Field("permalink", "company permalink", required=True)
_PLACE = [
    Field("country", "country code, investor country code"),
    Field("region", "investor region"),
    Field("city", "investor city"),
]
_DEAL = [_PERMALINK, fields.ANNOUNCED_ON, fields.STAGE, *fields.AMOUNT, fields.KNOWN_ON]
FIELDS = {
    "companies": [
        _PERMALINK,
        Field("name"),
        Field("sector", "category code"),
        *_PLACE,
        Field("founded_on", "founded at"),
    ],
    "rounds": _DEAL,
    "investments": [*_DEAL, Field("investor_id", "investor permalink", required=True), Field("investor_name"), *_PLACE],
    "acquisitions": [
        _PERMALINK,
        Field("exited_on", "acquired at", required=True),
        Field("price", "price amount"),
        fields.CURRENCY,
        Field("acquirer", "acquirer name"),
        fields.KNOWN_ON,
    ],
}
_INVESTOR_KINDS = {"financial-organization": "fund", "company": "company", "person": "person"}


def read(path: Path, job: Job) -> Parsed:
    if job.options.columns:
        raise FundcastError("--column does not apply to the export; import its files one by one instead")
    sheets = {name: _sheet(path, name, job) for name in FIELDS}
    companies = _companies(sheets["companies"], job)
    ids = companies.select("permalink", "company_id")
    deals = _of_listed(sheets["investments"], _investments(sheets["investments"]), ids)
    rounds = _of_listed(sheets["rounds"], _deals(sheets["rounds"]), ids)
    investments = deals.select(
        "investor_id", "company_id", "announced_on", "known_on", "stage", "source", round_amount_usd="amount_usd"
    )
    tables = {
        "companies": companies.drop("permalink"),
        "rounds": rounds,
        "investors": _investors(deals),
        "investments": investments.unique(maintain_order=True),
        "exits": _of_listed(sheets["acquisitions"], _acquisitions(sheets["acquisitions"]), ids),
    }
    for sheet in sheets.values():
        sheet.unused = []
    return Parsed(tables, list(sheets.values()), implied=merges(job))


def _sheet(folder: Path, name: str, job: Job) -> Sheet:
    if not folder.is_dir():
        raise FundcastError(f"{folder} is not the export's folder; import a single file as companies or rounds")
    files = sorted(file for file in folder.glob(f"*{name}.*") if is_table_file(file))
    if not files:
        raise FundcastError(f"{folder} has no crunchbase-{name}.csv")
    sheet = read_sheet(files[0], FIELDS[name], job.options)
    # In the published export, line breaks in an address cut a row into pieces, which no user can be asked to mend.
    if name == "investments":
        is_piece = sheet.rows.select(pl.col("investor_id").is_null() | pl.col("stage").is_null()).to_series()
        if pieces := sheet.rows["row"].filter(is_piece & ~sheet.is_good()).to_list():
            sheet.note(f"left out as cut short: {row_list(pieces)}")
            sheet.rows = sheet.rows.filter(~pl.col("row").is_in(pieces))
            sheet.problems = {row: cause for row, cause in sheet.problems.items() if row not in pieces}
    return sheet


def _companies(sheet: Sheet, job: Job) -> pl.DataFrame:
    companies = sheet.rows.select(
        "permalink",
        "sector",
        *_place(sheet),
        name=pl.coalesce(usable_name(pl.col("name")), pl.col("permalink").str.split("/").list.last()),
        founded_on=sheet.dates("founded_on"),
    )
    company_id = identify(sheet, job.companies, companies.rename({"permalink": "id"}))
    companies = sheet.good(companies.with_columns(company_id)).unique("permalink", keep="first", maintain_order=True)
    return with_tracked_since(companies, job)


def _deals(sheet: Sheet) -> pl.DataFrame:
    days = read_event_days(sheet, "announced_on")
    return days.with_columns(sheet.parse("stage", parse_stage), *read_amounts(sheet, days["announced_on"]))


def _investments(sheet: Sheet) -> pl.DataFrame:
    return _deals(sheet).with_columns(*sheet.rows.select("investor_id", name="investor_name"), *_place(sheet))


def _investors(investments: pl.DataFrame) -> pl.DataFrame:
    kind = pl.col("investor_id").str.extract("^/([^/]+)/").replace_strict(_INVESTOR_KINDS, default=None)
    investors = investments.select(
        "investor_id", usable_name(pl.col("name")), "country", "region", "city", "source", kind=kind
    )
    return investors.unique("investor_id", keep="first", maintain_order=True)


def _acquisitions(sheet: Sheet) -> pl.DataFrame:
    days = read_event_days(sheet, "exited_on")
    price = read_amounts(sheet, days["exited_on"], "price")["amount_usd"]
    return days.with_columns(sheet.rows["acquirer"], kind=pl.lit("acquisition"), price_usd=price)


def _place(sheet: Sheet) -> list[pl.Series]:
    return [sheet.parse("country", country_code), *(without_placeholders(sheet, name) for name in ("region", "city"))]


def _of_listed(sheet: Sheet, events: pl.DataFrame, ids: pl.DataFrame) -> pl.DataFrame:
    good = sheet.good(events.with_columns(sheet.rows["permalink"]))
    listed = good.join(ids, on="permalink", maintain_order="left").drop("permalink")
    distinct = listed.unique(maintain_order=True)
    if unlisted := len(good) - len(listed):
        sheet.note(f"rows left out, as their company is not in the export's list: {unlisted:,}")
    if repeats := len(listed) - len(distinct):
        sheet.note(f"repeated rows: {repeats:,}")
    return distinct
