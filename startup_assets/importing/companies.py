"""The company that each row of a sheet means, and what the row says of it."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any

import polars as pl

from startup_assets.errors import FundcastError
from startup_assets.importing.directory import Directory, Mention
from startup_assets.importing.job import Job
from startup_assets.importing.sheet import Sheet
from startup_assets.parsing.domains import domain_of, parse_website
from startup_assets.parsing.names import name_key, split_former_name
from startup_assets.parsing.places import Place, is_nowhere, locate, parse_country
from startup_assets.parsing.sectors import parse_sector
from startup_assets.parsing.text import is_placeholder

FOUNDED = "founded"
HOME_COUNTRY_SHARE = 0.7
FEATURED = ("sector", "country", "region", "city", "founded_on")
# What a spreadsheet leaves of a name such as "+n", and dashes for no name at all.
_NO_NAME = r"(?i)^(#[A-Z/0]+[?!]|#?n/a|[-–—?]+)$"


def company_ids(sheet: Sheet, job: Job) -> pl.Series:
    """For a sheet with the fields `WHICH_COMPANY`: the known company that each row means. Other rows are bad."""
    return identify(sheet, job.companies, _names_and_sites(sheet), create=False)


def named_companies(sheet: Sheet, job: Job) -> pl.DataFrame:
    """As `read_companies`, for a sheet that has only the fields `WHICH_COMPANY`."""
    no_day = pl.lit(None, pl.Date)
    described = _names_and_sites(sheet).with_columns(founded_on=no_day, tracked_since=no_day)
    return with_tracked_since(described.drop("id").with_columns(identify(sheet, job.companies, described)), job)


def read_companies(
    sheet: Sheet, job: Job, *, is_list: bool = False, raised_on: pl.Series | None = None
) -> pl.DataFrame:
    """A row of `companies` for each row of a sheet with `ABOUT_COMPANY`. Call it last: bad rows create nothing."""
    described = _names_and_sites(sheet).with_columns(
        *_places(sheet),
        description=without_placeholders(sheet, "description"),
        sector=sheet.parse("sector", parse_sector),
        founded_on=sheet.dates("founded_on"),
        tracked_since=sheet.dates("tracked_since"),
    )
    company_id = identify(sheet, job.companies, described, is_list=is_list)
    companies = described.drop("id").with_columns(company_id)
    if not is_list:
        companies = _as_listed(_without_hindsight(sheet, companies, job, raised_on), job)
    return with_tracked_since(companies, job)


def identify(
    sheet: Sheet, directory: Directory, described: pl.DataFrame, *, is_list: bool = False, create: bool = True
) -> pl.Series:
    facets = described.select(
        name if name in described.columns else pl.lit(None).alias(name) for name in Mention._fields
    )
    mentions = [
        Mention(*row) if is_good else None for row, is_good in zip(facets.iter_rows(), sheet.is_good(), strict=True)
    ]
    known = directory.count()
    found = directory.identify(filter(None, mentions), is_list=is_list, create=create)
    answers = [found[mention] if mention else None for mention in mentions]
    sheet.problems |= {
        row: str(why) for row, why in zip(sheet.rows["row"], answers, strict=True) if isinstance(why, Exception)
    }
    ids = pl.Series("company_id", [answer if isinstance(answer, str) else None for answer in answers], pl.String)
    if known and create:
        new = directory.count() - known
        sheet.note(f"companies: {new:,} new, {directory.count(ids.drop_nulls()) - new:,} already known")
    return ids


def with_tracked_since(companies: pl.DataFrame, job: Job) -> pl.DataFrame:
    """Apply `--tracked-since` where the file gives no day."""
    if (since := job.options.tracked_since) is None:
        return companies
    day = pl.col("founded_on") if since == FOUNDED else pl.lit(date.fromisoformat(since))
    return companies.with_columns(tracked_since=pl.coalesce(pl.selectors.matches("^tracked_since$"), day))


def one_row_each(companies: pl.DataFrame, newest_by: str | None = None) -> pl.DataFrame:
    """Of a company's rows, the first value of each field, the newest row first. Its other names are former ones."""
    ranked = companies.sort(pl.exclude("former_names"), nulls_last=True)
    if newest_by:
        ranked = ranked.sort(newest_by, descending=True, maintain_order=True).drop(newest_by)
    combined = ranked.group_by("company_id", maintain_order=True).agg(
        pl.exclude("tracked_since", "former_names").drop_nulls().first(),
        pl.col("tracked_since").min(),
        former_names=pl.col("former_names").explode().append(pl.col("name")).drop_nulls().unique().sort(),
    )
    former_names = [
        [other for other in others if other != name and name_key(other) != name_key(name or "")]
        for name, others in combined.select("name", "former_names").iter_rows()
    ]
    return combined.with_columns(former_names=pl.Series(former_names, dtype=pl.List(pl.String)))


def merges(job: Job) -> dict[str, pl.DataFrame]:
    """The edits that join ids which this file showed to mean one company."""
    pairs, job.companies.merges = job.companies.merges, []
    edits = pl.DataFrame(pairs, schema={"company_id": pl.String, "into_id": pl.String}, orient="row")
    return {"company_edits": edits.with_columns(action=pl.lit("merge"))}


def without_placeholders(sheet: Sheet, name: str) -> pl.Series:
    return sheet.parse(name, lambda text: None if is_placeholder(text) else text)


def usable_name(text: pl.Expr) -> pl.Expr:
    return pl.when(~text.str.contains(_NO_NAME)).then(text.str.replace(r'^"([^"]*)"$', "${1}"))


def _without_hindsight(sheet: Sheet, companies: pl.DataFrame, job: Job, raised_on: pl.Series | None) -> pl.DataFrame:
    """`FEATURED` hold at all dates, so only the round by which a company enters the population may give them.

    Taken from a later round or an exit, they would tell earlier forecasts who raises again and who exits.
    """
    if raised_on is None:
        if companies.select(pl.any_horizontal(pl.col(FEATURED).is_not_null()).any()).item():
            sheet.note("sector, place and founding date are not taken from exits; `import companies` takes them")
        return companies.with_columns(pl.when(False).then(pl.col(FEATURED)))
    held = job.store.query(
        "SELECT company_id, announced_on FROM rounds UNION SELECT company_id, tracked_since FROM companies"
    )
    pending = [parsed.tables["rounds"].select(held.columns) for parsed in job.earlier if "rounds" in parsed.tables]
    rows = companies.select("company_id", announced_on=raised_on)
    entries = pl.concat([held, *pending, rows]).group_by("company_id").min()
    entered_on = rows.join(entries, on="company_id", how="left", maintain_order="left", suffix="_first")
    return companies.with_columns(pl.when(raised_on == entered_on["announced_on_first"]).then(pl.col(FEATURED)))


def _as_listed(companies: pl.DataFrame, job: Job) -> pl.DataFrame:
    """Only a list renames, moves or reclassifies a company. A deal may be filed under the name that it had then."""
    listed = job.store.listed_companies().with_columns(pl.when(pl.col("name") != pl.col("company_id")).then("name"))
    as_listed = {
        field: pl.col("company_id")
        .replace_strict(listed["company_id"], listed[field], default=None)
        .fill_null(pl.col(field))
        for field in ("name", *FEATURED)
    }
    return companies.with_columns(**as_listed, former_names=pl.concat_list("former_names", "name"))


def _names_and_sites(sheet: Sheet) -> pl.DataFrame:
    if not {"company_id", "company", "website"} & set(sheet.columns):
        raise FundcastError(
            f"{sheet.path} has no column for the company among {', '.join(sheet.unused[:40])[:500]}: "
            "name it with --column company=HEADER or, if there is no header row, by its place: --column company=#1"
        )
    rows = []
    for text, website in zip(
        sheet.rows.select(usable_name(pl.col("company"))).to_series(),
        sheet.parse("website", parse_website, lenient=True),
        strict=True,
    ):
        if text and re.match(r"https?://|www\.", text) and domain_of(text):  # an address where the name belongs
            text, website = domain_of(text), website or parse_website(text)
        name, former = split_former_name(text) if text else (None, None)
        domain = domain_of(website)
        rows.append((name, website if domain else None, domain, [former] if former else []))
    schema: dict[str, Any] = {
        "name": pl.String,
        "website": pl.String,
        "domain": pl.String,
        "former_names": pl.List(pl.String),
    }
    named = pl.DataFrame(rows, schema, orient="row").with_columns(id=without_placeholders(sheet, "company_id"))
    sheet.reject(named.select(pl.coalesce("id", "name", "domain").is_null()).to_series(), "names no company")
    return named


def _places(sheet: Sheet) -> pl.DataFrame:
    address = pl.coalesce(
        pl.when(pl.col("city").is_not_null()).then(pl.concat_str("city", "state", separator=", ", ignore_nulls=True)),
        "location",
    )
    given = sheet.rows.select(
        address=address,
        country=sheet.parse("country", parse_country, lenient=True),
        region=without_placeholders(sheet, "region"),
        city=without_placeholders(sheet, "city"),
    )
    home = _home_country(given.filter(pl.col("country").is_null())["address"].drop_nulls())
    places = {row: _place(home, *row) for row in set(given.iter_rows())}
    return pl.DataFrame(
        [places[row] for row in given.iter_rows()], dict.fromkeys(Place._fields, pl.String), orient="row"
    )


def _home_country(addresses: Iterable[str]) -> str | None:
    countries = Counter(filter(None, (locate(address).country for address in addresses)))
    return next((code for code, count in countries.items() if count >= HOME_COUNTRY_SHARE * countries.total()), None)


def _place(home: str | None, address: str | None, country: str | None, region: str | None, city: str | None) -> Place:
    place = locate(address, country) if address else Place(country)
    # In a list of Indian companies, a bare "Hyderabad" is not the one in Pakistan.
    if address and home and not country and "," not in address and locate(address, home).city:
        place = locate(address, home)
    region = None if region is None or is_nowhere(region) else region  # Dealroom's regions are continents
    stated = locate(region, place.country) if region else Place()
    return Place(place.country or stated.country, stated.region or region or place.region, place.city or city)
