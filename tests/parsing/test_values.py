from datetime import date

import pytest

from startup_assets.parsing.dates import DateOrder, parse_batch, parse_date, parse_period
from startup_assets.parsing.domains import domain_of, parse_website, registered_domain
from startup_assets.parsing.money import parse_money
from startup_assets.parsing.names import name_key, split_names, without_legal_form
from startup_assets.parsing.places import country_code, locate
from startup_assets.parsing.rates import to_usd
from startup_assets.parsing.sectors import parse_sector
from startup_assets.parsing.stages import parse_stage
from startup_assets.parsing.text import Ambiguous, Unreadable
from startup_assets.store.catalog import catalog


@pytest.mark.parametrize(
    ("text", "money"),
    [
        ("$1.5M", (1.5e6, "USD")),
        ("$1.125M", (1.125e6, "USD")),
        ("$.5M", (5e5, "USD")),
        ("1.500.000", (1.5e6, None)),
        ("500.000 €", (5e5, "EUR")),
        ("6,5 Mio. €", (6.5e6, "EUR")),
        ("1\u202f500\u202f000,50 EUR", (1500000.5, "EUR")),
        ("CHF 1'500'000.-", (1.5e6, "CHF")),
        ("20,00,00,000", (2e8, None)),
        ("Rs. 3 crore", (3e7, "INR")),
        ("₹45 lakh", (4.5e6, "INR")),
        ("$5M CAD", (5e6, "CAD")),
        ("US$ 1.2bn", (1.2e9, "USD")),
        ("~£750k+", (7.5e5, "GBP")),
        ("1.5E+06", (1.5e6, None)),
        ("Undisclosed", None),
        ("–", None),
    ],
)
def test_money(text, money):
    assert parse_money(text) == money


@pytest.mark.parametrize(
    "text", ["lots", "-5000", "(5000)", "1-2M", "1.2.3", "3,000,00", "€5M USD", "1e99", "inf", "5%"]
)
def test_what_is_not_money_is_refused(text):
    with pytest.raises(Unreadable):
        parse_money(text)


def test_three_decimals_of_a_million_need_the_decimal_mark():
    with pytest.raises(Ambiguous):
        parse_money("1.250M")
    assert [parse_money("1.250M", mark).amount for mark in ".,"] == [1.25e6, 1.25e9]


def test_a_weekend_has_fridays_rate_and_not_mondays():
    friday, sunday, monday = (to_usd(100, "EUR", date(2014, 3, day)) for day in (28, 30, 31))
    assert friday == sunday == 137.59 != monday
    assert to_usd(367.25, "AED", date(2020, 1, 1)) == 100
    assert to_usd(100, "NGN", date(2020, 1, 1)) is None


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-25", "25/03/2024", "3/25/24", "25.3.2024", "20240325", "25-Mar-24", "March 25th, 2024"),
        *("25. März 2024", "25 de marzo de 2024", "45376", "45376.75", "1711368000", "2024/3/25 15:07:41", "25/032024"),
        *("2024-03-24T23:30:00-05:00", "Tue, 26 Mar 2024 01:00:00 CEST", "3/24/2024 9:15 PM PST"),
    ],
)
def test_dates_in_utc(text):
    assert parse_date(text) == date(2024, 3, 25)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("Feb/2024", "2024-02-01", "2024-02-29"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("Q2 2024", "2024-04-01", "2024-06-30"),
        ("2024-H2", "2024-07-01", "2024-12-31"),
        ("2019.0", "2019-01-01", "2019-12-31"),
    ],
)
def test_periods(text, first, last):
    assert tuple(map(str, parse_period(text))) == (first, last)


@pytest.mark.parametrize("text", ["soon", "31/02/2024", "2024-13-01", "25 March", "12", "2024-Q5", "3024-01-01"])
def test_what_is_not_a_date_is_refused(text):
    with pytest.raises(Unreadable):
        parse_date(text)


def test_day_and_month_are_never_guessed():
    with pytest.raises(Ambiguous):
        parse_date("03/04/2024")
    assert parse_date("03/04/2024", DateOrder.DAY_FIRST) == date(2024, 4, 3)
    assert parse_date("03/04/2024", DateOrder.MONTH_FIRST) == date(2024, 3, 4)


def test_batches():
    batches = ["Winter 2024", "W24", "YC S'21", "2025 Spring", "Fall 2024", "Unspecified"]
    starts = ["2024-01-01", "2024-01-01", "2021-06-01", "2025-04-01", "2024-09-01", "None"]
    assert [str(parse_batch(batch)) for batch in batches] == starts


def test_stages():
    stages = {
        "Pre-Seed": "seed",
        "Pre-Series A": "seed",
        "SERIES A-1": "series_a",
        "B": "series_b",
        "Series F": "series_c_plus",
        "Venture - Series Unknown": "venture",
        "Venture Debt": "debt",
        "Post-IPO Debt": "post_ipo",
        "Equity Crowdfunding": "crowdfunding",
        "Grant": "other",
        "n/a": None,
    }
    assert {text: parse_stage(text) for text in stages} == stages
    [own] = [column.one_of for column in catalog()["rounds"].columns if column.name == "stage"]
    assert list(map(parse_stage, own)) == own


def test_domains():
    for text in ("tidewren.example", "WWW.Tidewren.example/", "http://www.tidewren.example/en?ref=x"):
        assert domain_of(text) == "tidewren.example"
    for text in ("https://www.linkedin.com/company/tidewren", "http://", "none yet", "jo@tidewren.example"):
        assert domain_of(text) is None
    assert registered_domain("app.tidewren.co.uk") == "tidewren.co.uk"
    with pytest.raises(Unreadable):
        parse_website("javascript://tidewren.example/%0aalert(1)")


def test_names():
    spellings = ["Müller & Söhne", "MULLER AND SOHNE GmbH & Co. KG", "Müller&Söhne, Inc.", "Müller & Söhne™ Pvt. Ltd"]
    assert len(set(map(name_key, spellings))) == 1
    assert name_key("Tidewren Labs") != name_key("Tidewren")
    assert list(map(without_legal_form, ["The Company", "Inc.", "Moss Spa, L.L.C."])) == [
        "The Company",
        "Inc.",
        "Moss Spa",
    ]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Elm Fund, L.P., Oak and Ash", ["Elm Fund, L.P.", "Oak", "Ash"]),
        ("Elm Ventures (lead); Vane, Jo\nOak", ["Elm Ventures", "Vane, Jo", "Oak"]),
        ("Elm & Oak Capital", ["Elm & Oak Capital"]),
        ("Elm Ventures and Oak Capital, Jo Vane & others", ["Elm Ventures", "Oak Capital", "Jo Vane"]),
        ("Undisclosed investors", []),
    ],
)
def test_several_investors_in_a_cell(cell, names):
    assert split_names(cell) == names


def test_places():
    places = {
        "Palo Alto, CA, USA; Remote": ("US", "SF Bay"),
        "Cambridge, Massachusetts, United States, North America": ("US", "Boston"),
        "Toronto, CA": ("CA", "Toronto"),
        "Atlanta, Georgia": ("US", "Atlanta"),
        "Bangalore": ("IN", "Bengaluru"),
        "Gurgaon": ("IN", "Delhi"),
        "München": ("DE", "Munich"),
        "Remote": (None, None),
    }
    assert {text: locate(text)[:2] for text in places} == places
    assert list(map(country_code, ["U.K.", "DEU", "united states", "Atlantis"])) == ["GB", "DE", "US", None]


def test_sectors():
    assert set(map(parse_sector, ["FinTech", "Fin-Tech", "Financial Services", "Marketplace for loans"])) == {"finance"}
    assert list(map(parse_sector, ["Space Tech", "Makers of fine kites", "Unspecified"])) == [
        "space_tech",
        "other",
        None,
    ]
