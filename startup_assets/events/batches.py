"""Read each stored batch of headlines or posts once, and keep the result.

What a headline says does not depend on the list of companies, so a new list reads no headline again, and only links
the events anew. Daily batches are scanned again for mentions only if a name comes or goes whose words occur in them.
"""

import glob
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from startup_assets import events, parsing
from startup_assets.events import extracting, mentions, posts
from startup_assets.events.aliases import aliases_of
from startup_assets.events.linking import Linker
from startup_assets.store import Partition
from startup_assets.store.cache import fingerprint
from startup_assets.store.catalog import catalog

CHUNK_ROWS = 400_000
LARGEST_DAILY_BATCH = 50_000
# Each result costs a run a little, so daily batches are bundled once there are this many.
BUNDLED_BATCHES = 32
_CODE = [events, parsing]
_HEADLINE = [pl.col("known_on", "title", "url"), pl.coalesce("outlet", "source")]

Reader = Callable[[pl.DataFrame], pl.DataFrame]


class Bundle(NamedTuple):
    """Batches that are read and cached together."""

    table: str
    files: list[Path]
    rows: int
    is_daily: bool


def aliases(partition: Partition, companies: pl.DataFrame) -> pl.DataFrame:
    return _load(_cached(partition, "aliases", [companies], partial(aliases_of, companies)))


def linked_events(
    partition: Partition, companies: pl.DataFrame, names: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The events in headlines, and those in posts, as `Linker.link_all` gives them."""
    linker = cache(partial(Linker, companies, names))
    version = fingerprint(companies)

    def of_table(table: str, read: Reader) -> pl.DataFrame:
        def link(bundle: Bundle) -> pl.DataFrame:
            return linker().link_all(_load(_read_once(partition, f"events_in_{table}", bundle, [], read)))

        results = [
            _cached(partition, f"links_in_{table}", [_key(bundle), version], partial(link, bundle))
            for bundle in _bundles(partition, table)
        ]
        return _known(partition, results)

    in_posts = of_table("posts", _post_events).with_columns(pl.col("about_id").replace(partition.facts.merges))
    return of_table("headlines", _headline_events), in_posts


def mentions_in_headlines(partition: Partition, patterns: pl.DataFrame) -> pl.DataFrame:
    results = []
    for bundle in _bundles(partition, "headlines"):
        # For an archive, listing its words would cost as much as the scan that it might save.
        outline = _load(_read_once(partition, "outlines", bundle, [], partial(_outline, with_words=bundle.is_daily)))
        sought = patterns.filter(
            pl.col("since").is_null() | (pl.col("since") <= pl.lit(outline["last_day"].max(), pl.Date))
        )
        if bundle.is_daily:
            words = outline["word"].implode()
            sought = sought.filter(pl.col("first_word").is_in(words)).filter(pl.col("last_word").is_in(words))
        results.append(_read_once(partition, "mentions", bundle, [sought], partial(_mentions, sought)))
    return _known(partition, results)


def _headline_events(rows: pl.DataFrame) -> pl.DataFrame:
    return _beside(rows.select(_HEADLINE), extracting.read_events(rows["title"]))


def _post_events(rows: pl.DataFrame) -> pl.DataFrame:
    rows = rows.drop_nulls("text").select(
        "known_on", "url", "is_own", title="text", outlet="network", about_id="company_id"
    )
    return _beside(rows, posts.read_post_events(rows)).drop("is_own")


def _mentions(patterns: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    return _beside(rows.select(_HEADLINE), mentions.find_mentions(rows["title"], patterns, rows["known_on"]))


def _outline(rows: pl.DataFrame, *, with_words: bool) -> pl.DataFrame:
    words = mentions.vocabulary_of(rows["title"]) if with_words else pl.Series("word", [""])
    return words.to_frame().with_columns(last_day=pl.lit(rows["known_on"].max(), pl.Date))


def _beside(rows: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    return rows[found["row"]].hstack(found.drop("row"))


def _bundles(partition: Partition, table: str) -> list[Bundle]:
    """A new batch changes no bundle that is full. With no batch, an empty bundle gives the results their columns."""
    counts = [batch.rows[table] for batch in partition.facts.batches if table in batch.rows]
    alone = [
        Bundle(table, [file], rows, rows <= LARGEST_DAILY_BATCH)
        for file, rows in zip(partition.facts.files(table), counts, strict=True)
    ]
    daily = [bundle for bundle in alone if bundle.is_daily]
    bundled = len(daily) - len(daily) % BUNDLED_BATCHES
    runs = [daily[start : start + BUNDLED_BATCHES] for start in range(0, bundled, BUNDLED_BATCHES)]
    full = [Bundle(table, [one.files[0] for one in run], sum(one.rows for one in run), is_daily=True) for run in runs]
    archives = [bundle for bundle in alone if not bundle.is_daily and _starts_by(bundle, partition.day)]
    return [*archives, *full, *daily[bundled:]] or [Bundle(table, [], 0, is_daily=False)]


def _starts_by(bundle: Bundle, day: date) -> bool:
    return _scan(bundle).select(pl.col("known_on").min() <= day).collect().item()


def _scan(bundle: Bundle) -> pl.LazyFrame:
    return pl.scan_parquet(bundle.files, glob=False, hive_partitioning=False)


def _key(bundle: Bundle) -> str:
    return " ".join([str(bundle.rows), *(file.name for file in bundle.files)])


def _read_once(partition: Partition, name: str, bundle: Bundle, inputs: list[object], read: Reader) -> Path:
    return _cached(partition, name, [_key(bundle), *inputs], lambda: pl.concat(map(read, _chunks(partition, bundle))))


def _cached(partition: Partition, name: str, inputs: list[object], make: Callable[[], pl.DataFrame]) -> Path:
    folder = partition.store.cached(name, inputs, _CODE, lambda folder: make().write_parquet(folder / "found.parquet"))
    return folder / "found.parquet"


def _load(result: Path) -> pl.DataFrame:
    return pl.read_parquet(result, glob=False, hive_partitioning=False)


def _known(partition: Partition, results: list[Path]) -> pl.DataFrame:
    return partition.query(
        "SELECT * FROM read_parquet($files) WHERE {{ known_by('known_on', partition_day) }}",
        {"files": [glob.escape(str(result)) for result in results]},
    )


def _chunks(partition: Partition, bundle: Bundle) -> Iterator[pl.DataFrame]:
    if not bundle.files:
        yield catalog()[bundle.table].empty()
        return
    for start in range(0, bundle.rows, CHUNK_ROWS):
        if start:
            partition.progress(f"read {start:,} of {bundle.rows:,} rows in a batch of news")
        yield _scan(bundle).slice(start, CHUNK_ROWS).collect()
