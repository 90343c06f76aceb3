import random
from datetime import date

import polars as pl
import pytest

from startup_assets.registers.numbers import canonical, listed_number
from tests.support import build, commit, run_model

TODAY = "2025-06-30"


def company(name, company_id="c", **fields):
    return {"company_id": company_id, "name": name, "country": "FR", "is_tracked": True} | fields


def entry(name, number="1", **fields):
    return {"register": "FR", "number": number, "name": name, "known_on": "2025-01-01"} | fields


def matched(companies, entries, **facts):
    rows = run_model("register_matches", TODAY, listed_companies=companies, register_entries=entries, **facts)
    return {(row["company_id"], row["number"]) for row in rows.iter_rows(named=True) if not row["superseded_on"]}


PAIRS = {
    "number beats a strange name": (company("Lantern", registry_number="000 000 001"), entry("Holding 44"), True),
    "another number rules out the name": (company("Quillonix", registry_number="77"), entry("Quillonix", "2"), False),
    "website": (company("Harbor", domain="hbr.example"), entry("Nord Conseil", "3", domain="hbr.example"), True),
    "coined name": (company("Tessalon"), entry("TESSALON SAS", "4"), True),
    "former name": (company("Brimwick"), entry("Autre SA", "5", former_names=["Brimwick"]), True),
    "everyday name": (company("Meadow"), entry("Meadow SAS", "6"), False),
    "everyday name and city": (company("Anchor", city="Lyon"), entry("Anchor", "7", city="LYON"), True),
    "another city is no veto": (company("Vornique", city="Lyon"), entry("Vornique", "8", city="Paris"), True),
    "like name": (company("Zelvaro"), entry("Zelvaro Labs", "9"), False),
    "like name and city": (company("Kondrel", city="Nice"), entry("Kondrel Labs", "10", city="Nice"), True),
    "website spells the name": (company("Ember", domain="ember-drones.example"), entry("Ember Drones", "11"), True),
    "decades apart": (
        company("Pradimo", founded_on="2022-01-01"),
        entry("Pradimo", "12", founded_on="1990-01-01"),
        False,
    ),
    "other country": (company("Ostravel", country="DE"), entry("Ostravel", "13"), False),
    "number of another register": (company("Falcon", country="NO", registry_number="14"), entry("Rien", "14"), False),
    "number and name, no country": (company("Willow", country=None, registry_number="15"), entry("Willow", "15"), True),
    "number alone, no country": (company("Cedar", country=None, registry_number="16"), entry("Sans", "16"), False),
    "id in the file": (company("Summit"), entry("Tout Autre", "17", company_id="id in the file"), True),
}


@pytest.fixture(scope="module")
def matched_pairs():
    companies = [row | {"company_id": case} for case, (row, _, _) in PAIRS.items()]
    return matched(companies, [row for _, row, _ in PAIRS.values()])


@pytest.mark.parametrize("case", PAIRS)
def test_what_makes_a_match(matched_pairs, case):
    _, row, is_match = PAIRS[case]
    assert {pair for pair in matched_pairs if pair[0] == case} == ({(case, row["number"])} if is_match else set())


def test_namesakes_on_either_side_stay_unmatched_unless_one_leads():
    companies = [company("Tessalon", "a"), company("Brimwick", "b1"), company("Brimwick", "b2")]
    entries = [entry("Tessalon", "1"), entry("Tessalon", "2", city="Lyon"), entry("Brimwick", "3")]
    assert matched(companies, entries) == set()
    assert matched([company("Tessalon", "a", city="Lyon")], entries) == {("a", "2")}


def test_a_number_on_its_site_counts_but_not_that_of_its_host():
    site = {"company_id": "c", "domain": "m.example", "status": "ok", "registry_numbers": ["FR:000000001", "FR:2"]}
    entries = [entry("Meadow", "1"), entry("Gros Hébergeur", "2", city="Paris")]
    assert matched([company("Meadow", city="Paris")], entries, site_readings=[site]) == {("c", "1")}


def test_a_later_namesake_ends_a_match_from_its_own_day_and_review_settles_it(store):
    commit(
        store,
        companies=[{"company_id": "c", "name": "Tessalon", "tracked_since": "2020-01-01"}],
        register_entries=[
            entry("Tessalon", employees=4),
            entry("Tessalon SAS", "2", employees=9, known_on="2025-05-01"),
        ],
    )

    def state():
        partition = build(store, TODAY, "register_features", "doubtful_matches")
        employees = dict(partition.read("register_features", ["snapshot_date", "employees"]).iter_rows())
        doubts = partition.read("doubtful_matches")["review_id"].to_list()
        return employees[date(2025, 3, 31)], employees[date(2025, 6, 30)], doubts

    assert state() == (4, None, ["register:FR:1", "register:FR:2"])
    commit(store, link_decisions=[{"review_id": "register:FR:2", "company_id": "c", "accepted": True}])
    assert state() == (4, 9, [])
    commit(store, link_decisions=[{"review_id": "register:FR:1", "company_id": "c", "accepted": False}])
    assert state() == (None, 9, [])


def test_later_entries_change_no_earlier_match():
    draw = random.Random(0)
    names, cities = [f"Tessalon{letter}" for letter in "abcdefghijklmnopqrst"], [None, "Lyon", "Nice", "Metz"]
    companies = [company(draw.choice(names), str(n), city=draw.choice(cities)) for n in range(25)]
    entries = [
        entry(draw.choice(names), str(draw.randrange(50)), city=draw.choice(cities), known_on=f"2024-{month:02}-01")
        for month in range(1, 13)
        for _ in range(5)
    ]
    day = date(2024, 6, 30)
    then, now = (
        run_model("register_matches", when, listed_companies=companies, register_entries=entries)
        for when in (day, TODAY)
    )
    now = now.filter(pl.col("known_on") <= day)
    assert now["superseded_on"].count() > then["superseded_on"].count() > 0
    assert now.with_columns(pl.when(pl.col("superseded_on") <= day).then("superseded_on")).equals(then)


def test_only_a_numbered_entitys_closure_is_an_exit(store):
    closed = {"status": "closed", "closed_on": "2024-11-05"}
    commit(
        store,
        companies=[
            {"company_id": "numbered", "name": "Meadow", "country": "FR", "registry_number": "1"},
            {"company_id": "named", "name": "Tessalon"},
        ],
        register_entries=[entry("Meadow", **closed), entry("Tessalon", "2", **closed)],
    )
    exits = build(store, TODAY, "company_exits").read("company_exits", ["company_id", "exited_on", "known_on"])
    assert exits.rows() == [("numbered", date(2024, 11, 5), date(2025, 1, 1))]


@pytest.mark.parametrize(
    ("register", "typed", "number"),
    [
        ("FR", "912 345 678 00012", "912345678"),
        ("FR", "FR40912345678", "912345678"),
        ("NO", "NO 912 345 678 MVA", "912345678"),
        ("FI", "FI01234567", "1234567"),
        ("FI", "0123456-7", "1234567"),
        ("GB", "sc012345", "SC012345"),
        ("DE", "HRB 12345 B", "HRB12345B"),
    ],
)
def test_numbers_have_one_spelling(register, typed, number):
    assert canonical(register, typed) == number


def test_a_delaware_file_number_is_not_taken_for_a_cik():
    assert listed_number("c", "US", "1234567") == ("US", "1234567")
    for company_id, typed in [("c", "0001234567"), ("c", "CIK 1234567"), ("cik:1234567", None)]:
        assert listed_number(company_id, "US", typed) == ("SEC", "1234567")
