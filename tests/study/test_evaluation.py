import numpy as np
import pytest

from startup_assets.forecast import metrics
from startup_assets.study.evaluation import Noise, compare


def simulate(rows, seed=0):
    random = np.random.default_rng(seed)
    raised = random.random(rows) < 0.25
    return raised, raised + random.normal(size=rows), random


def cell(results, model, metric="auc"):
    return results.filter(model=model, metric=metric).row(0, named=True)


def test_equation_10_gives_the_papers_figure():
    assert Noise(alpha=0.06, beta=0.915).corrected(0.834) == pytest.approx(0.89, abs=0.001)


def test_the_correction_recovers_the_auc_of_clean_labels():
    raised, scores, random = simulate(100_000)
    detected = random.random(len(raised)) < np.where(raised, 0.6, 0.03)
    noise = Noise(alpha=raised[~detected].mean(), beta=raised[detected].mean())
    truth, raw = metrics.auc(raised, scores), metrics.auc(detected, scores)

    assert raw < truth - 0.05
    assert noise.corrected(raw) == pytest.approx(truth, abs=0.005)


def test_a_corrected_auc_is_never_above_one():
    assert Noise(alpha=0.3, beta=0.6).corrected(0.9) == 1


@pytest.mark.parametrize(("alpha", "beta"), [(None, None), (0.06, None), (None, 0.9), (0.5, 0.5), (0.6, 0.2)])
def test_there_is_no_correction_without_two_usable_rates(alpha, beta):
    assert Noise.measured(alpha, beta) is None


def test_an_audit_that_found_no_missed_round_still_counts():
    assert Noise.measured(0.0, 0.9) == Noise(0.0, 0.9)


def test_the_interval_is_as_wide_as_fresh_samples_vary():
    raised, scores, _ = simulate(600)
    fresh = [metrics.auc(*simulate(600, seed)[:2]) for seed in range(400)]
    found = cell(compare(raised, {"one": scores[None]}, "one", draws=300), "one")

    assert found["low"] < found["value"] < found["high"]
    assert found["high"] - found["low"] == pytest.approx(2 * 1.96 * np.std(fresh), rel=0.2)


def test_pairing_shows_a_gain_that_the_separate_intervals_hide():
    raised, scores, _ = simulate(600)
    results = compare(raised, {"base": scores[None], "better": (scores + 0.05 * raised)[None]}, "base", draws=100)
    base, better = cell(results, "base"), cell(results, "better")

    assert better["low"] < base["value"]
    assert 0 < better["difference_low"] < better["difference"] < better["difference_high"]
    assert (base["difference_low"], base["difference_high"]) == (0, 0)


def test_networks_get_the_mean_deviation_and_wilcoxon_test_of_their_seeds():
    raised, scores, random = simulate(90)
    mlp = scores + random.normal(size=(6, len(raised)))
    results = compare(raised, {"mlp": mlp, "nnpu": mlp + raised}, "mlp", draws=20)
    aucs = [metrics.auc(raised, run) for run in mlp]

    assert cell(results, "mlp")["value"] == pytest.approx(np.mean(aucs), abs=1e-6)
    assert cell(results, "mlp")["deviation"] == pytest.approx(np.std(aucs, ddof=1), abs=1e-6)
    assert cell(results, "nnpu")["wilcoxon_p"] == 2 / 2**6
    assert cell(results, "nnpu", "precision_at_100")["wilcoxon_p"] == 1  # the top 100 of 90 are the same for all


def test_resamples_with_one_outcome_are_left_out():
    found = cell(compare(np.array([True, False]), {"one": np.array([[1.0, 0.0]])}, "one", draws=20), "one")
    assert (found["low"], found["high"]) == (1, 1)
