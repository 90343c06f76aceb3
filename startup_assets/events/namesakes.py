"""Whether a headline fits what the list says of a company, beyond its name."""

import re
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from startup_assets.events.aliases import is_everyday
from startup_assets.events.grammar import words as w
from startup_assets.parsing.names import name_key
from startup_assets.parsing.places import country_code, locate
from startup_assets.parsing.text import words

# A company may raise a little before the day that a list gives for its founding.
FOUNDING_SLACK = timedelta(days=730)
STEM_LETTERS = 5
_SAYS_NOTHING = w.ROUND_NOUNS | w.ROUND_ADJECTIVES | w.PREPOSITIONS | w.NOT_NAMES | w.NEWS_VERBS | w.FILLER_WORDS
_BASED = re.compile(r"((?:[A-Z][\w.]+ ){0,2}[A-Z][\w.]+)[- ][Bb]ased\b")


class Company(NamedTuple):
    name: str
    description: str | None
    sector: str | None
    domain: str | None
    country: str | None
    region: str | None
    founded_on: date | None


class Evidence(NamedTuple):
    score: int = 0
    against: str | None = None
    has_description: bool = False
    # A company that had to settle for getnorvik.com has a namesake, and one that holds norvik.com is the best known.
    lacks_its_domain: bool = False
    holds_dot_com: bool = False


def weigh(company: Company, name: str, title: str, day: date | None, *, is_plain: bool) -> Evidence:
    """Where the name `is_plain`, being whole and of one company only, a sector alone can change nothing."""
    # Lists get founding dates wrong more often than two companies share a name of several words.
    if day and company.founded_on and day < company.founded_on - FOUNDING_SLACK and name[1:].islower():
        return Evidence(-1, "the company was founded later")
    lead, _, rest = title.partition(name)
    country, region = _place_in(lead, company.country) if lead and company.country else (None, None)
    domain = company.domain or ""
    holds_dot_com = domain == f"{name_key(name)}.com"
    # Startups move their seat, and the press goes on calling them French.
    if country and country != company.country and (is_everyday(name) or not holds_dot_com):
        return Evidence(-1, "the headline puts it in another country")
    score = int(region is not None and region == company.region)
    score += 2 * (name.startswith("@") or (domain != "" and domain in title.lower()))
    if not (company.description or (company.sector and not is_plain)):
        return Evidence(score)
    said, listed = _words(f"{lead} {rest}"), _words(f"{company.description or ''} {company.sector or ''}")
    fields, own_fields = ({w.FIELDS[word] for word in each if word in w.FIELDS} for each in (said, listed))
    score += max(len((_stems(said) & _stems(listed)) - _stems(_words(name))), len(fields & own_fields))
    if company.description and fields and own_fields and not score:
        return Evidence(-1, "the headline is about another line of business")
    label = name_key(domain.partition(".")[0])
    lacks_its_domain = domain != "" and label != name_key(name) and len(said) > 1
    return Evidence(score, None, bool(company.description), lacks_its_domain, holds_dot_com)


def _words(text: str) -> set[str]:
    return {word for word in words(text).split() if len(word) > 2 and word.isalpha()} - _SAYS_NOTHING


def _stems(meaningful: set[str]) -> set[str]:
    return {word.removesuffix("s")[:STEM_LETTERS] for word in meaningful}


def _place_in(lead: str, home: str) -> tuple[str | None, str | None]:
    """The country and region of "Berlin-based", "India's" or "Ghanaian fintech", said before the name."""
    if based := _BASED.search(lead):
        return _place_named(based[1], home)
    found = None
    for word in reversed(lead.split()[-5:]):
        if word.lower() in w.PREPOSITIONS or word.lower() in w.INVESTING:
            # "for Indian shoppers" says where its customers are; "invests in Indian fintech" says where it is.
            return (None if word.lower() == "for" else found), None
        place = re.sub(r"['’]s$", "", word)
        found = found or w.NATIONALITIES.get(place.lower()) or (_country_named(place) if place != word else None)
    return found, None


@cache
def _place_named(text: str, home: str) -> tuple[str | None, str | None]:
    """Of the cities with this name, one in the company's own country is meant."""
    parts = text.split()
    for name in (" ".join(parts[start:]) for start in range(len(parts))):
        if country := _country_named(name):
            return country, None
        for place in (locate(name, home), locate(name)) if len(name) > 3 else ():
            if place.city:
                return place.country, place.region
    return None, None


def _country_named(text: str) -> str | None:
    """Codes are left out: "LA-based" is not about Laos."""
    return country_code(text) if len(text) > 3 or text in ("UK", "US", "UAE") else None
