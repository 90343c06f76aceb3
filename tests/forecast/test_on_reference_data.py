import shutil
from datetime import date

import polars as pl
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from startup_assets.forecast import scorers
from startup_assets.forecast.matrix import features_at
from tests.support import build, cli

pytestmark = pytest.mark.reference


def with_outcomes(store, scored, day):
    """Straight from the imported rounds, with none of the forecast's own labelling."""
    later = store.query(
        "SELECT company_id FROM rounds WHERE announced_on > $d AND announced_on <= $d + 365", {"d": day}
    )
    return scored.with_columns(raised=pl.col("company_id").is_in(later["company_id"].implode())).sort("rank")


def test_the_export_is_forecast_well_and_the_same_from_an_empty_cache(store, reference_data, tmp_path):
    day = date(2012, 8, 31)
    assert cli("import", "crunchbase", reference_data / "crunchbase-2013").exit_code == 0
    assert cli("run", "forecast", "--date", day).exit_code == 0
    assert cli("export", "forecast", "--date", day, "--out", tmp_path / "forecast.csv").exit_code == 0
    forecast = with_outcomes(store, pl.read_csv(tmp_path / "forecast.csv"), day)
    assert roc_auc_score(forecast["raised"], forecast["probability"]) >= 0.74
    assert average_precision_score(forecast["raised"], forecast["probability"]) >= 0.38
    assert forecast["raised"].head(200).mean() >= 0.5  # 0.535 as measured; the network differs between processors

    first = store.partition(day).read("forecast")
    shutil.rmtree(store.derived)
    assert build(store, day, "forecast").read("forecast").equals(first)


def test_the_starter_model_ranks_another_country_and_decade(store, reference_data):
    day, rounds = date(2017, 12, 31), reference_data / "recent" / "india-rounds-2015-2020.csv"
    assert cli("import", "rounds", rounds, "--skip-bad-rows").exit_code == 0
    partition = build(store, day, "feature_matrix")
    scored = with_outcomes(
        store, scorers.available(partition, day)["starter"].score(features_at(partition, [day])), day
    )
    assert roc_auc_score(scored["raised"], scored["score"]) >= 0.74
    assert scored["probability"].mean() < 2 * scored["raised"].mean()
