"""A SearXNG instance of the user's own."""

from collections.abc import AsyncIterator
from typing import Any

from scrapers.api.spider import ApiSpider, json_of
from scrapers.messages import GiveUp, TaskFailed
from scrapers.search.records import TOP_RESULTS, Found, Hit, Query

MOST_PAGES = 3


class Searxng(ApiSpider):
    seconds_between_requests = 3.0  # it passes each query on to engines that block haste

    async def read(self, task: Query) -> AsyncIterator[Found]:
        found = await self._page(task, 1)
        hits = {hit.url: hit for hit in found.hits}
        for number in range(2, MOST_PAGES + 1):
            if not 0 < len(hits) < TOP_RESULTS:
                break
            fresh = {hit.url: hit for hit in (await self._page(task, number)).hits if hit.url not in hits}
            if not fresh:
                break
            hits |= fresh
        yield Found(list(hits.values())[:TOP_RESULTS], found.total)

    async def _page(self, query: Query, number: int) -> Found:
        params = {"q": query.text, "format": "json", "time_range": "year", "pageno": number}
        response = await self.get("/search", params, accept=(403,))
        if response.status == 403:
            raise GiveUp("refused", "SearXNG refuses JSON: add json to `search.formats` in its settings.yml")
        reply = json_of(response)
        if number == 1 and not reply["results"] and reply.get("unresponsive_engines"):
            raise TaskFailed("blocked", "SearXNG found nothing while some of its engines were blocked")
        return parse_results(reply)


def parse_results(reply: Any) -> Found:
    hits = [Hit(result["url"], result.get("content") or "") for result in reply["results"]]
    return Found(hits, int(reply.get("number_of_results") or 0) or None)  # 0 means that no engine gave a total
