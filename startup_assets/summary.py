"""What the terminal shows when a run has ended."""

from startup_assets.store import Partition
from startup_assets.terminal import say, show


def print_results(partition: Partition, group: str) -> None:
    if group in ("forecast", "report", "all"):
        top = partition.read("forecast").drop_nulls("rank").sort("rank").head(10)
        if not top.is_empty():
            columns = ["rank", "name", "probability", "tier", "stage", "last_round_on", "model"]
            filled = [name for name in columns if top[name].count()]
            show(top.select(filled), f"Most likely to raise in the twelve months after {partition.day}")
    if group in ("report", "all"):
        say(f"\nReport: {partition.folder / partition.read('report')['file'].item()}")
