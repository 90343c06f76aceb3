"""The preference models and rankers of a partition's fit day and of the years before it, each fitted once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path

import lightgbm
import polars as pl

from startup_assets import forecast, investors
from startup_assets.dates import add_months
from startup_assets.forecast import model
from startup_assets.investors import ranker
from startup_assets.investors.market import Market
from startup_assets.investors.preferences import Preferences
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.signals import Signals
from startup_assets.store import Partition, digests
from startup_assets.store.cache import fingerprint
from startup_assets.threads import in_threads

TRAINING_YEARS = 4
DATED_INPUTS = ("deals", "company_exits", "funding_event_versions")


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

        folder = self.partition.store.cached("preferences", self.market(year).identity, [investors], fit)
        return Preferences.load(folder / "preferences.npz")

    def signals(self, year: int) -> Signals:
        """The ranker's inputs as they stood in an earlier year, that year's own forecast among them."""
        if year not in self._signals:
            chances = model.forecast_at(self.partition, self.day(year))
            self._signals[year] = Signals(self.market(year).with_forecast(chances), self.preferences(year))
        return self._signals[year]

    def cheques(self, year: int) -> pl.DataFrame:
        """The first cheques of the twelve months after that year's day, as known at their end."""
        return self.market(year).first_cheques(self.market(year - 1))

    def ranker(self, year: int) -> Ranker:
        """Trained on the years before this one, back to the last of `TRAINING_YEARS`."""

        def fit(folder: Path) -> None:
            years = range(year + 1, TRAINING_YEARS + 1)
            # The longest fits, side by side. Whoever wants this ranker wants its own year's preferences too.
            in_threads(self.preferences, [each for each in (year, *years) if self.market(each).has_deals])
            rows = [self._examples(earlier) for earlier in years]
            self.partition.progress(f"Fitting the ranker as of {self.day(year)}")
            Ranker.fit(pl.concat([ranker.no_examples(), *rows])).save(folder / "ranker.json")

        return Ranker.load(self._cached("ranker", [year], fit) / "ranker.json")

    def monthly(self, name: str, inputs: list[object], compute: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        """A table that depends on `inputs` and on what was known by the fit day, and so is not computed again daily."""
        folder = self._cached(name, inputs, lambda folder: compute().write_parquet(folder / "table.parquet"))
        return pl.read_parquet(folder / "table.parquet", glob=False)

    def _examples(self, year: int) -> pl.DataFrame:
        def compute() -> pl.DataFrame:
            cheques = self.cheques(year)
            return ranker.no_examples() if cheques.is_empty() else ranker.examples(self.signals(year), cheques)

        return self.monthly("ranker_examples", [year], compute)

    def _cached(self, name: str, inputs: list[object], fill: Callable[[Path], object]) -> Path:
        return self.partition.store.cached(name, [self._evidence, inputs], [investors, forecast, lightgbm], fill)

    @cached_property
    def _evidence(self) -> str:
        """A digest of all that was known by the fit day: far cheaper than rebuilding each year's inputs to compare."""
        partition = self.partition
        snapshots = digests.of_snapshots(partition, "feature_matrix")
        return fingerprint(
            [
                self.day(0),
                [digest for day, digest in snapshots.items() if day <= self.day(1)],
                digests.of_companies_in(partition, "all_companies", "feature_matrix"),
                [digests.as_known(partition, name, self.day(0)) for name in DATED_INPUTS],
                self.market(1).identity,
            ]
        )
