"""A builder's metadata as Dagster shows it. Text from files and the web is never read as Markdown."""

import base64
from pathlib import Path

import dagster as dg
import polars as pl

from startup_assets.store.partition import Metadata
from startup_assets.terminal import cell_text

SHOWN_ROWS = 200


def for_dagster(metadata: Metadata) -> dict[str, dg.MetadataValue]:
    return {name: _value(value) for name, value in metadata.items() if value is not None}


def _value(value: int | float | str | pl.DataFrame | Path) -> dg.MetadataValue:
    match value:
        case pl.DataFrame():
            rows = value.head(SHOWN_ROWS).iter_rows(named=True)
            return dg.MetadataValue.table(
                [dg.TableRecord({name: cell_text(cell) for name, cell in row.items()}) for row in rows],
                dg.TableSchema([dg.TableColumn(name) for name in value.columns]),
            )
        case Path(suffix=".png"):
            return dg.MetadataValue.md(f"![](data:image/png;base64,{base64.b64encode(value.read_bytes()).decode()})")
        case Path():
            return dg.MetadataValue.path(value)
        case bool():
            return dg.MetadataValue.bool(value)
        case int():
            return dg.MetadataValue.int(value)
        case float():
            return dg.MetadataValue.float(value)
        case _:
            return dg.MetadataValue.text(str(value))
