"""Find the entries that may be a company's, and weigh each pair."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, NamedTuple

import polars as pl

from startup_assets.parsing.text import words
from startup_assets.registers.names import Name, is_distinctive, read_name
from startup_assets.registers.numbers import SEC, UNKNOWN_REGISTER, listed_number

Row = dict[str, Any]
Entity = tuple[str, str]  # a register and a number

POINTS = {
    "accepted in review": 1000,
    "same id": 100,
    "same number": 100,
    "same website": 10,
    "number on its website": 4,
    "same number, country unknown": 3,
    "same name": 2,
    "name of its website": 2,
    "like name": 1,
    "distinctive name": 2,
    "spelled as on the list": 2,
    "same city": 2,
    "same region": 1,
    "founded together": 1,
    "founded just before it was listed": 1,
    "founded years apart": -1,
    "founded after it was listed": -1,
    "another country": -1,
    "an investment vehicle": -2,
    # An imprint also gives the numbers of the site's host and designer.
    "number on its website, under another name": 2,
}
YEARS_TOGETHER, YEARS_APART = 1, 5
# Elsewhere a whole legal name has one bearer. US states each have their own, and French names need not be unique.
REGISTERS_WITH_NAMESAKES = (SEC, "FR")


class Evidence(NamedTuple):
    known_on: date
    entity: Entity
    company_id: str
    signs: tuple[str, ...]

    @property
    def points(self) -> int:
        return sum(POINTS[sign] for sign in self.signs)


@dataclass(frozen=True)
class Company:
    row: Row
    names: list[Name]
    site_names: set[str]
    number: Entity | None

    @classmethod
    def of(cls, row: Row) -> "Company":
        names = [read_name(name) for name in (row["name"], *(row["former_names"] or ()))]
        # "acmerobotics.com" and "acme.ai" spell out legal names; "flow.club" does not stand for "Flow".
        labels = (row["domain"] or "").replace("-", "").split(".")
        site_names = {text for text in (labels[0], "".join(labels)) if len(text) > len(names[0].key)}
        return cls(row, names, site_names, listed_number(row["company_id"], row["country"], row["registry_number"]))


def gather(
    companies: pl.DataFrame, entries: pl.DataFrame, site_numbers: pl.DataFrame, accepted: set[tuple[Entity, str]]
) -> Iterator[Evidence]:
    """Each piece rests on one entry, and is known when that entry is."""
    index: dict[object, list[Company]] = defaultdict(list)
    by_id = {row["company_id"]: Company.of(row) for row in companies.iter_rows(named=True)}
    for company in by_id.values():
        stems = (name.stem for name in company.names)
        number = company.number and company.number[1]
        for key in filter(
            None, {company.row["company_id"], number, company.row["domain"], *company.site_names, *stems}
        ):
            index[key].append(company)
    shown_on = {
        ((register, number), company_id): day
        for company_id, register, number, day in site_numbers.sort("known_on", descending=True).iter_rows()
    }
    for entity, company_id in {*accepted, *shown_on}:
        if company_id in by_id:
            index[entity].append(by_id[company_id])

    cached_name = cache(read_name)
    for entry in entries.iter_rows(named=True):
        entity = entry["register"], entry["number"]
        names = [cached_name(name) for name in (entry["name"], *(entry["former_names"] or ()))]
        spellings = (text for name in names for text in (name.key, name.stem))
        keys = {entity, entry["company_id"], entry["number"], entry["domain"], *spellings}
        for company_id in {company.row["company_id"] for key in keys for company in index.get(key, ())}:
            if (entity, company_id) in accepted:
                yield Evidence(entry["known_on"], entity, company_id, ("accepted in review",))
                continue
            company = by_id[company_id]
            if _is_another(company, entry, by_id):
                continue
            signs = _signs(company, entry, names)
            if signs:
                yield Evidence(entry["known_on"], entity, company_id, signs)
            if day := shown_on.get((entity, company_id)):
                signs = ("number on its website", *signs) if signs else ("number on its website, under another name",)
                yield Evidence(max(day, entry["known_on"]), entity, company_id, signs)


def resembles(company: Company, entry: Row) -> bool:
    names = [read_name(name) for name in (entry["name"], *entry["former_names"])]
    return bool(_identity(company, entry, names))


def _is_another(company: Company, entry: Row, listed: Container[str]) -> bool:
    """The user's files tie the entry to another company, or the company to another number in this register."""
    if entry["company_id"] in listed:
        return entry["company_id"] != company.row["company_id"]
    register, number = company.number or (None, None)
    return register == entry["register"] != UNKNOWN_REGISTER and number != entry["number"]


def _signs(company: Company, entry: Row, names: list[Name]) -> tuple[str, ...]:
    identity = _identity(company, entry, names)
    return (*identity, *_support(company.row, entry)) if identity else ()


def _identity(company: Company, entry: Row, names: list[Name]) -> tuple[str, ...]:
    identity = _name_signs(company, names)
    is_exact = identity == ("same name",) and words(entry["name"]) == words(company.row["name"])
    if is_exact and entry["register"] not in REGISTERS_WITH_NAMESAKES:
        identity = (*identity, "spelled as on the list")
    if entry["domain"] and entry["domain"] == company.row["domain"]:
        identity = ("same website", *identity)
    if company.number and company.number[1] == entry["number"]:
        registers = {company.number[0], entry["register"]}
        if UNKNOWN_REGISTER in registers and SEC not in registers:
            identity = ("same number, country unknown", *identity)
        elif len(registers) == 1:
            identity = ("same number", *identity)
    if entry.get("company_id") == company.row["company_id"]:
        identity = ("same id", *identity)
    return identity


def _name_signs(company: Company, names: list[Name]) -> tuple[str, ...]:
    """The strongest likeness between any name of the one and any name of the other."""
    found: list[tuple[str, ...]] = [()]
    for theirs in names:
        for ours in company.names:
            if ours.stem == theirs.stem:
                likeness = "same name" if ours.key == theirs.key else "like name"
                # Judged as the company spells it: "Mo & Jo" does not make "Mojo" rare.
                found.append((likeness, "distinctive name") if is_distinctive(ours) else (likeness,))
        if theirs.key in company.site_names:
            found.append(("name of its website", *(["distinctive name"] if is_distinctive(theirs) else [])))
    return max(found, key=lambda signs: sum(POINTS[sign] for sign in signs))


def _support(company: Row, entry: Row) -> tuple[str, ...]:
    """Place and date tip the balance and never veto: companies move, and incorporate anew, often in Delaware."""
    place = _place_sign(company, entry)
    dating = _date_sign(company, entry, is_near=place in ("same city", "same region"))
    return tuple(filter(None, (place, dating, "an investment vehicle" if entry["is_vehicle"] else None)))


def _place_sign(company: Row, entry: Row) -> str | None:
    if company["country"] and entry["country"] and company["country"] != entry["country"]:
        # Foreign startups commonly raise through a US parent.
        return None if entry["register"] == SEC else "another country"
    for level in ("city", "region"):
        ours, theirs = (words(row[level] or "").removesuffix(" city") for row in (company, entry))
        if ours and ours == theirs:
            return f"same {level}"
    return None


def _date_sign(company: Row, entry: Row, *, is_near: bool) -> str | None:
    if entry["founded_on"] is None:
        return None
    if company["founded_on"]:
        years = abs(company["founded_on"].year - entry["founded_on"].year)
        return "founded together" if years <= YEARS_TOGETHER else "founded years apart" if years > YEARS_APART else None
    if company["tracked_since"] and company["tracked_since"] <= entry["known_on"]:
        # The day on which it joined the list, such as an accelerator's batch, is a weaker guide.
        years = company["tracked_since"].year - entry["founded_on"].year
        if years < -YEARS_TOGETHER:
            return "founded after it was listed"
        if is_near and 0 <= years <= YEARS_TOGETHER:
            return "founded just before it was listed"
    return None
