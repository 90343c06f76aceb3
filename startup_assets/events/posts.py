"""Events in posts. A company's own post says "we", which the grammar reads as a headline would."""

import polars as pl

from startup_assets.events.extracting import read_events

AUTHOR = "@author"
_WE = r"(?i)\bwe(?:['’]ve| have)?(?: just| officially| successfully)?"
_AS_A_HEADLINE = {
    rf"{_WE} (raised|closed|secured|landed|completed)\b": f"; {AUTHOR} $1",
    rf"{_WE} been acquired\b": f"; {AUTHOR} acquired",
    r"(?i)(?:\b(?:to|we['’]re|we are) |^)(?:announce|announcing|share|sharing) our\b": f"; {AUTHOR} announces its",
    r"(?i)\bwe(?:['’]re| are) shutting down\b": f"; {AUTHOR} shuts down",
}
# What leads up to the news, and would be taken for its subject.
_PREAMBLE = rf"(?s)^.*?; ({AUTHOR})"


def read_post_events(posts: pl.DataFrame) -> pl.DataFrame:
    """As `read_events`. Where a post's writer is the company in question, its name is `AUTHOR`."""
    own = pl.col("title")
    for pattern, headline in _AS_A_HEADLINE.items():
        own = own.str.replace(pattern, headline)
    text = pl.when("is_own").then(own.str.replace(_PREAMBLE, "$1")).otherwise("title")
    return read_events(posts.select(text.str.replace_all(r"\p{Extended_Pictographic}\x{FE0F}?", " | ")).to_series())
