"""The paper's extractor (section 3.2): a known name, then a verb of fundraising, then an amount."""

import re
from datetime import timedelta

import polars as pl

from startup_assets.parsing.money import parse_money
from startup_assets.parsing.text import Unreadable

SAME_ROUND = timedelta(days=92)
LONGEST_NAME = 6  # words
# The paper gives neither its verbs nor its pattern for amounts.
VERB = r"\b(?:rais(?:es|ed)|secure[sd]|close[sd]|lands|gets|receive[sd]|completes|nabs|grabs|scores|bags|snags)\b"
AMOUNT = r"[$€£] ?[0-9]+(?:[.,][0-9]+)*(?: ?(?:million|billion|mm|mln|[mkb])\b)?"
RULE = f"(?i)^(.+?){VERB}.*?({AMOUNT})"


def apply_rule(headlines: pl.DataFrame, companies: pl.DataFrame) -> pl.DataFrame:
    ids = {_words(name): company_id for company_id, name in companies.select("company_id", "name").rows()}
    candidates = headlines.with_row_index("row", 1).filter(pl.col("title").str.contains(RULE))
    rows = []
    for headline in candidates.iter_rows(named=True):
        if (match := re.search(RULE, headline["title"])) and (company_id := _last_name(_words(match[1]), ids)):
            try:
                amount, currency = parse_money(match[2], decimal_mark=".")
            except Unreadable:
                continue
            rows.append((headline["row"], "funding", company_id, amount, currency, headline.get("known_on")))
    return pl.DataFrame(rows, ["row", "event", "company_id", "amount", "currency", "announced_on"], orient="row")


def merge_by_rule(events: pl.DataFrame) -> pl.DataFrame:
    rounds = []
    for company_id, day in events.select("company_id", "announced_on").sort(pl.all()).rows():
        if not rounds or rounds[-1][0] != company_id or day - rounds[-1][1] > SAME_ROUND:
            rounds.append((company_id, day))
    return pl.DataFrame(rounds, ["company_id", "announced_on"], orient="row")


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))


def _last_name(words: tuple[str, ...], ids: dict[tuple[str, ...], str]) -> str | None:
    """The longest known name among those nearest to the verb."""
    spans = (words[start:end] for end in range(len(words), 0, -1) for start in range(max(end - LONGEST_NAME, 0), end))
    return next((ids[span] for span in spans if span in ids), None)
