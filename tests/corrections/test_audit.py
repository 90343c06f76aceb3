import shutil
from datetime import timedelta

import polars as pl
import pytest

from startup_assets import exporting
from startup_assets.store import Store
from tests.support import WORLD_DAY, build, cli


@pytest.fixture(scope="module")
def backtested(world_store):
    return build(world_store, WORLD_DAY, "backtest_scores", "forecast")


@pytest.fixture
def store(backtested, tmp_path, monkeypatch):
    monkeypatch.setenv("FUNDCAST_DATA", str(shutil.copytree(backtested.store.root, tmp_path / "store")))
    return Store.open()


def drawn(path, *options):
    assert cli("audit", "--out", path, "--size", 10, *options).exit_code == 0
    return pl.read_excel(path, engine="calamine", schema_overrides={"answer": pl.String, "note": pl.String})


def test_the_three_samples_are_what_they_say(store, backtested, tmp_path):
    sheet = drawn(tmp_path / "audit.xlsx")
    detected, undetected, top = sheet.partition_by("sample")
    tested = backtested.read("backtest_scores").sort("rank", nulls_last=True)
    assert len(set(detected["event_id"]) & set(backtested.read("funding_events")["event_id"])) == 10
    assert len(set(undetected["company_id"]) & set(tested.filter(raised=False)["company_id"])) == 10
    assert (
        top.select("company_id", pl.col("event_id").is_not_null()).rows() == tested["company_id", "raised"][:10].rows()
    )

    assert drawn(tmp_path / "again.xlsx").equals(sheet)
    assert not drawn(tmp_path / "other.xlsx", "--seed", 1).equals(sheet)
    assert "may hold answers" in cli("audit", "--out", tmp_path / "audit.xlsx").stderr


def test_answers_come_back_as_rates_and_corrections(store, backtested, tmp_path):
    path = tmp_path / "audit.xlsx"
    detected, undetected, top = drawn(path).partition_by("sample")
    missed_on = WORLD_DAY - timedelta(days=30)
    undetected[0, "announced_on"] = missed_on
    answered = [
        detected.with_columns(answer=pl.Series(["no"] + ["Yes"] * 9)),
        undetected.with_columns(answer=pl.Series(["yes"] + ["no"] * 4 + [None] * 5)),
        top.with_columns(answer=pl.when(pl.col("event_id").is_not_null()).then(pl.lit("yes"))),
    ]
    exporting.write(pl.concat(answered), path)

    told = cli("audit", path).stdout
    assert "rounds rejected: 1, added: 1\n" in told
    assert "0.900 (9 of 10)" in told and "0.200 (1 of 5)" in told
    after = build(store, WORLD_DAY, "funding_events", "label_noise")
    assert after.read("label_noise").row(0) == (0.2, 5, 0.9, 10, 1.0, top["event_id"].count())
    before, events = backtested.read("funding_events"), after.read("funding_events")
    assert set(before["event_id"]) - set(events["event_id"]) == {detected["event_id"][0]}
    added = events.join(before, on="event_id", how="anti")
    assert added["company_id", "announced_on"].rows() == [(undetected["company_id"][0], missed_on)]
    assert "Nothing new" in cli("audit", path).stdout
