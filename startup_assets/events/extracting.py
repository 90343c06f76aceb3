"""Run the grammar over many headlines. A quick scan picks the few that may report an event."""

from collections.abc import Sequence

import polars as pl
import pyarrow as pa

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.exits import read_exit
from startup_assets.events.grammar.rounds import read_round
from startup_assets.events.grammar.tokens import tokenize

READINGS = pl.Schema(
    {
        "row": pl.Int64(),
        "event": pl.String(),
        "names": pl.List(pl.String),
        "clarities": pl.List(pl.Float64),
        "confidence": pl.Float64(),
        "amount": pl.Float64(),
        "currency": pl.String(),
        "stage": pl.String(),
        "investors": pl.List(pl.String),
        "lead_investor": pl.String(),
    }
)

_WORD = "[!-~]+ "
_SIGN = "[$€£¥₹¬\x80]"
_CURRENCY = rf"(?:{_SIGN}|(?:rs|inr|usd|eur|gbp|chf)\.?)"
_SUM = (
    rf"{_CURRENCY} ?[0-9.,]+(?:\+?[ -]?[kmbcl]|[0-9]{{3}})|raises {_SIGN}"
    r"|[0-9] ?-?(?:[mk€]|mm|cr|mn|mln|mio|million|crore|lakh|m(?:sek|nok|dkk|eur|usd))s?[ €.,;-]"
    "| (?:one|two|three|four|five|ten|a|half) million"
)
_ROUND = "(?:funding|financing|fundrais|round[^a-z]|series[ -][a-k][^a-z]|seed|backing|loan)"
_VAGUE = "(?:investment|grant|equity|debt|credit (?:fac|line)|line of credit|(?:growth|venture|new|more) capital)"
_VERB = w.any_of(w.RAISING | w.GETTING | w.ANNOUNCING | w.INVESTING | {"with", "by", "raising"})
_TAKES = w.any_of(w.RAISING | w.GETTING | w.INVESTING)
# A headline is read if it matches every pattern of one entry. A single large pattern is many times slower.
_MAY_BE_A_ROUND = [
    [
        _SUM,
        rf" {_VERB} (?:{_WORD}){{0,3}}[a-zâ\x82]{{0,3}} ?{_CURRENCY}| {_TAKES} (?:{_WORD})?[0-9]|^ .?[0-9]|: .[0-9]"
        rf"|s (?:[a-z]+ ){{0,2}}{_SIGN}[!-~]+ (?:million )?(?:from|for|into|more|in {_VAGUE}|{_VAGUE}|$)"
        rf"|s (?:up|in|down|on|away) .[0-9]| {_ROUND}| raise[^a-z]| sbir",
    ],
    [
        f" (?:{_ROUND}|{_VAGUE})",
        rf" {_VERB} (?:{_WORD}){{0,3}}(?:{_ROUND}|{_VAGUE})"
        r"|(?:valuation|unicorn) (?:in|after)| valued at |(?:first|investors [a-z]+ a) (?:funding|seed) "
        rf"|(?:'s|:) (?:{_WORD}){{0,2}}(?:series|round) ",
    ],
    [
        r" (?:(?:re)?invest(?:s|ed)? (?:in|millions)|funded "
        r"|(?:ventures|capital|partners|investors|angels|fund) (?:back|fund)s? |backs? (?:[a-z]+ ){0,4}startup "
        r"|(?:and|&) [a-z]+ (?:[a-z]+ )?back "
        r"|(?:secures|gets|finds|lands|adds|nabs) (?:[a-z]+ ){0,2}(?:funds|money|vc|million|capital|cash)[^a-z]"
        r"|rais(?:es?|ed) (?:[a-z]+ ){0,2}(?:at|again|funds|money|cash|capital|millions?|vc)[^a-z])"
    ],
    [f" {w.any_of(w.FOREIGN_CUES)} "],
]
_MAY_BE_AN_EXIT = [
    [
        r" (?:acquires|has acquired|acquired by|to acquire|acqui-?hires|buys|to buy|is (?:buying|acquiring)|snaps up"
        r"|bought by|s(?:old|ells) to|(?:completes|closes|announces|finalizes) (?:[!-~]+ ){0,3}acquisition of"
        r"|(?:files|prices|completes|closes|pricing|closing) (?:[!-~]+ ){0,5}(?:ipo|initial public)"
        r"|go(?:es)? (?:public|bankrupt|bust|out of)|(?:shut|wind|close)[a-z]* down|shutters|folds|doors"
        r"|ceases? (?:operations|trading)|files for (?:bank|insol|chap)[a-z]*|it quits"
        r"|rach[eè]t[eé]e?|insolvenz|acquiert|übernimmt|kauft|adquiere|compra)[^a-z]"
    ]
]
_MAY_BE_EITHER = "|".join(patterns[0] for patterns in _MAY_BE_A_ROUND + _MAY_BE_AN_EXIT)


def read_events(titles: pl.Series) -> pl.DataFrame:
    """A row for each event that the titles report. `row` is the title's position, from 0."""
    lowered = (" " + titles.str.to_lowercase() + " ").to_frame("text").with_row_index("row")
    lowered = lowered.filter(pl.col("text").str.contains(_MAY_BE_EITHER))
    rounds, exits = _rows_matching(lowered, _MAY_BE_A_ROUND), _rows_matching(lowered, _MAY_BE_AN_EXIT)
    candidates = sorted(rounds | exits)
    rows = []
    for row, headline in zip(candidates, tokenize(titles.gather(candidates)), strict=True):
        money = read_round(headline) if row in rounds else None
        leaving = read_exit(headline) if row in exits else None
        if money and leaving and money.event == leaving.event:
            leaving = None
        for event, names, *details in filter(None, (money, leaving)):
            # Tuples, unlike lists, are soon left alone by the garbage collector.
            rows.append((row, event, *zip(*names, strict=True), *details))
    return frame_of(rows, READINGS)


def frame_of(rows: Sequence[tuple], schema: pl.Schema) -> pl.DataFrame:
    """Through Arrow, as Polars builds a whole Series for each cell that holds a list."""
    if not rows:
        return pl.DataFrame(schema=schema)
    columns = pa.table(dict(zip(schema, map(list, zip(*rows, strict=True)), strict=True)))
    return pl.DataFrame(columns).cast(schema)


def _rows_matching(lowered: pl.DataFrame, alternatives: list[list[str]]) -> set[int]:
    rows: set[int] = set()
    for patterns in alternatives:
        matching = lowered
        for pattern in patterns:
            matching = matching.filter(pl.col("text").str.contains(pattern))
        rows.update(matching["row"].to_list())
    return rows
