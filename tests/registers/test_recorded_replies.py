"""The services' real replies, through the parsers."""

import json
from datetime import date

import pytest

from scrapers.messages import Crawl
from scrapers.registers import companies_house, czechia, edgar, finland, france, norway, rdap
from scrapers.registers.form_d import parse_xml
from scrapers.registers.records import FilingDay, Lookup
from startup_assets.demo.server import Reply
from startup_assets.demo.services import edgar as simulated
from tests.api_kit import crawl

pytestmark = pytest.mark.reference


@pytest.fixture
def reply(reference_data):
    def read(name):
        body = (reference_data / "responses" / name).read_bytes()
        return json.loads(body) if name.endswith(".json") else body

    return read


def figures(entry):
    return entry.number, str(entry.founded_on), entry.status, entry.employees, entry.offices


def test_france(reply):
    by_siret, by_siren, page = (
        france.parse_search(reply(f"france_recherche_entreprises/search_{name}.json"))
        for name in ("by_siret", "by_siren", "page1")
    )
    assert [figures(each) for each in by_siret] == [("418166096", "1998-04-01", "active", (500, 999), 1)]
    assert [figures(each) for each in by_siren] == [("552032534", "1955-01-01", "active", (1000, 1999), 3)]
    assert len(page) == 10
    assert len({each.name for each in page}) == 1  # without the acronyms that the full name repeats
    assert [each.employees for each in page[2:4]] == [(0, 0), (3, 5)]


def test_norway(reply):
    entity = norway.parse_entity(reply("norway_brreg/entity.json"))
    assert figures(entity) == ("923609016", "1972-09-18", "active", (21408, 21408), None)
    assert entity.website.startswith("www.")
    deleted = norway.parse_entity(reply("norway_brreg/entity_deleted.json"))
    assert (deleted.status, deleted.closed_on, deleted.employees) == ("closed", date(2017, 10, 20), None)
    headcounts = {
        name: [each.employees for each in norway.parse_search(reply(f"norway_brreg/search_{name}.json"))]
        for name in ("hidden_headcount", "page1", "page2", "empty")
    }
    assert headcounts == {
        "hidden_headcount": [(99, 99), (0, 0), (0, 0), (0, 0), (1, 4)],
        "page1": [(10, 10), (0, 0)],
        "page2": [(0, 0)],
        "empty": [],
    }


def test_finland(reply):
    recorded = reply("finland_prh/company.json")
    [company] = finland.parse_search(recorded)
    assert figures(company) == ("0250345-3", "1978-07-21", "active", None, None)
    assert [company.name, *company.former_names] == [each["name"] for each in recorded["companies"][0]["names"]]
    assert company.city == "ESPOO"
    recorded = reply("finland_prh/page1.json")
    page = finland.parse_search(recorded)
    assert [each.status for each in page] == ["closed", "active", "closed", "closed"]
    assert [each.name for each in page] == [each["names"][0]["name"] for each in recorded["companies"]]


def test_czechia(reply):
    subject = czechia.parse_subject(reply("czech_ares/subject.json"))
    assert (*figures(subject), subject.city) == ("27074358", "2003-08-06", "active", None, None, "Praha")


def test_companies_house(reply):
    profile = reply("companies_house/profile.json")
    assert figures(companies_house.parse_company(profile)) == ("04138203", "2001-01-10", "active", None, None)
    named_on = [str(each.published_on) for each in companies_house.parse_names(profile)]
    assert named_on == ["2002-11-04", "2001-01-29", "2001-01-26", "2007-03-20"]
    hits = [companies_house.parse_company(item) for item in reply("companies_house/search_page1.json")["items"]]
    assert [(each.number, len(each.former_names)) for each in hits[:2]] == [("14240638", 0), ("08680755", 1)]

    officers = reply("companies_house/officers.json")
    kinds = [act.kind for act in companies_house.parse_officers("1", officers["items"], date(2002, 7, 2))]
    assert kinds.count("resignation") == officers["resigned_count"]
    assert kinds.count("appointment") - kinds.count("resignation") == officers["active_count"]

    # Annual returns carry statements of capital typed SH01, which are no allotments.
    [act] = companies_house.parse_allotments("1", reply("companies_house/filing_history_with_sh01.json")["items"])
    assert (act.happened_on, act.published_on) == (date(2014, 7, 31), date(2014, 9, 17))
    assert act.share_capital == "GBP 99,999"


def test_rdap(reply):
    assert rdap.parse_registration(reply("rdap/domain_com.json")) == date(1997, 9, 15)
    assert rdap.parse_registration(reply("rdap/domain_no.json")) == date(2017, 1, 24)  # not its contacts' dates
    assert rdap.parse_servers(reply("rdap/iana_bootstrap_dns_2022.json"))["com"] == "https://rdap.verisign.com/com/v1/"


def test_edgar(reply):
    index = reply("sec_edgar/form.20200318.idx").decode()
    listed = edgar.parse_index(index)
    assert len(listed) == len({line.split()[-1] for line in index.splitlines() if line[:4] in ("D   ", "D/A ")}) > 8
    assert listed[0] == ("0001806494-20-000001", "1806494", date(2020, 3, 18))
    assert edgar.parse_index(reply("sec_edgar/master.20181231.idx").decode()) == []

    amendment = parse_xml(reply("sec_edgar/form_d_amendment_equity.xml"), "a", date(2023, 1, 31))
    assert (amendment.cik, amendment.amends, amendment.state_code) == ("1544190", "0001544190-19-000002", "FL")
    assert (amendment.offered_usd, amendment.sold_usd, amendment.investor_count) == (8_000_000, 5_725_051, 13)
    assert (amendment.first_sale_on, amendment.incorporated_in) == (date(2017, 3, 16), None)
    assert (len(amendment.former_names), amendment.is_debt, amendment.is_pooled_fund) == (1, False, False)
    fund = parse_xml(reply("sec_edgar/form_d_fund.xml"), "0001800903-20-000001", date(2023, 1, 31))
    assert (fund.is_pooled_fund, fund.incorporated_in, fund.former_names) == (True, 2022, [])
    fund = edgar.with_history(fund, reply("sec_edgar/submissions_form_d_filer.json"))
    assert (fund.file_number, fund.is_public) == ("021-359000", False)


def test_a_filing_is_kept_when_the_sec_has_no_history_of_its_issuer(reply):
    day = date(2025, 3, 3)
    healthy = simulated.edgar([simulated.filing(1, day, CIK="71", ENTITYNAME="Quillon, Inc.")], range(0))
    unknown = Reply(reply("sec_edgar/submissions_404.xml"), 404, content_type="application/xml")
    [result] = crawl(
        lambda asked: unknown if "/submissions/" in asked.path else healthy(asked),
        Crawl("sec", "scrapers.registers.edgar:EdgarSpider", [FilingDay(day)], {"base_url": "https://sec.example"}),
    )["sec"]
    assert (result.status, [(each.cik, each.file_number) for each in result.records]) == ("ok", [("71", None)])


def test_recorded_errors(reference_data):
    """Not found and bad input are answers; a server's error is a failure."""
    uk, cz = "companies_house:CompaniesHouseSpider", "czechia:CzechiaSpider"
    cases = [
        (uk, Lookup("1"), "companies_house/error_404.json", 404, "ok"),
        (uk, Lookup("1"), "companies_house/error_500_bad_number.json", 500, "http_error"),
        (cz, Lookup("1"), "czech_ares/error_not_found.json", 404, "ok"),
        (cz, Lookup(name="x"), "czech_ares/error_bad_ico.json", 400, "ok"),
        (
            "france:FranceSpider",
            Lookup("1"),
            "france_recherche_entreprises/error_400_short_query.json",
            400,
            "http_error",
        ),
    ]
    hosts = {f"case{number}.example": case for number, case in enumerate(cases)}
    results = crawl(
        lambda asked: Reply((reference_data / "responses" / hosts[asked.host][2]).read_bytes(), hosts[asked.host][3]),
        *(Crawl(h, f"scrapers.registers.{c[0]}", [c[1]], {"base_url": f"https://{h}"}) for h, c in hosts.items()),
    )
    assert [(results[host][0].status, results[host][0].records) for host in hosts] == [(c[4], []) for c in cases]
