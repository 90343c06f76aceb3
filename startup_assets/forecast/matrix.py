"""The models' edge: frames of features become plain floats here, and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from startup_assets.store import Partition

RAREST_CATEGORY = 20
MOST_CATEGORIES = 60


def features_at(partition: Partition, days: Sequence[date]) -> pl.DataFrame:
    return partition.scan("feature_matrix").filter(pl.col("snapshot_date").is_in(list(days))).collect()


@dataclass(frozen=True)
class Encoder:
    """The features that a model uses, and the values that it knows of each categorical one."""

    names: list[str]
    categories: dict[str, list[str]]

    @classmethod
    def learn(cls, rows: pl.DataFrame, names: Sequence[str]) -> "Encoder":
        """Features that never vary in `rows` are left out."""
        varying = [name for name in names if (rows[name].ne_missing(rows[name].first())).any()]
        return cls(varying, {name: _common(rows[name]) for name in varying if rows[name].dtype == pl.String})

    @property
    def categorical(self) -> list[int]:
        return [self.names.index(name) for name in self.categories]

    def encode(self, rows: pl.DataFrame) -> NDArray[np.float32]:
        """A category becomes its position among the known values. Nulls and other values become NaN."""
        if not self.names:
            return np.empty((len(rows), 0), np.float32)
        columns = [
            pl.col(name).cast(pl.Enum(self.categories[name]), strict=False).to_physical()
            if name in self.categories
            else pl.col(name)
            for name in self.names
        ]
        return rows.select(column.cast(pl.Float32) for column in columns).to_numpy(order="c", writable=True)


def with_quarter(features: NDArray[np.float32]) -> NDArray[np.float32]:
    """A copy, row by row in memory, with a last column for the quarter ahead."""
    wider = np.zeros((len(features), features.shape[1] + 1), np.float32)
    wider[:, :-1] = features
    return wider


def _common(values: pl.Series) -> list[str]:
    counts = values.drop_nulls().rename("value").value_counts().filter(pl.col("count") >= RAREST_CATEGORY)
    return counts.sort("count", "value", descending=[True, False])["value"].head(MOST_CATEGORIES).to_list()
