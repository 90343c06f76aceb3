"""The web UI, the schedule and `dagster asset materialize`, each for real."""

import os
import re
import shutil
import subprocess
import time
from datetime import UTC, date, datetime

import dagster as dg
import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.interfaces import materialize_command, ui
from benchmarks.measuring import FUNDCAST
from startup_assets.dates import today
from startup_assets.definitions import defs
from startup_assets.store import building
from startup_assets.store.catalog import catalog
from tests.support import cli, commit


def test_the_command_line_of_ci_builds_every_table_of_an_empty_store(store):
    ended = subprocess.run(materialize_command(today(), "*"), capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stderr[-3000:]
    partition = store.partition(today())
    assert [name for name, table in catalog().items() if not table.is_fact and not partition.has(name)] == []


def test_the_schedule_runs_today_on_an_empty_store(store):
    schedule = defs.resolve_schedule_def("every_morning")
    with dg.instance_for_test() as instance:
        context = dg.build_schedule_context(instance, datetime.now(UTC), repository_def=defs.get_repository_def())
        [request] = schedule.evaluate_tick(context).run_requests
        result = defs.resolve_job_def(schedule.job_name).execute_in_process(instance=instance, tags=request.tags)
    assert result.success
    assert store.days_with("report") == [today()]


def test_the_web_ui_materializes_the_daily_job_on_an_empty_store(store):
    chromium = shutil.which("chromium") or pytest.skip("chromium is not installed")
    with ui(store) as (port, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
        page.set_default_timeout(45_000)
        page.goto(f"http://127.0.0.1:{port}/locations/startup_assets.definitions/jobs/daily")
        page.get_by_role("button", name="Materialize all").click()
        page.get_by_role("button", name="Latest").click()
        page.get_by_role("button", name="Launch 1 run").click()
        expect(page.get_by_text("Launch runs to materialize")).to_be_hidden(timeout=60_000)
        page.goto(f"http://127.0.0.1:{port}/runs")
        page.goto(f"http://127.0.0.1:{port}" + page.locator("a[href^='/runs/']").first.get_attribute("href"))
        expect(page.get_by_text("Success", exact=True)).to_be_visible(timeout=120_000)
    assert store.days_with("report") == [today()]


def test_two_dates_run_at_once_while_the_store_answers_queries(store):
    rounds = {"norvik": "2011-05-01", "quillo": "2012-03-01"}
    commit(
        store,
        companies=[{"company_id": name, "name": name.title()} for name in rounds],
        rounds=[{"company_id": name, "announced_on": day} for name, day in rounds.items()],
    )
    days = [date(2011, 12, 31), date(2012, 12, 31)]
    runs = [subprocess.Popen([*FUNDCAST, "run", "forecast", "--date", str(day)], env=os.environ) for day in days]
    answers = set()
    for run in runs:
        while run.poll() is None:
            answers.add(cli("sql", "SELECT count(*) FROM rounds").stdout.split()[-1])
            time.sleep(0.5)
    assert [run.returncode for run in runs] == [0, 0]
    assert answers == {"2"}
    ranked = [store.partition(day).read("forecast").sort("rank")["name"].to_list() for day in days]
    assert ranked == [["Norvik"], ["Quillo", "Norvik"]]


def test_a_second_run_of_a_date_waits_and_then_pins_its_own_facts(store):
    partition = store.partition(date(2012, 12, 31))
    again = [*FUNDCAST, "run", "collect", "--date", str(partition.day)]
    with building.turn_at(partition):
        partition.pin_facts()
        second = subprocess.Popen(again, stderr=subprocess.PIPE, text=True)
        assert "Waiting for another run of 2012-12-31" in second.stderr.readline()
        commit(store, rounds=[{"company_id": "norvik", "announced_on": "2011-05-01"}])
        assert partition.read("rounds").is_empty()
    second.communicate()
    assert second.returncode == 0
    assert len(store.partition(partition.day).read("rounds")) == 1
