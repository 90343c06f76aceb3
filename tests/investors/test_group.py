import math

import numpy as np
import polars as pl
import pytest

from startup_assets.investors import backtest
from startup_assets.investors.history import History
from startup_assets.investors.preferences import Preferences
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.returns import ReturnModel
from startup_assets.investors.signals import Signals, Tastes
from startup_assets.store import building
from tests.support import build, commit, run_model

PAIR = ["investor_id", "company_id"]


def test_every_investor_gets_a_hundred_startups_that_are_new_to_it(advised):
    picks, deals = advised.read("recommendations"), advised.read("deals")
    assert dict(picks["investor_id"].value_counts().rows()) == dict.fromkeys(deals["investor_id"], 100)
    assert picks.join(deals, on=PAIR).is_empty()
    assert set(picks["company_id"]) <= set(advised.read("forecast")["company_id"])


def test_each_portfolio_spreads_the_budget_over_the_investors_own_shortlist(advised):
    held, picks = advised.read("portfolios"), advised.read("recommendations")
    assert held.join(picks, on=PAIR, how="anti").is_empty()
    each = held.group_by("investor_id").agg(pl.col("amount").sum(), spread=1 / (pl.col("weight") ** 2).sum())
    assert len(each) == picks["investor_id"].n_unique()
    np.testing.assert_allclose(each["amount"], 10_000_000, rtol=1e-5)
    assert each["spread"].min() >= 10


def test_the_backtest_has_every_method_and_the_ranker_beats_popularity(advised):
    results = advised.read("investor_backtest")
    assert results["method"].n_unique() == 7
    assert results.select(pl.col("value").is_between("low", "high").all()).item()
    recall = dict(results.filter(metric="recall_at_20").select("method", "value").rows())
    assert recall["ranker"] > 1.5 * recall["popularity"]


def test_a_second_run_fits_nothing_and_gives_the_same_tables(advised, monkeypatch):
    for model in (Preferences, Ranker, ReturnModel):
        monkeypatch.setattr(model, "fit", lambda *_: pytest.fail("fitted again"))
    monkeypatch.setattr(History, "signals", lambda *_: pytest.fail("rebuilt an earlier year's inputs"))
    for name in ("startup_returns", "recommendations", "investor_backtest"):
        before = advised.read(name)
        building.build(advised, name)
        assert advised.read(name).equals(before)


def test_monthly_work_is_redone_only_when_the_past_changes(store):
    def is_redone(day, deal_on):
        deal = {"company_id": "a", "announced_on": deal_on}
        commit(store, rounds=[deal], investments=[deal | {"investor_id": "i"}])
        history = History(build(store, day, "feature_matrix", "deals", "company_exits"))
        return history.monthly("probe", [], lambda: pl.DataFrame({"day": [day]})).item() == day

    commit(store, companies=[{"company_id": "a", "name": "A"}])
    assert is_redone("2024-07-05", deal_on="2023-01-10")
    assert not is_redone("2024-07-06", deal_on="2024-07-06")
    assert is_redone("2024-07-07", deal_on="2024-02-01")


def test_an_investor_outside_the_fit_gets_tastes_like_those_fitted(advised):
    history = History(advised)
    market, preferences = history.market(0), history.preferences(0)
    funds, signals = market.investors, Signals(market, preferences)
    strangers = type(funds)(funds.profiles.with_columns(investor_id=pl.lit(None, pl.String)), funds.holdings)
    fitted, folded_in = (Tastes(signals, each).factors @ signals.appeal.T for each in (funds, strangers))
    own, others = (np.corrcoef(fitted.ravel(), each.ravel())[0, 1] for each in (folded_in, np.roll(folded_in, 1, 0)))
    assert 0.7 < own < 1 and others < own - 0.3


def test_ranking_metrics_by_hand():
    picks = pl.DataFrame({"fund": [0, 0, 1], "company": [7, 8, 7], "rank": [1, 30, 3]})
    cheques = pl.DataFrame({"fund": [0, 0, 0, 1], "company": [7, 8, 9, 9]})
    ndcg = (1 + 1 / math.log2(31)) / (1 + 1 / math.log2(3) + 1 / 2)
    np.testing.assert_allclose(backtest.ranking_metrics(picks, cheques), [[1 / 3, 2 / 3, ndcg], [0, 0, 0]])


def test_portfolio_metrics_by_hand():
    outcomes = pl.DataFrame({"company_id": list("abcd"), "succeeded": [True, False, False, False]})
    held = pl.DataFrame({"investor_id": "i", "company_id": ["a", "b"], "weight": [0.75, 0.25]})
    rows = backtest.portfolio_metrics(held, outcomes.with_columns(multiple=pl.Series([3.0, 1.0, 0.0, 0.0])))
    values = {(metric, method): value for metric, method, value, *_ in rows}
    assert [values["lift", method] for method in ("mean_variance", "equal_weights", "market")] == [3, 2, 1]
    assert values["proxy_multiple", "mean_variance"] == 2.5


def test_without_investments_the_group_says_so():
    inputs = {"all_companies": [{"company_id": "a", "name": "A"}]}
    inputs["feature_matrix"] = [{"snapshot_date": "2024-06-30", "company_id": "a"}]
    assert run_model("recommendations", "2024-06-30", **inputs).is_empty()
    assert run_model("investor_backtest", "2024-06-30", **inputs).is_empty()


def test_deals_made_since_the_last_fit_are_enough_for_a_shortlist(store):
    commit(
        store,
        companies=[{"company_id": key, "name": key} for key in "ab"],
        rounds=[{"company_id": key, "announced_on": "2024-07-02"} for key in "ab"],
        investments=[{"investor_id": "i", "company_id": "a", "announced_on": "2024-07-02"}],
    )
    partition = build(store, "2024-07-05", "portfolios")
    assert partition.read("recommendations", PAIR).rows() == [("i", "b")]
    assert "preset weights" in building.build(partition, "recommendations")["note"]
    assert "too few" in building.build(partition, "portfolios")["note"]
