"""Funding rounds, with the companies and investors that they name."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from startup_assets.importing import deals
from startup_assets.importing.companies import merges
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet
from startup_assets.importing.sheet import Sheet
from startup_assets.parsing.text import words

# Dealroom gives a company one row, and lists its rounds in the cells under these headers.
EACH_ROUND = {
    "announced_on": "each round date",
    "stage": "each round type",
    "amount": "each round amount",
    "currency": "each round currency",
    "investors": "each round investors",
}
FIELDS = [
    *(replace(field, spellings=f"{EACH_ROUND.get(field.name, '')},{field.spellings}") for field in deals.FIELDS),
    Field("source_url", "article url, news url, announcement url, url, link, source"),
]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="round")
    _take_home_pages_as_websites(sheet)
    _unfold_histories(sheet)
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


def _unfold_histories(sheet: Sheet) -> None:
    names = [name for name, header in EACH_ROUND.items() if words(sheet.columns.get(name, "")) == header]
    if "announced_on" not in names:
        return
    # The row's other funding columns are of the company, or of its last round.
    others = [name for name in (*EACH_ROUND, "deal_type", "amount_usd", "lead_investors") if name not in names]
    sheet.unused += [sheet.columns.pop(name) for name in others if name in sheet.columns]
    lists = sheet.rows.with_columns(pl.col(names).str.split(";"), pl.when(False).then(pl.col(others)))
    count = pl.col("announced_on").list.len()
    is_uneven = lists.select(pl.any_horizontal(pl.col(names).list.len() != count).fill_null(False)).to_series()
    sheet.reject(is_uneven, "lists more rounds in one cell than in another")
    cells = (
        pl.col(names)
        .list.get(pl.col("nth"), null_on_oob=True)
        .str.strip_chars()
        .str.replace_all("++", ";", literal=True)
    )
    sheet.rows = lists.with_columns(nth=pl.int_ranges(count)).explode("nth").with_columns(cells).drop("nth")
