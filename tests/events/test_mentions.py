from datetime import date, timedelta

import polars as pl
import pytest

from startup_assets.events.aliases import aliases_of
from startup_assets.events.mentions import find_mentions, patterns_for
from tests.events.kit import listed
from tests.support import run_model

TWINS = [{"name": "Brisko", "company_id": "one"}, {"name": "Brisko", "company_id": "two"}]
COMPANIES = listed("Norvik", "Norvik Systems", "Quillo Therapeutics", "Harbor", "Second Wave", *TWINS)
PATTERNS = patterns_for(aliases_of(COMPANIES))
DAY = date(2024, 6, 30)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Norvik Launches a Payroll App", [("norvik", "launch")]),
        ("Halden Partners With NORVIK, Inc.", [("norvik", "partnership")]),
        ("A day inside Norvik’s kitchen", [("norvik", None)]),
        ("Norvik Systems Appoints a CFO", [("norvik systems", "hiring")]),
        ("Quillo Begins Phase 2 Trial", [("quillo therapeutics", "trial")]),
        ("UPDATE 1-Harbor Announces Layoffs", [("harbor", "trouble")]),
        ("Payroll startup Harbor and Norvik merge", [("harbor", "acquisition"), ("norvik", "acquisition")]),
        ("Second Wave Opens an Office", [("second wave", "growth")]),
        ("Harbor Traffic Falls", []),
        ("Ships Leave the Harbor", []),
        ("Doctors Fear a Second Wave", []),
        ("Norvikson Launches an App", []),
        ("Zandro Norvik Systems Launches an App", []),
        ("Norvik Capital Launches a Fund", []),
        ("Quillo Foods Launches a Snack", []),
        ("Brisko Launches an App", []),
    ],
)
def test_mentions(title, expected):
    assert find_mentions(pl.Series([title]), PATTERNS).select("company_id", "topic").rows() == expected


def features(days_with_news, mentioned):
    def ago(days):
        return DAY - timedelta(days=days)

    return run_model(
        "mention_features",
        DAY,
        snapshots=[{"snapshot_date": DAY}],
        population=[{"snapshot_date": DAY, "company_id": name} for name in ("named", "quiet", "new", "unlisted")],
        mention_coverage=[{"company_id": "named"}, {"company_id": "quiet"}, {"company_id": "new", "since": ago(100)}],
        headlines=[{"title": "News", "known_on": ago(days)} for days in days_with_news],
        mentions=[
            {"company_id": "named", "known_on": ago(days), "outlet": outlet, "topic": topic, "title": "News"}
            for days, outlet, topic in mentioned
        ],
    ).rows_by_key("company_id", named=True, unique=True)


def test_counts_over_windows():
    mentioned = [(-1, "c", "launch"), (5, "a", "launch"), (60, "b", "hiring"), (200, "a", None), (400, "c", "launch")]
    rows = features(range(0, 730, 10), mentioned)
    expected = {"mentions_30d": 1, "mentions_90d": 2, "mentions_365d": 3, "mention_outlets": 2, "mentions_added": 2}
    expected |= {"launch_mentions": 1, "hiring_mentions": 1, "days_since_mention": 5, "mention_months": 3}
    assert {name: rows["named"][name] for name in expected} == expected
    assert rows["named"]["mention_share"] == pytest.approx(3 / 37)
    assert rows["named"]["mention_trend"] == pytest.approx(3 / (18 / 19 + 1))
    assert (rows["quiet"]["mentions_365d"], rows["quiet"]["days_since_mention"]) == (0, None)
    assert (rows["new"]["mentions_90d"], rows["new"]["mentions_365d"]) == (0, None)
    assert "unlisted" not in rows


def test_a_period_without_news_is_null_and_not_zero():
    quiet = features(range(0, 90, 10), [])["quiet"]
    assert (quiet["mentions_90d"], quiet["mentions_365d"], quiet["mention_trend"]) == (0, None, None)
    assert features(range(100, 500, 10), [])["quiet"]["mentions_30d"] is None
