from datetime import date

import pytest

from tests.support import run_model

ROUND = {"company_id": "norvik", "announced_on": "2024-03-01", "stage": "seed", "amount_usd": 4e6}


def report(report_id, day, **values):
    return {
        "report_id": report_id,
        "company_id": "norvik",
        "announced_on": day,
        "known_on": day,
        "origin": "news",
    } | values


def corrected(reports, corrections, day="2025-01-01"):
    rows = run_model("corrected_reports", day, round_reports=reports, corrections=corrections)
    return {row["report_id"]: row for row in rows.to_dicts()}


def test_a_rejection_catches_later_reports_of_that_round_and_of_no_other():
    same = [
        report("named", "2024-03-01", stage="series_b", amount_usd=90e6),
        report("no amount", "2024-04-20"),
        report("in euros", "2024-03-03", amount_usd=4.4e6),
        report("angel for seed", "2024-03-05", stage="angel"),
        report("same sum much later", "2024-08-01", amount_usd=4e6),
    ]
    others = [
        report("series a", "2024-05-01", stage="series_a", amount_usd=5e6),
        report("far larger", "2024-04-01", amount_usd=20e6),
        report("next summer", "2024-07-01", stage="seed"),
        report("another company", "2024-03-01", company_id="quillo", stage="seed", amount_usd=4e6),
    ]
    left = corrected(same + others, [ROUND | {"action": "reject", "report_ids": ["named"]}])
    assert set(left) == {each["report_id"] for each in others}


def test_a_report_nearer_to_a_kept_round_stays():
    reports = [report("near the first", "2024-03-10"), report("near the second", "2024-04-25")]
    corrections = [ROUND | {"action": "reject"}, ROUND | {"action": "keep", "announced_on": "2024-05-01"}]
    assert set(corrected(reports, corrections)) == {"near the second"}


def test_a_fix_sets_only_its_fields_and_never_makes_a_report_known_sooner():
    first = report("a", "2024-03-01", stage="seed", amount=4e6, currency="USD", amount_usd=4e6, investors=["Halden"])
    fix = {"action": "fix", "new_announced_on": "2024-01-15", "new_amount": 4e6, "new_currency": "XOF"}
    row = corrected([first], [ROUND | fix])["a"]
    assert (row["announced_on"], row["known_on"]) == (date(2024, 1, 15), date(2024, 3, 1))
    assert (row["currency"], row["amount_usd"]) == ("XOF", None)
    assert (row["stage"], row["investors"]) == ("seed", ["Halden"])


def test_a_round_moved_to_a_later_date_is_not_known_before_it():
    fix = ROUND | {"action": "fix", "new_announced_on": "2024-04-01"}
    assert corrected([report("a", "2024-03-01")], [fix], day="2024-03-31") == {}


@pytest.mark.parametrize(("day", "rounds"), [("2024-05-31", 0), ("2024-06-01", 1)])
def test_an_added_round_is_known_from_the_date_of_its_source(day, rounds):
    assert len(corrected([], [ROUND | {"action": "add", "known_on": "2024-06-01"}], day)) == rounds
