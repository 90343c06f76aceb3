"""Read each stored batch of headlines or posts once, and keep the result.

What a headline says does not depend on the list of companies, so a new list reads no headline again. A day's batch is
scanned again for mentions only if the list gains or loses a name whose words occur in it.
"""

import glob
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import polars as pl

from startup_assets import parsing
from startup_assets.events import extracting, grammar, mentions, posts
from startup_assets.store import Partition
from startup_assets.store.catalog import catalog

CHUNK_ROWS = 400_000
LARGEST_DAILY_BATCH = 50_000
_CODE = [grammar, parsing, extracting, posts, mentions]
_HEADLINE = [pl.col("known_on", "title", "url"), pl.coalesce("outlet", "source")]

Reader = Callable[[pl.DataFrame], pl.DataFrame]


def events_in_headlines(partition: Partition) -> pl.DataFrame:
    return _read(partition, "headlines", "headline_events", lambda file: ([], _headline_events))


def events_in_posts(partition: Partition) -> pl.DataFrame:
    found = _read(partition, "posts", "post_events", lambda file: ([], _post_events))
    return found.with_columns(pl.col("about_id").replace(partition.facts.merges))


def mentions_in_headlines(partition: Partition, patterns: pl.DataFrame) -> pl.DataFrame:
    def plan(file: Path | None) -> tuple[list[object], Reader]:
        sought = patterns
        # For an archive, listing its words would cost as much as the scan that it might save.
        if file and _row_count(file) <= LARGEST_DAILY_BATCH:
            words = pl.read_parquet(_cached(partition, "headline_words", file, [], _words), glob=False)[
                "word"
            ].implode()
            sought = patterns.filter(pl.col("first_word").is_in(words), pl.col("last_word").is_in(words))
        return [sought], partial(_mentions, sought)

    return _read(partition, "headlines", "mentions", plan)


def _headline_events(rows: pl.DataFrame) -> pl.DataFrame:
    return _beside(rows.select(_HEADLINE), extracting.read_events(rows["title"]))


def _post_events(rows: pl.DataFrame) -> pl.DataFrame:
    rows = rows.drop_nulls("text").select(
        "known_on", "url", "is_own", title="text", outlet="network", about_id="company_id"
    )
    return _beside(rows, posts.read_post_events(rows)).drop("is_own")


def _mentions(patterns: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    return _beside(rows.select(_HEADLINE), mentions.find_mentions(rows["title"], patterns))


def _words(rows: pl.DataFrame) -> pl.DataFrame:
    return mentions.vocabulary_of(rows["title"]).to_frame()


def _beside(rows: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    return rows[found["row"]].hstack(found.drop("row"))


def _read(
    partition: Partition, table: str, name: str, plan: Callable[[Path | None], tuple[list[object], Reader]]
) -> pl.DataFrame:
    """The results of all the table's batches, as known on the partition's day. `plan` gives a key and a reader."""
    results = [glob.escape(str(_cached(partition, name, file, *plan(file)))) for file in partition.facts.files(table)]
    if not results:
        return plan(None)[1](catalog()[table].empty())
    return partition.query(
        "SELECT * FROM read_parquet($files) WHERE {{ known_by('known_on', partition_day) }}", {"files": results}
    )


def _cached(partition: Partition, name: str, file: Path, inputs: list[object], read: Reader) -> Path:
    def fill(folder: Path) -> None:
        pl.concat(map(read, _chunks(partition, file))).write_parquet(folder / "found.parquet")

    return partition.store.cached(name, [file.name, file.stat().st_size, *inputs], _CODE, fill) / "found.parquet"


def _row_count(file: Path) -> int:
    return pl.scan_parquet(file, glob=False).select(pl.len()).collect().item()


def _chunks(partition: Partition, file: Path) -> Iterator[pl.DataFrame]:
    rows = pl.scan_parquet(file, glob=False)
    count = _row_count(file)
    for start in range(0, count, CHUNK_ROWS):
        if start:
            partition.progress(f"read {start:,} of {count:,} rows in a batch of news")
        yield rows.slice(start, CHUNK_ROWS).collect()
