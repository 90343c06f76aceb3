"""One fund's shortlist and allocation, from a partition's stored results and models. Nothing is fitted here."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from startup_assets.errors import FundcastError
from startup_assets.investors import lookup, portfolios
from startup_assets.investors.allocation import Limits, UnmetConstraints
from startup_assets.investors.market import Funds, Market, top
from startup_assets.settings.fund import Mandate
from startup_assets.store import Partition

NO_DEALS = "Shortlists need startups and past investments, and one is lacking: see `fundcast import investments`."
NO_RETURNS = "Return and risk need startups whose two-year outcomes are known, and there are too few."
PREFERENCES_FILE, RANKER_FILE = "investor_preferences.npz", "investor_ranker.json"
ROUND_PER_CHEQUE = 3  # a cheque is taken to be a third of its round
STAND_INS = 20


@dataclass(frozen=True)
class Advice:
    fund_name: str
    shortlist: pl.DataFrame
    frontier: pl.DataFrame
    notes: list[str]
    obstacle: str | None = None  # why the shortlist has no allocation


def advise(partition: Partition, fund: Mandate) -> Advice:
    recommendations = partition.scan("recommendations")  # first, so that a date never run is named as such
    market = Market.on(partition, partition.day)
    if not market.has_deals:
        raise FundcastError(NO_DEALS)
    known = partition.read("all_companies", ["company_id", "name", "domain"])
    allowed, notes = _allowed(market, fund, known)
    funds, identity_notes = _identify(market, fund, known, allowed)
    stored = recommendations.filter(investor_id=funds.profiles["investor_id"][0] or "").collect()
    shortlist = _rank(partition, market, funds, allowed) if fund.narrows or stored.is_empty() else stored
    shortlist = portfolios.with_returns(shortlist, partition.read("startup_returns"))
    name, notes = funds.profiles["name"][0], identity_notes + notes
    if shortlist["proxy_multiple"].has_nulls():
        return Advice(name, shortlist, pl.DataFrame(), notes, NO_RETURNS)
    limits = Limits(fund.budget, fund.risk_aversion, fund.min_cheque, fund.max_cheque or fund.cheque, fund.sector_cap)
    try:
        return Advice(name, *portfolios.portfolio_and_frontier(shortlist, limits), notes)
    except UnmetConstraints as error:
        source = " The cheque stands in for max_cheque." if fund.cheque and not fund.max_cheque else ""
        return Advice(name, shortlist, pl.DataFrame(), notes, f"The limits cannot be met: {error}.{source}")


def _allowed(market: Market, fund: Mandate, known: pl.DataFrame) -> tuple[np.ndarray, list[str]]:
    """The startups that fit the thesis and are not excluded."""

    def among(facet: str, texts: list[str]) -> np.ndarray:
        labels = lookup.find_labels(texts, market.labels[facet])
        return market.startups[facet].is_in(labels).fill_null(False).to_numpy()

    thesis = {"sector": fund.sectors, "stage": fund.stages, "region": fund.regions}
    matches = {facet: among(facet, texts) for facet, texts in thesis.items() if texts}
    fits = np.all([~among("sector", fund.exclude_sectors), *matches.values()], axis=0)
    excluded, notes = lookup.find_companies(fund.exclude_companies, known, "exclusion")
    allowed = np.setdiff1d(np.flatnonzero(fits), market.rows_of(excluded))
    if not len(allowed):
        counts = "".join(f"; {match.sum():,} fit the {facet}s" for facet, match in matches.items())
        raise FundcastError(f"no startup fits all of the sectors, stages, regions and exclusions given{counts}")
    return allowed, notes


def _identify(market: Market, fund: Mandate, known: pl.DataFrame, allowed: np.ndarray) -> tuple[Funds, list[str]]:
    if fund.investor:
        row, notes = lookup.find_investor(fund.investor, market.investors.profiles, market.investors.sizes)
        return market.investors.take(np.array([row])), notes
    if fund.holdings:
        ids, notes = lookup.find_companies(fund.holdings, known, "holding")
        held = market.rows_of(ids)
        if idle := sorted(set(ids) - set(market.companies["company_id"].gather(held))):
            notes.append(f"Not used, as neither in the forecast nor backed by a known investor: {', '.join(idle)}.")
        if not len(held):
            raise FundcastError(" ".join(["None of the holdings can be used.", *notes]))
        return _outsider(market, fund, held), notes
    return _outsider(market, fund, _stand_ins(market, fund, allowed)), []


def _stand_ins(market: Market, fund: Mandate, allowed: np.ndarray) -> np.ndarray:
    """Startups that a fund with this thesis would have backed: lately funded, in rounds that suit its cheque."""
    unlike = pl.col("days_since_round").fill_null(3650) / 365
    if fund.cheque:
        unlike += (pl.col("last_amount_usd") / (ROUND_PER_CHEQUE * fund.cheque)).log().abs().fill_null(2)
    return allowed[top(-market.startups[allowed].select(unlike).to_series().to_numpy(), STAND_INS)]


def _outsider(market: Market, fund: Mandate, companies: np.ndarray) -> Funds:
    """A fund that is not in the data, as if it had joined the last round of each of these companies."""
    age = pl.col("days_since_round").fill_null(3 * 365)
    holdings = market.companies[companies].select(
        fund=pl.lit(0, pl.Int64),
        company=companies,
        stage="stage",
        round_amount_usd=ROUND_PER_CHEQUE * fund.cheque if fund.cheque else "last_amount_usd",
        is_follower=pl.col("round_count").fill_null(1) > 1,
        rounds=1,
        first_age_days=age,
        last_age_days=age,
    )
    profile = market.investors.profiles.clear(1).with_columns(name=pl.lit(fund.name))
    return Funds(profile, holdings, is_thesis=not fund.holdings)


def _rank(partition: Partition, market: Market, funds: Funds, allowed: np.ndarray) -> pl.DataFrame:
    # The model libraries take seconds to load, and a stored shortlist needs none of them.
    from startup_assets.investors.preferences import Preferences
    from startup_assets.investors.ranker import Ranker
    from startup_assets.investors.shortlists import shortlists
    from startup_assets.investors.signals import Signals

    market = market.with_forecast(partition.read("forecast", ["company_id", "probability"]))
    signals = Signals(market, Preferences.load(partition.intact_file(PREFERENCES_FILE, "investors")))
    return shortlists(signals, Ranker.load(partition.intact_file(RANKER_FILE, "investors")), funds, allowed)
