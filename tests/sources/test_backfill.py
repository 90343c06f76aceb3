"""The real spiders against the demo's services, from the command to the features."""

from datetime import timedelta

import polars as pl
import pytest

from scrapers.api.budget import Budget
from startup_assets.collecting.run import collect
from startup_assets.collecting.sources.search import Brave, Searxng
from startup_assets.dates import today
from startup_assets.demo.chatter import Chatter
from startup_assets.demo.server import Reply, by_host, serve
from startup_assets.demo.services import feeds, search, social
from startup_assets.demo.world import simulate
from startup_assets.store import Store
from tests.support import build, cli, commit

KEY = "s3cret-key"
SOURCES = [f"--source={name}" for name in ("feeds", "hacker_news", "bluesky", "mastodon", "x")]


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    world = simulate(8, seed=1, last_day=today())
    store = Store.open(tmp_path_factory.mktemp("store"))
    handles = {"twitter": "company_id", "bluesky": "domain", "mastodon": pl.col("company_id") + "@social.example"}
    commit(store, companies=world.companies.with_columns(**handles))
    healthy, asked = by_host(feeds.routes(world) | social.routes(world) | search.routes(world)), []
    down = {"social.example"}

    def answer(request):
        asked.append(request.host)
        if request.host == "api.search.brave.com":
            hit = {"url": "https://daily.example/private-path", "description": f"<b>{request.query['q']}</b> is hot"}
            return Reply.json({"web": {"results": [hit]}})
        return Reply("Down", 500) if request.host in down else healthy(request)

    with serve(answer) as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("FUNDCAST_DATA", str(store.root))
        patch.setenv("FUNDCAST_X_KEY", KEY)
        patch.delenv("FUNDCAST_COLLECT__ENABLED")
        settings = [f'[collect]\nstand_in = "{url}"\n', feeds.SETTINGS, social.SETTINGS, search.SETTINGS]
        (store.root / "fundcast.toml").write_text("".join(settings))
        since = f"--since={today() - timedelta(days=3000)}"
        runs = {}
        for name, options in {"dry": ["--dry-run"], "first": [], "second": [], "third": []}.items():
            runs[name] = cli("backfill", since, *SOURCES, *options), set(asked)
            asked.clear()
            down -= {"social.example"} if name == "first" else set()
        patch.setenv("FUNDCAST_BRAVE_KEY", KEY)
        patch.setenv("FUNDCAST_SEARCH__BRAVE_MONTHLY_USD", "0.017")
        collect([Searxng(store, today()), Brave(store, today())])
    return world, store, runs


def test_it_says_first_what_it_will_take(ran):
    dry, hosts = ran[2]["dry"]
    assert "hacker_news: about 8 requests" in dry.stdout
    assert "In all: about" in dry.stdout
    assert not hosts
    assert ran[2]["first"][0].stdout.startswith(dry.stdout)


def test_it_goes_on_where_it_failed(ran):
    (first, _), (second, second_hosts), (third, third_hosts) = (ran[2][name] for name in ("first", "second", "third"))
    assert (first.exit_code, second.exit_code, third.exit_code) == (1, 0, 0)
    assert "mastodon did not finish" in first.stderr
    assert (second_hosts, third_hosts) == ({"social.example"}, set())


def test_the_feeds_give_every_headline_once(ran):
    world, store, _ = ran
    columns = ["title", "url", "outlet", "known_on"]
    assert sorted(store.query("FROM headlines").select(columns).rows()) == sorted(
        world.headlines.select(columns).rows()
    )


def test_the_posts_reach_the_features(ran):
    world, store, _ = ran
    partition = build(store, today(), "post_features", "search_features")
    rows = partition.read("post_features").filter(snapshot_date=today())
    chatter = Chatter(world)
    channels = {"x": 1, "bluesky": 1, "mastodon": 0.5}
    for company, posts in rows.select("company_id", "posts_last_year").rows():
        days = [post.posted_on for name, rate in channels.items() for post in chatter.posts(company, name, rate)]
        assert (
            sum((today() - day).days < 365 for day in days) <= posts <= sum((today() - day).days < 366 for day in days)
        )
    assert (
        min(rows.select(pl.sum("posts_last_year", "users_mentioning", "hn_stories_last_year", "followers")).row(0)) > 0
    )
    assert partition.read("search_features")["relevant_results"].sum() > 0


def test_x_is_charged_by_the_post_and_its_key_is_kept_nowhere(ran):
    _, store, runs = ran
    posts = store.query("SELECT count(*) FROM posts WHERE network = 'twitter'").item()
    spent = Budget(store.root / "spending.sqlite", "x", 0).spent_usd()
    assert 0.005 * posts < spent < 0.005 * posts + 1
    assert not any(KEY in outcome.output for outcome, _ in runs.values())
    assert not any(KEY.encode() in path.read_bytes() for path in store.root.rglob("*") if path.is_file())


def test_brave_stops_within_its_budget_and_only_domains_are_kept(ran):
    readings = ran[1].query("SELECT relevant_results, domains FROM search_readings WHERE source = 'brave'")
    assert readings.rows() == [(1, ["daily.example"])] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--since=2999-01-01"], "in the future"),
        (["--since=2020-01-01", "--source=brave"], "not a source with history"),
    ],
)
def test_bad_arguments(store, arguments, message):
    outcome = cli("backfill", *arguments)
    assert outcome.exit_code == 1
    assert message in outcome.stderr
