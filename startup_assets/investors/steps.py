"""The builders of the `investors` group's tables."""

import polars as pl

from startup_assets.errors import FundcastError
from startup_assets.investors import backtest, fund, portfolios, returns, shortlists
from startup_assets.investors.allocation import Limits
from startup_assets.investors.history import History
from startup_assets.investors.market import Market
from startup_assets.investors.signals import Signals
from startup_assets.settings.fund import Fund
from startup_assets.store import Built, Partition
from startup_assets.store.files import atomically, sealing

NOTHING = pl.DataFrame()


def build_returns(partition: Partition) -> Built:
    model = returns.return_model(partition, partition.fit_day)
    table = returns.outlook(partition, partition.day, model)
    if model is None:
        return Built({"startup_returns": table}, {"note": fund.NO_RETURNS})
    return Built({"startup_returns": table}, {"matured_outcomes": len(model.outcomes), "bandwidth": model.bandwidth})


def build_recommendations(partition: Partition) -> Built:
    market = Market.on(partition, partition.day)
    if not market.has_deals:
        return Built({"recommendations": NOTHING, "next_investors": NOTHING}, {"note": fund.NO_DEALS})
    history = History(partition)
    ranker, preferences = history.ranker(0), history.preferences(0)
    # Kept with the partition, so that a fund outside the data is ranked by these very models.
    for model, name in ((preferences, fund.PREFERENCES_FILE), (ranker, fund.RANKER_FILE)):
        with sealing(partition.file(name)), atomically(partition.file(name)) as scratch:
            model.save(scratch)
    signals = Signals(market.with_forecast(partition.read("forecast", ["company_id", "probability"])), preferences)
    funds = market.investors.take(market.covered())
    partition.progress(f"Ranking {market.open_count:,} startups for {len(funds):,} investors")
    tables = {
        "recommendations": shortlists.shortlists(signals, ranker, funds),
        "next_investors": shortlists.next_investors(signals, ranker),
    }
    note = {"note": "Too few past deals to train on: the ranker has preset weights, and its scores only give an order."}
    return Built(
        tables, {"investors": len(funds), "training_deals": ranker.cheques} | (note if ranker.is_starter else {})
    )


def build_portfolios(partition: Partition) -> Built:
    picks = partition.read("recommendations", ["investor_id", "company_id", "name", "sector", "stage"])
    picks = portfolios.with_returns(picks, partition.read("startup_returns"))
    if picks.is_empty() or picks["proxy_multiple"].has_nulls():
        return Built({"portfolios": NOTHING}, {"note": fund.NO_DEALS if picks.is_empty() else fund.NO_RETURNS})
    held = portfolios.portfolios(picks, _everyones_limits(partition)).filter(pl.col("weight") > 0)
    return Built({"portfolios": held}, {"investors": held["investor_id"].n_unique()})


def build_fund(partition: Partition) -> Built:
    """A fund that cannot be found or allocated stops nothing: its summary says why."""
    settings = partition.store.settings(Fund)
    if not settings.is_described:
        tables = dict.fromkeys(("fund_summary", "fund_shortlist", "fund_frontier"), NOTHING)
        return Built(tables, {"note": "[fund] in fundcast.toml names no investor, holdings or thesis."})
    try:
        advice = fund.advise(partition, settings)
    except FundcastError as error:
        advice = fund.Advice(settings.investor or settings.name, NOTHING, NOTHING, [], str(error))
    note = " ".join(filter(None, [advice.obstacle, *advice.notes])) or None
    chosen = {} if advice.obstacle else advice.frontier.row(by_predicate=pl.col("is_chosen"), named=True)
    summary = pl.DataFrame([{"fund_name": advice.fund_name, "budget_usd": settings.budget, "note": note} | chosen])
    tables = {"fund_summary": summary, "fund_shortlist": advice.shortlist, "fund_frontier": advice.frontier}
    return Built(tables, {"note": note} if note else {})


def build_backtest(partition: Partition) -> Built:
    history, limits = History(partition), _everyones_limits(partition)
    parts = [
        history.monthly("shortlist_backtest", [], lambda: backtest.shortlist_backtest(history)),
        history.monthly("portfolio_backtest", [limits], lambda: backtest.portfolio_backtest(history, limits)),
    ]
    table = pl.concat(parts, how="diagonal")
    if table.is_empty():
        return Built({"investor_backtest": table}, {"note": "The backtest needs investments from over a year ago."})
    return Built({"investor_backtest": table}, {"results": table})


def _everyones_limits(partition: Partition) -> Limits:
    """The own fund's cheques, cap and exclusions are its own, and bind nobody else."""
    settings = partition.store.settings(Fund)
    return Limits(settings.budget, settings.risk_aversion)
