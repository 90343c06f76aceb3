"""The registry, VAT and phone numbers that a site prints."""

import re
from collections.abc import Iterator

import phonenumbers

GAP = r"[^\d\n]{0,25}\n?[^\d\n]{0,6}"
# Country, words of which one must be present, and the pattern. The words spare most sites most of the patterns.
REGISTERS = [
    (country, words, re.compile(pattern, re.IGNORECASE))
    for country, words, pattern in (
        ("FR", ("sire", "rcs", "r.c.s"), r"\b(?:sire[nt]|r\.?c\.?s)\b[^\d]{0,45}(\d{3}[ .]?\d{3}[ .]?\d{3})"),
        ("FR", ("rcs", "r.c.s"), r"\b(\d{3}[ .]?\d{3}[ .]?\d{3}),? r\.?c\.?s\b"),
        (
            "GB",
            ("england", "scotland", "companies house", "united kingdom", "london"),
            rf"\b(?:company|registration|registered)[^\d\n]{{0,45}}\b(?:no|number)\b{GAP}?\b((?:SC|NI|OC)\d{{6}}|\d{{7,8}})\b",
        ),
        (
            "NO",
            ("org",),
            rf"\borg(?:ani[sz]a\w+|\.)? ?(?:nr|nummer|no|number)\b{GAP}([89]\d\d ?\d{{3}} ?\d{{3}})\b",
        ),
        ("SE", ("org",), rf"\borg(?:anisations|\.)? ?(?:nr|nummer|no|number)\b{GAP}(5\d{{5}}-\d{{4}})\b"),
        ("FI", ("y-tunnus", "business id"), rf"(?:y-tunnus|business id){GAP}(\d{{7}}-\d)\b"),
        ("DK", ("cvr",), rf"\bcvr\b{GAP}(\d\d ?\d\d ?\d\d ?\d\d)\b"),
        ("CZ", ("ič",), rf"\bIČO?\b{GAP}(\d{{3}} ?\d\d ?\d{{3}})\b"),
        ("NL", ("kvk", "koophandel"), rf"\b(?:kvk|kamer van koophandel)\b{GAP}(\d{{8}})\b"),
        ("CH", ("che-",), r"\b(CHE-\d{3}\.\d{3}\.\d{3})"),
        ("DE", ("hrb",), r"\b(HRB)[ :.-]{0,3}(\d{3,6})\b"),
        ("AT", ("firmenbuch", "fn "), r"\b(FN) ?(\d{5,6} ?[a-z])\b"),
        ("IT", ("iva",), rf"\b(?:p\.? ?|partita )iva\b{GAP}(\d{{11}})\b"),
        ("ES", ("cif", "nif", "c.i.f", "n.i.f"), rf"\b[CN]\.?I\.?F\b{GAP}?([AB])-?(\d{{8}})\b"),
        ("BR", ("cnpj",), r"\b(\d\d\.\d{3}\.\d{3}/\d{4}-\d\d)\b"),
    )
]
VAT = re.compile(
    r"(?=[A-Z])\b(?:(AT) ?U ?\d{8}|(BE) ?[01]\d{3}[. ]?\d{3}[. ]?\d{3}|(DE|EE|PT|GB) ?\d{3} ?\d{3} ?\d{3}"
    r"|(DK|FI|LU|CZ|HU|SI|RO) ?\d{8}"
    r"|(FR) ?\d\d ?\d{3} ?\d{3} ?\d{3}|(IT) ?\d{11}|(NL) ?\d{9} ?B\d\d|(SE) ?\d{12}|(PL|SK) ?\d{10}|(ES) ?[A-Z]\d{8})\b"
)
PHONE = re.compile(r"(?:\+ ?\(?|0(?<![\w.,/-]0)(?<!\d 0)0(?=\d{2,3}[ (]))[1-9][\d ().\-/‑–]{6,20}\d")


def registry_numbers(text: str) -> list[str]:
    """Each as `COUNTRY:number`, in the order of the text."""
    lowered = text.lower()
    found = [
        (match.start(), country, re.sub(r"[ ./]", "", "".join(match.groups())).upper())
        for country, words, pattern in REGISTERS
        if any(word in lowered for word in words)
        for match in pattern.finditer(text)
    ]
    numbers = (f"{country}:{number.zfill(8) if country == 'GB' else number}" for _, country, number in sorted(found))
    return list(dict.fromkeys(numbers))


def vat_countries(text: str) -> set[str]:
    return {next(filter(None, groups)) for groups in VAT.findall(text)}


def phones(text: str) -> Iterator[tuple[str, int]]:
    """The country and national number of each phone number that is written with its country code."""
    for written in PHONE.findall(text)[:20]:
        try:
            number = phonenumbers.parse(re.sub("^00", "+", written))
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_possible_number(number) and number.country_code:
            region = phonenumbers.region_code_for_number(number)
            country = region or phonenumbers.region_code_for_country_code(number.country_code)
            # Templates come with +1 555 and +1 123, which are no area codes.
            if country.isalpha() and not str(number.national_number).startswith(
                ("555", "123") if country == "US" else ()
            ):
                yield country, number.national_number or 0
