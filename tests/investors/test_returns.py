from datetime import date

import numpy as np
import polars as pl
import pytest

from startup_assets.dates import add_months
from startup_assets.investors import multiples, returns
from startup_assets.investors.kernel import KernelRegression, validated_bandwidth
from tests.support import WORLD_DAY, frame_of


def test_the_tabulated_kernel_agrees_with_the_plain_sums():
    random = np.random.default_rng(0)
    points = random.normal(size=3000)
    outcomes = np.sin(points) + random.normal(0, 0.2 + 0.3 * (points > 0))
    asked = np.array([-1.5, -0.3, 0.8, 1.6])
    weights = np.exp(-0.5 * ((asked[:, None] - points) / (0.2 * points.std())) ** 2)
    weights += 1 / len(points)  # the one extra example at the overall average
    weights /= weights.sum(axis=1, keepdims=True)

    mean, risk = KernelRegression.fit(points, outcomes, 0.2).predict(asked)

    np.testing.assert_allclose(mean, weights @ outcomes, atol=0.002)
    np.testing.assert_allclose(risk, np.sqrt(weights @ outcomes**2 - (weights @ outcomes) ** 2), atol=0.002)


def test_validation_picks_a_narrower_kernel_for_a_wigglier_signal():
    random = np.random.default_rng(0)
    points, noise, held_out = random.normal(size=1500), random.normal(0, 0.3, 1500), np.arange(1500) % 3 == 0
    wiggly, gentle = (validated_bandwidth(points, f + noise, held_out) for f in (np.sin(6 * points), 0.05 * points))
    assert wiggly <= 0.1 < gentle


@pytest.mark.parametrize(
    ("rounds", "exit_", "multiple", "succeeded"),
    [
        ([], None, 0.5, False),
        ([("2021-01-01", 6e6)], None, 3 * 0.8, True),
        ([("2020-09-01", 3e6), ("2022-06-30", 6e6)], None, 3 * 0.8 * 0.8, True),
        ([("2021-01-01", 5e5)], None, 0.8, False),
        ([("2021-01-01", None)], None, 0.8, False),
        ([("2021-01-01", 9e8)], None, multiples.CAP, True),
        ([("2020-06-30", 6e6), ("2022-07-01", 6e6)], None, 0.5, False),
        ([], ("2021-06-01", "acquisition", 30e6), 3.0, True),
        ([("2021-01-01", 1e6)], ("2021-06-01", "acquisition", 5e6), 0.5 * 0.8, True),
        ([], ("2021-06-01", "ipo", None), 2.0, True),
        ([], ("2021-06-01", "closure", None), 0.0, False),
        ([], ("2022-07-01", "acquisition", 30e6), 0.5, False),
    ],
)
def test_the_proxy_of_a_startup_whose_largest_round_was_two_million(rounds, exit_, multiple, succeeded):
    row = {"snapshot_date": date(2020, 6, 30), "end": date(2022, 6, 30), "company_id": "a", "max_amount_usd": 2e6}
    later = [{"company_id": "a", "announced_on": on, "amount_usd": amount} for on, amount in rounds]
    exits = [dict(zip(("exited_on", "kind", "price_usd"), exit_, strict=True), company_id="a")] if exit_ else []

    got = multiples.proxy(pl.DataFrame([row]), frame_of("funding_event_versions", later), frame_of("exits", exits))

    assert got.select("multiple", "succeeded").row(0) == (pytest.approx(multiple), succeeded)


def test_only_matured_outcomes_are_learned_from(advised):
    everything = advised.read("feature_matrix", ["snapshot_date", "company_id", "max_amount_usd"])
    for rows in (multiples.realized(advised, everything, WORLD_DAY), returns.matured(advised, WORLD_DAY)):
        assert rows["snapshot_date"].max() == add_months(WORLD_DAY, -24)
