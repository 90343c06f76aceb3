import shutil

import polars as pl
import pytest
from playwright.sync_api import expect

from startup_assets.report import packing
from startup_assets.report.wording import percent
from startup_assets.store import Store, building
from startup_assets.store.catalog import catalog
from startup_assets.store.templates import upstream
from tests.support import WORLD_DAY, build, frame_of

ATTACK = "</script><img src=x onerror=alert(1)>'\""


@pytest.fixture(scope="module")
def simulated(world_store, tmp_path_factory):
    """The simulated world's real forecast, with a made-up fund in place of the slow investors' models."""
    slow = [name for name in upstream("report") if catalog()[name].group == "investors"]
    build(world_store, WORLD_DAY, *(name for name in upstream("report") if name not in slow))
    store = Store.open(shutil.copytree(world_store.root, tmp_path_factory.mktemp("fund") / "store"))
    partition = store.partition(WORLD_DAY)
    pick = partition.read("forecast", ["company_id", "name"]).row(0, named=True)
    outlook = {"proxy_multiple": 1.8, "proxy_risk": 0.6}
    fund = {
        "fund_summary": [{"fund_name": "Halden Ventures", "budget_usd": 1e7, "holdings": 1} | outlook],
        "fund_shortlist": [pick | {"rank": 1, "why": "Its sector", "weight": 1.0, "amount": 1e7} | outlook],
        "fund_frontier": [{"risk_aversion": 1.0, "is_chosen": True} | outlook],
    }
    for name in slow:
        partition.write(name, frame_of(name, fund.get(name, [])))
    building.build(partition, "report")
    return partition


def names(page):
    return page.locator("#companies a.company").all_text_contents()


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    return pl.read_csv(download.value.path())


def listed(*forecast):
    companies = [{"company_id": row["company_id"], "name": row["name"], "origin": "import"} for row in forecast]
    return {"forecast": [{"status": "active"} | row for row in forecast], "all_companies": companies}


def test_the_ranking_filters_sorts_and_downloads_what_it_shows(simulated, visit):
    page = visit(simulated)
    forecast = simulated.read("forecast").drop_nulls("rank").sort("rank")
    expect(page.get_by_role("note")).to_contain_text("Simulated data")
    assert names(page) == forecast["name"][:50].to_list()

    page.select_option("[name=country]", "United States")
    page.select_option("[name=chance]", "0.2")
    wanted = forecast.filter(pl.col("probability") >= 0.2, country="US")
    assert 1 < len(wanted) < len(forecast)
    page.get_by_role("columnheader", name="Company").click()
    assert downloaded(page)["name"].to_list() == sorted(wanted["name"], key=str.lower)

    page.get_by_role("button", name="Clear").click()
    page.fill("[name=search]", f" {forecast['name'][-1].upper()} ")
    assert forecast["name"][-1] in names(page) and len(names(page)) < 5


def test_the_keyboard_finds_opens_and_leaves_a_story(simulated, visit):
    page = visit(simulated, "#week")
    _, second, third = simulated.read("forecast").drop_nulls("rank").sort("rank").head(3).to_dicts()
    for key in ("/", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#story-title")).to_contain_text(second["name"])
    expect(page.locator("dialog .figures b").first).to_have_text(percent(second["probability"]))
    reasons = simulated.read("forecast_reasons").filter(company_id=second["company_id"])
    assert sorted(page.locator(".reasons li").all_text_contents()) == sorted(reasons["reason"])

    page.keyboard.press("ArrowRight")
    expect(page.locator("#story-title")).to_contain_text(third["name"])
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("#companies a.company").nth(1)).to_be_focused()


def test_every_view_fits_a_phone_and_draws_its_chart(simulated, visit):
    page = visit(simulated)
    page.set_viewport_size({"width": 360, "height": 740})
    for tab, drawn in {"Ranking": "tbody tr", "This week": "h2", "Your fund": ".point", "Trust": ".point"}.items():
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator(f"main > section:visible {drawn}").first).to_be_visible(timeout=60_000)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_text_from_files_and_the_web_stays_text(report_of, visit):
    about = {"company_id": ATTACK, "known_on": "2024-06-28", "url": "javascript:alert(1)", "title": ATTACK}
    scored = {"company_id": ATTACK, "name": f"={ATTACK}", "rank": 1, "tier": "top 5%", "model": "recency"}
    described = {"description": ATTACK, "sector": ATTACK, "domain": "x.example/\"'><b>"}
    event = {"company_id": ATTACK, "announced_on": "2024-06-28"}
    partition = report_of(
        forecast=[scored | {"status": "active"}],
        all_companies=[{"company_id": ATTACK, "name": f"={ATTACK}", "origin": "import"} | described],
        corrected_reports=[about | {"report_id": "r", "source": ATTACK, "origin": "news"}],
        funding_events=[event | {"event_id": "r", "report_ids": ["r"], "investors": [ATTACK]}],
        discoveries=[
            {"company_id": "new", "name": ATTACK, "first_seen_on": "2024-06-28", "url": about["url"], "title": ATTACK}
        ],
        fund_summary=[{"fund_name": ATTACK, "note": ATTACK}],
    )
    page = visit(partition)
    assert downloaded(page)["name"].item() == f"'={ATTACK}"
    page.get_by_role("link", name="This week", exact=True).click()
    page.locator("[data-view=week] a.company").click()
    expect(page.locator("#story-title")).to_have_text(f"={ATTACK}")
    expect(page.locator(".timeline .sources")).to_have_text(ATTACK)
    assert page.locator("img, a:not([href^='#'])").count() == 0


def test_without_probabilities_it_shows_tiers_and_says_why_a_company_has_no_score(report_of, visit):
    ranked = {"rank": 1, "rank_week_ago": 9, "tier": "top 5%", "model": "starter", "note": "Rank only."}
    inputs = listed(
        {"company_id": "n", "name": "Norvik"} | ranked, {"company_id": "q", "name": "Quillo", "note": "No round."}
    )
    inputs["all_companies"] += [{"company_id": "a", "name": "Alder"}, {"company_id": "b", "name": "Birch"}]
    exits = [{"company_id": "a", "kind": "closure", "exited_on": "2023-02-01"}]
    page = visit(report_of(**inputs, company_exits=exits, headlines=[{"title": "Old", "known_on": "2024-01-05"}]))

    expect(page.locator("#model")).to_contain_text("starter model")
    expect(page.locator("#stale")).to_contain_text("Headlines (nothing since 2024-01-05)")
    expect(page.locator("#companies tbody .outlook")).to_have_text(["Top 5%", *["Not scored"] * 3])
    expect(page.locator("[data-view=week] tbody tr")).to_have_text(["Norvik #9 #1"], use_inner_text=False)
    expect(page.get_by_role("note")).to_have_count(0)
    page.select_option("[name=chance]", "unscored")
    expect(page.locator("#companies .name small")).to_contain_text(
        ["No round.", "closed on 2023-02-01", "not yet tracked"]
    )


def test_the_page_says_how_few_companies_have_a_real_round(report_of):
    ranked = [
        {"company_id": name, "name": name, "rank": rank, "model": "starter"} for rank, name in enumerate("abc", 1)
    ]
    rounds = [
        {"company_id": name, "event_id": name, "stage": stage, "announced_on": "2024-01-01"}
        for name, stage in zip("abc", ("seed", "accelerator", "accelerator"), strict=True)
    ]
    text = " ".join(report_of(**listed(*ranked), funding_events=rounds).file("report.html").read_text("utf-8").split())
    assert "for only 1 of 3 companies. For 2, only an accelerator batch is known, so their order" in text


def test_a_backtest_on_a_handful_of_companies_is_not_shown_off(report_of):
    lucky = {"segment": "funded", "model": "own", "is_in_use": True, "made_on": "2023-06-30", "auc": 1.0}
    inputs = listed({"company_id": "n", "name": "Norvik"})
    partition = report_of(**inputs, backtest=[lucky | {"companies": 3, "raised": 1}])
    html = (partition.folder / "report.html").read_text("utf-8")
    assert "<b>Untested</b>" in html and "Only 1 of them raised" in html


def test_an_empty_store_says_how_to_begin(report_of, visit):
    expect(visit(report_of()).locator("main > section:visible")).to_contain_text("fundcast import companies")


def test_past_its_limits_the_page_says_what_it_left_out(report_of, visit, monkeypatch):
    monkeypatch.setattr(packing, "MOST_COMPANIES", 2)
    monkeypatch.setattr(packing, "MOST_PACKED_BYTES", 0)
    scored = [
        {"company_id": name, "name": name, "rank": rank, "tier": "top half"} for rank, name in enumerate("cba", 1)
    ]
    page = visit(report_of(**listed(*scored)), "#company=b")
    assert names(page) == ["c", "b"]
    expect(page.locator("main")).to_contain_text("holds the first 2 of 3 companies")
    expect(page.locator("dialog")).to_contain_text("fundcast explain b")
