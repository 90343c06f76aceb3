"""The stores that `scale` runs on, each with the facts that a day of collection would add."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import polars as pl

from benchmarks.measuring import export_store, scratch_store
from startup_assets.collecting.posts import tidy_posts
from startup_assets.demo.chatter import HASHTAGS
from startup_assets.demo.world import DAYS_A_MONTH, World, simulate
from startup_assets.store import Store

SEED = 2701_04
WORLD_DAY = date(2025, 9, 15)
EXPORT_DAY = date(2012, 9, 15)
HEADLINES_A_COMPANY, POSTS_A_COMPANY = 35, 15
POSTS_SINCE = WORLD_DAY - timedelta(days=3 * 365)
# An account is read weekly, back to the posts whose likes had not settled the week before.
READ_AGAIN_DAYS = 37

Facts = dict[str, pl.DataFrame]


@dataclass(frozen=True)
class Scene:
    store: Store
    day: date
    next_days_facts: Facts


@contextmanager
def scene(size: str) -> Iterator[Scene]:
    """`export`, or a number of simulated companies."""
    if size == "export":
        with export_store(with_newswire=True) as store:
            of_a_day = store.query("SELECT title, source FROM headlines WHERE known_on = DATE '2013-09-16'")
            yield Scene(store, EXPORT_DAY, {"headlines": of_a_day.with_columns(known_on=EXPORT_DAY + timedelta(1))})
    else:
        with scratch_store() as store:
            yield Scene(store, WORLD_DAY, _fill(store, int(size)))


def _fill(store: Store, companies: int) -> Facts:
    tomorrow, random = WORLD_DAY + timedelta(days=1), np.random.default_rng(SEED)
    world = simulate(companies, SEED, tomorrow, companies * HEADLINES_A_COMPANY)
    is_new, is_due = pl.col("known_on") > WORLD_DAY, pl.col("company_id").hash(seed=0) % 7 == 0
    tables = world.tables() | {"site_readings": _site_readings(world, random)}
    posts = _posts(world, random, companies * POSTS_A_COMPANY)
    accounts = world.companies.join(posts, on="company_id", how="semi")

    until_today = {name: rows.filter(~is_new) for name, rows in tables.items()}
    until_today |= _as_read(accounts, posts.filter(~is_new), WORLD_DAY)
    store.commit("demo", "simulated world", until_today)
    recent = posts.filter(is_due, pl.col("known_on") > tomorrow - timedelta(days=READ_AGAIN_DAYS))
    return {name: rows.filter(is_new) for name, rows in tables.items()} | _as_read(
        accounts.filter(is_due), recent, tomorrow
    )


def _posts(world: World, random: np.random.Generator, count: int) -> pl.DataFrame:
    """Half of the companies have an account, and the hot ones post more."""
    months = world.momentum.filter(pl.col("month") >= POSTS_SINCE, pl.col("company_id").hash(seed=1) % 2 == 0)
    activity = np.exp(0.7 * months["heat"].to_numpy().astype(float))
    posts = months[random.choice(len(months), count, p=activity / activity.sum())]
    tag, other = pl.Series(HASHTAGS)[random.integers(len(HASHTAGS), size=count)], random.integers(5000, size=count)
    likes = pl.Series(random.exponential(8 * np.exp(0.6 * posts["heat"].to_numpy()))).cast(pl.Int64)
    return posts.with_columns(tag=tag, other=other, is_own=random.random(count) < 0.7).select(
        "company_id",
        "is_own",
        post_id=pl.row_index().cast(pl.String),
        known_on=pl.col("month") + pl.duration(days=pl.Series(random.integers(DAYS_A_MONTH, size=count))),
        is_repost=False,
        author=pl.when("is_own").then("company_id").otherwise(pl.format("reader{}", "other")),
        text=pl.format("News from {} and partner{} #{}", "company_id", "other", "tag"),
        language=pl.lit("en"),
        hashtags=pl.concat_list("tag"),
        mentions=pl.concat_list(pl.format("partner{}", "other")),
        likes=likes,
        reposts=likes // 4,
    )


def _as_read(accounts: pl.DataFrame, posts: pl.DataFrame, day: date) -> Facts:
    since = pl.max_horizontal("founded_on", POSTS_SINCE)
    periods = accounts.select(
        "company_id", read_from=since, read_until=day, known_on=since, account_created_on="founded_on"
    )
    tables = {
        "posts": tidy_posts(posts, day),
        "post_coverage": periods.join(pl.DataFrame({"is_own": [True, False]}), how="cross"),
        "account_readings": accounts.select("company_id", followers=pl.row_index() % 900, known_on=day),
    }
    return {
        name: rows.with_columns(network=pl.lit("bluesky"), source=pl.lit("simulation")) for name, rows in tables.items()
    }


def _site_readings(world: World, random: np.random.Generator) -> pl.DataFrame:
    """About four a year, for two years."""
    months = world.momentum.filter(pl.col("month") > WORLD_DAY - timedelta(days=730))
    months = months.filter(random.random(len(months)) < 1 / 3)
    size = np.exp(0.5 * months["heat"].to_numpy())
    return months.select(
        "company_id",
        domain=pl.col("company_id") + ".example",
        status=pl.lit("ok"),
        team_count=random.poisson(8 * size),
        open_jobs=random.poisson(2 * size),
        has_blog=size > 1,
        known_on=pl.col("month") + pl.duration(days=pl.Series(random.integers(DAYS_A_MONTH, size=len(months)))),
        source=pl.lit("simulation"),
    )
