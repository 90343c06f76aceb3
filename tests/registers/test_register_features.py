from datetime import date

from tests.support import run_model

DAYS = ["2023-06-30", "2024-06-30", "2025-06-30"]
ENTITY = {"register": "GB", "number": "1"}


def features(*columns, founded_on=None, **facts):
    return run_model(
        "register_features",
        DAYS[-1],
        snapshots=[{"snapshot_date": day} for day in DAYS],
        population=[{"snapshot_date": day, "company_id": "c"} for day in DAYS],
        all_companies=[{"company_id": "c", "founded_on": founded_on}],
        register_matches=[ENTITY | {"company_id": "c", "known_on": "2020-01-01", "points": 4}],
        **facts,
    ).select(columns)


def act(kind, happened_on, known_on):
    return ENTITY | {"kind": kind, "happened_on": happened_on, "known_on": known_on, "position": 0}


def test_age_is_from_the_oldest_date_known_at_the_time():
    ages = features(
        "age_days",
        founded_on="2023-08-01",
        register_entries=[ENTITY | {"name": "C", "founded_on": "2023-01-01", "known_on": "2024-01-01"}],
        domain_registrations=[
            {"company_id": "c", "domain": "c.example", "registered_on": "2022-06-30", "known_on": "2025-01-01"}
        ],
    )
    assert ages["age_days"].to_list() == [0, (date(2024, 6, 30) - date(2023, 1, 1)).days, 1096]


def test_an_account_can_be_the_oldest_date():
    read = {"company_id": "c", "network": "x", "is_own": True, "read_from": "2024-01-01", "read_until": "2024-02-01"}
    periods = [read | {"account_created_on": "2023-06-30", "snapshot_date": day} for day in DAYS[1:]]
    assert features("age_days", post_periods=periods)["age_days"].to_list() == [None, 366, 731]


def test_headcount_is_the_latest_reading_that_has_one():
    readings = [("2024-05-01", 4, 1), ("2025-05-01", 10, None), ("2025-06-01", None, None)]
    entries = [ENTITY | {"name": "C", "known_on": day, "employees": n, "offices": sites} for day, n, sites in readings]
    found = features("employees", "employees_added", "offices", register_entries=entries)
    assert found.rows() == [(None, None, None), (4, None, 1), (10, 6, 1)]


def test_acts_count_once_from_their_filing_and_are_zero_only_where_read():
    acts = [
        act("incorporation", "2023-09-01", "2023-09-01"),
        act("appointment", "2023-09-01", "2023-09-01"),
        act("allotment", "2024-06-20", "2024-07-10"),
        act("appointment", "2025-01-01", "2025-01-15"),
        act("resignation", "2025-02-01", "2025-02-15"),
    ]
    columns = "officers", "officers_joined", "allotments", "allotments_last_year", "days_since_allotment"
    assert features(*columns, register_filings=acts * 2).rows() == [(None,) * 5, (1, 1, 0, 0, None), (1, 1, 1, 0, 375)]
