"""France's Recherche d'entreprises."""

from collections.abc import AsyncIterator
from typing import Any

from scrapers.registers.base import RegisterSpider
from scrapers.registers.records import Band, Entry, Lookup, day_of

SHORTEST_QUERY = 3
BANDS: dict[str, Band] = {
    "NN": (0, 0),
    "00": (0, 0),
    "01": (1, 2),
    "02": (3, 5),
    "03": (6, 9),
    "11": (10, 19),
    "12": (20, 49),
    "21": (50, 99),
    "22": (100, 199),
    "31": (200, 249),
    "32": (250, 499),
    "41": (500, 999),
    "42": (1000, 1999),
    "51": (2000, 4999),
    "52": (5000, 9999),
    "53": (10000, None),
}
STATUSES = {"A": "active", "C": "closed"}


class FranceSpider(RegisterSpider):
    seconds_between_requests = 0.2
    number_pattern, number_length = r"\d{9}", 9
    has_details = False

    async def by_number(self, number: str) -> AsyncIterator[Entry]:
        for entry in parse_search(await self.get_json("/search", {"q": number})):
            if entry.number == number:
                yield entry

    async def search_page(self, lookup: Lookup, page: int) -> tuple[list[Entry], bool]:
        if len(lookup.name) < SHORTEST_QUERY:
            return [], False
        reply = await self.get_json("/search", {"q": lookup.name, "page": page + 1, "per_page": 25})
        return parse_search(reply), page + 1 < reply["total_pages"]


def parse_search(reply: Any) -> list[Entry]:
    # An entity that has opted out of publication comes as a stub with no name.
    return [_entry(result) for result in reply["results"] if result.get("nom_complet")]


def _entry(result: Any) -> Entry:
    head_office = result.get("siege") or {}
    name = result.get("nom_raison_sociale") or result["nom_complet"]
    return Entry(
        number=result["siren"],
        name=name,
        former_names=sorted({result.get("sigle") or name, head_office.get("nom_commercial") or name} - {name}),
        city=head_office.get("libelle_commune"),
        founded_on=day_of(result.get("date_creation")),
        closed_on=day_of(result.get("date_fermeture")),
        status=STATUSES.get(result.get("etat_administratif")),
        employees=BANDS.get(result.get("tranche_effectif_salarie")),
        offices=result.get("nombre_etablissements_ouverts"),
    )
