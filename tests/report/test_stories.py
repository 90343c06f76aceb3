from datetime import date

import polars as pl
import pytest

from startup_assets.report import freshness, week
from startup_assets.report.profiles import profiles
from startup_assets.report.similar import similar_companies
from startup_assets.report.stories import stories
from startup_assets.store import building
from tests.support import cli

DESCRIPTIONS = {
    "Norvik": "Warehouse robots that pick groceries",
    "Quillo": "Robots for picking in a warehouse",
    "Telvano": "Payroll software for restaurants",
    "Alder": "Accounting software for restaurants",
}


def run(source, day, status="ok", **values):
    return {"source": source, "task": "t", "status": status, "known_on": day, "collected_on": day} | values


@pytest.fixture(scope="module")
def partition(report_of):
    norvik = {"company_id": "norvik"}
    scored = {"status": "active", "model": "own", "tier": "top 20%", "probability_3m": 0.004, "probability_6m": 0.2}
    news = norvik | {"title": "Norvik Raises $4M", "url": "https://wire.example/1", "known_on": "2024-06-25"}
    site = norvik | {"domain": "norvik.example", "status": "ok"}
    return report_of(
        all_companies=[
            {"company_id": name.lower(), "name": name, "description": text} for name, text in DESCRIPTIONS.items()
        ],
        forecast=[
            scored | {"company_id": name.lower(), "rank": rank, "probability": 0.5 / rank, "probability_week_ago": 0.25}
            for rank, name in enumerate(list(DESCRIPTIONS)[:3], 1)
        ],
        company_exits=[{"company_id": "alder", "kind": "acquisition", "exited_on": "2023-01-01"}],
        forecast_reasons=[norvik | {"direction": "for", "position": 1, "reason": "9 open jobs", "weight": 0.3}],
        corrected_reports=[
            news | {"report_id": "news", "source": "Wire", "origin": "news"},
            norvik | {"report_id": "filing", "known_on": "2024-05-02", "origin": "form_d"},
            {"company_id": "quillo", "report_id": "late", "known_on": "2024-06-24", "origin": "import"},
        ],
        funding_events=[
            norvik
            | {"event_id": "filing", "report_ids": ["filing", "news"], "announced_on": "2024-05-01"}
            | {"stage": "series_a", "amount_usd": 4e6, "investors": ["Halden", "Ibis", "Juno", "Kite"]},
            {"company_id": "quillo", "event_id": "late", "report_ids": ["late"], "announced_on": "2024-01-10"},
        ],
        mentions=[news, norvik | {"title": "Norvik Opens\nin Oslo", "known_on": "2024-06-27", "outlet": "Wire"}],
        site_readings=[
            site | {"known_on": day, "open_jobs": jobs}
            for day, jobs in {"2024-03-01": 2, "2024-04-01": None, "2024-06-01": 9, "2024-07-01": 1}.items()
        ],
        next_investors=[norvik | {"rank": 1, "investor_name": "Lumen"}],
        source_runs=[
            run("websites", "2024-06-22", **norvik),
            run("websites", "2024-06-29", "timed_out", **norvik),
            run("hacker_news", "2024-01-01", covers_from="2024-01-01", covers_to="2024-12-31"),
            run("bluesky", "2023-01-01"),
            run("wayback", "2023-01-01"),
            run("mastodon", "2024-06-30", "refused"),
            run("rdap", "2024-06-30", "not_found"),
        ],
    )


def test_explain_tells_the_whole_story(partition):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FUNDCAST_DATA", str(partition.store.root))
        told, unknown = cli("explain", "NORVIK Inc"), cli("explain", "Zebra")
        assert (
            "run `fundcast run forecast --date 2020-01-01`" in cli("explain", "Norvik", "--date", "2020-01-01").stderr
        )
    assert [line.strip() for line in told.stdout.splitlines() if line] == [
        "Norvik · Series A",
        "Warehouse robots that pick groceries",
        "Forecast on 2024-06-30",
        "Chance of a round: 50% within 12 months, 20% within 6, <1% within 3",
        "Rank 1 of 3 (top 20%)",
        "Scored by your own model, fitted on your history",
        *("For", "9 open jobs"),
        "Timeline",
        *("2024-06-27  Norvik Opens in Oslo", "Wire"),
        *("2024-06-01  Open jobs went from 2 to 9", "https://norvik.example"),
        *("2024-05-01  Series A · $4M · Halden, Ibis, Juno and 1 more", "Form D, https://wire.example/1"),
        *("Current investors", "Halden, Ibis, Juno, Kite"),
        *("Likely next investors", "Lumen"),
        *("Similar companies", "Quillo"),
        *("Sources", "Websites: read to 2024-06-22; timed out on 2024-06-29"),
        "Stale sources may hide recent rounds and signals: "
        "Bluesky (nothing since 2023-01-01), Mastodon (every reading has failed).",
    ]
    assert (unknown.exit_code, unknown.stderr) == (1, 'Error: there is no company "Zebra"\n')


def test_a_story_is_the_same_alone_as_among_all(partition):
    everyone = profiles(partition)
    together = stories(partition, everyone, everyone.select("company_id"))
    assert stories(partition, everyone, everyone.select("company_id")[2]).equals(together[2])
    assert together["similar"][2].to_list() == [{"company_id": "alder", "name": "Alder"}]


def test_a_round_is_new_in_the_week_of_its_first_report(partition):
    changes = week.last_week(partition, profiles(partition))
    assert changes.rounds["company_id"].to_list() == ["quillo"]
    assert changes.risers["company_id", "week_change", "news"].rows() == [("norvik", 25, "Norvik Opens in Oslo")]


def test_a_later_backfill_does_not_show_past_the_date(partition):
    latest = freshness.source_states(partition).filter(pl.col("source") == "Hacker News")["latest"]
    assert latest.item() == date(2024, 6, 30)


def test_the_same_tables_give_the_same_file(partition):
    before = (partition.folder / "report.html").read_bytes()
    assert building.build(partition, "report")["report"].read_bytes() == before


def test_a_fresh_headline_does_not_hide_the_silence_before_it(report_of):
    partition = report_of(headlines=[{"title": "News", "known_on": day} for day in ("2024-02-01", "2024-06-30")])
    assert freshness.source_states(partition)["problem"].to_list() == ["nothing between 2024-02-01 and 2024-06-30"]


def test_accelerator_batches_do_not_pass_for_a_source_of_rounds(report_of):
    batch = {"company_id": "a", "announced_on": "2024-01-01", "stage": "accelerator"}
    partition = report_of(rounds=[batch, {"company_id": "b", "announced_on": "2023-05-01"}])
    assert freshness.source_states(partition).select("source", "companies", "problem").rows() == [
        ("Accelerator batches", 1, None),
        ("Imported rounds", 1, "nothing since 2023-05-01"),
    ]


def test_form_d_is_fresh_while_it_is_read_though_nothing_was_filed(report_of):
    filing = {"accession": "1", "cik": "1", "name": "Norvik", "is_business_combination": False, "is_public": False}
    partition = report_of(
        form_d_filings=[filing | {"known_on": "2024-06-10"}], source_runs=[run("form_d", "2024-06-28")]
    )
    assert freshness.source_states(partition).rows() == [("Form D filings", date(2024, 6, 28), 0, None)]


def test_a_similar_company_is_judged_on_all_that_it_shares_and_not_on_its_place_in_the_alphabet():
    crowd = {f"a{at:02}": f"b{at:02} harbour cranes" for at in range(30)}
    others = {f"o{at:02}": None for at in range(200)}
    described = {"a": "a harbour cranes lidar", "y": "y lidar", "z": "z harbour cranes lidar"} | crowd | others
    profiles = pl.DataFrame({"company_id": list(described), "description": list(described.values())}).with_columns(
        **dict.fromkeys(("sector", "stage", "place", "last_amount_usd"), pl.lit(None, pl.String))
    )
    no_investors = pl.DataFrame(schema={"company_id": pl.String, "investor": pl.String})
    assert similar_companies(profiles, no_investors, pl.DataFrame({"company_id": ["a"]}))["other_id"][0] == "z"
