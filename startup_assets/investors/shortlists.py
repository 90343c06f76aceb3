"""Each investor's best startups, and each startup's likeliest investors, at a bounded cost for each."""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from startup_assets.investors.market import Funds, top
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.reasons import explain
from startup_assets.investors.signals import Block, Signals, Tastes, in_blocks, split_weights
from startup_assets.threads import in_threads

LENGTH, CANDIDATES, STARTUP_POOL = 100, 400, 15_000
NEXT_INVESTORS, INVESTOR_CANDIDATES, INVESTOR_POOL = 5, 12, 1000

Telling = Callable[[np.ndarray, Block, pl.DataFrame], pl.DataFrame]


def ranked(
    signals: Signals, ranker: Ranker, funds: Funds, tell: Telling, allowed: np.ndarray | None = None
) -> pl.DataFrame:
    """What `tell` makes of each block of funds: their rows, signals and picks (row, column, rank, score)."""
    pool = np.arange(signals.market.open_count) if allowed is None else allowed
    pool = pool[top(np.nan_to_num(signals.of_startups[pool]) @ split_weights(ranker.weights)[2], STARTUP_POOL)]

    def of_block(rows: np.ndarray) -> pl.DataFrame:
        block = Tastes(signals, funds.take(rows)).against(pool)
        row, column = best_cells(_retrieval_scores(block, ranker), CANDIDATES)
        return tell(rows, block, _best(block, ranker, row, column, per="row", count=LENGTH))

    return _joined(of_block, in_blocks(np.arange(len(funds)), len(pool)))


def shortlists(signals: Signals, ranker: Ranker, funds: Funds, allowed: np.ndarray | None = None) -> pl.DataFrame:
    """Each fund's top 100 of the startups, or of those `allowed`, that it does not hold, with the reasons."""
    startups = signals.market.startups.select("company_id", "name", "sector", "stage", "region")

    def with_reasons(rows: np.ndarray, block: Block, picks: pl.DataFrame) -> pl.DataFrame:
        investors = funds.profiles.select("investor_id", investor_name="name")[rows[picks["row"]]]
        parts = [investors, picks.select("rank", "score"), startups[block.startups[picks["column"]]]]
        return pl.concat([*parts, explain(block, picks)], how="horizontal")

    return ranked(signals, ranker, funds, with_reasons, allowed)


def next_investors(signals: Signals, ranker: Ranker) -> pl.DataFrame:
    """Each startup's likeliest new investors, among the most active."""
    market, everyone = signals.market, signals.market.investors
    activity = np.bincount(everyone.holdings["fund"], everyone.recency)
    tastes = Tastes(signals, everyone.take(top(activity, INVESTOR_POOL)))

    def of_block(startups: np.ndarray) -> pl.DataFrame:
        block = tastes.against(startups)
        column, row = best_cells(np.ascontiguousarray(_retrieval_scores(block, ranker).T), INVESTOR_CANDIDATES)
        picks = _best(block, ranker, row, column, per="column", count=NEXT_INVESTORS)
        investors = tastes.funds.profiles.select("investor_id", investor_name="name")[picks["row"]]
        company_ids = market.startups["company_id"].gather(startups[picks["column"]])
        return investors.with_columns(company_ids, picks["rank"], picks["score"])

    return _joined(of_block, in_blocks(np.arange(market.open_count), len(tastes.funds)))


def _joined(of_block: Callable[[np.ndarray], pl.DataFrame], blocks: Iterator[np.ndarray]) -> pl.DataFrame:
    # The first block alone computes the signals that all of them share.
    return pl.concat([of_block(next(blocks)), *in_threads(of_block, blocks)])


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
