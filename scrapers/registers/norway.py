"""Norway's Enhetsregisteret, kept at Brønnøysund."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from scrapers.registers.base import RegisterSpider
from scrapers.registers.records import Band, Entry, Lookup, day_of

WINDING_UP = ("konkurs", "underAvvikling", "underTvangsavviklingEllerTvangsopplosning")


class NorwaySpider(RegisterSpider):
    seconds_between_requests = 0.25
    number_pattern, number_length = r"\d{9}", 9

    async def by_number(self, number: str) -> AsyncIterator[Entry]:
        entry = parse_entity(await self.get_json(f"/enheter/{number}"))
        branches = await self.get_or_nothing("/underenheter", {"overordnetEnhet": number, "size": 1})
        yield replace(entry, offices=branches.get("page", {}).get("totalElements"))

    async def search_page(self, lookup: Lookup, page: int) -> tuple[list[Entry], bool]:
        reply = await self.get_json("/enheter", {"navn": lookup.name, "page": page, "size": 100})
        return parse_search(reply), page + 1 < reply["page"]["totalPages"]


def parse_search(reply: Any) -> list[Entry]:
    return [parse_entity(entity) for entity in reply.get("_embedded", {}).get("enheter", [])]


def parse_entity(entity: Any) -> Entry:
    closed_on = day_of(entity.get("slettedato"))
    return Entry(
        number=entity["organisasjonsnummer"],
        name=entity["navn"],
        website=entity.get("hjemmeside"),
        city=(entity.get("forretningsadresse") or {}).get("poststed"),
        founded_on=day_of(entity.get("stiftelsesdato") or entity.get("registreringsdatoEnhetsregisteret")),
        closed_on=closed_on,
        status="closed" if closed_on else "winding_up" if any(map(entity.get, WINDING_UP)) else "active",
        employees=_employees(entity),
    )


def _employees(entity: Any) -> Band | None:
    if (count := entity.get("antallAnsatte")) is not None:
        return count, count
    # The register hides a count below five, and says only whether there is one.
    return {True: (1, 4), False: (0, 0)}.get(entity.get("harRegistrertAntallAnsatte"))
