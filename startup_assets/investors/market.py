"""Startups, investors and their deals as they were known on one day, numbered for array work."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from startup_assets.store import Partition

FEATURES = (
    "round_count",
    "days_since_round",
    "days_since_first_round",
    "last_amount_usd",
    "total_raised_usd",
    "furthest_stage",
    "investor_count",
    "days_since_named_investor",
    "busiest_investor_deals",
    "last_investors_recent_deals",
    "investors_recent_raise_rate",
)
HALF_LIFE_DAYS = 4 * 365  # of a deal, as evidence of what an investor likes and whom it knows
STAGE_STEPS = {"accelerator": 0, "angel": 0, "seed": 0, "series_a": 1, "series_b": 2, "series_c_plus": 3}
STAGE_STEPS |= {"venture": 4, "private_equity": 4}
OTHER_STEP = 5
FEWEST_HOLDINGS, FEWEST_COVERED = 5, 200


@dataclass(frozen=True)
class Funds:
    """Some investors and what they hold. `holdings.fund` is a row of `profiles`, and `company` of the market's."""

    profiles: pl.DataFrame  # investor_id, name, kind, country, region
    # In order of fund.
    holdings: pl.DataFrame  # fund, company, rounds, first_age_days, last_age_days, stage, round_amount_usd, is_follower
    # A thesis has no holdings: startups that fit it stand in for them, and bring no co-investors.
    is_thesis: bool = False

    def __len__(self) -> int:
        return len(self.profiles)

    def take(self, rows: np.ndarray) -> "Funds":
        sizes, ends = self.sizes[rows], self.sizes.cumsum()[rows]
        held = np.repeat(ends - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        holdings = self.holdings[held].with_columns(fund=np.repeat(np.arange(len(rows)), sizes))
        return Funds(self.profiles[rows], holdings, self.is_thesis)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.holdings["fund"], minlength=len(self))

    @cached_property
    def recency(self) -> np.ndarray:
        return 0.5 ** (self.holdings["last_age_days"].to_numpy() / HALF_LIFE_DAYS)

    def matrix(self, values: np.ndarray, columns: np.ndarray, width: int) -> sparse.csr_array:
        """A row a fund, which adds up one value a holding. Negative columns are left out."""
        known = columns >= 0
        place = (self.holdings["fund"].to_numpy()[known], columns[known])
        return sparse.csr_array((values[known].astype(np.float32), place), shape=(len(self), width))


@dataclass(frozen=True)
class Market:
    day: date
    # The first `open_count` can be bought. The rest have exited or are not tracked, but still show taste and ties.
    companies: pl.DataFrame
    open_count: int
    investors: Funds

    @classmethod
    def on(cls, partition: Partition, day: date) -> "Market":
        """`day` is one of the partition's snapshots."""
        features = partition.scan("feature_matrix").filter(pl.col("snapshot_date") == day)
        described = partition.read("all_companies", ["company_id", "name", "sector", "country", "region", "city"])
        return cls.of(
            day,
            features.select("company_id", "stage", *FEATURES).collect(),
            described,
            partition.query("SELECT * FROM deals WHERE {{ known_by('known_on', '$day') }}", {"day": day}),
            partition.query(_INVESTORS),
        )

    @classmethod
    def of(
        cls,
        day: date,
        startups: pl.DataFrame,
        described: pl.DataFrame,
        deals: pl.DataFrame,
        investors: pl.DataFrame,
    ) -> "Market":
        past = deals.select("company_id").unique().join(startups, on="company_id", how="anti")
        companies = pl.concat([startups.sort("company_id"), past.sort("company_id")], how="diagonal").join(
            described, on="company_id", how="left", maintain_order="left"
        )
        profiles = (
            deals.select("investor_id")
            .unique()
            .join(investors, on="investor_id", how="left")
            .with_columns(name=pl.coalesce("name", "investor_id"))
            .sort("investor_id")
        )
        deals = deals.join(numbered(profiles, "investor_id", "fund"), on="investor_id").join(
            numbered(companies, "company_id", "company"), on="company_id"
        )
        return cls(day, companies, len(startups), Funds(profiles, _holdings(deals, day)))

    def with_forecast(self, forecast: pl.DataFrame) -> "Market":
        chances = forecast.select("company_id", forecast=pl.col("probability").round(4))
        return replace(self, companies=self.companies.join(chances, on="company_id", how="left", maintain_order="left"))

    @property
    def has_deals(self) -> bool:
        """Whether there is anyone to recommend to, and anything to recommend."""
        return self.open_count > 0 and len(self.investors) > 0

    @property
    def startups(self) -> pl.DataFrame:
        return self.companies.head(self.open_count)

    @cached_property
    def labels(self) -> dict[str, pl.Series]:
        return {
            name: self.companies[name].drop_nulls().unique().sort()
            for name in ("sector", "country", "region", "city", "stage")
        }

    def encode(self, values: pl.Series) -> np.ndarray:
        """Sectors, places or stages as numbers: -1 if unknown, -2 if no startup has it."""
        codes = values.cast(pl.String).cast(pl.Enum(self.labels[values.name]), strict=False).to_physical()
        return np.where(values.is_null().to_numpy(), -1, codes.cast(pl.Int64).fill_null(-2).to_numpy())

    @cached_property
    def codes(self) -> dict[str, np.ndarray]:
        return {name: self.encode(self.companies[name]) for name in self.labels}

    @cached_property
    def backers(self) -> sparse.csc_array:
        """Investors by companies: how recently each backed each, from 1 for today towards 0."""
        return self.by_company(self.investors, self.investors.recency).tocsc()

    def by_company(self, funds: Funds, values: np.ndarray) -> sparse.csr_array:
        return funds.matrix(values, funds.holdings["company"].to_numpy(), len(self.companies))

    def rows_of(self, company_ids: list[str]) -> np.ndarray:
        return np.flatnonzero(self.companies["company_id"].is_in(company_ids))

    def covered(self) -> np.ndarray:
        """Those whose shortlists are stored: all with five holdings, and in a small market the largest others."""
        sizes = self.investors.sizes
        return np.union1d(np.flatnonzero(sizes >= FEWEST_HOLDINGS), top(sizes, FEWEST_COVERED))

    def first_cheques(self, later: "Market") -> pl.DataFrame:
        """The `fund` and `company`, numbered as here, of each holding that `later` adds in one of today's startups."""
        holdings = later.investors.holdings.filter(pl.col("first_age_days") < (later.day - self.day).days)
        return (
            pl.DataFrame(
                [
                    later.investors.profiles["investor_id"].gather(holdings["fund"]),
                    later.companies["company_id"].gather(holdings["company"]),
                ]
            )
            .join(numbered(self.investors.profiles, "investor_id", "fund"), on="investor_id")
            .join(numbered(self.startups, "company_id", "company"), on="company_id")
            .select("fund", "company")
            .join(self.investors.holdings, on=["fund", "company"], how="anti")
            .sort("fund", "company")
        )

    @property
    def identity(self) -> list[object]:
        """All that a model fitted on this market depends on."""
        return [self.day, self.companies, self.open_count, self.investors.profiles, self.investors.holdings]


def top(values: np.ndarray, count: int) -> np.ndarray:
    """The positions of the largest values, in rising order. Of equal values, the earlier wins."""
    return np.sort(np.argsort(-values, kind="stable")[:count])


def stage_steps(stages: pl.Series) -> np.ndarray:
    return stages.cast(pl.String).replace_strict(STAGE_STEPS, default=OTHER_STEP, return_dtype=pl.Int64).to_numpy()


def numbered(frame: pl.DataFrame, key: str, number: str) -> pl.DataFrame:
    return frame.select(key, pl.int_range(pl.len()).alias(number))


def _holdings(deals: pl.DataFrame, day: date) -> pl.DataFrame:
    """One row an investor and company. The stage and the amount are those of the round in which it came in."""
    age = (pl.lit(day) - pl.col("announced_on")).dt.total_days().clip(0)
    return (
        deals.with_columns(age_days=age)
        .with_columns(is_follower=pl.col("age_days") < pl.col("age_days").max().over("company"))
        .sort("fund", "company", "announced_on")
        .group_by("fund", "company", maintain_order=True)
        .agg(
            pl.col("stage", "round_amount_usd", "is_follower").first(),
            rounds=pl.len().cast(pl.Int64),
            first_age_days=pl.col("age_days").first(),
            last_age_days=pl.col("age_days").last(),
        )
    )


_INVESTORS = """
    SELECT investor_id, arg_max(COLUMNS('^(name|kind|country|region)$'), (batch_id, name, kind, country, region))
    FROM investors
    GROUP BY investor_id
"""
