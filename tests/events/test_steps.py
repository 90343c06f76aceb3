import pytest

from startup_assets.events import batches, extracting, linking, mentions
from tests.support import build, commit

DAY = "2024-06-30"
NORVIK = {"company_id": "norvik", "name": "Norvik"}
HARBOR = {"company_id": "harbor", "name": "Harbor", "description": "Payroll for restaurants"}


def headline(title, day="2024-03-01", **more):
    return {"title": title, "known_on": day, **more}


def rounds(partition):
    return partition.read("funding_events", ["company_id", "amount"]).rows()


def test_news_joins_an_imported_round_and_later_news_is_unknown(store):
    commit(
        store,
        companies=[NORVIK],
        rounds=[{"company_id": "norvik", "announced_on": "2024-02-20", "stage": "series_a"}],
        headlines=[
            headline("Norvik raises €5M", outlet="wire", url="https://wire.example/1"),
            headline("Norvik raises €5M", outlet="wire", url="https://wire.example/1?again"),
            headline("Norvik raises $40M Series B", "2024-07-01"),
        ],
    )
    partition = build(store, DAY, "funding_events")
    [event] = partition.read("funding_events").to_dicts()
    assert (event["stage"], event["currency"], event["sources"]) == ("series_a", "EUR", ["test", "wire"])
    assert event["amount_usd"] == pytest.approx(5.41e6, rel=0.005)
    assert partition.read("mentions")["topic"].to_list() == ["funding"]


def test_a_doubtful_link_counts_once_accepted_and_a_refusal_undoes_a_sure_one(store):
    commit(store, companies=[NORVIK, HARBOR], headlines=[headline("Harbor raises $2M"), headline("Norvik raises $5M")])
    partition = build(store, DAY, "funding_events", "review")
    assert rounds(partition) == [("norvik", 5e6)]
    [doubt] = partition.read("review").to_dicts()
    assert (doubt["company_id"], doubt["candidate"]) == ("harbor", "Harbor raises $2M")

    [sure] = partition.read("news_reports")["report_id"]
    decisions = [
        {"review_id": doubt["review_id"], "company_id": "harbor", "accepted": True},
        {"review_id": sure, "company_id": "norvik", "accepted": False},
    ]
    commit(store, link_decisions=decisions)
    partition = build(store, DAY, "funding_events", "review")
    assert rounds(partition) == [("harbor", 2e6)]
    assert partition.read("review").is_empty()


def test_a_discovery_is_tracked_only_if_the_user_says_so(store):
    news = [
        headline("Halden invests in Quillo", "2024-01-01"),
        headline("Payroll startup Quillo raises $3M seed"),
        headline("Verano invests $90M in Indiana"),
    ]
    commit(store, companies=[NORVIK], headlines=news)
    partition = build(store, DAY, "funding_events")
    assert partition.read("discoveries", ["company_id", "name", "stage"]).rows() == [("news:quillo", "Quillo", "seed")]
    assert (rounds(partition), len(partition.read("all_companies"))) == ([], 1)

    (store.root / "fundcast.toml").write_text("[news]\ntrack_discoveries = true\n")
    partition = build(store, DAY, "funding_events")
    assert rounds(partition) == [("news:quillo", 3e6)]
    assert str(partition.read("all_companies").filter(origin="news")["tracked_since"].item()) == "2024-03-01"


def test_a_discovery_can_be_merged_into_a_listed_company(store):
    edit = {"company_id": "news:quillo", "action": "merge", "into_id": "norvik"}
    commit(store, companies=[NORVIK], headlines=[headline("Quillo raises $3M")], company_edits=[edit])
    partition = build(store, DAY, "funding_events")
    assert (rounds(partition), len(partition.read("discoveries"))) == ([("norvik", 3e6)], 0)


def test_posts(store):
    texts = [
        ("norvik", True, "Big news! 🎉 We've raised a $5M Series A led by @halden https://norvik.example/blog"),
        ("norvik", True, "We're thrilled to announce our $9M Series B"),
        ("norvik", True, "We raised $2,000 for flood relief"),
        ("norvik", True, "Congratulations! Quillo raises $7M"),
        ("norvik", False, "We raised $1M and use Norvik every day"),
        ("harbor", False, "Harbor raises $2M"),
    ]
    posts = [
        {"company_id": company, "network": "bluesky", "post_id": str(i), "is_own": own, "text": text, "known_on": DAY}
        for i, (company, own, text) in enumerate(texts)
    ]
    commit(store, companies=[NORVIK, HARBOR], posts=[*posts, posts[0]])
    events = build(store, DAY, "news_events").read("news_events").sort("amount")
    assert events.select("company_name", "company_id", "amount", "lead_investor").rows() == [
        ("Harbor", "harbor", 2e6, None),
        ("Norvik", "norvik", 5e6, "@halden"),
        ("Norvik", "norvik", 9e6, None),
    ]


def test_old_headlines_are_not_read_again(store, monkeypatch):
    read, scanned = [], []
    read_events, find_mentions = extracting.read_events, mentions.find_mentions
    monkeypatch.setattr(extracting, "read_events", lambda titles: read.extend(titles) or read_events(titles))
    monkeypatch.setattr(mentions, "find_mentions", lambda ts, *rest: scanned.extend(ts) or find_mentions(ts, *rest))
    commit(store, companies=[NORVIK], headlines=[headline("Norvik raises $5M")])
    commit(store, headlines=[headline("Quillo raises $3M")])
    build(store, DAY, "news_events")
    read.clear()
    scanned.clear()

    commit(store, companies=[{"company_id": "quillo", "name": "Quillo"}], headlines=[headline("Norvik hires", DAY)])
    partition = build(store, DAY, "funding_events")
    assert (read, scanned) == (["Norvik hires"], ["Quillo raises $3M", "Norvik hires"])
    assert rounds(partition) == [("norvik", 5e6), ("quillo", 3e6)]
    assert len(partition.read("mentions")) == 3


def test_daily_batches_are_bundled_and_a_quiet_day_links_nothing_again(store, monkeypatch):
    monkeypatch.setattr(batches, "BUNDLED_BATCHES", 3)
    commit(store, companies=[NORVIK])
    for month in range(1, 5):
        commit(store, headlines=[headline(f"Norvik raises ${month}M", f"2024-0{month}-01")])
    assert build(store, DAY, "news_events").read("news_events")["amount"].to_list() == [1e6, 2e6, 3e6, 4e6]
    assert len(list(store.derived.glob("cache/mentions/*/found.parquet"))) == 2

    monkeypatch.delattr(linking.Linker, "link_all")
    earlier = build(store, "2024-02-15", "news_events")
    assert (len(earlier.read("news_events")), len(earlier.read("mentions"))) == (2, 2)


def test_a_discovery_is_mentioned_from_the_day_on_which_it_was_found(store):
    (store.root / "fundcast.toml").write_text("[news]\ntrack_discoveries = true\n")
    twins = [{"company_id": each, "name": "Brisko"} for each in ("one", "two")]
    news = [
        headline("Quillo launches an app", "2024-01-01"),
        headline("Quillo raises $3M seed", "2024-03-01"),
        headline("Quillo hires a CFO", "2024-04-01"),
    ]
    commit(store, companies=[NORVIK, *twins], headlines=news)
    partition = build(store, DAY, "mentions")
    assert partition.read("mentions")["topic"].to_list() == ["funding", "hiring"]
    assert partition.read("mention_coverage")["company_id"].to_list() == ["news:quillo", "norvik"]
