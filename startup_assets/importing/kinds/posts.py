"""Posts by companies or about them, as exported from a social network."""

import hashlib
import html
from pathlib import Path

import polars as pl
from babel import Locale
from babel.core import get_global

from startup_assets.collecting.posts import tidy_posts
from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.importing import fields
from startup_assets.importing.companies import merges, named_companies, one_row_each
from startup_assets.importing.headers import Field
from startup_assets.importing.job import Job, Parsed
from startup_assets.importing.layout import read_sheet
from startup_assets.importing.sheet import Sheet
from startup_assets.parsing.money import parse_money
from startup_assets.parsing.text import Unreadable, is_placeholder, words

FIELDS = [
    Field("text", "tweet, tweet text, full text, post text, post, content, message, body"),
    Field(
        "published_at",
        "posted at, posted on, created at, published on, published, date, datetime, timestamp, time, datum",
        required=True,
    ),
    Field("network", "platform, social network"),
    Field("post_id", "tweet id, status id, id str, id"),
    Field("url", "link, post url, tweet url, tweet permalink, post link"),
    Field("author", "username, user, screen name, handle"),
    Field("is_own", "own, by company"),
    Field("is_repost", "is retweet, is reblog"),
    Field("language", "lang"),
    Field("likes", "like count, favorites, favorite count, favourites, favourites count"),
    Field("reposts", "retweets, retweet count, repost count, reblogs, reblogs count, shares"),
    *fields.WHICH_COMPANY,
]
NETWORKS = {"x": "twitter", "twitter": "twitter", "bluesky": "bluesky", "bsky": "bluesky", "mastodon": "mastodon"}
FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "1 0", "wahr", "vrai"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "0 0", "falsch", "faux"), False
)
LINK = r"https?://\S+"
HASHTAG = r"\B#\w*\p{L}\w*"
MENTION = r"\B@\w+(?:@[\w.-]*\w)?"
DOTTED_MENTION = r"\B@[\w.-]*\w"  # Bluesky's handles are domains
# A row's number, or an id that a spreadsheet rounded, would make different posts one.
NOT_AN_ID = r"^\d{1,7}$|^[\d.,]+[eE]\+?\d+$"


def read(path: Path, job: Job) -> Parsed:
    sheet = read_sheet(path, FIELDS, job.options, about="post")
    if "text" not in sheet.columns:  # though a cell may be empty, as for a picture
        raise FundcastError(f"{path} has no column for the text: name it with --column text=HEADER")
    known_on = sheet.periods("published_at", required=True)["last"]
    sheet.reject(known_on > today(), f"{sheet.columns['published_at']} is in the future")
    posts = sheet.rows.select(
        "post_id",
        "published_at",
        "url",
        _counts(sheet, "likes"),
        _counts(sheet, "reposts"),
        language=sheet.parse("language", _parse_language, lenient=True),
        known_on=known_on,
        author=pl.col("author").str.strip_prefix("@"),
        text=sheet.parse("text", html.unescape),
        network=sheet.parse("network", _parse_network).fill_null("twitter"),
        is_own=sheet.parse("is_own", _parse_flag, pl.Boolean).fill_null(True),
        is_repost=pl.coalesce(
            sheet.parse("is_repost", _parse_flag, pl.Boolean), pl.col("text").str.starts_with("RT @"), False
        ),
    )
    companies = named_companies(sheet, job)
    posts = _distinct(sheet.good(posts.with_columns(companies["company_id"])), sheet)
    if "is_own" not in sheet.columns:
        sheet.note("every post is read as the company's own; a column is_own can mark those that only mention it")
    # A file of posts adds the companies that are new, and says nothing of the others.
    listed = job.store.query("SELECT DISTINCT company_id FROM companies")
    new = one_row_each(sheet.good(companies)).join(listed, on="company_id", how="anti")
    tables = {"posts": tidy_posts(_with_tags(posts), today()), "post_coverage": _coverage(posts)}
    return Parsed(tables, [sheet], implied={"companies": new, **merges(job)})


def _distinct(posts: pl.DataFrame, sheet: Sheet) -> pl.DataFrame:
    """Where the file has no ids, a post's day, author and text make one, so that files may overlap."""
    given = pl.when(~pl.col("post_id").str.contains(NOT_AN_ID)).then("post_id")
    posts = posts.with_columns(post_id=given)
    sameness = pl.coalesce("post_id", pl.concat_str("published_at", "author", "text", separator="|", ignore_nulls=True))
    distinct = posts.filter(pl.struct("company_id", "network", same=sameness).is_first_distinct())
    if repeats := len(posts) - len(distinct):
        sheet.note(f"{repeats:,} rows repeat another's post")
    content = ["known_on", "author", "text"]
    repeat = pl.int_range(pl.len()).over("company_id", "network", *content)
    keys = distinct.select(pl.concat_str(*content, repeat, separator="|", ignore_nulls=True)).to_series()
    made_up = pl.Series([hashlib.sha256(key.encode()).hexdigest()[:20] for key in keys], dtype=pl.String)
    return distinct.with_columns(post_id=pl.coalesce("post_id", made_up)).drop("published_at")


def _with_tags(posts: pl.DataFrame) -> pl.DataFrame:
    def found(pattern: str) -> pl.Expr:
        prose = pl.col("text").fill_null("").str.replace_all(LINK, " ")
        return prose.str.extract_all(pattern).list.eval(pl.element().str.slice(1))

    mentions = pl.when(pl.col("network") == "bluesky").then(found(DOTTED_MENTION)).otherwise(found(MENTION))
    return posts.with_columns(hashtags=found(HASHTAG), mentions=mentions)


def _coverage(posts: pl.DataFrame) -> pl.DataFrame:
    """From each company's first post, since exports drop the oldest, to the last post of anyone in the file."""
    return (
        posts.group_by("company_id", "network", "is_own", "source", maintain_order=True)
        .agg(read_from=pl.col("known_on").min(), last_post=pl.col("known_on").max())
        .with_columns(read_until=pl.col("last_post").max().over("network"), known_on="read_from")
        .drop("last_post")
    )


def _counts(sheet: Sheet, name: str) -> pl.Series:
    return sheet.parse(name, _parse_count, pl.Int64, lenient=True)


def _parse_count(text: str) -> int | None:
    """Also "1,204" and "1.2K"."""
    try:
        number = parse_money(text)
    except Unreadable:
        raise Unreadable("is not a count") from None
    if number and (number.currency or not number.amount.is_integer()):
        raise Unreadable("is not a count")
    return int(number.amount) if number else None


def _parse_language(text: str) -> str | None:
    """A tag such as "en-GB", a three-letter code, or the language's English name."""
    if is_placeholder(text):
        return None
    codes = {words(name): code for code, name in Locale("en").languages.items()} | dict(get_global("language_aliases"))
    first = words(text).partition(" ")[0]
    if len(first) > 3 and first not in codes:
        raise Unreadable("is not a language")
    return first if len(first) == 2 else codes.get(first)


def _parse_network(text: str) -> str:
    if words(text) not in NETWORKS:
        raise Unreadable("is not X, Twitter, Bluesky or Mastodon")
    return NETWORKS[words(text)]


def _parse_flag(text: str) -> bool | None:
    if words(text) not in FLAGS and not is_placeholder(text):
        raise Unreadable("is neither true nor false")
    return FLAGS.get(words(text))
