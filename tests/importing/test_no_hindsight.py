import pytest

from tests.support import cli


@pytest.mark.parametrize("commands", [[["first.csv"], ["later.csv"]], [["first.csv", "later.csv"]]])
def test_later_deals_do_not_describe_a_company(store, tmp_path, commands):
    header = "company,date,amount,sector,website\n"
    files = {
        "first.csv": "Norvik,2019-01-15,$1M,,\nNorvik,2021-01-15,$5M,Robotics,norvik.example\n"
        "Quillo,2019-01-15,$1M,Music,\n",
        "later.csv": "Quillo,2022-01-15,$9M,Security,\nNorvik,2022-01-15,$9M,Robotics,\n",
    }
    for name, rows in files.items():
        (tmp_path / name).write_text(header + rows)
    for names in commands:
        assert cli("import", "rounds", *(tmp_path / name for name in names)).exit_code == 0
    listed = store.listed_companies().select("name", "sector", "domain")
    assert listed.rows() == [("Norvik", None, "norvik.example"), ("Quillo", "music", None)]


@pytest.mark.parametrize("kind", ["rounds", "exits"])
def test_a_tracked_company_gets_no_sector_for_raising_or_exiting(load, store, kind):
    load("companies", "company,tracked since\nNorvik,2018-01-01\n")
    load(kind, "company,date,sector,country\nNorvik,2021-01-15,Robotics,DE\n")
    assert store.listed_companies().select("sector", "country").rows() == [(None, None)]
