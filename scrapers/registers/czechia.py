"""Czechia's ARES."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from scrapers.api.spider import json_of
from scrapers.messages import TaskFailed
from scrapers.registers.base import RegisterSpider
from scrapers.registers.records import Band, Entry, Lookup, day_of

PAGE_SIZE = 100
# The statistical office's codes. "000" is "not stated", and is left out.
BANDS: dict[str, Band] = {
    "110": (0, 0),
    "120": (1, 5),
    "130": (6, 9),
    "210": (10, 19),
    "220": (20, 24),
    "230": (25, 49),
    "240": (50, 99),
    "310": (100, 199),
    "320": (200, 249),
    "330": (250, 499),
    "340": (500, 999),
    "410": (1000, 1499),
    "420": (1500, 1999),
    "430": (2000, 2499),
    "440": (2500, 2999),
    "450": (3000, 3999),
    "460": (4000, 4999),
    "470": (5000, 9999),
    "510": (10000, None),
}
# Nothing found, or a name too common to search: either way there is nothing to match.
NO_HITS = (b"NENALEZENO", b"CHYBA_VSTUPU")


class CzechiaSpider(RegisterSpider):
    seconds_between_requests = 0.25
    number_pattern, number_length = r"\d{8}", 8

    async def by_number(self, number: str) -> AsyncIterator[Entry]:
        entry = parse_subject(await self.get_json(f"/ekonomicke-subjekty/{number}"))
        statistics = await self.get_or_nothing(f"/ekonomicke-subjekty-res/{number}")
        records = sorted(statistics.get("zaznamy", []), key=lambda record: not record.get("primarniZaznam"))
        code = records[0].get("statistickeUdaje", {}).get("kategoriePoctuPracovniku", "") if records else ""
        yield replace(entry, employees=BANDS.get(code))

    async def search_page(self, lookup: Lookup, page: int) -> tuple[list[Entry], bool]:
        query = {"obchodniJmeno": lookup.name, "start": page * PAGE_SIZE, "pocet": PAGE_SIZE}
        response = await self.get("/ekonomicke-subjekty/vyhledat", post=query, accept=(400, 404))
        if response.status != 200:
            if not any(code in response.body for code in NO_HITS):
                raise TaskFailed("http_error", f"ARES answered {response.status}")
            return [], False
        reply = json_of(response)
        # Foreign persons and the like are listed without a number.
        subjects = [subject for subject in reply.get("ekonomickeSubjekty", []) if subject.get("ico")]
        return [parse_subject(subject) for subject in subjects], (page + 1) * PAGE_SIZE < reply["pocetCelkem"]


def parse_subject(subject: Any) -> Entry:
    closed_on = day_of(subject.get("datumZaniku"))
    # The law has a company in liquidation say so in its name.
    name, in_liquidation, _ = subject["obchodniJmeno"].partition("v likvidaci")
    is_insolvent = subject.get("seznamRegistraci", {}).get("stavZdrojeIr") == "AKTIVNI"
    return Entry(
        number=subject["ico"],
        name=name.rstrip(' ,-"'),
        city=subject.get("sidlo", {}).get("nazevObce"),
        founded_on=day_of(subject.get("datumVzniku")),
        closed_on=closed_on,
        status="closed" if closed_on else "winding_up" if in_liquidation or is_insolvent else "active",
    )
