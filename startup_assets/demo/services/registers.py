"""Simulated national registers and RDAP, in each service's own format."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from math import exp
from typing import Any

import polars as pl

from scrapers.registers import czechia, france
from scrapers.registers.records import Band
from startup_assets.collecting.sources.registers import COMPANIES_HOUSE_KEY
from startup_assets.demo.server import NOT_FOUND, Asked, Handler, Reply
from startup_assets.demo.world import World

ENVIRONMENT = {COMPANIES_HOUSE_KEY: "simulated"}
RDAP_HOST = "rdap.nic.example"


@dataclass(frozen=True)
class Firm:
    number: str  # eight digits
    name: str
    domain: str
    country: str
    city: str
    founded_on: date
    employees: int
    rounds: list[date]


def routes(world: World) -> dict[str, Handler]:
    firms = _firms(world)
    services: dict[str, tuple[str, Callable[[list[Firm], Asked], Any]]] = {
        "recherche-entreprises.api.gouv.fr": ("FR", _france),
        "data.brreg.no": ("NO", _norway),
        "avoindata.prh.fi": ("FI", _finland),
        "ares.gov.cz": ("CZ", _czechia),
        "api.company-information.service.gov.uk": ("GB", _companies_house),
    }
    handlers = {
        host: partial(answer, [firm for firm in firms if firm.country == country])
        for host, (country, answer) in services.items()
    }
    handlers[RDAP_HOST] = partial(_rdap, {firm.domain: firm for firm in firms})
    return {host: partial(_as_reply, handler) for host, handler in handlers.items()} | {
        "data.iana.org": lambda asked: Reply.json({"services": [[["example"], [f"https://{RDAP_HOST}/"]]]})
    }


def _firms(world: World) -> list[Firm]:
    rounds = world.rounds.group_by("company_id").agg(rounds=pl.col("announced_on").sort())
    heat = world.momentum.group_by("company_id").agg(pl.col("heat").sort_by("month").last())
    rows = world.companies.join(rounds, "company_id", "left").join(heat, "company_id", "left").sort("company_id")
    return [
        Firm(
            str(10_000_000 + position),
            *(row[column] for column in ("name", "domain", "country", "city", "founded_on")),
            employees=round(3 * exp(0.8 * len(row["rounds"] or ()) + 0.4 * (row["heat"] or 0))),
            rounds=row["rounds"] or [],
        )  # type: ignore[misc]
        for position, row in enumerate(rows.iter_rows(named=True))
    ]


def _as_reply(handler: Callable[[Asked], Any], asked: Asked) -> Reply:
    answer = handler(asked)
    return NOT_FOUND if answer is None else Reply.json(answer)


def _found(firms: list[Firm], text: str) -> list[Firm]:
    """Those with this name, or whose number is in this text."""
    return [firm for firm in firms if text == firm.name or firm.number in text.replace("-", "")]


def _band_code(bands: dict[str, Band], employees: int) -> str:
    return max((fewest, code) for code, (fewest, _) in bands.items() if fewest <= employees)[1]


def _france(firms: list[Firm], asked: Asked) -> Any:
    results = [
        {
            "siren": f"9{firm.number}",
            "nom_complet": firm.name.upper(),
            "siege": {"libelle_commune": firm.city.upper()},
            "date_creation": firm.founded_on,
            "etat_administratif": "A",
            "tranche_effectif_salarie": _band_code(france.BANDS, firm.employees),
            "nombre_etablissements_ouverts": 1 + firm.employees // 40,
        }
        for firm in _found(firms, asked.query["q"])
    ]
    return {"results": results, "total_pages": 1}


def _norway(firms: list[Firm], asked: Asked) -> Any:
    found = _found(firms, asked.query.get("navn") or asked.query.get("overordnetEnhet") or asked.path)
    entities = [
        {
            "organisasjonsnummer": f"9{firm.number}",
            "navn": f"{firm.name.upper()} AS",
            "hjemmeside": f"www.{firm.domain}",
            "forretningsadresse": {"poststed": firm.city.upper()},
            "stiftelsesdato": firm.founded_on,
            "harRegistrertAntallAnsatte": firm.employees > 0,
            **({"antallAnsatte": firm.employees} if firm.employees >= 5 else {}),
        }
        for firm in found
    ]
    if asked.path.endswith("/underenheter"):
        return {"page": {"totalElements": sum(1 + firm.employees // 40 for firm in found)}}
    if asked.path.endswith("/enheter"):
        return {"_embedded": {"enheter": entities}, "page": {"totalPages": 1}}
    return next(iter(entities), None)


def _finland(firms: list[Firm], asked: Asked) -> Any:
    companies = [
        {
            "businessId": {"value": f"{firm.number[:7]}-{firm.number[7]}"},
            "names": [{"name": f"{firm.name} Oy", "type": "1"}],
            "website": {"url": firm.domain},
            "registrationDate": firm.founded_on,
        }
        for firm in _found(firms, asked.query.get("name") or asked.query["businessId"])
    ]
    return {"totalResults": len(companies), "companies": companies}


def _czechia(firms: list[Firm], asked: Asked) -> Any:
    found = _found(firms, json.loads(asked.body)["obchodniJmeno"] if asked.body else asked.path)
    if "-res/" in asked.path:
        codes = [_band_code(czechia.BANDS, firm.employees) for firm in found]
        return {"zaznamy": [{"statistickeUdaje": {"kategoriePoctuPracovniku": code}} for code in codes]}
    subjects = [
        {
            "ico": firm.number,
            "obchodniJmeno": f"{firm.name} s.r.o.",
            "sidlo": {"nazevObce": "Praha"},
            "datumVzniku": firm.founded_on,
        }
        for firm in found
    ]
    return {"pocetCelkem": len(subjects), "ekonomickeSubjekty": subjects} if asked.body else next(iter(subjects), None)


def _companies_house(firms: list[Firm], asked: Asked) -> Any:
    found = _found(firms, asked.query.get("q", asked.path))
    profiles = [
        {
            "company_number": firm.number,
            "title" if "q" in asked.query else "company_name": f"{firm.name.upper()} LIMITED",
            "company_status": "active",
            "date_of_creation": firm.founded_on,
            "registered_office_address": {"locality": firm.city},
        }
        for firm in found
    ]
    items: list[Any] = profiles
    if asked.path.endswith("/officers"):
        items = [{"appointed_on": day} for firm in found for day in (firm.founded_on, firm.founded_on, *firm.rounds)]
    elif asked.path.endswith("/filing-history"):
        allotted = [day for firm in found for day in firm.rounds]
        items = [{"description": "capital-allotment-shares", "action_date": day, "date": day} for day in allotted]
    elif "q" not in asked.query:
        return next(iter(profiles), None)
    return {"items": items, "total_results": len(items)}


def _rdap(firms: dict[str, Firm], asked: Asked) -> Any:
    firm = firms.get(asked.path.removeprefix("/domain/"))
    if firm is None:
        return None
    registered_on = firm.founded_on - timedelta(days=int(firm.number) % 90)
    return {"events": [{"eventAction": "registration", "eventDate": f"{registered_on}T12:00:00Z"}]}
