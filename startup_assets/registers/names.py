"""How much it says that a company and a registered entity have like names."""

import re
from functools import cache
from typing import NamedTuple

from spellchecker import SpellChecker

from startup_assets.parsing.names import name_key, without_legal_form
from startup_assets.parsing.text import words

# Words that a legal name adds to the name that a company goes by.
_DESCRIPTORS = "ai app group holding holdings hq io lab labs software systems tech technologies technology"
DESCRIPTORS = frozenset(_DESCRIPTORS.split())
SHORTEST_COINAGE = 6
# EDGAR tells namesakes apart by a state, as in "Acme Corp/DE/". The rest are Norwegian, Czech and French legal forms.
_LOCAL_ENDING = re.compile(r"\s*/ ?[A-Z]{2,3}/?$|[ ,]+(AS|a\.\s?s\.|(spol\. s |s\.\s?)r\.\s?o\.|SASU|EURL)$")


class Name(NamedTuple):
    key: str
    stem: str  # the key without a leading "the" or trailing descriptors
    stem_words: int


def trading_name(name: str) -> str:
    """Without the legal form."""
    return without_legal_form(_LOCAL_ENDING.sub("", name) or name)


def read_name(name: str) -> Name:
    name = trading_name(name)
    parts = words(re.sub(r"['’]", "", name)).split()
    kept = len(parts)
    while kept > 1 and parts[kept - 1] in DESCRIPTORS:
        kept -= 1
    key = name_key(name)
    stem = key.removesuffix("".join(parts[kept:]))
    if kept > 1 and parts[0] == "the":
        return Name(key, stem.removeprefix("the"), kept - 1)
    return Name(key, stem, kept)


def is_distinctive(name: Name) -> bool:
    """Several words, or one made up. Many companies are called "Lantern" or "Kivo", and few "Lanternwise"."""
    return len(name.stem) >= SHORTEST_COINAGE and (name.stem_words > 1 or name.stem not in _dictionary())


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()
