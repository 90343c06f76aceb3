from datetime import date, timedelta

import polars as pl
import pytest
from filelock import FileLock

from startup_assets.collecting import Finished, Source, Task
from startup_assets.collecting import plan as planning
from startup_assets.collecting.outcome import Outcome
from startup_assets.collecting.plan import plan
from startup_assets.collecting.run import collect
from startup_assets.collecting.source import all_sources
from startup_assets.demo.server import Reply, serve
from startup_assets.errors import FundcastError
from tests.support import commit

DAY = date(2026, 6, 30)


class Titles(Source):
    name = "titles"
    spider = "tests.collecting.spiders:Fetching"
    every_days = 7
    inputs = ()

    def daily_tasks(self):
        return [Task(str(number), each) for number, each in enumerate(self.inputs)]

    def history_tasks(self, since):
        return [Task("all", "https://news.example/", covers_from=since, covers_to=self.day)]

    def facts(self, finished):
        return {"headlines": pl.DataFrame({"title": [record["text"] for each in finished for record in each.records]})}


def source(store, *inputs, day=DAY, **attributes):
    made = Titles(store, day)
    vars(made).update(inputs=inputs, **attributes)
    return made


def tried(store, key, days_ago, status="ok", **period):
    day = DAY - timedelta(days=days_ago)
    commit(store, source_runs=[{"source": "titles", "task": key, "status": status, "collected_on": day, **period}])


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with serve(lambda asked: Reply(asked.path)) as url:
        monkeypatch.setenv("FUNDCAST_COLLECT__ENABLED", "true")
        monkeypatch.setenv("FUNDCAST_COLLECT__STAND_IN", url)
        yield


def test_finished_tasks_survive_a_kill_and_the_next_run_goes_on(store):
    [killed] = collect([source(store, "https://a.example/one", "die", "https://a.example/three")])
    assert "process stopped" in killed.problem
    [resumed] = collect([source(store, *(f"https://a.example/{path}" for path in ("one", "two", "three")))])
    assert (resumed.problem, resumed.requests) == (None, 2)
    assert store.query("SELECT title, source, known_on FROM headlines ORDER BY 1").rows() == [
        (title, "titles", DAY) for title in ("/one", "/three", "/two")
    ]


def test_one_sources_trouble_stops_no_other(store):
    url = "https://a.example/fine"
    outcomes = collect(
        [
            source(store, "raise", url, url, name="crashing"),
            source(store, "give up", url, name="refused"),
            source(store, url, name="invalid", facts=lambda finished: {"headlines": pl.DataFrame({"url": ["x"]})}),
            source(store, url, name="thin", min_records=5),
            source(store, url, name="unset", how_to_turn_on=lambda: "set a key"),
            source(store, url),
        ]
    )
    assert [outcome.describe().partition(": nothing was stored")[0] for outcome in outcomes] == [
        "crashing: the spider crashed on 0: KeyError: 'missing'",
        "refused: the key is wrong",
        "invalid: 1 tasks could not be stored, and stay due",
        "thin: 1 records came, and at least 5 are expected",
        "unset: skipped: set a key",
        "titles: 1 records from 1 tasks",
    ]
    runs = store.query("SELECT source, count(*) FROM source_runs GROUP BY ALL").rows()
    assert dict(runs) == {"crashing": 3, "refused": 1, "thin": 1, "titles": 1}


def test_a_source_that_another_run_holds_is_left_alone(store):
    with FileLock(store.root / "locks" / "titles.lock"):
        [outcome] = collect([source(store, "https://a.example/")])
    assert (outcome.skipped, outcome.tasks) == ("another run is collecting it", 0)


def test_new_tasks_come_first_and_then_a_slice_of_those_that_waited_longest(store, monkeypatch):
    for key, days_ago, status in [("0", 6, "ok"), ("1", 7, "ok"), ("2", 30, "ok"), ("3", 1, "timeout")]:
        tried(store, key, days_ago, status)
    assert [task.key for task in plan(source(store, *"abcde")).tasks] == ["4", "2", "1", "3"]
    monkeypatch.setattr(planning, "SMALLEST_SLICE", 1)
    assert [task.key for task in plan(source(store, *"abcde", spreads_load=True)).tasks] == ["4", "2"]


@pytest.mark.parametrize(("failing", "alarms"), [(1, False), (3, True)])
def test_failing_again_raises_the_alarm_only_if_most_tasks_do(store, failing, alarms):
    for number in range(4):
        tried(store, str(number), 1, "unreachable" if number < failing else "ok")
    planned = plan(source(store, *"abcd"))
    outcome = Outcome(planned.source, excused=planned.excused)
    for task in planned.tasks:
        outcome.count(Finished(task, [], "unreachable", "no address"))
    assert (outcome.failed, bool(outcome.problem)) == (failing, alarms)


def test_a_misspelt_source_is_not_silently_collected(store, monkeypatch):
    monkeypatch.setenv("FUNDCAST_COLLECT__SKIP", '["website"]')
    with pytest.raises(FundcastError, match="names website; the sources are"):
        all_sources(store, DAY)


def test_history_is_due_until_its_period_has_no_gap(store):
    since = date(2026, 1, 1)
    tried(store, "all", 0, covers_from=since, covers_to=date(2026, 2, 28))
    tried(store, "all", 0, covers_from=date(2026, 3, 2), covers_to=DAY)
    tried(store, "all", 0, "timeout", covers_from=since, covers_to=DAY)
    assert plan(source(store), since).requests == 1
    tried(store, "all", 0, covers_from=date(2026, 3, 1), covers_to=date(2026, 3, 1))
    assert plan(source(store), since).tasks == []
