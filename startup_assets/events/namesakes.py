"""Whether a headline fits what the list says of a company, beyond its name."""

import re
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple

from startup_assets.events.grammar import words as w
from startup_assets.parsing.places import country_code, locate
from startup_assets.parsing.text import words

# A company may raise a little before the day that a list gives for its founding.
FOUNDING_SLACK = timedelta(days=730)
STEM_LETTERS = 5
_SAYS_NOTHING = w.ROUND_NOUNS | w.ROUND_ADJECTIVES | w.PREPOSITIONS | w.NOT_NAMES | w.NEWS_VERBS | w.FILLER_WORDS
_BASED = re.compile(r"((?:[A-Z][\w.]+ ){0,2}[A-Z][\w.]+)[- ][Bb]ased\b")


class Evidence(NamedTuple):
    score: int = 0
    against: str | None = None
    has_description: bool = False
    # The headline says what the company does, and so does the list.
    both_describe: bool = False


def weigh(company: dict[str, Any], name: str, title: str, day: date | None) -> Evidence:
    if day and company["founded_on"] and day < company["founded_on"] - FOUNDING_SLACK:
        return Evidence(-1, "the company was founded later")
    lead, _, rest = title.partition(name)
    country, region = _place_in(lead, company["country"]) if company["country"] else (None, None)
    if country and country != company["country"]:
        return Evidence(-1, "the headline puts it in another country")
    score = int(region is not None and region == company["region"])
    if name.startswith("@") or (company["domain"] and company["domain"] in title.lower()):
        score += 2
    said = _stems(f"{lead} {rest}") if company["description"] or company["sector"] else set()
    listed = _stems(f"{company['description'] or ''} {company['sector'] or ''}") - _stems(name)
    has_description = bool(company["description"])
    return Evidence(score + len(said & listed), None, has_description, has_description and len(said) > 1)


def _stems(text: str) -> set[str]:
    meaningful = (word for word in words(text).split() if word not in _SAYS_NOTHING and word.isalpha())
    return {word.removesuffix("s")[:STEM_LETTERS] for word in meaningful if len(word) > 2}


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
