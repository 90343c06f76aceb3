from datetime import date

import polars as pl

from tests.support import build, commit, run_model


def event(company_id, on, amount_usd=None, stage=None, **more):
    fixed = {"event_id": company_id + on, "known_on": on, "is_confirmed": True, "is_imported": True}
    return fixed | {"company_id": company_id, "announced_on": on, "amount_usd": amount_usd, "stage": stage} | more


def features(model, days, companies, **inputs):
    return run_model(
        model,
        max(days),
        snapshots=[{"snapshot_date": day} for day in days],
        population=[{"snapshot_date": day, "company_id": name} for day in days for name in companies],
        **inputs,
    )


def financial(days, events):
    companies = [{"company_id": "a", "name": "A"}, {"company_id": "b", "name": "B"}]
    return features("financial_features", days, "ab", all_companies=companies, funding_event_versions=events)


def test_a_history_of_rounds_gives_the_papers_features_and_the_pace():
    rounds = [
        event("a", "2020-01-01", 1e6, "seed"),
        event("a", "2020-07-19", None, "debt"),
        event("a", "2020-10-27", 5e6, "series_a"),
    ]
    a, b = financial(["2020-12-31"], rounds).to_dicts()
    expected = {
        "round_count": 3,
        "last_amount_usd": 5e6,
        "mean_amount_usd": 3e6,
        "max_amount_usd": 5e6,
        "days_since_round": 65,
        "stage": "series_a",
        "last_gap_days": 100,
        "mean_gap_days": 150,
        "step_up": None,
        "bridge_round_count": 1,
    }
    assert {name: a[name] for name in expected} == expected
    assert (b["round_count"], b["last_amount_usd"], b["days_since_round"]) == (0, None, None)


def test_each_snapshot_sees_the_version_that_stood_on_its_day():
    first = event("a", "2020-01-01", 1e6, known_on="2020-02-01", superseded_on="2020-03-01")
    restated = event("a", "2020-01-01", 2e6, known_on="2020-03-01")
    rows = financial(["2020-01-31", "2020-02-29", "2020-03-01"], [first, restated]).filter(company_id="a")
    assert rows.select("round_count", "last_amount_usd").rows() == [(0, None), (1, 1e6), (1, 2e6)]


def test_an_investors_record_leaves_out_the_company_itself_and_later_rounds():
    holdings = {"a": "good", "b": "good", "c": "poor", "d": "poor"}
    deals = [
        {"investor_id": investor, "company_id": name, "announced_on": "2018-01-01", "known_on": "2018-01-01"}
        for name, investor in holdings.items()
    ]
    events = [event(name, "2018-01-01") for name in holdings] + [event("b", "2019-01-01"), event("d", "2021-01-01")]
    rows = features("investor_features", ["2020-12-31"], holdings, deals=deals, funding_event_versions=events)
    # One in four followed on. Only `a` has a sibling that did: (1 + 5/4) / (1 + 5) / (1/4).
    assert rows["investors_follow_on_rate"].to_list() == [1.5, 0.8333, 0.8333, 0.8333]


def test_a_company_enters_at_its_first_imported_round_or_tracking_and_leaves_at_its_exit(store):
    commit(
        store,
        companies=[
            {"company_id": "by-round", "name": "Norvik", "tracked_since": "2024-01-01"},
            {"company_id": "by-tracking", "name": "Quillo", "tracked_since": "2020-06-30"},
            {"company_id": "by-news", "name": "Halvora", "tracked_since": "2024-01-01"},
            {"company_id": "untracked", "name": "Brexium", "tracked_since": "2010-01-01"},
        ],
        rounds=[{"company_id": "by-round", "announced_on": "2019-12-01", "known_on": "2020-01-15"}],
        exits=[{"company_id": "by-round", "exited_on": "2020-09-30", "kind": "acquisition"}],
        headlines=[{"title": "Halvora Raises $5M Series A", "known_on": "2020-02-01"}],
        company_edits=[{"company_id": "untracked", "action": "untrack"}],
    )
    population = build(store, "2020-12-31", "population").read("population")
    spans = population.group_by("company_id").agg(first=pl.min("snapshot_date"), last=pl.max("snapshot_date"))
    assert sorted(spans.rows()) == [
        ("by-round", date(2020, 3, 31), date(2020, 6, 30)),
        ("by-tracking", date(2020, 6, 30), date(2020, 12, 31)),
    ]
