from tests.support import cli


def test_later_deals_do_not_describe_a_company(store, tmp_path):
    header = "company,date,amount,sector,website\n"
    files = {
        "first.csv": "Norvik,2019-01-15,$1M,,\nNorvik,2021-01-15,$5M,Robotics,norvik.example\n"
        "Quillo,2019-01-15,$1M,Music,\n",
        "later.csv": "Quillo,2022-01-15,$9M,Security,\n",
    }
    for name, rows in files.items():
        (tmp_path / name).write_text(header + rows)
        assert cli("import", "rounds", tmp_path / name).exit_code == 0
    listed = store.listed_companies().select("name", "sector", "domain")
    assert listed.rows() == [("Norvik", None, "norvik.example"), ("Quillo", "music", None)]
