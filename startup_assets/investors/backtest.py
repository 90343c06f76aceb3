"""Shortlists and portfolios as made in earlier years, beside baselines and against what followed."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl
from sklearn.utils.extmath import randomized_svd

from startup_assets.forecast.matrix import features_at
from startup_assets.investors import multiples, portfolios, returns
from startup_assets.investors.allocation import Limits
from startup_assets.investors.history import History
from startup_assets.investors.market import Funds, Market
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.shortlists import LENGTH, best_cells, ranked, shortlists
from startup_assets.investors.signals import Signals, Tastes, in_blocks

MOST_INVESTORS = 600
RESAMPLES = 500
SVD_RANK = 32
COLUMNS = {"metric": pl.String, "method": pl.String, "value": pl.Float64, "low": pl.Float64, "high": pl.Float64}


def shortlist_backtest(history: History) -> pl.DataFrame:
    """Shortlists of a year ago, against the first cheques since."""
    market, cheques = history.market(1), history.cheques(1)
    rows = _sample(np.intersect1d(market.covered(), cheques["fund"]))
    if not len(rows):
        return pl.DataFrame()
    signals, ranker = history.signals(1), history.ranker(1)
    own = cheques.filter(np.isin(cheques["fund"], rows))
    own = own.with_columns(fund=np.searchsorted(rows, own["fund"]))
    figures = [
        (metric, method, *_with_interval(len(each), partial(_weighted_mean, each.to_numpy())))
        for method, picks in _picks(signals, ranker, market.investors.take(rows)).items()
        for metric, each in ranking_metrics(picks, own).to_dict().items()
    ]
    return _table(figures, "shortlist", market, len(rows))


def portfolio_backtest(history: History, limits: Limits) -> pl.DataFrame:
    """Portfolios of two years ago, against the outcomes since."""
    partition, market = history.partition, history.market(2)
    model = returns.return_model(partition, market.day) if market.has_deals else None
    if model is None:
        return pl.DataFrame()
    signals, ranker = history.signals(2), history.ranker(2)
    expected = returns.outlook(partition, market.day, model)
    outcomes = multiples.realized(partition, features_at(partition, [market.day]), partition.fit_day)
    outcomes = outcomes.select("company_id", "multiple", "succeeded")
    funds = market.investors.take(_sample(market.covered()))
    held = portfolios.portfolios(portfolios.with_returns(shortlists(signals, ranker, funds), expected), limits)
    return _table(portfolio_metrics(held, outcomes), "portfolio", market, len(funds))


def ranking_metrics(picks: pl.DataFrame, cheques: pl.DataFrame) -> pl.DataFrame:
    """Recall and NDCG of each fund that wrote a cheque. Both frames have fund and company; picks have a rank."""
    rank = pl.col("rank").fill_null(LENGTH + 1)
    ideal = pl.int_range(1, pl.len().clip(upper_bound=LENGTH) + 1)
    return (
        cheques.join(picks, on=["fund", "company"], how="left", maintain_order="left")
        .group_by("fund", maintain_order=True)
        .agg(
            recall_at_20=(rank <= 20).mean(),
            recall_at_100=(rank <= 100).mean(),
            ndcg_at_100=((rank <= 100) / (rank + 1).log(2)).sum() / (1 / (ideal + 1).log(2)).sum(),
        )
        .drop("fund")
    )


def portfolio_metrics(held: pl.DataFrame, outcomes: pl.DataFrame) -> list[tuple]:
    """Intervals resample startups, not investors: portfolios overlap, so one startup's luck moves many of them."""
    evenly = held.with_columns(weight=1 / pl.len().over("investor_id"))
    succeeded, multiple = outcomes["succeeded"].to_numpy(), outcomes["multiple"].to_numpy()

    def pooled(weights: pl.DataFrame) -> np.ndarray:
        rows = np.searchsorted(outcomes["company_id"].to_numpy(), weights["company_id"].to_numpy())
        return np.bincount(rows, weights["weight"], minlength=len(outcomes))

    def figures(method: str, capital: np.ndarray) -> list[tuple]:
        def share(values: np.ndarray, counts: np.ndarray) -> float:
            return _weighted_mean(values, capital * counts)

        statistics: dict[str, Callable[[np.ndarray], float]] = {
            "success": lambda counts: share(succeeded, counts),
            "lift": lambda counts: _ratio(share(succeeded, counts), _weighted_mean(succeeded, counts)),
            "proxy_multiple": lambda counts: share(multiple, counts),
        }
        return [(metric, method, *_with_interval(len(capital), of)) for metric, of in statistics.items()]

    methods = {"mean_variance": pooled(held), "equal_weights": pooled(evenly), "market": np.ones(len(outcomes))}
    return [row for method, capital in methods.items() for row in figures(method, capital)]


def _picks(signals: Signals, ranker: Ranker, funds: Funds) -> dict[str, pl.DataFrame]:
    """Each method's top 100 for each fund."""
    market, startups = signals.market, np.arange(signals.market.open_count)
    holds = (market.backers > 0).astype(np.float32)
    factors = np.ascontiguousarray(randomized_svd(holds, min(SVD_RANK, *holds.shape), random_state=0)[2].T)
    popularity = holds.sum(axis=0)[startups]
    picks = defaultdict(list)
    picks["ranker"].append(
        ranked(
            signals,
            ranker,
            funds,
            lambda rows, block, best: _numbered(rows[best["row"]], block.startups[best["column"]]),
        )
    )
    for rows in in_blocks(np.arange(len(funds)), len(startups)):
        tastes = Tastes(signals, funds.take(rows))
        baselines = {
            "factor_model": tastes.preference(startups)["preference"],
            "matrix_factorization": (tastes.held > 0) @ factors @ factors[: len(startups)].T,
            "popularity": popularity,
        }
        for method, scores in baselines.items():
            row, column = best_cells(np.where(tastes.holds(startups), -np.inf, scores), LENGTH)
            picks[method].append(_numbered(rows[row], column))
    return {method: pl.concat(frames) for method, frames in picks.items()}


def _numbered(fund: np.ndarray, company: np.ndarray) -> pl.DataFrame:
    return pl.DataFrame({"fund": fund, "company": company}).with_columns(rank=pl.col("fund").cum_count().over("fund"))


def _with_interval(count: int, statistic: Callable[[np.ndarray], float]) -> tuple[float, float, float]:
    """A statistic of weighted items, and its 95% interval by the Bayesian bootstrap."""
    random = np.random.default_rng(0)
    low, high = np.quantile([statistic(random.exponential(size=count)) for _ in range(RESAMPLES)], [0.025, 0.975])
    return statistic(np.ones(count)), low, high


def _weighted_mean(values: np.ndarray, weights: np.ndarray) -> float:
    return _ratio(weights @ values, weights.sum())


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else 0.0


def _sample(rows: np.ndarray) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(rows)[:MOST_INVESTORS])


def _table(figures: list[tuple], task: str, market: Market, investors: int) -> pl.DataFrame:
    return pl.DataFrame(figures, COLUMNS, orient="row").with_columns(
        pl.col("value", "low", "high").round(4), task=pl.lit(task), made_on=market.day, investors=investors
    )
