"""Allocations as tables."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from startup_assets.investors.allocation import Assets, Limits, allocate, frontier


def with_returns(shortlists: pl.DataFrame, returns: pl.DataFrame) -> pl.DataFrame:
    return shortlists.join(returns, on="company_id", how="left", maintain_order="left")


def portfolios(shortlists: pl.DataFrame, limits: Limits) -> pl.DataFrame:
    """Add `weight` and `amount` to shortlists, which have their returns and come one investor after another."""
    sizes = shortlists["investor_id"].rle().struct["len"].to_numpy()
    weights = [allocate(assets, limits) for assets in _assets(shortlists, sizes)]
    return _with_weights(shortlists, np.concatenate([[], *weights]), limits)


def portfolio_and_frontier(shortlist: pl.DataFrame, limits: Limits) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One shortlist with `weight` and `amount`, and the rows of its efficient frontier."""
    [assets] = _assets(shortlist, np.array([len(shortlist)]))
    allocations = frontier(assets, limits)
    rows = [
        (aversion, *np.round(assets.outlook(weights), 5), int((weights > 0).sum()), aversion == limits.risk_aversion)
        for aversion, weights in allocations.items()
    ]
    names = ["risk_aversion", "proxy_multiple", "proxy_risk", "holdings", "is_chosen"]
    return _with_weights(shortlist, allocations[limits.risk_aversion], limits), pl.DataFrame(rows, names, orient="row")


def _with_weights(shortlists: pl.DataFrame, weights: np.ndarray, limits: Limits) -> pl.DataFrame:
    return shortlists.with_columns(weight=weights, amount=(weights * limits.budget).round(2))


def _assets(shortlists: pl.DataFrame, sizes: np.ndarray) -> Iterator[Assets]:
    codes = pl.col("sector", "stage").rank("dense").cast(pl.Int64).fill_null(-1)
    columns = [column.to_numpy() for column in shortlists.select("proxy_multiple", "proxy_risk", codes)]
    for end, size in zip(sizes.cumsum(), sizes, strict=True):
        yield Assets(*(column[end - size : end] for column in columns))
