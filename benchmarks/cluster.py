"""Two Celery workers against one process, and a run in which one worker is killed. Needs the `cluster` extra."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from benchmarks.interfaces import materialize_command, through_cli
from benchmarks.measuring import command, environment_for, print_table, scratch_store
from startup_assets.demo.world import simulate
from startup_assets.store import Store
from startup_assets.store.catalog import catalog

DAY = date(2012, 6, 30)
SCRIPT = Path(__file__).parents[1] / "deploy" / "local-cluster"
LONGEST_STEP_SECONDS = 60


@contextmanager
def local_cluster(store: Store) -> Iterator[tuple[Path, dict[str, str]]]:
    """The cluster's folder, and the environment that sends runs to it."""
    settings = {
        "FUNDCAST_CLUSTER__LONGEST_STEP_SECONDS": str(LONGEST_STEP_SECONDS),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    with (
        tempfile.TemporaryDirectory() as name,
        subprocess.Popen([SCRIPT, name, "2"], env=environment_for(store) | settings) as script,
    ):
        try:
            while not Path(name, "env").exists():
                assert script.poll() is None, "the cluster did not start"
                time.sleep(0.5)
            exported = (shlex.split(line)[-1].split("=", 1) for line in Path(name, "env").read_text().splitlines())
            yield Path(name), settings | dict(exported)
        finally:
            script.terminate()


def kill_the_worker_that_fits(folder: Path, store: Store, run: subprocess.Popen) -> str:
    """A model's folder is `.partial` only while it is being fitted, so the kill is sure to fall inside a step."""
    while not list(store.derived.glob("cache/forecast/*.partial")):
        assert run.poll() is None, "the run ended before a worker could be killed"
        time.sleep(0.02)
    for pid_file in sorted(folder.glob("worker-*.pid")):
        group = int(pid_file.read_text())
        if any(".lock" in str(file.resolve()) for file in _open_files(group)):
            os.killpg(group, signal.SIGKILL)
            return pid_file.stem
    raise AssertionError("no worker holds the model's lock")


def _open_files(group: int) -> Iterator[Path]:
    for pid in [group, *Path(f"/proc/{group}/task/{group}/children").read_text().split()]:
        yield from Path(f"/proc/{pid}/fd").iterdir()


def differing_tables(one: Store, other: Store) -> list[str]:
    built = [name for name, table in catalog().items() if not table.is_fact]
    return [name for name in built if not one.partition(DAY).read(name).equals(other.partition(DAY).read(name))]


def main() -> None:
    world, everything = simulate(400, seed=5, last_day=DAY), materialize_command(DAY, "*")
    os.environ |= {"FUNDCAST_STUDY__TREES": "30", "FUNDCAST_STUDY__SEEDS": "2", "FUNDCAST_COLLECT__SHARDS": "2"}
    with scratch_store() as alone, scratch_store() as spread, scratch_store() as wounded:
        for store in (alone, spread, wounded):
            world.commit(store)
        rows = [{"run": "one process", "seconds": through_cli(alone, DAY, "all").seconds}]

        with local_cluster(spread) as (_, environment):
            cost = command(spread, *everything, environment=environment)
        rows.append({"run": "two workers", "seconds": cost.seconds, "differing": differing_tables(alone, spread)})

        with local_cluster(wounded) as (folder, environment):
            started = time.perf_counter()
            with subprocess.Popen(
                everything, env=environment_for(wounded) | environment, stderr=subprocess.DEVNULL
            ) as run:
                killed = kill_the_worker_that_fits(folder, wounded, run)
            assert run.returncode == 0
            seconds = time.perf_counter() - started
        rows.append({"run": f"{killed} killed", "seconds": seconds, "differing": differing_tables(alone, wounded)})
    print_table("Every table of a simulated world, against one process's", rows)
    assert not any(row.get("differing") for row in rows)


if __name__ == "__main__":
    main()
