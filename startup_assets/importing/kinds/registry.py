"""An extract of any country's company register."""

import re
from functools import partial
from pathlib import Path

import polars as pl

from startup_assets.dates import today
from startup_assets.importing import fields
from startup_assets.importing.companies import without_placeholders
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet
from startup_assets.importing.sheet import Sheet
from startup_assets.parsing.domains import domain_of
from startup_assets.parsing.money import parse_money
from startup_assets.parsing.names import name_key
from startup_assets.parsing.places import parse_country
from startup_assets.parsing.text import Unreadable, is_placeholder, words
from startup_assets.registers.facts import headcount, place_of
from startup_assets.registers.numbers import UNKNOWN_REGISTER, canonical

_ABOUT = {field.name: field for field in fields.ABOUT_COMPANY}
FIELDS = [
    Field(
        "number",
        "registry number, register number, registration number, company number, organisation number, org number, "
        "organization number, business id, registry id, crn, siren, cvr, kvk, uid, abn, cin, nif, hrb, registernummer, "
        "handelsregisternummer, organisationsnummer, organisasjonsnummer",
    ),
    Field("court", "register court, registergericht, amtsgericht"),
    Field("name", f"legal name, registered name, entity name, company, {fields.COMPANY.spellings}", required=True),
    fields.COMPANY_ID,
    fields.WEBSITE,
    Field("country", f"jurisdiction, {_ABOUT['country'].spellings}"),
    Field("city", f"registered office, municipality, sitz, ort, {_ABOUT['city'].spellings}"),
    Field(
        "founded_on",
        f"{_ABOUT['founded_on'].spellings}, date of incorporation, incorporated, registered on, registration date, "
        "date of creation, creation date, eintragungsdatum",
    ),
    Field("closed_on", "dissolved on, dissolution date, date of dissolution, date of cessation, closed date"),
    Field("status", "company status, current status, register status"),
    Field(
        "employees",
        "number of employees, employee count, no of employees, headcount, staff, employee range, mitarbeiter, effectif",
    ),
    Field("offices", "number of offices, office count, establishments, branches, standorte"),
    Field("officers", "number of officers, officer count, number of directors"),
    Field("known_on", f"as of, as of date, read on, retrieved at, retrieved on, stand, {fields.KNOWN_ON.spellings}"),
]
# In this order, as "in liquidation" is often added to "active".
STATUSES = {
    "winding_up": r"winding up|(in )?liquidation|insolven\w+|bankrupt\w*|administration|receivership|konkurs",
    "closed": r"closed|dissolved|ceased|struck off|deregistered|deleted|inactive|not active|liquidated|geloscht",
    "active": r"active|registered|live|operating|(in )?good standing|aktiv|actif|normal",
}


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="company")
    sheet.require("name")
    sheet.reject(~sheet.rows["name"].str.contains(r"\w").fill_null(True), "names no company")
    count = partial(_count, decimal_mark=sheet.options.decimal_mark)
    staff = pl.Struct({"employees": pl.Float64, "employee_band": pl.String})
    entries = sheet.rows.select(
        "name",
        without_placeholders(sheet, "company_id"),
        *_identities(sheet),
        *sheet.parse("employees", lambda text: headcount(_band(text, count)), staff).struct.unnest(),
        domain=sheet.parse("website", domain_of),
        founded_on=sheet.dates("founded_on"),
        closed_on=sheet.dates("closed_on"),
        status=sheet.parse("status", _status, lenient=True),
        offices=sheet.parse("offices", count, pl.Float64).round().cast(pl.Int64),
        officers=sheet.parse("officers", count, pl.Float64).round().cast(pl.Int64),
        known_on=sheet.periods("known_on")["last"].fill_null(today()),
    )
    has_closed = pl.col("closed_on") <= pl.col("known_on")
    entries = entries.with_columns(status=pl.when(has_closed).then(pl.lit("closed")).otherwise("status"))
    is_shared = pl.col("name").n_unique().over("register", "number", "known_on") > 1
    sheet.reject(entries.select(is_shared).to_series(), "another row gives the same number to another name")
    if "known_on" not in sheet.columns:
        sheet.note("no column says when the register was read, so the entries count from today")
    sheet.note("a run matches the entries to your companies: see the tables register_matches and review")
    return Parsed({"register_entries": sheet.good(entries).unique(maintain_order=True)}, [sheet])


def _identities(sheet: Sheet) -> pl.DataFrame:
    """Each row's register, number and place. Where a file has no numbers, name and city stand for one."""
    rows = []
    for country, name, number, court, city in zip(
        sheet.parse("country", parse_country),
        sheet.rows["name"].fill_null(""),
        without_placeholders(sheet, "number" if "number" in sheet.columns else "company_id"),
        *(without_placeholders(sheet, field) for field in ("court", "city")),
        strict=True,
    ):
        register, place = country or UNKNOWN_REGISTER, place_of(city, country)
        # German numbers repeat from court to court.
        spelled = f"{court or ''}{number}" if number else f"{name_key(name)}{words(city or '')}"
        rows.append((register, canonical(register, spelled) or "0", place.region, place.city))
    return pl.DataFrame(rows, dict.fromkeys(("register", "number", "region", "city"), pl.String), orient="row")


def _count(text: str, decimal_mark: str | None) -> float | None:
    if is_placeholder(text):
        return None
    if not re.fullmatch(r"\d[\d.,'’\s]*([kK]|[eE]\+?\d\d?)?", text):
        raise Unreadable("is not a count")
    money = parse_money(text, decimal_mark)
    return money.amount if money else 0.0


def _band(text: str, count: partial[float | None]) -> tuple[float, float | None] | None:
    """Read "12", "10-19", "500+" or "<5", with or without a word such as "employees"."""
    text = re.sub(r"(?i)(?<=[\d+])\s+(employees?|people|staff|mitarbeiter|salariés?)$", "", text)
    if below := re.fullmatch(r"<\s*(\d+)", text):
        return 0, max(0, int(below[1]) - 1)
    is_open = text.endswith("+") or text.startswith(">")
    ends = [count(end) for end in re.split(r"(?<=\d)\s*(?:-|–|to|bis|à)\s*", text.strip("+> "), maxsplit=1)]
    if ends[0] is None:
        return None
    if ends[-1] is not None and ends[-1] < ends[0]:
        raise Unreadable("is not a count or a range")
    return ends[0], None if is_open else ends[-1]


def _status(text: str) -> str | None:
    status = next((name for name, pattern in STATUSES.items() if re.search(rf"\b({pattern})\b", words(text))), None)
    if status or is_placeholder(text):
        return status
    raise Unreadable("is not active, winding up or closed")
