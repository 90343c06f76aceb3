"""Find the headlines that name each company, in one scan for all the names."""

from functools import cache

import polars as pl

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.tokens import WIRE_TAGS

# A headline's topic is the first of these that has a cue in it.
TOPICS = {topic: [cue.strip() for cue in cues.split(",")] for topic, cues in w.load("topics.yml").items()}
START = "^"
_BREAKS = dict.fromkeys([*",:;()[]|?!/—–", " - ", "--"], " , ") | dict.fromkeys('.-"“”®™\xa0\n', " ")
# A mark takes the spaces beside it along, and the longest match is tried first.
_SPACED = {f"{a}{mark}{b}": gap for a in (" ", "") for b in (" ", "") for mark, gap in _BREAKS.items()}
_SPACED = {"., ": " , ", "  ": " ", "'": " '", "’": " '"} | _SPACED
_GOES_ON = ["'s", "and", "to", ","]


def spaced(text: pl.Expr, start: str = " ") -> pl.Expr:
    """Text in which every word has a space on each side, and a comma stands for any break."""
    marks = sorted(_SPACED, key=len, reverse=True)
    gaps = [_SPACED[mark] for mark in marks]
    return pl.concat_str(pl.lit(start), text, pl.lit(" ")).str.replace_many(marks, gaps, leftmost=True)


def vocabulary_of(titles: pl.Series) -> pl.Series:
    words = spaced(pl.col("title").str.to_lowercase()).str.split(" ").explode().unique()
    return titles.to_frame("title").select(word=words).to_series()


def patterns_for(aliases: pl.DataFrame) -> pl.DataFrame:
    """What to scan for. A spelling that several companies share is left out, as a mention cannot tell them apart.

    An alias with a day in `since` counts only in headlines from that day on.
    """
    if "since" not in aliases.columns:
        aliases = aliases.with_columns(since=pl.lit(None, pl.Date))
    is_short = pl.col("kind") == "short"
    usable = (
        aliases.filter(pl.col("kind") != "first")
        .filter(~is_short | is_short.all().over("key"))
        .filter(pl.col("company_id").n_unique().over("key") == 1, ~(is_short & pl.col("is_everyday")))
        .with_columns(spelled=spaced(pl.col("alias").str.to_lowercase()).str.strip_chars(" ,"), is_short=is_short)
        .filter(pl.col("spelled") != "")
    )
    return usable.select(
        "company_id",
        "spelled",
        "is_short",
        "is_everyday",
        "since",
        is_lower_case=pl.col("alias") == pl.col("alias").str.to_lowercase(),
        first_word=pl.col("spelled").str.extract(r"^(\S+)"),
        last_word=pl.col("spelled").str.extract(r"(\S+)$"),
    ).sort("spelled", "company_id")


def find_mentions(titles: pl.Series, patterns: pl.DataFrame, days: pl.Series | None = None) -> pl.DataFrame:
    """`row` (the title's position, from 0), `company_id` and `topic`. `days` are the titles' dates."""
    hits = _hits(titles, patterns).filter(_is_a_name())
    if days is not None:
        hits = hits.filter((hits["since"] <= days.gather(hits["row"])).fill_null(True))
    # Of "Norvik" and "Norvik Systems" at one place, the longer is meant.
    longest = hits.sort(pl.col("spelled").str.len_bytes(), descending=True, maintain_order=True).unique(
        ["row", "start"], keep="first"
    )
    return longest.unique(["row", "company_id"]).select("row", "company_id", topic=_topic()).sort("row", "company_id")


def _topic() -> pl.Expr:
    cues = {f" {cue} ": rank for rank, topic in enumerate(TOPICS.values()) for cue in topic}
    found = pl.col("lowered").str.extract_many(list(cues), overlapping=True)
    rank = found.list.eval(pl.element().replace_strict(cues, return_dtype=pl.Int8)).list.min()
    return rank.replace_strict(dict(enumerate(TOPICS)), default=None, return_dtype=pl.String)


def _hits(titles: pl.Series, patterns: pl.DataFrame) -> pl.DataFrame:
    # A lone everyday word is looked for only where it could count, or most hits would be "energy" and "good".
    is_lone = pl.col("is_everyday") & ~pl.col("spelled").str.contains(" ", literal=True)
    settings = [(START + " ", ""), ("startup ", ""), ("", " inc"), ("", " , inc")]
    sought = pl.concat(
        part.with_columns(
            sought=" " + before + pl.col("spelled") + after + " ", before=pl.lit(before), after=pl.lit(after)
        )
        for part, places in ((patterns.filter(~is_lone), [("", "")]), (patterns.filter(is_lone), settings))
        for before, after in places
    )
    text = spaced(pl.col("title").str.replace(WIRE_TAGS, ""), start=f" {START} ")
    found = pl.col("lowered").str.extract_many(sought["sought"].implode(), overlapping=True)
    left, right = pl.col("sides").struct[0], pl.col("sides").struct[1]
    start = left.str.len_chars() + pl.col("before").str.len_chars()
    return (
        titles.to_frame("title")
        .with_row_index("row")
        .select(pl.col("row").cast(pl.Int64), text=text)
        .with_columns(lowered=pl.col("text").str.to_lowercase())
        .with_columns(sought=found)
        .explode("sought")
        .join(sought, on="sought", maintain_order="left")
        .with_columns(sides=pl.col("lowered").str.splitn(pl.col("sought"), 2))
        .with_columns(start=start, following=(pl.col("after") + " " + right).str.strip_chars_start())
        .with_columns(
            written=pl.col("text").str.slice(pl.col("start") + 1, pl.col("spelled").str.len_chars()),
            previous=pl.col("text").str.head(pl.col("start")).str.split(" ").list.last(),
            following=pl.col("following").str.splitn(" ", 2).struct[0],
        )
        .with_columns(previous_key=pl.col("previous").str.to_lowercase())
    )


@cache
def _as_list(words: frozenset[str]) -> pl.Series:
    return pl.Series(list(words)).implode()


def _is_a_name() -> pl.Expr:
    previous, following = pl.col("previous_key"), pl.col("following")
    is_capitalised = (pl.col("written") != pl.col("spelled")) | pl.col("is_lower_case")
    continues_a_name = (
        pl.col("previous").str.contains(r"^\p{Lu}\p{Ll}") & ~previous.is_in(_as_list(w.everyday_words()))
    ) | following.is_in(list(w.INVESTOR_TAILS - {"partners"}))
    has_legal_form = following.is_in(["inc", "corp", "corporation", "llc", "ltd", "gmbh"]) | (pl.col("after") != "")
    opens = (previous == START) | previous.is_in(["startup", "firm", "maker", "provider"])
    is_verb = following.is_in(_as_list(w.verbs()))
    acts = following.is_in(list(w.NEWS_VERBS))
    is_phrase = pl.col("spelled").str.contains(" ", literal=True)
    is_subject = opens & (acts | has_legal_form | (is_phrase & (is_verb | following.is_in(_GOES_ON))))
    return (
        is_capitalised
        & ~continues_a_name
        & pl.when("is_everyday")
        .then(is_subject | (is_phrase & has_legal_form) | (previous == "startup"))
        .when("is_short")
        .then((is_verb | (following == "'s")) & opens)
        .otherwise(True)
    )
