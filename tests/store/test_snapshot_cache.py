import os
import shutil
import time
from dataclasses import replace
from datetime import date

import polars as pl
import pytest

from startup_assets.store import building, sql_models
from startup_assets.store.catalog import catalog, feature_models
from tests.support import build, commit

TABLE = "financial_features"


def round_of(company_id, on, amount_usd=1e6):
    return {"company_id": company_id, "announced_on": on, "amount_usd": amount_usd}


@pytest.fixture
def first_day(store):
    commit(
        store,
        companies=[{"company_id": "a", "name": "Norvik"}, {"company_id": "b", "name": "Quillo"}],
        rounds=[round_of("a", "2018-01-10"), round_of("b", "2019-03-10"), round_of("a", "2020-05-10")],
    )
    return build(store, "2020-06-15", TABLE)


def test_new_facts_reuse_the_month_ends_and_backdated_ones_do_not(store, first_day):
    commit(store, rounds=[round_of("b", "2020-06-16")])
    next_day = build(store, "2020-06-16", TABLE)
    assert next_day.cached_parts(TABLE) == first_day.cached_parts(TABLE) != []
    assert next_day.read(TABLE).filter(company_id="b")["round_count"].to_list()[-2:] == [1, 2]

    commit(store, rounds=[round_of("b", "2019-12-10", 5e6)])
    backdated = build(store, "2020-06-16", TABLE).read(TABLE)
    assert backdated.filter(company_id="b", snapshot_date=date(2020, 2, 29))["last_amount_usd"].item() == 5e6


def reading(day, likes):
    """What a weekly reading of an account stores: its recent posts again, and its whole period again."""
    whose = {"company_id": "a", "network": "bluesky", "is_own": True}
    return {
        "posts": [whose | {"post_id": "1", "known_on": "2020-05-29", "likes": likes, "likes_known_on": day}],
        "post_coverage": [whose | {"known_on": "2019-01-01", "read_from": "2019-01-01", "read_until": day}],
    }


def test_an_ordinary_days_late_facts_and_new_companies_recompute_no_settled_feature(store, first_day):
    commit(store, **reading("2020-06-09", 1))
    before = build(store, "2020-06-15", "feature_matrix")
    commit(
        store,
        companies=[{"company_id": "c", "name": "Halden", "tracked_since": "2020-06-16"}],
        rounds=[round_of("b", "2020-05-20")],
        **reading("2020-06-16", 9),
    )
    after = build(store, "2020-06-16", "feature_matrix")
    for name in ("recent_posts", "feature_matrix", *(table.name for table in feature_models())):
        assert after.cached_parts(name) == before.cached_parts(name) != [], name

    from_the_cache = after.read("feature_matrix")
    assert from_the_cache.filter(snapshot_date=date(2020, 5, 31))["round_count"].to_list() == [2, 2]
    shutil.rmtree(store.derived)
    assert build(store, "2020-06-16", "feature_matrix").read("feature_matrix").equals(from_the_cache)


def test_a_changed_description_of_a_company_reaches_the_settled_snapshots(store, first_day):
    build(store, first_day.day, "general_features")
    commit(store, companies=[{"company_id": "a", "name": "Norvik", "sector": "health"}])
    features = build(store, first_day.day, "general_features").read("general_features")
    assert set(features.filter(company_id="a")["sector"]) == {"health"}


def test_a_word_that_moves_between_two_lists_is_a_change(store, first_day):
    old = reading("2020-06-09", 1)
    post = old.pop("posts")[0] | {"known_on": "2019-06-01"}
    tagged = commit(store, posts=[post | {"hashtags": ["ai"], "mentions": []}], **old)
    assert len(build(store, first_day.day, "hashtag_counts").read("hashtag_counts")) == 5
    store.undo(tagged.id)
    commit(store, posts=[post | {"hashtags": [], "mentions": ["ai"]}], **old)
    assert build(store, first_day.day, "hashtag_counts").read("hashtag_counts").is_empty()


def test_a_check_counts_the_settled_rows_every_day(store, first_day, monkeypatch):
    strict = replace(catalog()[TABLE], rules={"one round at most": "round_count < 2", "never": "false"})
    monkeypatch.setitem(catalog(), TABLE, strict)
    rows = first_day.read(TABLE)
    expected = {"one round at most": len(rows.filter(round_count=2)), "never": len(rows)}
    assert [building.check(first_day, TABLE).errors for _ in range(2)] == [expected] * 2


def test_a_few_dates_at_a_time_give_the_same_rows_as_one_pass(store, first_day, monkeypatch):
    whole = first_day.read(TABLE)
    shutil.rmtree(store.derived)
    monkeypatch.setattr(sql_models, "ROWS_AT_ONCE", 6)
    in_parts = build(store, first_day.day, TABLE)
    assert len(in_parts.cached_parts(TABLE)) > 1
    assert in_parts.read(TABLE).equals(whole)


def start_a_month_later(store):
    a_month_ago = time.time() - 30 * 86_400
    for path in store.root.rglob("*"):
        os.utime(path, (a_month_ago, a_month_ago))
    building.start(store.partition(date(2020, 7, 15)))


def test_the_features_that_portfolio_reads_by_default_outlive_a_long_pause(store, first_day):
    features = build(store, first_day.day, "feature_matrix").read("feature_matrix")
    first_day.write("recommendations", pl.DataFrame())
    start_a_month_later(store)
    assert first_day.read("feature_matrix").equals(features)

    first_day.path_of("feature_matrix").write_bytes(b"damaged")
    start_a_month_later(store)


def test_what_has_long_been_unused_is_pruned_but_events_and_facts_stay(store, first_day):
    [part] = first_day.cached_parts(TABLE)
    start_a_month_later(store)
    assert (part.exists(), first_day.has(TABLE)) == (False, False)
    assert len(first_day.read("funding_events")) == len(first_day.read("rounds")) == 3
