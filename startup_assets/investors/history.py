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
from startup_assets.forecast.splits import snapshot_days, week_before
from startup_assets.investors import ranker
from startup_assets.investors.market import Market
from startup_assets.investors.preferences import Preferences
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.signals import Signals
from startup_assets.store import Partition
from startup_assets.store.cache import fingerprint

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
            rows = [self._examples(earlier) for earlier in range(year + 1, TRAINING_YEARS + 1)]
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
        partition, day = self.partition, self.partition.fit_day
        features = partition.scan("feature_matrix").filter(pl.col("snapshot_date").is_in(snapshot_days(day)))
        features = features.filter(pl.col("snapshot_date") != week_before(day))
        cities = partition.scan("all_companies").select("company_id", "sector", "country", "region", "city")
        tables = [
            features,
            cities.join(features.select("company_id").unique(), on="company_id", how="semi"),
            *(partition.query(sql, {"day": day}).lazy() for sql in _KNOWN),
        ]
        digest = pl.struct(pl.all()).hash(seed=0).sum()
        digests = [table.select(digest).collect(engine="streaming") for table in tables]
        return fingerprint([self.market(0).identity, digests])


_KNOWN = (
    "SELECT * FROM deals WHERE {{ known_by('known_on', '$day') }}",
    "SELECT * FROM company_exits WHERE {{ known_by('known_on', '$day') }}",
    """
    SELECT * REPLACE (CASE WHEN {{ known_by('superseded_on', '$day') }} THEN superseded_on END AS superseded_on)
    FROM funding_event_versions
    WHERE {{ known_by('known_on', '$day') }}
    """,
)
