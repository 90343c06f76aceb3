"""`kill -9` at random moments of an import, a crawl and a run. Each time, no fact may be lost or doubled."""

import random
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

import polars as pl

from benchmarks.interfaces import in_background
from benchmarks.measuring import FUNDCAST, command, environment_for, print_table, scratch_store
from startup_assets.collecting.source import all_sources
from startup_assets.dates import today
from startup_assets.demo.server import Reply, serve
from startup_assets.demo.world import simulate
from startup_assets.store import Store

DAY = date(2012, 6, 30)
KILLS = {"import": 20, "crawl": 15, "run": 15}


@dataclass(frozen=True)
class Work:
    """A command; what it has left in the store; and the files whose appearance shows that it is writing."""

    arguments: list[str]
    result: Callable[[], pl.DataFrame]
    writes: str
    environment: dict[str, str] = field(default_factory=dict)


@contextmanager
def importing(store: Store, size: int) -> Iterator[Work]:
    world = simulate(10 * size, seed=3, last_day=DAY)
    file = store.root / "rounds.csv"
    world.investments.select(company="company_id", date="announced_on", investors="investor_id").write_csv(file)
    both = "SELECT company_id, announced_on FROM rounds UNION ALL SELECT investor_id, announced_on FROM investments"
    yield Work(["import", "rounds", str(file)], lambda: store.query(f"FROM ({both}) ORDER BY ALL"), "facts/*/*")


@contextmanager
def crawling(store: Store, size: int) -> Iterator[Work]:
    def slowly(asked: object) -> Reply:
        time.sleep(size / 1500)  # a large crawl lasts for several stretches
        return Reply("<html><body><h1>We make things</h1><p>A small company with a small website.</p></body></html>")

    simulate(size, seed=3, last_day=today()).commit(store, with_headlines=False)
    others = [source.name for source in all_sources(store, today()) if source.name != "websites"]
    (store.root / "fundcast.toml").write_text(f"[collect]\nskip = {others}\n")
    with serve(slowly) as url:
        yield Work(
            ["run", "collect"],
            lambda: store.query("SELECT company_id, status FROM site_readings ORDER BY ALL"),
            "locks/*",
            {"FUNDCAST_COLLECT__ENABLED": "true", "FUNDCAST_COLLECT__STAND_IN": url},
        )


@contextmanager
def running(store: Store, size: int) -> Iterator[Work]:
    simulate(size, seed=3, last_day=DAY).commit(store)

    def result() -> pl.DataFrame:
        for path in store.derived.rglob("[!.]*.parquet"):
            if ".partial" not in str(path):
                pl.read_parquet(path)  # whatever bears its final name is whole
        partition = store.partition(DAY)
        return partition.read("forecast") if partition.has("forecast") else pl.DataFrame()

    yield Work(["run", "forecast", "--date", str(DAY)], result, "derived/partitions/*/*")


SCENES = {"import": importing, "crawl": crawling, "run": running}


@contextmanager
def _writing(store: Store, work: Work) -> Iterator[subprocess.Popen]:
    """The work's process, from its first write. Leaving the block kills its whole group."""
    before = set(store.root.glob(work.writes))
    with in_background([*FUNDCAST, *work.arguments], environment_for(store) | work.environment) as process:
        while set(store.root.glob(work.writes)) == before and process.poll() is None:
            time.sleep(0.002)
        yield process


def _facts(store: Store) -> dict[tuple[str, str], bytes]:
    """The file of each table of each committed batch."""
    held = [(table, batch.id) for batch in store.batches() for table in batch.rows]
    return {(table, batch_id): store.log.file(table, batch_id).read_bytes() for table, batch_id in held}


def survive(scene: str, kills: int, size: int, seed: int) -> dict[str, object]:
    """Kill the work at moments drawn from its first write to its end, then let it finish."""
    with scratch_store() as store, SCENES[scene](store, size) as work, _writing(store, work) as process:
        started = time.monotonic()
        assert process.wait() == 0
        lasts, expected = time.monotonic() - started, work.result()
    assert not expected.is_empty()

    moments, in_time, partial = random.Random(seed), 0, 0
    for _ in range(kills):
        with scratch_store() as store, SCENES[scene](store, size) as work:
            with _writing(store, work) as process:
                time.sleep(lasts * moments.random() ** 2)
                in_time += process.poll() is None
                committed = _facts(store)
            left = work.result()
            partial += 0 < len(left) < len(expected)
            assert scene == "crawl" or left.is_empty() or left.equals(expected), "half of a batch shows"
            command(store, *FUNDCAST, *work.arguments, environment=work.environment)
            assert work.result().equals(expected), f"the {scene} ended differently after a kill"
            # A crawl would read a lost site again and end with the same result, so the batches themselves are compared.
            assert committed.items() <= _facts(store).items(), "a batch from before the kill is lost or changed"
    counts = {"kills": kills, "before its end": in_time, "resumed from part": partial, "rows": len(expected)}
    return {"work": scene, **counts}


def main() -> None:
    survived = {scene: survive(scene, kills, size=600, seed=1) for scene, kills in KILLS.items()}
    print_table("Kills survived", list(survived.values()))
    assert survived["crawl"]["resumed from part"], "no crawl had committed a stretch, so none could have lost one"


if __name__ == "__main__":
    main()
