"""Read sites as they once were, in the Wayback Machine."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime
from urllib.parse import urlencode

from scrapy.http import Response
from scrapy.settings import BaseSettings

from scrapers.backoff import retry_after
from scrapers.base import TaskSpider
from scrapers.messages import TaskFailed
from scrapers.sites.profile import Profile, profile_of
from scrapers.sites.reading import SPOILING_FAILURES, Fetch, SiteReader

ARCHIVE = "https://web.archive.org"
SECONDS_BETWEEN_SEARCHES = 2.6
MAX_SEARCH_PAGES = 20
# The archive serves the nearest capture, however far away. Pages further apart than this are not one reading.
LONGEST_GAP = timedelta(days=90)
CAPTURE_URL = re.compile(rf"{re.escape(ARCHIVE)}/web/\d+id_/(https?://.+)")
INDEX_ROW = re.compile(r"\S+ (\d{14}) (\S+) \S+ 200 ")


@dataclass(frozen=True)
class Capture:
    timestamp: str
    url: str

    @property
    def day(self) -> date:
        return datetime.strptime(self.timestamp[:8], "%Y%m%d").date()


class WaybackSpider(TaskSpider):
    """A task is a site's URL and a list of periods, each of which gives one reading if the archive has any."""

    tasks_at_once = 4
    seconds_between_requests = 0.25
    obeys_robots = False  # these are the archive's interfaces for programs

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        searches = {"delay": settings["POLICY"].pause(SECONDS_BETWEEN_SEARCHES)}
        settings.setdict({"DOWNLOAD_SLOTS": {"search": searches}, "RETRY_HTTP_CODES": [502, 503, 504]}, "spider")

    def wait_after(self, response: Response) -> float | None:
        # A dated 429 is what the site once told the archive, and not the archive refusing us.
        return retry_after(response, default=60.0) if response.status == 429 and not _served_on(response) else None

    async def read(self, task: tuple[str, list[tuple[date, date]]]) -> AsyncIterator[Profile]:
        url, periods = task
        captures = await self._search(url, periods[0][0], periods[-1][1])
        for first, last in periods:
            if capture := next((each for each in captures if first <= each.day <= last), None):
                served_on: list[date] = []
                try:
                    site = await SiteReader(self._fetch_near(capture, served_on)).read(capture.url)
                except TaskFailed as failure:
                    if failure.status in SPOILING_FAILURES:
                        raise
                else:
                    # Nothing in it was known before its latest page was captured.
                    yield profile_of(site, max(served_on))

    async def _search(self, url: str, first: date, last: date) -> list[Capture]:
        query = {"url": url, "from": f"{first:%Y%m%d}", "to": f"{last:%Y%m%d}", "filter": "statuscode:200"}
        query |= {"collapse": "timestamp:6", "limit": "1000", "showResumeKey": "true"}
        captures = []
        for _ in range(MAX_SEARCH_PAGES):
            response = await self.fetch(
                f"{ARCHIVE}/cdx/search/cdx?{urlencode(query)}", meta={"download_slot": "search"}
            )
            if response.status == 403:
                raise TaskFailed("blocked", f"the archive does not show {url}")
            found, resume_key = parse_index(response.body.decode("utf-8", "replace"))
            if response.status != 200 or response.body.lstrip().startswith(b"<"):
                raise TaskFailed("archive_error", f"the archive's search answers {response.status} without a list")
            captures += found
            if not resume_key:
                return sorted(captures, key=lambda capture: capture.timestamp)
            query["resumeKey"] = resume_key
        raise TaskFailed("too_large", f"the archive lists too many captures of {url}")

    def _fetch_near(self, capture: Capture, served_on: list[date]) -> Fetch:
        async def fetch(url: str) -> Response:
            try:
                response = await self.fetch(f"{ARCHIVE}/web/{capture.timestamp}id_/{url}")
            except TaskFailed as failure:
                is_archive_at_fault = failure.status in ("unreachable", "timeout")
                raise TaskFailed("archive_error" if is_archive_at_fault else failure.status, str(failure)) from None
            day, original = _served_on(response), CAPTURE_URL.fullmatch(response.url)
            if not day and response.status >= 500:
                raise TaskFailed("archive_error", f"the archive answers {response.status}")
            if not day or not original or abs(day - capture.day) > LONGEST_GAP:
                raise TaskFailed("not_archived", f"no capture of {url} is near {capture.day}")
            if response.status == 200:
                served_on.append(day)
            return response.replace(url=original[1])

        return fetch


def parse_index(text: str) -> tuple[list[Capture], str | None]:
    """The captures on one page of the CDX index, and the key of the next page."""
    rows, _, resume_key = text.replace("\r", "").partition("\n\n")
    captures = [Capture(row[1], row[2]) for line in rows.splitlines() if (row := INDEX_ROW.match(line))]
    return list(dict.fromkeys(captures)), resume_key.strip() or None


def _served_on(response: Response) -> date | None:
    stamp = response.headers.get("Memento-Datetime")
    return parsedate_to_datetime(stamp.decode("latin-1")).astimezone(UTC).date() if stamp else None
