"""The stage of a round, from the many names that data vendors and people give it."""

import re

from startup_assets.parsing.text import is_placeholder, words

# The first that matches wins, so "post-IPO debt" is not debt and "pre-Series A" is not a Series A.
_PATTERNS = {
    "post_ipo": r"post ?ipo|\bpipe\b",
    "crowdfunding": r"crowd",
    "accelerator": r"accelerat|incubat|non ?equity",
    "seed": r"seed|\bpre ?(series )?a\b",
    "series_a": r"\b(pre ?(series )?b|(?<!pre )(series?|round) ?a\d?)\b|^a\d?( round| extension)?$",
    "series_b": r"\b(pre ?(series )?c|(?<!pre )(series?|round) ?b\d?)\b|^b\d?( round| extension)?$",
    "series_c_plus": r"\b(series?|round) ?[c-l]\d?\b|^[c-l]\d?( round| extension)?$",
    "angel": r"angel|friends",
    "debt": r"debt|loan|credit|convertible|mezzanine|\b(notes?|bonds?)\b",
    "private_equity": r"private ?equity|\bpe\b|buyout|\blbo\b|growth|pre ?ipo",
    "venture": r"venture|\bvc\b|series|equity|(early|later?) stage|corporate|strategic|bridge|\bsafe\b",
}
_STAGES = {stage: re.compile(pattern) for stage, pattern in _PATTERNS.items()}
_EXITS = {
    "acquisition": re.compile(
        r"acquired|acquisition|acqui ?hire|merge|\bm a\b|^(bought|sold|(trade )?sale)\b|takeover|buyout"
    ),
    "ipo": re.compile(r"(?<!pre )\bipo\b|public$|public offering|\blist(ed|ing)\b|\bspac\b"),
    "closure": re.compile(
        r"^clos(ed|ure)|shut|dead|bankrupt|insolven|dissol|liquidat|defunct|out of business|inactive|wound"
    ),
}


def parse_stage(text: str | None) -> str | None:
    """One of the stages of the `rounds` table: `other` for a grant or any name that is not known."""
    if text is None or is_placeholder(text):
        return None
    spelled = words(text)
    if spelled in ("funding", "round", "funding round"):
        return None
    return next((stage for stage, pattern in _STAGES.items() if pattern.search(spelled)), "other")


def exit_kind(text: str | None) -> str | None:
    """`acquisition`, `ipo` or `closure`, if the text names one."""
    spelled = words(text or "")
    return next((kind for kind, pattern in _EXITS.items() if pattern.search(spelled)), None)
