"""The pages that a site lists for crawlers."""

import html
import re
from collections.abc import Awaitable, Callable, Sequence
from itertools import islice

from scrapy.http import Response

from scrapers.sites.page import Address, moved_to

MAX_ENTRIES = 2_000
MAX_REQUESTS = 3
LOCATION = re.compile(r"<loc>\s*(?:<!\[CDATA\[)?([^<\]\s]+)")


async def listed_pages(
    get: Callable[[Address], Awaitable[Response | None]], home: Address, declared: Sequence[str]
) -> list[Address]:
    """Every path is taken to be on the site's own host, as sitemaps often name the host on which they were built."""
    waiting = [*declared[:1], "/sitemap.xml"]
    asked: set[Address] = set()
    while waiting and len(asked) < MAX_REQUESTS:
        address = moved_to(home, waiting.pop(0))
        if address in asked:
            continue
        asked.add(address)
        response = await get(address)
        text = response.body.decode("utf-8", "replace") if response else ""
        entries = [html.unescape(match[1]) for match in islice(LOCATION.finditer(text), MAX_ENTRIES)]
        if "<sitemapindex" in text:
            waiting[:0] = sorted(entries, key=lambda entry: "page" not in entry)
        elif entries:
            return [moved_to(home, entry) for entry in entries]
    return []
