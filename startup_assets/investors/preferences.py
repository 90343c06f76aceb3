"""The latent factor model, fitted to a market: what each investor likes, and what each startup offers."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from startup_assets.investors import gibbs
from startup_assets.investors.gibbs import REAL, Pairs, Profiles
from startup_assets.investors.market import Funds, Market

RANK, ALPHA, GAMMA = 16, 24.0, 2.0
SWEEPS, BURN_IN, SWEEPS_PER_SAMPLE = 40, 10, 2
PASSES_PER_HOLDING = 4  # sampled non-investments
WINDOW_DAYS = 3 * 365
SAME_COUNTRY, ABROAD = 0.8, 0.6  # closeness outside the investor's own region
FACETS = ("sector", "region", "stage")
COMMONEST_TRAITS = 30


@dataclass(frozen=True)
class Preferences:
    """Posterior means. Ids and labels are sorted, and name the rows of the arrays that follow them."""

    investor_ids: np.ndarray
    tastes: np.ndarray
    company_ids: np.ndarray
    v: np.ndarray
    category_labels: np.ndarray
    c: np.ndarray
    trait_labels: np.ndarray
    trait_effects: np.ndarray
    taste_mean: np.ndarray
    taste_precision: np.ndarray

    @classmethod
    def fit(cls, market: Market) -> "Preferences":
        with threadpool_limits(1, user_api="blas"):  # the same chain, whether or not it runs beside others
            return cls._sampled(market)

    @classmethod
    def _sampled(cls, market: Market) -> "Preferences":
        funds = active(market)
        sampler = sampler_for(market, funds)
        names = ("tastes", "v", "c", "trait_effects", "taste_mean", "taste_precision")
        means = {name: np.zeros_like(getattr(sampler, name)) for name in names}
        for sweep in range(SWEEPS):
            if sweep % SWEEPS_PER_SAMPLE == 0:
                sampler.observe(observations(market, funds, sampler.random))
            sampler.sweep()
            if sweep >= BURN_IN:
                for name, mean in means.items():
                    mean += getattr(sampler, name) / (SWEEPS - BURN_IN)
        return cls(
            investor_ids=_texts(funds.profiles["investor_id"]),
            company_ids=_texts(market.startups["company_id"]),
            category_labels=_category_labels(market),
            trait_labels=_trait_labels(funds),
            **means,
        )

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, **{field.name: getattr(self, field.name) for field in fields(self)})

    @classmethod
    def load(cls, path: Path) -> "Preferences":
        with np.load(path) as arrays:
            return cls(**arrays)

    def appeal(self, market: Market) -> np.ndarray:
        """(v̂, z) of each startup, with its profile as it is now. One that came after the fit has the average v."""
        average = self.v.sum(axis=0) / max(len(self.v), 1)
        v = np.vstack([self.v, average])[_find(market.startups["company_id"], self.company_ids)]
        return gibbs.appeal(v, self.c, _categories(market, self.category_labels), _z(market), GAMMA)

    def tastes_of(self, market: Market, funds: Funds, appeal: np.ndarray, one_pass: np.ndarray) -> np.ndarray:
        """(u, β) of each fund. One that the fit did not see gets its posterior mean, with all else held fixed."""
        rows = _find(funds.profiles["investor_id"], self.investor_ids)
        tastes, unseen = np.empty((len(funds), len(self.taste_mean)), REAL), np.flatnonzero(rows < 0)
        tastes[rows >= 0] = self.tastes[rows[rows >= 0]]
        if len(unseen):
            tastes[unseen] = self._fold_in(market, funds.take(unseen), appeal, one_pass)
        return tastes

    def _fold_in(self, market: Market, funds: Funds, appeal: np.ndarray, one_pass: np.ndarray) -> np.ndarray:
        """Solves the conditional's equations with the non-investments at their expectation, so nothing is random."""
        prior = self.taste_mean + _traits(funds, self.trait_labels) @ self.trait_effects
        held = _evidence(market, funds)
        for (fund,), own in held.group_by("fund"):
            company = own["company"].to_numpy()
            x = closeness(market, funds, np.full(len(own), fund), company)[:, None] * appeal[company]
            precision = self.taste_precision + ALPHA * (x.T @ x + PASSES_PER_HOLDING * len(own) * one_pass)
            pull = self.taste_precision @ prior[fund] + ALPHA * x.T @ np.log1p(own["rounds"].to_numpy())
            prior[fund] = np.linalg.solve(precision, pull)
        return prior


def expected_pass(market: Market, appeal: np.ndarray) -> np.ndarray:
    """The mean x x' of one sampled non-investment."""
    return SAME_COUNTRY**2 * (appeal.T * _exposure(market)) @ appeal


def active(market: Market) -> Funds:
    """The investors that lately backed a startup which is still open."""
    return market.investors.take(np.unique(_evidence(market, market.investors)["fund"]))


def sampler_for(market: Market, funds: Funds) -> gibbs.Sampler:
    labels = _category_labels(market)
    profiles = Profiles(_traits(funds, _trait_labels(funds)), _z(market), _categories(market, labels), len(labels))
    return gibbs.Sampler(profiles, RANK, ALPHA, GAMMA)


def observations(market: Market, funds: Funds, random: np.random.Generator) -> Pairs:
    """Each holding, at y = 1 + its rounds, and for each some startups that the investor passed over, at y = 1."""
    held = _evidence(market, funds)
    fund, company = held["fund"].to_numpy(), held["company"].to_numpy()
    passer = np.repeat(fund, PASSES_PER_HOLDING)
    passed = random.choice(market.open_count, len(passer), p=_exposure(market)) if len(passer) else passer
    width = len(market.companies)
    ever_held = funds.holdings["fund"].to_numpy() * width + funds.holdings["company"].to_numpy()
    real = ~np.isin(passer * width + passed, ever_held)
    fund, company = np.concatenate([fund, passer[real]]), np.concatenate([company, passed[real]])
    log_y = np.concatenate([np.log1p(held["rounds"].to_numpy()), np.zeros(real.sum())], dtype=REAL)
    return Pairs(fund, company, log_y, closeness(market, funds, fund, company))


def closeness(market: Market, funds: Funds, fund: np.ndarray, company: np.ndarray) -> np.ndarray:
    """d: 1 in the same region, and where either place is unknown. The indices may broadcast."""

    def differs(place: str) -> np.ndarray:
        ours, theirs = market.encode(funds.profiles[place])[fund], market.codes[place][company]
        return (ours != theirs) & (ours != -1) & (theirs != -1)

    return np.where(differs("country"), REAL(ABROAD), np.where(differs("region"), REAL(SAME_COUNTRY), REAL(1)))


def _exposure(market: Market) -> np.ndarray:
    """Which startups count as passed over: half at random, and half by popularity, so that taste is not just fame."""
    backers = np.bincount(_evidence(market, market.investors)["company"], minlength=market.open_count)
    weights = backers + max(backers.mean(), 1e-9)
    return weights / weights.sum()


def _evidence(market: Market, funds: Funds) -> pl.DataFrame:
    return funds.holdings.filter(pl.col("company") < market.open_count, pl.col("last_age_days") < WINDOW_DAYS)


def _z(market: Market) -> np.ndarray:
    """A startup's profile, on fixed scales that mean the same at every date. What is unknown sits at the centre."""
    return (
        market.startups.select(
            constant=1.0,
            youth=2 * 0.5 ** (pl.col("days_since_first_round") / 730) - 1,
            freshness=2 * 0.5 ** (pl.col("days_since_round") / 365) - 1,
            size=(pl.col("last_amount_usd").clip(1e4, 1e9).log10() - 6.5),
            backing=pl.col("busiest_investor_deals").fill_null(0).log1p() / 2 - 0.5,
        )
        .fill_null(0)
        .to_numpy()
        .astype(REAL)
    )


def _category_names(market: Market) -> list[pl.Series]:
    return [f"{facet}:" + market.startups[facet] for facet in FACETS]


def _category_labels(market: Market) -> np.ndarray:
    return _texts(pl.concat(_category_names(market)).drop_nulls().unique().sort())


def _categories(market: Market, labels: np.ndarray) -> np.ndarray:
    return np.column_stack([_find(names, labels) for names in _category_names(market)])


def _trait_names(funds: Funds) -> list[pl.Series]:
    return [(f"{trait}:" + funds.profiles[trait]).alias("trait") for trait in ("kind", "country", "region")]


def _trait_labels(funds: Funds) -> np.ndarray:
    counts = pl.concat(_trait_names(funds)).drop_nulls().value_counts()
    return _texts(counts.sort("count", "trait", descending=True)["trait"].head(COMMONEST_TRAITS).sort())


def _traits(funds: Funds, labels: np.ndarray) -> np.ndarray:
    one_hot = sum(_find(names, labels)[:, None] == np.arange(len(labels)) for names in _trait_names(funds))
    return np.asarray(one_hot, REAL)


def _find(values: pl.Series, labels: np.ndarray) -> np.ndarray:
    """The position of each value among the sorted labels, or -1."""
    texts = _texts(values.fill_null(""))
    place = np.searchsorted(labels, texts)
    return np.where(place < np.searchsorted(labels, texts, side="right"), place, -1)


def _texts(values: pl.Series) -> np.ndarray:
    return np.array(values.to_list(), dtype=str)
