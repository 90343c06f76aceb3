"""The store: append-only facts, and the tables derived from them for each prediction date."""

from startup_assets.store.partition import Built, Partition
from startup_assets.store.store import Store

__all__ = ["Built", "Partition", "Store"]
