"""The base of every spider that talks to a web service."""

import json
import time
from collections.abc import AsyncIterator, Callable, Container, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, ClassVar
from urllib.parse import urlencode, urlsplit

from scrapy.http import Response
from scrapy.settings import BaseSettings

from scrapers.api.budget import Budget
from scrapers.backoff import retry_after
from scrapers.base import TaskSpider
from scrapers.messages import GiveUp, TaskFailed

Params = Mapping[str, Any]

RESET_HEADERS = ("X-RateLimit-Reset", "X-Rate-Limit-Reset", "RateLimit-Reset")
SMALLEST_EPOCH = 1e9  # a smaller number is a wait in seconds
FAILURES_IN_A_ROW = 5


class NotFound(TaskFailed):
    def __init__(self, message: str) -> None:
        super().__init__("not_found", message)


class ApiSpider(TaskSpider):
    """Subclasses write `read` for one task, as straight-line code on `get`, `get_json` and `pages`."""

    obeys_robots = False  # an API is published for programs, under its own limits
    longest_wait_seconds = 16 * 60.0  # X's window is 15 minutes

    base_url = ""
    key: str | None = None
    budget: Budget | None = None
    usd_per_request = 0.0
    most_pages = 1000
    # The pause after a "too many requests" that names no wait.
    back_off_seconds = 60.0
    rate_limit_statuses: ClassVar[Container[int]] = (429,)
    refusal_statuses: ClassVar[Container[int]] = (401, 402)
    # With one host, its refusal or its repeated failure ends the crawl. With many, only the task.
    has_one_host: ClassVar[bool] = True

    _failures_in_a_row = 0

    def credentials(self, key: str) -> dict[str, str]:
        """The headers that carry the key."""
        return {"Authorization": f"Bearer {key}"}

    def charge_for(self, response: Response, most_usd: float) -> float:
        """What a request really cost, for services that charge by the result."""
        return most_usd

    def wait_after(self, response: Response) -> float | None:
        if response.status in self.rate_limit_statuses:
            return retry_after(response, default=_seconds_to_reset(response, default=self.back_off_seconds))
        return super().wait_after(response)

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        middlewares = settings.getdict("DOWNLOADER_MIDDLEWARES") | {"scrapers.api.metering.Metering": 780}
        settings.set("DOWNLOADER_MIDDLEWARES", middlewares, "spider")

    async def get(
        self,
        url: str,
        params: Params | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        post: object = None,
        accept: Container[int] = (),
        most_usd: float | None = None,
    ) -> Response:
        """Fetch a URL, or a path under `base_url`; `post` is a JSON body. Raises unless 2xx or in `accept`."""
        url = self.base_url.rstrip("/") + url if url.startswith("/") else url
        query = urlencode({name: value for name, value in (params or {}).items() if value is not None}, doseq=True)
        is_own_service = urlsplit(url)[:2] == urlsplit(self.base_url)[:2]
        credentials = self.credentials(self.key) if self.key and is_own_service else {}
        options: dict[str, Any] = {
            "headers": {**(headers or {}), **credentials},
            # Scrapy would carry a key in a header other than Authorization to wherever a redirect points.
            "meta": {
                "dont_redirect": bool(credentials),
                "most_usd": self.usd_per_request if most_usd is None else most_usd,
            },
        }
        if post is not None:
            options |= {"method": "POST", "body": json.dumps(post)}
            options["headers"]["Content-Type"] = "application/json"
        try:
            response = await self.fetch(f"{url}?{query}" if query else url, **options)
            self._judge(response, accept)
        except (GiveUp, NotFound):
            self._failures_in_a_row = 0
            raise
        except TaskFailed as failure:
            self._failures_in_a_row += 1
            if self.has_one_host and self._failures_in_a_row >= FAILURES_IN_A_ROW:
                raise GiveUp(
                    failure.status, f"{failure}; stopped after {FAILURES_IN_A_ROW} failures in a row"
                ) from None
            raise
        self._failures_in_a_row = 0
        return response

    async def get_json(self, url: str, params: Params | None = None, **options: Any) -> Any:
        return json_of(await self.get(url, params, **options))

    async def pages(
        self, url: str, params: Params, following: Callable[[Response], Params | None], **options: Any
    ) -> AsyncIterator[Response]:
        """Each page in turn. `following` gives the parameters that change for the next page, or None on the last."""
        asked: list[Params] = []
        change: Params | None = {}
        while change is not None:
            if change in asked or len(asked) == self.most_pages:
                raise TaskFailed("broken", "the service's pages do not end")
            asked.append(change)
            response = await self.get(url, {**params, **change}, **options)
            yield response
            change = following(response)

    def _judge(self, response: Response, accept: Container[int]) -> None:
        if 200 <= response.status < 300 or response.status in accept:
            return
        # Neither the URL nor the body is quoted, as either may hold a key.
        message = f"{urlsplit(response.url).hostname} answered {response.status}"
        if response.status in (404, 410):
            raise NotFound(message)
        if self.has_one_host and response.status in self.refusal_statuses:
            raise GiveUp("refused", f"{message}: check your key, credit and access there")
        raise TaskFailed("http_error", message)


def json_of(response: Response) -> Any:
    try:
        # A text that was cut in the middle of an emoji is valid JSON but not valid Unicode, and could not be stored.
        return json.loads(json.dumps(json.loads(response.body), ensure_ascii=False).encode(errors="replace"))
    except ValueError:
        raise TaskFailed("broken", f"{urlsplit(response.url).hostname} sent a reply that is not JSON") from None


def _seconds_to_reset(response: Response, default: float) -> float:
    """Services give seconds (Brave one for each of its limits, shortest first), an epoch, or an ISO time."""
    for name in RESET_HEADERS:
        text = (response.headers.get(name) or b"").decode("latin-1")
        with suppress(ValueError):
            number = float(text.partition(",")[0])
            return max(0.0, number - time.time() if number > SMALLEST_EPOCH else number)
        with suppress(ValueError):
            return max(0.0, datetime.fromisoformat(text).timestamp() - time.time())
    return default
