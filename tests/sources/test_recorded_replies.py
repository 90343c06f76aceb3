"""Real replies, feeds and tweets, against values read from them by other means."""

import csv
import json
import re
from collections import Counter
from datetime import date, timedelta
from statistics import mean

import polars as pl
import pytest
from scrapy.http import Response

from scrapers.feeds.spider import parse_feed
from scrapers.messages import Crawl
from scrapers.search import brave, searxng
from scrapers.search.records import Query
from scrapers.social import bluesky, hacker_news, mastodon, x
from scrapers.social.records import Account, Timeline
from startup_assets.collecting.sources.feeds import publication_day
from startup_assets.demo.server import Reply
from tests.api_kit import crawl
from tests.support import build, cli

pytestmark = pytest.mark.reference


@pytest.fixture
def reply(reference_data):
    return lambda name: json.loads((reference_data / "responses" / f"{name}.json").read_bytes())


def summary(posts):
    return [(str(post.posted_on), post.likes, post.reposts) for post in posts]


def test_bluesky(reply):
    account = bluesky.parse_account(reply("bluesky/profiles"))
    assert (account.created_on, account.followers) == (date(2023, 9, 19), 554)
    posts = bluesky.parse_feed(reply("bluesky/author_feed_page1"))
    assert summary(posts[:3]) == [("2025-05-05", 0, 0), ("2025-05-03", 3, 2), ("2025-05-02", 6, 2)]
    assert [(len(post.hashtags), len(post.mentions), post.language) for post in posts[:3]] == [
        (0, 0, "en"),
        (1, 0, "en"),
        (0, 2, "en"),
    ]
    assert (posts[3].is_repost, posts[3].likes, posts[3].author) == (True, None, account.id)
    found = bluesky.parse_search(reply("bluesky/search_posts_page1"))
    assert summary(found) == [("2025-05-19", 0, 0), ("2025-05-19", 4, 3), ("2025-05-19", 2, 0)]
    assert len({post.author for post in found}) == 3


def test_mastodon(reply):
    account = mastodon.parse_account(reply("mastodon/account_lookup"))
    assert (account.created_on, account.followers) == (date(2026, 8, 1), 0)
    first, last = (mastodon.parse_statuses(reply(f"mastodon/statuses_{page}")) for page in ("page1", "last_page"))
    assert summary(first) == [("2022-11-08", 0, 0), ("2022-11-08", 0, 0), ("2022-11-07", 1, 0), ("2022-11-07", 0, 0)]
    assert [len(post.mentions) for post in last] == [0, 1, 0]
    pages = [reply("mastodon/_meta")[f"statuses_{page}.json"] for page in ("page1", "last_page")]
    following = [mastodon.next_page(Response(page["url"], headers=page["headers"])) for page in pages]
    assert [each and list(each) for each in following] == [["max_id"], None]
    assert pages[1]["url"].endswith(f"max_id={following[0]['max_id']}")


def test_x(reply):
    user = reply("x/user_by_username")
    assert x.parse_account(user) == Account(user["data"]["id"])
    for name, count in {"user_tweets_page1": 2, "user_mentions_page1": 10}.items():
        page = reply(f"x/{name}")
        posts = x.parse_posts(page)
        assert (len(posts), posts[0].post_id, posts[0].likes) == (count, page["meta"]["newest_id"], None)
        following = x.next_page(Response("https://x.example", body=json.dumps(page).encode()))
        assert following == {"pagination_token": page["meta"]["next_token"]}
    assert len(x.parse_posts(reply("x/partial_error_200"))) == 1
    assert x.parse_count(reply("x/counts_all")) == 1718


def test_hacker_news(reply):
    stories = reply("hn_algolia/stories_hits_only")
    assert summary(hacker_news.parse_hits(stories, "apple.com")) == [("2016-02-17", 5771, None)]
    assert summary(hacker_news.parse_hits(stories, "openwall.com")) == [("2024-03-29", 4549, None)]
    assert hacker_news.parse_hits(stories, "wall.com") == []
    assert hacker_news.parse_hits(reply("hn_algolia/comments_page1"), "onwrite.app") == []  # a comment is no story


def test_search_engines(reply):
    found = searxng.parse_results(reply("searxng/search"))
    assert (len(found.hits), found.total) == (3, None)
    assert [hit.snippet for hit in found.hits] == [each["content"] for each in reply("searxng/search")["results"]]
    (hit,) = brave.parse_results(reply("brave/web_search")).hits
    assert hit.snippet == re.sub("</?strong>", "", reply("brave/web_search")["web"]["results"][0]["description"])


def test_errors(reply):
    day = date(2024, 1, 1)
    query, timeline = Query("Norvik", day, day), Timeline("norvik", day)
    errors = {
        "brave": ("search.brave:Brave", query, "error_429", "rate_limited"),
        "searxng": ("search.searxng:Searxng", query, "error_400_no_query", "http_error"),
        "x": ("social.x:X", timeline, "error_429", "rate_limited"),
        "hn_algolia": ("social.hacker_news:HackerNews", timeline, "error_400_points_filter", "http_error"),
        "mastodon": ("social.mastodon:Mastodon", Timeline("a@b.example", day), "error_404", "not_found"),
    }

    def answer(asked):
        service = asked.host.removesuffix(".example").replace("-", "_")
        name = errors[service][2]
        return Reply.json(reply(f"{service}/{name}"), int(name.split("_")[1]))

    crawls = [
        Crawl(name, f"scrapers.{spider}", [task], {"base_url": f"https://{name.replace('_', '-')}.example"})
        for name, (spider, task, _, _) in errors.items()
    ]
    results = crawl(answer, *crawls)
    assert {name: result.status for name, (result,) in results.items()} == {k: v[3] for k, v in errors.items()}


def test_feeds(reference_data):
    with (reference_data / "feeds" / "MANIFEST.csv").open(encoding="utf-8") as manifest:
        feeds = list(csv.DictReader(manifest))
    assert len(feeds) == 15
    for feed in feeds:
        body = (reference_data / "feeds" / feed["file"]).read_bytes()
        entries = parse_feed(Response("https://feed.example", body=body)).entries
        assert (len(entries), entries[0].published) == (int(feed["items"]), feed["first_date"])
        assert " ".join(re.sub("</?b>", "", feed["first_title"]).split())[:40] in entries[0].title
        assert all(entry.url and publication_day(entry.published, date.max) for entry in entries)
        assert not any(re.search(r"&#?\w+;|</\w+>", entry.title) for entry in entries)


def test_features_of_imported_tweets(store, reference_data):
    day, path = date(2013, 8, 31), reference_data / "tweets.parquet"
    assert cli("import", "posts", path, "--tracked-since", "2007-01-01").exit_code == 0
    partition = build(store, day, "post_features", "hashtag_counts")
    ids = dict(store.listed_companies().select("name", "company_id").rows())
    tweets = [row | {"day": row["published_at"].date()} for row in pl.read_parquet(path).unique().to_dicts()]
    tweets = [tweet for tweet in tweets if date(2012, 9, 1) <= tweet["day"] <= day]

    def tokens(sign, tweet):
        prose = "" if tweet["is_retweet"] else re.sub(r"https?://\S+", " ", tweet["text"].replace("&#39;", "'")).lower()
        return [token for token in re.findall(rf"(?<!\w){sign}(\w+)", prose) if sign == "@" or not token.isdigit()]

    uses = Counter(tag for tweet in tweets for tag in tokens("#", tweet))
    top = sorted(uses, key=lambda tag: (-uses[tag], tag))[:500]
    for name in ("SpaceX", "Actifio", "Lookout", "Deem"):
        own = [tweet for tweet in tweets if tweet["company"] == name]
        expected = {"posts_last_year": len(own), "users_mentioned": len({m for t in own for m in tokens("@", t)})}
        for number in range(1, 13):
            month = [tweet for tweet in own if tweet["day"].month == (8 - number) % 12 + 1]
            settled = [t for t in month if not t["is_retweet"] and t["day"] + timedelta(days=30) <= day]
            languages = Counter(tweet["lang"] for tweet in month if len(tweet["lang"]) == 2)
            # Before a company's first tweet in the file, nothing was collected.
            expected[f"posts_month_{number}"] = len(month) if (name, number) != ("Lookout", 12) else None
            expected[f"language_month_{number}"] = max(sorted(languages), key=languages.get, default=None)
            for measure, column in (("likes", "likes"), ("reposts", "retweets")):
                values = [tweet[column] for tweet in settled if tweet[column] >= 0]
                expected[f"mean_{measure}_month_{number}"] = mean(values) if values else None
                expected[f"max_{measure}_month_{number}"] = max(values, default=None)
        where = {"snapshot_date": day, "company_id": ids[name]}
        features = partition.read("post_features").filter(**where).select(list(expected)).row(0, named=True)
        assert features == pytest.approx(expected), name
        hashtags = dict(partition.read("hashtag_counts").filter(**where).select("token", "count").rows())
        assert hashtags == Counter(tag for tweet in own for tag in tokens("#", tweet) if tag in top), name
