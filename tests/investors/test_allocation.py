import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from startup_assets.investors.allocation import Assets, Limits, UnmetConstraints, allocate, frontier


def assets_in(sectors, seed=0):
    random, count = np.random.default_rng(seed), len(sectors)
    return Assets(
        random.uniform(0.8, 2.5, count), random.uniform(0.5, 1.5, count), np.array(sectors), np.arange(count) % 3
    )


def test_where_no_limit_binds_the_answer_is_markowitzs():
    assets = assets_in([0, 0, 1, 2, -1])
    inverse = np.linalg.inv(20 * assets.covariance)
    level = ((inverse @ assets.multiple).sum() - 1) / inverse.sum()
    weights = allocate(assets, Limits(1e6, 20, max_cheque=1e6))
    np.testing.assert_allclose(weights, inverse @ (assets.multiple - level), atol=1e-5)


def test_startups_that_share_a_sector_or_a_stage_get_less_than_one_that_stands_apart():
    alike = Assets(np.ones(5), np.ones(5), np.array([0, 0, 1, 2, -1]), np.array([-1, -1, 0, 0, -1]))
    same_sector, _, same_stage, _, apart = allocate(alike, Limits(1e6, 1, max_cheque=1e6))
    assert same_sector < same_stage < apart


def test_along_the_frontier_less_risk_costs_return():
    assets = assets_in(np.arange(60) % 5)
    allocations = frontier(assets, Limits(1e7, 3))
    multiple, risk = np.transpose([assets.outlook(weights) for weights in allocations.values()])
    assert 3 in allocations
    assert (np.diff(multiple) < 1e-6).all() and (np.diff(risk) < 1e-6).all() and risk[-1] < 0.8 * risk[0]


@pytest.mark.parametrize("count", [1, 2, 12, 13, 100])
def test_the_default_limits_place_the_budget_in_a_shortlist_of_any_length(count):
    weights = allocate(assets_in([0] * count), Limits(1e7, 1))
    assert weights.sum() == pytest.approx(1)
    assert count < 13 or 1 / (weights**2).sum() >= 12.5


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(0, 2), min_size=1, max_size=7),
    st.integers(0, 12),
    st.integers(2, 20),
    st.integers(5, 20),
    st.sampled_from([0, 1, 30]),
)
def test_limits_are_met_whenever_some_choice_of_startups_meets_them(sectors, least, most, cap, aversion):
    """All in twentieths of the budget, so that the search for such a choice is exact."""
    can_be_met = least <= most and any(
        max(counts) * least <= cap and sum(counts) * least <= 20 <= sum(min(n * most, cap) for n in counts)
        for counts in itertools.product(*(range(size + 1) for size in np.bincount(sectors)))
    )
    limits = Limits(20, aversion, least, most, cap / 20)
    if not can_be_met:
        with pytest.raises(UnmetConstraints, match=r"cheque|sector_cap"):
            allocate(assets_in(sectors), limits)
        return
    amounts = 20 * allocate(assets_in(sectors), limits)
    assert amounts.sum() == pytest.approx(20, abs=1e-3)
    assert least - 1e-4 <= amounts[amounts > 0].min() and amounts.max() <= most + 1e-4
    assert np.bincount(sectors, amounts).max() <= cap + 1e-4


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"min_cheque": 2000}, "min_cheque ($2,000) is more than the budget ($1,000)"),
        ({"min_cheque": 300, "max_cheque": 200}, "min_cheque ($300) is more than max_cheque ($200)"),
        ({"min_cheque": 500, "sector_cap": 0.4}, "min_cheque ($500) is more than sector_cap (40%)"),
        ({"max_cheque": 100}, "max_cheque ($100) for each of the 6 startups"),
        ({"sector_cap": 0.3}, "sector_cap (30%) cannot place the budget ($1,000)"),
        ({"sector_cap": 0.4, "max_cheque": 200}, "sector_cap (40%) and max_cheque ($200) together"),
        (
            {"min_cheque": 400, "max_cheque": 450},
            "no number of cheques between min_cheque ($400) and max_cheque ($450)",
        ),
    ],
)
def test_limits_that_cannot_be_met_are_named(limits, message):
    with pytest.raises(UnmetConstraints) as raised:
        allocate(assets_in([0, 0, 0, 0, 1, 2]), Limits(1000, 1, **limits))
    assert message in str(raised.value)
