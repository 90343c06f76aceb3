import numpy as np
import polars as pl
import pytest

from startup_assets.forecast.metrics import auc
from startup_assets.study import learners
from startup_assets.study.models import MODELS, Model, paper_catboost
from startup_assets.study.split import Feature, Split, deal_folds

GIVEN = {"trees": 20, "seed": 0, "alpha": 0.06}
FEATURES = (Feature("Country", "general", "category"), Feature("Amount", "financial"), Feature("ai", "social", "token"))


def simulate(rows):
    """Larger amounts, country 1 and the token all go with raising. Some values are missing."""
    random = np.random.default_rng(0)
    raised = random.random(rows + 300) < 0.3
    country = np.where(raised & (random.random(len(raised)) < 0.5), 1, random.choice([0, 1, 2, np.nan], len(raised)))
    amount = np.where(random.random(len(raised)) < 0.1, np.nan, np.exp(random.normal(13 + 2 * raised)))
    x = np.column_stack([country, amount, random.poisson(0.2 + raised)]).astype(np.float32)
    return Split(FEATURES, x[:rows], raised[:rows], np.arange(rows) % 2, x[rows:]), raised[rows:]


def scores_of(name, split):
    model = MODELS[name]
    settings = {key: GIVEN[key] for key in model.takes} | {key: values[0] for key, values in model.grid.items()}
    return model.score(model.prepare(split), **settings)


@pytest.mark.parametrize("name", MODELS)
def test_each_model_finds_a_planted_signal(name):
    # At the paper's learning rate a network needs tens of batches to move at all.
    split, raised = simulate(8000 if "seed" in MODELS[name].takes else 600)
    assert auc(raised, scores_of(name, split)) > 0.8


@pytest.mark.parametrize("name", MODELS)
def test_each_model_copes_with_a_fold_in_which_nothing_varies(name):
    alike = np.tile(np.float32([0, np.nan, 0]), (40, 1))
    split = Split(FEATURES, alike, np.arange(40) < 20, np.arange(40) % 2, alike[:3])
    scores = scores_of(name, split)

    assert np.isfinite(scores).all()
    assert scores == pytest.approx([scores[0]] * 3)


def test_folds_keep_a_company_whole_and_each_has_both_outcomes():
    raisers = {3, 8, 13, 18, 23}
    rows = pl.DataFrame(
        [{"company_id": f"c{at:02}", "raised": at in raisers and year == 1} for year in range(4) for at in range(40)]
    )
    dealt = rows.with_columns(fold=deal_folds(rows, 5))

    assert dealt.select("company_id", "fold").n_unique() == 40
    assert dealt.group_by("fold").agg(pl.len(), pl.sum("raised")).drop("fold").rows() == [(32, 1)] * 5


def test_the_search_judges_settings_on_rows_that_they_were_not_fitted_to():
    split, _ = simulate(400)

    def score(fold, memorises):
        seen = dict(zip(fold.train[:, 1], fold.raised, strict=True))
        amounts = fold.test[:, 1]
        return np.array([float(seen.get(each, 0)) for each in amounts]) if memorises else np.nan_to_num(amounts)

    (best, _), (_, memorising_auc) = Model("", score, grid={"memorises": [1, 0]}).search(split, {})
    assert best == {"memorises": 0}
    assert memorising_auc == 0.5


def test_the_stack_sees_tokens_only_through_predictions_made_out_of_fold():
    random = np.random.default_rng(0)
    x = random.poisson(1, (300, 200)).astype(np.float32)
    raised = random.random(300) < 0.5
    tokens = tuple(Feature(str(at), "social", "token") for at in range(200))
    noise = Split(tokens, x, raised, np.arange(300) % 5, test=x)
    stacked = learners.stacked(noise)

    assert [feature.label for feature in stacked.features] == ["Logistic regression on social"]
    assert auc(raised, stacked.test[:, 0]) > 0.95  # what predictions in sample would have leaked
    assert auc(raised, stacked.train[:, 0]) < 0.6


def test_shap_values_add_up_to_the_scores():
    split, _ = simulate(300)
    settings = {"trees": 20, "depth": 4, "rate": 0.1}
    rest = learners.catboost_scores(split, **settings) - learners.catboost_contributions(split, **settings).sum(axis=1)
    assert np.ptp(rest) < 1e-6


def test_the_papers_catboost_is_a_plain_function():
    split, raised = simulate(300)
    assert auc(raised, paper_catboost(split)) > 0.8
