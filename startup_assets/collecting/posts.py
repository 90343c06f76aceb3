"""Bring posts, from any network or file, into one form."""

from datetime import date, timedelta

import polars as pl

LIKES_SETTLE = timedelta(days=30)


def tidy_posts(posts: pl.DataFrame, read_on: date) -> pl.DataFrame:
    """`known_on` is the day of posting. A repost's counts are the original's, so they are not kept."""
    language = pl.col("language").str.to_lowercase().str.extract(r"^([a-z]{2})(?:[-_]|$)")  # not X's "und" or "zxx"
    counts = pl.col("likes", "reposts")
    return posts.with_columns(
        pl.when((counts >= 0) & ~pl.col("is_repost")).then(counts).name.keep(),
        pl.col("hashtags", "mentions").list.eval(pl.element().str.to_lowercase()),
        language=language,
        author=pl.col("author").str.to_lowercase(),
        likes_known_on=pl.min_horizontal(pl.col("known_on") + LIKES_SETTLE, read_on),
    )
