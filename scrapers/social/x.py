"""X's API, version 2, which charges for each request or post."""

import html
from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Any

from scrapy.http import Response

from scrapers.api.spider import NotFound, Params, json_of
from scrapers.messages import TaskFailed
from scrapers.social.records import Account, Post, Timeline, utc_day
from scrapers.social.timeline import TimelineSpider

PAGE_SIZE = 100
MOST_MENTIONS = 700  # X ends them at 800 without saying so
FIRST_DAY = date(2010, 11, 7)  # it refuses an earlier `start_time`


class X(TimelineSpider):
    seconds_between_requests = 3.0  # 300 look-ups in 15 minutes
    handle_pattern = r"\w{1,15}"

    usd_per_post: float

    async def account(self, timeline: Timeline) -> Account:
        fields = {"user.fields": "created_at,public_metrics"}
        account = parse_account(await self.get_json(f"/users/by/username/{timeline.handle}", fields))
        if timeline.stored or not timeline.is_own:
            return account
        month = {
            "query": f"@{timeline.handle} -from:{timeline.handle} -is:retweet",
            "granularity": "day",
            "start_time": f"{datetime.now(UTC) - timedelta(days=30):%Y-%m-%dT%H:%M:%SZ}",
        }
        counts = await self.get("/tweets/counts/all", month, accept=(403,))  # not every account may count
        return replace(account, mentions_last_month=parse_count(json_of(counts)) if counts.status == 200 else None)

    async def posts(self, timeline: Timeline, account_id: str) -> AsyncIterator[list[Post]]:
        path = f"/users/{account_id}/{'tweets' if timeline.is_own else 'mentions'}"
        params = {
            "start_time": f"{timeline.since}T00:00:00Z" if timeline.since >= FIRST_DAY else None,
            "end_time": f"{timeline.stored.first_day}T00:00:00Z" if timeline.stored else None,
            "max_results": PAGE_SIZE,
            "tweet.fields": "author_id,created_at,entities,lang,public_metrics,referenced_tweets",
        }
        async for page in self.pages(path, params, next_page, most_usd=PAGE_SIZE * self.usd_per_post):
            yield parse_posts(json_of(page))

    def reach(self, timeline: Timeline) -> int:
        return self.most_posts if timeline.is_own else MOST_MENTIONS

    def charge_for(self, response: Response, most_usd: float) -> float:
        if most_usd == self.usd_per_request:
            return most_usd
        posts = len(json_of(response).get("data", [])) if response.status == 200 else 0
        return max(posts * self.usd_per_post, self.usd_per_request)


def parse_account(reply: Any) -> Account:
    _raise_if_only_errors(reply)
    user = reply["data"]
    created = user.get("created_at")
    return Account(
        user["id"], utc_day(created) if created else None, user.get("public_metrics", {}).get("followers_count")
    )


def parse_posts(reply: Any) -> list[Post]:
    _raise_if_only_errors(reply)
    if "data" not in reply and "meta" not in reply:
        raise TaskFailed("broken", "X's reply is no timeline")
    return [_post(post) for post in reply.get("data", [])]


def parse_count(reply: Any) -> int | None:
    meta = reply.get("meta", {})
    return meta.get("total_tweet_count", meta.get("total_post_count"))


def next_page(page: Response) -> Params | None:
    token = json_of(page).get("meta", {}).get("next_token")
    return {"pagination_token": token} if token else None


def _post(post: Any) -> Post:
    """X's guides say "tweet" where its OpenAPI file says "post", so both spellings are read."""
    metrics, entities = post.get("public_metrics", {}), post.get("entities", {})
    references = post.get("referenced_tweets") or post.get("referenced_posts") or []
    return Post(
        post_id=post["id"],
        posted_on=utc_day(post["created_at"]) if "created_at" in post else datetime.now(UTC).date(),
        author=post.get("author_id"),
        text=html.unescape(post["text"]),
        url=f"https://x.com/i/status/{post['id']}",
        language=post.get("lang"),
        hashtags=[hashtag["tag"] for hashtag in entities.get("hashtags", [])],
        mentions=[mention["username"] for mention in entities.get("mentions", [])],
        is_repost=any(reference["type"] in ("retweeted", "reposted") for reference in references),
        likes=metrics.get("like_count"),
        reposts=metrics.get("retweet_count", metrics.get("repost_count")),
    )


def _raise_if_only_errors(reply: Any) -> None:
    """X reports a missing, suspended or protected account with status 200."""
    if "errors" in reply and "data" not in reply:
        if reply["errors"][0].get("type", "").endswith("resource-not-found"):
            raise NotFound("X has no such account")
        raise TaskFailed("refused", "X does not show this account")
