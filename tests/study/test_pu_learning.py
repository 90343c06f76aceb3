"""The positive-unlabelled estimators, on simulated data whose hidden positives are known."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from startup_assets.study import network, pu_auc
from startup_assets.study.pu_auc import PairwiseRisk
from startup_assets.study.risks import class_prior, pu_risk, sigmoid_risk

PRIOR = 0.3


def simulate(rows, seed=0):
    """Two Gaussian classes. Six in ten positives have no label."""
    random = np.random.default_rng(seed)
    positive = random.random(rows) < PRIOR
    x = random.normal(size=(rows, 2)) + np.where(positive, 1.0, -1.0)[:, None]
    return x, positive, positive & (random.random(rows) < 0.4)


def squared_loss_of_pairs(higher, lower):
    return (1 - (higher[:, None] - lower[None, :])) ** 2


@pytest.mark.parametrize(
    "risk",
    [
        sigmoid_risk,
        partial(pu_risk, prior=0.3),
        partial(pu_risk, prior=3),
        partial(pu_risk, prior=3, non_negative=False),
    ],
    ids=["sigmoid", "nnPU", "nnPU while clipped", "unbiased while negative"],
)
def test_backpropagation_matches_finite_differences(risk):
    x, _, labelled = simulate(60)
    random = np.random.default_rng(1)
    model = network.Network.untrained(2, random, hidden=(4, 3))
    for biases in model.biases:
        biases += random.uniform(0.1, 0.5, biases.shape)  # off the kink of the ReLU

    def risk_with(values, parameter):
        parameter.flat = values
        return risk(model.score(x), labelled)[0]

    for parameter, gradient in zip(model.parameters, model.gradients(x, labelled, risk), strict=True):
        start = parameter.flatten()
        numeric = approx_fprime(start, risk_with, 1e-7, parameter)
        parameter.flat = start
        assert np.abs(gradient).max() > 1e-4
        assert gradient.ravel() == pytest.approx(numeric, abs=1e-6)


def test_the_sigmoid_risk_is_equation_1_with_its_terms_put_right():
    x, positive, _ = simulate(500)
    scores, share = x.sum(axis=1), positive.mean()
    by_class = share * expit(-scores[positive]).mean() + (1 - share) * expit(scores[~positive]).mean()
    as_printed = share * expit(scores[positive]).mean() + (1 - share) * expit(-scores[positive]).mean()

    assert sigmoid_risk(scores, positive)[0] == pytest.approx(by_class)
    assert as_printed > 1.5 * by_class


def test_nnpu_recovers_the_fully_labelled_risk_and_the_plain_loss_does_not():
    x, positive, labelled = simulate(100_000)
    scores = x.sum(axis=1)
    prior = class_prior(labelled, hidden_share=positive[~labelled].mean())
    truth = sigmoid_risk(scores, positive)[0]

    assert prior == pytest.approx(positive.mean())
    assert pu_risk(scores, labelled, prior)[0] == pytest.approx(truth, abs=0.003)
    assert sigmoid_risk(scores, labelled)[0] > truth + 0.1


def test_nnpu_gives_no_reward_for_memorising_the_labelled_rows():
    _, _, labelled = simulate(500)
    memorised = np.where(labelled, 30.0, -30.0)

    assert pu_risk(memorised, labelled, PRIOR, non_negative=False)[0] == pytest.approx(labelled.mean() - PRIOR)
    assert pu_risk(memorised, labelled, PRIOR)[0] == pytest.approx(0, abs=1e-9)


def test_a_batch_without_positives_counts_as_all_negative():
    scores, nothing = np.array([-1.0, 2.0]), np.array([False, False])
    assert pu_risk(scores, nothing, PRIOR)[0] == pytest.approx(expit(scores).mean())


def test_a_network_trained_with_nnpu_finds_the_hidden_positives():
    x, _, labelled = simulate(3000)
    fresh, positive, _ = simulate(2000, seed=1)

    def accuracy(risk):
        return np.mean((network.train(x, labelled, risk, seed=0, rate=0.01, epochs=20).score(fresh) > 0) == positive)

    assert accuracy(partial(pu_risk, prior=PRIOR)) > 0.88
    assert accuracy(sigmoid_risk) < 0.8


@pytest.mark.parametrize("risk", [sigmoid_risk, partial(pu_risk, prior=0.15)], ids=["sigmoid", "nnPU"])
def test_a_network_learns_an_order_where_every_company_is_unlikely_to_raise(risk):
    random = np.random.default_rng(0)
    x = random.normal(size=(20_000, 10))
    raised = random.random(len(x)) < expit(-2.4 + 0.7 * x[:, 0])
    model = network.train(x, raised, risk, seed=0)

    assert roc_auc_score(raised, model.score(x)) > roc_auc_score(raised, x[:, 0]) - 0.06
    assert model.score(x[:1]) == pytest.approx(model.score(x)[:1])


def test_the_quadratic_form_equals_the_sums_over_pairs():
    x, _, labelled = simulate(200)
    weights = np.array([0.3, -0.1])
    p, u = x[labelled] @ weights, x @ weights
    n, negatives = len(p), 1 - PRIOR
    equation_9 = (
        squared_loss_of_pairs(p, u).mean() / negatives
        - PRIOR * squared_loss_of_pairs(p, p).sum() / (negatives * n * (n - 1))
        + PRIOR / (negatives * (n - 1))
    )
    assert PairwiseRisk.estimate(x[labelled], x, PRIOR).at(weights) == pytest.approx(equation_9)


def test_pu_auc_recovers_the_fully_labelled_risk_and_the_printed_equation_does_not():
    x, positive, labelled = simulate(100_000)
    weights = np.array([0.2, 0.2])
    truth = squared_loss_of_pairs(x[positive][:2000] @ weights, x[~positive][:2000] @ weights).mean()
    estimate = PairwiseRisk.estimate(x[labelled], x, PRIOR).at(weights)
    some = x[labelled][:1000] @ weights
    # Without its factor π_p the second term is larger by exactly the mean loss among positives.
    as_printed = estimate - squared_loss_of_pairs(some, some).mean()

    assert estimate == pytest.approx(truth, abs=0.01)
    assert PairwiseRisk.estimate(x[labelled], x[~labelled], prior=0).at(weights) > 1.5 * truth
    assert as_printed < 0 < truth


def test_the_closed_form_is_where_the_numerical_gradient_vanishes():
    x, _, labelled = simulate(500)
    risk = PairwiseRisk.estimate(x[labelled], x, PRIOR)
    gradient = approx_fprime(risk.minimiser(penalty=0.1), lambda w: risk.at(w) + 0.1 * w @ w)
    assert gradient == pytest.approx([0, 0], abs=1e-5)


def test_the_kernel_ranker_learns_a_ring_in_memory_linear_in_the_rows():
    random = np.random.default_rng(0)
    x = random.normal(size=(20_000, 2))
    positive = np.abs(np.hypot(*x.T) - 1.2) < 0.25
    labelled = positive & (random.random(len(x)) < 0.4)

    tracemalloc.start()
    ranker = pu_auc.train(x, labelled, positive.mean(), width=0.5, penalty=1e-3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert roc_auc_score(positive[~labelled], ranker.score(x[~labelled])) > 0.97
    assert peak < 4 * len(x) * pu_auc.CENTRES * 8 < labelled.sum() * len(x) * 8
