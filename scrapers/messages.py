"""What passes between the crawl's process and the one that started it. Importing this does not import Scrapy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

OK = "ok"


class TaskFailed(Exception):
    """Ends one task. `status` is a word for the kind of failure, and the message is shown to the user."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status = status


class GiveUp(TaskFailed):
    """Ends all of a spider's remaining tasks too, as when a key is refused."""


@dataclass(frozen=True)
class Crawl:
    name: str
    spider: str  # "module:Class"
    tasks: Iterable[Any]
    options: Mapping[str, Any] = field(default_factory=dict)  # set as attributes of the spider
    trusted_urls: tuple[str, ...] = ()  # servers that the user named, and which may be private


@dataclass(frozen=True)
class Result:
    """One task's outcome. A task that failed keeps the records that it had yielded."""

    crawl: str
    position: int
    records: list[Any]
    status: str = OK
    note: str | None = None


@dataclass(frozen=True)
class Ended:
    """The last word on a crawl. `error` says why it did not get through its tasks."""

    crawl: str
    requests: int = 0
    error: str | None = None
