"""Funding rounds, with the companies and investors that they name."""

from pathlib import Path

import polars as pl

from startup_assets.importing import deals
from startup_assets.importing.companies import merges
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet
from startup_assets.importing.sheet import Sheet

FIELDS = [*deals.FIELDS, Field("source_url", "article url, news url, announcement url, url, link, source")]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="round")
    _take_home_pages_as_websites(sheet)
    rows, companies = deals.read_deals(sheet, job)
    good = sheet.good(rows.with_columns(url=sheet.rows["source_url"].str.extract(r"^(https?://\S+)")))
    distinct = good.sort("url", nulls_last=True).unique(
        [*deals.ROUND_COLUMNS, "exit"], keep="first", maintain_order=True
    )
    if repeats := len(good) - len(distinct):
        sheet.note(f"repeated rounds: {repeats:,}")
    tables = {
        "companies": companies,
        "rounds": distinct.filter(pl.col("exit").is_null()).drop("exit"),
        **deals.investment_tables(sheet, job, rows, deals.read_investors(sheet)),
        "exits": distinct.drop_nulls("exit").select(
            "company_id",
            "known_on",
            exited_on="announced_on",
            kind="exit",
            price_usd=pl.when(exit="acquisition").then("amount_usd"),
        ),
    }
    return Parsed(tables, [sheet], implied=merges(job))


def _take_home_pages_as_websites(sheet: Sheet) -> None:
    """A column headed "URL" may hold the announcements, or the companies' own sites."""
    header, urls = sheet.columns.get("source_url", ""), sheet.rows["source_url"].drop_nulls()
    if (
        header.lower() in ("url", "link")
        and "website" not in sheet.columns
        and urls.str.contains(r"\w/\w").sum() < len(urls) / 2
    ):
        sheet.columns["website"] = sheet.columns.pop("source_url")
        sheet.rows = sheet.rows.with_columns(website="source_url", source_url="website")
