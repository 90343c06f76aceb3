from datetime import date, timedelta

import polars as pl
import pytest

from startup_assets.store import Store
from tests.support import build, commit

DAY = date(2024, 6, 30)
YEAR_AGO = date(2023, 6, 30)
TABLES = ("post_features", "hashtag_counts", "search_features", "domain_counts")


def post(post_id, day, company="norvik", **rest):
    settled = date.fromisoformat(day) + timedelta(days=30)
    defaults = {"network": "twitter", "is_own": True, "likes_known_on": settled}
    return {"company_id": company, "post_id": post_id, "known_on": day, **defaults, **rest}


def period(company, first, last="2024-06-30", **rest):
    defaults = {"network": "twitter", "is_own": True, "known_on": first}
    return {"company_id": company, "read_from": first, "read_until": last, **defaults, **rest}


def search(company, day, relevant, domains):
    return {"company_id": company, "known_on": day, "relevant_results": relevant, "domains": domains}


@pytest.fixture(scope="module")
def partition(tmp_path_factory):
    store = Store.open(tmp_path_factory.mktemp("store"))
    names = ["norvik", "quiet", "unread", "stale", "linked", "tagger"]
    commit(
        store,
        companies=[{"company_id": name, "name": name, "tracked_since": "2020-01-01"} for name in names],
        post_coverage=[
            period("norvik", "2022-01-01"),
            period("norvik", "2022-01-01", network="bluesky"),
            period("norvik", "2022-01-01", is_own=False),
            period("norvik", "2022-01-01", is_own=False, network="hacker_news"),
            period("quiet", "2024-03-01", "2024-06-25"),
            period("stale", "2022-01-01", "2024-05-31"),
            period("linked", "2022-01-01", known_on="2024-06-01"),
            period("tagger", "2024-01-01"),
        ],
        posts=[
            post("1", "2024-05-01", likes=10, reposts=1, language="fr", hashtags=["ai"], mentions=["ana", "bo"]),
            post("2", "2024-05-31", likes=20, reposts=4, language="fr", hashtags=["ai"], mentions=["ana"]),
            post("3", "2024-05-15", network="bluesky", likes=0, reposts=1, language="en"),
            post("4", "2024-05-16", is_repost=True, hashtags=["theirs"], mentions=["cy"]),
            post("5", "2024-06-01", likes=900, language="en"),
            post("6", "2024-06-20", likes=3, likes_known_on="2024-06-21", language="de"),
            post("7", "2023-06-30", likes=7, hashtags=["zz"]),
            post("8", "2024-07-01", likes=7, hashtags=["later"]),
            *(post(f"m{n}", "2024-02-01", is_own=False, author=name) for n, name in enumerate(["ana", "ana", "di"])),
            post("h", "2024-01-10", network="hacker_news", is_own=False, likes=120),
            post("9", "2023-06-01", "linked", hashtags=["hidden"]),
            post("10", "2024-02-01", "tagger", hashtags=[f"tag{n:03}" for n in range(600)]),
        ],
        search_readings=[
            search("norvik", "2024-05-01", 9, ["old.example"]),
            search("norvik", "2024-06-01", 4, ["a.example", "a.example", "b.example"]),
            search("quiet", "2024-06-01", 0, []),
            search("stale", "2024-01-01", 5, ["c.example"]),
        ],
    )
    read_again = [post("1", "2024-05-01", likes=99), post("6", "2024-06-20", likes=50)]
    commit(store, posts=read_again)
    return build(store, DAY, *TABLES)


def rows(partition, table, company, day=DAY):
    return partition.read(table).filter(snapshot_date=day, company_id=company)


def features(partition, company, *names, day=DAY):
    return rows(partition, "post_features", company, day).select(names).row(0)


def test_a_month_adds_up_all_networks_and_counts_each_post_once(partition):
    measures = ["posts", "mean_likes", "max_likes", "mean_reposts", "max_reposts", "language"]
    assert features(partition, "norvik", *(f"{name}_month_2" for name in measures)) == (4, 10, 20, 2, 4, "fr")


def test_likes_count_after_thirty_days_or_once_read(partition):
    assert features(partition, "norvik", "posts_month_1", "max_likes_month_1") == (2, 3)
    assert features(partition, "norvik", "posts_month_1", "max_likes_month_1", day=YEAR_AGO) == (1, None)


def test_a_tie_of_languages_goes_by_the_alphabet(partition):
    assert features(partition, "norvik", "language_month_1") == ("de",)


def test_the_year(partition):
    names = ["posts_last_year", "days_since_post", "users_mentioned", "users_mentioning", "posting_trend"]
    assert features(partition, "norvik", *names) == (6, 10, 2, 2, 7)
    assert features(partition, "norvik", "hn_stories_last_year", "hn_stories_last_quarter", "hn_max_points") == (
        1,
        0,
        120,
    )


def test_zero_only_where_posts_were_read(partition):
    names = ["posts_month_1", "posts_month_4", "posts_month_5", "users_mentioned", "users_mentioning"]
    assert features(partition, "quiet", *names) == (0, 0, None, 0, None)
    assert features(partition, "stale", "posts_month_1", "posts_month_2", "posts_last_year") == (None, 0, None)
    assert rows(partition, "post_features", "unread").is_empty()


def test_an_account_tells_nothing_before_it_was_known_to_be_the_companys(partition):
    assert rows(partition, "post_features", "linked", YEAR_AGO).is_empty()
    assert rows(partition, "hashtag_counts", "linked", YEAR_AGO).is_empty()
    assert features(partition, "linked", "posts_month_12") == (0,)


def test_each_snapshot_has_its_own_top_500_hashtags(partition):
    counts = partition.read("hashtag_counts").filter(snapshot_date=DAY)
    assert sorted(counts["token"]) == ["ai", *(f"tag{n:03}" for n in range(499))]
    assert rows(partition, "hashtag_counts", "norvik").select("token", "count").rows() == [("ai", 2)]
    assert rows(partition, "hashtag_counts", "norvik", YEAR_AGO)["token"].to_list() == ["zz"]


def test_the_latest_search_of_the_last_three_months_counts(partition):
    searched = partition.read("search_features").filter(snapshot_date=DAY).select(pl.exclude("snapshot_date"))
    assert searched.rows() == [("norvik", 4, None, 2), ("quiet", 0, None, 0)]
    domains = partition.read("domain_counts").filter(snapshot_date=DAY)
    assert domains.select("token", "count").rows() == [("a.example", 2), ("b.example", 1)]


def test_an_earlier_snapshot_is_as_it_was_on_its_day(partition):
    then = build(partition.store, YEAR_AGO, *TABLES)
    for table in TABLES:
        assert (
            then.read(table).filter(snapshot_date=YEAR_AGO).equals(partition.read(table).filter(snapshot_date=YEAR_AGO))
        )


def test_an_empty_store(store):
    partition = build(store, DAY, *TABLES)
    assert all(partition.read(table).is_empty() for table in TABLES)
