"""The investors group on the export: a Gibbs sweep against ALS, and ranking against the bare model on every pair."""

import sys
from datetime import date

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from benchmarks.measuring import FUNDCAST, command, export_store, judge, print_table, timed
from startup_assets.investors import fund, preferences
from startup_assets.investors.market import Market
from startup_assets.investors.preferences import Preferences
from startup_assets.investors.ranker import Ranker
from startup_assets.investors.signals import Signals, Tastes, in_blocks
from startup_assets.store import Partition, building

DAY = date(2012, 8, 31)
SWEEPS = 5
STEPS = ("startup_returns", "recommendations", "portfolios")
REBUILD = f"""
from datetime import date
from startup_assets.store import Store, building
for name in {STEPS}:
    building.build(Store.open().partition(date.fromisoformat("{DAY}")), name)
"""


def sweeps(market: Market) -> list[dict[str, object]]:
    """Both on one thread, and on the same pairs: `implicit` takes the sampled passes as negative confidences."""
    funds = preferences.active(market)
    sampler = preferences.sampler_for(market, funds)
    pairs = preferences.observations(market, funds, sampler.random)
    sampler.observe(pairs)
    confidence = np.where(pairs.log_y > 0, 10 * np.exp(pairs.log_y), -1)
    matrix = sparse.csr_matrix((confidence, (pairs.investor, pairs.company)), (len(funds), market.open_count), "f4")
    with threadpool_limits(1):
        als = AlternatingLeastSquares(preferences.RANK, use_cg=False, iterations=SWEEPS, num_threads=1, random_state=0)
        _, als_seconds = timed(lambda: als.fit(matrix, show_progress=False), repeats=3)
        _, seconds = timed(lambda: [sampler.sweep() for _ in range(SWEEPS)], repeats=3)
    return [
        {"sweep": name, "pairs": len(confidence), "ms": 1000 * taken / SWEEPS, "ratio": taken / als_seconds}
        for name, taken in (("exact ALS of implicit", als_seconds), ("Gibbs", seconds))
    ]


def ranking(partition: Partition, market: Market) -> list[dict[str, object]]:
    """The bare model is timed on its `predict` alone, with its inputs laid out beforehand."""
    _, seconds = timed(lambda: [building.build(partition, name) for name in STEPS])
    signals = Signals(
        market.with_forecast(partition.read("forecast")), Preferences.load(partition.file(fund.PREFERENCES_FILE))
    )
    trees = Ranker.load(partition.file(fund.RANKER_FILE)).trees
    startups, bare_seconds = np.arange(market.open_count), 0.0
    for rows in in_blocks(market.covered(), len(startups)):
        block = Tastes(signals, market.investors.take(rows)).against(startups)
        inputs = block.inputs(*np.indices(block.is_held.shape).reshape(2, -1))
        bare_seconds += timed(lambda inputs=inputs: trees.predict(inputs))[1]
    return [
        {"work": name, "pairs": len(market.covered()) * len(startups), "seconds": taken, "ratio": taken / bare_seconds}
        for name, taken in (("bare trees on every pair", bare_seconds), ("ranked, explained, allocated", seconds))
    ]


def main() -> None:
    with export_store() as store:
        command(store, *FUNDCAST, "run", "investors", "--date", DAY)
        partition = store.partition(DAY)
        market = Market.on(partition, DAY)
        swept, ranked = sweeps(market), ranking(partition, market)
        print_table(f"One sweep at rank {preferences.RANK}", swept)
        print_table(f"{len(market.covered()):,} investors, once fitted", ranked)
        judge("a Gibbs sweep over an ALS sweep", swept[-1]["ratio"], at_most=2)
        judge("ranking over the bare trees", ranked[-1]["ratio"], at_most=2)
        print(f"Peak memory of that work: {command(store, sys.executable, '-c', REBUILD).peak_mb:,} MB")


if __name__ == "__main__":
    main()
