"""The United Kingdom's Companies House, the one register here that dates its whole history."""

from base64 import b64encode
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from datetime import date, timedelta
from typing import Any

from scrapers.registers.base import RegisterSpider
from scrapers.registers.records import Act, Entry, Lookup, day_of

PAGE_SIZE = 100
# The officers' list gives no day of filing, and the law allows this long.
NOTICE_PERIOD = timedelta(days=14)
STATUSES = {
    **dict.fromkeys(("active", "open", "registered"), "active"),
    **dict.fromkeys(("dissolved", "closed", "converted-closed", "removed"), "closed"),
    **dict.fromkeys(("liquidation", "receivership", "administration", "insolvency-proceedings"), "winding_up"),
    "voluntary-arrangement": "winding_up",
}


class CompaniesHouseSpider(RegisterSpider):
    seconds_between_requests = 0.55  # 600 in five minutes
    back_off_seconds = 300.0
    number_pattern, number_length = r"[A-Z0-9]{8}", 8

    def credentials(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Basic {b64encode(f'{key}:'.encode()).decode()}"}

    async def by_number(self, number: str) -> AsyncIterator[Entry | Act]:
        profile = await self.get_json(f"/company/{number}")
        entry = parse_company(profile)
        yield entry
        if entry.founded_on is None:
            return
        officers = await self._items(f"/company/{number}/officers", {})
        filings = await self._items(f"/company/{number}/filing-history", {"category": "capital"})
        records: list[Entry | Act] = [
            *parse_names(profile),
            Act(number, "incorporation", entry.founded_on, entry.founded_on),
            *parse_officers(number, officers, entry.founded_on),
            *parse_allotments(number, filings),
        ]
        for record in records:
            yield record

    async def search_page(self, lookup: Lookup, page: int) -> tuple[list[Entry], bool]:
        # The search is loose and ranked: once a page lacks the name, so will the next.
        params = {"q": lookup.name, "start_index": page * PAGE_SIZE, "items_per_page": PAGE_SIZE}
        reply = await self.get_json("/search/companies", params)
        hits = [parse_company(item) for item in reply.get("items", [])]
        still_named = bool(hits) and lookup.name.casefold() in hits[-1].name.casefold()
        return hits, still_named and (page + 1) * PAGE_SIZE < reply["total_results"]

    async def _items(self, path: str, params: dict[str, str]) -> list[Any]:
        items: list[Any] = []
        while True:
            reply = await self.get_or_nothing(path, params | {"start_index": len(items), "items_per_page": PAGE_SIZE})
            items += reply.get("items", [])
            if not reply.get("items") or len(items) >= reply.get("total_results", reply.get("total_count", 0)):
                return items


def parse_company(company: Any) -> Entry:
    """A profile or a search hit, whose snippet is a former name that matched."""
    former = [name["name"] for name in company.get("previous_company_names", [])]
    return Entry(
        number=company["company_number"],
        name=company.get("company_name") or company["title"],
        former_names=former or list(filter(None, [company.get("snippet", "").strip()])),
        city=(company.get("registered_office_address") or company.get("address") or {}).get("locality"),
        founded_on=day_of(company.get("date_of_creation")),
        closed_on=day_of(company.get("date_of_cessation")),
        status=STATUSES.get(company.get("company_status")),
    )


def parse_names(profile: Any) -> list[Entry]:
    """The company under each of its names, published on the day that it took the name."""
    created = profile["date_of_creation"]
    previous = profile.get("previous_company_names", [])
    taken = [(name["name"], name.get("effective_from", created)) for name in previous]
    taken.append((profile["company_name"], max((name["ceased_on"] for name in previous), default=created)))
    number = profile["company_number"]
    return [Entry(number, name, founded_on=day_of(created), published_on=day_of(day)) for name, day in taken]


def parse_officers(number: str, officers: list[Any], founded_on: date) -> Iterator[Act]:
    acts: Counter[tuple[str, date]] = Counter()
    for officer in officers:
        acts["appointment", day_of(officer.get("appointed_on") or officer.get("appointed_before")) or founded_on] += 1
        if resigned_on := day_of(officer.get("resigned_on")):
            acts["resignation", resigned_on] += 1
    for (kind, day), count in acts.items():
        published_on = day if day == founded_on else day + NOTICE_PERIOD
        yield from (Act(number, kind, day, published_on, position) for position in range(count))


def parse_allotments(number: str, filings: list[Any]) -> list[Act]:
    """One for each day on which shares were allotted, as first filed: second and replacement filings repeat it."""
    allotments: dict[date, Act] = {}
    for filing in sorted(filings, key=lambda filing: filing["date"]):
        if "capital-allotment-shares" in filing.get("description", ""):
            values = filing.get("description_values", {})
            filed_on = date.fromisoformat(filing["date"])
            day = day_of(filing.get("action_date") or values.get("date")) or filed_on
            capital = "; ".join(f"{each.get('currency')} {each.get('figure')}" for each in values.get("capital", []))
            allotments.setdefault(day, Act(number, "allotment", day, filed_on, share_capital=capital or None))
    return list(allotments.values())
