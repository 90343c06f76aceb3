"""Each investor's best startups, and each startup's likeliest investors, at a bounded cost for each."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from startup_assets.investors.market import Funds, top
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.reasons import explain
from startup_assets.investors.signals import Block, Signals, Tastes, in_blocks, split_weights

LENGTH, CANDIDATES, STARTUP_POOL = 100, 400, 15_000
NEXT_INVESTORS, INVESTOR_CANDIDATES, INVESTOR_POOL = 5, 12, 1000


def ranked(
    signals: Signals, ranker: Ranker, funds: Funds, allowed: np.ndarray | None = None
) -> Iterator[tuple[np.ndarray, Block, pl.DataFrame]]:
    """For each block of funds: their rows, their signals, and their picks (row, column, rank, score)."""
    pool = np.arange(signals.market.open_count) if allowed is None else allowed
    pool = pool[top(np.nan_to_num(signals.of_startups[pool]) @ split_weights(ranker.weights)[2], STARTUP_POOL)]
    for rows in in_blocks(np.arange(len(funds)), len(pool)):
        block = Tastes(signals, funds.take(rows)).against(pool)
        row, column = best_cells(_retrieval_scores(block, ranker), CANDIDATES)
        yield rows, block, _best(block, ranker, row, column, per="row", count=LENGTH)


def shortlists(signals: Signals, ranker: Ranker, funds: Funds, allowed: np.ndarray | None = None) -> pl.DataFrame:
    """Each fund's top 100 of the startups, or of those `allowed`, that it does not hold, with the reasons."""
    frames = []
    for rows, block, picks in ranked(signals, ranker, funds, allowed):
        investors = funds.profiles.select("investor_id", investor_name="name")[rows[picks["row"]]]
        startups = signals.market.startups.select("company_id", "name", "sector", "stage", "region")
        parts = [investors, picks.select("rank", "score"), startups[block.startups[picks["column"]]]]
        frames.append(pl.concat([*parts, explain(block, picks)], how="horizontal"))
    return pl.concat(frames)


def next_investors(signals: Signals, ranker: Ranker) -> pl.DataFrame:
    """Each startup's likeliest new investors, among the most active."""
    market, everyone = signals.market, signals.market.investors
    activity = np.bincount(everyone.holdings["fund"], everyone.recency)
    tastes = Tastes(signals, everyone.take(top(activity, INVESTOR_POOL)))
    frames = []
    for startups in in_blocks(np.arange(market.open_count), len(tastes.funds)):
        block = tastes.against(startups)
        column, row = best_cells(np.ascontiguousarray(_retrieval_scores(block, ranker).T), INVESTOR_CANDIDATES)
        picks = _best(block, ranker, row, column, per="column", count=NEXT_INVESTORS)
        investors = tastes.funds.profiles.select("investor_id", investor_name="name")[picks["row"]]
        company_ids = market.startups["company_id"].gather(startups[picks["column"]])
        frames.append(investors.with_columns(company_ids, picks["rank"], picks["score"]))
    return pl.concat(frames)


def best_cells(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of each row's highest finite scores. Of equal scores, the earlier column wins."""
    count = min(count, scores.shape[1])
    cutoff = np.partition(scores, -count, axis=1)[:, [-count]]
    row, column = np.nonzero((scores >= cutoff) & (scores > -np.inf))
    order = np.lexsort((-scores[row, column], row))
    kept = order[np.arange(len(row)) - np.searchsorted(row, row) < count]
    return row[kept], column[kept]


def _retrieval_scores(block: Block, ranker: Ranker) -> np.ndarray:
    return np.where(block.is_held, -np.inf, block.weighted_sum(ranker.weights))


def _best(block: Block, ranker: Ranker, row: np.ndarray, column: np.ndarray, per: str, count: int) -> pl.DataFrame:
    scored = pl.DataFrame({"row": row, "column": column, "score": ranker.chances(block.inputs(row, column))})
    return (
        scored.with_columns(pl.col("score").round_sig_figs(5))
        .sort(per, -pl.col("score"), "row", "column")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over(per))
        .filter(pl.col("rank") <= count)
    )
