"""What the register spiders are asked, and what they yield."""

from dataclasses import dataclass, field
from datetime import date, timedelta

Band = tuple[int, int | None]  # the fewest and the most employees; None where the band is open


@dataclass(frozen=True)
class Lookup:
    """One entity by its number or, without one, a search by name."""

    number: str | None = None
    name: str = ""


@dataclass(frozen=True)
class FilingDay:
    day: date
    may_be_unpublished: bool = False


@dataclass(frozen=True)
class Quarter:
    year: int
    number: int

    @classmethod
    def of(cls, day: date) -> "Quarter":
        return cls(day.year, (day.month + 2) // 3)

    @property
    def first_day(self) -> date:
        return date(self.year, 3 * self.number - 2, 1)

    @property
    def last_day(self) -> date:
        return Quarter.of(self.first_day + timedelta(days=92)).first_day - timedelta(days=1)

    def __str__(self) -> str:
        return f"{self.year}q{self.number}"


@dataclass(frozen=True)
class Entry:
    number: str
    name: str
    former_names: list[str] = field(default_factory=list)
    website: str | None = None
    city: str | None = None
    founded_on: date | None = None
    closed_on: date | None = None
    status: str | None = None
    employees: Band | None = None
    offices: int | None = None
    published_on: date | None = None  # None for a reading of the present


@dataclass(frozen=True)
class Act:
    number: str
    kind: str
    happened_on: date
    published_on: date
    position: int = 0
    share_capital: str | None = None


@dataclass(frozen=True)
class FormD:
    accession: str
    filed_on: date
    cik: str
    name: str
    former_names: list[str]
    city: str | None
    state_code: str | None
    state_or_country: str | None
    entity_type: str | None
    incorporated_in: int | None
    industry: str | None
    amends: str | None
    first_sale_on: date | None
    offered_usd: float | None
    sold_usd: float | None
    investor_count: int | None
    is_debt: bool
    is_business_combination: bool
    is_pooled_fund: bool
    file_number: str | None = None
    is_public: bool = False


def day_of(text: str | None) -> date | None:
    return date.fromisoformat(text[:10]) if text else None
