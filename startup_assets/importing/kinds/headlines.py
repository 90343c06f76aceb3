"""Dated news headlines."""

from pathlib import Path

import polars as pl

from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet

FIELDS = [
    Field("title", "headline, article title, news title, headline text, heading, titel, titre, text", required=True),
    Field(
        "published_at",
        "published on, published, published date, date published, publication date, publish date, pub date, date, "
        "datetime, timestamp, posted at, created at, known on, datum, time",
        required=True,
    ),
    Field("url", "link, article url, source url, permalink, href"),
    Field("outlet", "publisher, publication, source, source name, site"),
]
SAME_HEADLINE = ["known_on", "title", "url"]


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="headline")
    known_on = sheet.periods("published_at", required=True)["last"]
    host = pl.col("url").str.extract(r"^https?://(?:www\.)?([^/:?#]+)").str.to_lowercase()
    headlines = sheet.good(sheet.rows.select("title", "url", outlet=pl.coalesce("outlet", host), known_on=known_on))
    distinct = headlines.unique(SAME_HEADLINE, keep="first", maintain_order=True)
    if repeats := len(headlines) - len(distinct):
        sheet.note(f"repeated rows: {repeats:,}")
    new = distinct.join(
        _held(job, distinct["known_on"]), on=SAME_HEADLINE, how="anti", nulls_equal=True, maintain_order="left"
    )
    if held := len(distinct) - len(new):
        sheet.note(f"in the store already: {held:,}")
    return Parsed({"headlines": new}, [sheet], details={"held_already": held})


def _held(job: Job, days: pl.Series) -> pl.DataFrame:
    first, last = days.min(), days.max()
    stored = job.store.query("SELECT known_on, title, url FROM headlines WHERE known_on BETWEEN ? AND ?", [first, last])
    pending = [parsed.tables["headlines"].select(SAME_HEADLINE) for parsed in job.earlier]
    return pl.concat([stored, *(rows.filter(pl.col("known_on").is_between(first, last)) for rows in pending)])
