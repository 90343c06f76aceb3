"""A paid service is off until it has both a key and a budget."""

import os
from dataclasses import dataclass
from typing import Any

from scrapers.api.budget import Budget
from startup_assets.store import Store


@dataclass(frozen=True)
class Subscription:
    store: Store
    service: str
    section: str
    monthly_usd: float

    @property
    def key_variable(self) -> str:
        return f"FUNDCAST_{self.service.upper()}_KEY"

    @property
    def key(self) -> str:
        return os.environ.get(self.key_variable, "").strip()

    def how_to_turn_on(self) -> str | None:
        if self.key and self.monthly_usd:
            return None
        return (
            f"it is paid: put your key in {self.key_variable}, "
            f"and set `{self.service}_monthly_usd` under [{self.section}]"
        )

    def spider_options(self) -> dict[str, Any]:
        # Outside facts/ and derived/, so that neither an undo nor a rebuild forgets what was spent.
        return {"key": self.key, "budget": Budget(self.store.root / "spending.sqlite", self.service, self.monthly_usd)}
