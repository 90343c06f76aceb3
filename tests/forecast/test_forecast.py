from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from startup_assets.dates import today
from startup_assets.demo.world import simulate
from startup_assets.forecast import hazard, reasons, starter
from startup_assets.forecast.hazard import HazardModel
from startup_assets.store import Store, building
from startup_assets.store.catalog import dense_features
from tests.support import build, commit, run_model

EARLY_DAY = date(2012, 6, 15)


@pytest.fixture(scope="module")
def early(tmp_path_factory):
    """A simulated store with a long history, at a date too early for the starter model."""
    store = Store.open(tmp_path_factory.mktemp("early"))
    simulate(300, seed=2, last_day=EARLY_DAY + timedelta(days=30)).commit(store)
    return build(store, EARLY_DAY, "forecast", "backtest")


def test_every_live_company_is_ranked_once_by_its_probability(early):
    forecast = early.read("forecast").sort("rank")
    live = early.read("population").filter(snapshot_date=EARLY_DAY)
    assert sorted(forecast["company_id"]) == sorted(live["company_id"])
    assert forecast["rank"].to_list() == list(range(1, len(live) + 1))
    assert forecast["probability"].is_sorted(descending=True)
    assert set(forecast["model"]) == {"own"}
    assert set(forecast["segment"]) == {"funded", "first round"}


def test_the_backtest_finds_the_simulated_signal_and_reports_each_segment(early):
    results = early.read("backtest")
    own = results.filter(segment="funded", model="own").row(0, named=True)
    assert own["made_on"] == date(2011, 6, 15)
    assert own["auc"] > own["baseline_auc"]
    assert {"first round", "stage: seed"} <= set(results["segment"])


def test_a_later_day_of_the_month_fits_nothing(early):
    models = set((early.store.derived / "cache" / "forecast").iterdir())
    build(early.store, EARLY_DAY + timedelta(days=9), "forecast", "backtest")
    assert set((early.store.derived / "cache" / "forecast").iterdir()) == models


def test_reasons_point_the_way_of_their_weights(early):
    found = early.read("forecast_reasons")
    assert (found["weight"] > 0).equals(found["direction"] == "for")
    assert found["company_id"].n_unique() == len(early.read("forecast"))


def few_rounds(store, year):
    names = {"norvik": "Norvik", "quillo": "Quillo", "halvora": "Halvora", "brexium": "Brexium"}
    commit(
        store,
        companies=[{"company_id": key, "name": name, "tracked_since": "2005-01-01"} for key, name in names.items()],
        rounds=[
            {"company_id": "norvik", "announced_on": f"{year - 1}-06-01", "stage": "series_a", "amount_usd": 5e6},
            {"company_id": "quillo", "announced_on": f"{year - 6}-06-01", "stage": "seed", "amount_usd": 5e5},
        ],
        headlines=[{"title": "Halvora Launches a Robot", "known_on": f"{year}-{month:02}-10"} for month in range(1, 13)]
        + [{"title": "Quillo Shuts Down", "known_on": f"{year}-02-01"}],
    )
    return build(store, f"{year}-12-31", "forecast").read("forecast").sort("rank", nulls_last=True)


@pytest.mark.parametrize(("year", "model"), [(2024, "starter"), (2012, "recency")])
def test_without_history_there_are_ranks_and_notes_but_no_probability(store, year, model):
    forecast = few_rounds(store, year)
    assert forecast.select("company_id", "rank", "model", "status").rows() == [
        ("norvik", 1, model, "active"),
        ("quillo", 2, model, "shutdown reported"),
        ("halvora", 3, "activity", "active"),
        ("brexium", None, None, "active"),
    ]
    assert forecast["probability"].is_null().all()
    assert forecast["note"][-1].startswith("Not scored")


def test_the_starter_model_is_scaled_to_a_rate_without_changing_its_order(early):
    rows = early.read("feature_matrix").filter(pl.col("round_count") > 0, snapshot_date=EARLY_DAY)
    shipped, scaled = starter.load().probabilities(rows), starter.load().matched_to(rows, 0.06).probabilities(rows)
    assert scaled[:, -1].mean() == pytest.approx(0.06)
    assert np.corrcoef(shipped[:, -1].argsort().argsort(), scaled[:, -1].argsort().argsort())[0, 1] > 0.999


def test_the_blend_recovers_known_hazards_and_survives_saving(tmp_path):
    random = np.random.default_rng(0)
    rows = pl.DataFrame({"heat": random.normal(size=16_000), "sector": random.choice(["a", "b"], 16_000)})
    truth = 1 / (1 + np.exp(2.5 - 0.8 * rows["heat"].to_numpy() - 0.5 * (rows["sector"] == "a").to_numpy()))
    row, quarter = np.divmod(np.arange(len(rows) * hazard.QUARTERS), hazard.QUARTERS)
    raised = random.random(len(row)) < truth[row]
    model = HazardModel.fit(
        rows, pl.DataFrame({"row": row, "quarter": quarter, "raised": raised, "weight": 1.0}), rows.columns
    )
    assert model.network is not None
    assert np.abs(model.probabilities(rows)[:, -1] - (1 - (1 - truth) ** 4)).mean() < 0.04
    model.save(tmp_path)
    np.testing.assert_array_equal(HazardModel.load(tmp_path).probabilities(rows[:50]), model.probabilities(rows)[:50])


@pytest.mark.parametrize(
    ("feature", "value", "stage", "words"),
    [
        ("days_since_round", 426, "series_a", "14 months since its Series A"),
        ("last_amount_usd", 4_200_000, "seed", "its seed round was $4.2M"),
        ("last_amount_usd", 999_900, None, "its last round was $1M"),
        ("round_count", 1, None, "1 known round"),
        ("largest_portfolio", 1, None, "its largest investor backs 1 company"),
        ("step_up", 1.0, None, "its last round was about the size of the one before"),
        ("amount_against_stage", 0.04, "seed", "its seed round was 4% of the usual size"),
        ("amount_against_stage", 48.3, None, "its last round was 48 times the usual size"),
        ("rounds_last_year", 0, None, "no rounds in the last year"),
        ("days_since_round", 0, None, "0 days since its last round"),
        ("previous_stage", "angel", "seed", "the round before its last was an angel round"),
        ("country", "NO", None, "based in Norway"),
        ("sector", "{weird}", None, "in the {weird} sector"),
    ],
)
def test_a_reason_gives_its_value_in_plain_words(feature, value, stage, words):
    [column] = [column for column in dense_features() if column.name == feature]
    assert reasons.word(column, value, stage) == words


def test_a_fact_is_told_once_and_never_as_the_opposite_of_how_it_reads():
    rows = pl.DataFrame(
        {
            "days_since_round": [200, 200],
            "days_since_first_round": [200, 900],
            "total_against_market": [0.7, 2.0],
            "mention_share": [0.004, None],
            "mentions_365d": [30, None],
        }
    )
    weights = pl.DataFrame({name: [0.25, 0.25] for name in rows.columns})
    assert reasons.tellable(weights, rows).rows() == [(0.5, 0, 0, 0, 0.5), (0.25, 0.25, 0.25, 0, 0)]
    told_by = reasons.TOLD_BY | reasons.ALWAYS_TOLD_BY
    assert {*told_by, *told_by.values()} <= {column.name for column in dense_features()}


def test_every_feature_can_be_worded():
    samples = {"int": 3, "float": 2.5, "bool": False, "category": "x"}
    for column in dense_features():
        assert column.phrase, column.name
        assert not set("{|}") & set(reasons.word(column, samples[column.type], "seed"))


def test_only_todays_first_forecast_joins_the_track_record(store):
    commit(
        store,
        companies=[{"company_id": "a", "name": "Norvik"}],
        rounds=[{"company_id": "a", "announced_on": "2020-01-01"}],
    )
    partition = build(store, today(), "track_record")
    building.build(partition, "track_record")
    assert store.query("SELECT company_id, known_on FROM issued_forecasts").rows() == [("a", today())]


def test_the_track_record_scores_each_horizon_once_it_has_passed():
    issued = [
        {
            "company_id": name,
            "rank": rank,
            "probability": 0.8 / rank,
            "probability_3m": 0.2 / rank,
            "known_on": "2020-01-31",
        }
        for rank, name in enumerate("ab", start=1)
    ]
    days = [("a", date(2020, 3, 1))] + [("other", date(2020, 1, 1) + timedelta(3 * step)) for step in range(50)]
    events = [
        {"company_id": name, "event_id": str(day), "announced_on": day, "known_on": day, "is_confirmed": True}
        for name, day in days
    ]
    record = run_model("track_record", "2020-05-31", issued_forecasts=issued, funding_event_versions=events)
    assert record.select("months", "raised", "auc").rows() == [(3, 1, 1.0), (6, None, None), (12, None, None)]


def test_the_checks_warn_of_a_losing_model_and_of_collapsed_coverage(store):
    partition = store.partition(date(2020, 6, 30))
    losing = {"segment": "funded", "model": "own", "is_in_use": True, "auc": 0.6, "baseline_auc": 0.7}
    partition.write("backtest", pl.DataFrame([losing]))
    assert "the_model_beats_the_baseline" in building.check(partition, "backtest").warnings

    rows = [
        {"snapshot_date": "2020-03-31", "company_id": "a", "team_count": 5, "sector": "x"},
        {"snapshot_date": "2020-06-30", "company_id": "a", "sector": "x"},
    ]
    partition.write("feature_coverage", run_model("feature_coverage", partition.day, feature_matrix=rows))
    assert building.check(partition, "feature_coverage").warnings == {"no_feature_group_has_lost_half_its_values": 1}
