import os
import sys
from typing import Annotated

import typer


def main(port: Annotated[int, typer.Option(help="The port, on 127.0.0.1")] = 3000) -> None:
    """Start Dagster's web UI and its daemon, which runs the daily schedule, on this store."""
    from startup_assets import runner
    from startup_assets.store import Store

    store = Store.open()
    with runner.opened_instance(store) as instance:  # a fault is one line here, and a page of tracebacks later
        home = instance.root_directory
    environment = {**os.environ, "FUNDCAST_DATA": str(store.root), "DAGSTER_HOME": home}
    command = ["-m", "dagster", "dev", "-m", "startup_assets.definitions", "--host", "127.0.0.1", "--port", str(port)]
    os.execve(sys.executable, [sys.executable, *command], environment)
