"""Tell from a link's address and words which kind of page it leads to."""

import re
from enum import StrEnum
from functools import cache, lru_cache

from scrapers.sites.page import Address
from scrapers.sites.vocabulary import plain_label, terms

LANGUAGE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2})?")
NOT_A_PAGE = re.compile(r"\.(?:pdf|jpe?g|png|gif|webp|svg|zip|gz|mp[34]|docx?|xlsx?|pptx?|xml|rss|json|txt)$")
LONGEST_LABEL = 40


class Kind(StrEnum):
    """Each has its words in `words/KIND_pages.txt`."""

    TEAM = "team"
    ABOUT = "about"
    CONTACT = "contact"
    IMPRINT = "imprint"
    POLICY = "policy"
    BLOG = "blog"
    NEWS = "news"
    CAREERS = "careers"
    OTHER = "other"  # read only for its footer, when a site has no page about itself


# Names such as "About Acme", "the-acme-team" and "News & Blog" are in no list.
PATTERNS = {
    Kind.ABOUT: re.compile(r"(?:about|ue?ber|a propos|sobre|acerca de|om) "),
    Kind.TEAM: re.compile(
        r"meet (?:the|our) |(?:the|our) \w+ team$|(?:team|leadership) (?:and )?(?:advisors|board|page)$"
    ),
    Kind.CAREERS: re.compile(r"(?:careers|jobs|work at|werken bij|karriere) "),
    Kind.CONTACT: re.compile(r"(?:contact|kontakt) "),
    Kind.BLOG: re.compile(r".*\bblogs?\b"),
}
# Below these, `team` is a tag or a product plan.
SECTIONS_OF_OTHER_THINGS = frozenset(
    {"tag", "tags", "category", "categories", "author", "authors", "docs", "product", "products", "features", "pricing"}
    | {"solutions", "services", "use-cases", "blog", "post", "posts", "news", "assets"}
)


def kinds_of(address: Address, text: str = "") -> dict[Kind, float]:
    """Each kind that the page may be, with a score: path and words that agree beat either, and short paths long."""
    subdomain = address.host.partition(".")[0] if address.host.count(".") > 1 else ""
    return _kinds_of(subdomain, address.segments, text) if is_page(address) else {}


@lru_cache(maxsize=4096)
def _kinds_of(subdomain: str, path: tuple[str, ...], text: str) -> dict[Kind, float]:
    segments = without_language(path)
    by_path = kind_named(segments[-1] if segments else subdomain)
    if not SECTIONS_OF_OTHER_THINGS.isdisjoint(segments[:-1]):
        by_path = None
    scores: dict[Kind, float] = {}
    for kind, weight in ((by_path, 2.0), (kind_named(text), 1.5)):
        if kind:
            scores[kind] = scores.get(kind, -0.2 * len(segments) - 0.1 * (segments != path)) + weight
    return scores


def is_page(address: Address) -> bool:
    return not (address.segments and NOT_A_PAGE.search(address.segments[-1]))


@lru_cache(maxsize=4096)
def kind_named(label: str) -> Kind | None:
    if len(label) > LONGEST_LABEL:
        return None
    name = plain_label(label)
    if name in _kinds_by_name() or name.count(" ") > 2:
        return _kinds_by_name().get(name)
    return next((kind for kind, pattern in PATTERNS.items() if pattern.match(name)), None)


@lru_cache(maxsize=4096)
def without_language(segments: tuple[str, ...]) -> tuple[str, ...]:
    has_language = segments and LANGUAGE.fullmatch(segments[0]) and segments[0] != "om"
    return segments[1:] if has_language else segments


@cache
def _kinds_by_name() -> dict[str, Kind]:
    return {name: kind for kind in Kind if kind != Kind.OTHER for name in terms(f"{kind}_pages")}
