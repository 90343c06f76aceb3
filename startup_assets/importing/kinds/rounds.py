"""Funding rounds, with the companies and investors that they name."""

from pathlib import Path

from startup_assets.importing import deals
from startup_assets.importing.companies import merges
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet

FIELDS = [*deals.FIELDS, Field("source_url", "article url, news url, announcement url, url, link, source")]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="round")
    rounds, companies = deals.read_deals(sheet, job)
    rounds = rounds.with_columns(url=sheet.rows["source_url"].str.extract(r"^(https?://\S+)"))
    good = sheet.good(rounds)
    distinct = good.sort("known_on", "url", nulls_last=True).unique(
        deals.ROUND_COLUMNS, keep="first", maintain_order=True
    )
    if repeats := len(good) - len(distinct):
        sheet.note(f"{repeats:,} rows repeat another's round")
    investments = deals.investment_tables(sheet, job, rounds, deals.read_investors(sheet))
    return Parsed({"companies": companies, "rounds": distinct, **investments}, [sheet], implied=merges(job))
