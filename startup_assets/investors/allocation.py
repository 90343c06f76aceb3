"""Mean-variance allocation over a shortlist."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import piqp

from startup_assets.errors import FundcastError

# Assumed, since outcomes without valuations cannot show them: the correlation that any two startups have, and what a
# shared sector and a shared stage add to it.
MARKET_CORRELATION, SECTOR_CORRELATION, STAGE_CORRELATION = 0.05, 0.15, 0.10
DEFAULT_LARGEST_SHARE = 0.08
FRONTIER_AVERSIONS = (0.0, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0)
TOLERANCE = 1e-9
DUST = 1e-6  # an interior-point solver never returns an exact zero


class UnmetConstraints(FundcastError):
    """No allocation meets the limits; the message names them."""


@dataclass(frozen=True)
class Limits:
    budget: float
    risk_aversion: float
    min_cheque: float = 0.0
    max_cheque: float | None = None
    sector_cap: float = 1.0


@dataclass(frozen=True)
class Assets:
    """A shortlist's expected multiples and risks. Sectors and stages are codes; -1, unknown, is like no other."""

    multiple: np.ndarray
    risk: np.ndarray
    sector: np.ndarray
    stage: np.ndarray

    @cached_property
    def covariance(self) -> np.ndarray:
        correlation = (
            MARKET_CORRELATION + SECTOR_CORRELATION * _same(self.sector) + STAGE_CORRELATION * _same(self.stage)
        )
        np.fill_diagonal(correlation, 1)
        return correlation * np.outer(self.risk, self.risk)

    @cached_property
    def cap_groups(self) -> np.ndarray:
        return np.unique(np.where(self.sector < 0, -1 - np.arange(len(self.sector)), self.sector), return_inverse=True)[
            1
        ]

    def outlook(self, weights: np.ndarray) -> tuple[float, float]:
        """The expected multiple of a portfolio, and its standard deviation."""
        return float(weights @ self.multiple), float(np.sqrt(weights @ self.covariance @ weights))


def allocate(assets: Assets, limits: Limits) -> np.ndarray:
    """Weights that sum to 1 and maximize the expected multiple less half the risk aversion times the variance."""
    count = len(assets.multiple)
    if count == 0:
        raise UnmetConstraints("no startup is left on the shortlist")
    smallest = limits.min_cheque / limits.budget
    largest = _largest_share(assets, limits)
    order = np.arange(count)
    _choose(assets, limits, largest, order, keen=0)  # raises unless some choice of startups meets the limits
    weights = _solve(assets, limits, order, 0.0, largest)
    if not ((weights > DUST) & (weights < smallest)).any():
        return _tidy(weights, largest)
    # "Nothing, or at least the smallest cheque" is not convex: pick startups from the relaxed answer, and solve again.
    order = np.lexsort((-assets.multiple, -weights.round(6)))
    chosen = _choose(assets, limits, largest, order, keen=int((weights >= smallest / 2).sum()))
    return _tidy(_solve(assets, limits, chosen, smallest, largest), largest)


def frontier(assets: Assets, limits: Limits) -> dict[float, np.ndarray]:
    """The allocation at each of a range of risk aversions, with the fund's own among them."""
    aversions = sorted({*FRONTIER_AVERSIONS, limits.risk_aversion})
    return {aversion: allocate(assets, replace(limits, risk_aversion=aversion)) for aversion in aversions}


def _same(codes: np.ndarray) -> np.ndarray:
    return (codes[:, None] == codes) & (codes >= 0)


def _tidy(weights: np.ndarray, largest: float) -> np.ndarray:
    return np.where(weights > DUST, np.minimum(weights, largest), 0).round(8)


def _largest_share(assets: Assets, limits: Limits) -> float:
    """The user's limit. Without one, the default, raised as far as the other limits need."""
    if limits.max_cheque is not None:
        return min(limits.max_cheque / limits.budget, 1.0)
    sizes = np.bincount(assets.cap_groups)
    smallest = limits.min_cheque / limits.budget
    share = max(DEFAULT_LARGEST_SHARE, 2 * smallest)
    while share < 1 and np.minimum(sizes * share, limits.sector_cap).sum() < 1:
        share *= 1.5
    return min(share, 1.0)


def _choose(assets: Assets, limits: Limits, largest: float, order: np.ndarray, keen: int) -> np.ndarray:
    """Startups that can share the budget within the limits: the first `keen` of `order`, or as near as can be."""
    smallest, cap = limits.min_cheque / limits.budget, limits.sector_cap
    if smallest > min(largest, cap) + TOLERANCE:
        raise UnmetConstraints(_explain(assets, limits, largest))
    groups = assets.cap_groups[order]
    place = np.tril(groups[:, None] == groups, -1).sum(axis=1)  # how many of its sector come before it
    room = np.clip(cap - place * largest, 0, largest)  # how much more of the budget it lets us place
    fits = (place + 1) * smallest <= cap + TOLERANCE
    most = int((1 + TOLERANCE) / smallest) if smallest else len(order)
    by_merit, by_room = np.flatnonzero(fits), np.flatnonzero(fits)[np.argsort(-room[fits], kind="stable")]
    for picks in (by_merit[:most], by_room[:most]):
        enough = np.flatnonzero(room[picks].cumsum() >= 1 - TOLERANCE)
        if len(enough):
            return order[picks[: max(enough[0] + 1, keen)]]
    raise UnmetConstraints(_explain(assets, limits, largest))


def _explain(assets: Assets, limits: Limits, largest: float) -> str:
    budget, count = f"the budget (${limits.budget:,.0f})", len(assets.multiple)
    least, most = f"min_cheque (${limits.min_cheque:,.0f})", f"max_cheque (${largest * limits.budget:,.0f})"
    cap, sizes = f"sector_cap ({limits.sector_cap:.0%})", np.bincount(assets.cap_groups)
    smallest = limits.min_cheque / limits.budget
    if smallest > 1:
        return f"{least} is more than {budget}"
    if smallest > largest:
        return f"{least} is more than {most}"
    if smallest > limits.sector_cap:
        return f"{least} is more than {cap} of {budget}"
    if count * largest < 1 - TOLERANCE:
        return f"{most} for each of the {count} startups on the shortlist cannot place {budget}"
    if len(sizes) * limits.sector_cap < 1 - TOLERANCE:
        return f"{cap} cannot place {budget}: the number of sectors on the shortlist is {len(sizes)}"
    if np.minimum(sizes * largest, limits.sector_cap).sum() < 1 - TOLERANCE:
        return f"{cap} and {most} together cannot place {budget} in the {count} startups on the shortlist"
    within = f" within {cap}" if limits.sector_cap < 1 else ""
    return f"no number of cheques between {least} and {most} adds up to {budget}{within}"


def _solve(assets: Assets, limits: Limits, chosen: np.ndarray, smallest: float, largest: float) -> np.ndarray:
    count, groups = len(chosen), assets.cap_groups[chosen]
    caps = {}
    if limits.sector_cap < 1:
        members = np.unique(groups)[:, None] == groups
        caps = {"G": np.asfortranarray(members, float), "h_u": np.full(len(members), limits.sector_cap)}
    solver = piqp.DenseSolver()
    solver.setup(
        P=np.asfortranarray(limits.risk_aversion * assets.covariance[np.ix_(chosen, chosen)]),
        c=-assets.multiple[chosen],
        A=np.ones((1, count), order="F"),
        b=np.ones(1),
        x_l=np.full(count, smallest),
        x_u=np.full(count, largest),
        **caps,
    )
    if (status := solver.solve()) != piqp.PIQP_SOLVED:
        raise UnmetConstraints(f"the solver found no allocation within the limits ({status.name})")
    weights = np.zeros(len(assets.multiple))
    weights[chosen] = solver.result.x
    return weights
