"""Headlines as words, with each sum of money set aside."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from startup_assets.events.grammar.words import FOREIGN_CUES, GLOSSARIES, SUM, any_of
from startup_assets.parsing.money import CURRENCIES, SCALES, Money, parse_money
from startup_assets.parsing.text import Unreadable

LONGEST_TEXT = 400  # characters; news comes first, and the limit keeps every search short
_RESPELLED = {"’": "'", "‘": "'", "`": "'", "“": '"', "”": '"', "–": "—", "®": "", "™": "", "\xa0": " ", "\u202f": " "}
# Feeds often hold UTF-8 or Windows-1252 that was once read as Latin-1.
_RESPELLED |= {mark.encode().decode("latin-1"): _RESPELLED.get(mark, mark) for mark in [*_RESPELLED, *"€£—"]}
_RESPELLED |= {mark.encode("cp1252").decode("latin-1"): _RESPELLED.get(mark, mark) for mark in "’‘“”–—€™"}
_RESPELLED |= {"(R)": "", "(TM)": "", "&amp;": "&", SUM: " "}
_SMALL_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_PHRASES = {f" {word} million": f" {number} million" for number, word in enumerate(_SMALL_NUMBERS, 1)}
_PHRASES |= dict.fromkeys([" half a million", " a half million"], " 0.5 million")
_PHRASES |= {f" M{code}": f" million {code}" for code in ("SEK", "NOK", "DKK")}
_PHRASES |= {" vient de lever ": " lève ", " meldet insolvenz an": " files for insolvency"}
_PHRASES |= {f" {verb} raising ": " raises " for verb in ("reports", "finishes", "confirms", "completes")}
# Such as "UPDATE 2-", "BRIEF-" and "REG - ".
_TAG = r"(?:UPDATE|WRAPUP) ?[0-9]*|RPT|REFILE|CORRECTED|BRIEF|EXCLUSIVE|INTERVIEW|DEALTALK|REG|RCS"
WIRE_TAGS = rf"^(?:(?:{_TAG}) ?[-:] ?|CORRECTING and REPLACING )+"

_END = r"(?-u:\b)"
_SIGNS = [sign for sign in CURRENCIES if not sign.isalpha() or not sign.isascii()]
# Codes such as TRY and PHP are words too, so most of them count only in capitals.
_CODES = {code.upper() for code in CURRENCIES.values()} | {"Rs", "RS", "rs", "RMB", "Euro", "Eur", "eur", "usd", "inr"}
_NAMES = [name for name in CURRENCIES if name.isalpha() and len(name) > 3] + ["yen"]
_NUMBER = r"(?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)"
_SCALE = rf"\+?[ -]?(?i:{any_of(SCALES)}){_END}"
_BEFORE = rf"(?:(?:{_END}{any_of(_CODES)} ?)?(?i:{any_of(_SIGNS)})|{_END}{any_of(_CODES)}\.?) ?"
_AFTER = rf"\.?[ -]?(?:d'|de )?(?:(?:{any_of(_CODES)}|(?i:{any_of([*_NAMES, 'us-dollar'])})){_END}|[€£])"
_SUM = rf"{_BEFORE}{_NUMBER}(?:{_SCALE})?(?:{_AFTER})?\+?|{_END}{_NUMBER}(?:(?:{_SCALE})?(?:{_AFTER}|\$)|{_SCALE})"


class Headline(NamedTuple):
    words: list[str]  # as written
    keys: list[str]  # the same words in lower case, and in English
    sums: list[str]
    decimal_mark: str  # "1,250 million" is English, and "1,250 Millionen" is not

    def money_at(self, position: int) -> Money | None:
        return _money(self.sums[self.keys[:position].count(SUM)], self.decimal_mark)


@lru_cache(maxsize=10_000)
def _money(text: str, decimal_mark: str) -> Money | None:
    try:
        money = parse_money(text.replace("-", " "), decimal_mark)
    except Unreadable:
        return None
    if money and money.currency is None and SCALES.get(text.lower().lstrip("0123456789., -")) in (10**5, 10**7):
        return Money(money.amount, "INR")
    return money


def tokenize(titles: pl.Series) -> Iterator[Headline]:
    text = (
        titles.str.head(LONGEST_TEXT)
        .str.replace_many(_RESPELLED, leftmost=True)
        .str.replace(WIRE_TAGS, "")
        .str.replace(r"^([^ !]+)!(,| (?:Inc|[A-Za-z]+s ))", "$1$2")  # the mark is part of the name
        .str.replace_many(_PHRASES, ascii_case_insensitive=True)
        .str.replace_all(r"https?://\S+|Read more:.*|[#*]", " ")
        .str.replace(r"\(([A-Za-z]+) ?:[^)]*\)", "($1)")  # a ticker's colon ends no clause
        .str.replace_all(r"\((USD?|CAD|AUD)\)", "$1")
    )
    spaced = (
        text.str.replace_all(_SUM, f" {SUM} ")
        .str.replace_all(rf"(?i){_END}s[eé]ri[es][es]?[ -]+[\"']?([a-k])(?:a|-?[0-9])?{_END}[\"'+]?-?", " Series_$1 ")
        .str.replace_all(r"(?i),? (inc|corp|ltd|llc|co)\.", " $1 ")
        .str.replace_all(r"(?i), (inc|ltd|llc|l\.p\.)(?-u:\b)", " $1")
        .str.replace_all(r"(?-u:\b)([dDlL]'|[sS]eed-)([a-zA-Zé]{4})", "$1 $2")
        .str.replace_all(r"\s-+\s|--+|\n", " — ")
        .str.replace_all(r"([a-z¤ ]{2})\.+(?: |$)", "$1 . ")
        .str.replace_many({mark: f" {mark} " for mark in ',:;|?()"—'} | {"[": " ( ", "]": " ) ", "! ": " ! "})
        .str.replace_many({" -": " ", "- ": " ", "' ": ' " ', "s' ": "s 's ", "'s ": " 's ", "'S ": " 's "})
    )
    for line, sums in zip(spaced.to_list(), text.str.extract_all(_SUM).to_list(), strict=True):
        keys = line.lower().split()
        if FOREIGN_CUES.isdisjoint(keys):
            yield Headline(line.split(), keys, sums, ".")
        else:
            english = next(english for cues, english in GLOSSARIES if not cues.isdisjoint(keys))
            yield Headline(line.split(), [english.get(key, key) for key in keys], sums, ",")
