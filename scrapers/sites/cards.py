"""Find a page's repeating templates: texts shaped like names that sit in the same place of their cards."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from scrapers.sites.headings import reads_as_heading
from scrapers.sites.page import Element, Page, text_of
from scrapers.sites.people import LONGEST_ROLE, has_given_name, is_role, name_in
from scrapers.sites.vocabulary import plain, plain_label

HEADINGS = ("h1", "h2", "h3", "h4")
LONGEST_CARD = 2_500
LONGEST_LABEL = 25
LONGEST_TITLE = 40
SHORTEST_PROSE = 50
MOST_NAMES = 1_500
OPENING_QUOTES = ('"', "“", "„", "«", "”", "‘")
FIRST_PERSON = re.compile(r"\b(?:I|(?i:we|my|our|us|ich|wir|uns|unsere?|nous|notre|je|nuestr[oa]|ons|onze|vi))\b")
THIRD_PERSON = re.compile(r"^(?:is|was|has|ist|est) |\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
_TEXTS = etree.XPath("//body//text()[normalize-space()]")


@dataclass(frozen=True, eq=False)
class Card:
    name: str
    element: Element
    position: int  # of the name among the page's texts
    before: list[str]  # the card's texts on either side of the name
    after: list[str]
    role: str | None
    links_to_linkedin: bool

    @property
    def has_portrait(self) -> bool:
        return any(each.tag == "img" or "url(" in each.get("style", "") for each in self.element.iter())

    @property
    def has_photo(self) -> bool:
        """A portrait that cannot be an icon."""
        return any(not re.search(r"\.svg|icon|logo", image.get("src", "")) for image in self.element.iter("img"))

    @property
    def lines(self) -> list[str]:
        return [*self.before, *self.after]

    @property
    def prose(self) -> list[str]:
        return [line for line in self.lines if len(line) >= SHORTEST_PROSE and line != self.role]

    @property
    def has_biography(self) -> bool:
        given = self.name.split()[0]
        return any(THIRD_PERSON.search(line) or given in plain(line[:60]).split()[:4] for line in self.prose)

    @property
    def quotes(self) -> bool:
        """A biography follows its name. A testimonial is signed with one, or speaks in the first person."""
        if any(line.startswith(OPENING_QUOTES) for line in self.lines) or _holds(self.element, "blockquote"):
            return True
        return self.is_signed or (not self.has_biography and any(map(FIRST_PERSON.search, self.prose)))

    @property
    def is_signed(self) -> bool:
        return not self.has_biography and any(line in self.before for line in self.prose)

    @property
    def is_a_post(self) -> bool:
        return _holds(self.element, "time")


def _holds(element: Element, tag: str) -> bool:
    return next(element.iterdescendants(tag), None) is not None


class Layout:
    def __init__(self, page: Page) -> None:
        texts = _TEXTS(page.root)
        self.texts = [" ".join(text.split()) for text in texts]
        self.owners = [text.getparent().getparent() if text.is_tail else text.getparent() for text in texts]
        self._lengths: dict[Element, int] = {}

    def templates(self) -> Iterator[list[Card]]:
        """Cards, grouped by the tags that lead to their names."""
        groups: dict[tuple[str, ...], dict[Element, tuple[int, str]]] = defaultdict(dict)
        people_under: dict[Element, set[str]] = defaultdict(set)
        named = [
            (at, name) for at, text in enumerate(self.texts) if len(text) <= LONGEST_ROLE and (name := name_in(text))
        ]
        for position, name in named[:MOST_NAMES]:
            element = self.owners[position]
            lineage = [element, *element.iterancestors()]
            path = [each.tag for each in lineage]
            if "nav" not in path and (
                "footer" not in path or "article" in path or "li" in path[path.index("footer") :]
            ):
                groups[(*path, *element.get("class", "").split()[:1])].setdefault(element, (position, name))
                for ancestor in lineage if has_given_name(name) else ():
                    people_under[ancestor].add(name.split()[0])
        for members in groups.values():
            held = Counter(ancestor for element in members for ancestor in element.iterancestors())
            shared = {each for each, count in held.items() if count > 1 or len(people_under[each]) > 1}
            yield [self._card(self._widest(element, shared), *members[element]) for element in members]

    def sections(self, template: list[Card]) -> list[str]:
        """For each card, the words of the last heading before it that is not part of a card."""
        inside = {each for card in template for each in card.element.iter()} if len(template) > 1 else set()
        outside = [(position, words) for position, heading, words in self._headings if heading not in inside]
        outside.insert(0, (-1, ""))
        return [outside[bisect_left(outside, (card.position, "")) - 1][1] for card in template]

    @cached_property
    def _headings(self) -> list[tuple[int, Element, str]]:
        """Each with the short texts beside it, such as a label above it."""
        found: dict[Element, tuple[int, Element, str]] = {}
        for position, owner in enumerate(self.owners):
            heading = owner if owner.tag in HEADINGS else next(owner.iterancestors(*HEADINGS), None)
            if heading is None and self._is_a_title(position):
                heading = owner
            if heading is None or heading in found or self._is_about_a_person(position):
                continue
            beside = range(max(0, position - 2), min(position + 2, len(self.texts)))
            labels = [self.texts[at] for at in beside if self._is_a_label(at, position)]
            found[heading] = position, heading, " | ".join(map(plain_label, [text_of(heading)[:200], *labels]))
        return list(found.values())[:MOST_NAMES]

    def _is_a_label(self, position: int, heading: int) -> bool:
        heads_another_section = position < heading - 1 and self.owners[position].tag in HEADINGS
        return len(self.texts[position]) < LONGEST_LABEL and not heads_another_section and not self._is_link(position)

    def _is_a_title(self, position: int) -> bool:
        text = self.texts[position]
        reads_so = len(text) <= LONGEST_TITLE and reads_as_heading(plain_label(text))
        return reads_so and not is_role(text) and not self._is_link(position)

    def _is_about_a_person(self, position: int) -> bool:
        """Names, and the titles under them, are often set as headings."""
        above, text = (self.texts[at][:LONGEST_ROLE] for at in (position - 1, position))
        name, below = name_in(text) or "", "".join(self.texts[position + 1 : position + 2])
        return (
            has_given_name(name) or (" " in name and is_role(below)) or (is_role(text) and name_in(above) is not None)
        )

    def _is_link(self, position: int) -> bool:
        return (
            self.owners[position].tag == "a" or next(self.owners[position].iterancestors("a", "nav"), None) is not None
        )

    def _widest(self, element: Element, shared: set[Element]) -> Element:
        """The widest element that holds this name and no other person's."""
        for ancestor in element.iterancestors():
            if ancestor in shared or ancestor.tag in ("body", "main", "section"):
                break
            if ancestor not in self._lengths:
                self._lengths[ancestor] = len(text_of(ancestor))
            if self._lengths[ancestor] > LONGEST_CARD:
                break
            element = ancestor
        return element

    def _card(self, element: Element, position: int, name: str) -> Card:
        inside = set(element.iter())
        near = range(max(0, position - 3), min(position + 8, len(self.texts)))
        before = [self.texts[at] for at in near if at < position and self.owners[at] in inside]
        after = [self.texts[at] for at in near if at > position and self.owners[at] in inside]
        # Where cards have no element of their own, the title simply follows the name.
        following = after[:3] or ([] if before else self.texts[position + 1 : position + 2])
        role = next(filter(is_role, [self.texts[position], *following, *before[-1:]]), None)
        links_to_linkedin = any("linkedin.com/in/" in anchor.get("href", "") for anchor in element.iter("a"))
        return Card(name, element, position, before, after, role, links_to_linkedin)
