"""Gibbs sampler for the latent factor model of Zhong, Liu, Zhong and Xiong (2018).

    log y_ij ~ N(d_ij (u_i·v̂_j + β_i·z_j), 1/α),    v̂_j = v_j + γ · mean of c_s over the categories s of j

Given the rest, the mean is linear in each of (u_i, β_i), v_j and c_s, so each conditional is that of a Bayesian linear
regression: with rows x, targets t and prior N(m, Λ⁻¹), the precision is Λ + α Σ x x' and the mean solves
(Λ + α Σ x x') w = Λ m + α Σ t x. The target is log y less the other terms, and x is:

    (u_i, β_i)    d_ij (v̂_j, z_j)
    v_j           d_ij u_i
    c_s           γ d_ij u_i / |categories of j|      (the paper's equation 22 loses this γ)
"""

from dataclasses import dataclass

import numba
import numpy as np
from scipy import linalg, stats

REAL = np.float32


@dataclass(frozen=True)
class Pairs:
    """Observed investor-company pairs."""

    investor: np.ndarray
    company: np.ndarray
    log_y: np.ndarray
    closeness: np.ndarray


@dataclass(frozen=True)
class Profiles:
    traits: np.ndarray  # a row an investor; the prior mean of its (u, β) is linear in them
    z: np.ndarray  # a row a company
    categories: np.ndarray  # a row a company and a column a facet (sector, region...); -1 where unknown
    category_count: int


@dataclass(frozen=True)
class Groups:
    """The pairs that bear on each vector: those of vector g are `order[starts[g]:starts[g + 1]]`."""

    order: np.ndarray
    starts: np.ndarray

    @classmethod
    def by(cls, key: np.ndarray, count: int) -> "Groups":
        order = np.argsort(key, kind="stable")
        return cls(order, np.searchsorted(key[order], np.arange(count + 1)))


class Sampler:
    """One chain. `tastes` holds (u_i, β_i), which are drawn together because that mixes faster."""

    def __init__(self, profiles: Profiles, rank: int, alpha: float, gamma: float, seed: int = 0) -> None:
        self.profiles, self.rank, self.alpha, self.gamma = profiles, rank, alpha, gamma
        self.random = np.random.default_rng(seed)
        self.tastes = 0.1 * self._noise((len(profiles.traits), rank + profiles.z.shape[1]))
        self.v = 0.1 * self._noise((len(profiles.z), rank))
        self.c = 0.1 * self._noise((profiles.category_count, rank))
        self.trait_effects = np.zeros((profiles.traits.shape[1], self.tastes.shape[1]), REAL)
        self.taste_mean, self.taste_precision = np.zeros(self.tastes.shape[1]), np.eye(self.tastes.shape[1])

    def observe(self, pairs: Pairs) -> None:
        self.pairs = pairs
        self.by_investor = Groups.by(pairs.investor, len(self.tastes))
        self.by_company = Groups.by(pairs.company, len(self.v))
        # A company has one category in each facet, so a facet's categories are independent given the rest.
        self.facets = []
        for facet in self.profiles.categories.T:
            members = np.unique(facet[facet >= 0])
            position = np.where(facet >= 0, np.searchsorted(members, facet), -1)
            self.facets.append((members, Groups.by(position[pairs.company], len(members))))
        self.category_weight = pairs.closeness * self.gamma * _shares(self.profiles.categories)[pairs.company]
        fitted = pair_products(self.tastes, self.appeal(), pairs.investor, pairs.company)
        self.residual = pairs.log_y - pairs.closeness * fitted

    def appeal(self) -> np.ndarray:
        return appeal(self.v, self.c, self.profiles.categories, self.profiles.z, self.gamma)

    def sweep(self) -> None:
        pairs = self.pairs
        prior = self._draw_taste_prior()
        self._draw(self.tastes, self.by_investor, self.appeal(), pairs.company, pairs.closeness, *prior)
        u = np.ascontiguousarray(self.tastes[:, : self.rank])
        self._draw(self.v, self.by_company, u, pairs.investor, pairs.closeness, *self._draw_hyperparameters(self.v))
        prior = self._draw_hyperparameters(self.c)
        for members, groups in self.facets:
            vectors = self.c[members]
            self._draw(vectors, groups, u, pairs.investor, self.category_weight, *prior)
            self.c[members] = vectors

    def _draw(
        self,
        vectors: np.ndarray,
        groups: Groups,
        design: np.ndarray,
        partner: np.ndarray,
        weight: np.ndarray,
        mean: np.ndarray,
        precision: np.ndarray,
    ) -> None:
        noise = self._noise(vectors.shape)
        regress(vectors, groups, design, partner, weight, self.residual, mean, precision, self.alpha, noise)

    def _draw_hyperparameters(self, vectors: np.ndarray, *centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The Normal-Wishart posterior, from the usual prior: mean 0, strength 2, identity scale, `size` degrees.

        `centred` vectors share the precision, but their mean is known to be zero.
        """
        count, size = vectors.shape
        rows = np.vstack([vectors, *centred], dtype=float)
        centre = vectors.sum(axis=0, dtype=float) / (count + 2)
        scatter = np.eye(size) + rows.T @ rows - (count + 2) * np.outer(centre, centre)
        precision = stats.wishart.rvs(size + len(rows), np.linalg.inv(scatter), random_state=self.random)
        return centre + self._correlated(precision, 1)[0] / np.sqrt(count + 2), precision

    def _draw_taste_prior(self) -> tuple[np.ndarray, np.ndarray]:
        """Tastes are N(μ + traits · effects, Λ⁻¹), and each trait's effect is N(0, Λ⁻¹)."""
        traits = self.profiles.traits
        own = self.tastes - traits @ self.trait_effects
        self.taste_mean, self.taste_precision = self._draw_hyperparameters(own, self.trait_effects)
        gram = traits.T @ traits + np.eye(traits.shape[1])
        spread = np.linalg.cholesky(gram) @ self._correlated(self.taste_precision, len(gram))
        self.trait_effects = np.linalg.solve(gram, traits.T @ (self.tastes - self.taste_mean) + spread).astype(REAL)
        return self.taste_mean + traits @ self.trait_effects, self.taste_precision

    def _correlated(self, precision: np.ndarray, count: int) -> np.ndarray:
        white = self.random.standard_normal((len(precision), count))
        return linalg.solve_triangular(linalg.cholesky(precision), white).T

    def _noise(self, shape: tuple[int, ...]) -> np.ndarray:
        return self.random.standard_normal(shape, dtype=REAL)


def appeal(v: np.ndarray, c: np.ndarray, categories: np.ndarray, z: np.ndarray, gamma: float) -> np.ndarray:
    """(v̂_j, z_j) for each company. Its product with a taste is the pair's score, before closeness."""
    padded = np.vstack([c, np.zeros((1, v.shape[1]), REAL)])  # so that -1 picks zeros
    total = sum(padded[facet] for facet in categories.T)
    return np.hstack([v + gamma * _shares(categories)[:, None] * total, z], dtype=REAL)


def regress(
    vectors: np.ndarray,
    groups: Groups,
    design: np.ndarray,
    partner: np.ndarray,
    weight: np.ndarray,
    residual: np.ndarray,
    mean: np.ndarray,
    precision: np.ndarray,
    alpha: float,
    noise: np.ndarray,
) -> None:
    """Redraw each vector from its conditional, and keep `residual` true. With zero noise it gives the posterior mean.

    Pair p has the row `weight[p] * design[partner[p]]`.
    """
    pull = np.broadcast_to(mean @ precision / alpha, vectors.shape).astype(REAL, order="C")
    ridge, scaled = (precision / alpha).astype(REAL, order="C"), noise * REAL(alpha**-0.5)
    _regress(vectors, groups.order, groups.starts, design, partner, weight, residual, pull, ridge, scaled)


def _shares(categories: np.ndarray) -> np.ndarray:
    return 1 / np.maximum((categories >= 0).sum(axis=1), 1).astype(REAL)


@numba.njit(cache=True, fastmath=True, nogil=True)
def pair_products(left: np.ndarray, right: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    products = np.zeros(len(rows), REAL)
    for p in range(len(rows)):
        for k in range(left.shape[1]):
            products[p] += left[rows[p], k] * right[columns[p], k]
    return products


@numba.njit(cache=True, fastmath=True, nogil=True)
def _regress(
    vectors: np.ndarray,
    order: np.ndarray,
    starts: np.ndarray,
    design: np.ndarray,
    partner: np.ndarray,
    weight: np.ndarray,
    residual: np.ndarray,
    pull: np.ndarray,
    ridge: np.ndarray,
    noise: np.ndarray,
) -> None:
    size = vectors.shape[1]
    gram, step = np.empty((size, size), REAL), np.empty(size, REAL)
    for g in range(len(vectors)):
        pairs, vector = order[starts[g] : starts[g + 1]], vectors[g]
        # Solving for the step from the current vector lets the residual stand in for the target.
        for k in range(size):
            step[k] = pull[g, k] - _dot(ridge[k], vector, size)
        x = np.empty((len(pairs), size), REAL)
        for n in range(len(pairs)):
            row, scale, error = design[partner[pairs[n]]], weight[pairs[n]], residual[pairs[n]]
            for k in range(size):
                x[n, k] = scale * row[k]
                step[k] += scale * error * row[k]
        if len(pairs):
            np.dot(x.T, x, gram)
        else:
            gram[:] = 0
        _solve(gram, ridge, step, noise[g])
        for n in range(len(pairs)):
            residual[pairs[n]] -= _dot(x[n], step, size)
        for k in range(size):
            vector[k] += step[k]


@numba.njit(cache=True, fastmath=True)
def _solve(gram: np.ndarray, ridge: np.ndarray, b: np.ndarray, noise: np.ndarray) -> None:
    """With gram + ridge = L L', set b to L'⁻¹ (L⁻¹ b + noise). At this size LAPACK's call costs more than the sums."""
    size = len(b)
    for j in range(size):
        pivot = np.sqrt(gram[j, j] + ridge[j, j] - _dot(gram[j], gram[j], j))
        gram[j, j] = pivot
        for i in range(j + 1, size):
            gram[i, j] = (gram[i, j] + ridge[i, j] - _dot(gram[i], gram[j], j)) / pivot
        b[j] = (b[j] - _dot(gram[j], b, j)) / pivot
    for j in range(size):
        b[j] += noise[j]
    for j in range(size - 1, -1, -1):
        b[j] /= gram[j, j]
        for k in range(j):
            b[k] -= gram[j, k] * b[j]


@numba.njit(cache=True, fastmath=True)
def _dot(left: np.ndarray, right: np.ndarray, count: int) -> np.float32:
    total = REAL(0)
    for k in range(count):
        total += left[k] * right[k]
    return total
