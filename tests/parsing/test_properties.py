"""Whatever is written is read back, and no text makes a reader fail in an unforeseen way."""

import math
import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from email.utils import format_datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from startup_assets.parsing.dates import DateOrder, order_of, parse_batch, parse_date, parse_period
from startup_assets.parsing.domains import domain_of
from startup_assets.parsing.money import decimal_mark_of, parse_money
from startup_assets.parsing.names import LEGAL_FORMS, name_key, slug, split_names
from startup_assets.parsing.text import Unreadable

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
PIECES = [
    *"0123456789.,-/:+ $€'()&;٣²",
    "00",
    "000",
    "2024",
    "13",
    "M",
    "e",
    "T",
    "Q",
    "mar",
    " and ",
    "Inc",
    "W",
    "pm",
]
noise = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20)
days = st.dates(date(1950, 1, 1), date(2049, 12, 31))
plain_words = st.text("bfjqvwxz", min_size=4, max_size=8).map(str.title)
names = st.lists(plain_words, min_size=1, max_size=3).map(" ".join)


@seeded
@given(st.integers(0, 10**12), st.none() | st.integers(0, 99), st.sampled_from([",.", ".,", " ,", "'."]), st.booleans())
def test_an_amount_is_read_back_in_any_locale(whole, cents, marks, is_indian):
    group, decimal = marks
    digits = re.sub(r"(?<=\d)(?=(\d\d)*\d{3}$)", ",", str(whole)) if is_indian else f"{whole:,}"
    text = digits.replace(",", group) + ("" if cents is None else f"{decimal}{cents:02}")
    assert parse_money(f"€ {text}") == parse_money(f"{text} EUR") == (float(f"{whole}.{cents or 0:02}"), "EUR")
    assert decimal_mark_of(text) in (decimal, None)


@seeded
@given(days)
def test_a_date_is_read_back_in_any_spelling(day):
    for pattern in ("%Y-%m-%d", "%Y%m%d", "%d %B %Y", "%b %d, %Y", "%A, %d-%b-%y"):
        assert parse_date(day.strftime(pattern)) == day
    assert parse_date(str((day - date(1899, 12, 30)).days)) == day
    for pattern, order in (("%d/%m/%Y", DateOrder.DAY_FIRST), ("%m-%d-%y", DateOrder.MONTH_FIRST)):
        assert parse_date(day.strftime(pattern), order) == day
        assert order_of(day.strftime(pattern)) == (order if day.day > 12 else None)


@seeded
@given(st.datetimes(datetime(1990, 1, 1), datetime(2040, 1, 1)), st.integers(-24, 28))
def test_a_moment_gives_its_day_in_utc(moment, half_hours):
    moment = moment.replace(tzinfo=timezone(timedelta(minutes=30 * half_hours)))
    assert parse_date(moment.isoformat()) == parse_date(format_datetime(moment)) == moment.astimezone(UTC).date()


@seeded
@given(names, st.sampled_from(sorted(LEGAL_FORMS)))
def test_case_spaces_and_legal_form_do_not_change_a_key(name, form):
    assert name_key(f" {name.upper()},  {form.title()}. ") == name_key(name.replace(" ", "-")) == name_key(slug(name))
    assert name_key(f"{name} Labs") != name_key(name)


@seeded
@given(st.lists(names, max_size=5, unique_by=name_key), st.sampled_from([", ", "; ", " | ", "\n"]))
def test_a_list_of_names_is_read_back(listed, separator):
    assert split_names(separator.join(listed)) == listed


@settings(seeded, max_examples=600)
@given(noise)
def test_any_text_is_read_or_refused(text):
    with suppress(Unreadable):
        money = parse_money(text)
        assert money is None or (math.isfinite(money.amount) and money.amount >= 0)
    with suppress(Unreadable):
        period = parse_period(text)
        assert period is None or period.first <= period.last
    with suppress(Unreadable):
        parse_batch(text)
    assert all(name.strip() for name in split_names(text))
    assert slug(text)
    assert domain_of(domain_of(text)) == domain_of(text)
