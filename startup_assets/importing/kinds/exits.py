"""Acquisitions, public offerings and closures."""

from pathlib import Path

import polars as pl

from startup_assets.importing import fields
from startup_assets.importing.amounts import read_amounts
from startup_assets.importing.companies import merges, one_row_each, read_companies, without_placeholders
from startup_assets.importing.deals import read_event_days
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet
from startup_assets.importing.sheet import Sheet
from startup_assets.parsing.stages import exit_kind
from startup_assets.parsing.text import Unreadable, is_placeholder

_PRICES = "price, price amount, acquisition price, exit value, exit amount, deal size, deal value, amount, value"
FIELDS = [
    Field(
        "exited_on",
        "exit date, date of exit, exited at, acquired at, acquired on, acquisition date, announced date, announced on, "
        "deal date, date, ipo date, went public on, closed on, closed date, datum",
        required=True,
        in_parts=True,
    ),
    Field("kind", "exit type, exit kind, type, exit, deal type, event, outcome, status"),
    Field("price_usd", fields.in_dollars(_PRICES)),
    Field("price", _PRICES),
    fields.CURRENCY,
    Field("acquirer", "acquirer name, acquired by, acquirers, acquiror, buyer, buyers"),
    fields.KNOWN_ON,
    *fields.WHICH_COMPANY,
    *fields.ABOUT_COMPANY,
]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="exit")
    days = read_event_days(sheet, "exited_on")
    exits = days.with_columns(
        _kinds(sheet),
        without_placeholders(sheet, "acquirer"),
        price_usd=read_amounts(sheet, days["exited_on"], "price")["amount_usd"],
    )
    companies = read_companies(sheet, job)
    exits = sheet.good(exits.with_columns(companies["company_id"])).unique(maintain_order=True)
    return Parsed({"companies": one_row_each(sheet.good(companies)), "exits": exits}, [sheet], implied=merges(job))


def _kinds(sheet: Sheet) -> pl.Series:
    kinds = sheet.parse("kind", _parse_kind)
    usual = exit_kind(sheet.columns["exited_on"]) or "acquisition"
    if unnamed := (kinds.is_null() & sheet.is_good()).sum():
        sheet.note(f"rows that name no kind of exit, read as {usual}: {unnamed:,}")
    return kinds.fill_null(usual)


def _parse_kind(text: str) -> str | None:
    if (kind := exit_kind(text)) or is_placeholder(text):
        return kind
    raise Unreadable("is not an acquisition, an IPO or a closure")
