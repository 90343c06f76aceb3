"""What the feed spider is asked, and what it answers. Importing this does not import Scrapy."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Version:
    """What lets a server answer "not modified" next time."""

    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True)
class Feed:
    url: str
    version: Version = Version()
    since: date | None = None  # to page back to this day


@dataclass(frozen=True)
class Entry:
    title: str
    url: str | None
    outlet_url: str
    published: str | None  # as written
