"""What a heading says of the people under it. It comes as plain words, with ` | ` before each label beside it."""

import re
from functools import lru_cache

from scrapers.sites.vocabulary import mentions, terms

# "Manage your team" and "Loved by founders" speak of the customer's people.
OTHERS_PEOPLE = re.compile(
    r"\b(?:your|every|any|their|votre|vos|ihr|ihre|dein|euer|tu|tuo|jouw|uw|ditt|din) [^|]*"
    r"|(?:(?<=loved by)|(?<=trusted by)|(?<=backed by)|(?<=used by)) [^|]*"
)
STAFF_TOO = re.compile(r"(?<!advisory )\b(?:team|founders|leadership)\b")
INTRODUCTION = re.compile(
    r"(?!join|why|what|contact|talk|ask|for )(?:\w+ ){0,3}"
    r"(?:team|teamet|founders|leadership|our people|equipe|equipo|grunder|fondateurs|fundadores|oprichters|tiimi)"
    r"(?: behind .*| members)?"
)
MOST_WORDS_OF_A_TITLE = 5


@lru_cache(maxsize=1024)
def is_over_outsiders(heading: str) -> bool:
    return mentions(heading, "outsider_headings") and not STAFF_TOO.search(_own(heading))


@lru_cache(maxsize=1024)
def speaks_of_team(heading: str) -> bool:
    return mentions(_own(heading), "team_headings")


@lru_cache(maxsize=1024)
def introduces_team(heading: str) -> bool:
    """A heading such as "Meet the team" promises people, where "About us" and "Our team delivers" only allow them."""
    return any(INTRODUCTION.fullmatch(part.strip()) for part in _own(heading).split("|"))


@lru_cache(maxsize=4096)
def reads_as_heading(words: str) -> bool:
    """Site builders set many a section's title in a plain `div`, so that only its words tell."""
    split = words.split()
    if not 1 < len(split) <= MOST_WORDS_OF_A_TITLE:
        return words in ("team", "founders", "advisors", "investors", "testimonials")
    return introduces_team(words) or not terms("outsider_headings").isdisjoint([split[-1], " ".join(split[-2:])])


def _own(heading: str) -> str:
    return OTHERS_PEOPLE.sub(" … ", heading)
