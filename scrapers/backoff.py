"""Leave a host alone for as long as it asks."""

import asyncio
import time
from email.utils import parsedate_to_datetime

from cachetools import LRUCache
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from scrapers.messages import TaskFailed
from scrapers.middleware import Middleware


def retry_after(response: Response, default: float) -> float:
    """The header holds either seconds or a date."""
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    try:
        return float(value) if value.isdecimal() else max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return default


class BackOff(Middleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.resume_at: LRUCache[str, float] = LRUCache(10_000)

    async def process_request(self, request: Request) -> None:
        host = urlparse_cached(request).netloc
        wait = self.resume_at.get(host, 0.0) - time.monotonic()
        if wait > self.spider.longest_wait_seconds:
            raise TaskFailed("rate_limited", f"{urlparse_cached(request).hostname} asks for a pause of {wait:.0f} s")
        if wait > 0:
            await asyncio.sleep(self.crawler.settings["POLICY"].pause(wait))

    def process_response(self, request: Request, response: Response) -> Request | Response:
        wait = self.spider.wait_after(response)
        if wait is None:
            return response
        self.resume_at[urlparse_cached(request).netloc] = time.monotonic() + wait
        retry = get_retry_request(request, spider=self.spider, reason="rate limited")
        if retry is None:
            raise TaskFailed("rate_limited", f"{urlparse_cached(request).hostname} keeps refusing ({response.status})")
        return retry
