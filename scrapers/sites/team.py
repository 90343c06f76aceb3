"""Count a team by its repeating template: names that sit in the same place of cards with a job title or a portrait."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree

from scrapers.sites.kinds import Kind
from scrapers.sites.page import Element, Page, marks_of, text_of
from scrapers.sites.people import LONGEST_ROLE, has_given_name, is_department, is_outside_role, is_role, name_in
from scrapers.sites.site import Site
from scrapers.sites.vocabulary import mentions, plain, plain_label

HEADINGS = ("h1", "h2", "h3", "h4")
LONGEST_CARD = 2_500
MOST_NAMES = 1_500
MENUS = frozenset({"nav", "footer", "button", "form", "head"})
QUOTED = re.compile(r"testimon|review|quote|feedback|temoignage|kundenstimme|comment")
BYLINED = re.compile(r"(?<![a-z])(?:author|byline|post-meta|blog)")
TEAM_MARK = re.compile(r"team|founder|people|staff|member|equipe|equipo|leadership")
EMPLOYER = re.compile(r"(?:\s(?:at|of|bei|chez|hos|bij|presso|von|de|en)\s|@\s?|,\s|\s[-–|·]\s)([A-Z0-9].*)")
OPENING_QUOTES = ('"', "“", "„", "«", "”", "‘")
_TEXTS = etree.XPath("//body//text()[normalize-space()]")


@dataclass
class Card:
    name: str
    element: Element
    lines: list[str]
    position: int
    role: str | None = None
    profiles: set[str] = field(default_factory=set)

    @property
    def has_portrait(self) -> bool:
        return any(each.tag == "img" or "url(" in each.get("style", "") for each in self.element.iter())


def team_of(site: Site) -> list[Card]:
    """The people on whichever page shows the most."""
    found = [_people_on(page, site, Kind.TEAM) for page in site.of_kind(Kind.TEAM)]
    found += [_people_on(page, site, Kind.ABOUT) for page in site.of_kind(Kind.ABOUT)]
    best = max(found, key=len, default=[])
    return best if len(best) > 2 else max(best, _people_on(site.home, site, None), key=len)


def _people_on(page: Page, site: Site, kind: Kind | None) -> list[Card]:
    runs = [(_owner(text), " ".join(text.split())) for text in _TEXTS(page.root)]
    groups = [cards for cards in _templates(runs, site) if _are_people(cards, kind, page)]
    people: list[Card] = []
    taken: set[Element] = set()
    names: set[str] = set()
    for cards in sorted(groups, key=lambda cards: (-len(cards), cards[0].position)):
        staff = [card for card in cards if _section_admits(card, cards, runs, kind)]
        if _are_customers(staff, site, kind):
            continue
        # A person shown twice, as on a card and in its pop-up, counts once. Two Annas of one template are two.
        fresh = {
            (card.name, "" if " " in card.name else card.role): card
            for card in reversed(staff)
            if card.name not in names and taken.isdisjoint([card.element, *card.element.iterancestors()])
        }
        for card in fresh.values():
            if taken.isdisjoint(card.element.iterdescendants()) and not is_outside_role(card.role or ""):
                people.append(card)
        taken |= {card.element for card in staff if len(cards) > 1}
        names |= {part for card in fresh.values() for part in (card.name, card.name.split()[0])}
    return people


def _owner(text: etree._ElementUnicodeResult) -> Element:
    parent = text.getparent()
    return parent.getparent() if text.is_tail else parent


def _templates(runs: list[tuple[Element, str]], site: Site) -> Iterator[list[Card]]:
    """Cards, grouped by the tags that lead to their names."""
    groups: dict[tuple[str, ...], dict[Element, tuple[int, str]]] = defaultdict(dict)
    candidates = [
        (i, name) for i, (_, text) in enumerate(runs) if len(text) <= LONGEST_ROLE and (name := name_in(text))
    ]
    for position, name in candidates[:MOST_NAMES]:
        element = runs[position][0]
        path = (element.tag, *(each.tag for each in element.iterancestors()))
        if MENUS.isdisjoint(path) and name.replace(" ", "") not in site.brands:
            groups[(*path, *element.get("class", "").split()[:1])].setdefault(element, (position, name))
    for members in groups.values():
        holders: dict[Element, int] = defaultdict(int)
        for element in members:
            for ancestor in element.iterancestors():
                holders[ancestor] += 1
        yield [_card(element, *members[element], holders, runs) for element in members]


def _card(
    element: Element, position: int, name: str, holders: dict[Element, int], runs: list[tuple[Element, str]]
) -> Card:
    """The widest element that holds this name and no other of its template."""
    for ancestor in element.iterancestors():
        if (
            holders[ancestor] > 1
            or ancestor.tag in ("body", "main", "section")
            or len(text_of(ancestor)) > LONGEST_CARD
        ):
            break
        element = ancestor
    inside = set(element.iter())
    before = [text for owner, text in runs[max(0, position - 2) : position] if owner in inside]
    after = [text for owner, text in runs[position + 1 : position + 8] if owner in inside]
    # Where cards have no element of their own, the title simply follows the name.
    beside = (after or [text for _, text in runs[position + 1 : position + 2]])[:3]
    role = next(filter(is_role, [runs[position][1], *beside, *before[-1:]]), None)
    profiles = {href for anchor in element.iter("a") if "linkedin.com/in/" in (href := anchor.get("href", ""))}
    return Card(name, element, [*before, *after], position, role, profiles)


def _are_people(cards: list[Card], kind: Kind | None, page: Page) -> bool:
    known = sum(has_given_name(card.name) for card in cards) / len(cards)
    titled = sum(bool(card.role or card.profiles) for card in cards) / len(cards)
    if len(cards) == 1:
        return bool(titled and (known or (cards[0].profiles and " " in cards[0].name)))
    if known >= 0.6 and kind == Kind.TEAM:
        return True
    if known >= 0.3:
        return (
            titled >= 0.3 or sum(c.has_portrait or any(map(is_department, c.lines[:2])) for c in cards) > len(cards) / 2
        )
    if titled < 0.6:
        return False
    # Names that no list knows are still not words, and words turn up in lower case somewhere on the page.
    words = set(re.findall(r"(?<![\w@./-])[a-zà-ÿ]{3,}(?![\w@-]|\.\w)", page.text))
    return sum(not words.isdisjoint(card.name.split()) for card in cards) < 0.3 * len(cards)


def _section_admits(card: Card, template: list[Card], runs: list[tuple[Element, str]], kind: Kind | None) -> bool:
    """Whether the card stands among staff, going by the markup round it and the nearest heading that tells."""
    for element in (card.element, *card.element.iterancestors()):
        marks = "" if element.tag in ("body", "html") else marks_of(element)
        if QUOTED.search(marks) or (kind != Kind.TEAM and BYLINED.search(marks)):
            return False
        if TEAM_MARK.search(marks):
            is_marked = True
            break
    else:
        is_marked = False
    heading = _heading_over(card, template, runs)
    if mentions(heading, "outsider_headings") and not re.search(r"\b(?:team|founders|leadership)\b", heading):
        return False
    if kind == Kind.TEAM or is_marked or mentions(heading, "team_headings"):
        return True
    return kind == Kind.ABOUT and (len(template) > 1 or "found" in plain(card.role or ""))


def _heading_over(card: Card, template: list[Card], runs: list[tuple[Element, str]]) -> str:
    """The last heading outside the cards, with the short lines beside it, such as a label above it."""
    cards = {each.element for each in template}
    for position in range(card.position - 1, -1, -1):
        lineage = (runs[position][0], *runs[position][0].iterancestors())
        heading = next((each for each in lineage[:3] if each.tag in HEADINGS), None)
        if heading is not None and (len(template) == 1 or cards.isdisjoint(lineage)):
            labels = [
                text
                for owner, text in runs[max(0, position - 2) : position + 2]
                if len(text) < 25 and not _is_link(owner)
            ]
            return plain(" ".join([text_of(heading)[:200], *labels]))
    return ""


def _is_link(element: Element) -> bool:
    return element.tag == "a" or next(element.iterancestors("a", "nav"), None) is not None


def _are_customers(cards: list[Card], site: Site, kind: Kind | None) -> bool:
    """Testimonials look like a team, but they quote, and their titles name other employers."""
    employers = [match[1] for card in cards if (match := EMPLOYER.search(card.role or ""))]
    foreign = sum(
        not (site.resembles(name) or is_role(name) or is_department(name) or has_given_name(plain_label(name)))
        for name in employers
    )
    quoting = sum(
        any(line.startswith(OPENING_QUOTES) for line in card.lines) or card.element.find(".//blockquote") is not None
        for card in cards
    )
    return kind != Kind.TEAM and (foreign > len(cards) / 2 or (kind is None and quoting > len(cards) / 2))
