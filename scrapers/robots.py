"""robots.txt, as RFC 9309 has it. Scrapy's own middleware keeps every host's rules, and goes on after a 5xx."""

import asyncio

from cachetools import LRUCache
from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.httpobj import urlparse_cached

from scrapers.messages import TaskFailed
from scrapers.middleware import Middleware
from scrapers.policy import AGENT

HOSTS_REMEMBERED = 256
LONGEST_CRAWL_DELAY = 30.0
MAX_RULES_BYTES = 500 * 1024


class Robots(Middleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.rules: LRUCache[str, asyncio.Task[Protego | tuple[str, str]]] = LRUCache(HOSTS_REMEMBERED)

    async def process_request(self, request: Request) -> None:
        url = urlparse_cached(request)
        if not self.spider.obeys_robots or request.meta.get("dont_obey_robotstxt"):
            return
        origin = f"{url.scheme}://{url.netloc}"
        if origin not in self.rules:
            self.rules[origin] = asyncio.create_task(self._read(origin))
        rules = await self.rules[origin]
        if isinstance(rules, tuple):
            raise TaskFailed(*rules)
        if not rules.can_fetch(request.url, AGENT):
            raise TaskFailed("disallowed", f"the robots.txt of {url.hostname} forbids it")
        request.meta["sitemaps"] = list(rules.sitemaps)
        if delay := rules.crawl_delay(AGENT):
            self._slow_down(request, min(delay, LONGEST_CRAWL_DELAY))

    async def _read(self, origin: str) -> Protego | tuple[str, str]:
        """The rules, or the status and message with which every request to this origin fails."""
        try:
            response = await self.spider.fetch(f"{origin}/robots.txt", meta={"dont_obey_robotstxt": True})
        except TaskFailed as failure:
            return failure.status, str(failure)
        if response.status >= 500:
            return "http_error", f"robots.txt answers {response.status}"
        text = response.body[:MAX_RULES_BYTES].decode("utf-8-sig", "replace")
        return Protego.parse(text if response.status == 200 else "")

    def _slow_down(self, request: Request, seconds: float) -> None:
        assert self.crawler.engine
        downloader = self.crawler.engine.downloader
        if slot := downloader.slots.get(downloader.get_slot_key(request)):
            slot.delay = max(slot.delay, self.crawler.settings["POLICY"].pause(seconds))
