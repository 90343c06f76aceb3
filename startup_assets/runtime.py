"""Settings of the process itself, made before any model library is loaded."""

import atexit
import gc
import os


def tune_process() -> None:
    # By default, Python spends a tenth of a run going over Dagster's objects, and a second more on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # LightGBM's threads would spin while they wait, which makes runs that share the cores several times slower.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
