"""Read a site that is given as a dict of pages, with the real reader and no network."""

import asyncio
from datetime import date
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.http import HtmlResponse

from scrapers.sites.profile import profile_of
from scrapers.sites.reading import SiteReader

DAY = date(2026, 6, 30)
PITCH = "<h1>Zelvora</h1><p>We make scheduling software for small harbours, and we have done so for some years now.</p>"


def read(pages, host="zelvora.com", asked=None, **options):
    async def fetch(url):
        if asked is not None:
            asked.append(url)
        parts = urlsplit(url)
        body = pages.get(parts.path if parts.netloc == host else url)
        status = 404 if body is None else 200
        return HtmlResponse(url, status=status, body=body or "", encoding="utf-8", request=Request(url))

    return profile_of(asyncio.run(SiteReader(fetch, **options).read(f"https://{host}/")), DAY)


def with_page(path, html, label="More", **options):
    """The profile of a site whose home page links to one other."""
    return read({"/": f"<nav><a href='{path}'>{label}</a></nav>{PITCH}", path: html}, **options)


def with_home(html, **options):
    return read({"/": PITCH + html}, **options)
