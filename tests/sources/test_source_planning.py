"""What the social and search sources ask for, and what they make of the answers."""

import json
from datetime import date

import pytest
from scrapy.http import Response

from scrapers.api.spider import json_of
from scrapers.search.records import Found, Hit, Query
from scrapers.social import mastodon, x
from scrapers.social.records import Account, Post, ReadFrom
from startup_assets.collecting import Finished
from startup_assets.collecting.sources.search import Brave, Searxng, summarise
from startup_assets.collecting.sources.social import Bluesky, X
from tests.sources.replies import toot, tweet
from tests.support import commit

DAY = date(2024, 7, 1)


@pytest.fixture
def listed(store):
    site = {"domain": "a.example", "status": "ok"}
    commit(
        store,
        companies=[
            {"company_id": "listed", "bluesky": "@Listed.example"},
            {"company_id": "found"},
            {"company_id": "off"},
        ],
        company_edits=[{"company_id": "off", "action": "untrack"}],
        site_readings=[
            {**site, "company_id": "listed", "bluesky": "other.example", "known_on": "2024-01-01"},
            {**site, "company_id": "found", "bluesky": "former.example", "known_on": "2022-01-01"},
            {**site, "company_id": "found", "bluesky": "found.example", "known_on": "2024-01-01"},
            {**site, "company_id": "found", "bluesky": "found.example", "known_on": "2024-06-01"},
            {**site, "company_id": "off", "bluesky": "off.example", "known_on": "2024-01-01"},
        ],
    )
    return store


def read_all(source, *records):
    return source.facts([Finished(task, [*records, ReadFrom(task.input.since)]) for task in source.daily_tasks()])


def test_coverage_is_known_once_the_account_exists_and_is_linked(listed):
    coverage = read_all(Bluesky(listed, DAY), Account("id", date(2023, 9, 1)))["post_coverage"]
    assert coverage.select("handle", "read_from", "known_on").rows() == [
        ("found.example", date(2023, 7, 1), date(2024, 1, 1)),
        ("listed.example", date(2023, 7, 1), date(2023, 9, 1)),
    ]


def test_the_next_reading_overlaps_the_last_and_extends_its_period(listed):
    commit(listed, post_coverage=read_all(Bluesky(listed, DAY))["post_coverage"])
    later = Bluesky(listed, date(2024, 7, 8))
    assert {task.input.since for task in later.daily_tasks()} == {date(2024, 6, 1)}
    assert set(read_all(later)["post_coverage"].select("read_from", "read_until").rows()) == {
        (date(2023, 7, 1), later.day)
    }


def test_posts_are_tidied(listed):
    posts = [
        Post("1", date(2024, 1, 1), language="pt-BR", hashtags=["AI"], likes=4),
        Post("2", date(2024, 6, 20), language="und", likes=-1),
        Post("3", date(2024, 6, 21), is_repost=True, likes=900),
    ]
    rows = read_all(Bluesky(listed, DAY), *posts)["posts"].filter(company_id="listed")
    assert rows.select("language", "hashtags", "likes", "likes_known_on").rows() == [
        ("pt", ["ai"], 4, date(2024, 1, 31)),
        (None, [], None, DAY),
        (None, [], None, DAY),
    ]


@pytest.mark.parametrize(("source", "budget"), [(X, "SOCIAL__X"), (Brave, "SEARCH__BRAVE")])
def test_a_paid_source_needs_both_a_key_and_a_budget(store, monkeypatch, source, budget):
    needed = {f"FUNDCAST_{source.name.upper()}_KEY": "key", f"FUNDCAST_{budget}_MONTHLY_USD": "5"}
    for missing in needed:
        with monkeypatch.context() as patch:
            for name in needed.keys() - {missing}:
                patch.setenv(name, needed[name])
            assert "monthly_usd" in source(store, DAY).how_to_turn_on()
            patch.setenv(missing, needed[missing])
            assert source(store, DAY).how_to_turn_on() is None


def test_searxng_says_how_to_turn_it_on(store):
    assert "searxng_url" in Searxng(store, DAY).how_to_turn_on()


def test_a_result_is_relevant_if_its_snippet_names_the_company():
    hits = [
        Hit("https://blog.norvik.example/a", "Norvik Labs, our story"),
        Hit("https://news.daily.co.uk/b", "Why NØRVIK LABS' robots sell"),
        Hit("https://www.linkedin.com/company/norvik", "norvik-labs on LinkedIn"),
        Hit("https://other.example/norvik-labs", "Norvik Labsystems"),
    ]
    assert summarise(Found(hits, 70), "Norvik Labs", "norvik.example") == {
        "relevant_results": 3,
        "total_results": 70,
        "domains": ["daily.co.uk", "linkedin.com"],
    }


def test_a_name_cannot_steer_the_search():
    assert Query('Go !ddg "now"', DAY, DAY).text == '"Go ddg now"'


@pytest.mark.parametrize("name", ["retweet_count", "repost_count"])
def test_x_has_two_names_for_reposts(name):
    (post,) = x.parse_posts({"data": [tweet(1, DAY, public_metrics={"like_count": 3, name: 2})]})
    assert (post.likes, post.reposts) == (3, 2)


def test_a_toot_becomes_text_even_if_cut_within_an_emoji():
    body = json.dumps([toot(1, DAY, content="<p>We raised</p><p>#<span>seed</span> &amp; \ud83d</p>")])
    (post,) = mastodon.parse_statuses(json_of(Response("https://social.example", body=body.encode())))
    assert post.text == "We raised #seed & ?"
