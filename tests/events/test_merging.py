from datetime import date, timedelta

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from startup_assets.events.merging import merge
from tests.support import frame_of

START = date(2024, 1, 1)


def report(day, stage=None, millions=None, origin="news", source="wire", known=None, **more):
    amount = millions and millions * 1e6
    return {
        "company_id": "norvik",
        "announced_on": START + timedelta(days=day),
        "known_on": START + timedelta(days=day if known is None else known),
        "stage": stage,
        "amount": amount,
        "amount_usd": amount,
        "origin": origin,
        "source": source,
        **more,
    }


def table(reports):
    return frame_of("round_reports", [{"report_id": f"r{i}", **row} for i, row in enumerate(reports)])


@pytest.mark.parametrize(
    ("reports", "events"),
    [
        ([report(0, "series_a", 5), report(3), report(60, None, 5.2)], 1),
        ([report(0, "seed", 2), report(60, "series_a", 2)], 2),
        ([report(0, "seed"), report(10), report(60, "series_a")], 2),
        ([report(0, "series_b", 9, "import"), report(2, "series_c_plus", 9)], 1),
        ([report(0, None, 5), report(10, "debt", 20)], 2),
        ([report(0, None, 5), report(120, None, 9)], 2),
        ([report(0, None, 5, "form_d"), report(150, "series_a", 5)], 1),
        ([report(0, None, 5), report(300, None, 5)], 2),
        ([report(0, "venture", 5, "import"), report(20, "venture", 5, "import")], 2),
        ([report(0, "seed", 5, "import", "a.csv"), report(2, "seed", 5, "import", "b.csv")], 1),
        ([report(0, "seed", 5, "import", "a.csv"), report(2, "seed", 1, "import", "b.csv")], 2),
        ([report(0, None, 1, "form_d"), report(0, None, 30, "form_d", known=400)], 1),
        ([report(0, "accelerator", None, "import"), report(40, None, 4)], 2),
        ([report(0, "seed"), report(0, "seed", company_id="quillo")], 2),
    ],
)
def test_how_many_events(reports, events):
    assert len(merge(table(reports))[1]) == events


def test_a_later_report_adds_a_version():
    versions, events = merge(
        table(
            [
                report(10, url="https://wire.example/1"),
                report(11, source="daily"),
                report(12, "series_a", 5, investors=["Halden"]),
                report(0, "venture", 5.5, "import", "deals.csv", known=40, investors=["Brisk"]),
            ]
        )
    )
    assert versions.select("known_on", "superseded_on", "stage", "amount", "is_confirmed").rows() == [
        (date(2024, 1, 11), date(2024, 1, 13), None, None, False),
        (date(2024, 1, 13), date(2024, 2, 10), "series_a", 5e6, False),
        (date(2024, 2, 10), None, "series_a", 5.5e6, True),
    ]
    assert events.select("event_id", "announced_on", "investors", "sources", "urls").rows() == [
        ("r0", START, ["Brisk", "Halden"], ["wire", "daily", "deals.csv"], ["https://wire.example/1"])
    ]


def test_an_amended_filing_restates_the_amount():
    versions, _ = merge(table([report(0, None, 1, "form_d"), report(0, None, 4, "form_d", known=200)]))
    assert versions["amount"].to_list() == [1e6, 4e6]


REPORTS = st.builds(
    lambda day, delay, **more: report(day, known=day + delay, **more),
    day=st.integers(0, 300),
    delay=st.sampled_from([0, 5, 100]),
    stage=st.sampled_from([None, "seed", "series_a", "debt"]),
    millions=st.sampled_from([None, 1, 5]),
    origin=st.sampled_from(["news", "import", "form_d", "user"]),
    source=st.sampled_from("ab"),
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(REPORTS, min_size=2, max_size=8), st.integers(0, 400))
def test_later_reports_never_change_what_was_known(reports, days):
    everything, day = table(reports), START + timedelta(days=days)
    then = merge(everything.filter(pl.col("known_on") <= day))[0]
    now = merge(everything.reverse())[0].filter(pl.col("known_on") <= day)
    assert now.with_columns(superseded_on=pl.when(pl.col("superseded_on") <= day).then("superseded_on")).equals(then)
