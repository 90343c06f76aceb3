"""A simulated world of startups. Nothing in it is real, and no figure from it says anything about accuracy."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from startup_assets.demo import names
from startup_assets.demo.press import write_headlines
from startup_assets.store import Store

MONTHS = 96
DAYS_A_MONTH = 30
SECTORS = ("software", "fintech", "health", "climate", "robotics", "consumer", "security", "biotech")
PLACES = (
    ("US", "SF Bay", "San Francisco"),
    ("US", "New York", "New York"),
    ("GB", "London", "London"),
    ("FR", "Paris", "Paris"),
    ("NO", "Oslo", "Oslo"),
    ("FI", "Helsinki", "Helsinki"),
    ("CZ", "Prague", "Prague"),
    ("DE", "Berlin", "Berlin"),
)
PLACE_SHARES = (0.25, 0.15, 0.15, 0.13, 0.08, 0.08, 0.06, 0.1)
STAGES = np.array(["seed", "series_a", "series_b", "series_c_plus"])
# The user's file misses these rounds, so that only the news can tell of them.
UNLISTED_SHARE = 0.08


@dataclass(frozen=True)
class World:
    """The frames have the columns of the fact tables. `heat` drives rounds and every public signal."""

    last_day: date
    companies: pl.DataFrame
    investors: pl.DataFrame
    rounds: pl.DataFrame
    investments: pl.DataFrame
    exits: pl.DataFrame
    headlines: pl.DataFrame
    heat: NDArray[np.float32]

    @cached_property
    def momentum(self) -> pl.DataFrame:
        """`company_id`, `month` (its first day) and `heat`, about standard normal, while the company lives."""
        company, month = np.nonzero(~np.isnan(self.heat))
        return pl.DataFrame(
            {
                "company_id": self.companies["company_id"][company],
                "month": _dates(self.last_day, month * DAYS_A_MONTH),
                "heat": self.heat[company, month],
            }
        )

    def tables(self, *, with_headlines: bool = True) -> dict[str, pl.DataFrame]:
        listed = ["companies", "investors", "rounds", "investments", "exits", *["headlines"] * with_headlines]
        return {name: getattr(self, name).with_columns(source=pl.lit("simulation")) for name in listed}

    def commit(self, store: Store, *, with_headlines: bool = True) -> None:
        store.commit("demo", "simulated world", self.tables(with_headlines=with_headlines), key="simulated world")


def simulate(companies: int, seed: int, last_day: date, headlines: int = 0) -> World:
    """Eight years up to `last_day`. Unrelated news fills the headlines up to the number given."""
    random = np.random.default_rng(seed)
    founded = (MONTHS - 3) * random.random(companies) ** 0.85
    sector = random.integers(len(SECTORS), size=companies)
    place = random.choice(len(PLACES), companies, p=PLACE_SHARES)
    heat, raised, ended = _lives(random, founded.astype(int))

    founded_on = _dates(last_day, founded * DAYS_A_MONTH)
    listed = pl.DataFrame([PLACES[at] for at in place], schema=["country", "region", "city"], orient="row")
    listed = listed.with_columns(
        name=names.companies(random, companies),
        sector=pl.Series(SECTORS)[sector],
        founded_on=founded_on,
        tracked_since=founded_on + timedelta(days=60),
        known_on=founded_on,
    ).with_columns(
        company_id=pl.col("name").str.to_lowercase(),
        domain=pl.col("name").str.to_lowercase() + ".example",
        website="https://" + pl.col("name").str.to_lowercase() + ".example",
        description="A simulated " + pl.col("sector") + " company in " + pl.col("city"),
    )

    company, month, number = raised
    amount = np.exp(random.normal(14 + 1.1 * np.minimum(number, 4) + 0.25 * heat[company, month], 0.6)).round(-5)
    rounds = pl.DataFrame(
        {
            "company_id": listed["company_id"][company],
            "announced_on": _day_in(random, last_day, month),
            "stage": STAGES[np.minimum(number, 3)].tolist(),
            "amount": np.maximum(amount, 1e5),
        },
        schema_overrides={"stage": pl.String},
    ).with_columns(currency=pl.lit("USD"), amount_usd="amount", known_on="announced_on")
    is_listed = random.random(len(rounds)) > UNLISTED_SHARE
    investors, investments = _backers(random, rounds.filter(is_listed), company[is_listed], sector, place)

    leaver, last_month = ended
    is_bought = heat[leaver, last_month] > 0
    exits = pl.DataFrame(
        {
            "company_id": listed["company_id"][leaver],
            "exited_on": _day_in(random, last_day, last_month),
            "kind": pl.Series(["closure", "acquisition"])[is_bought.astype(int)],
            "price_usd": pl.Series(np.where(is_bought, np.exp(random.normal(17, 1, len(leaver))).round(-5), np.nan)),
        }
    ).with_columns(pl.col("price_usd").fill_nan(None), known_on="exited_on")

    mentioned, in_month = np.nonzero(random.random(heat.shape, np.float32) < 0.06 * np.exp(0.8 * heat))
    mentions = pl.DataFrame({"name": listed["name"][mentioned], "known_on": _day_in(random, last_day, in_month)})
    filler_days = _day_in(random, last_day, random.integers(MONTHS, size=headlines))
    news = write_headlines(random, listed, rounds, exits, mentions, filler_days)
    investors = investors.with_columns(known_on=_dates(last_day, np.zeros(len(investors))))
    return World(last_day, listed, investors, rounds.filter(is_listed), investments, exits, news, heat)


def _lives(random: np.random.Generator, founded: NDArray) -> tuple[NDArray[np.float32], NDArray, NDArray]:
    """Heat by company and month; rounds as rows of company, month and number; endings as company and month."""
    count = len(founded)
    quality, mood = random.normal(size=count), random.normal(size=count)
    heat = np.full((count, MONTHS), np.nan, np.float32)
    last_round, rounds_so_far, has_ended = founded - 8, np.zeros(count, int), np.zeros(count, bool)
    rounds, endings = [], []
    for month in range(MONTHS):
        mood = 0.93 * mood + 0.37 * random.normal(size=count)
        now = 0.6 * quality + 0.8 * mood
        is_live = (founded < month) & ~has_ended
        heat[is_live, month] = now[is_live]
        waited = month - last_round
        need = np.exp(-0.5 * (np.log(np.maximum(waited, 1) / 15) / 0.6) ** 2) + 0.08 * (waited > 15)
        raises = is_live & (random.random(count) < 0.06 * need * np.exp(0.9 * now))
        ends = is_live & ~raises & (random.random(count) < 0.002 + 0.01 * (waited > 36))
        rounds.append(np.stack([np.flatnonzero(raises), np.full(raises.sum(), month), rounds_so_far[raises]]))
        endings.append(np.stack([np.flatnonzero(ends), np.full(ends.sum(), month)]))
        last_round[raises] = month
        rounds_so_far += raises
        has_ended |= ends
    return heat, np.hstack(rounds), np.hstack(endings)


def _backers(
    random: np.random.Generator, rounds: pl.DataFrame, company: NDArray, sector: NDArray, place: NDArray
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Investors keep mostly to one sector or one place, and a company's first backer stays with it."""
    kinds = len(SECTORS)
    each = max(3, len(sector) // 8 // kinds)
    investors = pl.DataFrame(
        [PLACES[at // kinds % len(PLACES)] for at in range(each * kinds)], ["country", "region", "city"], orient="row"
    ).with_columns(name=names.investors(random, each * kinds), kind=pl.lit("fund"))
    investors = investors.with_columns(investor_id=pl.col("name").str.to_lowercase().str.replace(" ", "-"))

    def in_sector(of: NDArray) -> NDArray:
        return (each * random.random(len(of)) ** 2).astype(int) * kinds + sector[of]

    nearby = (in_sector(company) // (kinds * len(PLACES)) * len(PLACES) + place[company]) % each * kinds
    picks = [in_sector(np.arange(len(sector)))[company], in_sector(company), nearby + company % kinds]
    deals = pl.concat(rounds.with_columns(investor_id=investors["investor_id"][pick]) for pick in picks)
    deals = deals.select("investor_id", "company_id", "announced_on", "stage", "known_on", round_amount_usd="amount")
    return investors, deals.unique(maintain_order=True)


def _dates(last_day: date, days_in: NDArray) -> pl.Series:
    first = np.datetime64(last_day) - (MONTHS * DAYS_A_MONTH - 1)
    return pl.Series(first + days_in.astype(int))


def _day_in(random: np.random.Generator, last_day: date, month: NDArray) -> pl.Series:
    return _dates(last_day, month * DAYS_A_MONTH + random.integers(DAYS_A_MONTH, size=len(month)))
