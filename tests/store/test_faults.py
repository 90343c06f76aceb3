import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

import pytest

from benchmarks import kills
from scrapers.api.budget import Budget
from scrapers.messages import GiveUp
from startup_assets import runner
from startup_assets.errors import FundcastError
from startup_assets.store.cache import SEAL
from tests.support import build, cli, commit

ROUND = {"company_id": "norvik", "announced_on": "2020-01-01"}


@pytest.mark.parametrize(("scene", "times"), [("import", 2), ("crawl", 1), ("run", 1)])
def test_a_kill_loses_and_doubles_nothing(scene, times):
    assert kills.survive(scene, times, size=20, seed=0)["rows"] > 0


def test_a_full_disk_is_named_and_the_import_succeeds_once_there_is_room(tmp_path):
    if subprocess.run(["sh", "-c", "unshare -rm true"], capture_output=True, check=False).returncode:
        pytest.skip("a small disk needs a mount namespace, which this system does not give")
    for name in ("Norvik", "Quillo"):
        (tmp_path / f"{name}.csv").write_text(f"name\n{name}\n")
    (tmp_path / "many.csv").write_text("name\n" + "".join(f"Halden {number}\n" for number in range(2000)))
    script = """
        fundcast() { "$0" -m startup_assets "$@"; }
        export FUNDCAST_DATA=$1/disk
        mkdir $1/disk && mount -t tmpfs -o size=1m none $1/disk && fundcast import companies $1/Norvik.csv >/dev/null
        cat /dev/zero >$1/disk/filler 2>/dev/null
        fundcast import companies $1/Quillo.csv && exit 1
        fundcast run events --date 2020-01-01 && exit 1
        truncate -s -4K $1/disk/filler
        fundcast sql "FROM range(9999)" --out $1/disk/out.xlsx && exit 1
        fundcast import companies $1/many.csv && exit 1
        rm $1/disk/filler
        fundcast import companies $1/Quillo.csv >/dev/null
        fundcast sql "SELECT string_agg(name ORDER BY name) FROM companies"
    """
    ended = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, sys.executable, tmp_path], capture_output=True, text=True, check=False
    )
    assert [line.split(":")[1] for line in ended.stderr.splitlines()] == [" the disk is full"] * 4
    assert ended.stdout.split()[-1] == "Norvik,Quillo"


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:]],
    ids=["cut short", "one bit flipped"],
)
def test_a_damaged_file_of_facts_is_named_and_can_be_set_aside(store, damage):
    commit(store, rounds=[ROUND])
    batch = commit(store, rounds=[ROUND | {"company_id": "quillo"}])
    file = store.log.file("rounds", batch.id)
    file.write_bytes(damage(file.read_bytes()))
    error = cli("sql", "SELECT * FROM rounds").stderr
    assert f"{file} (from test) is damaged" in error
    assert f"fundcast undo {batch.id}" in error

    assert cli("undo", batch.id).exit_code == 0
    assert store.query("SELECT company_id FROM rounds").item() == "norvik"
    assert file.exists()


@pytest.mark.parametrize("is_cached", [False, True])
def test_a_damaged_derived_file_is_named_and_a_run_mends_it(store, tmp_path, is_cached):
    commit(store, companies=[{"company_id": "norvik", "name": "Norvik"}], rounds=[ROUND])
    partition = build(store, "2020-06-30", "population")
    whole = partition.read("population")
    file = partition.cached_parts("population")[0] if is_cached else partition.path_of("population")
    file.write_bytes(file.read_bytes().replace(b"norvik", b"norvak"))  # still a valid file
    for arguments in (["export", "population", "--out", tmp_path / "out.csv"], ["sql", "FROM population"]):
        assert f"{file.parent if is_cached else file} is damaged: run `fundcast run" in cli(*arguments).stderr
    assert build(store, "2020-06-30", "population").read("population").equals(whole)


@pytest.mark.parametrize("name", ["model.txt", SEAL])
@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda file: file.write_text(""), lambda file: file.write_text("leaf=0.7")]
)
def test_a_damaged_cache_is_filled_again(store, name, damage):
    fills = []

    def model():
        folder = store.cached("model", [], [], lambda to: fills.append((to / "model.txt").write_text("leaf=0.25")))
        return folder / "model.txt"

    damage(model().with_name(name))
    assert model().read_text() == model().read_text() == "leaf=0.25"
    assert len(fills) == 2


def test_a_damaged_pin_is_named(store):
    build(store, "2020-06-30").file("facts.json").write_text("")
    with pytest.raises(FundcastError, match=r"facts\.json is damaged: run `fundcast run --date 2020-06-30`"):
        store.partition(date(2020, 6, 30)).read("rounds")


def test_a_damaged_run_history_is_named_and_the_advice_works(store):
    home = runner.dagster_home(store)
    (home / "history" / "runs.db").write_bytes(b"damaged" * 1000)
    assert f"delete history/ and schedules/ in {home}" in cli("run", "collect").stderr
    for name in ("history", "schedules"):
        shutil.rmtree(home / name)
    assert cli("run", "collect").exit_code == 0


def test_a_damaged_record_of_spending_is_named_and_stops_the_spending(tmp_path):
    (tmp_path / "spending.sqlite").write_bytes(b"damaged" * 1000)
    with pytest.raises(GiveUp, match=r"spending\.sqlite cannot be used"):
        Budget(tmp_path / "spending.sqlite", "x", monthly_usd=5).reserve(0.01)


def test_a_store_of_a_newer_format_is_refused_untouched(store):
    (store.root / "format.json").write_text('{"version": 99}')
    before = sorted(store.root.rglob("*"))
    assert "has store format 99" in cli("run", "events").stderr
    assert sorted(store.root.rglob("*")) == before


def test_thirty_dates_four_at_a_time_during_imports_each_see_one_set_of_facts(store):
    done = threading.Event()

    def keep_importing():
        while not done.wait(0.1):
            deal = ROUND | {"company_id": f"company-{len(store.batches())}"}
            commit(
                store,
                exits=[{"company_id": deal["company_id"], "exited_on": "2020-01-01", "kind": "ipo"}],
                rounds=[deal],
            )

    def seen_on(day):
        partition = build(store, day, "imported_reports")
        deals = partition.read("imported_reports")["company_id"].sort()
        return deals, store.partition(day).read("exits")["company_id"].sort()

    with ThreadPoolExecutor(5) as pool:
        importer = pool.submit(keep_importing)
        try:
            seen = list(pool.map(seen_on, [date(2020, 6, 1) + timedelta(days) for days in range(30)]))
        finally:
            done.set()
    importer.result()
    assert all(deals.equals(exits) for deals, exits in seen)
    assert len({len(deals) for deals, _ in seen}) > 1
