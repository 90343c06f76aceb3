"""Simulated Hacker News, Bluesky, Mastodon and X."""

from calendar import timegm
from datetime import date
from functools import partial
from typing import Any

from scrapers.social.records import Post
from startup_assets.demo.chatter import Chatter
from startup_assets.demo.server import NOT_FOUND, Asked, Handler, Reply
from startup_assets.demo.world import World

MASTODON_SERVER = "social.example"
SETTINGS = "[social]\nx_monthly_usd = 10_000\n"
ENVIRONMENT = {"FUNDCAST_X_KEY": "simulated"}


def routes(world: World) -> dict[str, Handler]:
    chatter = Chatter(world)
    return {
        "hn.algolia.com": partial(hacker_news, chatter),
        "public.api.bsky.app": partial(bluesky, chatter),
        MASTODON_SERVER: partial(mastodon, chatter),
        "api.x.com": partial(x, chatter),
    }


def hacker_news(chatter: Chatter, asked: Asked) -> Reply:
    company = chatter.company_of(asked.query["query"])
    if company is None:
        return Reply.json({"hits": [], "nbPages": 0})
    hits = [
        {
            "objectID": f"{company}-{post.post_id}",
            "created_at_i": timegm(post.posted_on.timetuple()),
            "author": post.author,
            "title": f"Show HN: {chatter.companies[company]['name']}",
            "url": f"https://{company}.example/blog/{post.post_id}",
            "points": post.likes,
        }
        for post in chatter.posts(company, "hacker news", 0.25)
    ]
    return Reply.json({"hits": hits, "nbPages": min(len(hits), 1)})


def bluesky(chatter: Chatter, asked: Asked) -> Reply:
    company = chatter.company_of(asked.query.get("actors") or asked.query.get("actor", "").removeprefix("did:web:"))
    if company is None:
        return Reply.json({"profiles": []})
    author = {"did": f"did:web:{company}.example", "createdAt": _noon(chatter.created_on(company))}
    if asked.path.endswith("getProfiles"):
        return Reply.json({"profiles": [author | {"followersCount": _followers(chatter, company)}]})
    posts, cursor = _page(chatter.posts(company, "bluesky", 1), asked.query.get("cursor"), asked.query["limit"])
    feed = [
        {
            "uri": f"at://{author['did']}/app.bsky.feed.post/{post.post_id}",
            "author": author,
            "record": {"text": post.text, "langs": [post.language], "facets": [{"features": _facets(post)}]},
            "indexedAt": _noon(post.posted_on),
            "likeCount": post.likes,
            "repostCount": post.reposts,
        }
        for post in posts
    ]
    return Reply.json({"feed": [{"post": post} for post in feed], "cursor": cursor})


def mastodon(chatter: Chatter, asked: Asked) -> Reply:
    company = chatter.company_of(asked.query.get("acct") or asked.path.removesuffix("/statuses").rpartition("/")[2])
    if company is None:
        return NOT_FOUND
    account = {"id": company, "acct": company, "created_at": _noon(chatter.created_on(company))}
    if asked.path.endswith("lookup"):
        return Reply.json(account | {"followers_count": _followers(chatter, company)})
    posts, max_id = _page(chatter.posts(company, "mastodon", 0.5), asked.query.get("max_id"), asked.query["limit"])
    statuses = [
        {
            "id": post.post_id,
            "created_at": _noon(post.posted_on),
            "account": account,
            "content": f"<p>{post.text}</p>",
            "language": post.language,
            "tags": [{"name": tag} for tag in post.hashtags],
            "mentions": [{"acct": name} for name in post.mentions],
            "favourites_count": post.likes,
            "reblogs_count": post.reposts,
        }
        for post in posts
    ]
    link = {"Link": f'<https://{asked.host}{asked.path}?max_id={max_id}>; rel="next"'} if max_id else {}
    return Reply.json(statuses, headers=link)


def x(chatter: Chatter, asked: Asked) -> Reply:
    *_, subject, last = asked.path.split("/")
    handle = asked.query["query"].split()[0] if subject == "counts" else last if subject == "username" else subject
    company = chatter.company_of(handle)
    if company is None:
        return Reply.json({"errors": [{"type": "https://api.x.com/2/problems/resource-not-found"}]})
    if subject == "username":
        user = {"id": company, "created_at": _noon(chatter.created_on(company))}
        return Reply.json({"data": user | {"public_metrics": {"followers_count": _followers(chatter, company)}}})
    since = date.fromisoformat(asked.query.get("start_time", "2006-01-01")[:10])
    timeline = chatter.posts(company, "x" if last == "tweets" else "x mentions", 1, since)
    if subject == "counts":
        return Reply.json({"data": [], "meta": {"total_tweet_count": len(timeline)}})
    if end := asked.query.get("end_time"):
        timeline = [post for post in timeline if _noon(post.posted_on) < end]
    posts, token = _page(timeline, asked.query.get("pagination_token"), asked.query["max_results"])
    tweets = [
        {
            "id": f"{last}{post.post_id}",
            "created_at": _noon(post.posted_on),
            "author_id": company if last == "tweets" else post.author,
            "text": post.text,
            "lang": post.language,
            "entities": {
                "hashtags": [{"tag": tag} for tag in post.hashtags],
                "mentions": [{"username": name} for name in post.mentions],
            },
            "public_metrics": {"like_count": post.likes, "retweet_count": post.reposts},
        }
        for post in posts
    ]
    return Reply.json({"data": tweets, "meta": {"result_count": len(tweets), "next_token": token}})


def _page(posts: list[Post], cursor: str | None, size: str) -> tuple[list[Post], str | None]:
    """Ids fall as posts get older, and a cursor is the last id given."""
    older = [post for post in posts if cursor is None or int(post.post_id) < int(cursor)]
    page = older[: int(size)]
    return page, page[-1].post_id if len(older) > len(page) else None


def _facets(post: Post) -> list[dict[str, Any]]:
    return [*({"tag": tag} for tag in post.hashtags), *({"did": f"did:web:{name}.example"} for name in post.mentions)]


def _followers(chatter: Chatter, company: str) -> int:
    return round(20 + 300 * chatter.buzz(company))


def _noon(day: date) -> str:
    return f"{day}T12:00:00.000Z"
