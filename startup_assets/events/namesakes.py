"""Whether a headline fits what the list says of a company, beyond its name."""

from datetime import date
from typing import Any, NamedTuple


class Evidence(NamedTuple):
    score: int = 0
    against: str | None = None
    is_checkable: bool = False


def weigh(company: dict[str, Any], name: str, title: str, day: date | None) -> Evidence:
    return Evidence()
