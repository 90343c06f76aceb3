"""From the SEC's data sets to rounds and tracked companies."""

import csv
import io
import zipfile
from datetime import date

import polars as pl
import pytest

from benchmarks.form_d_matching import LISTS, measure
from scrapers.registers.edgar import with_history
from scrapers.registers.form_d import read_data_set
from startup_assets.demo.services.edgar import data_set, filing
from startup_assets.store import Store
from tests.support import build, cli, commit

TRACK_TECHNOLOGY = '[form_d]\nindustries = ["other technology"]\n'


def sale(number, filed_on, cik, name, sold, first_sale="2025-01-10", **fields):
    usual = {"CITY": "PALO ALTO", "STATEORCOUNTRY": "CA", "TOTALOFFERINGAMOUNT": "Indefinite"}
    fields |= {"CIK": f"{cik:010}", "ENTITYNAME": name, "TOTALAMOUNTSOLD": str(sold), "SALE_DATE": first_sale}
    return filing(number, date.fromisoformat(filed_on), **usual | fields)


FILINGS = [
    sale(
        1, "2025-01-20", 1, "Tessalon, Inc.", 1_000_000, TOTALOFFERINGAMOUNT="4000000", TOTALNUMBERALREADYINVESTED="2"
    ),
    # The amendment also corrects the day of first sale.
    sale(2, "2025-09-01", 1, "Tessalon, Inc.", 3_000_000, "2025-01-12", FILE_NUM="021-000001"),
    sale(3, "2025-10-01", 1, "Tessalon, Inc.", 200_000, "2025-09-20", ISEQUITYTYPE="", ISDEBTTYPE="true"),
    sale(4, "2025-02-01", 1, "Tessalon, Inc.", 9_000_000, "2025-01-25", ISBUSINESSCOMBINATIONTRANS="true"),
    sale(5, "2025-02-03", 2, "Brimwick Corp/DE/", 0, ""),
    sale(6, "2025-03-03", 2, "Brimwick Corp/DE/", 700_000, "2025-02-20", YEAROFINC_VALUE_ENTERED="2023"),
    sale(7, "2025-03-03", 3, "Tessalon Fund I LP", 5_000_000, INDUSTRYGROUPTYPE="Pooled Investment Fund"),
    sale(8, "2025-03-03", 4, "Listed Giant Inc", 5_000_000, SIC_CODE="7372"),
    sale(9, "2025-03-03", 5, "Dry Well LLC", 5_000_000, INDUSTRYGROUPTYPE="Oil and Gas"),
    sale(10, "2025-03-03", 6, "Nordlys Inc", 50, STATEORCOUNTRY="A6", STATEORCOUNTRYDESCRIPTION="ONTARIO, CANADA"),
]


@pytest.fixture
def zip_file(tmp_path):
    path = tmp_path / "2025q1_d.zip"
    path.write_bytes(data_set(FILINGS))
    return path


@pytest.fixture
def filed(store, zip_file):
    commit(store, companies=[{"company_id": "t", "name": "Tessalon", "tracked_since": "2024-01-01"}])
    assert cli("import", "form-d", zip_file).exit_code == 0
    return store


def test_import_accounts_for_every_filing_and_repeats_nothing(store, zip_file, tmp_path):
    said = " ".join(cli("import", "form-d", zip_file).stdout.split())
    assert "10 filings: 7 report money raised, by 5 issuers; 2 are business combinations" in said
    assert "1 are pooled funds" in said
    places = store.query("SELECT DISTINCT country, region FROM form_d_filings WHERE cik IN ('1', '6') ORDER BY ALL")
    assert places.rows() == [("CA", None), ("US", "SF Bay")]
    with zipfile.ZipFile(zip_file) as archive:
        archive.extractall(tmp_path / "unpacked")
    for same in (tmp_path / "unpacked", tmp_path):
        assert "Nothing new" in cli("import", "form-d", same).stdout


def inflating():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("ISSUERS.tsv", "CIK")
        archive.getinfo("ISSUERS.tsv").file_size = 2 * 10**9
    return file.getvalue()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"name,amount\n", "not a whole ZIP file"),
        (data_set(FILINGS)[:-200], "not a whole ZIP file"),
        (data_set(FILINGS).replace(b"ISSUERS.tsv", b"ISSUERZ.tsv"), "holds one each of"),
        (data_set([FILINGS[0] | {"TOTALAMOUNTSOLD": "lots"}]), "filing 0009000000-00-000001"),
        (data_set([FILINGS[0] | {"FILING_DATE": "1/2/25"}]), "not a date of filing"),
        (data_set([]), "holds no filing"),
        (inflating(), "unpacks to more than 100,000,000 bytes"),
    ],
    ids=["csv", "cut", "missing table", "amount", "date", "empty", "inflating"],
)
def test_a_bad_data_set_stores_nothing_and_says_why(store, zip_file, body, cause):
    zip_file.write_bytes(body)
    outcome = cli("import", "form-d", zip_file)
    assert outcome.exit_code == 1
    assert cause in " ".join(outcome.stderr.split())
    assert store.batches() == []


def test_an_amendment_restates_from_its_own_day_and_adds_no_round(filed):
    columns = ["announced_on", "known_on", "amount_usd", "stage"]
    versions = build(filed, "2025-12-31", "funding_event_versions").read("funding_event_versions")
    assert versions.select(columns).sort("known_on").rows() == [
        (date(2025, 1, 10), date(2025, 1, 20), 1_000_000, None),
        (date(2025, 1, 10), date(2025, 9, 1), 3_000_000, None),
        (date(2025, 9, 20), date(2025, 10, 1), 200_000, "debt"),
    ]
    assert versions["event_id"].n_unique() == 2


def test_chosen_industries_track_private_us_issuers_from_their_first_round(filed):
    (filed.root / "fundcast.toml").write_text(TRACK_TECHNOLOGY)
    partition = build(filed, "2025-12-31", "register_features")
    found = partition.read("all_companies").filter(origin="form_d")
    assert found.select("company_id", "tracked_since", "founded_on", "sector").rows() == [
        ("cik:2", date(2025, 3, 3), date(2023, 1, 1), "software")
    ]
    assert partition.read("form_d_reports").filter(company_id="cik:2")["amount_usd"].to_list() == [700_000]
    spring = partition.read("register_features").filter(snapshot_date=date(2025, 3, 31))
    assert spring.select("company_id", "age_days", "offering_investors", "offering_unsold_share").rows() == [
        ("cik:2", 820, None, None),
        ("t", None, 2, 0.75),
    ]

    commit(filed, company_edits=[{"company_id": "cik:2", "action": "merge", "into_id": "t"}])
    partition = build(filed, "2025-12-31", "form_d_reports")
    assert partition.read("form_d_companies").is_empty()
    assert partition.read("form_d_reports")["company_id"].to_list() == ["t"] * 4


def test_a_public_issuer_raises_no_round_and_leaves_or_is_flagged(store, zip_file):
    listed = {"tracked_since": "2024-01-01", "country": "US"}
    named = {"company_id": "named", "name": "Tessalon"}
    numbered = {"company_id": "numbered", "name": "Kondrel", "registry_number": "CIK 2"}
    commit(store, companies=[listed | named, listed | numbered])
    issuers = list(enumerate(["Tessalon, Inc.", "Kondrel Inc", "Brimwick Corp"], 1))
    private = [sale(cik, "2025-01-20", cik, name, 1_000_000) for cik, name in issuers]
    public = [sale(10 + cik, "2025-09-01", cik, name, 9, "2025-08-20", SIC_CODE="7372") for cik, name in issuers]
    zip_file.write_bytes(data_set(private + public))
    (store.root / "fundcast.toml").write_text(TRACK_TECHNOLOGY)
    cli("import", "form-d", zip_file)

    partition = build(store, "2025-12-31", "forecast")
    assert partition.read("form_d_reports")["amount_usd"].to_list() == [1_000_000] * 3
    assert partition.read("forecast", ["company_id", "status"]).rows() == [("named", "ipo reported")]
    summer = partition.read("feature_matrix").filter(snapshot_date=date(2025, 6, 30))
    assert summer["days_since_public_filing"].to_list() == [None] * 3


@pytest.mark.parametrize(("founded_on", "age_days"), [("2023-12-01", 486), ("2024-02-01", 820)])
def test_a_year_of_incorporation_ages_a_company_only_if_it_is_an_earlier_year(store, zip_file, founded_on, age_days):
    company = {"company_id": "b", "name": "Brimwick", "founded_on": founded_on, "tracked_since": "2024-03-01"}
    commit(store, companies=[company])
    cli("import", "form-d", zip_file)
    features = build(store, "2025-03-31", "register_features").read("register_features")
    assert features.filter(snapshot_date=date(2025, 3, 31))["age_days"].to_list() == [age_days]


def test_a_misspelt_industry_is_refused(store, zip_file):
    (store.root / "fundcast.toml").write_text('[form_d]\nindustries = ["Tech"]\n')
    assert "'Tech' is not on the form" in " ".join(cli("import", "form-d", zip_file).stderr.split())


@pytest.mark.parametrize(("registered_on", "is_public"), [("2024-05-01", True), ("2026-05-01", False)])
def test_an_issuer_is_public_only_if_it_was_when_it_filed(registered_on, is_public):
    [first] = read_data_set(io.BytesIO(data_set(FILINGS[:1])))
    recent = {"form": ["S-1"], "filingDate": [registered_on], "accessionNumber": ["a"], "fileNumber": [""]}
    assert with_history(first, {"sic": "7372", "filings": {"recent": recent}}).is_public is is_public


@pytest.mark.reference
def test_real_issuers_features_equal_sums_taken_straight_from_the_tables(store, reference_data):
    def rows(name):
        for path in (reference_data / "form-d").glob("*.zip"):
            with zipfile.ZipFile(path) as archive:
                [member] = (member for member in archive.namelist() if member.endswith(f"/{name}.tsv"))
                yield from csv.DictReader(io.StringIO(archive.read(member).decode()), delimiter="\t")

    issuers = pl.DataFrame(rows("ISSUERS")).filter(IS_PRIMARYISSUER_FLAG="YES")
    raw = issuers.join(pl.DataFrame(rows("OFFERING")), "ACCESSIONNUMBER")
    raw = raw.join(pl.DataFrame(rows("FORMDSUBMISSION")), "ACCESSIONNUMBER").with_columns(
        pl.col("FILING_DATE").str.to_date("%d-%b-%Y"), pl.col("TOTALAMOUNTSOLD").cast(pl.Float64)
    )
    is_plain = (
        (pl.col("INDUSTRYGROUPTYPE") == "Other Technology")
        & (pl.col("TOTALAMOUNTSOLD") > 0)
        & (pl.col("ISBUSINESSCOMBINATIONTRANS") == "false")
        & (pl.concat_str("SIC_CODE", "ISPOOLEDINVESTMENTFUNDTYPE") == "")
        & (pl.col("STATEORCOUNTRY") == "TX")
    )
    # Two offerings with one day of first sale are one round, which this count does not attempt.
    is_distinct = pl.col("FILE_NUM").n_unique().over("CIK", "SALE_DATE") == 1
    is_only_filing_that_day = pl.len().over("CIK", "FILING_DATE") == 1
    plain = raw.filter((is_plain & is_distinct & is_only_filing_that_day).all().over("CIK"))
    offerings = plain.sort("FILING_DATE").unique(["CIK", "FILE_NUM"], keep="last")
    expected = offerings.group_by(company_id="cik:" + pl.col("CIK").str.strip_chars_start("0")).agg(
        round_count=pl.len(), total_raised_usd=pl.col("TOTALAMOUNTSOLD").sum()
    )
    assert len(plain) > len(offerings) > len(expected) > 100

    (store.root / "fundcast.toml").write_text(TRACK_TECHNOLOGY)
    assert cli("import", "form-d", *(reference_data / "form-d").glob("*.zip")).exit_code == 0
    features = build(Store.open(), "2026-03-31", "financial_features").read("financial_features")
    features = features.filter(snapshot_date=date(2026, 3, 31)).join(expected, "company_id", "semi")
    assert sorted(features.select(expected.columns).rows()) == sorted(expected.rows())


@pytest.mark.reference
def test_most_exact_names_of_the_yc_list_match_and_the_bare_words_go_to_review(reference_data):
    counts, _ = measure(reference_data, *LISTS["Y Combinator"])
    assert 65 <= counts["matched"] < counts["exact name"] < counts["matched"] + counts["to review"]
