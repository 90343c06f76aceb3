"""The grammar's word lists, and the English dictionary that tells a coined name from an everyday word."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from spellchecker import SpellChecker

from startup_assets.parsing.names import LEGAL_FORMS as _LEGAL_FORMS


def load(name: str) -> Any:
    return yaml.load(Path(__file__).with_name(name).read_text("utf-8"), yaml.CSafeLoader)


_LISTS = {name: frozenset(words.split()) for name, words in load("vocabulary.yml").items()}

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
UNSETTLED = _LISTS["unsettled"]
SETBACKS = _LISTS["setbacks"]
QUESTIONS = _LISTS["questions"]
DEBT_NOUNS = _LISTS["debt_nouns"]
ROUND_NOUNS = _LISTS["round_nouns"] | DEBT_NOUNS | SERIES
VAGUE_NOUNS = _LISTS["vague_nouns"]
ROUND_ADJECTIVES = _LISTS["round_adjectives"]
OTHER_MONEY = _LISTS["other_money"]
INCOME_WORDS = _LISTS["income_words"]
GRANT_WORDS = _LISTS["grant_words"]
OFFERING_WORDS = _LISTS["offering_words"]
CHARITY_WORDS = _LISTS["charity_words"]
INVESTOR_TAILS = _LISTS["investor_tails"]
LEGAL_FORMS = _LEGAL_FORMS - {"co", "company", "private"}
TAILS = _LISTS["tails"]
DESCRIPTORS = _LISTS["descriptors"]
DESCRIPTOR_ENDINGS = _LISTS["descriptor_endings"]
RELATIONS = _LISTS["relations"]
FOUNDERS = _LISTS["founders"]
NOT_NAMES = _LISTS["not_names"]
FILLER_WORDS = _LISTS["filler_words"]
NATIONALITIES = {word: country for word, _, country in (pair.partition(":") for pair in _LISTS["nationalities"])}
PREPOSITIONS = _LISTS["prepositions"]
PHRASE_ENDS = PUNCTUATION | PREPOSITIONS | {"and", "&", "but"}

FIELDS = {word: field for field, words in load("fields.yml").items() for word in words.split()}
# For each language: the words that give it away, and its words in English.
GLOSSARIES = [
    (
        frozenset(language["cues"].split()),
        {word: english for english, words in language["words"].items() for word in words.split()},
    )
    for language in load("glossary.yml").values()
]
FOREIGN_CUES = frozenset(cue for cues, _ in GLOSSARIES for cue in cues)


# Uses in the dictionary's corpus. "Harbor" and "rain" are above it, and "mimosa" is below.
FREQUENT = 2_000


@cache
def _uses() -> dict[str, int]:
    return SpellChecker(language="en").word_frequency.dictionary


@cache
def everyday_words() -> frozenset[str]:
    return frozenset(_uses()).union(*_LISTS.values())


def is_generic(word: str) -> bool:
    """Whether the word only says what kind of company it is."""
    return word in TAILS or word in DESCRIPTORS or word in INVESTOR_TAILS


def is_frequent(word: str) -> bool:
    return _uses().get(word, 0) > FREQUENT or is_generic(word)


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
