"""What a model is given: features and outcomes to learn from, and features to score. Never the test outcomes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import polars as pl

from startup_assets.forecast.matrix import Encoder, features_at
from startup_assets.settings.study import Study
from startup_assets.store import Partition
from startup_assets.store.catalog import FEATURE_GRAIN, catalog, dense_features

Kind = Literal["number", "category", "token"]


@dataclass(frozen=True)
class Feature:
    label: str
    group: str
    kind: Kind = "number"


@dataclass(frozen=True)
class Split:
    features: tuple[Feature, ...]
    train: np.ndarray
    raised: np.ndarray
    fold: np.ndarray
    test: np.ndarray

    @property
    def groups(self) -> list[str]:
        return sorted({feature.group for feature in self.features})

    def positions(self, kind: Kind) -> list[int]:
        return [at for at, feature in enumerate(self.features) if feature.kind == kind]

    def keeping(self, wanted: Sequence[bool]) -> "Split":
        at = np.flatnonzero(wanted)
        features = tuple(self.features[each] for each in at)
        return replace(self, features=features, train=self.train[:, at], test=self.test[:, at])

    def folds(self) -> Iterator[tuple[np.ndarray, "Split"]]:
        """For each fold, which training rows it holds out, and the split that tests on those."""
        for fold in np.unique(self.fold):
            out = self.fold == fold
            yield out, Split(self.features, self.train[~out], self.raised[~out], self.fold[~out], self.train[out])


def load_split(partition: Partition) -> Split:
    """The paper's features of `study_rows`. Test rows are in the order of their company ids."""
    rows = partition.read("study_rows")
    declared = {column.name: column for column in dense_features() if column.paper}
    values = features_at(partition, rows["snapshot_date"].unique().to_list()).select(*FEATURE_GRAIN, *declared)
    rows = rows.join(values, on=FEATURE_GRAIN, how="left", maintain_order="left")
    train = rows.filter(is_test=False)

    encoder = Encoder.learn(train, list(declared))
    dense = [
        Feature(str(column.label), str(column.feature_group), "category" if column.type == "category" else "number")
        for column in map(declared.__getitem__, encoder.names)
    ]
    sparse, counts = _token_counts(partition.read("study_tokens"), rows)
    x = np.hstack([encoder.encode(rows), counts])
    # The test snapshot is the latest, so its rows come last.
    folds = deal_folds(train, partition.store.settings(Study).folds)
    return Split((*dense, *sparse), x[: len(train)], train["raised"].to_numpy(), folds, x[len(train) :])


def deal_folds(rows: pl.DataFrame, folds: int) -> np.ndarray:
    """Deal whole companies out like cards, in order of how often they raised, so that every fold has both outcomes."""
    place = pl.struct(pl.mean("raised").over("company_id"), "company_id").rank("dense")
    return rows.select(place % folds).to_series().to_numpy()


def _token_counts(tokens: pl.DataFrame, rows: pl.DataFrame) -> tuple[list[Feature], np.ndarray]:
    vocabulary = tokens.select("block", "token").unique(maintain_order=True)
    cells = tokens.join(vocabulary.with_row_index("column"), on=["block", "token"]).join(
        rows.select(FEATURE_GRAIN).with_row_index("row"), on=FEATURE_GRAIN
    )
    counts = np.zeros((len(rows), len(vocabulary)), np.float32)
    counts[cells["row"].to_numpy(), cells["column"].to_numpy()] = cells["count"].to_numpy()
    return [_token_feature(*entry) for entry in vocabulary.iter_rows()], counts


def _token_feature(block: str, token: str) -> Feature:
    label = f"{block.removesuffix('_counts').capitalize()}: {token}"
    return Feature(label, str(catalog()[block].features[0].feature_group), "token")
