"""Where a company is, by weighing every sign that its pages give. A tie gives no answer."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scrapers.sites import gazetteer, numbers
from scrapers.sites.addresses import Sign, addresses_in, places_in, seats_in
from scrapers.sites.kinds import Kind
from scrapers.sites.page import Page
from scrapers.sites.site import Site
from scrapers.sites.vocabulary import mentions, plain, terms

LANGUAGE_HOMES = {
    "de": "DE",
    "fr": "FR",
    "it": "IT",
    "nl": "NL",
    "sv": "SE",
    "da": "DK",
    "nb": "NO",
    "no": "NO",
    "fi": "FI",
    "es": "ES",
    "pl": "PL",
    "cs": "CZ",
    "ja": "JP",
    "ko": "KR",
    "tr": "TR",
}
PHONE_LINKS = ("tel:+", "https://wa.me/")
EMAIL_DOMAIN = re.compile(r"@([\w-]+)(?:\.com?)?\.([a-z]{2})\b(?!\.\w)")
ABOUT_THE_PUBLISHER = re.compile(r"editeur|edite par|publisher|betreiber|angaben gemass|titular")
LINES_ABOUT_A_SUPPLIER = 5
MOST_CHARACTERS = 100_000
ENOUGH = 1.0
# The tenth office or phone number in a country says less than the first.
FADING = 0.8


def country_of(site: Site, registry_numbers: list[str]) -> str | None:
    signs: dict[str, dict[str, float]] = defaultdict(dict)
    for country, seen, weight in _signs(site, registry_numbers):
        signs[country][seen] = max(weight, signs[country].get(seen, 0))
    totals = {
        country: round(sum(weight * FADING**rank for rank, weight in enumerate(sorted(seen.values())[::-1])), 6)
        for country, seen in signs.items()
    }
    leaders = [country for country, total in totals.items() if total == max(ENOUGH, *totals.values())]
    return leaders[0] if len(leaders) == 1 else None


def _first_lines(page: Page) -> list[str]:
    return page.text[:MOST_CHARACTERS].split("\n")


def _own_lines(page: Page) -> list[str]:
    """Without what a legal page says of its hosting provider and other suppliers, whose addresses it must give."""
    lines, skip = [], 0
    for line in _first_lines(page):
        words = plain(line)
        if mentions(words, "suppliers"):
            skip = LINES_ABOUT_A_SUPPLIER
        else:
            skip = 0 if ABOUT_THE_PUBLISHER.search(words) else skip - 1
        if skip <= 0:
            lines.append(line)
    return lines


def registry_numbers_of(site: Site) -> list[str]:
    legal = [line for page in site.of_kind(Kind.IMPRINT, Kind.POLICY) for line in _own_lines(page)]
    contact = [line for page in site.of_kind(Kind.CONTACT) for line in _first_lines(page)]
    return numbers.registry_numbers("\n".join([*site.home.footer, *legal, *contact]))


def _signs(site: Site, registry_numbers: list[str]) -> Iterator[Sign]:
    if country := _country_of_ending(site.home.address.host.rpartition(".")[2]):
        yield country, "domain", 4
    language, _, region = site.home.root.get("lang", "").lower().partition("-")
    spoken_in = region.upper() if region and language != "en" else LANGUAGE_HOMES.get(language, "")
    if spoken_in in gazetteer.country_codes():
        yield spoken_in, "language", 1.5
    for number in registry_numbers:
        yield number[:2], "registry number", 6
    for page in site.all_pages:
        yield from _declared(page)

    seen: set[str] = set()
    for lines, weight, holds_addresses in _passages(site):
        fresh = [line for line in lines if line not in seen]
        seen.update(fresh)
        text = "\n".join(fresh)
        signs = [*_numbers_in(text), *seats_in(text), *addresses_in(text), *places_in(fresh if holds_addresses else [])]
        yield from ((country, what, strength * weight) for country, what, strength in signs)
        for name, ending in EMAIL_DOMAIN.findall(text):
            if (
                not site.home.address.host.endswith(ending)
                and site.resembles(name)
                and (country := _country_of_ending(ending))
            ):
                yield country, "e-mail address", 2


def _country_of_ending(ending: str) -> str | None:
    country = "GB" if ending == "uk" else ending.upper()
    return country if ending not in terms("vanity_domains") and country in gazetteer.country_codes() else None


def _passages(site: Site) -> Iterator[tuple[list[str], float, bool]]:
    """Lines, how far they are to be believed, and whether a bare place name in them is likely the company's."""
    yield site.home.footer, 1, True
    yield from ((_own_lines(page), 1.5, True) for page in site.of_kind(Kind.IMPRINT))
    yield from ((_first_lines(page), 1, True) for page in site.of_kind(Kind.CONTACT))
    yield [site.home.title, site.home.meta.get("description", "")], 0.8, True
    yield from ((_first_lines(page), 0.8, False) for page in (site.home, *site.of_kind(Kind.ABOUT, Kind.TEAM)))
    yield from ((_own_lines(page), 0.7, False) for page in site.of_kind(Kind.POLICY))
    yield from ((_first_lines(page), 0.4, True) for page in site.of_kind(Kind.CAREERS))


def _declared(page: Page) -> Iterator[Sign]:
    for thing in page.things:
        if country := thing.get("addressCountry"):
            name = str(country.get("name") if isinstance(country, dict) else country)[:60]
            code = name.upper() if name.upper() in gazetteer.country_codes() else gazetteer.country_named(name)
            if code:
                yield code, "structured address", 5
        if "telephone" in thing:
            yield from _numbers_in(str(thing["telephone"]))
    for href in [href for href, _ in page.anchors if href.startswith(PHONE_LINKS)][:20]:
        yield from _numbers_in(href.replace("wa.me/", "+"))


def _numbers_in(text: str) -> Iterator[Sign]:
    yield from ((country, f"phone {number}", 3) for country, number in numbers.phones(text))
    yield from ((country, "VAT number", 5) for country in numbers.vat_countries(text))
