import lightgbm
import numpy as np

from startup_assets.forecast import hazard
from startup_assets.forecast.shap_values import shap_values


def test_they_equal_lightgbms_own_with_categories_and_gaps_seen_and_unseen():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(4000, 6)).round(1).astype(np.float32)
    inputs[:, :2] = random.integers([3, 12], size=(4000, 2))
    raised = inputs[:, 2:].sum(axis=1) + inputs[:, 0] % 2 + inputs[:, 1] % 3 + random.normal(size=4000) > 1
    inputs[:, 1:4][random.random((4000, 3)) < 0.2] = np.nan
    booster = lightgbm.train(hazard.SETTINGS, lightgbm.Dataset(inputs, raised, categorical_feature=[0, 1]), 60)
    assert booster.feature_importance().all()

    inputs[random.random(inputs.shape) < 0.1] = np.nan
    expected = booster.predict(inputs, pred_contrib=True)[:, :-1]
    np.testing.assert_allclose(shap_values(booster, inputs), expected, atol=1e-12)
