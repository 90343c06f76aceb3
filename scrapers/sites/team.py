"""Decide which of a page's cards show the company's own people, and not its customers, advisors or products."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from scrapers.sites.cards import Card, Layout
from scrapers.sites.headings import introduces_team, is_over_outsiders, speaks_of_team
from scrapers.sites.kinds import Kind
from scrapers.sites.page import Element, Page, marks_of
from scrapers.sites.people import has_given_name, is_department, is_outside_role, is_role
from scrapers.sites.site import Site
from scrapers.sites.vocabulary import plain_label

QUOTE_MARKUP = re.compile(r"testimon|(?<!p)review|quote|feedback|temoignage|kundenstimme|comment")
BYLINE_MARKUP = re.compile(r"(?<![a-z])(?:author|byline|post-meta|blog)")
TEAM_MARKUP = re.compile(r"team|founder|people|staff|member|equipe|equipo|leadership")
FOUNDER = re.compile(r"found|fond|fundad|grund|opricht|\bceo\b|geschaftsf")
MOST_TESTIMONIALS = 12
COFOUNDER = re.compile(r"\bco ?f[ou]+nd|mitgrunder|\bcto\b")
EMPLOYER = re.compile(
    r"(?:\s(?:at|of|bei|chez|hos|bij|presso|von|de|en)\s|@\s?|,\s|\bC[A-Z]O\s|\s[-–|·]\s)(?=([A-Z0-9].*))"
)
WORD_ENDING = re.compile(r"\w{3}(?:tions?|ments?|ity|ness|ive|ence|ship|ogy|ful|ous|ized|able|ics)\b")


def team_of(site: Site) -> list[Card]:
    """The people on whichever page shows the most. Home and contact pages count if no other shows more than two."""
    shown = [
        _people_on(page, kind, site) for kind in (Kind.TEAM, Kind.ABOUT, Kind.OTHER) for page in site.of_kind(kind)
    ]
    most = max(shown, key=len, default=[])
    if len(most) <= 2:
        most = max(most, _people_on(site.home, Kind.OTHER, site), key=len)
    for page in site.of_kind(Kind.CONTACT) if len(most) <= 2 else ():
        if len(people := _people_on(page, Kind.ABOUT, site)) > 2:  # one or two are only whom to ask
            most = people
    return most


def _people_on(page: Page, kind: Kind, site: Site) -> list[Card]:
    layout = Layout(page)
    people: list[Card] = []
    taken: set[Element] = set()
    names: set[str] = set()
    # One person may match several templates: by given name and by surname, or on a card and in its pop-up.
    for cards in sorted(
        layout.templates(), key=lambda each: (-sum(map(_is_named, each)), -len(each), each[0].position)
    ):
        are_people = _are_people(cards, kind, page)
        if not are_people and len(cards) == 1:
            continue
        headings = dict(zip(cards, layout.sections(cards), strict=True))
        introduced = [
            card
            for card, heading in headings.items()
            if introduces_team(heading) or (kind == Kind.TEAM and not heading)
        ]
        if not are_people:
            cards = introduced if _may_be_people(introduced, page) else []
        fresh = {
            (card.name, None if " " in card.name else card.role): card  # two Annas with two titles are two
            for card in reversed(_staff_among(cards, headings, set(introduced), kind, site))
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
        return titled >= 0.3 or _share(cards, lambda card: card.has_portrait or _has_department(card)) > 0.5
    if titled < 0.6 or _share(cards, lambda card: " " in card.name or card.has_portrait) < 0.6:
        return False
    if len(cards) == 1 and not (" " in cards[0].name and (cards[0].links_to_linkedin or _is_founder(cards[0]))):
        return False
    return not _are_words(cards, page)


def _may_be_people(cards: list[Card], page: Page) -> bool:
    """Under "Meet the team", full names need no job titles and no place in a list of names."""

    def is_presented(card: Card) -> bool:
        is_pictured = card.has_photo and not any(line.startswith(("We ", "Our ")) for line in card.after)
        return " " in card.name and (is_pictured or card.has_biography or _has_department(card) or _is_titled(card))

    return len(cards) > 1 and _share(cards, is_presented) >= 0.6 and not _are_words(cards, page)


def _are_words(cards: list[Card], page: Page) -> bool:
    """Names that no list knows are still not words, which turn up in lower case on the page or end as words do."""
    return (
        _share(cards, lambda c: bool(page.lower_case_words & set(c.name.split()) or WORD_ENDING.search(c.name))) >= 0.3
    )


def _staff_among(
    cards: list[Card], headings: Mapping[Card, str], introduced: set[Card], kind: Kind, site: Site
) -> list[Card]:
    if not cards:
        return []
    # A site may use one template for its people and, under another heading, for its values.
    peopled = {headings[card] for card in cards if _is_named(card) or _is_titled(card) or card in introduced}
    are_titled, speak_for_themselves = _share(cards, _is_titled) > 0.5, _look_like_founders(cards)

    def is_staff(card: Card) -> bool:
        heading, markup = headings[card], _markup_round(card, kind)
        if heading not in peopled or is_over_outsiders(heading):
            return False
        if card.is_a_post or card.name.replace(" ", "") in site.brands:
            return False
        if markup == "other":  # themes lend their testimonial sliders to the team
            return introduces_team(heading) and len(cards) > 1 and not card.quotes
        if kind == Kind.TEAM or markup == "team":
            return True
        if len(cards) == 1:
            return _is_founder(card) and (kind == Kind.ABOUT or speaks_of_team(heading))
        is_shown = kind == Kind.ABOUT and (_is_titled(card) or card.has_portrait or are_titled)
        return is_shown or speak_for_themselves or speaks_of_team(heading)

    staff = list(filter(is_staff, cards))
    return [] if staff and _are_customers(staff, introduced, kind, site) else staff


def _look_like_founders(cards: list[Card]) -> bool:
    """Under a slogan, a team still shows by a founder among its titles, and by faces with nothing to testify."""

    def is_presented(card: Card) -> bool:
        return card.links_to_linkedin or card.has_biography or (card.has_photo and not card.prose)

    return _hold_a_cofounder(cards) and _share(cards, lambda card: _is_titled(card) and is_presented(card)) > 0.5


def _markup_round(card: Card, kind: Kind) -> Literal["team", "other"] | None:
    """What the nearest element with a telling name calls the card."""
    for element in [card.element, *card.element.iterancestors()][:-2]:
        marks = marks_of(element)
        if QUOTE_MARKUP.search(marks) or (kind != Kind.TEAM and BYLINE_MARKUP.search(marks)):
            return "other"
        if TEAM_MARKUP.search(marks):
            return "team"
    return None


def _are_customers(cards: list[Card], introduced: set[Card], kind: Kind, site: Site) -> bool:
    """Testimonials look like a team, but they quote, and their titles name other employers."""

    def works_elsewhere(card: Card) -> bool:
        employers = EMPLOYER.findall(card.role or "")
        return any(not (site.resembles(name) or is_role(name) or is_department(name)) for name in employers)

    if _share(cards, lambda card: card.links_to_linkedin and not card.quotes) > 0.5:
        return False
    quote, are_outside = _share(cards, lambda card: card.quotes) > 0.5, _share(cards, works_elsewhere) > 0.5
    if kind == Kind.TEAM:  # which may be the page of a product for teams
        return (quote and are_outside) or (len(cards) == 1 and cards[0] not in introduced and (quote or are_outside))
    if len(cards) > 1 and _share(cards, lambda card: card in introduced or _markup_round(card, kind) == "team") > 0.5:
        return are_outside and (quote or not introduced)  # staff have mottoes and former employers, but seldom both
    are_own_words = _hold_a_cofounder(cards) or _share(cards, lambda card: card.is_signed) <= 0.5
    has_mottoes = len(cards) > MOST_TESTIMONIALS or (kind == Kind.ABOUT and len(cards) > 1 and are_own_words)
    return are_outside or (quote and not has_mottoes)


def _hold_a_cofounder(cards: list[Card]) -> bool:
    return any(COFOUNDER.search(plain_label(card.role or "")) for card in cards)


def _has_department(card: Card) -> bool:
    return any(map(is_department, card.lines[:2]))


def _is_named(card: Card) -> bool:
    return has_given_name(card.name)


def _is_titled(card: Card) -> bool:
    return bool(card.role) or card.links_to_linkedin


def _is_founder(card: Card) -> bool:
    return bool(FOUNDER.search(plain_label(card.role or "")))


def _share(cards: Sequence[Card], test: Callable[[Card], bool]) -> float:
    return sum(map(test, cards)) / len(cards)
