import numpy as np
import polars as pl
import pytest

from startup_assets.errors import FundcastError
from startup_assets.investors.lookup import find_investor, find_labels

NAMES = ["Larchwood Capital Asia", "Larchwood Capital", "Quillon Ventures LLC", "Émile Varga", "Tern Ventures"]
INVESTORS = pl.DataFrame({"investor_id": [f"/org/{n}" for n in range(5)], "name": NAMES})
SIZES = np.array([5, 40, 9, 2, 3])


@pytest.mark.parametrize(
    ("text", "row", "is_a_guess"),
    [
        ("/org/0", 0, False),
        ("quillon ventures", 2, False),
        ("emile varga", 3, False),
        ("Larchwood Capital Asia", 0, False),
        ("larchwood", 1, True),
        ("Larchwod Captial", 1, True),
        ("Quilon", 2, True),
        ("varga", 3, True),
    ],
)
def test_an_investor_is_found_by_an_approximate_name(text, row, is_a_guess):
    found, notes = find_investor(text, INVESTORS, SIZES)
    assert (found, bool(notes)) == (row, is_a_guess)


def test_a_guess_names_the_others_that_fit():
    assert "could also be Larchwood Capital Asia (/org/0)" in find_investor("larchwood", INVESTORS, SIZES)[1][0]


@pytest.mark.parametrize("text", ["Torc Ventures", "Nobody", "?", " "])
def test_another_firm_is_not_taken_for_the_one_meant(text):
    with pytest.raises(FundcastError, match="no investor is named like"):
        find_investor(text, INVESTORS, SIZES)


def test_a_thesis_is_read_as_imports_are():
    assert find_labels(["FinTech", "Real Estate"], pl.Series("sector", ["finance", "real_estate"])) == [
        "finance",
        "real_estate",
    ]
    assert find_labels(["Series A"], pl.Series("stage", ["other", "series_a"])) == ["series_a"]
    assert find_labels(["Palo Alto, CA", "london"], pl.Series("region", ["London", "SF Bay"])) == ["SF Bay", "London"]
    with pytest.raises(FundcastError, match="no startup has the stage 'sead'"):
        find_labels(["sead"], pl.Series("stage", ["other", "seed"]))
