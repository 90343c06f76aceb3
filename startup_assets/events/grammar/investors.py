"""The investors that a headline names."""

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.names import is_descriptor
from startup_assets.events.grammar.tokens import Headline

LONGEST_INVESTOR = 5  # words
_ENDS = (w.PREPOSITIONS | w.CLAUSE_ENDS | {w.SUM, "(", "that", "which", "who"}) - {"of"}
_LEAD_CUES = frozenset({"led", "co-led", "headed"})


def investors_after(headline: Headline, start: int) -> tuple[list[str], list[str]]:
    """All the investors of "from A and B, led by C", and those of them that led."""
    keys = headline.keys
    investors: list[str] = []
    leads: list[str] = []
    for at in range(start, len(keys) - 1):
        is_lead = keys[at] == "by" and keys[at - 1] in _LEAD_CUES
        is_backer = keys[at] == "by" and keys[at - 1] in ("backed", "joined", "funded")
        is_source = keys[at] == "from" and (at <= start + 2 or keys[at - 1] in ("participation", "backing"))
        if is_lead or is_backer or is_source:
            first = at + 2 if keys[at + 1] == "of" else at + 1
            end = next((i for i in range(first, len(keys)) if keys[i] in _ENDS), len(keys))
            names = _names_between(headline, first, end)
            investors += [name for name in names if name not in investors]
            leads += names if is_lead else []
    return investors, leads


def investors_before(headline: Headline, verb: int) -> list[str]:
    start = next((i + 1 for i in range(verb - 1, -1, -1) if headline.keys[i] in w.CLAUSE_ENDS), 0)
    return _names_between(headline, start, verb)


def _names_between(headline: Headline, start: int, end: int) -> list[str]:
    """The names in a list. One that begins with a verb is the next clause: "from Halden, hires a CFO"."""
    words, keys = headline.words, headline.keys
    names = []
    while start < end:
        stop = next((i for i in range(start, end) if _separates(keys, i)), end)
        if start < stop and (keys[start] in w.verbs() or keys[start] in ("bringing", "valuing", "making")):
            break
        first = max([start, *(i + 1 for i in range(start, stop - 1) if _introduces(keys[i], words[i + 1]))])
        if 0 < stop - first <= LONGEST_INVESTOR and not _is_common_noun(words[first:stop]):
            names.append(" ".join(words[first:stop]).replace(" 's", "'s").strip('" '))
        start = stop + 1
    return names


def _separates(keys: list[str], at: int) -> bool:
    """ "Halden Ventures & Brisk" are two investors, and "Halden & Brisk Capital" is one."""
    is_last = keys[at + 1 : at + 2] in (["others"], ["more"])
    return keys[at] in (",", "and") or (keys[at] == "&" and (is_last or keys[at - 1] in w.INVESTOR_TAILS))


def _introduces(key: str, following: str) -> bool:
    is_role = key in ("investor", "investors", "firm", "giant", "founder", "co-founder", "ceo", "including")
    return following[0].isupper() and (is_role or ("-" in key and is_descriptor(key)))


def _is_common_noun(words: list[str]) -> bool:
    last = words[-1].lower()
    is_crowd = last in ("investors", "backers", "angels", "vcs", "others", "more") and len(words) < 3
    return is_crowd or (words[-1].islower() and last in w.everyday_words())
