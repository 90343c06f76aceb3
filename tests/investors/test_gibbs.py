import numpy as np
import pytest

from startup_assets.investors import gibbs
from startup_assets.investors.gibbs import REAL, Groups, Pairs, Profiles, Sampler

INVESTORS, COMPANIES, RANK, ALPHA, GAMMA = 120, 150, 3, 25.0, 0.5


def test_draws_have_the_mean_and_covariance_of_the_conditional():
    random, copies = np.random.default_rng(0), 20_000
    design, weight, target = (random.normal(size=shape).astype(REAL) for shape in ((5, 3), 5, 5))
    mean, precision = np.array([1.0, -2.0, 0.5]), np.array([[2.0, 0.8, 0.0], [0.8, 1.0, 0.3], [0.0, 0.3, 3.0]])
    x = weight[:, None] * design
    covariance = np.linalg.inv(precision + 2 * x.T @ x)

    draws = np.full((copies, 3), 7, REAL)  # where a draw starts from must not matter
    residual = np.tile(target - x @ draws[0], copies)
    groups = Groups.by(np.repeat(np.arange(copies), 5), copies)
    noise = random.standard_normal(draws.shape, REAL)
    partner = np.tile(np.arange(5), copies)
    gibbs.regress(draws, groups, design, partner, np.tile(weight, copies), residual, mean, precision, 2.0, noise)

    np.testing.assert_allclose(draws.mean(axis=0), covariance @ (precision @ mean + 2 * x.T @ target), atol=0.02)
    np.testing.assert_allclose(np.cov(draws.T), covariance, atol=0.015)
    np.testing.assert_allclose(residual.reshape(copies, 5), target - draws @ x.T, atol=1e-4)


@pytest.fixture(scope="module")
def recovery():
    """Data drawn from the model, written out here without the sampler's own code, and a chain run on half of it."""
    random = np.random.default_rng(1)
    trait = random.integers(2, size=INVESTORS)
    u = random.normal(0, 0.6, (INVESTORS, RANK))
    beta = random.normal(0, 0.4, (INVESTORS, 2)) + np.outer(trait, [1.0, 0.0])
    v, c = random.normal(0, 0.25, (COMPANIES, RANK)), random.normal(0, 2, (9, RANK))
    z = random.normal(size=(COMPANIES, 2))
    categories = np.column_stack([random.integers(5, size=COMPANIES), random.integers(5, 9, size=COMPANIES)])
    categories[:40, 1] = -1
    shared = GAMMA * np.array([c[own[own >= 0]].mean(axis=0) for own in categories])
    scores = u @ (v + shared).T + beta @ z.T

    seen = random.random(scores.shape) < 0.5
    seen[:, -10:] = False  # startups that only their categories and profiles describe
    investor, company = np.nonzero(seen)
    closeness = random.choice([0.5, 1.0], len(investor))
    log_y = closeness * scores[seen] + random.normal(0, ALPHA**-0.5, len(investor))
    sampler = Sampler(Profiles(trait[:, None].astype(REAL), z.astype(REAL), categories, 9), RANK, ALPHA, GAMMA)
    sampler.observe(Pairs(investor, company, log_y.astype(REAL), closeness.astype(REAL)))
    draws = []
    for _ in range(300):
        sampler.sweep()
        draws.append((sampler.tastes @ sampler.appeal().T, sampler.tastes[:, RANK:].copy(), sampler.trait_effects))
    return sampler, scores, seen, beta, [np.array(each[100:]) for each in zip(*draws, strict=True)]


def test_scores_of_unseen_pairs_are_recovered_with_honest_intervals(recovery):
    _, scores, seen, _, (drawn, _, _) = recovery
    unseen = ~seen
    unseen[:, -10:] = False
    assert np.std((drawn.mean(axis=0) - scores)[unseen]) < 0.1 * scores.std()
    low, high = np.quantile(drawn, [0.05, 0.95], axis=0)
    assert 0.85 < ((low < scores) & (scores < high))[unseen].mean() < 0.95


def test_categories_place_a_startup_that_nobody_has_seen(recovery):
    sampler, scores, _, beta, (drawn, _, _) = recovery
    from_profile = beta @ sampler.profiles.z[-10:].T
    found, true = (each[:, -10:] - from_profile for each in (drawn.mean(axis=0), scores))
    assert np.corrcoef(found.ravel(), true.ravel())[0, 1] > 0.9


def test_profile_weights_and_the_effect_of_an_investors_trait_are_recovered(recovery):
    *_, beta, (_, drawn, effects) = recovery
    assert np.std(drawn.mean(axis=0) - beta) < 0.15
    np.testing.assert_allclose(effects.mean(axis=0)[0, RANK:], [1, 0], atol=0.2)


def test_the_running_residual_is_the_models_own(recovery):
    sampler = recovery[0]
    pairs = sampler.pairs
    fitted = pairs.closeness * (sampler.tastes @ sampler.appeal().T)[pairs.investor, pairs.company]
    np.testing.assert_allclose(sampler.residual, pairs.log_y - fitted, atol=1e-3)
    assert sampler.residual.std() == pytest.approx(ALPHA**-0.5, rel=0.05)
