"""Each spider against a server that pages, has nothing, or fails."""

import json
from base64 import b64decode
from dataclasses import replace
from datetime import date

import pytest

from scrapers.messages import Crawl
from scrapers.registers.records import Act, Entry, FilingDay, Lookup, Quarter
from startup_assets.demo.server import NOT_FOUND, Reply, by_host
from startup_assets.demo.services.edgar import edgar, filing
from tests.api_kit import FAULTS, Case, check, crawl, try_out

DAY = date(2025, 3, 3)
SEARCH = Lookup(name="Quillon")
EDGAR = "scrapers.registers.edgar:EdgarSpider"
RDAP = "scrapers.registers.rdap:RdapSpider"
COMPANIES_HOUSE = "scrapers.registers.companies_house:CompaniesHouseSpider"
FILINGS = [
    filing(1, DAY, CIK="71", ENTITYNAME="Quillon, Inc.", TOTALAMOUNTSOLD="500000"),
    filing(2, DAY, CIK="72", ENTITYNAME="Quillon Fund LP", INDUSTRYGROUPTYPE="Pooled Investment Fund"),
    filing(3, DAY, CIK="73", ENTITYNAME="Tessaly & Co <Labs>", TOTALAMOUNTSOLD="0"),
]
healthy_edgar = edgar(FILINGS, range(2025, 2026))


def always(value, status=200):
    return lambda asked: Reply.json(value, status)


def france(asked):
    page = asked.query["page"]
    results = [{"siren": f"90000000{page}", "nom_complet": "QUILLON"}, {"siren": "900000009", "nom_complet": None}]
    return Reply.json({"results": results, "total_pages": 2})


def norway(asked):
    entity = {"organisasjonsnummer": f"90000000{asked.query['page']}", "navn": "QUILLON BAKERI OG KAFE AS"}
    return Reply.json({"_embedded": {"enheter": [entity]}, "page": {"totalPages": 2}})


def finland(asked):
    company = {"businessId": {"value": f"900000{asked.query['page']}-1"}, "names": [{"name": "Quillon", "type": "1"}]}
    return Reply.json({"totalResults": 101, "companies": [company]})


def czechia(asked):
    subject = {"ico": f"9{json.loads(asked.body)['start']:07}", "obchodniJmeno": "Quillon Stavby Brno s.r.o."}
    return Reply.json({"pocetCelkem": 101, "ekonomickeSubjekty": [subject, {"obchodniJmeno": "No number"}]})


def uk_search(asked):
    item = {"company_number": f"9{asked.query['start_index']:0>7}", "title": "QUILLON GARDENS LIMITED"}
    return Reply.json({"total_results": 101, "items": [item]})


def uk_company(asked):
    start = int(asked.query.get("start_index", 0))
    if asked.path.endswith("/officers"):
        officers = [{}, {"appointed_on": "2023-05-01", "resigned_on": "2024-01-10"}]
        return Reply.json({"total_results": 2, "items": officers[start : start + 1]})
    if asked.path.endswith("/filing-history"):
        filings = [
            {
                "description": "second-filing-capital-allotment-shares",
                "date": "2024-09-01",
                "action_date": "2024-02-01",
            },
            {"description": "capital-allotment-shares", "date": "2024-02-20", "action_date": "2024-02-01"},
            {"description": "capital-cancellation-shares", "date": "2023-02-20"},
        ]
        return Reply.json({"total_count": 3, "items": filings[start : start + 1]})
    return Reply.json({"company_number": "00900001", "company_name": "QUILLON LTD", "date_of_creation": "2022-04-04"})


def rdap(events):
    def answer(asked):
        if asked.path == "/dns.json":
            return Reply.json({"services": [[["example"], [f"https://{asked.host}/v1"]]]})
        return Reply.json({"events": events}) if asked.path == "/v1/domain/quillon.example" else NOT_FOUND

    return answer


REGISTERED = [
    {"eventAction": "expiration", "eventDate": "2030-01-01T00:00:00Z"},
    {"eventAction": "registration", "eventDate": "2021-06-30T23:30:00-02:00"},
]
CASES = {
    "france": Case(
        "scrapers.registers.france:FranceSpider", SEARCH, france, always({"results": [], "total_pages": 0}), 2
    ),
    "norway": Case("scrapers.registers.norway:NorwaySpider", SEARCH, norway, always({"page": {"totalPages": 0}}), 2),
    "finland": Case("scrapers.registers.finland:FinlandSpider", SEARCH, finland, always({"totalResults": 0}), 2),
    "czechia": Case(
        "scrapers.registers.czechia:CzechiaSpider",
        SEARCH,
        czechia,
        always({"kod": "NENALEZENO"}, 404),
        2,
        status_on_404="http_error",
    ),
    "uk search": Case(COMPANIES_HOUSE, SEARCH, uk_search, always({"total_results": 0}), 2),
    "uk number": Case(
        COMPANIES_HOUSE, Lookup("900001"), uk_company, always({}, 404), 7, status_on_404="ok", options={"key": "k3y"}
    ),
    "rdap": Case(RDAP, "quillon.example", rdap(REGISTERED), rdap([]), 1),
    "form d day": Case(EDGAR, FilingDay(DAY), healthy_edgar, edgar([], range(0)), 2, status_on_404="refused"),
    "form d quarter": Case(EDGAR, Quarter(2025, 1), healthy_edgar, edgar([], range(2025, 2026)), 2),
}


@pytest.fixture(scope="module")
def trials():
    return try_out(CASES)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", CASES)
def test_each_source_under_each_fault(trials, name, fault):
    check(trials[name, fault])


def test_companies_house_history_is_dated_by_when_it_was_filed(trials):
    trial = trials["uk number", "none"]
    acts = [(r.kind, str(r.happened_on), str(r.published_on)) for r in trial.result.records if isinstance(r, Act)]
    assert acts == [
        ("incorporation", "2022-04-04", "2022-04-04"),
        ("appointment", "2022-04-04", "2022-04-04"),
        ("appointment", "2023-05-01", "2023-05-15"),
        ("resignation", "2024-01-10", "2024-01-24"),
        ("allotment", "2024-02-01", "2024-02-20"),
    ]
    assert trial.asked[0].path == "/company/00900001"
    assert b64decode(trial.asked[0].headers["authorization"].removeprefix("Basic ")) == b"k3y:"


def test_a_domain_is_dated_in_utc(trials):
    assert trials["rdap", "none"].result.records == [date(2021, 7, 1)]


def test_a_day_and_a_data_set_give_the_same_filings(trials):
    daily = trials["form d day", "none"].result.records
    assert daily == trials["form d quarter", "none"].result.records
    assert [(each.name, each.file_number, each.sold_usd) for each in daily] == [
        ("Quillon, Inc.", "021-000001", 500_000),
        ("Tessaly & Co <Labs>", "021-000003", 0),
    ]


@pytest.fixture(scope="module")
def odd():
    """Results by host, and the paths that each host was asked for."""

    def one_bad_filing(asked):
        return Reply("<html") if "000900000000000001" in asked.path else healthy_edgar(asked)

    def two_holidays(asked):
        is_closed = asked.path.endswith(("20250303.idx", "20250224.idx"))
        return Reply("<Error>AccessDenied</Error>", 403) if is_closed else healthy_edgar(asked)

    def norway_in_full(asked):
        entity = {"organisasjonsnummer": "900000001", "navn": "QUILLON AS", "harRegistrertAntallAnsatte": True}
        replies = {"/enheter": {"_embedded": {"enheter": [entity]}, "page": {"totalPages": 1}}}
        return Reply.json((replies | {"/underenheter": {"page": {"totalElements": 3}}}).get(asked.path, entity))

    days = [FilingDay(DAY), FilingDay(DAY, may_be_unpublished=True)]
    domains = ["gone.example", "quillon.unserved", "quillon.example"]
    hosts = {
        "holiday.example": (EDGAR, days, two_holidays),
        "firewall.example": (EDGAR, days, lambda asked: Reply("Forbidden", 403)),
        "blocked.example": (EDGAR, days, lambda asked: Reply("<h1>Request Rate Threshold Exceeded</h1>", 403)),
        "bad.example": (EDGAR, [days[0], Quarter(2024, 4)], one_bad_filing),
        "rdap.example": (RDAP, domains, rdap(REGISTERED)),
        "uk.example": (COMPANIES_HOUSE, [Lookup("123456789"), Lookup("../admin")], uk_company),
        "norway.example": (CASES["norway"].spider, [SEARCH], norway_in_full),
    }
    paths = {host: [] for host in hosts}
    answer = by_host({host: handler for host, (_, _, handler) in hosts.items()})
    crawls = [Crawl(host, spider, tasks, {"base_url": f"https://{host}"}) for host, (spider, tasks, _) in hosts.items()]
    return crawl(lambda asked: paths[asked.host].append(asked.path) or answer(asked), *crawls), paths


def test_a_missing_index_is_a_holiday_only_once_it_is_overdue(odd):
    assert [each.status for each in odd[0]["holiday.example"]] == ["ok", "not_published"]


def test_a_block_by_the_sec_is_no_holiday_and_ends_the_crawl(odd):
    assert [each.status for each in odd[0]["blocked.example"]] == ["rate_limited"]
    assert [each.status for each in odd[0]["firewall.example"]] == ["refused"]


def test_an_unreadable_filing_fails_its_day_and_the_others_are_kept(odd):
    day, quarter = odd[0]["bad.example"]
    assert (day.status, day.note) == ("broken", "filing 0009000000-00-000001 is not XML")
    assert [each.cik for each in day.records] == ["73"]
    assert quarter.status == "not_published"


def test_an_unknown_domain_is_an_answer_and_the_servers_are_listed_once(odd):
    results, paths = odd
    assert [(each.status, len(each.records)) for each in results["rdap.example"]] == [("ok", 0), ("ok", 0), ("ok", 1)]
    assert paths["rdap.example"].count("/dns.json") == 1


def test_a_malformed_number_is_never_sent(odd):
    assert odd[1]["uk.example"] == []


def test_a_likely_hit_is_read_in_full(odd):
    hit = Entry("900000001", "QUILLON AS", status="active", employees=(1, 4))
    assert odd[0]["norway.example"][0].records == [replace(hit, offices=3)]
