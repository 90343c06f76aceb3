import os
from pathlib import Path

import pytest

from startup_assets.demo.world import simulate
from startup_assets.runtime import tune_process
from startup_assets.store import Store
from tests.support import WORLD_DAY

DEAD_PROXY = "http://127.0.0.1:9"


def pytest_configure(config):
    tune_process()
    # No test may leave this machine: collectors are off, and any stray request meets a closed loopback port.
    for name in [name for name in os.environ if name.startswith("FUNDCAST_") and name != "FUNDCAST_REFERENCE_DATA"]:
        del os.environ[name]
    os.environ.pop("DAGSTER_HOME", None)
    os.environ |= {"FUNDCAST_COLLECT__ENABLED": "false", "DAGSTER_DISABLE_TELEMETRY": "1"}
    quick_study = {"FOLDS": "2", "TREES": "20", "SEEDS": "2", "BOOTSTRAP_DRAWS": "20"}
    os.environ |= {f"FUNDCAST_STUDY__{key}": value for key, value in quick_study.items()}
    for name, value in {"http_proxy": DEAD_PROXY, "https_proxy": DEAD_PROXY, "no_proxy": "127.0.0.1,localhost"}.items():
        os.environ[name] = os.environ[name.upper()] = value


@pytest.fixture
def store(tmp_path, monkeypatch):
    """An empty store, which is also the one that commands open."""
    monkeypatch.setenv("FUNDCAST_DATA", str(tmp_path / "store"))
    return Store.open()


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("FUNDCAST_REFERENCE_DATA")
    if not folder:
        pytest.skip("FUNDCAST_REFERENCE_DATA does not name the reference data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def world():
    return simulate(companies=200, seed=1, last_day=WORLD_DAY)


@pytest.fixture(scope="session")
def world_store(world, tmp_path_factory):
    """A simulated store that tests share: they may build in it, but add no facts."""
    store = Store.open(tmp_path_factory.mktemp("world"))
    world.commit(store)
    return store
