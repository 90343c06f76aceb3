import pytest

from startup_assets.store import Store
from tests.support import WORLD_DAY, build


@pytest.fixture(scope="package")
def advised(world, tmp_path_factory):
    """The simulated world with the whole group built, in a store of its own, as tests write its settings."""
    store = Store.open(tmp_path_factory.mktemp("investors"))
    world.commit(store)
    return build(store, WORLD_DAY, "portfolios", "investor_backtest")


@pytest.fixture
def set_fund(advised, monkeypatch):
    """Points commands at that store, and writes its `[fund]`."""
    monkeypatch.setenv("FUNDCAST_DATA", str(advised.store.root))
    path = advised.store.root / "fundcast.toml"
    yield lambda text="": path.write_text(f"[fund]\n{text}", "utf-8")
    path.unlink(missing_ok=True)
