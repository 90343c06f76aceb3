"""Find the few pages of a site that matter, as a visitor would: by its menu first, and then by its sitemap."""

import html
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from urllib.parse import urljoin, urlsplit

from scrapy.http import Response, TextResponse

from scrapers.messages import TaskFailed
from scrapers.sites.blog import dates_in_feed, feed_of
from scrapers.sites.kinds import Kind, kinds_of, without_language
from scrapers.sites.page import Address, Page, address_of
from scrapers.sites.site import Site

Fetch = Callable[[str], Awaitable[Response]]

PAGE_BUDGET = 16
# In the order in which they are read. A kind may take one more request than it has pages, for a dead link.
PAGES_OF_KIND = {Kind.ABOUT: 2, Kind.TEAM: 2, Kind.CONTACT: 1, Kind.IMPRINT: 1, Kind.BLOG: 1, Kind.CAREERS: 1}
MAX_SITEMAP_ENTRIES = 2_000
MAX_FORWARDS = 2
FEWEST_WORDS = 12
# After these a page may well be there, and a reading without it would look like a change in the company.
PASSING_FAILURES = ("timeout", "rate_limited")


def is_blank(page: Page) -> bool:
    return len(page.text[:2000].split()) < FEWEST_WORDS


class SiteReader:
    def __init__(self, fetch: Fetch, budget: int = PAGE_BUDGET) -> None:
        self.fetch = fetch
        self.requests_left = budget
        self.read: dict[tuple[str, tuple[str, ...]], Page | None] = {}
        self.candidates: dict[Kind, dict[Address, float]] = {kind: {} for kind in Kind}
        self.sitemaps: list[str] = []
        self.aliases: set[str] = set()

    async def read_site(self, url: str) -> Site:
        self.site = Site(await self._front_page(url))
        if is_blank(self.site.home):
            await self._find_language_home()
        self._note_aliases()
        self._note_links(self.site.home)
        await self._read_kind(Kind.ABOUT)
        if not all(self.candidates[kind] for kind in (Kind.TEAM, Kind.CONTACT, Kind.BLOG)):
            await self._read_sitemap()
        for kind in PAGES_OF_KIND:
            await self._read_kind(kind)
        if not self.site.pages.get(Kind.BLOG):
            await self._read_kind(Kind.NEWS)
        if not self.site.pages.get(Kind.IMPRINT):
            await self._read_kind(Kind.POLICY)
        if (feed := feed_of(self.site)) and (response := await self._get(self._on_own_host(feed).url)):
            self.site.feed_dates = dates_in_feed(response.body)
        return self.site

    async def _front_page(self, url: str) -> Page:
        self.requests_left -= 1
        response = await self.fetch(url)
        if response.status != 200:
            raise TaskFailed("http_error", f"{urlsplit(url).hostname} answers {response.status}")
        if not isinstance(response, TextResponse):
            raise TaskFailed("broken", f"{urlsplit(url).hostname} serves no web page")
        self.sitemaps = response.meta.get("sitemaps", [])
        page = Page(response.url, response.text)
        self.read[_identity(page.address)] = page
        return await self._forwarded(page, MAX_FORWARDS) or page

    async def _find_language_home(self) -> None:
        """A front page that only picks a language by script leaves the real one at `/en/` or the like."""
        home = self.site.home
        offered = [link.to for link in (*home.declared_links("alternate"), *home.links)]
        await self._read_sitemap()
        homes = [
            each for each in (*offered, *self.site.listed) if each.segments and not without_language(each.segments)
        ]
        for address in sorted(homes, key=lambda address: address.segments != ("en",))[:1]:
            self.site.home = await self._page(self._on_own_host(address), force_own=True) or home

    def _note_aliases(self) -> None:
        """A site that was built for one host and is served from another still links to the first."""
        home = self.site.home
        self.aliases = {link.to.host for link in home.declared_links("canonical")}
        if not any(link.to.segments and self._is_own(link.to) for link in home.links):
            menu = Counter(to.host for to in {link.to for link in home.links} if kinds_of(to))
            self.aliases |= {host for host, pages in menu.items() if pages >= 3}

    def _note_links(self, page: Page) -> None:
        for link in page.links:
            for kind, score in kinds_of(link.to, link.text).items():
                address = self._on_own_host(link.to)
                if self._is_own(address):
                    self.candidates[kind][address] = max(score, self.candidates[kind].get(address, 0))
                if self._is_own(address) or kinds_of(link.to) != kinds_of(link.to, link.text):
                    self.site.linked.setdefault(kind, []).append(address)

    async def _read_kind(self, kind: Kind) -> None:
        pages = self.site.pages.setdefault(kind, [])
        wanted, candidates = PAGES_OF_KIND.get(kind, 1), self.candidates[kind]
        for _ in range(wanted + 1):
            # A translation of a page that was read says nothing new.
            seen = {without_language(page.address.segments) for page in pages}
            fresh = [each for each in candidates if without_language(each.segments) not in seen]
            fresh = [each for each in fresh if self.read.get(_identity(each), True) is not None]
            if len(pages) >= wanted or not fresh:
                return
            best = max(fresh, key=candidates.__getitem__)
            page = await self._page(best)
            del candidates[best]
            if page and page not in pages and page is not self.site.home:
                pages.append(page)
                if kind in (Kind.ABOUT, Kind.TEAM):
                    self._note_links(page)

    async def _read_sitemap(self) -> None:
        if self.site.listed or self.sitemaps == [""]:
            return
        home = self.site.home.address
        waiting = [*self.sitemaps[:1], "/sitemap.xml"]
        self.sitemaps = [""]
        asked: set[str] = set()
        while waiting and len(asked) < 3 and not self.site.listed:
            url = _moved_to(home, waiting.pop(0))
            response = None if url in asked else await self._get(url)
            asked.add(url)
            text = response.body.decode("utf-8", "replace") if response else ""
            entries = re.findall(r"<loc>\s*(?:<!\[CDATA\[)?([^<\]\s]+)", text)[:MAX_SITEMAP_ENTRIES]
            if "<sitemapindex" in text:
                waiting[:0] = sorted(map(html.unescape, entries), key=lambda entry: "page" not in entry)
            else:
                self.site.listed = [
                    to for entry in entries if (to := address_of(_moved_to(home, html.unescape(entry))))
                ]
        for address in self.site.listed:
            for kind, score in kinds_of(address).items():
                self.candidates[kind].setdefault(address, score - 1)

    async def _page(self, address: Address, forwards: int = MAX_FORWARDS, *, force_own: bool = False) -> Page | None:
        if _identity(address) not in self.read:
            self.read[_identity(address)] = None
            response = await self._get(_moved_to(self.site.home.address, address.url) if force_own else address.url)
            if isinstance(response, TextResponse):
                try:
                    page = Page(response.url, response.text)
                except TaskFailed:
                    return None
                page = self.read.get(_identity(page.address)) or page
                self.read[_identity(address)] = await self._forwarded(page, forwards)
        return self.read[_identity(address)]

    async def _forwarded(self, page: Page, forwards: int) -> Page | None:
        if not page.forwards_to or len(page.text) > 500:
            return page
        if not hasattr(self, "site"):
            self.site = Site(page)
        return await self._page(page.forwards_to, forwards - 1) if forwards else None

    async def _get(self, url: str) -> Response | None:
        if self.requests_left <= 0:
            return None
        self.requests_left -= 1
        try:
            response = await self.fetch(url)
        except TaskFailed as failure:
            if (
                failure.status in PASSING_FAILURES
                and urlsplit(url).hostname == urlsplit(self.site.home.address.url).hostname
            ):
                raise
            return None
        return response if response.status == 200 else None

    def _is_own(self, address: Address) -> bool:
        return f".{address.host}".endswith(f".{self.site.home.address.host}")

    def _on_own_host(self, address: Address) -> Address:
        if address.host not in self.aliases or self._is_own(address):
            return address
        return address_of(_moved_to(self.site.home.address, address.url)) or address


def _identity(address: Address) -> tuple[str, tuple[str, ...]]:
    return address.host, address.segments


def _moved_to(home: Address, url: str) -> str:
    """The same path on the site's own host. Sitemaps often name the host on which they were built."""
    return urljoin(home.url, "/" + re.sub(r"^(?:https?:)?//[^/]*", "", url).lstrip("/"))
