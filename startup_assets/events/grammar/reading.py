"""What the grammar makes of a headline."""

from typing import NamedTuple

from startup_assets.events.grammar.names import Name


class Reading(NamedTuple):
    event: str
    names: list[Name]
    confidence: float
    amount: float | None = None
    currency: str | None = None
    stage: str | None = None
    investors: list[str] | None = None
    lead_investor: str | None = None
