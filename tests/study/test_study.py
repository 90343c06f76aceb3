"""The study's tables and page, from inputs in which only a hashtag tells who will raise."""

import shutil
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from selectolax.lexbor import LexborHTMLParser

from startup_assets.forecast import scorers
from startup_assets.forecast.metrics import auc
from startup_assets.forecast.splits import snapshot_days
from startup_assets.store import Store, building
from startup_assets.store.catalog import catalog
from startup_assets.store.templates import upstream
from startup_assets.study.models import MODELS
from tests.support import WORLD_DAY, build, cli

DAY = date(2020, 8, 31)
SCORES = [f"study_{name}" for name in [*MODELS, "ablation"]]
STUDY = ["study_rows", "study_tokens", *SCORES, "study_results"]
HASHTAG = "<b>$\\採用$"


def inputs(first_year=2015, companies=150):
    random = np.random.default_rng(0)
    days = [date(year, 8, 31) for year in range(first_year, 2020)]
    rows = pl.DataFrame([{"snapshot_date": day, "company_id": f"c{at:03}"} for day in days for at in range(companies)])
    raisers = rows.filter(random.random(len(rows)) < 0.3)
    announced_on = [day + timedelta(int(random.integers(1, 360))) for day in raisers["snapshot_date"]]
    is_test = pl.col("snapshot_date") == days[-1]
    return {
        "population": rows,
        "feature_matrix": rows.with_columns(
            country=random.choice(["FR", "US"], len(rows)),
            days_since_round=random.integers(900, size=len(rows)),
            stage=pl.when(pl.struct("snapshot_date", "company_id").is_in(raisers.to_struct().implode())).then(
                pl.lit("seed")
            ),
        ),
        "funding_event_versions": raisers.with_columns(announced_on=pl.Series(announced_on)).with_columns(
            known_on="announced_on"
        ),
        "hashtag_counts": pl.concat(
            [
                raisers.with_columns(token=pl.lit(HASHTAG), count=3),
                rows.filter(is_test).with_columns(token=pl.lit("latecomer"), count=1),
            ]
        ),
        "study_forecast": raisers.filter(is_test).with_row_index("rank", 1),
        "label_noise": pl.DataFrame({"alpha_checked": [0], "beta_checked": [0]}),
    }


def run(store, tables, names=STUDY, day=DAY):
    """The partition, the last step's metadata, and the long work that was announced."""
    work = []
    partition = replace(build(store, day), progress=work.append)
    for name in {read for each in names for read in upstream(each)} - set(names):
        partition.write(name, tables.get(name, pl.DataFrame()))
    for name in names:
        metadata = building.build(partition, name)
        assert not building.check(partition, name).errors
    return partition, metadata, work


def page_of(metadata):
    return LexborHTMLParser(metadata["page"].read_text("utf-8"))


def aucs(partition, metric="auc"):
    return dict(partition.read("study_results").filter(metric=metric).select("model", "value").iter_rows())


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    return run(Store.open(tmp_path_factory.mktemp("study")), inputs())


@pytest.fixture
def warm_store(studied, store):
    shutil.copytree(studied[0].store.derived / "cache", store.derived / "cache")
    return store


def test_every_table_of_the_group_is_covered_here():
    assert {*STUDY, "study_forecast"} == {name for name, table in catalog().items() if table.group == "study"}


def test_four_yearly_snapshots_train_and_the_next_tests(studied):
    days = studied[0].read("study_rows", ["snapshot_date", "is_test"]).unique(maintain_order=True)
    assert days.rows() == [(date(year, 8, 31), year == 2019) for year in range(2015, 2020)]


def test_a_round_reported_after_the_test_year_began_is_no_training_label(store):
    tables = inputs()
    late = pl.when(company_id="c000").then(date(2019, 9, 1)).otherwise("known_on")

    def raises_of_c000(events):
        partition, _, _ = run(store, tables | {"funding_event_versions": events}, ["study_rows"])
        return partition.read("study_rows").filter(company_id="c000", is_test=False)["raised"].sum()

    assert raises_of_c000(tables["funding_event_versions"]) > 0
    assert raises_of_c000(tables["funding_event_versions"].with_columns(known_on=late)) == 0


def test_a_large_population_is_sampled_to_the_same_companies_each_year(store, monkeypatch):
    monkeypatch.setenv("FUNDCAST_STUDY__MAX_COMPANIES", "100")
    rows = run(store, inputs(), ["study_rows"])[0].read("study_rows")
    assert (len(rows), rows["company_id"].n_unique()) == (500, 100)


def test_tokens_are_chosen_on_the_training_rows(studied):
    assert set(studied[0].read("study_tokens")["token"]) == {HASHTAG}


def test_all_models_and_both_rivals_are_scored(studied):
    found = aucs(studied[0])

    assert set(found) == {*MODELS, "forecast", "recency", "without_financial", "without_social"}
    assert {found[name] for name in ("logistic", "catboost", "lightgbm", "wbssp", "pu_auc", "forecast")} == {1}
    assert found["recency"] == pytest.approx(0.5, abs=0.12)
    assert studied[0].read("study_nnpu")["seed"].unique().sort().to_list() == [0, 1]


def test_ablation_finds_the_group_that_matters_and_other_features_than_the_papers_stay_out(studied):
    found = aucs(studied[0])
    assert found["without_financial"] == 1
    assert found["without_social"] == pytest.approx(0.5, abs=0.12)  # though `stage` gives the outcome away


def test_the_tables_and_figures_reach_dagster_and_the_page(studied):
    _, metadata, _ = studied
    page = page_of(metadata)

    assert metadata["Table 2: positive-unlabelled models"].height == 3
    assert metadata["Table 3: positive-negative models"].height == 7
    assert list(metadata["Table 5: ablation"]["Model"]) == ["All features", "Without financial", "Without social"]
    assert metadata["Figure 3: social features"].read_bytes().startswith(b"\x89PNG")
    assert [image.attributes["src"][:15] for image in page.css("img")] == ["data:image/png;"] * 3
    assert f"Hashtag: {HASHTAG}" in [cell.text() for cell in page.css("figure td")]
    assert not aucs(studied[0], "auc_corrected")
    assert "not corrected for label noise" in page.text()
    assert "each network 5 training steps" in page.text()


def test_an_audit_corrects_the_auc_and_refits_only_the_pu_models(warm_store):
    audited = pl.DataFrame({"alpha": [0.1], "alpha_checked": [50], "beta": [0.9], "beta_checked": [40]})
    partition, metadata, work = run(warm_store, inputs() | {"label_noise": audited})

    corrected = aucs(partition, "auc_corrected")["recency"]
    assert corrected == pytest.approx((aucs(partition)["recency"] - 0.1) / 0.8, abs=1e-5)
    assert "α = 0.100" in page_of(metadata).text()
    assert {line.split(":")[0] for line in work if ":" in line} == {"Network, nnPU", "Kernel PU-AUC"}


def test_a_repeat_fits_nothing(studied, warm_store):
    _, metadata, work = run(warm_store, inputs())

    assert studied[2] and not work
    assert metadata["page"].read_bytes() == studied[1]["page"].read_bytes()


def test_the_next_day_searches_no_settings_again(warm_store):
    moved = pl.col("snapshot_date").replace(date(2019, 8, 31), date(2019, 9, 1))
    tables = inputs()
    tables |= {name: tables[name].with_columns(moved) for name in ("population", "feature_matrix")}
    _, _, work = run(warm_store, tables, ["study_rows", "study_tokens", "study_catboost"], DAY + timedelta(1))

    assert work == ["CatBoost: fitting on 600 rows"]


def test_an_empty_cache_gives_the_same_tables(studied, store):
    partition, _, _ = run(store, inputs())
    assert [name for name in STUDY if not partition.read(name).equals(studied[0].read(name))] == []


def test_without_training_years_the_daily_forecast_is_still_compared(store):
    partition, metadata, _ = run(store, inputs(first_year=2019))

    assert set(aucs(partition)) == {"forecast", "recency"}
    assert "too little history" in metadata["note"]
    assert metadata["note"] == page_of(metadata).css_first(".warning").text()


def test_features_that_were_never_collected_are_said_to_be_missing(store):
    tables = inputs()
    _, metadata, _ = run(store, tables | {"feature_matrix": tables["population"], "hashtag_counts": pl.DataFrame()})
    assert "None of the paper's features" in metadata["note"]


def test_an_empty_store_says_what_is_missing(store):
    partition, metadata, _ = run(store, {"label_noise": inputs()["label_noise"]})

    assert partition.read("study_results").is_empty()
    assert "needs companies tracked on 2019-08-31" in metadata["note"]


def test_on_the_simulated_world_the_daily_forecast_is_scored_by_its_ranks(world_store):
    partition = build(world_store, WORLD_DAY, "study_results")
    tested = partition.read("study_rows").filter("is_test").join(partition.read("study_forecast"), on="company_id")
    expected = auc(tested["raised"].to_numpy(), -tested["rank"].fill_null(len(tested)).to_numpy())

    assert set(MODELS) < set(aucs(partition))
    assert aucs(partition)["forecast"] == pytest.approx(expected, abs=1e-6)


def test_the_test_year_has_no_say_in_which_model_makes_the_daily_forecast(store):
    """The user's own model wins on the test year, but had won on none when that year began."""
    days = snapshot_days(DAY)
    rows = pl.DataFrame([{"snapshot_date": day, "company_id": f"c{at:03}"} for day in days for at in range(60)])
    is_hot = pl.col("company_id") < "c025"
    rounds = [
        {"company_id": f"c{at:03}", "announced_on": date(year, 9, 1) + timedelta(14 * at + 1), "is_confirmed": True}
        for year in (2018, 2019)
        for at in range(25)
    ]
    tables = {
        "feature_matrix": rows.with_columns(round_count=1, days_since_round=100, team_count=is_hot.cast(int)),
        "funding_event_versions": pl.DataFrame(rounds).with_columns(known_on="announced_on"),
    }
    partition, _, _ = run(store, tables, ["study_forecast"])

    assert scorers.chosen(partition, DAY).name == "own"
    assert set(partition.read("study_forecast")["model"]) == {"starter"}


@pytest.mark.reference
def test_on_the_export_the_papers_catboost_ranks_as_documented(reference_data, store, monkeypatch):
    monkeypatch.setenv("FUNDCAST_STUDY__TREES", "100")
    assert cli("import", "crunchbase", reference_data / "crunchbase-2013").exit_code == 0
    partition = build(store, "2012-08-31", "study_catboost")
    tested = partition.read("study_rows").filter("is_test").join(partition.read("study_catboost"), on="company_id")

    assert auc(tested["raised"].to_numpy(), tested["score"].to_numpy()) == pytest.approx(0.71, abs=0.015)
