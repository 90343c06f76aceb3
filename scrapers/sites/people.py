"""Tell a person's name and a job title from other short texts."""

import re
from functools import lru_cache

from scrapers.sites.vocabulary import mentions, plain_label, terms

LONGEST_NAME = 60
LONGEST_ROLE = 90
PARTICLES = frozenset(
    {"af", "al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la", "le"}
)
PARTICLES |= {"ten", "ter", "van", "von", "y"}
HONORIFICS = re.compile(
    r"\b(?:Prof|Dr|Dipl|Ing|Mag|Mr|Mrs|Ms|Ir|Drs|Dott|Ph\.?D|M\.?Sc|B\.?Sc|MBA|Jr|Sr|rer|nat|med)\b[.-]*"
)
AFTER_NAME = re.compile(r"\s[-–—|/·•]\s|[,:|]")
NICKNAME_OR_EMOJI = re.compile(
    r"\([^()]*\)|[\"“„][^\"“”]*[\"”“]|[\u200b-\u200d\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]"
)
NAME_WORD = re.compile(r"[^\W\d_]+(?:[-'’.][^\W\d_]+)*\.?")
ROLE_ENDING = re.compile(
    r"(?:manager|engineer|developer|designer|consultant|entwickler|leiter|leitung|berater|grunder|fuhrer|techniker"
    r"|ingenieur|informatiker|architekt|referent|kaufmann|kauffrau|ontwikkelaar|utvecklare|utvikler|udvikler|leder"
    r"|sjef|chef|konsult|konsulent|radgiver|ansvarig|ansvarlig|ingenior|ingenjor|johtaja|paallikko|kehittaja)(?:in)?\b"
)
SALES_TALK = re.compile(r"^(?:for|with|from|to) |\b(?:you|your|we)\b")
OUTSIDE_ROLE = re.compile(r"\b(?:advis[oe]r|investor|board member|(?:member|chair\w*) of the board|mentor|beirat)\b")


@lru_cache(maxsize=4096)
def name_in(text: str) -> str | None:
    """The name with which a text begins, in plain form, if it is shaped like one."""
    head = AFTER_NAME.split(HONORIFICS.sub("", NICKNAME_OR_EMOJI.sub("", text)).strip(" ,"), maxsplit=1)[0]
    words = head.split()
    if not 1 <= len(words) <= 5 or not 2 <= len(head) <= LONGEST_NAME or not all(map(NAME_WORD.fullmatch, words)):
        return None
    name = plain_label(head)
    capitalised = all(not word[0].islower() or word in PARTICLES for word in words) and not words[-1][0].islower()
    if not name or not (capitalised or (len(words) <= 2 and has_given_name(name) and head.islower())):
        return None
    rest = " ".join(word for word in name.split() if word not in PARTICLES)
    return None if is_role(head) or mentions(rest, "not_names") or mentions(rest, "departments") else name


def has_given_name(name: str) -> bool:
    return not terms("given_names").isdisjoint(name.split()[:2])


@lru_cache(maxsize=4096)
def is_role(text: str) -> bool:
    words = plain_label(text) if len(text) <= LONGEST_ROLE else ""
    is_title_like = words.count(" ") < 10 and not SALES_TALK.search(words)
    return is_title_like and (mentions(words, "roles") or bool(ROLE_ENDING.search(words)))


def is_department(text: str) -> bool:
    return len(text) <= 40 and mentions(plain_label(text), "departments")


def is_outside_role(text: str) -> bool:
    words = plain_label(text)
    return bool(OUTSIDE_ROLE.search(words)) and not re.search(r"founder|\bc[a-z]o\b", words)
