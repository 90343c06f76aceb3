"""Whether a site has a blog, and how many posts it shows for the last year."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from email.utils import parsedate_to_datetime
from functools import cache

from babel.dates import get_month_names

from scrapers.sites.kinds import Kind, kind_named, without_language
from scrapers.sites.page import Address, Link, Page
from scrapers.sites.site import Site
from scrapers.sites.vocabulary import LANGUAGES, plain, plain_label

BLOG_HOSTS = re.compile(r"(?:^|\.)(?:medium\.com|substack\.com|hashnode\.dev|ghost\.io|mirror\.xyz|dev\.to)$")
POST_PATH = re.compile(r"(?:blog\w?|posts?|20\d\d/\d\d)/.")
NOTHING_YET = re.compile(r"coming soon|no posts|stay tuned|under construction|demnachst|bientot|proximamente")
ENTRY = re.compile(rb"<(?:item|entry)[\s>]")
ENTRY_DATES = [
    re.compile(rb"<%b>\s*(?:<!\[CDATA\[)?([^<\]]{8,40})" % tag)
    for tag in (b"pubDate", b"published", b"dc:date", b"updated")
]
WRITTEN_DATES = (
    re.compile(r"\b(?P<year>20\d\d)[-/](?P<month>\d\d)[-/](?P<day>\d\d)"),
    re.compile(r"\b(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>20\d\d)"),
    re.compile(
        r"\b(?P<day>\d\d?)(?:\.|st|nd|rd|th|er)? (?:de )?(?P<month>[^\W\d]{3,12})\.?,? (?:de )?(?P<year>20\d\d)"
    ),
    re.compile(r"\b(?P<month>[^\W\d]{3,12})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>20\d\d)"),
)


def has_blog(site: Site) -> bool:
    """A link called a blog is believed unless its page says that there is nothing yet. News must show posts."""
    indexes = site.of_kind(Kind.BLOG, Kind.NEWS)
    if any(_lists_posts(page, site) for page in indexes):
        return True
    if any(_says_nothing_yet(page, site) for page in site.of_kind(Kind.BLOG)):
        return False
    own = {link.to.segments for link in site.home.links if link.to.host == site.home.address.host}
    if sum(bool(POST_PATH.match("/".join(without_language(path)))) for path in own) > 1:
        return True
    return Kind.BLOG in site.linked or any(_is_own_hosted_blog(link, site) for link in site.home.absolute_links)


def posts_last_year(site: Site, day: date) -> int | None:
    """As far as the feed or the first page of the blog shows, whichever shows more."""
    shown = [dates for dates in (site.feed_dates, *map(_dates_on, site.of_kind(Kind.BLOG, Kind.NEWS))) if dates]
    return max((sum(day - timedelta(days=365) < each <= day for each in dates) for dates in shown), default=None)


def feed_of(site: Site) -> Address | None:
    indexes = site.of_kind(Kind.BLOG, Kind.NEWS)
    for page in [*indexes, site.home] if indexes else []:
        for link in page.declared_links("alternate"):
            if re.search("rss|atom", link.element.get("type", "")) and "comments" not in link.to.segments:
                return link.to
    return None


def dates_in_feed(feed: bytes) -> list[date]:
    """Only the dates are wanted, and a full feed parser takes longer than all the rest of a reading."""
    dates = []
    for entry in ENTRY.split(feed)[1:]:
        if match := next(filter(None, (pattern.search(entry) for pattern in ENTRY_DATES)), None):
            written = match[1].decode("latin-1")
            with suppress(ValueError, OverflowError):
                dates.append(next(_dates_in(written), None) or parsedate_to_datetime(written).date())
    return dates


def _lists_posts(index: Page, site: Site) -> bool:
    section = without_language(index.address.segments)
    addresses = [*(link.to for link in index.links if link.to.host == index.address.host), *site.listed]
    paths = {without_language(address.segments) for address in addresses}
    below = [path for path in paths if section and len(path) > len(section) and path[: len(section)] == section]
    elsewhere = [path for path in paths if len(path) > 1 and kind_named(path[0]) in (Kind.BLOG, Kind.NEWS)]
    if below or elsewhere:
        return True
    entries = max(len(_dates_on(index)), len(index.root.findall(".//article")) - 1)
    return entries > 1 and (index in site.of_kind(Kind.BLOG) or _press_clippings(index, site) < entries)


def _press_clippings(index: Page, site: Site) -> int:
    outward = {link.to for link in index.absolute_links} - {link.to for link in site.home.absolute_links}
    return sum(
        not (to.host == index.address.host or site.resembles(to.host) or BLOG_HOSTS.search(to.host)) for to in outward
    )


def _says_nothing_yet(index: Page, site: Site) -> bool:
    """In its own words, as a menu or a footer may announce something else."""
    everywhere = set(site.home.lines)
    return any(NOTHING_YET.search(plain(line)) for line in index.lines[:200] if line not in everywhere)


def _is_own_hosted_blog(link: Link, site: Site) -> bool:
    """It bears the company's name, or it is a button to a whole publication and not to one article."""
    if not BLOG_HOSTS.search(link.to.host):
        return False
    is_publication = len(link.to.segments) + link.to.host.count(".") == 2
    is_button = link.text.lower() in ("", "medium", "substack") and is_publication
    return is_button or site.resembles(link.to.host + "".join(link.to.segments[:1]))


def _dates_on(page: Page) -> list[date]:
    stamps = [stamp for each in page.root.iter("time") if (stamp := each.get("datetime"))]
    lines = stamps or [line for line in page.lines if len(line) < 80 and "20" in line]
    return [found for line in lines if (found := next(_dates_in(line), None))]


def _dates_in(text: str) -> Iterator[date]:
    for pattern in WRITTEN_DATES:
        if match := pattern.search(text):
            month = int(match["month"]) if match["month"].isdecimal() else _months().get(plain_label(match["month"]), 0)
            with suppress(ValueError):
                yield date(int(match["year"]), month, int(match["day"]))


@cache
def _months() -> dict[str, int]:
    return {
        plain(name): number
        for language in reversed(LANGUAGES)
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language).items()
    }
