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


class Name(NamedTuple):
    key: str
    stem: str  # the key without trailing descriptors
    stem_words: int


def read_name(name: str) -> Name:
    # EDGAR tells namesakes apart by a state, as in "Acme Corp/DE/"; Nordic and Czech forms are not in the shared list.
    name = re.sub(r"\s*/\w{2,3}/?$|[ ,]+(AS|a\.\s?s\.|(spol\. s |s\.\s?)r\.\s?o\.|SASU|EURL)$", "", name) or name
    parts = words(re.sub(r"['’]", "", without_legal_form(name))).split()
    kept = len(parts)
    while kept > 1 and parts[kept - 1] in DESCRIPTORS:
        kept -= 1
    key = name_key(name)
    return Name(key, key.removesuffix("".join(parts[kept:])), kept - (parts[:1] == ["the"]))


def is_distinctive(name: Name) -> bool:
    """Several words, or one made up. Many companies are called "Lantern" or "Kivo", and few "Lanternwise"."""
    return len(name.stem) >= SHORTEST_COINAGE and (name.stem_words > 1 or not _is_word(name.stem.removeprefix("the")))


def _is_word(text: str) -> bool:
    return text in _dictionary()


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()
