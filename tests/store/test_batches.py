from concurrent.futures import ThreadPoolExecutor
from datetime import date

import polars as pl
import pytest

from startup_assets.errors import FundcastError
from startup_assets.store import Store, building
from tests.support import build, cli, commit


def headline(title, known_on="2020-01-01"):
    return [{"title": title, "known_on": known_on}]


def titles(store, day=None):
    return sorted(store.query("SELECT title FROM headlines", day=day)["title"])


def test_a_key_is_committed_once_even_by_writers_that_race(store):
    rows = {"headlines": pl.DataFrame({"title": ["A"], "known_on": date(2020, 1, 1), "source": "test"})}
    with ThreadPoolExecutor(4) as pool:
        batches = list(pool.map(lambda _: store.commit("import", "a.csv", rows, key="same"), range(4)))
    assert sum(batch is not None for batch in batches) == 1
    assert titles(store) == ["A"]


def test_a_batch_with_one_bad_row_stores_nothing(store):
    bad_round = {"company_id": "a", "announced_on": "2020-01-01", "amount": -5.0}
    with pytest.raises(FundcastError, match="amount is at least 0"):
        commit(store, headlines=headline("A"), rounds=[bad_round])
    assert store.batches() == []


def test_a_fact_is_known_from_the_end_of_its_day(store):
    commit(store, headlines=headline("On the day", "2020-01-01") + headline("After", "2020-01-02"))
    assert titles(store, date(2020, 1, 1)) == ["On the day"]


def test_an_undone_batch_is_hidden_and_its_file_stays(store):
    kept, undone = commit(store, headlines=headline("Kept")), commit(store, headlines=headline("Undone"))
    store.undo(undone.id)
    assert store.batches() == [kept]
    assert titles(store) == ["Kept"]
    assert store.log.file("headlines", undone.id).exists()


def test_a_run_reads_only_the_batches_that_it_pinned(store):
    commit(store, headlines=headline("Before"))
    partition = build(store, "2020-06-30")
    commit(store, headlines=headline("During"))
    assert partition.read("headlines")["title"].to_list() == ["Before"]


def test_merges_chain_and_cannot_loop(store):
    commit(store, rounds=[{"company_id": name, "announced_on": "2020-01-01"} for name in "abcd"])
    for gone, into in ("ab", "bc", "ca"):
        commit(store, company_edits=[{"company_id": gone, "action": "merge", "into_id": into}])
    assert sorted(store.query("SELECT company_id FROM rounds")["company_id"]) == ["c", "c", "c", "d"]


def test_compaction_changes_no_answer_through_later_batches_undoing_and_damage(store):
    batches = [commit(store, headlines=headline(str(number))) for number in range(6)]
    building.start(store.partition(date(2020, 6, 30)))
    commit(store, headlines=headline("6"))
    copy, _ = store.facts().fewest_files("headlines")
    assert titles(store) == list("0123456")

    intact = copy.read_bytes()
    copy.write_bytes(intact[:-20])
    assert titles(store) == list("0123456")

    copy.write_bytes(intact)
    store.undo(batches[2].id)
    assert titles(store) == list("013456")


@pytest.mark.parametrize("folder", ["o'brien [2024]", "year=2024", "données *"])
def test_the_store_works_in_a_folder_of_any_name(tmp_path, folder):
    store = Store.open(tmp_path / folder)
    commit(store, companies=[{"company_id": "a", "name": "A", "tracked_since": "2019-01-01"}], headlines=headline("A"))
    assert build(store, "2020-06-30", "population").read("population")["company_id"].unique().to_list() == ["a"]
    assert "year" not in store.query("SELECT * FROM headlines").columns


def test_sql_answers_queries_and_refuses_writes(store, tmp_path):
    commit(store, headlines=headline("[bold]Norvik[/bold]\x1b[2J"))
    answer = cli("sql", "SELECT title FROM headlines")
    assert "[bold]Norvik[/bold]" in answer.stdout
    assert "\x1b" not in answer.stdout
    assert "only SELECT" in cli("sql", f"COPY headlines TO '{tmp_path / 'out.csv'}'").stderr


def test_sql_lists_the_tables_and_shows_intervals(store):
    assert "funding_events" in cli("sql", "show tables;").stdout
    assert "2 months 3 days" in cli("sql", "SELECT 1, age(DATE '2020-03-04', DATE '2020-01-01')").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sql", "SELEC 1"], "syntax error"),
        (["sql", ""], "only SELECT"),
        (["sql", "SELECT 1; SELECT 2"], "one at a time"),
        (["sql", "SELECT * FROM forecast"], "run `fundcast run forecast`"),
        (["export", "forcast", "--out", "x.csv"], "did you mean forecast"),
        (["export", "forecast", "--date", "2020-01-01", "--out", "x.csv"], "run forecast --date 2020-01-01"),
        (["run", "everything"], "there is no group everything"),
        (["run", "forecast", "--date", "2004-12-31"], "between 2005-01-01 and today"),
    ],
)
def test_a_mistake_gets_one_clear_line(store, arguments, message):
    outcome = cli(*arguments)
    assert outcome.exit_code == 1
    assert message in outcome.stderr
    assert outcome.stderr.count("\n") == 1


def test_status_tells_of_an_empty_store_and_of_stale_sources(store):
    assert "The store is empty" in cli("status").stdout
    commit(store, headlines=headline("Old"))
    assert "Headlines (nothing since 2020-01-01)" in cli("status").stdout
