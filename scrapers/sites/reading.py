"""Find the few pages of a site that matter, as a visitor would: by its menu first, and then by its sitemap."""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

from scrapy.http import Response, TextResponse

from scrapers.messages import TaskFailed
from scrapers.sites.blog import dates_in_feed, feed_of
from scrapers.sites.kinds import Kind, is_page, kinds_of, without_language
from scrapers.sites.page import Address, Page, moved_to
from scrapers.sites.site import Site
from scrapers.sites.sitemap import listed_pages

Fetch = Callable[[str], Awaitable[Response]]

PAGE_BUDGET = 16
PAGES_OF_KIND = {Kind.ABOUT: 2, Kind.TEAM: 2, Kind.POLICY: 2, Kind.OTHER: 2}  # and one of every other kind
MAX_FORWARDS = 2
LONGEST_FORWARDING_PAGE = 500
# After these, a reading would lack pages that are there, and look like a change in the company.
SPOILING_FAILURES = ("rate_limited", "archive_error")


class SiteReader:
    """Reads one site, once."""

    site: Site

    def __init__(self, fetch: Fetch, budget: int = PAGE_BUDGET) -> None:
        self.fetch = fetch
        self.requests_left = budget
        self.visited: dict[tuple[str, tuple[str, ...]], Page | None] = {}
        self.candidates: dict[Kind, dict[Address, float]] = {kind: {} for kind in Kind}
        self.unread_sitemaps: list[str] | None = None
        self.aliases: set[str] = set()
        self.noted: set[tuple[Address, str]] = set()

    async def read(self, url: str) -> Site:
        self.site = Site(await self._front_page(url))
        if self.site.home.is_blank:
            await self._find_language_home()
        self._note_aliases()
        self._note_links(self.site.home)
        await self._read_kind(Kind.ABOUT)
        if not all(self.candidates[kind] for kind in (Kind.TEAM, Kind.CONTACT, Kind.BLOG)):
            await self._read_sitemap()
        for kind in (Kind.ABOUT, Kind.TEAM, Kind.CONTACT, Kind.IMPRINT, Kind.BLOG, Kind.CAREERS):
            await self._read_kind(kind)
        for kind, better in (
            (Kind.NEWS, [Kind.BLOG]),
            (Kind.POLICY, [Kind.IMPRINT]),
            (Kind.OTHER, [Kind.ABOUT, Kind.TEAM, Kind.CONTACT, Kind.IMPRINT]),
        ):
            if not self.site.of_kind(*better):
                await self._read_kind(kind)
        if (feed := feed_of(self.site)) and (response := await self._get(self._on_own_host(feed))):
            self.site.feed_dates = dates_in_feed(response.body)
        return self.site

    async def _front_page(self, url: str) -> Page:
        self.requests_left -= 1
        response = await self.fetch(url)
        if response.status != 200:
            raise TaskFailed("http_error", f"{urlsplit(url).hostname} answers {response.status}")
        if not isinstance(response, TextResponse):
            raise TaskFailed("broken", f"{urlsplit(url).hostname} serves no web page")
        self.unread_sitemaps = response.meta.get("sitemaps", [])
        page = Page(response.url, response.text)
        self.visited[page.address.identity] = page
        return await self._forwarded(page, MAX_FORWARDS) or page

    async def _find_language_home(self) -> None:
        """A front page that only picks a language leaves the real one at `/en/` or the like."""
        front = self.site.home
        await self._read_sitemap()
        offered = [*(link.to for link in (*front.declared_links("alternate"), *front.links)), *self.site.listed]
        if homes := [each for each in offered if each.segments and not without_language(each.segments)]:
            best = min(homes, key=lambda address: address.segments != ("en",))
            self.site.home = await self._page(moved_to(front.address, best.url)) or front

    def _note_aliases(self) -> None:
        """A site that was built for one host and is served from another still links to the first."""
        home = self.site.home
        self.aliases = {link.to.host for link in home.declared_links("canonical")}
        if not any(link.to.segments and self._is_own(link.to) for link in home.links):
            menu = Counter(to.host for to in {link.to for link in home.links} if kinds_of(to))
            self.aliases |= {host for host, pages in menu.items() if pages >= 3}

    def _note_links(self, page: Page) -> None:
        for link in page.links:
            text = link.text
            if (link.to, text) in self.noted:  # the menu, again
                continue
            self.noted.add((link.to, text))
            address = self._on_own_host(link.to)
            if address.identity == self.site.home.address.identity and "?" not in address.url:
                continue  # a menu item that leads nowhere yet
            kinds = kinds_of(link.to, text)
            if not self._is_own(address):
                # On a stranger's host only the link's words tell: the path may be of someone else's blog.
                if kinds and not self.site.resembles(address.host.removeprefix("blog.")):
                    kinds = {kind: score for kind, score in kinds.items() if score != kinds_of(link.to).get(kind)}
            elif kinds:
                self._propose(address, kinds)
            elif is_page(address):
                self._propose(address, {Kind.OTHER: -len(address.segments)})
            self.site.linked.update(kinds)

    def _propose(self, address: Address, scores: dict[Kind, float]) -> None:
        for kind, score in scores.items():
            score -= address.host != self.site.home.address.host  # a subdomain may be a shop or a handbook
            self.candidates[kind][address] = max(score, self.candidates[kind].get(address, score))

    async def _read_kind(self, kind: Kind) -> None:
        pages, candidates = self.site.pages.setdefault(kind, []), self.candidates[kind]
        wanted = PAGES_OF_KIND.get(kind, 1)
        for _ in range(wanted + 1):  # one to spare for a dead link
            # A translation of a page that was read says nothing new.
            had = {(page.address.host, without_language(page.address.segments)) for page in (self.site.home, *pages)}
            fresh = [
                each
                for each in candidates
                if (each.host, without_language(each.segments)) not in had and self.visited.get(each.identity, True)
            ]
            if len(pages) >= wanted or not fresh:
                return
            best = max(fresh, key=candidates.__getitem__)
            del candidates[best]
            page = await self._page(best)
            if page and page not in (self.site.home, *pages):
                pages.append(page)
                if kind in (Kind.ABOUT, Kind.TEAM):
                    self._note_links(page)

    async def _read_sitemap(self) -> None:
        declared, self.unread_sitemaps = self.unread_sitemaps, None
        if declared is not None:
            self.site.listed = await listed_pages(self._get, self.site.home.address, declared)
            for address in self.site.listed:
                self._propose(address, {kind: score - 1 for kind, score in kinds_of(address).items()})

    async def _page(self, address: Address, forwards: int = MAX_FORWARDS) -> Page | None:
        if address.identity not in self.visited:
            self.visited[address.identity] = None
            response = await self._get(address)
            if isinstance(response, TextResponse):
                page = None
                with suppress(TaskFailed):  # a page beyond the limits is left out, like a dead one
                    page = Page(response.url, response.text)
                if page:
                    page = self.visited.get(page.address.identity) or page
                    self.visited[address.identity] = await self._forwarded(page, forwards)
        return self.visited[address.identity]

    async def _forwarded(self, page: Page, forwards: int) -> Page | None:
        if not page.forwards_to or len(page.text) > LONGEST_FORWARDING_PAGE:
            return page
        return await self._page(page.forwards_to, forwards - 1) if forwards else None

    async def _get(self, address: Address) -> Response | None:
        if self.requests_left <= 0:
            return None
        self.requests_left -= 1
        try:
            response = await self.fetch(address.url)
        except TaskFailed as failure:
            if failure.status in SPOILING_FAILURES:
                raise
            if failure.status == "timeout":
                self.requests_left //= 2  # so that a slow site cannot take the timeout for every page
            return None
        return response if response.status == 200 else None

    def _is_own(self, address: Address) -> bool:
        return f".{address.host}".endswith(f".{self.site.home.address.host}")

    def _on_own_host(self, address: Address) -> Address:
        is_alias = address.host in self.aliases and not self._is_own(address)
        return moved_to(self.site.home.address, address.url) if is_alias else address
