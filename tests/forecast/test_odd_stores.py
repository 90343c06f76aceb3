"""Histories that are stale, lopsided or all alike."""

from datetime import date, timedelta

import polars as pl

from startup_assets.forecast import ranking
from startup_assets.store import building
from tests.support import build, commit

START = date(2015, 1, 1)


def companies(count):
    return [{"company_id": f"c{at:03}", "name": f"Norvik {at}", "tracked_since": START} for at in range(count)]


def rounds(count, days_apart, follow_on_days=(0,)):
    """One company after another raises its first round."""
    return [
        {"company_id": f"c{at:03}", "announced_on": START + timedelta(at * days_apart + later), "amount_usd": 1e6}
        for at in range(count)
        for later in follow_on_days
    ]


def test_a_file_some_months_old_still_gives_probabilities_and_one_years_old_does_not(store):
    history = [each for each in rounds(300, 5, (0, 500)) if each["announced_on"] <= date(2018, 12, 31)]
    commit(store, companies=companies(280), rounds=history)

    recent = build(store, "2019-05-15", "forecast", "backtest")
    assert set(recent.read("backtest")["made_on"]) == {date(2018, 1, 31)}
    assert set(recent.read("forecast")["model"]) == {"own"}
    assert recent.read("forecast")["probability"].is_not_null().all()
    assert "No source has reported a round since 2018-12-31" in building.build(recent, "forecast")["note"]
    assert build(store, "2021-05-15", "forecast").read("forecast")["probability"].is_null().all()


def test_first_rounds_get_probabilities_while_the_starter_model_ranks_the_funded(store):
    commit(store, companies=companies(200), rounds=rounds(120, 10))
    partition = build(store, "2018-03-31", "forecast", "backtest")
    forecast = partition.read("forecast").sort("rank")

    kinds = forecast.select("segment", "model", pl.col("probability").is_not_null()).unique(maintain_order=True)
    assert kinds.rows() == [("funded", "starter", False), ("first round", "own", True)]
    assert partition.read("backtest").filter("is_in_use", segment="first round")["model"].to_list() == ["own"]


def test_companies_that_are_all_alike_share_a_tier_and_no_reason_is_given_twice(store):
    commit(store, companies=companies(40), rounds=rounds(40, 0))
    partition = build(store, "2019-06-30", "forecast")

    assert set(partition.read("forecast")["tier"]) == {"top half"}
    waits = partition.read("forecast_reasons").filter(pl.col("reason").str.contains("years since"), company_id="c000")
    assert waits["reason"].to_list() == ["4.5 years since its last round"]


def test_a_note_asks_only_for_what_is_missing(store):
    listed = companies(4)
    listed[1]["domain"] = "norvik.example"
    batches = [("c002", "2017-01-01"), ("c002", "2018-01-01"), ("c003", "2018-01-01")]
    history = [{"company_id": key, "announced_on": day, "stage": "accelerator"} for key, day in batches]
    commit(store, companies=listed, rounds=[*history, {"company_id": "c003", "announced_on": "2017-03-01"}])
    notes = build(store, "2018-06-30", "forecast").read("forecast").sort("company_id")["note"]
    assert notes.to_list() == [ranking.NO_WEBSITE, ranking.NO_SIGNS, ranking.ONLY_A_BATCH, ranking.NO_LEVEL]
