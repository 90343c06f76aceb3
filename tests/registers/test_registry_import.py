from datetime import date

import pytest

from startup_assets.dates import today
from tests.support import build, cli, commit

EXTRACT = """\
Company name;Register number;Court;Country;City;Date of incorporation;Status;Employees;Offices;As of
Tessalon GmbH;HRB 123;München;Germany;München;17.03.2019;aktiv;10-19 employees;2;31.01.2025
Brimwick AG;HRB 123;Berlin;Germany;Berlin;02.01.2015;In liquidation;1.200;;31.01.2025
Vornique UG;HRB 9;Berlin;DE;Berlin;;gelöscht;500+;0;31.01.2025
Kondrel GmbH;HRB 10;Berlin;DE;;;;0;;31.01.2025
"""


@pytest.fixture
def load(store, tmp_path):
    def run(text, *options):
        (tmp_path / "register.csv").write_text(text, "utf-8")
        return cli("import", "registry", tmp_path / "register.csv", *options)

    return run


def test_an_extract_is_read_and_reaches_the_features(store, load):
    commit(store, companies=[{"company_id": "t", "name": "Tessalon", "country": "DE", "tracked_since": "2020-01-01"}])
    assert load(EXTRACT).exit_code == 0
    stored = store.query("SELECT name, status, employees, employee_band, offices FROM register_entries ORDER BY name")
    assert stored.rows() == [
        ("Brimwick AG", "winding_up", 1200, None, None),
        ("Kondrel GmbH", None, 0, None, None),
        ("Tessalon GmbH", "active", 14.5, "10-19", 2),
        ("Vornique UG", "closed", 500, "500+", 0),
    ]
    features = build(store, "2025-03-31", "register_features").read("register_features")
    by_day = {day: rest for day, *rest in features.select("snapshot_date", "age_days", "employees").iter_rows()}
    assert by_day[date(2025, 3, 31)] == [(date(2025, 3, 31) - date(2019, 3, 17)).days, 14.5]
    assert by_day[date(2024, 12, 31)] == [None, None]
    assert "Nothing new" in load(EXTRACT).stdout


def test_a_bare_file_counts_from_today(store, load):
    assert "count from today" in " ".join(load("name,employees\nTessalon,<5\nBrimwick,7E+00\n").stdout.split())
    stored = store.query("SELECT register, number, employees, known_on FROM register_entries ORDER BY name")
    assert stored.rows() == [("ZZ", "BRIMWICK", 7, today()), ("ZZ", "TESSALON", 2, today())]


def test_a_common_word_matches_only_when_spelled_as_on_the_list(store, load):
    commit(store, companies=[{"company_id": name, "name": name} for name in ("Lantern", "Harbor", "Meadow", "Pebble")])
    load("name,country,city\nLantern,NL,\nHarbor B.V.,NL,\nMeadow,NL,Delft\nMeadow,NL,Breda\nPebble,FR,\n")
    partition = build(store, today(), "register_matches")
    assert partition.read("register_matches")["company_id"].to_list() == ["Lantern"]
    assert set(partition.read("doubtful_matches")["company_id"]) == {"Harbor", "Meadow", "Pebble"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Brimwick,2,Oct-19", "is not a count"),
        ("Brimwick,2,-4", "is not a count"),
        ("Brimwick,2,20-10", "is not a count or a range"),
        (",2,5", "name is empty"),
        ("???,2,5", "names no company"),
        ("Brimwick,1,5", "the same number to another name"),
    ],
)
def test_a_bad_row_stops_the_import(store, load, row, cause):
    outcome = load(f"name,number,employees\nTessalon,1,5\n{row}\n")
    assert outcome.exit_code == 1
    assert cause in " ".join(outcome.stderr.split())
    assert store.batches() == []
