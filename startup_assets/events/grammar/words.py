"""The grammar's word lists, and the English dictionary that tells a coined name from an everyday word."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from spellchecker import SpellChecker

from startup_assets.parsing.names import LEGAL_FORMS as _LEGAL_FORMS


def _load(name: str) -> Any:
    return yaml.load(Path(__file__).with_name(name).read_text("utf-8"), yaml.CSafeLoader)


_LISTS = {name: frozenset(words.split()) for name, words in _load("vocabulary.yml").items()}

# Every sum of money in a headline is replaced by this word.
SUM = "¤"
SERIES = frozenset(f"series_{letter}" for letter in "abcdefghijk")
CLAUSE_ENDS = frozenset(":;|?!.—")
PUNCTUATION = CLAUSE_ENDS | frozenset(',()"')

RAISING = _LISTS["raising"]
GETTING = _LISTS["getting"]
ANNOUNCING = _LISTS["announcing"]
LEADING = _LISTS["leading"]
INVESTING = _LISTS["investing"] | LEADING
NOT_GETTING = _LISTS["not_getting"]
NEWS_VERBS = _LISTS["other_verbs"] | {verb for verb in RAISING | GETTING | ANNOUNCING | NOT_GETTING if verb[-1] in "sd"}
PARTICLES = _LISTS["particles"]
ADVERBS = _LISTS["adverbs"]
HEDGES = _LISTS["hedges"]
QUESTIONS = _LISTS["questions"]
DEBT_NOUNS = _LISTS["debt_nouns"]
ROUND_NOUNS = _LISTS["round_nouns"] | DEBT_NOUNS | SERIES
VAGUE_NOUNS = _LISTS["vague_nouns"]
ROUND_ADJECTIVES = _LISTS["round_adjectives"]
OTHER_MONEY = _LISTS["other_money"]
GRANT_WORDS = _LISTS["grant_words"]
OFFERING_WORDS = _LISTS["offering_words"]
CHARITY_WORDS = _LISTS["charity_words"]
INVESTOR_TAILS = _LISTS["investor_tails"]
LEGAL_FORMS = _LEGAL_FORMS - {"co", "company", "private"}
TAILS = _LISTS["tails"]
DESCRIPTORS = _LISTS["descriptors"]
DESCRIPTOR_ENDINGS = _LISTS["descriptor_endings"]
NOT_NAMES = _LISTS["not_names"]
PREPOSITIONS = _LISTS["prepositions"]
PHRASE_ENDS = PUNCTUATION | PREPOSITIONS | {"and", "&"}

# For each language: the words that give it away, and its words in English.
GLOSSARIES = [
    (
        frozenset(language["cues"].split()),
        {word: english for english, words in language["words"].items() for word in words.split()},
    )
    for language in _load("glossary.yml").values()
]


@cache
def everyday_words() -> frozenset[str]:
    return frozenset(SpellChecker(language="en").word_frequency.dictionary).union(*_LISTS.values())


@cache
def verbs() -> frozenset[str]:
    """Verbs as headlines have them: "launches" is one because "launching" is a word."""
    known = everyday_words()
    stems = [word[:-3] for word in known if word.endswith("ing") and len(word) > 5]
    forms = {stem + ending for stem in stems for ending in ("s", "es")}
    forms |= {stem[:-1] + "s" for stem in stems if stem[-1] == stem[-2]}
    forms |= {stem[:-1] + "ies" for stem in stems if stem[-1] == "y"}
    return frozenset((forms & known) - TAILS - INVESTOR_TAILS - _LISTS["plural_nouns"]) | NEWS_VERBS


def any_of(words: Iterable[str]) -> str:
    """A pattern that Python and Polars both read. The longest word is tried first."""
    escaped = ("".join(f"\\{c}" if c in ".$+?|()" else c for c in word) for word in words)
    return "(?:" + "|".join(sorted(escaped, key=lambda word: (-len(word), word))) + ")"
