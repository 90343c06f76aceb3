"""RSS and Atom feeds: one conditional request a day, or page after page for their history."""

import html
import io
import re
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Any
from urllib.parse import urljoin, urlsplit
from xml.sax import SAXException

import feedparser
from feedparser.encodings import convert_to_utf8
from scrapy.http import Response
from w3lib.url import add_or_replace_parameter, url_query_parameter

from scrapers.api.spider import ApiSpider, NotFound
from scrapers.feeds.records import Entry, Feed, Version
from scrapers.markup import plain_text
from scrapers.messages import TaskFailed

LONGEST_TITLE = 500
MOST_TAGS = 200_000
LONGEST_ENTITY = 100


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    older_url: str | None
    # feedparser's lenient dates only say when to stop paging. Headlines are dated from the raw text.
    newest: tuple[int, ...] | None  # year, month and day, which need not be a real day


class Feeds(ApiSpider):
    obeys_robots = True
    has_one_host = False
    tasks_at_once = 8
    longest_wait_seconds = 120.0

    async def read(self, task: Feed) -> AsyncIterator[Entry | Version]:
        conditions = {"If-None-Match": task.version.etag, "If-Modified-Since": task.version.last_modified}
        response = await self.get(task.url, headers={k: v for k, v in conditions.items() if v}, accept=(304,))
        if response.status == 304:
            return
        page = parse_feed(response)
        for entry in page.entries:
            yield entry
        if task.since is None:
            yield Version(_header(response, "ETag"), _header(response, "Last-Modified"))
        else:
            async for entry in self._history(task.url, page, task.since):
                yield entry

    async def _history(self, url: str, page: Page, since: date) -> AsyncIterator[Entry]:
        """By the feed's own links (RFC 5005) or else WordPress's `paged`, which other sites ignore or refuse."""
        seen = set(page.entries)
        has_links = page.older_url is not None
        for number in count(2):
            older_url = page.older_url if has_links else add_or_replace_parameter(url, "paged", str(number))
            if older_url is None or not page.entries or (page.newest and page.newest < since.timetuple()[:3]):
                return
            if number > self.most_pages:
                advice = "raise `most_pages` under [feeds]"
                raise TaskFailed(
                    "too_long", f"{urlsplit(url).hostname} has more than {self.most_pages} pages: {advice}"
                )
            try:
                response = await self.get(older_url, accept=() if has_links else (400,))
            except NotFound:
                return
            if response.status == 400:
                return
            page = parse_feed(response)
            fresh = [entry for entry in page.entries if entry not in seen]
            if not fresh:
                return
            seen.update(fresh)
            for entry in fresh:
                yield entry


def parse_feed(response: Response) -> Page:
    headers = {"content-type": _header(response, "Content-Type") or "application/xml"}
    # feedparser crashes on a reference to no character, such as half of an emoji.
    body = re.sub(
        rb"&#\w{1,10};", lambda ref: b"" if html.unescape(ref[0].decode()) == "\ufffd" else ref[0], response.body
    )
    _check_limits(convert_to_utf8(headers, body, {}))
    # Given bytes and not a stream, feedparser would first try them as the name of a file.
    parsed = feedparser.parse(io.BytesIO(body), response_headers=headers, resolve_relative_uris=False)
    is_malformed = isinstance(parsed.get("bozo_exception"), SAXException)
    if not parsed.entries and (is_malformed or not parsed.get("version")):
        raise TaskFailed("broken", f"{urlsplit(response.url).hostname} sent no readable RSS or Atom feed")
    links = {link.get("rel"): link.get("href") for link in parsed.feed.get("links", [])}
    older = links.get("next") or links.get("prev-archive")
    # As plain dicts, since feedparser's own kind warns when asked for `updated`.
    items = [dict(item) for item in parsed.entries]
    times = [time for item in items if (time := item.get("published_parsed") or item.get("updated_parsed"))]
    entries = (_entry(item, response.url, links.get("alternate")) for item in items)
    newest = max(times)[:3] if times else None
    return Page([entry for entry in entries if entry.title], _web_address(older, response.url), newest)


def _check_limits(xml: bytes) -> None:
    if xml.count(b"<") > MOST_TAGS:
        raise TaskFailed("too_large", f"the feed has more than {MOST_TAGS:,} tags")
    # Each use is expanded, so a long entity lets a small feed take gigabytes.
    if re.search(rb'<!ENTITY\s+\w+\s+"[^"]{%d}' % (LONGEST_ENTITY + 1), xml):
        raise TaskFailed("too_large", f"the feed declares an entity of more than {LONGEST_ENTITY} bytes")


def _entry(item: dict[str, Any], feed_url: str, home_page: str | None) -> Entry:
    title = item.get("title", "")
    title = plain_text(title) if "html" in item.get("title_detail", {}).get("type", "") else html.unescape(title)
    # An aggregator names the outlet, and appends that name to the title.
    outlet = item.get("source", {})
    title = " ".join(title.split()).removesuffix(f" - {outlet.get('title')}")
    # feedparser takes a guid for the link, though many are only ids.
    base_url = "" if item.get("link") == item.get("id") else feed_url
    link = _web_address(item.get("feedburner_origlink") or item.get("link"), base_url)
    return Entry(
        title=title[:LONGEST_TITLE],
        url=None if link == home_page else link,
        outlet_url=_web_address(outlet.get("href"), feed_url) or link or feed_url,
        published=item.get("published") or item.get("updated"),
    )


def _web_address(link: str | None, base_url: str) -> str | None:
    try:
        url = urljoin(base_url, link) if link else ""
        if url.startswith("https://www.google.com/url?"):  # Google Alerts wraps each link
            url = url_query_parameter(url, "url") or url
        return url if urlsplit(url).scheme in ("http", "https") else None
    except ValueError:
        return None


def _header(response: Response, name: str) -> str | None:
    return (response.headers.get(name) or b"").decode("latin-1") or None
