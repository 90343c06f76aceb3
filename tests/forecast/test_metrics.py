import numpy as np
import pytest
from sklearn.metrics import average_precision_score, fbeta_score, roc_auc_score

from startup_assets.forecast import metrics


def test_ranking_metrics_agree_with_scikit_learn_where_scores_tie():
    random = np.random.default_rng(0)
    scores = random.integers(20, size=500).astype(float)
    raised = random.random(500) < scores / 30
    assert metrics.auc(raised, scores) == pytest.approx(roc_auc_score(raised, scores))
    assert metrics.average_precision(raised, scores) == pytest.approx(average_precision_score(raised, scores))
    top = scores >= 15
    assert metrics.f_score_at(raised, scores, top.sum()) == pytest.approx(fbeta_score(raised, top, beta=0.1))


def test_a_tie_across_the_cut_counts_by_its_share_in_any_order():
    scores = np.array([9.0, 5, 5, 5, 5, 1])
    for raised in ([1, 1, 0, 0, 0, 1], [1, 0, 0, 0, 1, 1]):
        assert metrics.precision_at(np.array(raised), scores, 3) == pytest.approx(1.5 / 3)


def test_calibration_forgives_the_level_but_not_the_shape():
    truth = np.repeat(np.arange(1, 11) / 20, 100)
    raised = np.tile(np.arange(100), 10) < np.round(truth * 100)
    assert metrics.calibration_error(raised, truth / 2) == pytest.approx(0)
    assert metrics.calibration_error(raised, truth**2) > 0.04
