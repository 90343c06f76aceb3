"""The docs' lists of tables and features, from their declarations: `python -m startup_assets.reference docs`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from startup_assets.store.catalog import FACT_COLUMNS, Column, Table, catalog, feature_models

GENERATED = "`make docs` writes this page from the tables' declarations."
GROUPS = ("events", "features", "forecast", "investors", "report", "study")


def features_page() -> str:
    models = [*feature_models(), *feature_models(sparse=True)]
    rows = sorted(
        (
            str(column.feature_group),
            f"`{table.name if table.sparse else column.name}`",
            str(column.label),
            column.type,
            "yes" if table.sparse else "",
            "yes" if column.paper else "",
        )
        for table in models
        for column in table.features
    )
    introduction = (
        "Each feature is computed for every company at every snapshot date, from what was known by that date. "
        "Null means not collected. The daily forecast uses the dense ones; the study uses the paper's."
    )
    listing = _markdown_table(("Group", "Feature", "Meaning", "Type", "Sparse", "In the paper"), rows)
    return "\n\n".join(["# Features", f"{introduction} {GENERATED}", listing]) + "\n"


def tables_page() -> str:
    common = "; ".join(f"`{column.name}`: {column.description.lower()}" for column in FACT_COLUMNS)
    parts = ["# Tables", f"`fundcast sql` and `fundcast export` take any of these by name. {GENERATED}"]
    parts += ["## Facts", f"Every fact also has these columns. {common}."]
    parts += [_entry(table) for table in catalog().values() if table.is_fact]
    for group in GROUPS:
        parts += [f"## Group `{group}`", *(_entry(table) for table in catalog().values() if table.group == group)]
    return "\n\n".join(parts) + "\n"


def _entry(table: Table) -> str:
    columns = [column for column in table.columns if column not in FACT_COLUMNS and column not in table.features]
    grain = f" One row per {', '.join(f'`{name}`' for name in table.grain)}." if table.grain else ""
    features = " Its other columns are [features](features.md)." if table.features else ""
    listed = "; ".join(map(_column, columns))
    return f"### {table.name}\n\n{table.description}{grain}{features}\n\n{listed}."


def _column(column: Column) -> str:
    notes = [column.type, column.description, " or ".join(column.one_of or ())]
    return f"`{column.name}` ({'. '.join(filter(None, notes))})"


def _markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


PAGES = {"features.md": features_page, "tables.md": tables_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(sys.argv[1], name).write_text(page(), "utf-8")
