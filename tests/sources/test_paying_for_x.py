"""A post is paid for once, however the readings and the budgets fall."""

from datetime import date, timedelta

from scrapers.messages import Crawl
from scrapers.social.records import Post, ReadFrom, Stored, Timeline
from startup_assets.collecting.plan import plan
from startup_assets.collecting.run import collect
from startup_assets.collecting.sources.social import X
from startup_assets.demo.server import Reply, serve
from tests.api_kit import crawl
from tests.sources.replies import tweet
from tests.support import commit

DAY = date(2024, 7, 1)
DAYS = [DAY - timedelta(days=3 * number) for number in range(400)]


def timeline(sold):
    def answer(asked):
        if "username" in asked.path or "counts" in asked.path:
            return Reply.json({"data": {"id": "7"}})
        start, end = asked.query["start_time"][:10], asked.query.get("end_time", "9999")[:10]
        days = [day for day in DAYS if start <= str(day) < end][int(asked.query.get("pagination_token", 0)) :]
        sold.extend(days[:100])
        more = {"next_token": str(int(asked.query.get("pagination_token", 0)) + 100)} if days[100:] else {}
        return Reply.json({"data": [tweet(day.toordinal(), day) for day in days[:100]], "meta": more})

    return answer


def test_a_backfill_goes_on_from_the_oldest_post_that_was_paid_for(store, monkeypatch):
    commit(store, companies=[{"company_id": "n", "twitter": "norvik"}])
    sold, later = [], DAY + timedelta(days=7)
    with serve(timeline(sold)) as url:
        settings = {"COLLECT__ENABLED": "true", "COLLECT__STAND_IN": url, "X_KEY": "k", "SOCIAL__X_MENTIONS": "false"}
        for name, value in settings.items():
            monkeypatch.setenv(f"FUNDCAST_{name}", value)
        monkeypatch.setenv("FUNDCAST_SOCIAL__X_MONTHLY_USD", "1.5")
        outcomes = collect([X(store, DAY)]) + collect([X(store, later)], DAYS[-1])
        monkeypatch.setenv("FUNDCAST_SOCIAL__X_MONTHLY_USD", "9")
        outcomes += collect([X(store, later)], DAYS[-1])
    assert [list(each.statuses) for each in outcomes] == [["ok"], ["over_budget"], ["ok"]]
    # The day on which the budget ran out may have had more posts, so it alone is read again.
    assert (set(sold), len(sold)) == (set(DAYS), len(DAYS) + 1)
    assert list(X(store, later).latest_periods.values()) == [(DAYS[-1], DAY)]
    assert plan(X(store, later), DAYS[-1]).tasks == []
    assert [task.input.since for task in plan(X(store, later)).tasks] == [DAY]


def test_stored_posts_count_towards_the_point_at_which_x_ends_a_timeline():
    tasks = [Timeline("norvik", DAYS[-1], stored=Stored(DAYS[9], posts)) for posts in (2950, 3000)]
    options = {"base_url": "https://x.example", "usd_per_post": 0}
    nearly, spent = crawl(timeline([]), Crawl("x", "scrapers.social.x:X", tasks, options))["x"]
    assert [each.posted_on for each in nearly.records if isinstance(each, Post)] == DAYS[10:110]
    assert (nearly.records[-1], spent.records) == (ReadFrom(DAYS[109] + timedelta(days=1)), [])
