"""Which column holds which field, and what a header says of its values' currency, unit and date order."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from rapidfuzz.distance import Levenshtein

from startup_assets.errors import FundcastError
from startup_assets.importing.formats import Row
from startup_assets.parsing.dates import DateOrder
from startup_assets.parsing.money import CURRENCIES, SCALES
from startup_assets.parsing.text import fold, words

# One typo is forgiven from this length on. "Funding date" and "founding date" are shorter.
TYPO_FROM_LENGTH = 14
LONGEST_HEADER = 200
_THOUSANDS = re.compile(r"(?<![\d,.])000s?\b")
_DATE_PATTERN = re.compile(
    r"\b(?:(?P<dmy>(dd|tt|jj)\W?mm)|(?P<mdy>mm\W?dd)|(?P<ymd>yy(yy)?\W?mm\W?dd))(\W?[yja]{2,4})?\b"
)


@dataclass(frozen=True)
class Field:
    name: str
    spellings: str = ""  # other headers for it, separated by commas, the most telling first
    required: bool = False
    lines: bool = False  # whether line breaks in a cell mean something
    in_parts: bool = False  # whether columns for the year, month and day can stand in for it

    @cached_property
    def keys(self) -> list[str]:
        return [_key(spelling) for spelling in [self.name, *self.spellings.split(",")] if spelling]


def header_names(row: Row) -> list[str]:
    """Every column gets a name that `--column` can give: `#3` if it has none, `Name #2` for the second "Name"."""
    names, seen = [], Counter[str]()
    for position, cell in enumerate(row, 1):
        name = " ".join((cell or "").split()) or f"#{position}"
        seen[name.lower()] += 1
        names.append(name if seen[name.lower()] == 1 else f"{name} #{seen[name.lower()]}")
    return names


def match(headers: Sequence[str], fields: Sequence[Field], chosen: Mapping[str, str]) -> dict[str, str]:
    """Each field's header: the user's choice, else an exact spelling, else one with a unit or a typo."""
    found = {name: header for name, wanted in chosen.items() if wanted and (header := _chosen_header(wanted, headers))}
    for key_of in (_key, _bare_key):
        free = {key_of(header): header for header in reversed(headers) if header not in found.values()}
        for field in fields:
            if field.name not in found and field.name not in chosen and (key := _spelling_among(free, field)):
                found[field.name] = free.pop(key)
    return found


def resolve_choices(choices: Mapping[str, str], fields: Sequence[Field]) -> dict[str, str]:
    """`--column` takes any spelling of a field, on either side of the equals sign."""
    names = {key: field.name for field in reversed(fields) for key in field.keys}
    names |= {_key(field.name): field.name for field in fields}
    chosen = {}
    for left, right in choices.items():
        if _key(left) in names:
            chosen[names[_key(left)]] = right
        elif _key(right) in names:
            chosen[names[_key(right)]] = left
        else:
            raise FundcastError(
                f"--column {left}={right} names no field; these are {', '.join(f.name for f in fields)}"
            )
    return chosen


def currency_in(header: str) -> str | None:
    return next((CURRENCIES[token] for token in _tokens(header) if token in CURRENCIES), None)


def unit_in(header: str) -> int | None:
    return next((SCALES[token] for token in _tokens(header) if token in SCALES), None)


def date_order_in(header: str) -> DateOrder | None:
    pattern = _DATE_PATTERN.search(header.lower().replace("_", " "))
    return next((order for order in DateOrder if pattern and pattern[order.value]), None)


def _chosen_header(wanted: str, headers: Sequence[str]) -> str | None:
    if wanted in headers:
        return wanted
    return next((header for header in headers if _key(header) == _key(wanted)), None)


def _spelling_among(free: Mapping[str, str], field: Field) -> str | None:
    exact = (key for key in field.keys if key in free)
    mistyped = (
        key
        for key in free
        if len(key) >= TYPO_FROM_LENGTH and any(Levenshtein.distance(key, other) == 1 for other in field.keys)
    )
    return next(exact, None) or next(mistyped, None)


def _tokens(header: str) -> list[str]:
    spaced = _THOUSANDS.sub(" k ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:LONGEST_HEADER]))
    tokens = re.findall(r"[a-z]{0,2}\$|[€£¥₹]|[^\W_]+", fold(spaced))
    # "MEUR", "kUSD" and "EURm" join a unit and a currency.
    joined = [next(((t[:cut], t[cut:]) for cut in (1, 3) if _is_unit_and_code(t[:cut], t[cut:])), (t,)) for t in tokens]
    return [token for parts in joined for token in parts]


def _is_unit_and_code(first: str, second: str) -> bool:
    return (first in SCALES and second in CURRENCIES) or (first in CURRENCIES and second in SCALES)


def _key(header: str) -> str:
    return words(header[:LONGEST_HEADER]).replace(" ", "")


@cache
def _bare_key(header: str) -> str:
    """Without remarks in brackets, currency, unit and date pattern; "date of round" is "round date"."""
    plain = _DATE_PATTERN.sub(" ", re.sub(r"[(\[][^()\[\]]*[)\]]", " ", header[:LONGEST_HEADER]).lower())
    plain = re.sub(r"^\s*(\w+) of (?:the )?(\w+)", r"\2 \1", plain)
    return "".join(
        token for token in _tokens(plain) if token not in CURRENCIES and token not in SCALES and token != "in"
    )
