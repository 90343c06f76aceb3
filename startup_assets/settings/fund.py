"""`[fund]`: the user's own fund, and the limits of an allocation."""

from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from startup_assets.parsing.money import parse_money
from startup_assets.parsing.text import Unreadable
from startup_assets.settings import Section


def dollars(value: object) -> object:
    """A number, or text such as "10M" or "$250k"."""
    if not isinstance(value, str):
        return value
    try:
        money = parse_money(value, decimal_mark=".")
    except Unreadable:
        money = None
    if money is None or money.currency not in (None, "USD"):
        raise ValueError(f"{value!r} is not an amount of US dollars, such as 10M or 250,000")
    return money.amount


Dollars = Annotated[float, BeforeValidator(dollars), Field(ge=0, allow_inf_nan=False)]


class Mandate(BaseModel):
    """Who a fund is and what it may buy. Apart from `Fund`, so that a command's options can beat the environment."""

    name: str = "Your fund"

    # Who it is: an investor in the data, or a list of holdings. A thesis narrows either, or stands alone.
    investor: str | None = None
    holdings: list[str] = []
    sectors: list[str] = []
    stages: list[str] = []
    regions: list[str] = []
    cheque: Annotated[Dollars, Field(gt=0)] | None = None

    budget: Annotated[Dollars, Field(gt=0)] = 10_000_000
    risk_aversion: float = Field(1.0, ge=0, le=1000)
    min_cheque: Dollars = 0
    max_cheque: Annotated[Dollars, Field(gt=0)] | None = None
    sector_cap: float = Field(1.0, gt=0, le=1)
    exclude_companies: list[str] = []
    exclude_sectors: list[str] = []

    @model_validator(mode="after")
    def _has_one_identity(self) -> Self:
        if self.investor and self.holdings:
            raise ValueError("give an investor or holdings, not both")
        return self

    @property
    def is_described(self) -> bool:
        return any((self.investor, self.holdings, self.sectors, self.stages, self.regions, self.cheque))

    @property
    def narrows(self) -> bool:
        return any((self.sectors, self.stages, self.regions, self.exclude_companies, self.exclude_sectors))


class Fund(Section, Mandate):
    """The mandate in `fundcast.toml`."""
