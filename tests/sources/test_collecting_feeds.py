from datetime import date

import pytest
from scrapy.http import Response

from scrapers.feeds.records import Entry, Feed
from scrapers.feeds.spider import parse_feed
from startup_assets.collecting import Finished, Task
from startup_assets.collecting.run import collect
from startup_assets.collecting.sources.feeds import Feeds, publication_day
from startup_assets.demo.server import Reply, by_host, serve
from tests.sources.replies import rss
from tests.support import commit

DAY = date(2024, 7, 1)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Mon, 03 Jun 2024 23:30:00 -0400", date(2024, 6, 4)),
        ("Tue, 04 Jun 2024 01:30:00 CEST", date(2024, 6, 3)),
        ("2016/6/29 15:07:41", date(2016, 6, 29)),
        ("2024-06-03T12:00:00.675Z", date(2024, 6, 3)),
        *((text, None) for text in [None, "last week", "June 2024", "2024", "03/04/2024", "31 Feb 2024"]),
        *((text, None) for text in ["24-06-03", "45000", "0000-00-00 00:00:00", "0001-01-01T00:00:00+05:00"]),
        ("Thu, 01 Jan 1970 00:00:00 GMT", None),
        ("2024-07-02", None),
    ],
)
def test_dates_are_read_strictly(text, day):
    assert publication_day(text, DAY) == day


def entries(body):
    return parse_feed(Response("https://wire.example/feed", body=body.encode())).entries


def test_titles_are_plain_text_and_links_are_web_addresses():
    feed = rss(
        ("Norvik <b>&amp;</b>\n Quillo", "/one", None), ("R&D at <5%", "javascript:go()", None), ("", "/x", None)
    )
    assert [(entry.title, entry.url) for entry in entries(feed.body)] == [
        ("Norvik & Quillo", "https://wire.example/one"),
        ("R&D at <5%", None),
    ]


def test_an_aggregator_credits_the_outlet():
    source = '<source url="https://www.daily.example">The Daily</source></item>'
    (entry,) = entries(rss(("Norvik Raises $4M - The Daily", "/r/1", None)).body.replace("</item>", source))
    assert (entry.title, entry.outlet_url) == ("Norvik Raises $4M", "https://www.daily.example")


@pytest.mark.parametrize(
    "oddity",
    [
        "<pubDate>0000-00-00 00:00:00</pubDate>",
        "<pubDate>9999-12-31T23:59:59-05:00</pubDate>",
        "<description>&#xD83D;&#xDE80; &#55357; &#99999999;</description>",
        '<source url="http://[daily">The Daily</source>',
        "<link>https://www.google.com/url?url=http://[daily</link>",
        '</item><atom:link rel="next" href="http://[daily"/><item>',
        "<guid>post-12</guid>",
    ],
)
def test_one_odd_field_loses_no_headline(store, oddity):
    read = entries(rss(("Norvik Raises $4M", None, None)).body.replace("</item>", f"{oddity}</item>"))
    stored = Feeds(store, DAY).facts([Finished(Task("wire", Feed("wire")), read)])["headlines"]
    assert stored.rows() == [("Norvik Raises $4M", None, "wire.example", DAY)]


def test_duplicates_are_dropped(store):
    commit(
        store,
        headlines=[
            {"title": "Old title", "url": "http://www.wire.example/1/", "known_on": "2024-06-01"},
            {"title": "Undated", "url": "https://wire.example/2", "known_on": "2024-05-01"},
            {"title": "Undated, retitled", "url": "https://wire.example/5", "known_on": "2024-05-01"},
            {"title": "Bare", "outlet": "wire.example", "known_on": "2024-06-20"},
            {"title": "Weekly round-up", "outlet": "wire.example", "known_on": "2024-06-03"},
        ],
    )
    read = [
        ("New title", "https://wire.example/1?utm_source=rss&utm_medium=feed", "2024-06-01"),
        ("Undated", "https://wire.example/2", None),
        ("Retitled", "https://wire.example/5", None),
        ("Bare", None, None),
        ("Weekly round-up", "https://wire.example/3", "2024-06-03"),
        ("Weekly round-up", "https://wire.example/?p=4", "2024-06-10"),
        ("Weekly round-up", "https://wire.example/?p=4#top", "2024-06-10"),
        ("Weekly round-up", "https://other.example/?p=4", "2024-06-10"),
    ]
    records = [Entry(title, url, url or "https://wire.example/feed", day) for title, url, day in read]
    fresh = Feeds(store, DAY).facts([Finished(Task("wire", Feed("wire")), records)])["headlines"]
    assert sorted(fresh["url"]) == ["https://other.example/?p=4", "https://wire.example/?p=4"]


def test_a_dead_feed_stops_nothing_and_an_unchanged_one_is_not_sent_again(store, monkeypatch):
    def wire(asked):
        if asked.headers.get("if-none-match") == '"v1"' and asked.headers.get("if-modified-since") == "then":
            return Reply(status=304)
        items = ("Norvik Raises $4M", "/1", "03 Jun 2024 10:00 GMT"), ("Quillo Shuts Down", "/2", "some day")
        return rss(*items, headers={"ETag": '"v1"', "Last-Modified": "then"})

    with serve(by_host({"wire.example": wire})) as url:
        monkeypatch.delenv("FUNDCAST_COLLECT__ENABLED")
        (store.root / "fundcast.toml").write_text(
            f'[collect]\nstand_in = "{url}"\n[feeds]\nremove = ["unwanted"]\n'
            'urls = ["https://wire.example/feed", "https://unwanted.example/feed"]\nadd = ["https://dead.example/feed"]'
        )
        (first,), (second,) = collect([Feeds(store, DAY)]), collect([Feeds(store, DAY)])
    assert first.statuses == second.statuses == {"ok": 1, "not_found": 1}
    assert (first.problem, second.records) == (None, 0)
    assert "dead.example answered 404" in first.describe()
    assert store.query("SELECT title, outlet, known_on FROM headlines ORDER BY ALL").rows() == [
        ("Norvik Raises $4M", "wire.example", date(2024, 6, 3)),
        ("Quillo Shuts Down", "wire.example", DAY),
    ]
