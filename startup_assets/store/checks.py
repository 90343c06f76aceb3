"""Turn a table's declaration into one query that counts the rows which break each rule."""

from collections import Counter
from dataclasses import dataclass

import duckdb

from startup_assets.store.catalog import Table
from startup_assets.store.templates import literal


@dataclass(frozen=True)
class Verdict:
    rows: int
    errors: dict[str, int]
    warnings: dict[str, int]

    def __add__(self, other: "Verdict") -> "Verdict":
        errors, warnings = (
            Counter(self.errors) + Counter(other.errors),
            Counter(self.warnings) + Counter(other.warnings),
        )
        return Verdict(self.rows + other.rows, dict(errors), dict(warnings))

    def describe(self) -> str:
        broken = self.errors | self.warnings
        return "; ".join(f"{rule.replace('_', ' ')}: not so in {rows:,} rows" for rule, rows in broken.items())


def rules_of(table: Table) -> dict[str, str]:
    rules = {}
    for column in table.columns:
        if table.gathers_features and column.label:
            continue  # checked in the model that it comes from
        name = f'"{column.name}"'
        if column.required or (column.name in table.grain and not table.is_fact):
            rules[f"{column.name} is given"] = f"{name} IS NOT NULL"
        if column.type == "float":
            rules[f"{column.name} is finite"] = f"isfinite({name})"
        if column.min is not None:
            rules[f"{column.name} is at least {column.min}"] = f"{name} >= {column.min}"
        if column.max is not None:
            rules[f"{column.name} is at most {column.max}"] = f"{name} <= {column.max}"
        if column.one_of:
            rules[f"{column.name} is a known value"] = f"{name} IN ({', '.join(map(literal, column.one_of))})"
    return rules | table.rules


def check(connection: duckdb.DuckDBPyConnection, table: Table, relation: str) -> Verdict:
    """As in a SQL constraint, a rule that comes out null holds."""
    rules = rules_of(table) | table.warnings
    counts = {rule: f"count(*) FILTER (NOT ({holds}))" for rule, holds in rules.items()}
    if table.grain and not table.is_fact:
        grain = ", ".join(f'"{name}"' for name in table.grain)
        counts[f"one row per {', '.join(table.grain)}"] = f"count(*) - count(DISTINCT ({grain}))"
    query = f"SELECT {', '.join(['count(*)', *counts.values()])} FROM {relation}"
    [(rows, *failures)] = connection.execute(query).fetchall()
    broken = {rule: count for rule, count in zip(counts, failures, strict=True) if count}
    return Verdict(
        rows,
        errors={rule: count for rule, count in broken.items() if rule not in table.warnings},
        warnings={rule: count for rule, count in broken.items() if rule in table.warnings},
    )
