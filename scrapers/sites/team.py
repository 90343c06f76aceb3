"""Decide which of a page's cards show the company's own people, and not its customers, advisors or products."""

import re
from collections.abc import Callable, Sequence

from scrapers.sites.cards import Card, Layout
from scrapers.sites.kinds import Kind
from scrapers.sites.page import Element, Page, marks_of
from scrapers.sites.people import has_given_name, is_department, is_outside_role, is_role
from scrapers.sites.site import Site
from scrapers.sites.vocabulary import mentions, plain_label

QUOTE_MARKUP = re.compile(r"testimon|(?<!p)review|quote|feedback|temoignage|kundenstimme|comment")
BYLINE_MARKUP = re.compile(r"(?<![a-z])(?:author|byline|post-meta|blog)")
TEAM_MARKUP = re.compile(r"team|founder|people|staff|member|equipe|equipo|leadership")
STAFF_TOO = re.compile(r"(?<!advisory )\b(?:team|founders|leadership)\b")
FOUNDER = re.compile(r"found|fond|fundad|grund|opricht|\bceo\b|geschaftsf")
EMPLOYER = re.compile(
    r"(?:\s(?:at|of|bei|chez|hos|bij|presso|von|de|en)\s|@\s?|,\s|\bC[A-Z]O\s|\s[-–|·]\s)(?=([A-Z0-9].*))"
)
OPENING_QUOTES = ('"', "“", "„", "«", "”", "‘")


def team_of(site: Site) -> list[Card]:
    """The people on whichever page shows the most. The home page counts only if no other shows more than two."""
    shown = [
        _people_on(page, kind, site) for kind in (Kind.TEAM, Kind.ABOUT, Kind.OTHER) for page in site.of_kind(kind)
    ]
    most = max(shown, key=len, default=[])
    return most if len(most) > 2 else max(most, _people_on(site.home, Kind.OTHER, site), key=len)


def _people_on(page: Page, kind: Kind, site: Site) -> list[Card]:
    layout = Layout(page)
    templates = [cards for cards in layout.templates() if _are_people(cards, kind, page)]
    people: list[Card] = []
    taken: set[Element] = set()
    names: set[str] = set()
    # One person may match several templates: by given name and by surname, or on a card and in its pop-up.
    for cards in sorted(templates, key=lambda cards: (-sum(map(_is_named, cards)), -len(cards), cards[0].position)):
        staff = _staff_among(cards, layout.sections(cards), kind, site)
        fresh = {
            (card.name, None if " " in card.name else card.role): card  # two Annas with two titles are two
            for card in reversed(staff)
            if card.name not in names and taken.isdisjoint([*card.element.iter(), *card.element.iterancestors()])
        }
        people += [card for card in fresh.values() if not is_outside_role(card.role or "")]
        taken |= {card.element for card in cards}
        names |= {part for card in fresh.values() for part in (card.name, card.name.split()[0])}
    return people


def _are_people(cards: list[Card], kind: Kind, page: Page) -> bool:
    named, titled = _share(cards, _is_named), _share(cards, _is_titled)
    if len(cards) == 1 and named:
        return bool(titled)
    if named >= 0.6 and kind != Kind.OTHER:
        return True
    if named >= 0.3:
        return titled >= 0.3 or _share(cards, lambda c: c.has_portrait or any(map(is_department, c.lines[:2]))) > 0.5
    if titled < 0.6 or _share(cards, lambda card: " " in card.name or card.has_portrait) < 0.6:
        return False
    if len(cards) == 1 and not (" " in cards[0].name and (cards[0].links_to_linkedin or _is_founder(cards[0]))):
        return False
    # Names that no list knows are still not words, and words turn up in lower case somewhere on the page.
    return _share(cards, lambda card: not page.lower_case_words.isdisjoint(card.name.split())) < 0.3


def _staff_among(cards: list[Card], headings: list[str], kind: Kind, site: Site) -> list[Card]:
    # A site may use one template for its people and, under another heading, for its values.
    peopled = {heading for card, heading in zip(cards, headings, strict=True) if _is_named(card) or _is_titled(card)}
    staff = [
        card
        for card, heading in zip(cards, headings, strict=True)
        if heading in peopled
        and card.name.replace(" ", "") not in site.brands
        and _stands_among_staff(card, heading, kind, is_alone=len(cards) == 1)
    ]
    return [] if staff and _are_customers(staff, kind, site) else staff


def _stands_among_staff(card: Card, heading: str, kind: Kind, *, is_alone: bool) -> bool:
    """By the markup round the card, and the heading over it."""
    is_marked = False
    for element in [card.element, *card.element.iterancestors()][:-2]:
        marks = marks_of(element)
        if QUOTE_MARKUP.search(marks) or (kind != Kind.TEAM and BYLINE_MARKUP.search(marks)):
            return False
        if is_marked := bool(TEAM_MARKUP.search(marks)):
            break
    if mentions(heading, "outsider_headings") and not STAFF_TOO.search(heading):
        return False
    if kind == Kind.TEAM or is_marked:
        return True
    if is_alone:
        return _is_founder(card) and (kind == Kind.ABOUT or mentions(heading, "team_headings"))
    return mentions(heading, "team_headings") or (kind == Kind.ABOUT and (_is_titled(card) or card.has_portrait))


def _are_customers(cards: list[Card], kind: Kind, site: Site) -> bool:
    """Testimonials look like a team, but they quote, and their titles name other employers."""

    def works_elsewhere(card: Card) -> bool:
        employers = EMPLOYER.findall(card.role or "")
        return any(not (site.resembles(name) or is_role(name) or is_department(name)) for name in employers)

    def quotes(card: Card) -> bool:
        return any(line.startswith(OPENING_QUOTES) for line in card.lines) or bool(card.element.xpath(".//blockquote"))

    if kind == Kind.TEAM or _share(cards, lambda card: card.links_to_linkedin and not quotes(card)) > 0.5:
        return False
    may_quote = kind == Kind.ABOUT and len(cards) > 1
    return _share(cards, works_elsewhere) > 0.5 or (not may_quote and _share(cards, quotes) > 0.5)


def _is_named(card: Card) -> bool:
    return has_given_name(card.name)


def _is_titled(card: Card) -> bool:
    return bool(card.role) or card.links_to_linkedin


def _is_founder(card: Card) -> bool:
    return bool(FOUNDER.search(plain_label(card.role or "")))


def _share(cards: Sequence[Card], test: Callable[[Card], bool]) -> float:
    return sum(map(test, cards)) / len(cards)
