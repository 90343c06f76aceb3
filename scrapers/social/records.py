"""What the social spiders are asked, and what they answer. Importing this does not import Scrapy."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime


@dataclass(frozen=True)
class Stored:
    """The newer part of a timeline, which need not be read again."""

    first_day: date
    posts: int


@dataclass(frozen=True)
class Timeline:
    """An account's own posts, or the posts that mention it, from `since` until now or until what is `stored`."""

    handle: str
    since: date
    is_own: bool = True
    stored: Stored | None = None


@dataclass(frozen=True)
class Account:
    id: str
    created_on: date | None = None
    followers: int | None = None
    mentions_last_month: int | None = None


@dataclass(frozen=True)
class Post:
    post_id: str
    posted_on: date
    author: str | None = None
    text: str | None = None
    url: str | None = None
    language: str | None = None
    hashtags: list[str] = field(default_factory=list)
    mentions: list[str] = field(default_factory=list)
    is_repost: bool = False
    likes: int | None = None
    reposts: int | None = None


@dataclass(frozen=True)
class ReadFrom:
    """No post from this day on was missed."""

    day: date


def utc_day(timestamp: str) -> date:
    return datetime.fromisoformat(timestamp).astimezone(UTC).date()
