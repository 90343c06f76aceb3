"""Where a company is, by weighing every sign that its pages give. A tie gives no answer."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from scrapers.sites import gazetteer, numbers
from scrapers.sites.kinds import Kind
from scrapers.sites.page import Page
from scrapers.sites.site import Site
from scrapers.sites.vocabulary import plain_label

Sign = tuple[str, str, float]  # the country, what was seen, and its weight

# Sold the world over for how they read.
VANITY_ENDINGS = frozenset(
    {
        "ai",
        "io",
        "co",
        "me",
        "ly",
        "tv",
        "fm",
        "so",
        "sh",
        "to",
        "gg",
        "cc",
        "ws",
        "im",
        "vc",
        "la",
        "ml",
        "am",
        "gl",
        "st",
        "do",
        "ac",
        "ag",
        "is",
        "id",
        "re",
        "rs",
        "md",
    }
)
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
    "pl": "PL",
    "cs": "CZ",
    "ja": "JP",
    "ko": "KR",
    "tr": "TR",
}
LEGAL_FORMS = {
    "GmbH": "DE",
    "UG": "DE",
    "SAS": "FR",
    "SARL": "FR",
    "B.V.": "NL",
    "BV": "NL",
    "S.r.l.": "IT",
    "S.L.": "ES",
    "AB": "SE",
    "AS": "NO",
    "ApS": "DK",
    "Oy": "FI",
    "OÜ": "EE",
    "Inc": "US",
    "LLC": "US",
    "Ltd": "GB",
    "Pvt": "IN",
    "Private Limited": "IN",
    "Pty": "AU",
    "Pte": "SG",
    "Ltda": "BR",
    "s.r.o.": "CZ",
}
LEGAL_FORM = re.compile(rf" ({'|'.join(map(re.escape, LEGAL_FORMS))})(?!\w)")
PLACE = r"[A-ZÀ-Þ][^\W\d]+(?:[ -][A-ZÀ-Þ][^\W\d]+){0,2}"
PLACES = re.compile(PLACE)
SEAT = re.compile(
    r"(?:[Bb]ased|[Hh]eadquarter(?:s|ed)|HQ|[Ll]ocated|[Ff]ounded|[Mm]ade|[Bb]uilt|[Rr]egistered|[Ii]ncorporated|[Oo]ffices?"
    r"|Sitz|basée?|situé|sede|gevestigd|laws)\b[^.\n]{0,30}?\s(?:in|of|à|en|a|em|i)\s(?:the )?([^.\n]{3,50})"
)
POSTCODE = re.compile(r"(?<![\d.,+$€-])\b(?:\d{3} \d\d|\d\d-\d{3}|\d{4} ?[A-Z]{2}|\d{4,6}(?:-\d{3})?)\b(?![.,]?\d)")
STREET = re.compile(r" [^\n,]{0,25}\b(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Way|Parkway)\b")
YEAR = re.compile(r"(?:19|20)\d\d")
NATIONAL_POSTCODES = {
    "GB": re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b"),
    "CA": re.compile(r"\b[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d\b"),
    "AU": re.compile(r"\b(?:NSW|VIC|QLD|ACT),? \d{4}\b"),
}
OTHER_PARTIES = re.compile(
    r"h[ée]berg|hosting|hosted|hoster|\bgoogle|github,? (?:inc|b\.v)|facebook|\bmeta platforms|amazon|microsoft|vercel|netlify"
    r"|cloudflare|hubspot|stripe|mailchimp|\bovh|hetzner|linkedin (?:ireland|corp)|twitter,? in|wix\.com|webflow|aufsichtsbeh"
)
LINES_ABOUT_ANOTHER_PARTY = 5
FOOTER_LINES = 30
MOST_LINES = 1_500
ENOUGH = 1.0


def country_of(site: Site) -> str | None:
    weights: dict[tuple[str, str], float] = {}
    for country, seen, weight in _signs(site):
        weights[country, seen] = max(weight, weights.get((country, seen), 0))
    # The tenth office or phone number in a country says less than the first.
    totals: Counter[str] = Counter()
    counted: Counter[str] = Counter()
    for (country, _), weight in sorted(weights.items(), key=lambda item: -item[1]):
        totals[country] += weight * 0.8 ** counted[country]  # type: ignore[assignment]
        counted[country] += 1
    (first, best), (_, second) = [*totals.most_common(2), (None, 0), (None, 0)][:2]
    return first if best >= ENOUGH and best - second > 1e-6 else None


def own_lines(page: Page) -> list[str]:
    """Without what a legal page says of its hosting provider and other suppliers, whose addresses it must give."""
    lines, skip = [], 0
    for line in page.lines[:MOST_LINES]:
        skip = LINES_ABOUT_ANOTHER_PARTY if OTHER_PARTIES.search(line.lower()) else skip - 1
        if skip <= 0:
            lines.append(line)
    return lines


def registry_numbers_of(site: Site) -> list[str]:
    legal = [line for page in site.of_kind(Kind.IMPRINT, Kind.POLICY) for line in own_lines(page)]
    contact = [line for page in site.of_kind(Kind.CONTACT) for line in page.lines[:MOST_LINES]]
    return numbers.registry_numbers("\n".join([*site.home.lines[-FOOTER_LINES:], *legal, *contact]))


def _signs(site: Site) -> Iterator[Sign]:
    ending = site.home.address.host.rpartition(".")[2]
    country = "GB" if ending == "uk" else ending.upper()
    if ending not in VANITY_ENDINGS and country in _country_codes():
        yield country, "domain", 4
    language, _, region = site.home.root.get("lang", "").lower().partition("-")
    spoken_in = region.upper() if region and language != "en" else LANGUAGE_HOMES.get(language, "")
    if spoken_in in _country_codes():
        yield spoken_in, "language", 1.5
    for number in registry_numbers_of(site):
        yield number[:2], "registry number", 6
    for page in site.all_pages:
        yield from _declared(page)

    seen: set[str] = set()
    for lines, weight, holds_addresses in _passages(site):
        fresh = [line for line in lines if line not in seen]
        seen.update(fresh)
        text = "\n".join(fresh)
        signs = [
            *_numbers_in(text),
            *_seats_in(text),
            *_addresses_in(text),
            *(_places_in(fresh) if holds_addresses else ()),
        ]
        yield from ((country, what, strength * weight) for country, what, strength in signs)


def _passages(site: Site) -> Iterator[tuple[list[str], float, bool]]:
    """Lines, how far they are to be believed, and whether a bare place name in them is likely the company's."""
    yield site.home.lines[-FOOTER_LINES:], 1, True
    yield from ((own_lines(page), 1.5, True) for page in site.of_kind(Kind.IMPRINT))
    yield from ((page.lines[:MOST_LINES], 1, True) for page in site.of_kind(Kind.CONTACT))
    yield [site.home.title, site.home.meta.get("description", "")], 0.8, True
    yield from ((page.lines[:MOST_LINES], 0.8, False) for page in (site.home, *site.of_kind(Kind.ABOUT, Kind.TEAM)))
    yield from ((own_lines(page), 0.7, False) for page in site.of_kind(Kind.POLICY))
    yield from ((page.lines[:MOST_LINES], 0.4, True) for page in site.of_kind(Kind.CAREERS))


def _declared(page: Page) -> Iterator[Sign]:
    for thing in page.things:
        if country := thing.get("addressCountry"):
            name = str(country.get("name") if isinstance(country, dict) else country)[:60]
            if (
                code := name.upper()
                if name.upper() in _country_codes()
                else gazetteer.countries().get(plain_label(name))
            ):
                yield code, "structured address", 5
        if "telephone" in thing:
            yield from _numbers_in(str(thing["telephone"]))
    for href in page.root.xpath("//a/@href[starts-with(., 'tel:+') or contains(., '//wa.me/')]"):
        yield from _numbers_in(href.replace("wa.me/", "+"))


def _numbers_in(text: str) -> Iterator[Sign]:
    yield from ((country, f"phone {number}", 3) for country, number in numbers.phones(text))
    yield from ((country, "VAT number", 5) for country in numbers.vat_countries(text))


def _seats_in(text: str) -> Iterator[Sign]:
    for match in SEAT.finditer(text):
        weight = 4 if re.match("head|hq|sitz|regist|incorp", match[0].lower()) else 3
        if places := [
            place for name in PLACES.findall(match[1])[:3] if (place := _place(name, gazetteer.LARGE_CITY // 2))
        ]:
            yield places[0][0], f"seat in {places[0][1]}", weight


def _addresses_in(text: str) -> Iterator[Sign]:
    for country, pattern in NATIONAL_POSTCODES.items():
        yield from ((country, f"postcode {code}", 3) for code in pattern.findall(text))
    for match in POSTCODE.finditer(text):
        before, after = text[max(0, match.start() - 40) : match.start()], text[match.end() : match.end() + 60]
        if len(match[0]) == 5 and _us_state_at_end().search(before):
            yield "US", f"postcode {match[0]}", 3.5
        elif not YEAR.fullmatch(match[0]) and not STREET.match(after):
            following = PLACES.findall(after)[:3] if re.match(r"[ ,\n-]{1,3}[A-ZÀ-Þ]", after) else []
            named = [code for name in following if (code := gazetteer.countries().get(plain_label(name)))]
            towns = [
                place[0]
                for name in (*following[:1], *PLACES.findall(before.rpartition("\n")[2])[-1:])
                if (place := _place(name, 0))
            ]
            if named or towns:
                yield (named or towns)[0], f"postcode {match[0]}", 3.5 if named else 2.5


def _places_in(lines: list[str]) -> Iterator[Sign]:
    for line in lines:
        if len(line) > 160:
            continue
        yield from ((LEGAL_FORMS[form], "legal form", 1.5) for form in LEGAL_FORM.findall(line))
        if (state := re.search(r"[a-z], ([A-Z]{2})\b", line)) and state[1] in gazetteer.us_states():
            yield "US", f"state {state[1]}", 2
            continue
        for name in PLACES.findall(line):
            if place := _place(name, gazetteer.MAJOR_CITY):
                yield place[0], f"mention of {place[1]}", 1.5 if place[1] in gazetteer.countries() else 1


def _place(written: str, least_population: int) -> tuple[str, str] | None:
    """The country, US state or city that capitalised words name."""
    name = plain_label(written)
    if country := gazetteer.countries().get(name):
        return country, name
    if written in gazetteer.us_states().values():
        return "US", name
    country, population = gazetteer.cities().get(name, ("", -1))
    return (country, name) if population >= least_population else None


@cache
def _country_codes() -> frozenset[str]:
    return frozenset(gazetteer.countries().values())


@cache
def _us_state_at_end() -> re.Pattern[str]:
    states = gazetteer.us_states()
    return re.compile(rf"\b(?:{'|'.join([*states, *states.values()])})[,.]?[\s-]+$")
