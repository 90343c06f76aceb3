from datetime import date

import pytest

from startup_assets.dates import today
from tests.support import build, cli


def test_a_list_of_companies(load, store, rows):
    output = load(
        "companies",
        "Account Name,Website,HQ Location,Industry,Year Founded,Batch,Twitter,Status,Total Funding\n"
        'Tidewren (formerly Wren),WWW.tidewren.example/en,"Oakland, CA, USA",Fin-Tech,2021,Winter 2024,'
        "https://x.com/TideWren,Acquired,$9M\nAsh,none yet,,,,,,,\n",
    )
    ash, tidewren = store.listed_companies().to_dicts()
    assert (
        tidewren.items()
        >= {
            "name": "Tidewren",
            "former_names": ["Wren"],
            "domain": "tidewren.example",
            "twitter": "tidewren",
            "country": "US",
            "region": "SF Bay",
            "sector": "finance",
            "founded_on": date(2021, 1, 1),
            "tracked_since": date(2024, 1, 1),
        }.items()
    )
    assert (ash["domain"], ash["tracked_since"]) == (None, today())
    assert rows("SELECT company_id, known_on, stage FROM rounds") == [("tidewren", "2024-01-01", "accelerator")]
    assert "not used: Status, Total Funding" in output
    assert 'left empty in row 3: Website "none yet"' in output


@pytest.mark.parametrize(("since", "day"), [("founded", "2019-05-06"), ("2020-01-31", "2020-01-31")])
def test_tracked_since_fills_in_where_the_file_is_silent(load, rows, since, day):
    load("companies", "name,founded,tracked since\nAsh,2019-05-06,\nElm,2018,2022-02-02\n", "--tracked-since", since)
    assert rows("SELECT company_id, tracked_since FROM companies") == [("ash", day), ("elm", "2022-02-02")]


def test_a_round_is_known_no_sooner_than_the_file_allows(load, rows):
    load("rounds", "company,date,known on\nAsh,2023-03-25,\nElm,Mar 2023,\nOak,2023-03-25,2023-09-01\n")
    assert rows("SELECT company_id, announced_on, known_on FROM rounds") == [
        ("ash", "2023-03-25", "2023-03-25"),
        ("elm", "2023-03-01", "2023-03-31"),
        ("oak", "2023-03-25", "2023-09-01"),
    ]


def test_currencies(load, rows):
    load(
        "rounds",
        "company,date,amount,currency\nA,2014-03-28,€1M,\nB,2014-03-28,$1M,CAD\nC,2014-03-28,5000,\nD,2014-03-28,0,\n",
        "--currency",
        "GBP",
    )
    load("rounds", "company,date,Amount (USD)\nE,2014-03-28,€1M\n")
    load("rounds", "company,date,Amount (€k)\nF,2014-03-28,1000\n")
    assert [currency for _, currency in rows("SELECT company_id, currency FROM rounds")] == [
        "EUR",
        "CAD",
        "GBP",
        None,
        "EUR",
        "EUR",
    ]
    assert rows("SELECT DISTINCT amount, amount_usd FROM rounds WHERE currency = 'EUR'") == [(1e6, 1_375_900)]


def test_an_acquisition_among_the_rounds_is_an_exit(load, rows):
    load("rounds", "name,date,round,amount,investors,url\nAsh,2024-05-06,ACQUISITION,$9M,Big Corp,ash.example\n")
    assert rows("SELECT company_id, exited_on, kind, price_usd FROM exits") == [
        ("ash", "2024-05-06", "acquisition", 9e6)
    ]
    assert rows("SELECT company_id FROM rounds UNION SELECT company_id FROM investments") == []
    assert rows("SELECT domain FROM companies") == [("ash.example",)]


def test_exits(load, rows):
    content = "Company,Exit Date,Exit Type,Price,Buyer\nAsh,2024-05-06,M&A,$9M,Big\nElm,2024-06-07,Shut down,,\n"
    assert 'row 4: Exit Type "Pivot"' in load("exits", f"{content}Oak,2024-06-07,Pivot,,\n", "--skip-bad-rows")
    assert rows("SELECT company_id, kind, price_usd, acquirer FROM exits") == [
        ("ash", "acquisition", 9e6, "Big"),
        ("elm", "closure", None, None),
    ]


def test_investments_imply_rounds_but_a_cheque_never_replaces_one(load, rows):
    load("rounds", "company,date,amount,investors\nAsh,2024-05-06,$9M,Oak Capital\n")
    content = (
        'investor,company,date,amount\n"OAK CAPITAL, LLC",Ash,2024-05-06,$1M\n'
        "Oak Capital,Elm,2024-06-07,$1M\nJo Vane,Elm,2024-06-07,$2M\n"
    )
    load("investments", content)
    assert rows("SELECT company_id, amount_usd FROM rounds") == [("ash", 9e6), ("elm", None)]
    assert rows("SELECT investor_id, company_id, round_amount_usd FROM investments") == [
        ("jo-vane", "elm", None),
        ("oak-capital", "ash", 9e6),
        ("oak-capital", "elm", None),
    ]
    assert "Nothing new" in load("investments", content)


def test_overlapping_headlines_are_stored_once(load, rows):
    first = 'Headline,Date,Link\n"Ash" raises $1M,2024-05-06T23:30:00-04:00,https://www.wire.example/1\n'
    load("headlines", first, name="may.csv")
    assert "Nothing new" in load("headlines", first)
    load("headlines", f"{first}Elm hires,2024-06-07T08:00:00Z,\n", name="june.csv")
    assert rows("SELECT known_on, outlet FROM headlines") == [("2024-05-07", "wire.example"), ("2024-06-07", None)]
    assert "Import june.csv again" in cli("undo", "may.csv").output
    load("headlines", None, name="june.csv")
    assert len(rows("SELECT title FROM headlines")) == 2


EXPORT = {
    "companies": "permalink,name,category_code,status,country_code,region,founded_at\n"
    "/company/ash,Ash,web,acquired,USA,unknown,2009-01-01\n/company/plus-n,#NAME?,,operating,USA,SF Bay,\n"
    "/company/ash-2,Ash,web,operating,USA,Boston,\n",
    "rounds": "company_permalink,funding_round_type,funded_at,raised_amount_usd\n"
    + "/company/ash,series-c+,2011-02-03,5000000\n" * 2,
    "investments": "company_permalink,investor_permalink,investor_name,funding_round_type,funded_at,raised_amount_usd\n"
    "/company/ash,/person/jo-vane,Jo Vane,series-c+,2011-02-03,5000000\n1 Broken Road\n",
    "acquisitions": "company_permalink,acquirer_name,acquired_at,price_amount,price_currency_code\n,,,,\n"
    "/company/ash,Big,2012-03-04,9000000,USD\n/company/unlisted,Big,2012-03-04,,USD\n",
}


def export_folder(folder, **changes):
    folder.mkdir()
    for name, text in (EXPORT | changes).items():
        (folder / f"crunchbase-{name}.csv").write_bytes(text.replace("\n", "\r").encode())


def test_the_crunchbase_export(load, store, rows, tmp_path):
    export_folder(tmp_path / "export")
    assert "cut short: row 3" in load("crunchbase", None, "--tracked-since", "founded", name="export")
    assert rows("SELECT company_id, name, region, tracked_since < '2010-01-01' FROM companies") == [
        ("/company/ash", "Ash", None, True),
        ("/company/ash-2", "Ash", "Boston", False),
        ("/company/plus-n", "plus-n", "SF Bay", False),
    ]
    assert rows("SELECT company_id, stage, amount_usd FROM rounds") == [("/company/ash", "series_c_plus", 5e6)]
    assert rows("SELECT investor_id, kind FROM investors") == [("/person/jo-vane", "person")]
    assert rows("SELECT company_id, price_usd FROM exits") == [("/company/ash", 9e6)]
    assert build(store, "2011-12-31", "imported_reports").read("imported_reports")["investors"].to_list() == [
        ["Jo Vane"]
    ]


def test_a_bad_date_in_the_export_stores_nothing(load, store, tmp_path):
    export_folder(tmp_path / "export", rounds=EXPORT["rounds"].replace("02-03", "02-30", 1))
    assert "crunchbase-rounds.csv, row 2" in load("crunchbase", None, name="export", fails=True)
    assert store.batches() == []


@pytest.mark.reference
def test_the_real_export(load, store, reference_data):
    load("crunchbase", None, name=reference_data / "crunchbase-2013")
    [batch] = store.batches()
    assert batch.rows == {
        "companies": 17_727,
        "rounds": 31_616,
        "investors": 10_551,
        "investments": 52_728,
        "exits": 1_707,
    }


@pytest.mark.reference
def test_a_real_list_and_a_real_hand_typed_table(load, store, reference_data):
    load("companies", None, name=reference_data / "recent/yc-companies-2026-04.csv")
    listed = store.listed_companies()
    assert len(listed) == 5_826  # two rows have one website
    assert listed["region"].count() > 0.8 * len(listed)
    india = reference_data / "recent/india-rounds-2015-2020.csv"
    assert "skipped 4 bad rows" in load("rounds", None, "--skip-bad-rows", name=india)
    assert store.batches()[-1].rows["rounds"] == 3_040
    assert "Nothing new" in load("rounds", None, "--skip-bad-rows", name=india)
