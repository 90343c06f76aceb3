"""Events from files of headlines, without a store."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from startup_assets.events.aliases import aliases_of
from startup_assets.events.discoveries import LEAST_CONFIDENCE, keys_of
from startup_assets.events.extracting import read_events
from startup_assets.events.linking import Linker
from startup_assets.events.merging import merge
from startup_assets.importing.job import files_in, import_files
from startup_assets.importing.kinds import headlines as headline_files
from startup_assets.importing.layout import read_sheet
from startup_assets.importing.options import Options
from startup_assets.importing.sheet import Sheet
from startup_assets.importing.summary import bad_rows
from startup_assets.parsing.rates import to_usd
from startup_assets.store import Store

Warn = Callable[[str], object]
_DEAL = ["company_id", "company_name", "announced_on", "amount", "currency", "amount_usd", "stage", "investors"]


def read_companies(path: Path, warn: Warn) -> pl.DataFrame:
    """The list as an import would understand it. A folder is taken for Crunchbase's export."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store.open(folder)
        [imported] = import_files(
            store, "crunchbase" if path.is_dir() else "companies", [path], Options(skip_bad_rows=True)
        )
        _warn_of(imported.parsed.sheets[0], "left out", warn)
        return store.listed_companies()


def extract(
    paths: Sequence[Path], companies: pl.DataFrame, options: Options, warn: Warn, *, dated: bool
) -> pl.DataFrame:
    """A row for each event. `row` counts its file's rows from 1, below the header."""
    linker = Linker(companies, aliases_of(companies))
    found = []
    for file in (file for path in paths for file in files_in(path)):
        headlines = _read_headlines(file, options, warn, dated=dated)
        events = read_events(headlines["title"])
        found.append(linker.link_all(headlines[events["row"]].hstack(events.drop("row"))))
    events = pl.concat(found).rename({"known_on": "announced_on"})
    sums = events.select("amount", "currency", "announced_on").iter_rows()
    # Without a day there is no rate.
    usd = [
        to_usd(amount, currency, day) if day else amount if currency == "USD" else None
        for amount, currency, day in sums
    ]
    return events.with_columns(amount_usd=pl.Series(usd, dtype=pl.Float64)).select(
        "row",
        "event",
        *_DEAL,
        "lead_investor",
        "confidence",
        "doubt",
        pl.when(pl.col("doubt").is_not_null()).then("company_ids").alias("possible_company_ids"),
        "title",
        "url",
        "file",
    )


def merged_rounds(events: pl.DataFrame, companies: pl.DataFrame) -> pl.DataFrame:
    """Each round once. Those of unlisted companies are merged by name, and have no `company_id`."""
    is_listed = pl.col("company_id").is_not_null()
    is_discovery = pl.col("doubt").is_null() & (pl.col("confidence") >= LEAST_CONFIDENCE)
    rounds = events.filter(is_listed | is_discovery, event="funding").drop_nulls("announced_on")
    reports = rounds.with_row_index("position").with_columns(
        report_id=pl.col("position").cast(pl.String).str.zfill(10),
        listed_id="company_id",
        company_id=pl.coalesce("listed:" + pl.col("company_id"), keys_of(rounds["company_name"])),
        known_on="announced_on",
        origin=pl.lit("news"),
        source="file",
    )
    firsts = reports.select("company_name", "title", event_id="report_id", company_id="listed_id")
    return (
        merge(reports)[1]
        .drop("company_id")
        .join(firsts, on="event_id")
        .join(companies.select("company_id", "name"), on="company_id", how="left")
        .with_columns(company_name=pl.coalesce("name", "company_name"), reports=pl.col("report_ids").list.len())
        .sort("announced_on", "event_id")
        .select(*_DEAL, "reports", "title", "urls")
    )


def _read_headlines(path: Path, options: Options, warn: Warn, *, dated: bool) -> pl.DataFrame:
    fields = [
        replace(field, required=dated) if field.name == "published_at" else field for field in headline_files.FIELDS
    ]
    sheet = read_sheet(path, fields, options, about="headline")
    days = sheet.periods("published_at", required=dated)["last"]
    _warn_of(sheet, "left out" if dated else "read as far as possible", warn)
    row = pl.col("row") - pl.col("row").min() + 1
    headlines = sheet.rows.select(row, "title", "url", known_on=days, file=pl.lit(path.name))
    return (headlines.filter(sheet.is_good()) if dated else headlines).drop_nulls("title")


def _warn_of(sheet: Sheet, outcome: str, warn: Warn) -> None:
    if sheet.problems:
        warn(f"{sheet.path}: {len(sheet.problems):,} bad rows were {outcome}")
        for line in bad_rows(sheet):
            warn(f"  {line}")
