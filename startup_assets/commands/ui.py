import os
import sys
from typing import Annotated

import typer


def main(port: Annotated[int, typer.Option(help="The port, on 127.0.0.1")] = 3000) -> None:
    """Start Dagster's web UI and its daemon, which runs the daily schedule, on this store."""
    from startup_assets import runner
    from startup_assets.store import Store

    store = Store.open()
    home = runner.dagster_home(store)
    environment = {**os.environ, "FUNDCAST_DATA": str(store.root), "DAGSTER_HOME": str(home)}
    command = ["-m", "dagster", "dev", "-m", "startup_assets.definitions", "--host", "127.0.0.1", "--port", str(port)]
    os.execve(sys.executable, [sys.executable, *command], environment)
