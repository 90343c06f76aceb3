"""What goes with what, as investors' holdings show it: startups with startups, and sectors or regions with others."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from startup_assets.investors.gibbs import REAL
from startup_assets.investors.market import Market

DIRECTIONS = 64
PRIOR_HOLDINGS = 6  # an investor's shares shrink towards the market's as if by this many more holdings
PRIOR_LINKS = 0.3  # and a rare sector's or region's kin do likewise


@dataclass(frozen=True)
class Kindred:
    """For each sector or region, how those who hold it spread their holdings over all of them."""

    together: sparse.csr_array
    usual: np.ndarray

    @classmethod
    def of(cls, held: sparse.csr_array, usual: np.ndarray) -> "Kindred":
        return cls((held.T @ (held / (held.sum(axis=1)[:, None] + PRIOR_HOLDINGS))).tocsr(), usual)

    def lift(self, shares: np.ndarray) -> np.ndarray:
        """Each row of shares spread over its kin, relative to the market's shares spread likewise."""
        return self._spread(shares) / self._spread(self.usual[None])

    def _spread(self, shares: np.ndarray) -> np.ndarray:
        scaled = shares / (self.together.sum(axis=1) + PRIOR_LINKS)
        return scaled @ self.together + PRIOR_LINKS * scaled.sum(axis=1, keepdims=True) * self.usual


def company_directions(market: Market) -> np.ndarray:
    """A unit vector a company. Two point alike if their backers, sector and region tend to go together."""
    backers, count = market.backers, len(market.companies)
    links = [(backers / np.sqrt(backers.sum(axis=1) + 2)[:, None] / np.sqrt(backers.sum(axis=0) + 1)).T]
    for facet in ("sector", "region"):
        codes = market.codes[facet]
        known = np.flatnonzero(codes >= 0)
        weights = 0.5 / np.sqrt(np.bincount(codes[known])[codes[known]] + 5)
        links.append(sparse.csr_array((weights, (known, codes[known])), shape=(count, len(market.labels[facet]))))
    matrix = sparse.hstack(links, format="csr", dtype=REAL)
    _, strengths, basis = randomized_svd(matrix, min(DIRECTIONS, *matrix.shape), random_state=0)
    return unit(matrix @ basis.T * strengths)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1; those that hold only rounding errors stay near 0."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-4)
