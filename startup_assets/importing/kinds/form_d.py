"""The SEC's quarterly Form D data sets."""

from pathlib import Path

import polars as pl

from scrapers.registers.form_d import BadFiling, read_data_set
from scrapers.registers.records import FormD
from startup_assets.errors import FundcastError
from startup_assets.importing.job import Job, Parsed
from startup_assets.registers.facts import filing_row, frame
from startup_assets.settings.form_d import FormD as FormDSettings

TAKES_FOLDER = True


def read(path: Path, job: Job) -> Parsed:
    """A ZIP file as the SEC gives it, a folder of them, or the folder that one unpacks to."""
    filings: list[FormD] = []
    for data_set in (path.is_dir() and sorted(path.glob("*.zip"))) or [path]:
        try:
            filings += read_data_set(data_set)
        except BadFiling as error:
            raise FundcastError(f"{data_set} cannot be read as a Form D data set: {error}") from error
    if not filings:
        raise FundcastError(f"{path} holds no filing")
    rows = frame("form_d_filings", (filing_row(each) for each in filings if not each.is_pooled_fund), path.name)
    sales = rows.filter(pl.col("sold_usd") > 0, ~pl.col("is_business_combination"))
    notes = [
        f"{path.name} has {len(filings):,} filings: "
        f"{len(sales):,} report money raised, by {sales['cik'].n_unique():,} issuers; "
        f"{len(rows) - len(sales):,} are business combinations or have sold nothing; "
        f"{len(filings) - len(rows):,} are pooled funds, and are left out"
    ]
    if not job.earlier and not job.store.settings(FormDSettings).industries:
        notes.append(
            "a run matches the issuers to your companies; to track others too, "
            'set `industries = ["Other Technology"]` under [form_d] in fundcast.toml'
        )
    return Parsed({"form_d_filings": rows}, notes=notes)
