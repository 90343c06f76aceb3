"""Every source against paging, an empty reply, 404, 429, 5xx and a cut connection."""

from dataclasses import replace
from datetime import date

import pytest

from scrapers.feeds.records import Feed
from scrapers.search.records import Query
from scrapers.social.records import Post, ReadFrom, Timeline
from startup_assets.demo.server import NOT_FOUND, Reply
from tests.api_kit import FAULTS, Case, check, try_out
from tests.sources.replies import rss, skeet, story, toot, tweet

SINCE, NEW, OLD, TOO_OLD = date(2024, 1, 1), date(2024, 5, 2), date(2024, 2, 3), date(2023, 12, 31)
QUERY = Query("Norvik", SINCE, NEW)


def feed(asked):
    pages = {"1": [("A", "/a", str(NEW))], "2": [("B", "/b", str(OLD))]}
    return rss(*pages[page]) if (page := asked.query.get("paged", "1")) in pages else NOT_FOUND


def hacker_news(asked):
    if "<=" in asked.query["numericFilters"]:
        return Reply.json({"hits": [story(2, NEW), story(1, OLD)], "nbPages": 1})
    return Reply.json({"hits": [story(3, NEW, "https://notnorvik.example"), story(2, NEW)], "nbPages": 2})


def bluesky(asked, pages=True):
    if asked.path.endswith("getProfiles"):
        return Reply.json({"profiles": [{"did": "did:plc:norvik"}]})
    days = [] if not pages else [OLD, TOO_OLD] if "cursor" in asked.query else [NEW]
    posts, cursor = [skeet(day.month, day) for day in days], {"cursor": f"after {days[-1]}"} if days else {}
    return Reply.json(cursor | ({"posts": posts} if "q" in asked.query else {"feed": [{"post": p} for p in posts]}))


def mastodon(asked, pages=True):
    if asked.path.endswith("lookup"):
        return Reply.json({"id": "7", "created_at": "2022-11-01T00:00:00Z", "followers_count": 3})
    if not pages or asked.query.get("max_id") == "2":
        return Reply.json([toot(1, OLD)] * pages, headers={"Link": '<https://else.example/?min_id=1>; rel="prev"'})
    return Reply.json([toot(2, NEW)], headers={"Link": '<https://else.example/?max_id=2>; rel="next"'})


def x(asked, pages=True):
    if "username" in asked.path:
        return Reply.json({"data": {"id": "7"}})
    if not pages or "counts" in asked.path:
        return Reply.json({"meta": {"result_count": 0}})
    if "pagination_token" in asked.query:
        return Reply.json({"data": [tweet(1, OLD)], "meta": {}})
    return Reply.json({"data": [tweet(2, NEW)], "meta": {"next_token": "more"}})


def searxng(asked):
    return Reply.json({"results": [{"url": f"https://a.example/{asked.query['pageno']}/{n}"} for n in range(6)]})


def brave(asked):
    assert asked.headers["x-subscription-token"] == "key"
    assert asked.query["freshness"] == "2024-01-01to2024-05-02"
    return Reply.json({"web": {"results": [{"url": "https://a.example"}]}})


def timeline_case(spider, handle, answer, is_own=True, **options):
    # The account, two posts, and how far back they were read.
    task, empty = Timeline(handle, SINCE, is_own), lambda asked: answer(asked, pages=False)
    return Case(f"scrapers.social.{spider}", task, answer, empty, records=4, empty_records=2, options=options)


CASES = {
    "feeds": Case(
        "scrapers.feeds.spider:Feeds",
        lambda url: Feed(f"{url}/feed", since=SINCE),
        feed,
        lambda asked: rss(),
        records=2,
        options={"most_pages": 9},
    ),
    "hacker_news": Case(
        "scrapers.social.hacker_news:HackerNews",
        Timeline("norvik.example", SINCE, is_own=False),
        hacker_news,
        lambda asked: Reply.json({"hits": [], "nbPages": 0}),
        records=3,
        empty_records=1,
    ),
    "bluesky": timeline_case("bluesky:Bluesky", "norvik.example", bluesky),
    "mastodon": timeline_case("mastodon:Mastodon", "norvik@social.example", mastodon),
    "x": timeline_case("x:X", "norvik", x, usd_per_post=0),
    "searxng": Case("scrapers.search.searxng:Searxng", QUERY, searxng, lambda _: Reply.json({"results": []}), 1, 1),
    "brave": Case(
        "scrapers.search.brave:Brave", QUERY, brave, lambda _: Reply.json({"query": {}}), 1, 1, options={"key": "key"}
    ),
}


def second_page(reply):
    return lambda asked: reply if "cursor" in asked.query else bluesky(asked)


ODDITIES = {
    "mentions": timeline_case("bluesky:Bluesky", "norvik.example", bluesky, is_own=False),
    "fails midway": replace(CASES["bluesky"], answer=second_page(Reply("<html>", 403))),
    "out of reach": replace(CASES["bluesky"], options={"most_posts": 1}),
    "no account": replace(CASES["bluesky"], answer=lambda asked: Reply.json({"profiles": []})),
    "bad handle": replace(CASES["x"], task=Timeline("../../admin", SINCE)),
    "no credit": replace(CASES["x"], answer=lambda asked: Reply.json({"title": "CreditsDepleted"}, 402)),
    "no timeline": replace(CASES["x"], answer=lambda asked: Reply.json({}) if "/7/" in asked.path else x(asked)),
    "no search": replace(CASES["brave"], answer=lambda asked: Reply.json({"message": "Back soon"})),
    "json off": replace(CASES["searxng"], answer=lambda asked: Reply("Forbidden", 403)),
    "engines blocked": replace(
        CASES["searxng"], answer=lambda asked: Reply.json({"results": [], "unresponsive_engines": [["a", "CAPTCHA"]]})
    ),
    "not a feed": replace(CASES["feeds"], answer=lambda asked: Reply("<html><body>For sale</body></html>")),
    "huge feed": replace(CASES["feeds"], answer=lambda asked: Reply(b" " * 6 * 2**20)),
    "unpaged feed": replace(CASES["feeds"], answer=lambda asked: rss(("A", "/a", str(NEW)))),
    "long feed": replace(CASES["feeds"], options={"most_pages": 1}),
    "linked feed": replace(
        CASES["feeds"],
        answer=lambda asked: rss(
            (asked.path, asked.path, str(NEW)), head='<atom:link rel="next" href="/older"/>' * (asked.path == "/feed")
        ),
    ),
}


@pytest.fixture(scope="module")
def trials():
    return try_out(CASES)


@pytest.fixture(scope="module")
def oddities():
    return {name: trial for (name, _), trial in try_out(ODDITIES, ["none"]).items()}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", CASES)
def test_faults(trials, name, fault):
    check(trials[name, fault])


@pytest.mark.parametrize("name", ["hacker_news", "bluesky", "mastodon", "x"])
def test_a_timeline_is_read_back_to_the_day_asked(trials, name):
    records = trials[name, "none"].result.records
    assert [record.posted_on for record in records if isinstance(record, Post)] == [NEW, OLD]
    assert records[-1] == ReadFrom(SINCE)


def test_a_search_reads_pages_until_it_has_ten_results(trials):
    trial = trials["searxng", "none"]
    assert (len(trial.result.records[0].hits), len(trial.asked)) == (10, 2)


@pytest.mark.parametrize(
    ("name", "status", "requests"),
    [
        ("mentions", "ok", 3),
        ("no account", "not_found", 1),
        ("bad handle", "refused", 0),
        ("no credit", "refused", 1),
        ("no timeline", "broken", 3),
        ("no search", "broken", 1),
        ("json off", "refused", 1),
        ("engines blocked", "blocked", 1),
        ("not a feed", "broken", 1),
        ("huge feed", "too_large", 1),
        ("unpaged feed", "ok", 2),
        ("long feed", "too_long", 1),
        ("linked feed", "ok", 2),
    ],
)
def test_oddities(oddities, name, status, requests):
    assert (oddities[name].result.status, len(oddities[name].asked)) == (status, requests)


@pytest.mark.parametrize(("name", "status"), [("fails midway", "http_error"), ("out of reach", "ok")])
def test_a_timeline_cut_short_claims_only_the_days_that_were_read(oddities, name, status):
    result = oddities[name].result
    assert (result.status, result.records[-1]) == (status, ReadFrom(date(2024, 5, 3)))
