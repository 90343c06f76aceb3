"""Bluesky's public API."""

from collections.abc import AsyncIterator
from typing import Any

from scrapy.http import Response

from scrapers.api.spider import NotFound, Params, json_of
from scrapers.social.records import Account, Post, Timeline, utc_day
from scrapers.social.timeline import TimelineSpider

PAGE_SIZE = 100


class Bluesky(TimelineSpider):
    seconds_between_requests = 0.2

    async def account(self, timeline: Timeline) -> Account:
        return parse_account(await self.get_json("/app.bsky.actor.getProfiles", {"actors": timeline.handle}))

    async def posts(self, timeline: Timeline, account_id: str) -> AsyncIterator[list[Post]]:
        if timeline.is_own:
            method, params = "getAuthorFeed", {"actor": account_id}
        else:
            method, params = "searchPosts", {"q": "*", "mentions": account_id, "sort": "latest"}
        async for page in self.pages(f"/app.bsky.feed.{method}", {**params, "limit": PAGE_SIZE}, _next_page):
            yield parse_feed(json_of(page)) if timeline.is_own else parse_search(json_of(page))


def parse_account(reply: Any) -> Account:
    if not reply["profiles"]:
        raise NotFound("Bluesky has no such account")
    profile = reply["profiles"][0]
    created = profile.get("createdAt")
    return Account(profile["did"], utc_day(created) if created else None, profile.get("followersCount"))


def parse_feed(reply: Any) -> list[Post]:
    return [_repost(item) if "by" in item.get("reason", {}) else _post(item["post"]) for item in reply["feed"]]


def parse_search(reply: Any) -> list[Post]:
    return [_post(post) for post in reply["posts"]]


def _post(post: Any) -> Post:
    record, author = post["record"], post["author"]["did"]
    features = [feature for facet in record.get("facets") or [] for feature in facet["features"]]
    return Post(
        post_id=post["uri"],
        posted_on=utc_day(post["indexedAt"]),  # the author's app sets `createdAt`, and may backdate it
        author=author,
        text=record.get("text"),
        url=f"https://bsky.app/profile/{author}/post/{post['uri'].rpartition('/')[2]}",
        language=next(iter(record.get("langs") or []), None),
        hashtags=[feature["tag"] for feature in features if "tag" in feature],
        mentions=[feature["did"] for feature in features if "did" in feature],
        likes=post.get("likeCount"),
        reposts=post.get("repostCount"),
    )


def _repost(item: Any) -> Post:
    reason = item["reason"]
    return Post(f"repost:{item['post']['uri']}", utc_day(reason["indexedAt"]), reason["by"]["did"], is_repost=True)


def _next_page(page: Response) -> Params | None:
    cursor = json_of(page).get("cursor")
    return {"cursor": cursor} if cursor else None
