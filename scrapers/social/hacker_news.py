"""Stories on Hacker News that link to a company's site, through Algolia's search."""

from calendar import timegm
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from scrapy.http import Response
from scrapy.utils.url import url_is_from_any_domain

from scrapers.api.spider import Params, json_of
from scrapers.social.records import Post, Timeline
from scrapers.social.timeline import TimelineSpider

PAGE_SIZE = 200


class HackerNews(TimelineSpider):
    """A timeline's handle is the company's domain. A name would also find its namesakes."""

    seconds_between_requests = 0.4  # 10,000 an hour

    async def posts(self, timeline: Timeline, account_id: str) -> AsyncIterator[list[Post]]:
        not_before = f"created_at_i>={timegm(timeline.since.timetuple())}"
        params = {
            "query": f'"{timeline.handle}"',  # quoted, or a short domain matches half of all stories
            "tags": "story",
            "restrictSearchableAttributes": "url",
            "hitsPerPage": PAGE_SIZE,
            "numericFilters": not_before,
        }

        def older(page: Response) -> Params | None:
            # Numbered pages end at 1,000 hits, so the window moves instead.
            reply = json_of(page)
            if reply.get("nbPages", 1) <= 1 or not reply["hits"]:
                return None
            return {"numericFilters": f"{not_before},created_at_i<={reply['hits'][-1]['created_at_i']}"}

        async for page in self.pages("/search_by_date", params, older):
            yield parse_hits(json_of(page), timeline.handle)


def parse_hits(reply: Any, domain: str) -> list[Post]:
    """The search is loose, so each hit's link is checked against the domain."""
    return [
        Post(
            post_id=hit["objectID"],
            posted_on=datetime.fromtimestamp(hit["created_at_i"], UTC).date(),
            author=hit.get("author"),
            text=hit.get("title"),
            url=f"https://news.ycombinator.com/item?id={hit['objectID']}",
            likes=hit.get("points"),
        )
        for hit in reply["hits"]
        if url_is_from_any_domain(hit.get("url") or "", [domain])
    ]
