"""A monthly limit on what a paid service may cost."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from scrapers.messages import GiveUp

MICRO = 1_000_000  # charges are whole millionths of a dollar, so that their sum is exact


@dataclass(frozen=True)
class Budget:
    """A request is charged before it is sent, in a transaction: the limit holds through kills and parallel runs."""

    ledger: Path
    service: str
    monthly_usd: float

    def reserve(self, most_usd: float) -> int:
        """Charge the most that a request can cost, and return the entry's number."""
        with closing(self._connect()) as ledger, ledger:
            ledger.execute("BEGIN IMMEDIATE")
            cost = round(most_usd * MICRO)
            if self._spent(ledger) + cost > round(self.monthly_usd * MICRO):
                raise GiveUp("over_budget", f"another request could pass this month's budget of ${self.monthly_usd:g}")
            entry = ledger.execute("INSERT INTO charges VALUES (?, ?, ?)", (self.service, _this_month(), cost))
            return entry.lastrowid or 0

    def settle(self, entry: int, usd: float) -> None:
        with closing(self._connect()) as ledger, ledger:
            ledger.execute("UPDATE charges SET micro_usd = ? WHERE rowid = ?", (round(usd * MICRO), entry))

    def spent_usd(self) -> float:
        with closing(self._connect()) as ledger:
            return self._spent(ledger) / MICRO

    def _spent(self, ledger: sqlite3.Connection) -> int:
        query = "SELECT coalesce(sum(micro_usd), 0) FROM charges WHERE service = ? AND month = ?"
        return ledger.execute(query, (self.service, _this_month())).fetchone()[0]

    def _connect(self) -> sqlite3.Connection:
        ledger = sqlite3.connect(self.ledger, timeout=60)
        try:
            ledger.execute("CREATE TABLE IF NOT EXISTS charges (service TEXT, month TEXT, micro_usd INTEGER)")
            ledger.execute("CREATE INDEX IF NOT EXISTS by_month ON charges (service, month, micro_usd)")
        except sqlite3.DatabaseError as error:
            ledger.close()
            raise GiveUp("over_budget", f"nothing is spent while {self.ledger} cannot be used: {error}") from error
        return ledger


def _this_month() -> str:
    return f"{datetime.now(UTC):%Y-%m}"
