"""Dates, and the months, quarters, years and accelerator batches that stand in for them."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from startup_assets.dates import add_months
from startup_assets.parsing.text import LONGEST_VALUE, Ambiguous, Unreadable, fold, is_placeholder, words

YEARS = range(1600, 2100)
LAST_TWO_DIGIT_YEAR = 2049
EXCEL_EPOCH = date(1899, 12, 30)
EXCEL_DAYS = range(10_000, 60_000)  # 1927 to 2064; smaller numbers are years or not dates at all

# In English, German, French, Spanish, Italian, Portuguese and Dutch. Any start of three letters or more will do.
_MONTH_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_FILLER = re.compile(r"st|nd|rd|th|er|of|de|del|at|um|[年月日]|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?")
_SEASON_STARTS = {"winter": 1, "w": 1, "spring": 4, "x": 4, "p": 4, "summer": 6, "s": 6, "fall": 9, "autumn": 9, "f": 9}
_ZONE_HOURS = {
    "z": 0,
    "ut": 0,
    "utc": 0,
    "gmt": 0,
    "bst": 1,
    "cet": 1,
    "cest": 2,
    "eet": 2,
    "eest": 3,
    "jst": 9,
    "est": -5,
    "edt": -4,
    "cst": -6,
    "cdt": -5,
    "mst": -7,
    "mdt": -6,
    "pst": -8,
    "pdt": -7,
    "ist": 5.5,
}
_CLOCK = re.compile(
    r"(?:t|\b)(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)?\s*(?:(?P<half>[ap])\.?m\.?)?\s*"
    rf"(?:(?P<zone>{'|'.join(_ZONE_HOURS)})(?![a-z]))?\s*(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


class AmbiguousDate(Ambiguous):
    """Such as 03/04/2024."""


class Period(NamedTuple):
    """The days that a written date may mean: one, or all of "March 2024"."""

    first: date
    last: date


def parse_date(text: str | None, order: DateOrder | None = None) -> date | None:
    """The day in UTC; for a month, quarter or year, its first day."""
    period = parse_period(text, order)
    return period.first if period else None


def parse_period(text: str | None, order: DateOrder | None = None) -> Period | None:
    """Without an `order`, a date such as 03/04/2024 raises `AmbiguousDate`."""
    if text is None or is_placeholder(text):
        return None
    if len(text) > LONGEST_VALUE:
        raise Unreadable("is not a date")
    text = fold(text).strip()
    try:
        period = _with_clock(text, clock, order) if (clock := _CLOCK.search(text)) else _calendar(text, order)
    except Unreadable:
        raise
    except (ValueError, OverflowError) as error:
        raise Unreadable("is not a day of the calendar") from error
    if period.first.year not in YEARS:
        raise Unreadable(f"is not between {YEARS[0]} and {YEARS[-1]}")
    return period


def order_of(text: str) -> DateOrder | None:
    """The order that this date proves its writer to use, as 25/03/2024 does."""
    match = re.match(r"\D{0,12}(\d\d?)[^\w:]+(\d\d?)[^\w:]+\d{2,4}\b", text)
    if match is None or (int(match[1]) > 12) == (int(match[2]) > 12) or max(map(int, match.groups())) > 31:
        return None
    return DateOrder.DAY_FIRST if int(match[1]) > 12 else DateOrder.MONTH_FIRST


def parse_batch(text: str | None) -> date | None:
    """The start of an accelerator's batch: "Winter 2024", "W24", "2024 Summer", or any date."""
    if text is None or is_placeholder(text):
        return None
    tokens = re.findall(r"[a-z]+|\d+", words(text))
    months = [_SEASON_STARTS[token] for token in tokens if token in _SEASON_STARTS]
    years = [token for token in tokens if re.fullmatch(r"(19|20)?\d\d", token)]
    if len(months) == len(years) == 1:
        return date(_year(years[0]), months[0], 1)
    try:
        return parse_date(text)
    except Unreadable as error:
        raise Unreadable('is not a batch such as "Winter 2024" or "W24"') from error


def _with_clock(text: str, clock: re.Match[str], order: DateOrder | None) -> Period:
    period = _calendar(f"{text[: clock.start()]} {text[clock.end() :]}", order)
    hour = int(clock["hour"]) % 12 + 12 * (clock["half"] == "p") if clock["half"] else int(clock["hour"])
    offset = timedelta(hours=_ZONE_HOURS.get(clock["zone"], 0))
    if clock["sign"]:
        offset = int(f"{clock['sign']}1") * timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
    local = datetime.combine(period.first, time(hour, int(clock["minute"])))
    return _day((local - offset).date()) if period.first == period.last else period


def _calendar(text: str, order: DateOrder | None) -> Period:
    if number := re.fullmatch(r"\s*(\d{5,}|\d{4}(?=[.,]0\s*$))(?:[.,]\d+)?\s*", text):
        return _from_number(number[1])
    tokens = [token for token in re.findall(r"[^\W\d_]+|\d+", text) if not _FILLER.fullmatch(token)]
    shape = "".join("n" if t.isdecimal() else "m" if t in MONTHS else "q" if t in ("q", "h") else "?" for t in tokens)
    numbers = [token for token in tokens if token.isdecimal()]
    if shape == "nnn":
        return _day(_from_three_numbers(numbers, order))
    if shape == "nn" and len(numbers[0]) <= 2 and len(numbers[1]) == 6:  # a separator left out: 05/072018
        return _day(_from_three_numbers([numbers[0], numbers[1][:2], numbers[1][2:]], order))
    if shape in ("nmn", "mnn"):
        year_first = len(numbers[0]) == 4 or (order is DateOrder.YEAR_FIRST and len(numbers[1]) <= 2)
        day, year = reversed(numbers) if year_first else numbers
        return _day(date(_year(year), MONTHS[tokens[shape.index("m")]], int(day)))
    if shape == "mn" or (shape == "nm" and len(numbers[0]) == 4):
        return _months(_year(numbers[0]), MONTHS[tokens[shape.index("m")]], 1)
    if shape == "nn" and sorted(map(len, numbers)) in ([1, 4], [2, 4]):
        month, year = sorted(numbers, key=len)
        return _months(int(year), int(month), 1)
    if shape in ("qnn", "nqn") and min(map(len, numbers)) == 1:
        part, year = sorted(numbers, key=len)
        length = 3 if "q" in tokens else 6
        return _months(_year(year), (int(part) - 1) * length + 1, length)
    if shape == "n" and len(numbers[0]) == 4:
        return _months(int(numbers[0]), 1, 12)
    raise Unreadable("is not a date")


def _from_number(digits: str) -> Period:
    if len(digits) == 4:
        return _months(int(digits), 1, 12)
    if int(digits) in EXCEL_DAYS:
        return _day(EXCEL_EPOCH + timedelta(days=int(digits)))
    if len(digits) == 8:
        return _day(date(int(digits[:4]), int(digits[4:6]), int(digits[6:])))
    if len(digits) in (10, 13):  # Unix time, in seconds or milliseconds
        return _day(datetime.fromtimestamp(int(digits[:10]), UTC).date())
    raise Unreadable("is not a date")


def _from_three_numbers(numbers: Sequence[str], order: DateOrder | None) -> date:
    if len(numbers[0]) == 4 or (order is DateOrder.YEAR_FIRST and len(numbers[2]) <= 2):
        return date(_year(numbers[0]), int(numbers[1]), int(numbers[2]))
    first, second, year = int(numbers[0]), int(numbers[1]), _year(numbers[2])
    if order not in (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST):
        if first != second and 1 <= min(first, second) <= max(first, second) <= 12:
            raise AmbiguousDate("could be day-first or month-first")
        order = DateOrder.MONTH_FIRST if second > 12 else DateOrder.DAY_FIRST
    return date(year, second, first) if order is DateOrder.DAY_FIRST else date(year, first, second)


def _year(digits: str) -> int:
    if len(digits) == 4:
        return int(digits)
    if len(digits) == 1 or int(digits) > 99:
        raise Unreadable("has no clear year")
    year = 2000 + int(digits)
    return year if year <= LAST_TWO_DIGIT_YEAR else year - 100


def _day(day: date) -> Period:
    return Period(day, day)


def _months(year: int, month: int, count: int) -> Period:
    first = date(year, month, 1)
    return Period(first, add_months(first, count) - timedelta(days=1))
