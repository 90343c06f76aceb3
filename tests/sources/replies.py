"""Small replies in each service's shape."""

from calendar import timegm
from xml.sax.saxutils import escape

from startup_assets.demo.server import Reply


def rss(*items, head="", **options):
    """Each item is a title, a link and a date, of which the last two may be None."""
    tags = ("title", "link", "pubDate")
    entries = ("".join(f"<{t}>{escape(v)}</{t}>" for t, v in zip(tags, item, strict=True) if v) for item in items)
    body = "".join(f"<item>{entry}</item>" for entry in entries)
    namespace = 'xmlns:atom="http://www.w3.org/2005/Atom"'
    feed = f'<rss version="2.0" {namespace}><channel><title>Wire</title>{head}{body}</channel></rss>'
    return Reply(feed, content_type="application/rss+xml", **options)


def story(number, day, url="https://norvik.example/blog"):
    return {
        "objectID": str(number),
        "created_at_i": timegm(day.timetuple()),
        "title": "Norvik",
        "url": url,
        "points": 5,
    }


def skeet(number, day):
    return {
        "uri": f"at://did:plc:norvik/app.bsky.feed.post/{number}",
        "author": {"did": "did:plc:norvik"},
        "record": {"text": "Hello", "createdAt": "2001-01-01T00:00:00Z", "langs": ["pt-BR"]},
        "indexedAt": f"{day}T23:30:00Z",
        "likeCount": 2,
    }


def toot(number, day, **rest):
    counts = {"favourites_count": 1, "reblogs_count": 0, "tags": [], "mentions": []}
    return {
        "id": str(number),
        "created_at": f"{day}T08:00:00Z",
        "account": {"acct": "n"},
        "content": "",
        **counts,
        **rest,
    }


def tweet(number, day, **rest):
    return {"id": str(number), "created_at": f"{day}T08:00:00.000Z", "text": "Hello", **rest}
