"""The ranker's inputs. Those of a pair exist only for one block of investors and startups at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from startup_assets.investors.gibbs import REAL
from startup_assets.investors.kinship import PRIOR_HOLDINGS, Kindred, company_directions, unit
from startup_assets.investors.market import FEATURES, OTHER_STEP, Funds, Market, stage_steps
from startup_assets.investors.preferences import Preferences, closeness, expected_pass

BLOCK_CELLS = 1_000_000
FACETS = ("sector", "region", "city")
# From the step of a startup's last round (rows: seed, A, B, C or later, unnamed, other) to that of its next.
NEXT_STEPS = np.array(
    [
        [0.45, 0.40, 0.00, 0.00, 0.15, 0.00],
        [0.05, 0.25, 0.50, 0.00, 0.20, 0.00],
        [0.00, 0.00, 0.20, 0.60, 0.20, 0.00],
        [0.00, 0.00, 0.00, 0.70, 0.30, 0.00],
        [0.05, 0.15, 0.20, 0.20, 0.40, 0.00],
        [0.20, 0.20, 0.15, 0.15, 0.20, 0.10],
    ],
    REAL,
)
TIE_SIGNALS = ("ties", "close_ties", "ties_per_backer", "feeder_ties", "last_round_ties")
FIT_SIGNALS = ("sector_fit", "region_fit", "city_fit", "kindred_sector_fit", "kindred_region_fit", "is_home")
ROUND_SIGNALS = ("stage_fit", "cheque_gap", "cheque_over_round")
PAIR_SIGNALS = ("preference", "closeness", "likeness", "mean_likeness", *TIE_SIGNALS, *FIT_SIGNALS, *ROUND_SIGNALS)
ACTIVITY_SIGNALS = ("holdings", "new_last_year", "recent_holdings", "recent_follow_ins")
FUND_SIGNALS = (*ACTIVITY_SIGNALS, "usual_round", "is_person", "follow_in_share", "sector_focus", "region_focus")
# Scaled for the linear model, in which what is unknown counts as 0.
STARTUP_SIGNALS = {name: pl.col(name).clip(0).log1p() for name in FEATURES} | {
    "forecast": (pl.col("forecast").clip(0.01) / pl.col("forecast").mean().round(6)).log(),
    "just_raised": 0.5 ** (pl.col("days_since_round") / 90),
    "lately_raised": 0.5 ** (pl.col("days_since_round") / 365),
    "is_backed": pl.col("investor_count").is_not_null(),
    "is_priced": pl.col("last_amount_usd").is_not_null(),
}
INPUTS = (*PAIR_SIGNALS, *FUND_SIGNALS, *STARTUP_SIGNALS)


@dataclass(frozen=True)
class Signals:
    market: Market
    preferences: Preferences

    @cached_property
    def appeal(self) -> np.ndarray:
        return self.preferences.appeal(self.market)

    @cached_property
    def one_pass(self) -> np.ndarray:
        return expected_pass(self.market, self.appeal)

    @cached_property
    def of_startups(self) -> np.ndarray:
        return self.market.startups.select(**STARTUP_SIGNALS).cast(pl.Float32).to_numpy(order="c")

    @cached_property
    def usual_forecast(self) -> float:
        return self.market.startups.select(pl.col("forecast").median().fill_null(1)).item()

    @cached_property
    def log_round(self) -> np.ndarray:
        return _log_usd(self.market.startups["last_amount_usd"])

    @cached_property
    def next_steps(self) -> np.ndarray:
        return NEXT_STEPS[stage_steps(self.market.startups["stage"])]

    @cached_property
    def market_shares(self) -> dict[str, np.ndarray]:
        counts = {facet: held.sum(axis=0) + 1 for facet, held in self.holdings_by(self.market.investors).items()}
        return {facet: count / count.sum() for facet, count in counts.items()}

    def holdings_by(self, funds: Funds) -> dict[str, sparse.csr_array]:
        """Each fund's holdings in each sector, place and step, the recent ones counting more."""
        market, company = self.market, funds.holdings["company"].to_numpy()
        places = {
            facet: funds.matrix(funds.recency, market.codes[facet][company], len(market.labels[facet]))
            for facet in FACETS
        }
        return places | {"step": funds.matrix(funds.recency, stage_steps(funds.holdings["stage"]), OTHER_STEP + 1)}

    @cached_property
    def kindred(self) -> dict[str, Kindred]:
        held = self.holdings_by(self.market.investors)
        return {facet: Kindred.of(held[facet], self.market_shares[facet]) for facet in ("sector", "region")}

    @cached_property
    def directions(self) -> np.ndarray:
        return company_directions(self.market)

    @cached_property
    def last_backers(self) -> sparse.csc_array:
        """Investors by companies: those who were in its latest round with a named investor."""
        funds, age = self.market.investors, pl.col("last_age_days")
        is_last = funds.holdings.select(age <= age.min().over("company") + 30).to_series().to_numpy()
        return self.market.by_company(funds, is_last).tocsc()

    @cached_property
    def first_backers(self) -> sparse.csr_array:
        """Companies by investors: those who were in its first known round."""
        funds = self.market.investors
        recency = funds.recency * ~funds.holdings["is_follower"].to_numpy()
        return self.market.by_company(funds, recency).T.tocsr()

    @cached_property
    def reach(self) -> np.ndarray:
        """What a tie to each investor is worth: less, the more companies it spreads over."""
        return (1 / (self.market.backers.sum(axis=1) + 1)).astype(REAL)


@dataclass(frozen=True)
class Tastes:
    """The signals of some funds."""

    signals: Signals
    funds: Funds

    @cached_property
    def factors(self) -> np.ndarray:
        signals = self.signals
        return signals.preferences.tastes_of(signals.market, self.funds, signals.appeal, signals.one_pass)

    @cached_property
    def held(self) -> sparse.csr_array:
        return self.signals.market.by_company(self.funds, self.funds.recency * (not self.funds.is_thesis))

    @cached_property
    def partners(self) -> sparse.csr_array:
        """Funds by the market's investors: how much, and how lately, they invested together."""
        return self.held @ self.signals.market.backers.T

    @cached_property
    def feeders(self) -> sparse.csr_array:
        """Funds by the market's investors: how much the fund came in later where the other was first."""
        follows = self.funds.holdings["is_follower"].to_numpy() & (not self.funds.is_thesis)
        return self.signals.market.by_company(self.funds, self.funds.recency * follows) @ self.signals.first_backers

    @cached_property
    def _links(self) -> list[sparse.csr_array]:
        """Partners, close partners and feeders, by investor: a block of startups then reads only its backers' rows."""
        reach = self.signals.reach
        return [links.T.tocsr() for links in (self.partners, self.partners * reach, self.feeders * reach)]

    @cached_property
    def shares(self) -> dict[str, np.ndarray]:
        shares = {}
        for facet, held in self.signals.holdings_by(self.funds).items():
            counts = held.toarray() + PRIOR_HOLDINGS * self.signals.market_shares[facet]
            shares[facet] = counts / (held.sum(axis=1)[:, None] + PRIOR_HOLDINGS)
        return shares

    @cached_property
    def fits(self) -> dict[str, np.ndarray]:
        """The log of each fund's share in each sector and place over the market's. A last column is for unknown."""
        lifts = {facet: self.shares[facet] / self.signals.market_shares[facet] for facet in FACETS}
        lifts |= {f"kindred_{facet}": kin.lift(self.shares[facet]) for facet, kin in self.signals.kindred.items()}
        return {name: np.pad(np.log(lift, dtype=REAL), ((0, 0), (0, 1))) for name, lift in lifts.items()}

    @cached_property
    def direction(self) -> np.ndarray:
        """The mean direction of each fund's holdings, or of a thesis's stand-ins."""
        return self.signals.market.by_company(self.funds, self.funds.recency) @ self.signals.directions / self._size

    @cached_property
    def _size(self) -> np.ndarray:
        return (self._sum(self.funds.recency)[:, None] + 1).astype(REAL)

    @cached_property
    def usual_log_round(self) -> np.ndarray:
        return self._mean(_log_usd(self.funds.holdings["round_amount_usd"]))

    @cached_property
    def of_funds(self) -> np.ndarray:
        funds, holdings = self.funds, self.funds.holdings
        first_age, is_follower = holdings["first_age_days"].to_numpy(), holdings["is_follower"].to_numpy()
        freshness = 0.5 ** (first_age / 540)
        columns = [
            np.log1p(funds.sizes),
            np.log1p(self._sum(first_age < 365)),
            np.log1p(self._sum(funds.recency)),
            np.log1p(self._sum(funds.recency * is_follower)),
            self.usual_log_round,
            funds.profiles["kind"].eq_missing("person").to_numpy(),
            self._sum(freshness * is_follower) / (self._sum(freshness) + 1),
            *((self.shares[facet] ** 2).sum(axis=1) for facet in ("sector", "region")),
        ]
        return np.column_stack(columns).astype(REAL)

    def against(self, startups: np.ndarray) -> "Block":
        pairs = self.preference(startups) | self._ties(startups) | self._fit(startups)
        theirs = self.signals.directions[startups].T
        pairs |= {"likeness": unit(self.direction) @ theirs, "mean_likeness": self.direction @ theirs}
        return Block(self, startups, pairs, self.holds(startups))

    def holds(self, startups: np.ndarray) -> np.ndarray:
        return self.held[:, startups].toarray() > 0

    def preference(self, startups: np.ndarray) -> dict[str, np.ndarray]:
        near = closeness(self.signals.market, self.funds, np.arange(len(self.funds))[:, None], startups)
        return {"preference": near * (self.factors @ self.signals.appeal[startups].T), "closeness": near}

    def _ties(self, startups: np.ndarray) -> dict[str, np.ndarray]:
        """Paths from a fund, through a shared company and a co-investor, to a startup. The factors only set a scale."""
        backers = self.signals.market.backers[:, startups]
        partners, close_partners, feeders = self._links

        def paths(links: sparse.csr_array, backers: sparse.csc_array = backers) -> np.ndarray:
            return (backers.T @ links).T.toarray(order="C") / self._size

        close = paths(close_partners)
        return {
            "ties": np.log1p(10 * paths(partners)),
            "close_ties": np.log1p(300 * close),
            "ties_per_backer": np.log1p(1000 * close / (backers.sum(axis=0) + 0.5)),
            "feeder_ties": np.log1p(300 * paths(feeders)),
            "last_round_ties": np.log1p(300 * paths(close_partners, self.signals.last_backers[:, startups])),
        }

    def _fit(self, startups: np.ndarray) -> dict[str, np.ndarray]:
        signals, codes = self.signals, self.signals.market.codes
        steps = (self.shares["step"] / signals.market_shares["step"]).astype(REAL)
        over = self.usual_log_round[:, None] - signals.log_round[startups]
        gap = np.abs(over - REAL(np.log(2)))  # a startup's next round is typically twice its last
        home = signals.market.encode(self.funds.profiles["region"])[:, None]
        return {
            **{
                f"{name}_fit": fits.take(codes[name.removeprefix("kindred_")][startups], axis=1)
                for name, fits in self.fits.items()
            },
            "is_home": (home == codes["region"][startups]) & (home >= 0),
            "stage_fit": np.log(steps @ signals.next_steps[startups].T),
            "cheque_gap": np.where(np.isnan(gap), REAL(1), gap),
            "cheque_over_round": np.nan_to_num(over),
        }

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.funds.holdings["fund"], values, minlength=len(self.funds))

    def _mean(self, values: np.ndarray) -> np.ndarray:
        weights = self.funds.recency * ~np.isnan(values)
        total = self._sum(weights)
        return (self._sum(weights * np.nan_to_num(values)) / np.where(total > 0, total, np.nan)).astype(REAL)


@dataclass(frozen=True)
class Block:
    """Funds by startups: one small matrix for each signal of a pair."""

    tastes: Tastes
    startups: np.ndarray
    pairs: dict[str, np.ndarray]
    is_held: np.ndarray

    def inputs(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """A row for each of these cells: the pair's signals, then the fund's, then the startup's."""
        pairs = np.column_stack([self.pairs[name][rows, columns] for name in PAIR_SIGNALS])
        startups = self.tastes.signals.of_startups[self.startups[columns]]
        return np.hstack([pairs, self.tastes.of_funds[rows], startups], dtype=REAL)

    def weighted_sum(self, weights: np.ndarray) -> np.ndarray:
        """`inputs · weights` for every cell, without laying the inputs out."""
        funds, startups = self.tastes.of_funds, self.tastes.signals.of_startups[self.startups]
        of_pairs, of_funds, of_startups = split_weights(weights)
        total = (np.nan_to_num(funds) @ of_funds)[:, None] + np.nan_to_num(startups) @ of_startups
        for name, weight in zip(PAIR_SIGNALS, of_pairs, strict=True):
            total += weight * self.pairs[name]
        return total


def split_weights(weights: np.ndarray) -> list[np.ndarray]:
    """The weights of a pair's signals, of a fund's and of a startup's."""
    return np.split(weights, np.cumsum([len(PAIR_SIGNALS), len(FUND_SIGNALS)]))


def in_blocks(items: np.ndarray, other_side: int) -> Iterator[np.ndarray]:
    """Split one side of the pairs, so that a block stays small."""
    size = max(1, BLOCK_CELLS // max(other_side, 1))
    return (items[start : start + size] for start in range(0, len(items), size))


def _log_usd(amounts: pl.Series) -> np.ndarray:
    return amounts.cast(pl.Float64).clip(1e4).log().to_numpy().astype(REAL)
