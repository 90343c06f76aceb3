"""The three ways to start the daily run, each timed from the user's action to the run's end."""

import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from dagster import DagsterRunStatus
from dagster_graphql import DagsterGraphQLClient

from benchmarks.measuring import DAGSTER, FUNDCAST, Cost, command, environment_for
from startup_assets.runner import dagster_home
from startup_assets.store import Store


def through_cli(store: Store, day: date, group: str = "report") -> Cost:
    return command(store, *FUNDCAST, "run", group, "--date", day)


def materialize_command(day: date, selection: str = "+group:report") -> list[str]:
    target = ["-m", "startup_assets.definitions", "--select", selection, "--partition", str(day)]
    return [*DAGSTER, "asset", "materialize", *target]


def through_materialize(store: Store, day: date, group: str = "report") -> Cost:
    home = {"DAGSTER_HOME": str(dagster_home(store))}
    return command(store, *materialize_command(day, f"+group:{group}"), environment=home)


def through_ui(store: Store, day: date, job: str = "daily") -> Cost:
    """Launches a job by the request that the UI's button sends. The peak is the run's own process."""
    with ui(store) as (port, server):
        client = DagsterGraphQLClient("127.0.0.1", port_number=port)
        started, peak_mb = time.perf_counter(), 0
        run_id = client.submit_job_execution(job, tags={"dagster/partition": str(day)})
        while (status := client.get_run_status(run_id)) not in (DagsterRunStatus.SUCCESS, DagsterRunStatus.FAILURE):
            peak_mb = max(peak_mb, _largest_peak_mb(server.pid))
            time.sleep(1)
        assert status is DagsterRunStatus.SUCCESS
        return Cost(time.perf_counter() - started, peak_mb, "")


def step_seconds(cost: Cost) -> dict[str, float]:
    return {name: float(seconds) for name, seconds in re.findall(r"^(\w+) \(([\d.]+) s\)$", cost.output, re.MULTILINE)}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def in_background(arguments: list[str], environment: Mapping[str, str]) -> Iterator[subprocess.Popen]:
    """A program in a process group of its own, all of which ends with the block."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def ui(store: Store) -> Iterator[tuple[int, subprocess.Popen]]:
    port = free_port()
    with in_background([*FUNDCAST, "ui", "--port", str(port)], environment_for(store)) as server:
        for _ in range(240):
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                break
            assert server.poll() is None, "fundcast ui ended"
            time.sleep(0.5)
        yield port, server


def _largest_peak_mb(session: int) -> int:
    peaks = [0]
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, TypeError):
            if os.getsid(int(status.parent.name)) == session:
                peaks.append(int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1]) // 1024)
    return max(peaks)
