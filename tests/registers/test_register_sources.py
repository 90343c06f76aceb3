"""The collectors, against the demo's services."""

from datetime import date, timedelta

import polars as pl
import pytest

from startup_assets.collecting.plan import plan
from startup_assets.collecting.run import collect
from startup_assets.collecting.sources.form_d import FormD
from startup_assets.collecting.sources.rdap import Rdap
from startup_assets.collecting.sources.registers import CompaniesHouse, Czechia, Finland, France, Norway
from startup_assets.demo.server import by_host, serve
from startup_assets.demo.services import edgar, registers
from startup_assets.demo.world import simulate
from tests.support import build, commit

DAY = date(2025, 5, 14)
SOURCES = (France, Norway, Finland, Czechia, CompaniesHouse, Rdap, FormD)


@pytest.fixture(autouse=True)
def collecting(monkeypatch):
    monkeypatch.setenv("FUNDCAST_COLLECT__ENABLED", "true")


def test_every_source_fills_its_features_and_then_rests(store, monkeypatch):
    world = simulate(60, 3, DAY)
    world.commit(store, with_headlines=False)
    [(variable, _)] = registers.ENVIRONMENT.items()
    monkeypatch.setenv(variable, "a-secret-key")
    with serve(by_host(registers.routes(world) | edgar.routes(world))) as url:
        (store.root / "fundcast.toml").write_text(f'[collect]\nstand_in = "{url}"\ncontact = "me@firm.example"\n')
        outcomes = collect([source(store, DAY) for source in SOURCES]) + collect([FormD(store, DAY)], date(2022, 1, 1))
    assert [(each.problem, each.failed, each.tasks > 0) for each in outcomes] == [(None, 0, True)] * 8

    features = build(store, DAY, "register_features").read("register_features").filter(snapshot_date=DAY)
    by_country = features.join(world.companies, "company_id").partition_by("country", as_dict=True)
    promised = {"FR": "offices", "NO": "offices", "CZ": "employees", "FI": "register_status", "GB": "allotments"}
    for country, column in promised.items():
        assert by_country[country,][column].null_count() == 0
    assert by_country["DE",]["register_status"].count() == features["domain_age_days"].null_count() == 0
    assert by_country["US",]["offering_investors"].count() > 0

    assert [plan(source(store, DAY)).tasks for source in SOURCES] == [[]] * len(SOURCES)
    assert plan(FormD(store, DAY), date(2022, 1, 1)).tasks == []
    assert {bool(task.input.number) for task in plan(France(store, DAY + timedelta(days=30))).tasks} == {True}
    assert plan(FormD(store, DAY + timedelta(days=20))).tasks[0].covers_from == DAY
    for path in (store.root / "facts").rglob("*.parquet"):
        assert "a-secret-key" not in pl.read_parquet(path).write_json()


def test_a_register_is_asked_by_number_where_one_is_known(store):
    commit(
        store,
        companies=[
            {"company_id": "numbered", "name": "A", "country": "FR", "registry_number": "912 345 678"},
            {"company_id": "named", "name": "Tessalon SAS", "country": "FR"},
            {"company_id": "abroad", "name": "B", "country": "DE"},
            {"company_id": "unplaced", "name": "Brimwick"},
            {"company_id": "dropped", "name": "C", "country": "FR"},
        ],
        company_edits=[{"company_id": "dropped", "action": "untrack"}],
        site_readings=[{"company_id": "unplaced", "domain": "b.example", "status": "ok", "country": "FR"}],
    )
    asked = {task.company_id: task.input.number or task.input.name for task in plan(France(store, DAY)).tasks}
    assert asked == {"numbered": "912345678", "named": "Tessalon", "unplaced": "Brimwick"}


def test_the_age_of_a_shared_host_is_not_asked(store):
    hosts = {"Tessalon": "app.tessalon.com", "Brimwick": "brimwick.bloghost.com", "Kondrel": "getkondrel.co.uk"}
    commit(store, companies=[{"company_id": name, "name": name, "domain": host} for name, host in hosts.items()])
    assert [task.input for task in plan(Rdap(store, DAY)).tasks] == ["getkondrel.co.uk", "tessalon.com"]


def test_sources_that_need_something_say_what(store):
    assert "FUNDCAST_COMPANIES_HOUSE_KEY" in plan(CompaniesHouse(store, DAY)).skipped
    assert "contact" in plan(FormD(store, DAY)).skipped


def test_history_comes_by_quarter_until_the_last_data_set(store):
    keys = [task.key for task in FormD(store, date(2025, 4, 22)).history_tasks(date(2024, 11, 15))]
    assert keys[:4] == ["quarter:2024q4", "quarter:2025q1", "day:2025-04-01", "day:2025-04-02"]
    assert (keys[-1], len(keys)) == ("day:2025-04-21", 2 + 15)


def test_only_an_address_that_the_user_set_is_trusted(store):
    assert France(store, DAY).trusted_urls() == []
    (store.root / "fundcast.toml").write_text('[registers]\nfrance_url = "http://127.0.0.1:8123"\n')
    source = France(store, DAY)
    assert source.trusted_urls() == [source.spider_options()["base_url"]] == ["http://127.0.0.1:8123"]
