"""The spiders' records as rows of the fact tables."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import polars as pl

from scrapers.registers.records import Act, Entry, FormD
from startup_assets.parsing.domains import domain_of
from startup_assets.parsing.places import Place, country_code, locate
from startup_assets.registers.numbers import canonical
from startup_assets.store.catalog import catalog

Row = dict[str, Any]


def frame(table: str, rows: Iterable[Row], source: str) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=catalog()[table].schema).with_columns(source=pl.lit(source))


def entry_row(register: str, entry: Entry, read_on: date) -> Row:
    return (
        vars(entry)
        | place_of(entry.city, register)._asdict()
        | headcount(entry.employees)
        | {
            "register": register,
            "number": canonical(register, entry.number),
            "domain": domain_of(entry.website),
            "known_on": min(entry.published_on or read_on, read_on),
        }
    )


def act_row(register: str, act: Act, read_on: date) -> Row:
    number = canonical(register, act.number)
    return vars(act) | {"register": register, "number": number, "known_on": min(act.published_on, read_on)}


def filing_row(filing: FormD) -> Row:
    # EDGAR's codes are letters for US states, and hold a digit elsewhere: "A6" is "ONTARIO, CANADA".
    state = filing.state_code or ""
    if state.isalpha() and state != "XX":
        place = place_of(filing.city, "US", state)
    else:
        names = (filing.state_or_country or "").replace(" (FEDERAL LEVEL)", "")
        place = place_of(filing.city, country_code(names) or country_code(names.rpartition(",")[2]))
    return vars(filing) | place._asdict() | {"known_on": filing.filed_on}


def headcount(band: tuple[float, float | None] | None) -> Row:
    if band is None:
        return {"employees": None, "employee_band": None}
    fewest, most = band
    text = f"{fewest:g}+" if most is None else f"{fewest:g}-{most:g}"
    return {"employees": (fewest + (most or fewest)) / 2, "employee_band": None if fewest == most else text}


def place_of(city: str | None, country: str | None, state: str | None = None) -> Place:
    """Spelled as imported companies' places are, so that the two compare. A town too small to find keeps its name."""
    if city is None:
        return Place(country, None, city)
    found = locate(f"{city}, {state}" if state else city, country)
    return Place(country, found.region, found.city or city.title())
