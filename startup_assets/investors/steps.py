"""The builders of the `investors` group's tables."""

from startup_assets.store import Built, Partition
from startup_assets.store.catalog import catalog


def build(partition: Partition) -> Built:
    tables = {name: table.empty() for name, table in catalog().items() if table.group == "investors"}
    return Built(tables, {"note": "Not computed yet."})
