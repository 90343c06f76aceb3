"""Which words of a headline name the company that it is about."""

from typing import NamedTuple

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.tokens import Headline

LONGEST_NAME = 6  # words
# How plainly a name begins where it is taken to: "Chip maker Norvik", "Cloud Storage Norvik" and "Blue Norvik".
CLEAR, LIKELY, UNCLEAR = 1.0, 0.85, 0.5
_OPENERS = w.PREPOSITIONS | w.QUESTIONS | {"amid", "now", "just", "fresh", "once"}
_NOT_A_SUBJECT_AFTER = frozenset({"of", "by", "at", "behind", "with", "from", "in", "to", "on"})


class Name(NamedTuple):
    text: str
    clarity: float


def subject_names(headline: Headline, verb: int, *, shared: bool = False) -> list[Name]:
    """The ways to read the subject of the verb at this position, shortest first.

    A `shared` subject belongs to an earlier verb, as in "Norvik launches with $5M".
    """
    keys = headline.keys
    end = verb
    while end and keys[end - 1] in w.ADVERBS:
        end -= 1
    while end and (keys[end - 1] in (",", "and", "&", ";", "—", "but", ".", ":")):
        end, shared = end - 1, True
    start = next((i + 1 for i in range(end - 1, -1, -1) if keys[i] in w.CLAUSE_ENDS), 0)
    if not shared:
        names = _names_ending_at(headline, start, end)
        if names or end == start or keys[end - 1] not in ("it", "and"):
            return names
    return _first_subject(headline, start, end) or (_first_subject(headline, 0, start - 1) if start else [])


def object_names(headline: Headline, start: int) -> list[Name]:
    """The ways to read the name in the phrase that begins here: "in payroll startup Norvik to expand"."""
    keys = headline.keys
    for _ in range(3):
        end = start
        while end < len(keys) and not _ends_object(headline, start, end):
            end += 1
        names = _names_ending_at(headline, start, end)
        # The name may come after a description: "a payroll startup, Norvik" or "Berlin's Norvik".
        if end == len(keys) or keys[end] not in (",", "'s", "and", "&"):
            return names
        if keys[end] == "'s" and end + 1 < len(keys) and not _is_about_the_deal(keys[end + 1]):
            names = []
        if names and not (keys[end] != "'s" and _is_description(headline, start, end)):
            return names
        start = end + 1
    return []


def is_descriptor(key: str) -> bool:
    last = key.rpartition("-")[2]
    return key in w.DESCRIPTORS or (last != key and (last in w.DESCRIPTORS or last in w.DESCRIPTOR_ENDINGS))


def _is_about_the_deal(key: str) -> bool:
    return key == w.SUM or key in w.ROUND_NOUNS or key in w.ROUND_ADJECTIVES


def _ends_object(headline: Headline, start: int, at: int) -> bool:
    key = headline.keys[at]
    if key in w.PHRASE_ENDS or key in ("'s", w.SUM, "that", "which") or key in w.SERIES:
        return True
    return at > start and (key in ("round", "funding", "financing") or headline.keys[at - 1] in w.LEGAL_FORMS)


def _is_description(headline: Headline, start: int, end: int) -> bool:
    """Whether the phrase says what kind of company it is, where a name was expected."""
    last = headline.keys[end - 1]
    if headline.keys[start] in ("a", "an", "this"):
        return True
    if last in w.TAILS and last not in ("company", "co") and headline.words[end - 1][0].isupper():
        return False
    return is_descriptor(last) and all(map(_is_everyday, headline.keys[max(start, end - 2) : end]))


def _is_everyday(key: str) -> bool:
    known = w.everyday_words()
    return key in known or ("-" in key and all(part in known for part in key.split("-")))


def _first_subject(headline: Headline, start: int, end: int) -> list[Name]:
    """The subject of a clause that goes on: "Norvik, a payroll startup, ..." or "Norvik hires a CFO and ..."."""
    keys, verbs = headline.keys, w.verbs()
    described: list[Name] = []
    while start < end:
        stop = next((i for i in range(start, end) if keys[i] in (",", "(")), end)
        if start < stop and keys[start] not in _OPENERS:
            places = [i for i in range(start + 1, stop) if keys[i] in verbs and keys[i - 1] not in w.PHRASE_ENDS]
            # A plural noun looks like a verb, so the subject may end at either of the first two, or run on.
            names = [name for i in [*places[:2], stop] for name in _names_ending_at(headline, start, i)]
            if places:
                return _without_objects(headline, start, places[0], names)
            if names and not _is_description(headline, start, stop):
                return names
            described = described or names
        start = stop + 1
    return described


def _without_objects(headline: Headline, start: int, first_verb: int, names: list[Name]) -> list[Name]:
    """Drop the names that stand after the verb, unless what stands before it is only a description."""
    subject = _names_ending_at(headline, start, first_verb)
    if subject and (first_verb - start == 1 or not all(map(_is_everyday, headline.keys[start:first_verb]))):
        return subject + [name for name in names if name.text.startswith(subject[-1].text + " ")]
    return names


def _names_ending_at(headline: Headline, start: int, end: int) -> list[Name]:
    words, keys = headline.words, headline.keys
    if end > start and keys[end - 1] == ")" and "(" in keys[start:end]:
        end = max(i for i in range(start, end) if keys[i] == "(")
    while end - start > 1 and (keys[end - 1] in w.LEGAL_FORMS or keys[end - 1] == '"' or keys[end - 1] in w.ADVERBS):
        end -= 1
    if end <= start or keys[end - 1] in w.NOT_NAMES or keys[end - 1] in w.PREPOSITIONS:
        return []
    names = []
    for first in range(end - 1, max(start, end - LONGEST_NAME) - 1, -1):
        if keys[first] in w.PUNCTUATION or keys[first] in ("'s", w.SUM):
            break
        if clarity := _clarity(headline, start, first):
            names.append(Name(" ".join(words[first:end]).strip("'"), clarity))
    if end - start > 2 and keys[end - 2] == "'s":  # "Baker's Dozen"
        names.append(Name(f"{words[end - 3]}'s {words[end - 1]}", _clarity(headline, start, end - 3)))
    return names


def _clarity(headline: Headline, start: int, first: int) -> float:
    if first == start:
        return CLEAR
    before = headline.keys[first - 1]
    if before in w.PUNCTUATION or before in ("'s", "the") or is_descriptor(before):
        return CLEAR
    if before in _NOT_A_SUBJECT_AFTER:
        return 0
    if headline.words[first - 1].islower() and not headline.words[first].islower():
        return CLEAR if first - start > 1 or _is_everyday(before) else 0
    if not _is_everyday(before):
        return 0
    return LIKELY if first - start > 1 else UNCLEAR
