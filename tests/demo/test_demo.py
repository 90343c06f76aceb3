import os
import subprocess
import sys

import polars as pl
import pytest

from startup_assets.demo.run import MARKER
from startup_assets.demo.server import NOT_FOUND, serve
from startup_assets.forecast.model import own_model
from startup_assets.settings.collect import Collect
from startup_assets.store import Store
from startup_assets.store.catalog import dense_features
from tests.support import cli, commit


def test_the_demo_goes_from_crawl_to_report_on_its_own_server_and_in_its_own_folder(tmp_path, monkeypatch):
    folder, proxied = tmp_path / "demo", []
    Store.open(folder).commit("demo", "left by an earlier demo", {})
    (folder / MARKER).touch()
    (folder / "saved.csv").touch()
    with serve(lambda asked: proxied.append(asked) or NOT_FOUND) as proxy:
        own = {"FUNDCAST_DATA": str(tmp_path / "mine"), "http_proxy": proxy, "https_proxy": proxy, "no_proxy": ""}
        command = [sys.executable, "-m", "startup_assets", "demo", "--folder", folder, "--companies", "40"]
        demo = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
    assert demo.returncode == 0, demo.stderr
    assert "All of this is simulated" in demo.stdout
    assert "\nreport (" in demo.stderr
    assert proxied == []
    assert not (tmp_path / "mine").exists()
    assert (folder / "saved.csv").exists()

    store = Store.open(folder)
    assert store.batches()[0].label == "simulated world"
    assert store.query("SELECT source, note FROM source_runs WHERE status != 'ok'").rows() == []
    monkeypatch.delenv("FUNDCAST_COLLECT__ENABLED")
    assert not store.settings(Collect).enabled

    partition = store.latest_partition("report")
    a_year_ago = partition.read("feature_matrix").filter(pl.col("snapshot_date").dt.year() < partition.day.year - 1)
    filled = {each.feature_group for each in dense_features() if a_year_ago[each.name].drop_nulls().n_unique() > 1}
    assert filled == {each.feature_group for each in dense_features()}
    model, _ = own_model(partition, partition.fit_day)
    splits = dict(zip(model.encoder.names, model.booster.feature_importance(), strict=False))
    assert {each.feature_group for each in dense_features() if splits.get(each.name)} == filled


@pytest.mark.parametrize("was_a_demo", [False, True])
def test_the_demo_never_erases_a_users_facts(store, was_a_demo):
    commit(store, companies=[{"company_id": "mine"}])
    if was_a_demo:
        (store.root / MARKER).touch()
    outcome = cli("demo", "--folder", store.root)
    assert (outcome.exit_code, len(store.batches())) == (1, 1)
    assert "choose another --folder" in outcome.stderr
