"""Decide which listed company, if any, an event's name stands for."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import polars as pl

from startup_assets.events.aliases import SHORTEST_COINED_NAME, is_everyday, key_of, places
from startup_assets.events.extracting import frame_of
from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.names import CLEAR, IF_LISTED, LIKELY
from startup_assets.events.grammar.verbs import POSSIBLE
from startup_assets.events.namesakes import Company, Evidence, weigh
from startup_assets.parsing.names import without_legal_form
from startup_assets.parsing.text import words

LINKS = pl.Schema(
    {"company_name": pl.String(), "company_ids": pl.List(pl.String), "doubt": pl.String(), "fit": pl.Float64()}
)
INEXACT_FIT = 0.9
LONGEST_SHARED_NAME = 7  # letters; two companies seldom coin the same longer word
MOST_NAMESAKES = 3  # a first word that more names share, such as "Blue", points to none of them
_WEB_ENDINGS = frozenset({"com", "io", "ai", "tv", "me", "net", "app"})
# A headline may add one of these to any name without meaning another company.
_IDLE_TAILS = _WEB_ENDINGS | {"technologies", "technology", "software", "systems", "labs", "group", "holdings", "usa"}
_NAMESAKES = "several companies have this name"


class Alias(NamedTuple):
    company_id: str
    text: str
    kind: str
    is_everyday: bool


class Link(NamedTuple):
    name: str | None  # as the headline has it
    company_ids: tuple[str, ...] = ()
    doubt: str | None = None
    fit: float = 1.0


class Match(NamedTuple):
    name: str
    clarity: float
    aliases: list[Alias]
    is_exact: bool

    @property
    def is_word(self) -> bool:
        return self.aliases[0].is_everyday and " " not in self.name and "." not in self.name


class Linker:
    def __init__(self, companies: pl.DataFrame, aliases: pl.DataFrame) -> None:
        facts = map(Company._make, companies.select(Company._fields).iter_rows())
        self.companies = dict(zip(companies["company_id"].to_list(), facts, strict=True))
        self.aliases: dict[str, list[Alias]] = defaultdict(list)
        for key, *alias in aliases.select("key", "company_id", "alias", "kind", "is_everyday").iter_rows():
            self.aliases[key].append(Alias(*alias))

    def link_all(self, events: pl.DataFrame) -> pl.DataFrame:
        """Add `company_name`, and `company_id` where the link is sure; else `company_ids` and the `doubt`."""
        rows = events.select("names", "clarities", "confidence", "title", "known_on").iter_rows()
        links = frame_of([tuple(self.link(*row)) for row in rows], LINKS)
        return (
            events.hstack(links)
            .drop_nulls("company_name")
            .with_columns(
                company_id=pl.when(pl.col("doubt").is_null()).then(pl.col("company_ids").list.first()),
                confidence=(pl.col("confidence") * pl.col("fit")).round(2),
            )
        )

    def link(self, names: list[str], clarities: list[float], confidence: float, title: str, day: date | None) -> Link:
        matches = (match for match in self._matches(names, clarities) if not _is_chance(match, title))
        match = max(matches, key=_merit, default=None)
        if match is None:
            return _unlisted(names, clarities)
        is_alone = len(match.aliases) == 1
        evidence = {
            alias: weigh(self.companies[alias.company_id], match.name, title, day, is_plain=is_alone and match.is_exact)
            for alias in match.aliases
        }
        best = match.aliases if is_alone else self._best_fitting(evidence, match.name, day)
        company_ids = tuple(sorted(alias.company_id for alias in best))
        doubt = _NAMESAKES if len(best) > 1 else _doubt(match, evidence[best[0]], confidence)
        return Link(match.name, company_ids, doubt, match.clarity * (1 if match.is_exact else INEXACT_FIT))

    def _best_fitting(self, evidence: dict[Alias, Evidence], name: str, day: date | None) -> list[Alias]:
        """Of namesakes that fit equally: one that exists yet, one spelt just so, "Norvik" before "Norvik.com"."""
        merits = {}
        for alias, found in evidence.items():
            company = self.companies[alias.company_id]
            exists = day is None or company.founded_on is None or company.founded_on <= day
            merits[alias] = (found.score, exists, alias.text == name, without_legal_form(company.name) == name)
        return [alias for alias, merit in merits.items() if merit == max(merits.values())]

    def _matches(self, names: list[str], clarities: list[float]) -> Iterator[Match]:
        for name, clarity in zip(names, clarities, strict=True):
            if aliases := self.aliases.get(key_of(name)) or (
                name.startswith("@") and self.aliases.get(key_of(name[1:]))
            ):
                exact = [alias for alias in aliases if alias.kind not in ("short", "first")]
                if exact or (clarity != IF_LISTED and any(alias.kind == "short" for alias in aliases)):
                    yield Match(name, clarity, exact or aliases, bool(exact))
                continue
            stem, _, tail = name.replace(".", " ").rpartition(" ")
            stems = self.aliases.get(key_of(stem), []) if stem else []
            if aliases := [alias for alias in stems if self._may_end_in(alias, tail.lower())]:
                yield Match(name, clarity, aliases, is_exact=False)

    def _may_end_in(self, alias: Alias, tail: str) -> bool:
        """A headline's "Norvik Pharma" is the list's "Norvik" or "Norvik Pharmaceuticals", and not "Norvik Foods"."""
        if alias.kind == "name":
            is_distinct = " " in alias.text or not w.is_frequent(alias.text.lower())
            return tail in _IDLE_TAILS or (is_distinct and tail in w.TAILS)
        if alias.kind != "short":
            return False
        if tail in _WEB_ENDINGS:
            return True
        listed = words(self.companies[alias.company_id].name).split()[len(words(alias.text).split()) :]
        return any(
            word.startswith(tail.removesuffix("s")[:6]) or tail.startswith(word[:-1])
            for word in listed
            if len(word) > 2
        )


def _is_chance(match: Match, title: str) -> bool:
    """Whether it is not even worth a review, as a listed "Energy" is not in "Bear Tracker Energy"."""
    if w.is_generic(match.name.lower()):
        return not (match.is_exact and title.startswith(match.name))
    if match.name.lower().endswith(" company") and match.aliases[0].is_everyday and not title.startswith(match.name):
        return True
    if len(match.aliases) > MOST_NAMESAKES and not match.is_exact:
        return True
    return match.is_word and match.clarity < (LIKELY if match.is_exact else CLEAR)


def _merit(match: Match) -> tuple:
    is_coined = not match.aliases[0].is_everyday
    return (
        match.clarity >= LIKELY,
        match.clarity == CLEAR and match.is_exact,
        is_coined,
        match.is_exact,
        match.clarity,
        len(match.name),
    )


def _doubt(match: Match, evidence: Evidence, confidence: float) -> str | None:
    return evidence.against or _doubt_of_name(match, evidence, confidence) or _doubt_of_namesake(match, evidence)


def _doubt_of_name(match: Match, evidence: Evidence, confidence: float) -> str | None:
    """Whether these words are the company's name at all."""
    is_short = len(match.name) < SHORTEST_COINED_NAME
    is_frequent = match.is_word and (is_short or w.is_frequent(match.name.lower()))
    is_loose = match.aliases[0].is_everyday and not match.is_exact
    if match.clarity < (CLEAR if is_frequent or is_loose else LIKELY):
        return "the name may be part of a longer one"
    is_initials = is_short and match.name.isalpha() and match.name.isupper()
    if is_loose and not evidence.score and (is_initials or confidence < POSSIBLE):
        return "only an everyday part of the name matches"
    return None


def _doubt_of_namesake(match: Match, evidence: Evidence) -> str | None:
    """Whether another company bears the name. Without a description, there is nothing to check it against."""
    if not evidence.has_description or evidence.holds_dot_com:
        return None
    if match.aliases[0].is_everyday and not match.is_exact:
        needed = 2
    else:
        is_brief = match.name.isalpha() and match.name.istitle() and len(match.name) <= LONGEST_SHARED_NAME
        needed = match.is_word or (evidence.lacks_its_domain and (is_brief or not match.is_exact))
    if evidence.score < needed:
        return "the name is a common one, and the headline does not fit the description"
    return None


def _unlisted(names: list[str], clarities: list[float]) -> Link:
    """The shortest clear name that is more than a generic word."""
    clear = [name for name, clarity in zip(names, clarities, strict=True) if clarity == CLEAR]
    proper = [name for name in clear if name.lower() not in w.TAILS and name.lower() not in w.DESCRIPTORS]
    guesses = [name for name, clarity in zip(names, clarities, strict=True) if clarity != IF_LISTED]
    name = next(iter(proper or clear or guesses), None)
    if name is None or name.lower() in places():  # "Quillo invests $4B in Chile"
        return Link(None)
    is_plain = bool(proper) and len(name.split()) <= 3 and not (name.split()[-1].islower() and is_everyday(name))
    return Link(name, fit=1 if is_plain else 0.5)
