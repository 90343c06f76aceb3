"""Run the whole product on the simulated world, from the real spiders to the report."""

import importlib
import os
import pkgutil
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from startup_assets import runner
from startup_assets.collecting.backfill import backfill
from startup_assets.demo import services
from startup_assets.demo.server import by_host, serve
from startup_assets.demo.world import DAYS_A_MONTH, MONTHS, World, simulate
from startup_assets.errors import FundcastError
from startup_assets.store import Store
from startup_assets.store.store import settings_file

SEED = 1
MARKER = "SIMULATED.txt"
NOTICE = "`fundcast demo` made this folder, and replaces it when it runs again. Nothing in it is real.\n"
# Collection stays off in the file, so that no later run on this store asks the real services about invented companies.
SETTINGS = """\
[collect]
enabled = false
contact = "demo@fundcast.example"

[study]
folds = 2
trees = 50
seeds = 3
bootstrap_draws = 100
"""


def run_demo(folder: Path, companies: int, day: date, tell: Callable[[str], object]) -> Store:
    with _claimed(folder):
        world = simulate(companies, SEED, day)
        store = Store.open(folder)
        world.commit(store, with_headlines=False)  # these come through the feeds
        tell(f"Simulated {companies} companies, with their websites, news, filings and posts.")
        with simulated_internet(store, world):
            tell("Collecting their history with the real spiders, from a server on this machine:")
            for outcome in backfill(
                store, day - timedelta(days=MONTHS * DAYS_A_MONTH), progress=lambda line: tell(f"  {line}")
            ):
                if outcome.tasks or outcome.problem:
                    tell(f"  {outcome.describe()}")
            tell("Running today's assets:")
            runner.run(store, "report", day, tell)
    return store


@contextmanager
def simulated_internet(store: Store, world: World) -> Iterator[None]:
    """Inside this block every source is set up, and every request ends at one loopback server."""
    modules = [
        importlib.import_module(f"{services.__name__}.{m.name}") for m in pkgutil.iter_modules(services.__path__)
    ]
    sections = [SETTINGS, _fund(world), *(getattr(module, "SETTINGS", "") for module in modules)]
    settings_file(store.root).write_text("\n".join(filter(None, sections)), "utf-8")
    routes = {host: handler for module in modules for host, handler in module.routes(world).items()}
    keys = {name: value for module in modules for name, value in getattr(module, "ENVIRONMENT", {}).items()}
    with serve(by_host(routes)) as url:
        collecting = {"FUNDCAST_COLLECT__ENABLED": "true", "FUNDCAST_COLLECT__STAND_IN": url}
        with _environment(keys | collecting):
            yield


def _fund(world: World) -> str:
    deals = world.investments.group_by("investor_id").len().join(world.investors, "investor_id")
    busiest = deals.sort("len", "investor_id")["name"][-1]
    return f'[fund]\ninvestor = "{busiest}"\nbudget = "10M"\n'


@contextmanager
def _environment(values: Mapping[str, str]) -> Iterator[None]:
    """The user's own keys, settings and Dagster instance are kept out of the demo."""
    before = dict(os.environ)
    for name in before:
        if name.upper().startswith(("FUNDCAST_", "DAGSTER_HOME")) and name != "FUNDCAST_DEBUG":
            del os.environ[name]
    os.environ.update(values)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Clear the store in the folder, but only if an earlier demo made it."""
    marker = folder / MARKER
    if folder.exists() and not marker.exists() and (folder.is_file() or any(folder.iterdir())):
        raise FundcastError(f"{folder} holds something other than a demo; choose another --folder")
    folder.mkdir(parents=True, exist_ok=True)
    marker.write_text(NOTICE, "utf-8")
    lock = FileLock(folder / "demo.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise FundcastError(f"another demo is running in {folder}") from None
    try:
        if any(batch.kind == "import" for batch in Store.open(folder).batches()):
            raise FundcastError(f"the demo would erase what was imported into {folder}; choose another --folder")
        # Only the store's folders go. Files that the user saved beside them stay.
        for name in ("facts", "derived", "dagster"):
            shutil.rmtree(folder / name, ignore_errors=True)
        (folder / "spending.sqlite").unlink(missing_ok=True)
        yield
    finally:
        lock.release()
