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
SAME_ROUND = ["company_id", "announced_on", "stage", "known_on"]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="invest")
    if not {"investor_id", "investors", "lead_investors"} & set(sheet.columns):
        raise FundcastError(f"{path} has no column for the investor: name it with --column investor=HEADER")
    unnamed = sheet.rows.select(pl.coalesce("investor_id", "investors", "lead_investors").is_null()).to_series()
    sheet.reject(unnamed, "names no investor")
    rows, companies = deals.read_deals(sheet, job)
    # Amounts that differ within a deal are the investors' own cheques, which say little of the round.
    is_whole_round = pl.col("amount").drop_nulls().n_unique().over(SAME_ROUND) <= 1
    if rows.select(~is_whole_round).to_series().any():
        sheet.note("amounts that differ within a round are read as cheques, and not kept")
    money = ("amount", "currency", "amount_usd")
    rows = rows.with_columns(pl.when(is_whole_round).then(pl.col(*money).drop_nulls().first().over(SAME_ROUND)))
    if exits := sheet.good(rows)["exit"].count():
        sheet.note(f"rows left out as exits, which `import exits` takes: {exits:,}")
    # Where the store has the round, its amount stands: the file's may be one investor's cheque.
    held = job.store.query(
        "SELECT company_id AS survivor, announced_on, true AS is_held, max(amount_usd) AS held_usd "
        "FROM rounds GROUP BY ALL"
    )
    rows = rows.with_columns(survivor=pl.col("company_id").replace(job.store.facts().merges))
    rows = rows.join(held, on=["survivor", "announced_on"], how="left", maintain_order="left")
    rows = rows.with_columns(amount_usd=pl.coalesce("held_usd", "amount_usd"))
    investments = deals.investment_tables(sheet, job, rows, deals.read_investors(sheet))
    unknown = sheet.good(rows).filter(pl.col("exit").is_null(), pl.col("is_held").is_null()).select(deals.ROUND_COLUMNS)
    return Parsed(
        {"companies": companies, **investments},
        [sheet],
        implied={"rounds": unknown.unique(maintain_order=True), **merges(job)},
    )
