"""A fixed set of batches, read as tables."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

import polars as pl

from startup_assets.store.batches import Batch, BatchLog
from startup_assets.store.catalog import Table
from startup_assets.store.compaction import CompactedCopies
from startup_assets.store.templates import cutoff, literal, no_rows, parquet


class Facts:
    def __init__(self, log: BatchLog, copies: CompactedCopies, batches: Sequence[Batch]) -> None:
        self.log = log
        self.copies = copies
        self.batches = batches

    def files(self, table: str) -> list[Path]:
        """Each batch's own file, oldest first."""
        return [self.log.intact_file(table, batch) for batch in self.batches if table in batch.rows]

    def fewest_files(self, table: str) -> list[Path]:
        """The same rows, with a compacted copy standing in for the batches that it holds."""
        copy, rest = self.copies.covering(table, self.batches)
        return [*([copy] if copy else []), *(self.log.intact_file(table, batch) for batch in rest)]

    def select(self, table: Table, day: date | None) -> str:
        """SQL for the table as known by the end of `day`, with merged companies under their surviving id."""
        files = self.fewest_files(table.name)
        sql = parquet(*files) if files else no_rows(table)
        if day is not None and not table.timeless:
            sql = cutoff().until(f"({sql})", literal(day))
        if table.name == "companies":
            sql = f"SELECT *, company_id AS imported_id FROM ({sql})"
        if "company_id" in table.schema and table.name != "company_edits" and self.merges:
            pairs = ", ".join(f"({literal(old)}, {literal(new)})" for old, new in self.merges.items())
            sql = f"""
                SELECT facts.* REPLACE (coalesce(merges.new_id, facts.company_id) AS company_id)
                FROM ({sql}) AS facts
                LEFT JOIN (VALUES {pairs}) AS merges (old_id, new_id) ON facts.company_id = merges.old_id"""
        if table.restated_per and sum(table.name in batch.rows for batch in self.batches) > 1:
            same_fact = ", ".join([*table.restated_per, "known_on"])
            sql = f"""
                SELECT * FROM ({sql}) QUALIFY batch_id = first_value(batch_id) OVER (
                    PARTITION BY {same_fact} ORDER BY {table.restated_value} IS NULL, batch_id DESC
                )"""
        return sql

    @cached_property
    def merges(self) -> dict[str, str]:
        """Each merged company's id, and the id that it finally became."""
        survivors: dict[str, str] = {}
        for path in self.files("company_edits"):
            merged = pl.read_parquet(path.read_bytes()).filter(action="merge")
            for old, new in merged.select("company_id", "into_id").iter_rows():
                old, new = survivors.get(old, old), survivors.get(new, new)
                if old != new:
                    survivors = {gone: new if into == old else into for gone, into in survivors.items()} | {old: new}
        return survivors
