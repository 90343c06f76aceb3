import pytest

from tests.events.kit import events_in

PAYROLL = {"name": "Harbor", "company_id": "payroll", "description": "Payroll for restaurants", "country": "US"}
ROCKETS = {"name": "Harbor", "company_id": "rockets", "description": "Reusable rockets", "country": "US"}


def link(title, *companies):
    [event] = events_in(title, *companies)
    return event


@pytest.mark.parametrize(
    ("title", "company"),
    [
        ("Norvik Raises $5M", "Norvik Systems, Inc."),
        ("Norvik Pharma Raises $5M", "Norvik Pharmaceuticals"),
        ("Norvik Technologies Raises $5M", "Norvik"),
        ("Norvik.io Raises $5M", "Norvik"),
        ("Nor-Vik Raises $5M", "NorVik"),
        ("Nörvik raises $5M", "Norvik"),
        ("Norvik! Raises $5M", "Norvik!"),
        ("Try It On Raises $5M", "Try It On"),
        ("Harbor Raises $5M", "Harbor"),
        ("Payroll Startup Harbor Raises $5M", "Harbor"),
        ("Cloud Storage Norvik Raises $5M", "Norvik"),
        ("Norvik raises $5M", {"name": "Quillo", "former_names": ["Norvik"]}),
        ("getnorvik.example raises $5M", {"name": "Quillo", "domain": "getnorvik.example"}),
        ("@norvikhq raises $5M", {"name": "Quillo", "twitter": "NorvikHQ"}),
        ("French startup Norvik raises $5M", {"name": "Norvik", "country": "US", "domain": "norvik.com"}),
        ("Harbor raises $5M to fix payroll", PAYROLL),
        ("Harbor raises $5M", PAYROLL | {"domain": "harbor.com"}),
        ("Norvik raises $5M", PAYROLL | {"name": "Norvik"}),
        ("Harbor raises $5M to bring payroll to Indian restaurants", PAYROLL),
    ],
)
def test_a_sure_link(title, company):
    event = link(title, company)
    assert event["company_id"] is not None
    assert event["doubt"] is None


@pytest.mark.parametrize(
    ("title", "company", "name"),
    [
        ("Quillo Norvik Systems Closes $5M Series B", "Norvik Systems", "Quillo Norvik Systems"),
        ("Norvik Rival Quillo Lands $9M", "Norvik", "Quillo"),
        ("Norvik-Backed Quillo Lands $9M", "Norvik", "Quillo"),
        ("Norvik Spinout Quillo Launches an App, Raises $9M", "Norvik", "Quillo"),
        ("Quillo Raises $9M to Take On Norvik", "Norvik", "Quillo"),
        ("Quillo Raises $9M From Norvik", "Norvik", "Quillo"),
        ("Norvik Therapeutics Raises $5M", "Norvik Systems", "Norvik Therapeutics"),
        ("Blue Harbor Raises $5M", "Harbor", "Blue Harbor"),
        ("Harbor Machines Lab is worth $2B in seed round", "Harbor", "Harbor Machines Lab"),
        ("Quillo Tracker Energy Raises $5M", "Energy", "Quillo Tracker Energy"),
    ],
)
def test_another_company_is_kept_by_name(title, company, name):
    event = link(title, company)
    assert (event["company_ids"], event["company_name"]) == ([], name)


@pytest.mark.parametrize(
    ("title", "company", "doubt"),
    [
        ("Harbor raises $5M", PAYROLL, "a common one"),
        ("Kenyan payroll startup Harbor raises $5M", PAYROLL, "another country"),
        ("Berlin-based Norvik raises $5M", {"name": "Norvik", "country": "US"}, "another country"),
        ("Norvik raises $5M for a cancer drug", PAYROLL | {"name": "Norvik"}, "another line of business"),
        ("Norvik raises $5M", {"name": "Norvik", "founded_on": "2030-01-01"}, "founded later"),
        ("Blue Norvik Raises $5M", "Norvik", "part of a longer one"),
    ],
)
def test_a_doubtful_link(title, company, doubt):
    event = link(title, company)
    assert (event["company_id"], len(event["company_ids"])) == (None, 1)
    assert doubt in event["doubt"]


def test_namesakes_on_the_list_are_told_apart_by_the_headline():
    assert link("Harbor raises $5M to launch satellites", PAYROLL, ROCKETS)["company_id"] == "rockets"
    event = link("Harbor raises $5M", PAYROLL, ROCKETS)
    assert (event["company_id"], event["company_ids"]) == (None, ["payroll", "rockets"])


def test_of_namesakes_that_fit_equally_the_one_that_exists_and_is_spelt_so_wins():
    older, younger = {"name": "Norvik Systems", "founded_on": "2020-01-01"}, {"name": "Norvik Foods"}
    assert link("Norvik raises $5M", older, younger)["company_id"] is None
    assert link("Norvik raises $5M", older, younger | {"founded_on": "2025-01-01"})["company_id"] == "norvik systems"
    assert link("Norvik raises $5M", "Norvik.com", "Norvik, Inc.")["company_id"] == "norvik, inc."


def test_a_country_is_no_company():
    assert events_in("Quillo to invest $4B in Chile", "Norvik") == []


def test_a_whole_name_outranks_the_short_form_of_another():
    assert link("Norvik raises $5M", "Norvik Systems", "Norvik")["company_id"] == "norvik"
    assert link("Norvik Systems raises $5M", "Norvik Systems", "Norvik")["company_id"] == "norvik systems"
