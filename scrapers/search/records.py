"""What the search spiders are asked, and what they answer. Importing this does not import Scrapy."""

from dataclasses import dataclass
from datetime import date

TOP_RESULTS = 10


@dataclass(frozen=True)
class Query:
    name: str
    first_day: date
    last_day: date

    @property
    def text(self) -> str:
        # SearXNG reads a word that starts with ! or : as a command, even within quotes.
        words = (word.lstrip("!:<") for word in self.name.replace('"', " ").split())
        return f'"{" ".join(words)}"'


@dataclass(frozen=True)
class Hit:
    url: str
    snippet: str


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    total: int | None = None
