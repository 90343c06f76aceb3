"""What the benchmarks share: scratch stores, clocks and one way to print."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import polars as pl

from startup_assets.store import Store
from startup_assets.terminal import show

T = TypeVar("T")
FUNDCAST = (sys.executable, "-m", "startup_assets")
DAGSTER = (sys.executable, "-m", "dagster")
OFFLINE = {"FUNDCAST_COLLECT__ENABLED": "false", "DAGSTER_DISABLE_TELEMETRY": "1"}
MET, MISSED = "Met     ", "MISSED  "
# A child's peak memory starts at its parent's size, so a small process in between does the measuring.
METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.call(sys.argv[1:], stderr=subprocess.STDOUT)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
sys.exit(code)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: int
    output: str


def reference_data() -> Path:
    if not os.environ.get("FUNDCAST_REFERENCE_DATA"):
        sys.exit("This benchmark needs FUNDCAST_REFERENCE_DATA to name the reference data.")
    return Path(os.environ["FUNDCAST_REFERENCE_DATA"]).resolve()


@contextmanager
def scratch_store() -> Iterator[Store]:
    with tempfile.TemporaryDirectory(prefix="fundcast-") as folder:
        yield Store.open(folder)


@contextmanager
def export_store(*, with_newswire: bool = False) -> Iterator[Store]:
    with scratch_store() as store:
        command(store, *FUNDCAST, "import", "crunchbase", reference_data() / "crunchbase-2013")
        if with_newswire:
            command(store, *FUNDCAST, "import", "headlines", reference_data() / "newswire")
        yield store


def environment_for(store: Store) -> dict[str, str]:
    return {**os.environ, **OFFLINE, "FUNDCAST_DATA": str(store.root)}


def command(store: Store, *arguments: object, environment: Mapping[str, str] | None = None) -> Cost:
    """Run a program on the store, which must succeed. The peak is that of its largest process."""
    ended = subprocess.run(
        [sys.executable, "-S", "-c", METER, *map(str, arguments)],
        env=environment_for(store) | dict(environment or {}),
        capture_output=True,
        text=True,
        check=False,
    )
    if ended.returncode:
        sys.exit(f"{arguments} failed:\n{ended.stdout[-3000:]}")
    seconds, peak_kb = ended.stderr.split()
    return Cost(float(seconds), int(peak_kb) // 1024, ended.stdout)


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[T, float]:
    """The result, and the least time that it took."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return result, min(times)


def print_table(title: str, rows: list[dict[str, object]]) -> None:
    show(pl.DataFrame(rows, infer_schema_length=None), title)


def judge(what: str, figure: float, *, at_most: float | None = None, at_least: float | None = None) -> None:
    """Print a figure against its aim. `python -m benchmarks` gathers these lines."""
    is_met = (at_most is None or figure <= at_most) and (at_least is None or figure >= at_least)
    aim = f"at most {at_most}" if at_least is None else f"at least {at_least}"
    print(f"{MET if is_met else MISSED}{what}: {figure:.2f} ({aim})", flush=True)
