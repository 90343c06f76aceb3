"""A fixed set of batches, read as tables."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

import polars as pl

from startup_assets.store.batches import Batch, BatchLog
from startup_assets.store.catalog import Table
from startup_assets.store.templates import cutoff, literal, no_rows


class Facts:
    def __init__(self, log: BatchLog, batches: Sequence[Batch]) -> None:
        self.log = log
        self.batches = batches

    def batch_ids(self, table: str) -> list[str]:
        return [batch.id for batch in self.batches if table in batch.rows]

    def files(self, table: str) -> list[Path]:
        return [self.log.file(table, batch_id) for batch_id in self.batch_ids(table)]

    def select(self, table: Table, day: date | None) -> str:
        """SQL for the table as known by the end of `day`, with merged companies under their surviving id."""
        files = self.files(table.name)
        sql = f"SELECT * FROM read_parquet([{', '.join(map(literal, files))}])" if files else no_rows(table)
        if day is not None and not table.timeless:
            sql = cutoff().until(f"({sql})", literal(day))
        if table.name == "companies":
            sql = f"SELECT *, company_id AS imported_id FROM ({sql})"
        if self.merges and "company_id" in table.schema and table.name != "company_edits":
            pairs = ", ".join(f"({literal(old)}, {literal(new)})" for old, new in self.merges.items())
            sql = f"""
                SELECT facts.* REPLACE (coalesce(merges.new_id, facts.company_id) AS company_id)
                FROM ({sql}) AS facts
                LEFT JOIN (VALUES {pairs}) AS merges (old_id, new_id) ON facts.company_id = merges.old_id"""
        return sql

    @cached_property
    def merges(self) -> dict[str, str]:
        """Each merged company's id, and the id that it finally became."""
        survivors: dict[str, str] = {}
        for path in self.files("company_edits"):
            for old, new in pl.read_parquet(path).filter(action="merge").select("company_id", "into_id").iter_rows():
                old, new = survivors.get(old, old), survivors.get(new, new)
                if old != new:
                    survivors = {gone: new if into == old else into for gone, into in survivors.items()} | {old: new}
        return survivors
