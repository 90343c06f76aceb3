"""Later facts change nothing of a date. Every declared table is compared, so a new one joins by itself."""

import random
from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from startup_assets.collecting.backfill import backfill
from startup_assets.collecting.run import collect
from startup_assets.collecting.source import all_sources
from startup_assets.dates import today
from startup_assets.demo.run import simulated_internet
from startup_assets.demo.world import simulate
from startup_assets.forecast.splits import training_days
from startup_assets.store import Store
from startup_assets.store.catalog import catalog, feature_models
from tests.support import build, commit

SEED = 4
DERIVED = [name for name, table in catalog().items() if not table.is_fact]
FEATURES = [table.name for table in (*feature_models(), *feature_models(sparse=True))]
MORE_SETTINGS = """
[news]
track_discoveries = true
[form_d]
industries = ["Other Technology"]
"""


def store_of(facts, settings, folder):
    store = Store.open(folder)
    (store.root / "fundcast.toml").write_text(settings)
    store.commit("demo", "facts", facts)
    return store


def add_awkward_cases(store, world):
    """What the simulated world lacks, every two months: strangers, namesakes, takeovers and dissolutions."""
    commit(
        store, companies=[{"company_id": "harbor", "name": "Harbor", "country": "US", "tracked_since": "2015-01-01"}]
    )
    headlines, filings, entries = [], [], []
    for step, (company_id, name) in enumerate(world.companies.select("company_id", "name").head(18).rows()):
        day = today() - timedelta(days=60 * step + 1)
        titles = [f"Harbor raises ${step + 2}M", f"Zyl{company_id} Raises $4M Seed", f"Kvorrax Acquires {name}"]
        headlines += [{"title": title, "known_on": day} for title in titles]
        sale = {"industry": "Other Technology", "country": "US", "first_sale_on": day, "sold_usd": 2e6, "known_on": day}
        sale |= dict.fromkeys(["is_debt", "is_business_combination", "is_public"], False)
        for number, issuer in enumerate(["Harbor, Inc.", f"Wend{company_id} Corp"], start=2 * step + 1):
            filings.append(
                sale | {"accession": str(number), "cik": str(number), "file_number": str(number), "name": issuer}
            )
        if step % 3 == 0:
            closed = {"status": "closed", "closed_on": day, "known_on": day}
            entries.append(closed | {"register": "ZZ", "number": str(step + 1), "company_id": company_id, "name": name})
    commit(store, headlines=headlines, form_d_filings=filings, register_entries=entries)


@pytest.fixture(scope="module")
def collected(tmp_path_factory):
    """Every kind of fact, through the real spiders. Readings of the present are spread over the last three years."""
    store, world = Store.open(tmp_path_factory.mktemp("collected")), simulate(90, SEED, today())
    world.commit(store)
    with simulated_internet(store, world):
        backfill(store, today() - timedelta(days=3 * 365), [], lambda _: None)
        collect(all_sources(store, today()))
    add_awkward_cases(store, world)
    days_back = np.random.default_rng(SEED)
    facts = {}
    for name in sorted({name for batch in store.batches() for name in batch.rows}):
        rows = store.query(f"SELECT * EXCLUDE (batch_id) FROM {name} ORDER BY ALL").select(pl.exclude("imported_id"))
        earlier = pl.col("known_on") - pl.duration(days=pl.Series(days_back.integers(3 * 365, size=len(rows))))
        facts[name] = rows.with_columns(known_on=pl.when(known_on=today()).then(earlier).otherwise("known_on"))
    issued = world.companies.select("company_id", rank=pl.row_index() + 1, source=pl.lit("test"))
    facts["issued_forecasts"] = issued.join(facts["rounds"].select("known_on").gather_every(20), how="cross")
    return facts, (store.root / "fundcast.toml").read_text() + MORE_SETTINGS


def test_later_facts_change_no_table_and_no_earlier_snapshot(collected, tmp_path):
    facts, settings = collected
    chance = random.Random(SEED)
    day = today() - timedelta(days=chance.randrange(100, 300))

    def known_by(last):
        return {
            name: rows if catalog()[name].timeless else rows.filter(pl.col("known_on") <= last)
            for name, rows in facts.items()
        }

    with_later = build(store_of(facts, settings, tmp_path / "all"), day, *DERIVED)
    without = build(store_of(known_by(day), settings, tmp_path / "cut"), day, *DERIVED)
    for name in DERIVED:
        assert with_later.read(name).equals(without.read(name)), name
    assert [name for name in DERIVED if without.read(name).is_empty()] == [], "these were not put to the test"

    snapshot = chance.choice(training_days(with_later.fit_day)[:4])
    on_that_day = build(store_of(known_by(snapshot), settings, tmp_path / "earlier"), snapshot, *FEATURES)
    for name in FEATURES:
        then, in_training = (each.read(name).filter(snapshot_date=snapshot) for each in (on_that_day, with_later))
        assert_frame_equal(then, in_training, check_exact=True)
