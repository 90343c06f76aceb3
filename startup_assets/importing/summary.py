"""What an import understood and stored, in words."""

import re
from collections.abc import Iterator
from statistics import median

import polars as pl

from startup_assets.importing.job import Imported
from startup_assets.importing.sheet import Sheet, row_list
from startup_assets.store.batches import Batch

CAUSES_SHOWN = 100


def describe(imported: Imported) -> Iterator[str]:
    for sheet in imported.parsed.sheets:
        yield f"{sheet.path.name}: {_counted(sheet.rows['row'].n_unique(), 'rows')}, {sheet.format}"
        pairs = (name if name == header else f"{name} = {header}" for name, header in sheet.columns.items())
        yield f"  columns: {', '.join(pairs)}"
        if sheet.unused:
            yield f"  not used: {', '.join(sheet.unused)}"
        yield from (f"  {note}" for note in sheet.notes)
        if sheet.problems:
            yield f"  skipped {_counted(len(sheet.problems), 'bad rows')}:"
            yield from (f"    {line}" for line in bad_rows(sheet))
    yield from (f"  {note}" for note in imported.parsed.notes)
    if imported.batch is None:
        yield f"Nothing new in {imported.path.resolve().name}: the store is unchanged."
        return
    yield from _spans(imported.parsed.tables)
    yield f"Stored {contents(imported.batch)} as batch {imported.batch.id}."


def bad_rows(sheet: Sheet) -> Iterator[str]:
    """The rows of each cause, so that a long list of empty cells takes one line."""
    by_cause: dict[str, list[int]] = {}
    for row, cause in sorted(sheet.problems.items()):
        by_cause.setdefault(cause, []).append(row)
    yield from (f"{row_list(rows)}: {cause}" for cause, rows in list(by_cause.items())[:CAUSES_SHOWN])
    if others := [row for rows in list(by_cause.values())[CAUSES_SHOWN:] for row in rows]:
        yield f"{row_list(others)}: other causes"


def contents(batch: Batch) -> str:
    return ", ".join(_counted(rows, table.replace("_", " ")) for table, rows in batch.rows.items())


def _counted(count: int, plural: str) -> str:
    return f"{count:,} {re.sub('ies$', 'y', plural).removesuffix('s') if count == 1 else plural}"


def _spans(tables: dict[str, pl.DataFrame]) -> Iterator[str]:
    """The range of dates and amounts shows at a glance whether they were misread."""
    for name, day in (("rounds", "announced_on"), ("exits", "exited_on"), ("headlines", "known_on")):
        rows = tables.get(name, pl.DataFrame())
        if len(rows):
            usd = rows.get_column("amount_usd", default=pl.Series(dtype=pl.Float64)).drop_nulls().to_list()
            amounts = f"; median ${median(usd):,.0f} among the {len(usd):,} with an amount" if usd else ""
            yield f"  {name} run from {rows[day].min()!s} to {rows[day].max()!s}{amounts}"
