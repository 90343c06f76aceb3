"""The simulated outlets' RSS feeds, paged as WordPress pages them."""

from functools import partial
from xml.sax.saxutils import escape

import polars as pl

from startup_assets.demo.press import OUTLETS
from startup_assets.demo.server import NOT_FOUND, Asked, Handler, Reply
from startup_assets.demo.world import World

PAGE_SIZE = 50
SETTINGS = f"[feeds]\nurls = {[f'https://{outlet}/feed/' for outlet in OUTLETS]}\n"


def routes(world: World) -> dict[str, Handler]:
    newest_first = world.headlines.sort("known_on", "url", descending=True)
    return {outlet: partial(_feed, newest_first.filter(outlet=outlet)) for outlet in OUTLETS}


def _feed(headlines: pl.DataFrame, asked: Asked) -> Reply:
    page = headlines.slice((int(asked.query.get("paged", 1)) - 1) * PAGE_SIZE, PAGE_SIZE)
    if asked.path != "/feed/" or ("paged" in asked.query and page.is_empty()):
        return NOT_FOUND
    etag = f'"{len(headlines)}"'
    if asked.headers.get("if-none-match") == etag:
        return Reply(status=304)
    items = "".join(
        f"<item><title>{escape(title)}</title><link>{escape(url)}</link>"
        f"<pubDate>{day:%d %b %Y} 09:00:00 +0000</pubDate></item>"
        for title, url, day in page.select("title", "url", "known_on").iter_rows()
    )
    body = f'<rss version="2.0"><channel><title>{asked.host}</title>{items}</channel></rss>'
    return Reply(body, content_type="application/rss+xml; charset=utf-8", headers={"ETag": etag})
