"""Settings of the interpreter itself."""

import atexit
import gc


def collect_garbage_seldom() -> None:
    """By default, Python spends a tenth of a run going over Dagster's objects, and a second more on the way out."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
