"""The base of every spider: work comes as tasks, each of which finishes or fails on its own."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

from scrapy import Request, Spider, exceptions
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.utils.httpobj import urlparse_cached

from scrapers.backoff import retry_after
from scrapers.messages import GiveUp, Result, TaskFailed

DOWNLOAD_FAILURES: dict[type[Exception], tuple[str, str]] = {
    exceptions.CannotResolveHostError: ("unreachable", "has no address"),
    exceptions.DownloadConnectionRefusedError: ("unreachable", "refused the connection"),
    exceptions.DownloadTimeoutError: ("timeout", "took too long"),
    exceptions.DownloadCancelledError: ("too_large", "sent more than the size limit"),
    exceptions.ResponseDataLossError: ("broken", "cut its reply short"),
    exceptions.DecompressionError: ("broken", "sent a reply that does not decompress"),
}


class TaskSpider(Spider):
    """Subclasses write `read`. Politeness, retries and the guards apply to every `fetch`."""

    tasks_at_once = 1
    seconds_between_requests: float | None = None  # to one host; by default the user's setting
    obeys_robots = True
    longest_wait_seconds = 120.0  # a host that asks for more is left alone for that long, and its tasks fail

    tasks: Iterator[tuple[int, Any]]
    report: Callable[[Result], None]
    crawl_name: str
    trusted_urls: tuple[str, ...] = ()

    def read(self, task: Any) -> AsyncIterator[Any]:
        """Yield the task's records, or raise `TaskFailed`."""
        raise NotImplementedError

    def wait_after(self, response: Response) -> float | None:
        """Seconds for which to leave the host alone before trying again, or None if this reply is no refusal."""
        if response.status == 429 or (response.status == 503 and b"Retry-After" in response.headers):
            return retry_after(response, default=30.0)
        return None

    async def fetch(self, url: str, **request_options: Any) -> Response:
        """The reply, whatever its status, after redirects and retries. Raises `TaskFailed` if none comes."""
        try:
            request = Request(url, **request_options)
        except ValueError:
            raise TaskFailed("refused", "not a web address") from None
        assert self.crawler.engine
        try:
            return await self.crawler.engine.download_async(request)
        except TaskFailed:
            raise
        except Exception as error:
            raise _failure(request, error) from None

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        policy = settings["POLICY"]
        delay = policy.delay_seconds if cls.seconds_between_requests is None else cls.seconds_between_requests
        settings.set("DOWNLOAD_DELAY", policy.pause(delay), "spider")

    async def start(self) -> AsyncIterator[Any]:
        await asyncio.gather(*(self._work() for _ in range(self.tasks_at_once)))
        return
        yield  # Scrapy wants a generator, though no request goes through its scheduler

    async def _work(self) -> None:
        for position, task in self.tasks:
            records: list[Any] = []
            try:
                async for record in self.read(task):
                    records.append(record)
            except TaskFailed as failure:
                self.report(Result(self.crawl_name, position, records, failure.status, str(failure)))
                if isinstance(failure, GiveUp):
                    self.crawler.stats.set_value("gave_up", str(failure))
            except Exception as error:
                logging.getLogger(__name__).exception("A task of %s crashed", self.crawl_name)
                self.report(Result(self.crawl_name, position, records, "crashed", f"{type(error).__name__}: {error}"))
            else:
                self.report(Result(self.crawl_name, position, records))
            if self.crawler.stats.get_value("gave_up"):
                return


def _failure(request: Request, error: Exception) -> TaskFailed:
    """Worded here, because Scrapy's own messages quote the whole URL, which may hold a key."""
    text = str(error).lower()
    if type(error) in DOWNLOAD_FAILURES:
        status, what = DOWNLOAD_FAILURES[type(error)]
    elif isinstance(error, exceptions.IgnoreRequest):
        too_large = ("too_large", "sent more than the size limit")
        status, what = ("broken", "redirects too often") if "redirections" in text else too_large
    elif "certificate" in text or "verif" in text:
        status, what = "bad_certificate", "has a certificate that cannot be verified"
    else:
        status, what = "unreachable", f"gave no reply ({type(error).__name__})"
    return TaskFailed(status, f"{urlparse_cached(request).hostname} {what}")
