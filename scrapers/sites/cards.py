"""Find a page's repeating templates: texts shaped like names that sit in the same place of their cards."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from scrapers.sites.page import Element, Page, text_of
from scrapers.sites.people import LONGEST_ROLE, has_given_name, is_role, name_in
from scrapers.sites.vocabulary import plain

HEADINGS = ("h1", "h2", "h3", "h4")
LONGEST_CARD = 2_500
LONGEST_LABEL = 25
MOST_NAMES = 1_500
_TEXTS = etree.XPath("//body//text()[normalize-space()]")


@dataclass(frozen=True, eq=False)
class Card:
    name: str
    element: Element
    position: int  # of the name among the page's texts
    lines: list[str]
    role: str | None
    links_to_linkedin: bool

    @property
    def has_portrait(self) -> bool:
        return any(each.tag == "img" or "url(" in each.get("style", "") for each in self.element.iter())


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
            if "nav" not in path and "footer" not in path:
                groups[(*path, *element.get("class", "").split()[:1])].setdefault(element, (position, name))
                for ancestor in lineage if has_given_name(name) else ():
                    people_under[ancestor].add(name.split()[0])
        for members in groups.values():
            held = Counter(ancestor for element in members for ancestor in element.iterancestors())
            shared = {each for each, count in held.items() if count > 1 or len(people_under[each]) > 1}
            yield [self._card(self._widest(element, shared), *members[element]) for element in members]

    def sections(self, template: list[Card]) -> list[str]:
        """For each card, the words of the last heading before it that is not part of a card."""
        inside = {each for card in template for each in card.element.iter(*HEADINGS)} if len(template) > 1 else set()
        outside = [(position, words) for position, heading, words in self._headings if heading not in inside]
        outside.insert(0, (-1, ""))
        return [outside[bisect_left(outside, (card.position, "")) - 1][1] for card in template]

    @cached_property
    def _headings(self) -> list[tuple[int, Element, str]]:
        """Each with the short texts beside it, such as a label above it."""
        found: dict[Element, tuple[int, Element, str]] = {}
        for position, owner in enumerate(self.owners):
            heading = owner if owner.tag in HEADINGS else next(owner.iterancestors(*HEADINGS), None)
            if heading is None or heading in found or self._is_about_a_person(position):
                continue
            beside = range(max(0, position - 2), min(position + 2, len(self.texts)))
            labels = [self.texts[at] for at in beside if len(self.texts[at]) < LONGEST_LABEL and not self._is_link(at)]
            found[heading] = position, heading, plain(" ".join([text_of(heading)[:200], *labels]))
        return list(found.values())[:MOST_NAMES]

    def _is_about_a_person(self, position: int) -> bool:
        """Names, and the titles under them, are often set as headings."""
        above, text = (self.texts[at][:LONGEST_ROLE] for at in (position - 1, position))
        return has_given_name(name_in(text) or "") or (is_role(text) and name_in(above) is not None)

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
        near = range(max(0, position - 2), min(position + 8, len(self.texts)))
        before = [self.texts[at] for at in near if at < position and self.owners[at] in inside]
        after = [self.texts[at] for at in near if at > position and self.owners[at] in inside]
        # Where cards have no element of their own, the title simply follows the name.
        following = after[:3] or ([] if before else self.texts[position + 1 : position + 2])
        role = next(filter(is_role, [self.texts[position], *following, *before[-1:]]), None)
        links_to_linkedin = any("linkedin.com/in/" in anchor.get("href", "") for anchor in element.iter("a"))
        return Card(name, element, position, [*before, *after], role, links_to_linkedin)
