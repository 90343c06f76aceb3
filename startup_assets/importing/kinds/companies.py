"""A list of companies to track. Its status and funding columns are not read: they tell of the future."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from startup_assets.importing import fields
from startup_assets.importing.companies import merges, one_row_each, read_companies, without_placeholders
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet
from startup_assets.parsing.dates import parse_batch
from startup_assets.parsing.names import split_names
from startup_assets.parsing.text import Unreadable, is_placeholder

FIELDS = [
    replace(
        fields.COMPANY_ID, spellings=f"{fields.COMPANY_ID.spellings}, permalink, id, uuid, record id, account id, slug"
    ),
    fields.COMPANY,
    replace(fields.WEBSITE, spellings=f"{fields.WEBSITE.spellings}, url, link"),
    *fields.ABOUT_COMPANY,
    Field("batch", "cohort, accelerator batch, yc batch"),
    Field("former_names", "former name, company former name, previous names, also known as, aliases", lines=True),
    Field("twitter", "twitter url, twitter handle, twitter username, x, x handle, x url, twitter/x, x/twitter"),
    Field("bluesky", "bluesky handle, bluesky url, bsky"),
    Field("mastodon", "mastodon handle, mastodon url, fediverse"),
    Field(
        "registry_number",
        "registration number, company number, company registration number, trade register number, "
        "companies house number, organisation number, organization number, org number, siren",
    ),
]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="compan")
    batch = sheet.parse("batch", parse_batch, pl.Date, lenient=True)
    stated = sheet.dates("tracked_since")
    companies = read_companies(sheet, job, is_list=True).with_columns(
        sheet.parse("twitter", _twitter, lenient=True),
        sheet.parse("bluesky", _bluesky, lenient=True),
        sheet.parse("mastodon", _mastodon, lenient=True),
        without_placeholders(sheet, "registry_number"),
        tracked_since=pl.coalesce(stated, batch, "tracked_since"),
        former_names=pl.col("former_names").list.concat(
            sheet.parse("former_names", split_names, pl.List(pl.String)).fill_null([])
        ),
    )
    rounds = sheet.good(companies.select("company_id", announced_on=batch, known_on=batch, stage=pl.lit("accelerator")))
    distinct = one_row_each(sheet.good(companies))
    if repeats := sheet.is_good().sum() - len(distinct):
        sheet.note(f"rows with the id, website or name of another: {repeats:,}")
    tables = {"companies": distinct, "rounds": rounds.drop_nulls("announced_on").unique(maintain_order=True)}
    return Parsed(tables, [sheet], implied=merges(job))


def _twitter(text: str) -> str | None:
    return _handle(text, r"(?:.*(?:twitter|x)\.com/(?:#!/)?)?@?(\w{1,15})(?:[/?].*)?")


def _bluesky(text: str) -> str | None:
    return _handle(text, r"(?:.*bsky\.app/profile/)?@?([\w-]+(?:\.[\w-]+)+|did:[\w:]+)/?")


def _mastodon(text: str) -> str | None:
    return _handle(re.sub(r"^(?:https?://)?([\w.-]+)/@(\w+)/?$", r"\2@\1", text), r"@?(\w+@[\w.-]+)")


def _handle(text: str, pattern: str) -> str | None:
    if is_placeholder(text):
        return None
    if match := re.fullmatch(pattern, text[:300].lower()):
        return match[1]
    raise Unreadable("is not an account")
