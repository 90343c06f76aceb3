"""Amounts of money: `$1.5M`, `1.500.000 €`, `6,5 Mio`, `20,00,00,000`, `Rs 3 crore`."""

import re
from decimal import Decimal
from typing import NamedTuple

from startup_assets.parsing.text import LONGEST_VALUE, Ambiguous, Unreadable, is_placeholder, words

LARGEST_AMOUNT = 10**16  # above any deal, even in rupiah

_SCALES = {
    10**3: "k thousand thousands tsd tausend",
    10**5: "lakh lakhs lac lacs",
    10**6: "m mm mn mln mil mill mio million millions millionen millones milhões milioni miljoen",
    10**7: "cr crore crores",
    10**9: "b bn bln bil billion billions mrd md mds milliard milliards milliarde milliarden",
    10**12: "tn trillion",
}
_SPELLINGS = {
    "USD": "$ us$ $us u.s.$ dollar dollars us-dollar dólares dolares",
    "EUR": "€ euro euros",
    "GBP": "£ pound pounds sterling",
    "INR": "₹ rs rupee rupees",
    "JPY": "¥ jp¥ yen",
    "CNY": "cn¥ rmb yuan",
    "CAD": "c$ ca$ can$ cdn$",
    "AUD": "a$ au$",
    "NZD": "nz$",
    "SGD": "s$ sg$",
    "HKD": "hk$",
    "TWD": "nt$",
    "BRL": "r$ reais",
    "MXN": "mx$",
    "CHF": "sfr franken",
    "ILS": "₪ nis shekels",
    "KRW": "₩",
    "NGN": "₦ naira",
    "PLN": "zł",
    "RUB": "₽ rubles roubles",
    "TRY": "₺",
    "IDR": "rp rupiah",
}
_OTHER_CODES = (
    "AED ARS BDT BGN BHD CLP COP CZK DKK EGP GHS HUF ISK JOD KES KWD KZT LKR MAD MYR NOK OMR PEN PHP PKR QAR RON SAR "
    "SEK THB TND TZS UAH UGX VND XOF ZAR"
)

SCALES = {word: scale for scale, spellings in _SCALES.items() for word in spellings.split()}
CURRENCIES = {word: code for code, spellings in _SPELLINGS.items() for word in spellings.split()} | {
    code.lower(): code for code in [*_SPELLINGS, *_OTHER_CODES.split()]
}


def _any_of(spellings: dict) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_CURRENCY = _any_of(CURRENCIES)
_MONEY = re.compile(
    rf"""
    (?:~|≈|>|ca\.?|c\.|approx\.?|about|around|over|est\.?)?\s*
    (?P<code>[a-z]{{3}}(?=\s*[$€£¥₹]))?\s*(?:(?P<before>{_CURRENCY})(?:(?<=[a-z])\.)?)?\s*
    (?P<number>[.,]?\d(?:[\d.,'’ ]*\d)?(?:e[+-]?\d{{1,2}})?)(?:[.,]-*|/-)?\+?[\s-]*
    (?:(?P<scale>{_any_of(SCALES)})\.?)?\s*
    (?:d['’e]\s*)?(?P<after>{_CURRENCY})?\s*\+?
    """,
    re.VERBOSE,
)
_WRITTEN_WITH_A_POINT = ("$", "us$", "£", "₹", "rs")
# Groups of three, or in India of two before the last.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,'’ ])(?:\d{2,3}(?P=mark))*\d{3}")


class Money(NamedTuple):
    amount: float
    currency: str | None


def parse_currency(text: str | None) -> str | None:
    """The ISO 4217 code of a code, sign or name."""
    if text and (code := CURRENCIES.get(text.strip().lower().removesuffix("."))):
        return code
    if text is None or is_placeholder(text):
        return None
    if re.fullmatch(r"[A-Z]{3}", text.strip()):
        return text.strip()
    named = {CURRENCIES[word] for word in words(text).split() if len(word) == 3 and word in CURRENCIES}
    if len(named) == 1:
        return named.pop()
    raise Unreadable("is not a currency")


def parse_money(text: str | None, decimal_mark: str | None = None, unit: int = 1) -> Money | None:
    """Read a whole cell. `unit` is what a bare number counts, as under a header "Amount ($M)".

    A bare `1.500` or `1,500` is fifteen hundred, as money has no third decimal. Counting millions, it could be
    either, and takes a `decimal_mark` unless it follows a sign such as `$`.
    """
    if text is None or is_placeholder(text):
        return None
    match = _match(text)
    if match is None or (match["code"] and match["code"] not in CURRENCIES):
        raise Unreadable("is not an amount of money")
    scale = SCALES[match["scale"]] if match["scale"] else unit
    if decimal_mark is None and match["before"] in _WRITTEN_WITH_A_POINT:
        decimal_mark = "."
    amount = _number(match["number"], decimal_mark, scaled=scale > 1) * scale
    if amount > LARGEST_AMOUNT:
        raise Unreadable("is too large for an amount of money")
    signs = [sign for sign in match.group("code", "before", "after") if sign]
    # "$5M CAD" and "CNY ¥5M": the signs that several currencies share give way.
    currencies = {CURRENCIES[sign] for sign in signs if sign not in "$¥£"} or {CURRENCIES[sign] for sign in signs}
    if len(currencies) > 1:
        raise Unreadable("names two currencies")
    return Money(float(amount), currencies.pop() if currencies else None)


def is_money(text: str) -> bool:
    return _match(text) is not None


def is_bare_number(text: str) -> bool:
    """Without a word such as "million"."""
    match = _match(text)
    return match is not None and not match["scale"]


def decimal_mark_of(text: str) -> str | None:
    """The decimal mark that this amount proves its writer to use, if it proves one."""
    match = _match(text)
    number = match["number"] if match else ""
    marks = re.findall(r"[.,]", number)
    if not marks or _could_be_either(number):
        return None
    if _GROUPED.fullmatch(number):
        return "," if marks[0] == "." else "."
    return marks[-1]


def _match(text: str) -> re.Match[str] | None:
    return _MONEY.fullmatch(" ".join(text.lower().split())) if len(text) <= LONGEST_VALUE else None


def _could_be_either(number: str) -> bool:
    return re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number) is not None


def _number(number: str, decimal_mark: str | None, *, scaled: bool) -> Decimal:
    if scaled and _could_be_either(number):
        if decimal_mark is None:
            raise Ambiguous("could have a decimal mark or a thousands separator")
        return Decimal(number.replace(decimal_mark, "#").replace(",", "").replace(".", "").replace("#", "."))
    if _GROUPED.fullmatch(number):
        return Decimal(re.sub(r"\D", "", number))
    parts = re.fullmatch(r"(?P<whole>[^e]*?)(?:(?P<mark>[.,])(?P<fraction>\d+))?(?P<power>e[+-]?\d+)?", number)
    if parts is None:
        raise Unreadable("is not an amount of money")
    whole, grouped = parts["whole"], _GROUPED.fullmatch(parts["whole"])
    if not (whole == "" or whole.isdecimal() or (grouped and grouped["mark"] != parts["mark"])):
        raise Unreadable("has its separators in odd places")
    digits = re.sub(r"\D", "", whole)
    return Decimal(f"0{digits}.{parts['fraction'] or 0}{parts['power'] or ''}")
