"""Run the grammar over many headlines. A quick scan picks the few that may report an event."""

import polars as pl

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.exits import read_exit
from startup_assets.events.grammar.rounds import read_round
from startup_assets.events.grammar.tokens import tokenize

READINGS = pl.Schema(
    {
        "row": pl.Int64,
        "event": pl.String,
        "names": pl.List(pl.String),
        "clarities": pl.List(pl.Float64),
        "confidence": pl.Float64,
        "amount": pl.Float64,
        "currency": pl.String,
        "stage": pl.String,
        "investors": pl.List(pl.String),
        "lead_investor": pl.String,
    }
)

_EDGE = r"(?-u:\b)"
_SUM = r"(?:[$€£¥₹¬]|(?:rs|inr|usd|eur|gbp|chf)\.?) ?[0-9.]|[0-9] ?(?:m|k|cr|mn|mln|mio|million|crore|lakh)s?" + _EDGE
_ROUND = r"(?:funding|financing|fundrais\w+|round|series [a-k]|seed|investment|backing|loan|grant|debt|credit)"
_GETS = w.any_of(w.RAISING | w.GETTING | w.ANNOUNCING | w.INVESTING)
_FOREIGN = w.any_of(cue for cues, _ in w.GLOSSARIES for cue in cues)
_MAY_BE_A_ROUND = "|".join(
    [
        rf"{_EDGE}{_GETS} (?:\S+ ){{0,4}}\S{{0,3}}(?:{_SUM}|{_ROUND}{_EDGE})",
        rf"(?:{_SUM}).*(?:{_ROUND}|from|led by){_EDGE}",
        rf"(?:s (?:up|in|down)|with|series [a-k]|^) ?\S{{0,3}}(?:{_SUM})",
        rf"{_EDGE}(?:invests? in|series [a-k]|rais(?:es|ed) (?:\S+ )?(?:at|again|capital|funds|money|cash|equity)){_EDGE}",
        rf" {_FOREIGN} ",
    ]
)
_MAY_BE_AN_EXIT = (
    r" (?:acquires|acquired|to acquire|acqui-?hires|buys|to buy|is (?:buying|acquiring)|snaps up|bought by|s(?:old|ells) to"
    r"|acquisition of|ipo|initial public|go(?:es)? (?:public|bankrupt|bust|out of)|shut\w*|wind\w* down|folds|doors"
    rf"|closes down|ceases?|files for|quits|rach[eè]t\w+|acquiert|übernimmt|kauft|adquiere){_EDGE}"
)


def read_events(titles: pl.Series) -> pl.DataFrame:
    """A row for each event that the titles report. `row` is the title's position, from 0."""
    lowered = pl.col("title").str.to_lowercase()
    candidates = (
        titles.to_frame("title")
        .with_row_index("row")
        .with_columns(lowered=lowered)
        .with_columns(
            may_be_round=pl.col("lowered").str.contains(_MAY_BE_A_ROUND),
            may_be_exit=pl.col("lowered").str.contains(_MAY_BE_AN_EXIT),
        )
        .filter(pl.col("may_be_round") | pl.col("may_be_exit"))
    )
    rows = []
    flags = candidates.select("row", "may_be_round", "may_be_exit").iter_rows()
    for (row, may_be_round, may_be_exit), headline in zip(flags, tokenize(candidates["title"]), strict=True):
        money = read_round(headline) if may_be_round else None
        leaving = read_exit(headline) if may_be_exit else None
        if money and leaving and money.event == leaving.event:
            leaving = None
        for event, names, *details in filter(None, (money, leaving)):
            rows.append((row, event, [name.text for name in names], [name.clarity for name in names], *details))
    return pl.DataFrame(rows, READINGS, orient="row")
