"""Brave's search API, which charges for each request."""

from collections.abc import AsyncIterator
from typing import Any

from scrapers.api.spider import ApiSpider
from scrapers.markup import plain_text
from scrapers.messages import TaskFailed
from scrapers.search.records import TOP_RESULTS, Found, Hit, Query


class Brave(ApiSpider):
    seconds_between_requests = 1.0
    refusal_statuses = (401, 402, 403)

    def credentials(self, key: str) -> dict[str, str]:
        return {"X-Subscription-Token": key}

    async def read(self, task: Query) -> AsyncIterator[Found]:
        params = {
            "q": task.text,
            "count": TOP_RESULTS,
            "freshness": f"{task.first_day}to{task.last_day}",
            "spellcheck": "false",  # startups' names are misspellings
        }
        yield parse_results(await self.get_json("/web/search", params, headers={"Accept": "application/json"}))


def parse_results(reply: Any) -> Found:
    if "web" not in reply and "query" not in reply:
        raise TaskFailed("broken", "Brave's reply is no search result")
    results = reply.get("web", {}).get("results", [])[:TOP_RESULTS]
    return Found([Hit(result["url"], plain_text(result.get("description") or "")) for result in results])
