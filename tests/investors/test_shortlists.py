"""On a market small enough to check by eye."""

from datetime import date

import numpy as np
import polars as pl
import pytest

from startup_assets.investors import ranker, shortlists, signals
from startup_assets.investors.market import FEATURES, Market
from startup_assets.investors.preferences import Preferences, closeness
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.signals import INPUTS, Signals, Tastes
from tests.support import frame_of

DAY = date(2024, 6, 30)
SECTORS = {"enzo": "biotech", "fera": "biotech", "gena": "biotech", "halo": "biotech", "ivo": "biotech"}
SECTORS |= {"pixa": "games", "quest": "games", "rune": "games", "sold": "games", "blank": None}
HELD = {
    "alder": ["enzo", "fera"],
    "birch": ["enzo", "fera", "gena"],
    "cedar": ["enzo", "gena", "pixa"],
    "damson": ["pixa", "quest", "sold"],
    "elm": ["rune", "sold"],
}


def market_of(held, day=DAY, dealt_on="2024-01-15"):
    companies = [{"company_id": key, "name": key.title(), "sector": sector} for key, sector in SECTORS.items()]
    companies[0] |= {"country": "US", "region": "Boston"}
    companies[1] |= {"country": "US", "region": "Austin"}
    companies[2] |= {"country": "FR", "region": "Paris"}
    startups = frame_of("feature_matrix", [{"company_id": key} for key in SECTORS if key != "sold"])
    deals = [{"investor_id": i, "company_id": c, "announced_on": dealt_on} for i in held for c in held[i]]
    investors = [{"investor_id": key, "name": key.title()} for key in held]
    investors[0] |= {"country": "US", "region": "Boston"}
    return Market.of(
        day,
        startups.select("company_id", "stage", *FEATURES),
        frame_of("all_companies", companies),
        frame_of("deals", deals),
        frame_of("investors", investors),
    )


@pytest.fixture(scope="module")
def small():
    chances = pl.DataFrame({"company_id": list(SECTORS), "probability": [0.2] * 3 + [0.6] + [0.2] * 6})
    market = market_of(HELD).with_forecast(chances)
    return Signals(market, Preferences.fit(market)), Ranker.fit(ranker.no_examples())


@pytest.fixture(scope="module")
def picks(small):
    return shortlists.shortlists(*small, small[0].market.investors)


def test_a_shortlist_has_every_open_startup_that_the_investor_does_not_hold(picks):
    for investor, held in HELD.items():
        own = picks.filter(investor_id=investor)
        assert set(own["company_id"]) == set(SECTORS) - {"sold", *held}
        assert own["rank"].to_list() == list(range(1, len(own) + 1))
        assert own["score"].is_sorted(descending=True)


def test_the_reasons_are_facts_and_the_closest_co_investor_comes_first(picks):
    alder = {row["company_id"]: row for row in picks.filter(investor_id="alder").iter_rows(named=True)}
    assert alder["gena"]["rank"] == 1
    assert alder["gena"]["why"] == "held by 2 past co-investors; 2 of 2 holdings in biotech"
    assert alder["gena"]["introducers"] == ["Birch", "Cedar"]
    assert alder["halo"]["why"] == "2 of 2 holdings in biotech; 60% chance of raising in a year"
    assert alder["halo"]["rank"] < alder["ivo"]["rank"]
    assert alder["quest"]["introducers"] == []


def test_a_company_that_has_exited_still_ties_its_investors(picks):
    assert picks.filter(investor_id="elm", company_id="quest")["introducers"].to_list() == [["Damson"]]


def test_a_startups_next_investors_have_the_shortlists_scores(small, picks):
    likely = shortlists.next_investors(*small)
    assert set(likely.filter(company_id="gena")["investor_id"]) == {"alder", "damson", "elm"}
    columns = ["company_id", "investor_id", "score"]
    assert likely.select(columns).sort(columns).equals(picks.select(columns).sort(columns))


def test_the_size_of_a_block_changes_nothing(small, picks, monkeypatch):
    monkeypatch.setattr(signals, "BLOCK_CELLS", 20)
    assert shortlists.shortlists(*small, small[0].market.investors).equals(picks)


def test_retrieval_scores_pairs_as_the_linear_model_does(small):
    block = Tastes(small[0], small[0].market.investors).against(np.arange(9))
    weights = np.random.default_rng(0).normal(size=len(INPUTS)).astype(np.float32)
    row, column = np.indices((5, 9)).reshape(2, -1)
    expected = np.nan_to_num(block.inputs(row, column)) @ weights
    np.testing.assert_allclose(block.weighted_sum(weights).ravel(), expected, atol=1e-4)


def test_closeness_is_one_at_home_and_where_a_place_is_unknown():
    market = market_of(HELD)
    companies = market.rows_of(["enzo", "fera", "gena", "halo"])
    near = closeness(market, market.investors, np.array([[0], [1]]), companies)
    np.testing.assert_allclose(near, [[1, 0.8, 0.6, 1], [1, 1, 1, 1]])


def test_first_cheques_leave_out_follow_ons_and_newcomers():
    market = market_of(HELD)
    later = market_of({"alder": ["enzo", "halo", "sold"], "fir": ["ivo"]}, date(2025, 6, 30), "2025-01-15")
    assert market.first_cheques(later).rows() == [(0, market.rows_of(["halo"])[0])]


def test_the_ranker_learns_true_chances_from_sampled_passes(tmp_path):
    random = np.random.default_rng(0)
    ties = random.random(200_000, np.float32)
    chance = np.where(ties > 0.9, 0.03, 0.002)  # a step, which the linear model alone cannot fit
    invested = random.random(len(ties)) < chance
    rows = pl.DataFrame(dict.fromkeys(INPUTS, np.float32(0)) | {"ties": ties, "invested": invested})
    rows = rows.with_columns(rate=np.where(invested, 1, 0.1)).filter(invested | (random.random(len(ties)) < 0.1))
    Ranker.fit(rows).save(tmp_path / "ranker.json")

    asked = np.zeros((2, len(INPUTS)), np.float32)
    asked[:, INPUTS.index("ties")] = [0.6, 0.96]
    np.testing.assert_allclose(Ranker.load(tmp_path / "ranker.json").chances(asked), [0.002, 0.03], rtol=0.3)


def test_a_startup_with_a_funds_sector_and_co_investors_is_likest_its_holdings(small):
    market = small[0].market
    block = Tastes(small[0], market.investors).against(np.arange(market.open_count))
    alder = dict(zip(market.startups["company_id"], block.pairs["likeness"][0], strict=True))
    assert alder["gena"] > alder["halo"] > alder["rune"]
    assert alder["blank"] == 0
    assert market.startups["company_id"].filter(block.pairs["is_home"].any(axis=0)).to_list() == ["enzo"]
