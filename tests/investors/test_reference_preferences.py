import numpy as np
import polars as pl
import pytest

from startup_assets.investors.backtest import ranking_metrics
from startup_assets.investors.history import History
from startup_assets.investors.shortlists import best_cells
from startup_assets.investors.signals import Signals, Tastes
from tests.support import build, cli


@pytest.mark.reference
def test_the_factor_model_alone_keeps_its_documented_recall(reference_data, store):
    assert cli("import", "crunchbase", reference_data / "crunchbase-2013").exit_code == 0
    history = History(build(store, "2013-08-31", "feature_matrix", "deals"))
    market, preferences, cheques = history.market(1), history.preferences(1), history.cheques(1)
    rows = np.intersect1d(market.covered(), cheques["fund"])
    tastes, startups = Tastes(Signals(market, preferences), market.investors.take(rows)), np.arange(market.open_count)

    scores = np.where(tastes.holds(startups), -np.inf, tastes.preference(startups)["preference"])
    row, company = best_cells(scores, 100)

    picks = pl.DataFrame({"fund": rows[row], "company": company, "rank": np.arange(len(row)) % 100 + 1})
    recall = ranking_metrics(picks, cheques.filter(np.isin(cheques["fund"], rows)))["recall_at_100"]
    assert len(recall) == 558
    assert recall.mean() >= 0.08  # 0.091 as measured; the draws differ between processors
