"""Acquisitions, public listings and shutdowns."""

import re

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.names import Name, object_names, subject_names
from startup_assets.events.grammar.reading import Reading
from startup_assets.events.grammar.tokens import Headline

CONFIDENCE = 0.85
_ENDS_HERE = r"(?= (?:[,.;:—(]|(?:after|amid|as|and|following|in|on|for good|despite|due|citing|this|next) )| $)"
_BUYS = re.compile(
    r" (?:acquires|buys|acqui-?hires|snaps up|to (?:acquire|buy)|has acquired|is (?:acquiring|buying)"
    r"|(?:completes|closes|announces|finalizes) (?:the |its |¤ )*acquisition of) "
)
_IS_BOUGHT = re.compile(r" (?:(?:is|gets|has been|to be|agrees to be) )?(?:acquired by|bought by|sold to|sells to) ")
_LISTS = re.compile(
    r" (?:goes public|(?:files|prices|completes|closes|announces (?:pricing|closing) of)"
    r"(?: (?:for|its|an|a|the|¤|upsized|confidentially|us|u\.s\.))* (?:ipo|initial public offering)"
    r"|files to go public) "
)
_CLOSES = re.compile(
    r" (?:(?:is |to |will )?(?:shut(?:s|ting)? down|wind(?:s|ing)? down|closes down|shutters)"
    rf"(?: (?:its )?operations)?{_ENDS_HERE}"
    r"|(?:closes|shuts) (?:its )?doors|(?:ceases|to cease) (?:operations|trading)"
    r"|goes (?:bankrupt|bust|out of business)"
    r"|files for (?:bankruptcy|insolvency|chapter (?:7|11))|calls it quits"
    r"|folds(?= (?:after|[,;:—])| $)) "
)
# Only talked about, or only a part of the company.
_UNSURE = frozenset(
    {
        "talks",
        "may",
        "could",
        "might",
        "not",
        "bid",
        "offer",
        "offers",
        "seeks",
        "wants",
        "tried",
        "needs",
        "should",
        "reasons",
        "why",
        "trying",
        "plans",
        "appears",
        "looks",
        "aims",
        "being",
        "close",
        "nears",
        "option",
    }
)
_BEFORE_A_PRICE = frozenset({"for", "in", "prices", "completes", "closes", "announces", "finalizes"})
_PART = frozenset({"stake", "assets", "rights", "unit", "division", "shares", "interest", "business", "portfolio"})


def read_exit(headline: Headline) -> Reading | None:
    keys = headline.keys
    text = f" {' '.join(keys)} "
    if match := _IS_BOUGHT.search(text):
        return _of_subject(headline, "acquisition", text.count(" ", 0, match.start()))
    if match := _BUYS.search(text):
        verb, target = text.count(" ", 0, match.start()), text.count(" ", 0, match.end()) - 1
        if verb and _UNSURE.isdisjoint(keys[:verb]) and _PART.isdisjoint(keys[target : target + 4]) and keys[-1] != "?":
            return _priced(headline, "acquisition", object_names(headline, target, whole=True), verb)
    for event, pattern in (("ipo", _LISTS), ("shutdown", _CLOSES)):
        if match := pattern.search(text):
            return _of_subject(headline, event, text.count(" ", 0, match.start()))
    return None


def _of_subject(headline: Headline, event: str, verb: int) -> Reading | None:
    keys = headline.keys
    if verb == 0 or keys[verb - 1] in w.HEDGES or keys[0] in w.QUESTIONS or not _UNSURE.isdisjoint(keys[:verb]):
        return None
    return _priced(headline, event, subject_names(headline, verb), verb)


def _priced(headline: Headline, event: str, names: list[Name], verb: int) -> Reading | None:
    if not names:
        return None
    keys = headline.keys
    sums = [i for i in range(verb, len(keys)) if keys[i] == w.SUM and keys[i - 1] in _BEFORE_A_PRICE]
    money = headline.money_at(sums[0]) if sums and event != "shutdown" else None
    return Reading(event, names, CONFIDENCE, *(money or ()))
