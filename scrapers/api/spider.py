"""The base of every spider that talks to a web service."""

import asyncio
import json
import os
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Container, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlencode, urlsplit

from scrapy import Request, Spider
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response

from scrapers.api.budget import Budget
from scrapers.api.pacing import Host, requested_wait
from scrapers.api.problems import Failed, NotFound

Task = dict[str, Any]
Record = tuple[str, dict[str, Any]]
Params = Mapping[str, Any]

ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 16 * 60  # X's window is 15 minutes; a host that asks for more is left until the next run
UNEXPECTED_REPLY = (LookupError, TypeError, ValueError, AttributeError, SyntaxError, OverflowError)


@dataclass
class Outcome:
    """What became of one task. Records that were read before a failure are kept."""

    task: str
    status: str = "ok"
    detail: str | None = None
    requests: int = 0
    records: dict[str, list[dict[str, Any]]] = field(default_factory=dict)


_outcome: ContextVar[Outcome] = ContextVar("outcome")


class ApiSpider(Spider):
    """Subclasses write `read` for one task, as straight-line code. The spider yields one `Outcome` a task."""

    base_url: str = ""
    seconds_between_requests: float = 1.0
    first_retry_seconds: float = 2.0
    # The pause after a "too many requests" that names no wait.
    back_off_seconds: float = 60.0
    rate_limit_statuses: ClassVar[Container[int]] = (429,)
    # After one of these, nothing more is asked of the host in this run.
    refusal_statuses: ClassVar[Container[int]] = (401, 402)
    tasks_at_once: ClassVar[int] = 4
    obeys_robots_txt: ClassVar[bool] = False
    key_variable: ClassVar[str | None] = None
    usd_per_request: float = 0.0

    def __init__(self, tasks: Iterable[Task] = (), ledger: str = "", monthly_usd: float = 0, **options: Any) -> None:
        super().__init__(**options)
        self.tasks = iter(tasks)
        self.budget = Budget(Path(ledger), self.name, monthly_usd)
        self.hosts: dict[str, Host] = defaultdict(lambda: Host(self.seconds_between_requests))

    def read(self, task: Task) -> AsyncIterator[Record]:
        """Yield `(table, row)` pairs. A row that claims completeness must come last."""
        raise NotImplementedError

    def credentials(self, key: str) -> dict[str, str]:
        """The headers that carry the key from `key_variable`."""
        return {"Authorization": f"Bearer {key}"}

    def charge_for(self, reply: Response, most_usd: float) -> float:
        """What a successful request really cost, for services that charge by the result."""
        return most_usd

    async def start(self) -> AsyncIterator[Any]:
        running: set[asyncio.Task[Outcome]] = set()
        while True:
            fresh = islice(self.tasks, self.tasks_at_once - len(running))
            running |= {asyncio.create_task(self._work_on(task)) for task in fresh}
            if not running:
                return
            finished, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for each in finished:
                yield vars(each.result())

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
        request = self._request(url, params or {}, headers or {}, post)
        name = urlsplit(request.url).hostname
        host = self.hosts[_origin(request.url)]
        for attempt in range(ATTEMPTS):
            await host.turn()
            wait = self.first_retry_seconds * 2**attempt
            reply = await self._send(request, self.usd_per_request if most_usd is None else most_usd)
            if isinstance(reply, Exception):
                problem = f"{name} gave no complete answer ({type(reply).__name__})"
            elif 200 <= reply.status < 300 or reply.status in accept:
                host.failures = 0
                return reply
            else:
                problem = f"{name} answered {reply.status}"
                if reply.status in (404, 410):
                    host.failures = 0
                    raise NotFound(problem)
                if reply.status in self.refusal_statuses:
                    host.given_up = problem
                if reply.status in self.rate_limit_statuses:
                    asked = requested_wait(reply)
                    wait = self.back_off_seconds if asked is None else max(asked, wait)
                elif reply.status < 500:
                    break
                elif "Retry-After" in reply.headers:
                    wait = requested_wait(reply) or wait
            if wait > LONGEST_WAIT_SECONDS:
                host.given_up = f"{problem} and asked for a pause of {wait / 60:,.0f} minutes"
                break
            host.pause(wait)
        host.note_failure(problem)
        raise Failed(problem)

    async def pages(
        self, url: str, params: Params, following: Callable[[Response], Params | None], **options: Any
    ) -> AsyncIterator[Response]:
        """Each page in turn. `following` gives the parameters that change for the next page, or None on the last."""
        asked: list[Params] = []
        change: Params | None = {}
        while change is not None:
            if change in asked:
                raise Failed("the service's pages go round in a circle")
            asked.append(change)
            reply = await self.get(url, {**params, **change}, **options)
            yield reply
            change = following(reply)

    async def _work_on(self, task: Task) -> Outcome:
        outcome = Outcome(task["id"])
        _outcome.set(outcome)
        try:
            async for table, row in self.read(task):
                outcome.records.setdefault(table, []).append(row)
        except Failed as problem:
            outcome.status, outcome.detail = problem.status, str(problem)
        except UNEXPECTED_REPLY as error:
            outcome.status, outcome.detail = Failed.status, f"unexpected reply ({type(error).__name__}: {error})"
        if outcome.detail:
            outcome.detail = (outcome.detail.replace(self._key, "[key]") if self._key else outcome.detail)[:300]
        return outcome

    @property
    def _key(self) -> str:
        return os.environ.get(self.key_variable, "").strip() if self.key_variable else ""

    def _request(self, url: str, params: Params, headers: Mapping[str, str], post: object) -> Request:
        url = self.base_url.rstrip("/") + url if url.startswith("/") else url
        query = urlencode({name: value for name, value in params.items() if value is not None}, doseq=True)
        has_key = bool(self._key) and _origin(url) == _origin(self.base_url)
        return Request(
            f"{url}?{query}" if query else url,
            method="GET" if post is None else "POST",
            body=None if post is None else json.dumps(post),
            headers={
                **({} if post is None else {"Content-Type": "application/json"}),
                **headers,
                **(self.credentials(self._key) if has_key else {}),
            },
            # A redirect would carry the key elsewhere, and would be a request that the budget does not see.
            meta={"dont_retry": True, "dont_redirect": has_key, "dont_obey_robotstxt": not self.obeys_robots_txt},
        )

    async def _send(self, request: Request, most_usd: float) -> Response | Exception:
        """The reply, or the network's error if another attempt may help."""
        entry = self.budget.reserve(most_usd) if most_usd else None
        _outcome.get().requests += 1
        try:
            reply = await self.crawler.engine.download_async(request.copy())
        except DownloadCancelledError as error:
            raise Failed("the reply is too large") from error
        except IgnoreRequest as error:
            raise Failed(str(error)) from error
        except Exception as error:  # Scrapy's download errors share no base class
            return error
        if entry is not None and reply.status == 200:
            self.budget.settle(entry, self.charge_for(reply, most_usd))
        return reply


def _origin(url: str) -> str:
    return "://".join(urlsplit(url)[:2])
