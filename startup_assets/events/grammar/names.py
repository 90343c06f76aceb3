"""Which words of a headline name the company that it is about."""

from typing import NamedTuple

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.tokens import Headline

LONGEST_NAME = 6  # words
# How plainly a name begins where it is taken to: "Chip maker Norvik", "Cloud Storage Norvik" and "Blue Norvik".
CLEAR, LIKELY, UNCLEAR = 1.0, 0.85, 0.5
# A reading that is dropped unless a listed company has just that name.
IF_LISTED = 0.9
_OPENERS = w.PREPOSITIONS | w.QUESTIONS | {"amid", "now", "just", "fresh", "once"}
# "Norvik confirms that it raised", "Norvik wants to fix payroll, and it raised"
_BEFORE_IT = frozenset({"that", "says", "said", "confirms", "and", ".", "—", ";"})
_STANDS_FOR_IT = frozenset({"investors", "backers", "growth", "success", "future", "strategy", "valuation"})
_RENAMING = frozenset({"rebrands", "relaunches", "renames", "name"})
_NOT_A_SUBJECT_AFTER = frozenset({"of", "by", "at", "behind", "with", "from", "in", "to", "on"})


class Name(NamedTuple):
    text: str
    clarity: float


def subject_names(headline: Headline, verb: int, *, shared: bool = False) -> list[Name]:
    """The ways to read the subject of the verb at this position, shortest first.

    A `shared` subject belongs to an earlier verb, as in "Norvik launches with $5M".
    """
    names = _subject_names(headline, verb, shared=shared)
    # A name may be made of any words at all ("Try It On"), which only the list can vouch for.
    whole = " ".join(headline.words[:verb])
    if 1 < verb <= LONGEST_NAME and not shared and w.SUM not in whole and all(name.text != whole for name in names):
        names.append(Name(whole, IF_LISTED))
    return names


def _subject_names(headline: Headline, verb: int, *, shared: bool) -> list[Name]:
    keys = headline.keys
    end = verb
    while end and keys[end - 1] in w.ADVERBS:
        end -= 1
    if end > 2 and keys[end - 1] == "it" and keys[end - 2] in _BEFORE_IT:
        end, shared = end - 1, True
    while end and (keys[end - 1] in (",", "and", "&", ";", "—", "but", ".", ":")):
        end, shared = end - 1, True
    start = next((i + 1 for i in range(end - 1, -1, -1) if keys[i] in w.CLAUSE_ENDS), 0)
    if not shared:
        if end - start > 2 and keys[end - 2] == "of" and not is_descriptor(keys[end - 3]):  # "Norvik of Oslo"
            return _names_ending_at(headline, start, end) + _names_ending_at(headline, start, end - 2)
        names = _names_ending_at(headline, start, end) + _leading_names(headline, start, end)
        is_unnamed = end > start and (is_descriptor(keys[end - 1]) or headline.words[end - 1].islower())
        return names + _opening_name(headline, end) if is_unnamed and _is_everyday(keys[end - 1]) else names
    names = _first_subject(headline, start, end) or (_first_subject(headline, 0, start - 1) if start else [])
    # Before a preposition, the subject has ended: "Norvik on a roll, raises".
    stop = next((i for i in range(start, min(end, start + 4)) if keys[i] in ("on", "in", "at", "off")), start)
    return names + if_listed(_names_ending_at(headline, start, stop))


def object_names(headline: Headline, start: int, *, whole: bool = False) -> list[Name]:
    """The ways to read the name in the phrase that begins here: "in payroll startup Norvik to expand".

    To invest in "Norvik's payroll app" is to invest in Norvik. Where the `whole` company must be meant, it is not.
    """
    keys = headline.keys
    passed: list[Name] = []
    for _ in range(3):
        end = next((i for i in range(start, len(keys)) if _ends_object(headline, start, i)), len(keys))
        names = _names_ending_at(headline, start, end) + _leading_names(headline, start, end)
        mark = keys[end] if end < len(keys) - 1 else None
        if mark == "'s" and (whole or not _is_about_the_deal(keys[end + 1])):
            owned = object_names(headline, end + 1)
            if not whole and all(map(_is_everyday, keys[end + 1 : end + 3])):
                return names if not owned or is_descriptor(owned[0].text.lower()) else owned + if_listed(names)
            return owned if whole or owned else names
        if mark == "&":
            passed += _names_ending_at(headline, start, end + 2)
        if mark == "," and not whole and _is_bare_name(headline, end + 1, len(keys)):
            passed += _names_ending_at(headline, end + 1, len(keys))
        # The name may come after a description: "a payroll startup, Norvik" or "sales and payroll startup Norvik".
        is_half = mark in ("and", "&") and all(map(_is_everyday, keys[start:end])) and len(keys) - end > 3
        is_described = start < end and _is_description(headline, start, end)
        goes_on = mark in (",", "and", "&", ":", "—") and (is_half or is_described or not names)
        if not (goes_on or (mark == "for" and is_described and not whole)):
            return names + if_listed(passed)
        start = end + 1
    return if_listed(passed)


def new_names(headline: Headline, start: int) -> list[Name]:
    """The list may know the company only by the name that it takes: "..., rebrands as Norvik"."""
    keys = headline.keys
    if _RENAMING.isdisjoint(keys):
        return []
    at = next((i for i in range(start, len(keys) - 2) if keys[i] in _RENAMING and keys[i + 1] in ("as", "to")), None)
    return if_listed(object_names(headline, at + 2)) if at else []


def coined_name_at(headline: Headline, start: int) -> list[Name]:
    """A coined name that is the whole of the phrase that begins here."""
    keys = headline.keys
    end = next((i for i in range(start, len(keys)) if keys[i] in w.PHRASE_ENDS), len(keys))
    if end - start > 2 or all(map(_is_everyday, keys[start:end])):
        return []
    return [Name(" ".join(headline.words[start:end]), IF_LISTED)]


def if_listed(names: list[Name]) -> list[Name]:
    return [Name(name.text, IF_LISTED) for name in names if name.clarity >= LIKELY]


def is_descriptor(key: str) -> bool:
    last = key.rpartition("-")[2]
    return key in w.DESCRIPTORS or (last != key and (last in w.DESCRIPTORS or last in w.DESCRIPTOR_ENDINGS))


def _is_about_the_deal(key: str) -> bool:
    return key == w.SUM or key in w.ROUND_NOUNS or key in w.ROUND_ADJECTIVES


def _ends_object(headline: Headline, start: int, at: int) -> bool:
    key = headline.keys[at]
    if (key in w.PHRASE_ENDS and key != '"') or key in ("'s", w.SUM, "that", "which") or key in w.SERIES:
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
    return key in known or key.isdigit() or ("-" in key and all(part in known for part in key.split("-")))


def _first_subject(headline: Headline, start: int, end: int) -> list[Name]:
    """The subject of a clause that goes on: "Norvik, a payroll startup, ..." or "Norvik hires a CFO and ..."."""
    keys = headline.keys
    described: list[Name] = []
    while start < end:
        stop = next((i for i in range(start, end) if keys[i] in (",", "(")), end)
        if start < stop and keys[start] not in _OPENERS:
            places = [i for i in range(start + 1, stop) if _is_verb(keys, i) and keys[i - 1] not in w.PHRASE_ENDS]
            # A plural noun looks like a verb, so the subject may end at either of the first two, or run on.
            names = [name for i in [*places[:2], stop] for name in _names_ending_at(headline, start, i)]
            if places and not (keys[places[0]].endswith("ing") and is_descriptor(keys[stop - 1])):
                return _without_objects(headline, start, places[0], names) + _new_name(headline, places[0], stop)
            if names and _is_bare_name(headline, stop + 1, end):  # "The Quillo for pets, Norvik, raises"
                is_second = not w.PHRASE_ENDS.isdisjoint(keys[start:stop]) or all(map(_is_everyday, keys[start:stop]))
                second = _names_ending_at(headline, stop + 1, end)
                if is_second and stop - start > 2:
                    return second
                names += second
            if names and not _is_description(headline, start, stop):
                return names
            described = described or names
        start = stop + 1
    return described


def _leading_names(headline: Headline, start: int, end: int) -> list[Name]:
    """A coined name that its description follows: "Norvik payroll app", "Norvik's investors"."""
    keys = headline.keys
    start = next((i + 1 for i in range(end - 2, start - 1, -1) if keys[i] == ","), start)
    stop = next((i for i in range(start, end) if _is_everyday(keys[i]) or keys[i] == "'s"), end)
    rest = keys[stop:end]
    if stop == start or not rest or not w.RELATIONS.isdisjoint(rest):
        return []
    is_described = (rest[-1] in w.TAILS or rest[-1] in w.DESCRIPTORS) and all(
        map(_is_everyday, rest[rest[0] == "'s" :])
    )
    # After a descriptor comes the name, even if it is an everyday one: "Quillo-style lender Harbor Systems".
    if rest[-1] in _STANDS_FOR_IT and len(rest) <= 3:
        return [Name(" ".join(headline.words[start:stop]), LIKELY)]
    if is_described and w.DESCRIPTORS.isdisjoint(rest[:-1]):
        return [Name(" ".join(headline.words[start:stop]), IF_LISTED if rest[-1] in w.TAILS else LIKELY)]
    return []


def _opening_name(headline: Headline, end: int) -> list[Name]:
    """The name that opens a headline whose subject only describes: "Norvik: payroll startup raises"."""
    keys = headline.keys
    stop = next((i for i in range(1, min(end, 4)) if keys[i] in (":", "—", ",", "'s")), None)
    if stop is None or all(map(_is_everyday, keys[:stop])) or not w.RELATIONS.isdisjoint(keys[stop:end]):
        return []
    is_only_name = all(_is_everyday(key) or not key.isalpha() for key in keys[stop:end])
    return [Name(" ".join(headline.words[:stop]), LIKELY)] if is_only_name and keys[end - 1] not in w.NOT_NAMES else []


def _is_verb(keys: list[str], at: int) -> bool:
    key = keys[at]
    if key == "partners":
        return keys[at + 1] == "with"
    return (
        key in w.verbs()
        or key in ("to", "merge", "relaunched", "launched", "said")
        or (key.endswith("ing") and not w.verbs().isdisjoint((key[:-3] + "s", key[:-3] + "es")))
    )


def _new_name(headline: Headline, verb: int, end: int) -> list[Name]:
    keys = headline.keys
    if keys[verb] == "becomes" or (keys[verb] in _RENAMING and keys[verb + 1] in ("as", "to")):
        return _names_ending_at(headline, verb + 1 + (keys[verb] != "becomes"), end)
    return []


def _is_bare_name(headline: Headline, start: int, end: int) -> bool:
    keys = headline.keys[start:end]
    if not 0 < len(keys) <= 3 or not w.PHRASE_ENDS.isdisjoint(keys) or keys[0] in ("a", "an", "the", "which", "now"):
        return False
    return not is_descriptor(keys[-1]) and not headline.words[end - 1].islower()


def _without_objects(headline: Headline, start: int, first_verb: int, names: list[Name]) -> list[Name]:
    """Drop the names that stand after the verb, unless what stands before it is only a description."""
    keys = headline.keys
    is_adverb = first_verb - start > 1 and keys[first_verb - 1].endswith("ly") and _is_everyday(keys[first_verb - 1])
    subject = _names_ending_at(headline, start, first_verb) + _leading_names(headline, start, first_verb)
    subject += _names_ending_at(headline, start, first_verb - 1) if is_adverb else []
    if subject and (first_verb - start == 1 or not all(map(_is_everyday, keys[start:first_verb]))):
        return subject + [name for name in names if name.text.startswith(headline.words[start] + " ")]
    return names


def _names_ending_at(headline: Headline, start: int, end: int) -> list[Name]:
    words, keys = headline.words, headline.keys
    if end > start and keys[end - 1] == ")" and "(" in keys[start:end]:
        end = max(i for i in range(start, end) if keys[i] == "(")
    end -= end - start > 1 and words[end - 1] == "AS"  # Norway's legal form
    while end - start > 1 and (
        keys[end - 1] in w.LEGAL_FORMS or keys[end - 1] in ('"', "ipo") or keys[end - 1] in w.ADVERBS
    ):
        end -= 1
    if end <= start or keys[end - 1] in w.NOT_NAMES or keys[end - 1] in w.PREPOSITIONS:
        return []
    is_written_small = words[0].islower() and end <= 2 and not _is_everyday(keys[0])
    if words[end - 1].islower() and keys[end - 1] in w.everyday_words() and not is_written_small:
        return []
    names = []
    for first in range(end - 1, max(start, end - LONGEST_NAME) - 1, -1):
        if keys[first] in w.PUNCTUATION or keys[first] in ("'s", w.SUM):
            break
        if (clarity := _clarity(headline, start, first)) and keys[first].strip("'@-+/"):
            clarity = min(clarity, IF_LISTED) if keys[first] in w.PREPOSITIONS else clarity
            names.append(Name(" ".join(words[first:end]).strip("'"), clarity))
    if end - start > 2 and keys[end - 2] == "'s":  # "Baker's Dozen"
        names.append(Name(f"{words[end - 3]}'s {words[end - 1]}", _clarity(headline, start, end - 3)))
    return names


def _clarity(headline: Headline, start: int, first: int) -> float:
    if first == start:
        return CLEAR
    before = headline.keys[first - 1]
    if before in ("the", "a"):
        return _clarity(headline, start, first - 1)
    if before in w.PUNCTUATION or before == "'s" or is_descriptor(before):
        return CLEAR
    if before in _NOT_A_SUBJECT_AFTER:
        return 0
    if headline.words[first - 1].islower() and not headline.words[first].islower():
        return CLEAR if first - start > 1 or _is_everyday(before) else 0
    if not _is_everyday(before) and not (before.endswith("s") and _is_everyday(before[:-1])):
        # Jargon may end a description: "Online Video Distro Norvik". After a descriptor, it begins the name.
        described = headline.keys[start : first - 1]
        is_jargon = len(described) > 0 and all(map(_is_everyday, described)) and not is_descriptor(described[-1])
        return (
            IF_LISTED
            if is_jargon and described[-1].isalpha() and described[-1] not in w.NOT_NAMES | w.PREPOSITIONS
            else 0
        )
    return LIKELY if first - start > 1 or "-" in before or before.isdigit() else UNCLEAR
