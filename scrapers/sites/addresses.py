"""The signs of a country in a piece of text: postal addresses, "based in", legal forms and bare place names."""

import re
from collections.abc import Iterator
from functools import cache

from scrapers.sites import gazetteer
from scrapers.sites.gazetteer import country_named, place_named

Sign = tuple[str, str, float]  # the country, what was seen, and its weight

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
    "s.r.o.": "CZ",
    "Ltd": "GB",
    "Inc": "US",
    "LLC": "US",
    "Pvt": "IN",
    "Private Limited": "IN",
    "Pty": "AU",
    "Pte": "SG",
    "Ltda": "BR",
}
LEGAL_FORM = re.compile(rf"(?<!Pvt)(?<!Pvt\.)(?<!Pt[ye])(?<!Pte\.) ({'|'.join(map(re.escape, LEGAL_FORMS))})(?!\w)")
CAPITALISED = re.compile(r"[A-ZÀ-Þ][^\W\d]+(?:[ -][A-ZÀ-Þ][^\W\d]+){0,2}")
IN_A_PLACE = re.compile(r" (?:in|of|à|en|a|em|i)\s(?:the )?(?=([A-ZÀ-Þ][^.\n]{1,50}))")
SEAT_WORDS = re.compile(r"\b(?:headquarter|hq|registered|incorporated|sitz|siège|sede)")
PRESENCE_WORDS = re.compile(r"\b(?:bas[eé]|located|founded|made|built|office|situé|gevestigd|laws)")
POSTCODE = re.compile(r"\d(?<![\w.,+$€-].)(?:\d\d \d\d|\d-\d{3}|\d{3} ?[A-Z]{2}|\d{3,5}(?:-\d{3})?)\b(?![.,]?\d)")
STREET = re.compile(r" [^\n,]{0,25}\b(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Way|Parkway)\b")
YEAR = re.compile(r"(?:19|20)\d\d")
NATIONAL_POSTCODE = re.compile(
    r"(?=[A-Z])\b(?:(?P<GB>[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2})"
    r"|(?P<CA>[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d)|(?P<AU>(?:NSW|VIC|QLD|ACT),? \d{4})"
    r"|(?P<CH>CH-\d{4})|(?P<AT>AT?-\d{4}(?= [A-Z]))|(?P<DE>DE?-\d{5}(?= [A-Z]))|(?P<LU>L-\d{4}(?= [A-Z])))\b"
)
NORTH_AMERICAN_PHONE = re.compile(r"\((?!555)[2-9]\d\d\) ?[2-9]\d\d-\d{4}\b|\b(?!555)[2-9]\d\d-[2-9]\d\d-\d{4}\b")
HEAD_OFFICE = re.compile(
    r"(?:H(?:eadquarters?|ead [Oo]ffice|Q|auptsitz)|Registered [Oo]ffice)[:\n]\s*(?=([\s\S]{1,90}))"
)
IN_A_FLAG = re.compile(r" in\s([🇦-🇿]{2})")
LONGEST_ADDRESS_LINE = 160


def seats_in(text: str) -> Iterator[Sign]:
    for match in re.finditer("-based", text):
        words = text[max(0, match.start() - 30) : match.start()].split()
        for name in (" ".join(words[-2:]), *words[-1:]):
            if name[:1].isupper() and (place := place_named(name, gazetteer.MAJOR_CITY)):
                yield place[0], f"seat in {place[1]}", 3
                break
    for address in HEAD_OFFICE.findall(text):
        names = CAPITALISED.findall(address)
        if place := next(filter(None, (place_named(name, gazetteer.MAJOR_CITY) for name in names)), None):
            yield place[0], f"seat in {place[1]}", 3
    for flag in IN_A_FLAG.findall(text):
        code = "".join(chr(ord(letter) - ord("🇦") + ord("A")) for letter in flag)
        if code in gazetteer.country_codes():
            yield code, "flag", 3
    for match in IN_A_PLACE.finditer(text):
        lead = text[max(0, match.start() - 45) : match.start()].rpartition("\n")[2].rpartition(". ")[2].lower()
        weight = 4 if SEAT_WORDS.search(lead) else 3 if PRESENCE_WORDS.search(lead) else 0
        names = CAPITALISED.findall(match[1])[:3] if weight else []
        if places := [place for name in names if (place := place_named(name, gazetteer.TOWN))]:
            yield places[0][0], f"seat in {places[0][1]}", weight


def addresses_in(text: str) -> Iterator[Sign]:
    for match in NATIONAL_POSTCODE.finditer(text):
        yield str(match.lastgroup), f"postcode {match[0]}", 3
    for match in POSTCODE.finditer(text):
        before, after = text[max(0, match.start() - 40) : match.start()], text[match.end() : match.end() + 60]
        if len(match[0]) == 5 and _us_state_at_end().search(before):
            yield "US", f"postcode {match[0]}", 3.5
        elif not YEAR.fullmatch(match[0]) and not STREET.match(after):
            following = CAPITALISED.findall(after)[:3] if re.match(r"[ ,\n-]{1,3}[A-ZÀ-Þ]", after) else []
            beside = [*following[:1], *CAPITALISED.findall(before.rpartition("\n")[2])[-1:]]
            if named := next(filter(None, map(country_named, following)), None):
                yield named, f"postcode {match[0]}", 3.5
            elif town := next(filter(None, map(place_named, beside)), None):
                yield town[0], f"postcode {match[0]}", 2.5


def places_in(lines: list[str]) -> Iterator[Sign]:
    """Weak signs, for the lines of a footer or a contact page."""
    for line in lines:
        if len(line) > LONGEST_ADDRESS_LINE:
            continue
        yield from ((LEGAL_FORMS[form], "legal form", 1.2) for form in LEGAL_FORM.findall(line))
        if NORTH_AMERICAN_PHONE.search(line):
            yield "US", "phone without a country code", 1.2
        if (state := re.search(r"[a-z], ([A-Z]{2})\b", line)) and state[1] in gazetteer.us_states():
            yield "US", f"state {state[1]}", 2
            continue
        for name in CAPITALISED.findall(line):
            if place := place_named(name, gazetteer.MAJOR_CITY):
                yield place[0], f"mention of {place[1]}", 1.8 if country_named(name) else 1.4


@cache
def _us_state_at_end() -> re.Pattern[str]:
    states = gazetteer.us_states()
    return re.compile(rf"\b(?:{'|'.join([*states, *states.values()])})[,.]?[\s-]+$")
