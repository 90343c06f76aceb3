"""When a host may next be asked, and when to stop asking it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime

from scrapy.http import Response

from scrapers.api.problems import Skipped

WAIT_HEADERS = ("Retry-After", "X-RateLimit-Reset", "X-Rate-Limit-Reset", "RateLimit-Reset")
SMALLEST_EPOCH = 1e9  # a smaller number is a wait in seconds
FAILURES_IN_A_ROW = 5


@dataclass
class Host:
    interval: float
    free_at: float = 0.0
    failures: int = 0
    given_up: str | None = None

    async def turn(self) -> None:
        while not self.given_up and (wait := self.free_at - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        if self.given_up:
            raise Skipped(f"not asked, as {self.given_up}")
        self.pause(self.interval)

    def pause(self, seconds: float) -> None:
        self.free_at = max(self.free_at, time.monotonic() + seconds)

    def note_failure(self, reason: str) -> None:
        self.failures += 1
        if self.failures >= FAILURES_IN_A_ROW:
            self.given_up = f"{reason}, {self.failures} times in a row"


def requested_wait(reply: Response) -> float | None:
    """The seconds for which a reply asks us to stay away. Services give seconds, epochs, ISO times or HTTP dates."""
    for name in WAIT_HEADERS:
        text = (reply.headers.get(name) or b"").decode("latin-1")
        with suppress(ValueError):
            number = float(text.partition(",")[0])  # Brave lists a wait for each of its limits, the shortest first
            return max(0.0, number - time.time() if number > SMALLEST_EPOCH else number)
        for read in (datetime.fromisoformat, parsedate_to_datetime):
            with suppress(ValueError):
                return max(0.0, read(text).timestamp() - time.time())
    return None
