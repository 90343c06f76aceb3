"""Mastodon's public API, on each account's own server."""

import re
from collections.abc import AsyncIterator
from typing import Any

from scrapy.http import Response

from scrapers.api.spider import Params, json_of
from scrapers.markup import plain_text
from scrapers.social.records import Account, Post, Timeline, utc_day
from scrapers.social.timeline import TimelineSpider

PAGE_SIZE = 40
NEXT_PAGE = re.compile(rb'[?&]max_id=(\w+)[^>]*>\s*;\s*rel="next"')


class Mastodon(TimelineSpider):
    seconds_between_requests = 1.1
    handle_pattern = r"[\w.-]+@[\w-]+(\.[\w-]+)+"
    tasks_at_once = 4
    has_one_host = False

    async def account(self, timeline: Timeline) -> Account:
        user = timeline.handle.partition("@")[0]
        return parse_account(await self.get_json(f"{self._accounts(timeline)}/lookup", {"acct": user}))

    async def posts(self, timeline: Timeline, account_id: str) -> AsyncIterator[list[Post]]:
        url = f"{self._accounts(timeline)}/{account_id}/statuses"
        async for page in self.pages(url, {"limit": PAGE_SIZE}, next_page):
            yield parse_statuses(json_of(page))

    def _accounts(self, timeline: Timeline) -> str:
        server = self.base_url.replace("{server}", timeline.handle.partition("@")[2])
        return f"{server.rstrip('/')}/api/v1/accounts"


def parse_account(reply: Any) -> Account:
    followers = reply["followers_count"]
    return Account(reply["id"], utc_day(reply["created_at"]), followers if followers >= 0 else None)  # -1 if hidden


def parse_statuses(reply: Any) -> list[Post]:
    return [_post(status) for status in reply]


def next_page(page: Response) -> Params | None:
    """Only the id is taken from the Link header, so a server cannot send the spider elsewhere."""
    link = NEXT_PAGE.search(page.headers.get("Link") or b"")
    return {"max_id": link[1].decode()} if link else None


def _post(status: Any) -> Post:
    post_id, posted_on, author = status["id"], utc_day(status["created_at"]), status["account"]["acct"]
    if status.get("reblog"):
        return Post(post_id, posted_on, author, is_repost=True)
    return Post(
        post_id,
        posted_on,
        author,
        text=plain_text(status["content"]),
        url=status.get("url"),
        language=status.get("language"),
        hashtags=[tag["name"] for tag in status["tags"]],
        mentions=[mention["acct"] for mention in status["mentions"]],
        likes=status["favourites_count"],
        reposts=status["reblogs_count"],
    )
