"""Short ways to fill a store, build tables and call the CLI."""

import io
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from datetime import date

import polars as pl

from startup_assets.cli import main
from startup_assets.store import Store, building
from startup_assets.store.catalog import catalog
from startup_assets.store.templates import built_together, upstream

WORLD_DAY = date(2024, 6, 30)


def frame_of(name, rows):
    """Rows of a declared table, from a frame or dicts. Dates may be ISO strings."""
    if isinstance(rows, pl.DataFrame):
        return rows
    schema = catalog()[name].schema
    unknown = {key for row in rows for key in row} - set(schema)
    assert not unknown, f"{name} has no columns {unknown}"

    def typed(key, value):
        return date.fromisoformat(value) if schema[key] == pl.Date and isinstance(value, str) else value

    return pl.DataFrame([{key: typed(key, value) for key, value in row.items()} for row in rows], schema=schema)


def commit(store, **tables):
    """One batch. A fact is known on the day of its event, unless it says otherwise."""
    filled = {}
    for name, rows in tables.items():
        frame = catalog()[name].conform(frame_of(name, rows))
        event_days = [column for column in ("announced_on", "exited_on") if column in frame.columns]
        filled[name] = frame.with_columns(
            known_on=pl.coalesce("known_on", *event_days, date(2000, 1, 1)), source=pl.col("source").fill_null("test")
        )
    return store.commit("import", "test", filled)


def build(store, day, *tables):
    """Build these tables and all that they need, without Dagster, and hold each to its check."""
    partition = store.partition(date.fromisoformat(day) if isinstance(day, str) else day)
    partition.pin_facts()
    for name in building.steps_to(*tables):
        building.build(partition, name)
        for sibling in built_together(name):
            verdict = building.check(partition, sibling.name)
            assert not verdict.errors, f"{sibling.name}: {verdict.describe()}"
    return partition


def run_model(name, day, **inputs):
    """One table from the given rows of its inputs; inputs not given are empty."""
    assert set(inputs) <= set(upstream(name)), f"{name} reads only {upstream(name)}"
    with tempfile.TemporaryDirectory() as folder:
        store = Store.open(folder)
        commit(store, **{table: rows for table, rows in inputs.items() if catalog()[table].is_fact})
        partition = build(store, day)
        for table in upstream(name):
            if not catalog()[table].is_fact:
                partition.write(table, frame_of(table, inputs.get(table, [])))
        building.build(partition, name)
        verdict = building.check(partition, name)
        assert not verdict.errors, verdict.describe()
        return partition.read(name)


@dataclass
class Outcome:
    exit_code: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr


def cli(*arguments):
    """Run `fundcast` in this process."""
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        try:
            main([str(argument) for argument in arguments])
            code = 0
        except SystemExit as ended:
            code = int(ended.code or 0)
    return Outcome(code, stdout.getvalue(), stderr.getvalue())
