from datetime import date, timedelta

import polars as pl

from startup_assets.forecast.hazard import quarters_at_risk
from startup_assets.forecast.labels import History


def history(day, *rounds, reported=((date(2018, 1, 1), date(2020, 12, 31)),)):
    """These rounds, among other companies' every other day through the `reported` periods."""
    others = [
        ("other", first + timedelta(days)) for first, last in reported for days in range(0, (last - first).days, 2)
    ]
    rows = pl.DataFrame([*rounds, *others], ["company_id", "announced_on"], orient="row")
    rows = rows.with_columns(shows_coverage=True, is_doubtful=pl.col("company_id") == "doubtful")
    return History(rows.filter(pl.col("announced_on") <= day).sort("announced_on"), day)


def at(day, *companies):
    return pl.DataFrame({"snapshot_date": day, "company_id": companies})


def test_the_year_starts_the_day_after_the_snapshot_and_includes_its_last_day():
    rounds = [("a", date(2019, 6, 30)), ("b", date(2019, 7, 1)), ("c", date(2020, 6, 30)), ("d", date(2020, 7, 1))]
    rows = history(date(2020, 12, 31), *rounds).with_outcome(at(date(2019, 6, 30), *"abcde"))
    assert rows["raised"].to_list() == [False, True, True, False, False]


def test_a_year_that_has_not_ended_or_that_no_source_covers_is_censored():
    with_gap = [(date(2016, 1, 1), date(2017, 6, 30)), (date(2019, 1, 1), date(2020, 12, 31))]
    known = history(date(2022, 12, 31), reported=with_gap)
    starts = {
        date(2014, 12, 31): None,
        date(2016, 3, 31): False,
        date(2017, 3, 31): None,
        date(2019, 6, 30): False,
        date(2020, 9, 30): None,
        date(2022, 6, 30): None,
    }
    assert {start: known.with_outcome(at(start, "a"))["raised"].item() for start in starts} == starts


def test_a_company_is_at_risk_until_its_next_round_and_the_latest_quarters_count():
    known = history(date(2020, 12, 31), ("a", date(2019, 11, 1)))
    rows = pl.concat([at(date(2019, 6, 30), "a"), at(date(2020, 6, 30), "a")])
    at_risk = quarters_at_risk(rows, known)
    assert at_risk.select("row", "quarter", "raised").rows() == [
        (0, 0, False),
        (0, 1, True),
        (1, 0, False),
        (1, 1, False),
    ]
    assert at_risk["weight"].is_sorted()


def test_rounds_years_apart_do_not_cover_the_time_between_or_after():
    known = history(date(2024, 6, 30), ("a", date(2019, 3, 1)), ("b", date(2021, 3, 1)), reported=())
    assert not known.covers(date(2019, 6, 30), date(2020, 6, 30))
    assert not known.covers(date(2023, 6, 30), date(2024, 6, 30))
    assert known.silent_since == date(2021, 3, 1)
