"""The user's own fund, in the daily run and through `fundcast portfolio`."""

import polars as pl
import pytest

from startup_assets.errors import FundcastError
from startup_assets.investors.fund import PREFERENCES_FILE, RANKER_FILE
from startup_assets.investors.preferences import Preferences
from startup_assets.investors.ranker import Ranker
from startup_assets.settings.fund import Fund
from startup_assets.store import building
from tests.support import cli


@pytest.fixture(autouse=True)
def nothing_is_fitted(set_fund, monkeypatch):
    for model in (Preferences, Ranker):
        monkeypatch.setattr(model, "fit", lambda *_: pytest.fail("fitted again"))


@pytest.fixture
def portfolio(tmp_path):
    def portfolio(*arguments):
        outcome = cli("portfolio", *arguments, "--out", tmp_path / "shortlist.parquet")
        assert outcome.exit_code == 0, outcome.output
        return pl.read_parquet(tmp_path / "shortlist.parquet"), outcome

    return portfolio


@pytest.fixture
def investor(advised):
    return advised.read("recommendations").row(0, named=True)


def own_fund(partition):
    building.build(partition, "fund_summary")
    names = ("fund_summary", "fund_shortlist", "fund_frontier")
    assert not any(building.check(partition, name).errors for name in names)
    return [partition.read(name) for name in names]


def test_the_command_gives_the_stored_portfolio_at_another_budget(advised, investor, portfolio):
    shortlist, outcome = portfolio(investor["investor_name"].lower()[:-1], "--budget", "$2.5M")
    stored = advised.read("portfolios").filter(investor_id=investor["investor_id"])
    bought = shortlist.filter(pl.col("weight") > 0).sort("company_id")
    assert bought.select("company_id", "weight").equals(stored.select("company_id", "weight"))
    assert bought["amount"].sum() == pytest.approx(2_500_000, abs=5)
    assert all(text in outcome.stdout for text in ("$2,500,000", "proxy", "Efficient frontier", *bought["name"]))
    assert f"to mean {investor['investor_name']}" in outcome.stderr


def test_exclusions_leave_the_rest_of_the_shortlist_as_it_was(advised, investor, portfolio):
    stored = advised.read("recommendations").filter(investor_id=investor["investor_id"])
    sector = next(other for other in stored["sector"] if other != investor["sector"])
    exclusions = ["--exclude-company", investor["name"], "--exclude-sector", sector]
    shortlist, _ = portfolio(investor["investor_id"], *exclusions)
    rest = stored.filter(pl.col("rank") > 1, pl.col("sector") != sector)
    assert shortlist.select("company_id", "score").head(50).equals(rest.select("company_id", "score").head(50))
    assert len(shortlist) > len(rest)


def test_a_fund_outside_the_data_is_known_by_its_holdings(advised, portfolio):
    for sector in ("biotech", "security"):
        held = advised.read("forecast").filter(sector=sector).head(6)
        options = [word for name in [*held["name"], "Nonesuch Labs"] for word in ("--holding", name)]
        shortlist, outcome = portfolio(*options)
        assert shortlist.head(10)["sector"].mode().to_list() == [sector]
        assert not set(held["company_id"]) & set(shortlist["company_id"])
        assert shortlist["introducers"].list.len().max() > 0
        assert "Nonesuch Labs" in outcome.stderr


def test_a_thesis_and_limits_in_the_settings_shape_the_daily_tables(advised, set_fund):
    set_fund(
        'name = "Tern"\nsectors = ["Software", "biotech", "health"]\nstages = ["seed", "Series A"]\n'
        'cheque = "750k"\nmin_cheque = 400_000\nbudget = "5M"\nsector_cap = 0.4\nrisk_aversion = 3'
    )
    summary, shortlist, frontier = own_fund(advised)
    assert set(shortlist["sector"]) == {"software", "biotech", "health"}
    assert set(shortlist["stage"]) == {"seed", "series_a"}
    assert shortlist["introducers"].list.len().max() == 0
    bought = shortlist.filter(pl.col("weight") > 0)
    assert bought["amount"].is_between(399_999, 750_000).all()
    assert bought.group_by("sector").agg(pl.col("amount").sum())["amount"].max() <= 2_000_001
    assert summary.select("fund_name", "budget_usd", "holdings", "note").row(0) == ("Tern", 5e6, len(bought), None)
    assert summary["proxy_multiple"][0] == pytest.approx(bought["weight"].dot(bought["proxy_multiple"]), abs=1e-4)
    assert frontier.filter("is_chosen")["risk_aversion"].to_list() == [3]


def test_a_fund_that_cannot_be_served_does_not_stop_the_run(advised, investor, set_fund):
    set_fund('investor = "Nonesuch Partners"')
    summary, shortlist, _ = own_fund(advised)
    assert "no investor is named like" in summary["note"][0] and shortlist.is_empty()

    set_fund(f'investor = "{investor["investor_id"]}"\nmax_cheque = "10k"')
    summary, shortlist, frontier = own_fund(advised)
    assert "max_cheque ($10,000)" in summary["note"][0] and frontier.is_empty()
    assert shortlist["weight"].null_count() == 100


def test_options_beat_the_settings_and_the_environment(investor, set_fund, portfolio, monkeypatch):
    set_fund('sectors = ["biotech"]\nmax_cheque = "50k"')
    monkeypatch.setenv("FUNDCAST_FUND__BUDGET", "3M")
    shortlist, _ = portfolio(investor["investor_id"], "--budget", "1M")
    assert shortlist["amount"].sum() == pytest.approx(1e6, abs=5) and shortlist["amount"].max() == 50_000
    assert shortlist["sector"].n_unique() > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name an investor"),
        (["x", "--holding", "y"], "not both"),
        (["x", "--budget", "lots"], "--budget: 'lots' is not an amount of US dollars"),
        (["x", "--budget", "€5M"], "US dollars"),
        (["x", "--budget", "0"], "--budget: Input should be greater than 0"),
        (["x", "--sector-cap", "30"], "--sector-cap"),
        (["--holding", "Nonesuch Labs"], "None of the holdings"),
        (["--sector", "alchemy"], "no startup has the sector 'alchemy'"),
        (["--sector", "biotech", "--exclude-sector", "biotech"], "no startup fits"),
        (["--sector", "biotech", "--exclude-sector", "biotech"], " fit the sectors"),
        (["--sector", "biotech", "--sector-cap", "0.5"], "sector_cap (50%)"),
        (["x", "--date", "2020-01-31"], "fundcast run investors --date 2020-01-31"),
    ],
)
def test_a_bad_request_gets_one_line(arguments, message):
    outcome = cli("portfolio", *arguments)
    assert outcome.exit_code == 1
    assert message in outcome.stderr and outcome.stderr.count("\n") == 1


def test_a_misspelt_setting_is_refused(advised, set_fund):
    set_fund('budjet = "1M"')
    with pytest.raises(FundcastError, match="budjet"):
        advised.store.settings(Fund)


@pytest.mark.parametrize("name", [PREFERENCES_FILE, RANKER_FILE])
def test_a_damaged_model_is_named(advised, name):
    file = advised.file(name)
    whole = file.read_bytes()
    file.write_bytes(b"")
    outcome = cli("portfolio", "--sector", "biotech")
    file.write_bytes(whole)
    assert f"{file} is damaged: run `fundcast run investors" in outcome.stderr
