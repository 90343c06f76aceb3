"""Which rows are one company, and the user's ways to overrule that."""

import polars as pl
import pytest

from startup_assets.errors import FundcastError
from startup_assets.lookup import find_company
from tests.support import cli

ROUND_OWNERS = "SELECT company_id, announced_on FROM rounds"


def listed(store):
    return store.listed_companies().filter("is_tracked")["company_id"].to_list()


def test_one_company_by_id_domain_or_name(load, store, rows):
    load("companies", "id,name,website\nc1,Tidewren,tidewren.example\n")
    load(
        "rounds",
        "company id,company,website,date\nc1,,,2021-01-01\n,Wren,https://www.tidewren.example,2022-01-01\n"
        ',"TIDEWREN, Inc.",,2023-01-01\n',
    )
    assert listed(store) == ["c1"]
    assert rows("SELECT company_id, count(*) FROM rounds GROUP BY ALL") == [("c1", 3)]


def test_namesakes_stay_two_and_a_bare_name_is_not_guessed(load, store):
    load("companies", "name,website\nAsh,ash.example\nAsh,tryash.example\n")
    assert listed(store) == ["ash", "tryash.example"]
    assert "could be ash.example or tryash.example" in load("rounds", "company,date\nAsh,2024-01-01\n", fails=True)


def test_in_a_list_a_namesake_without_a_site_is_told_by_its_description(load, store):
    content = "name,website,about\nAsh,ash.example,Kites\nAsh,,Loans\nAsh Inc,,\n"
    load("companies", content, "--skip-bad-rows")
    assert listed(store) == ["ash", "ash-2"]
    assert "Nothing new" in load("companies", content, "--skip-bad-rows")


def test_a_given_id_replaces_a_made_up_one_and_a_second_sources_id_is_remembered(load, store, rows):
    load("rounds", "company,date\nAsh,2021-01-01\n")
    load("companies", "id,name,website\nc1,Ash,ash.example\n")
    load("companies", "id,name,website\n77,Ash Labs,ash.example\n")
    load("rounds", "company id,date\n77,2022-01-01\n")
    assert listed(store) == ["c1"]
    assert rows(ROUND_OWNERS) == [("c1", "2021-01-01"), ("c1", "2022-01-01")]
    assert "Nothing new" in load("rounds", "company,date\nAsh,2021-01-01\n")


def test_row_numbers_do_not_join_strangers(load, store):
    load("companies", "id,name\n1,Ash\n")
    assert "--column company_id=" in load("companies", "id,name\n1,Elm\n", fails=True)
    load("companies", None, "--column", "company_id=")
    assert listed(store) == ["1", "elm"]


def test_an_updated_file_restates_its_rounds_and_either_can_be_undone(load, rows):
    amounts = "SELECT company_id, amount FROM rounds"
    load("rounds", "company,date,amount\nAsh,2021-01-01,$1M\nElm,2021-01-01,$3M\n", name="may.csv")
    load("rounds", "company,date,amount\nAsh,2021-01-01,$2M\nElm,2021-01-01,\nOak,2022-01-01,$4M\n", name="june.csv")
    assert rows(amounts) == [("ash", 2e6), ("elm", 3e6), ("oak", 4e6)]
    cli("undo", "last")
    assert rows(amounts) == [("ash", 1e6), ("elm", 3e6)]
    load("rounds", None, name="june.csv")
    cli("undo", "may.csv")
    assert rows(amounts) == [("ash", 2e6), ("elm", None), ("oak", 4e6)]


def test_undo_without_an_argument_only_lists(load, store):
    load("companies", "name\nAsh\n")
    [batch] = store.batches()
    assert batch.id in cli("undo").output
    assert cli("undo", "other.csv").exit_code == 1
    assert listed(store) == ["ash"]
    cli("undo", batch.id)
    assert listed(store) == []


def test_untracking_outlasts_another_import(load, store):
    load("companies", "name\nTidewren\nElm\n")
    assert "did you mean Tidewren" in cli("untrack", "Tidewrenn").output
    cli("untrack", "TIDEWREN")
    load("rounds", "company,date\nTidewren,2021-01-01\n")
    assert listed(store) == ["elm"]
    cli("track", "tidewren")
    assert listed(store) == ["elm", "tidewren"]


def test_a_merge_joins_facts_and_later_rows_until_it_is_undone(load, store, rows):
    load("rounds", "company,date\nWren,2021-01-01\nTidewren,2022-01-01\n")
    cli("merge", "Wren", "Tidewren")
    merge = store.batches()[-1]
    assert "one company already" in cli("merge", "Tidewren", "Wren").output
    load("rounds", "company,date\nWren,2023-01-01\n")
    assert store.listed_companies().select("name", "former_names").rows() == [("Tidewren", ["Wren"])]
    assert {company for company, _ in rows(ROUND_OWNERS)} == {"tidewren"}
    cli("undo", merge.id)
    assert rows(ROUND_OWNERS) == [("tidewren", "2022-01-01"), ("wren", "2021-01-01"), ("wren", "2023-01-01")]


def test_a_deal_under_an_old_name_does_not_rename(load, store):
    load("companies", "name\nTidewren (formerly Wren)\n")
    load("rounds", "company,date\nWren,2021-01-01\n")
    assert store.listed_companies().select("name", "former_names").rows() == [("Tidewren", ["Wren"])]


def test_finding_a_company():
    companies = pl.DataFrame(
        [("/company/tw", "Tidewren Labs", "tidewren.example"), ("a1", "Ash", None), ("a2", "Ash Inc", None)],
        ["company_id", "name", "domain"],
        orient="row",
    )
    for wanted in ("/company/tw", "TW", "https://tidewren.example/", "tidewren labs ltd", "Tidewrn Labs", "Tidewren"):
        assert find_company(companies, wanted) == "/company/tw"
    with pytest.raises(FundcastError, match=r"Ash \(id a1\) or Ash Inc \(id a2\)"):
        find_company(companies, "ash")
    with pytest.raises(FundcastError, match="no company"):
        find_company(companies, "Quillfeather")
