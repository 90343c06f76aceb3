"""Finland's trade register, from PRH's open data."""

from collections.abc import AsyncIterator
from typing import Any

from scrapers.registers.base import RegisterSpider
from scrapers.registers.records import Entry, Lookup, day_of

PAGE_SIZE = 100  # fixed by the service
COMPANY_NAME = FINNISH = "1"


class FinlandSpider(RegisterSpider):
    seconds_between_requests = 0.5
    number_pattern, number_length = r"\d{8}", 8
    has_details = False

    async def by_number(self, number: str) -> AsyncIterator[Entry]:
        business_id = f"{number[:7]}-{number[7]}"
        for entry in parse_search(await self.get_json("/companies", {"businessId": business_id})):
            if entry.number == business_id:
                yield entry

    async def search_page(self, lookup: Lookup, page: int) -> tuple[list[Entry], bool]:
        reply = await self.get_json("/companies", {"name": lookup.name, "page": page + 1})
        return parse_search(reply), (page + 1) * PAGE_SIZE < reply["totalResults"]


def parse_search(reply: Any) -> list[Entry]:
    return [_entry(company) for company in reply.get("companies") or [] if company.get("names")]


def _entry(company: Any) -> Entry:
    # A ceased company has no current name, and goes by its last.
    latest = max(company["names"], key=lambda name: (name["type"] == COMPANY_NAME, name.get("endDate") or "9999"))
    offices = [office for address in company.get("addresses") or [] for office in address.get("postOffices") or []]
    closed_on = day_of(company.get("endDate"))
    return Entry(
        number=company["businessId"]["value"],
        name=latest["name"],
        former_names=[name["name"] for name in company["names"] if name["name"] != latest["name"]],
        website=(company.get("website") or {}).get("url"),
        city=next((office["city"] for office in offices if office.get("languageCode") == FINNISH), None),
        founded_on=day_of(company.get("registrationDate")),
        closed_on=closed_on,
        # A situation is a bankruptcy, a liquidation or a restructuring.
        status="closed" if closed_on else "winding_up" if company.get("companySituations") else "active",
    )
