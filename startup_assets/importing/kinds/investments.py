"""Who invested in which company, and when."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from startup_assets.errors import FundcastError
from startup_assets.importing import deals, fields
from startup_assets.importing.companies import merges
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet

INVESTORS = replace(fields.INVESTORS, spellings=f"{fields.INVESTORS.spellings}, fund, fund name, firm, firm name, vc")
FIELDS = [
    Field("investor_id", "investor permalink, investor uuid, fund id"),
    *(INVESTORS if field is fields.INVESTORS else field for field in deals.FIELDS),
]
DEAL = ["company_id", "announced_on"]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="invest")
    if not {"investor_id", "investors", "lead_investors"} & set(sheet.columns):
        raise FundcastError(f"{path} has no column for the investor: name it with --column investor=HEADER")
    unnamed = sheet.rows.select(pl.coalesce("investor_id", "investors", "lead_investors").is_null()).to_series()
    sheet.reject(unnamed, "names no investor")
    rows, companies = deals.read_deals(sheet, job)
    # Amounts that differ within a deal are the investors' own cheques, which say little of the round.
    is_whole_round = pl.col("amount").drop_nulls().n_unique().over(*DEAL, "stage", "known_on") <= 1
    if rows.select(~is_whole_round).to_series().any():
        sheet.note("amounts that differ within a round are read as cheques, and not kept")
    rows = rows.with_columns(pl.when(is_whole_round).then(pl.col("amount", "currency", "amount_usd")))
    investments = deals.investment_tables(sheet, job, rows, deals.read_investors(sheet))
    rounds = (
        sheet.good(rows)
        .sort("amount", nulls_last=True)
        .unique([*DEAL, "stage", "known_on"], keep="first", maintain_order=True)
    )
    unknown = rounds.join(job.store.query("SELECT company_id, announced_on FROM rounds"), on=DEAL, how="anti")
    return Parsed({"companies": companies, **investments}, [sheet], implied={"rounds": unknown, **merges(job)})
