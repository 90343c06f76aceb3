"""What the national registers' spiders share: look up a number, or search a name and read the likely hits in full."""

import re
from collections.abc import AsyncIterator
from typing import Any, ClassVar

from scrapers.api.spider import ApiSpider, NotFound
from scrapers.registers.records import Act, Entry, Lookup

MOST_PAGES = 3
MOST_READ_IN_FULL = 3
LONGEST_LEGAL_FORM = len("limited")


class RegisterSpider(ApiSpider):
    number_pattern: ClassVar[str]
    number_length: ClassVar[int]
    # Whether `by_number` tells more than a search hit does.
    has_details: ClassVar[bool] = True

    def by_number(self, number: str) -> AsyncIterator[Entry | Act]:
        raise NotImplementedError

    async def search_page(self, lookup: Lookup, page: int) -> tuple[list[Entry], bool]:
        """The hits on a page, counted from 0, and whether more follow."""
        raise NotImplementedError

    async def read(self, task: Lookup) -> AsyncIterator[Entry | Act]:
        if task.number is not None:
            for record in await self._in_full(task.number):
                yield record
            return
        hits = await self._search(task)
        likely = [hit.number for hit in hits if self.has_details and _is_named(hit, task.name)][:MOST_READ_IN_FULL]
        for hit in hits:
            for record in (await self._in_full(hit.number) if hit.number in likely else []) or [hit]:
                yield record

    async def _search(self, lookup: Lookup) -> list[Entry]:
        hits: dict[str, Entry] = {}
        for page in range(MOST_PAGES):
            entries, has_more = await self.search_page(lookup, page)
            hits |= {entry.number: entry for entry in entries}
            if not has_more:
                break
        return list(hits.values())

    async def _in_full(self, number: str) -> list[Entry | Act]:
        """No records for a number that the register does not have. That is an answer, not a failure."""
        number = number.replace("-", "").zfill(self.number_length)
        # Registers answer a malformed number with 400 or 500.
        if not re.fullmatch(self.number_pattern, number):
            return []
        try:
            return [record async for record in self.by_number(number)]
        except NotFound:
            return []

    async def get_or_nothing(self, path: str, params: dict[str, Any] | None = None) -> Any:
        """For a part of an entity's record that it may not have."""
        try:
            return await self.get_json(path, params)
        except NotFound:
            return {}


def _is_named(hit: Entry, name: str) -> bool:
    """A rough test that only saves requests. Matching proper comes later."""
    theirs, ours = (re.sub(r"\W", "", text).casefold() for text in (hit.name, name))
    return theirs.startswith(ours) and len(theirs) - len(ours) <= LONGEST_LEGAL_FORM
