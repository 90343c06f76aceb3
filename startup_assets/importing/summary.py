"""What an import understood and stored, in words."""

from collections.abc import Iterator

import polars as pl

from startup_assets.importing.job import Imported
from startup_assets.importing.sheet import Sheet
from startup_assets.store.batches import Batch

BAD_ROWS_SHOWN = 30


def describe(imported: Imported) -> Iterator[str]:
    for sheet in imported.parsed.sheets:
        yield f"{sheet.path.name}: {len(sheet.rows):,} rows, {sheet.format}"
        pairs = (name if name == header else f"{name} = {header}" for name, header in sheet.columns.items())
        yield f"  columns: {', '.join(pairs)}"
        if sheet.unused:
            yield f"  not used: {', '.join(sheet.unused)}"
        yield from (f"  {note}" for note in sheet.notes)
        if sheet.problems:
            yield f"  skipped {len(sheet.problems):,} bad rows:"
            yield from (f"    {line}" for line in bad_rows(sheet))
    yield from (f"  {note}" for note in imported.parsed.notes)
    if imported.batch is None:
        yield f"Nothing new in {imported.path.resolve().name}: the store is unchanged."
        return
    yield from _spans(imported.parsed.tables)
    yield f"Stored {contents(imported.batch)} as batch {imported.batch.id}."


def bad_rows(sheet: Sheet) -> Iterator[str]:
    """The rows of each cause, so that a long list of empty cells takes one line."""
    by_cause: dict[str, list[str]] = {}
    for row, cause in sorted(sheet.problems.items()):
        by_cause.setdefault(cause, []).append(str(row))
    for cause, rows in list(by_cause.items())[:BAD_ROWS_SHOWN]:
        more = f" and {len(rows) - BAD_ROWS_SHOWN:,} more" if len(rows) > BAD_ROWS_SHOWN else ""
        yield f"{', '.join(f'row {row}' for row in rows[:BAD_ROWS_SHOWN])}{more}: {cause}"
    if others := sum(map(len, list(by_cause.values())[BAD_ROWS_SHOWN:])):
        yield f"and {others:,} more rows"


def contents(batch: Batch) -> str:
    return ", ".join(f"{rows:,} {table.replace('_', ' ')}" for table, rows in batch.rows.items())


def _spans(tables: dict[str, pl.DataFrame]) -> Iterator[str]:
    """The range of dates and amounts shows at a glance whether they were misread."""
    for name, day in (("rounds", "announced_on"), ("exits", "exited_on"), ("headlines", "known_on")):
        rows = tables.get(name, pl.DataFrame())
        if len(rows):
            usd = rows.get_column("amount_usd", default=pl.Series(dtype=pl.Float64))
            amounts = f"; {usd.count():,} have an amount, with a median of ${usd.median():,.0f}" if usd.count() else ""  # type: ignore[str-bytes-safe]
            yield f"  {name} run from {rows[day].min()!s} to {rows[day].max()!s}{amounts}"
