"""The preference models and rankers of a partition's fit day and of the years before it, each fitted once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import lightgbm
import polars as pl

from startup_assets import investors
from startup_assets.dates import add_months
from startup_assets.forecast import model
from startup_assets.investors import ranker
from startup_assets.investors.market import Market
from startup_assets.investors.preferences import Preferences
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.signals import Signals
from startup_assets.store import Partition

TRAINING_YEARS = 4


@dataclass(frozen=True)
class History:
    """Years are counted back from the fit day, which is year 0."""

    partition: Partition
    _markets: dict[int, Market] = field(default_factory=dict)
    _signals: dict[int, Signals] = field(default_factory=dict)

    def day(self, year: int) -> date:
        return add_months(self.partition.fit_day, -12 * year)

    def market(self, year: int) -> Market:
        if year not in self._markets:
            self._markets[year] = Market.on(self.partition, self.day(year))
        return self._markets[year]

    def preferences(self, year: int) -> Preferences:
        def fit(folder: Path) -> None:
            self.partition.progress(f"Fitting investors' preferences as of {self.day(year)}")
            Preferences.fit(self.market(year)).save(folder / "preferences.npz")

        return Preferences.load(self.cached("preferences", self.market(year).identity, fit) / "preferences.npz")

    def signals(self, year: int) -> Signals:
        """The ranker's inputs as they stood in an earlier year, that year's own forecast among them."""
        if year not in self._signals:
            forecast = model.forecast_at(self.partition, self.day(year))
            self._signals[year] = Signals(self.market(year).with_forecast(forecast), self.preferences(year))
        return self._signals[year]

    def cheques(self, year: int) -> pl.DataFrame:
        """The first cheques of the twelve months after that year's day, as known at their end."""
        return self.market(year).first_cheques(self.market(year - 1))

    def ranker(self, year: int) -> Ranker:
        """Trained on the years before this one, back to the last of `TRAINING_YEARS`."""
        files = [file for earlier in range(year + 1, TRAINING_YEARS + 1) if (file := self._examples(earlier))]

        def fit(folder: Path) -> None:
            self.partition.progress(f"Fitting the ranker as of {self.day(year)}")
            rows = pl.concat([ranker.no_examples(), *(pl.read_parquet(file, glob=False) for file in files)])
            Ranker.fit(rows).save(folder / "ranker.json")

        return Ranker.load(self.cached("ranker", [file.parent.name for file in files], fit) / "ranker.json")

    def cached(self, name: str, inputs: list[object], fill: Callable[[Path], object]) -> Path:
        return self.partition.store.cached(name, inputs, [investors, lightgbm], fill)

    def _examples(self, year: int) -> Path | None:
        cheques = self.cheques(year)
        if cheques.is_empty():
            return None
        signals = self.signals(year)

        def write(folder: Path) -> None:
            ranker.examples(signals, cheques).write_parquet(folder / "examples.parquet")

        return self.cached("ranker_examples", [signals.market.identity, cheques], write) / "examples.parquet"
