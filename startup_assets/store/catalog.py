"""Table declarations. One YAML file a table gives its schema, its check, its asset and its entry in the docs."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl
import yaml

import dbt_like_sql
import startup_assets

SQL_FOLDER = Path(dbt_like_sql.__file__).parent
FEATURE_GRAIN = ("snapshot_date", "company_id")

TYPES: dict[str, tuple[str, Any]] = {
    "text": ("VARCHAR", pl.String),
    "category": ("VARCHAR", pl.String),
    "int": ("BIGINT", pl.Int64),
    "float": ("DOUBLE", pl.Float64),
    "bool": ("BOOLEAN", pl.Boolean),
    "date": ("DATE", pl.Date),
    "text_list": ("VARCHAR[]", pl.List(pl.String)),
    "float_list": ("DOUBLE[]", pl.List(pl.Float64)),
}


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str = ""
    required: bool = False
    min: float | None = None
    max: float | None = None
    one_of: list[str] | None = None
    # A label makes the column a feature; `phrase` words its value as a reason; `paper` marks the paper's own.
    label: str | None = None
    phrase: str | None = None
    par: float | None = None  # a value below it is never given as a reason for, nor one above it as a reason against
    paper: bool = False
    feature_group: str | None = None

    @property
    def sql_type(self) -> str:
        return TYPES[self.type][0]


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    grain: tuple[str, ...] = ()
    group: str | None = None
    sql: str | None = None
    built_by: str | None = None
    reads: tuple[str, ...] = ()
    timeless: bool = False
    # Rows of several batches that agree on these columns are one fact. The latest batch's stand, unless they lack
    # the column `restated_value`.
    restated_per: list[str] = field(default_factory=list)
    restated_value: str | None = None
    part_of: str | None = None
    sparse: bool = False
    gathers_features: bool = False
    rules: dict[str, str] = field(default_factory=dict)
    warnings: dict[str, str] = field(default_factory=dict)

    @property
    def is_fact(self) -> bool:
        return self.sql is None and self.built_by is None

    @property
    def is_by_snapshot(self) -> bool:
        return self.grain[:1] == ("snapshot_date",)

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({column.name: TYPES[column.type][1] for column in self.columns})

    @property
    def features(self) -> list[Column]:
        return [column for column in self.columns if column.label and column.feature_group]

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.schema)

    def conform(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The declared columns, in order and type; those that `frame` lacks are null."""
        if frame.is_empty():
            return self.empty()
        absent = [pl.lit(None).alias(name) for name in self.schema if name not in frame.columns]
        return frame.with_columns(absent).select(pl.col(name).cast(kind) for name, kind in self.schema.items())


FACT_COLUMNS = (
    Column("known_on", "date", "The first day on which this was known", required=True),
    Column("source", "text", "The file or service that it came from", required=True),
    Column("batch_id", "text", "The batch that stored it; later batches sort later"),
)


@cache
def catalog() -> dict[str, Table]:
    paths = [*SQL_FOLDER.glob("*/*.yml"), *Path(startup_assets.__file__).parent.glob("*/tables/*.yml")]
    declared = {path.stem: yaml.load(path.read_text("utf-8"), yaml.CSafeLoader) for path in paths}
    if len(declared) < len(paths):
        raise ValueError("two table declarations share a name")
    tables = {path.stem: _load(path, declared) for path in sorted(paths, key=lambda path: path.stem)}
    dense = [column for table in _feature_models(tables, sparse=False) for column in table.features]
    return {
        name: replace(table, columns=(*table.columns, *dense)) if table.gathers_features else table
        for name, table in tables.items()
    }


def feature_models(*, sparse: bool = False) -> list[Table]:
    """The models that `feature_matrix` joins or, with `sparse`, the blocks that stay long."""
    return _feature_models(catalog(), sparse=sparse)


def dense_features() -> list[Column]:
    return catalog()["feature_matrix"].features


def parts_of(union: str) -> list[Table]:
    return [table for table in catalog().values() if table.part_of == union]


def _feature_models(tables: dict[str, Table], *, sparse: bool) -> list[Table]:
    grain = (*FEATURE_GRAIN, "token") if sparse else FEATURE_GRAIN
    return [t for t in tables.values() if t.features and t.grain == grain and not t.gathers_features]


def _load(path: Path, declarations: dict[str, Any]) -> Table:
    declared = dict(declarations[path.stem])
    borrowed = declarations[declared.pop("columns_of")]["columns"] if "columns_of" in declared else {}
    columns = borrowed | declared.pop("columns", {})
    shared = {"feature_group": declared.pop("feature_group", None)}
    sql_path = path.with_suffix(".sql")
    table = Table(
        name=path.stem,
        columns=tuple(Column(name, **shared | column) for name, column in columns.items()),
        grain=tuple(declared.pop("grain", ())),
        reads=tuple(declared.pop("reads", ())),
        sql=sql_path.read_text("utf-8") if sql_path.exists() else None,
        **declared,
    )
    if table.is_fact:
        return replace(table, columns=(*table.columns, *(c for c in FACT_COLUMNS if c.name not in table.schema)))
    return table
