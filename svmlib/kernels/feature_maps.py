"""Explicit feature maps Φ, whose inner products Φ(x)ᵀΦ(z) are the kernels."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Matrix, Rows, dense, squared_norms
from svmlib.inputs import as_count, as_number, as_rows
from svmlib.kernels.monomials import Degree, degrees, monomial_values, polynomial_weights
from svmlib.kernels.standard import Polynomial, as_pair
from svmlib.kernels.traits import Traits

MOST_ENTRIES = 100_000_000
MOST_FEATURES = 1_000_000


def feature_count(dimension: int, degree: int) -> int:
    """How many monomials in `dimension` variables have at most this degree."""
    return math.comb(dimension + degree, degree)


def quadratic_features(X: ArrayLike) -> Matrix:
    """The full second-order map (1, [x]₁, …, [x]_d, [x]₁[x]₁, [x]₁[x]₂, …, [x]_d [x]_d).

    Its inner product is 1 + xᵀz + (xᵀz)².
    """
    points = as_rows(X)
    N, d = points.shape
    _require_room(N, 1 + d + d * d)
    points = dense(points)
    products = (points[:, :, None] * points[:, None, :]).reshape(N, d * d)
    return np.hstack([np.ones((N, 1)), points, products])


def polynomial_features(X: ArrayLike, kernel: Polynomial) -> Matrix:
    """The feature map of a polynomial kernel: weighted monomials, lowest degree first."""
    points = as_rows(X)
    table = _monomials(points, kernel.degree)
    values = np.vstack(monomial_values(dense(points).T, table))
    return values.T * np.concatenate(polynomial_weights(kernel, table))


def gaussian_features(X: ArrayLike, gamma: float, order: int) -> Matrix:
    """The Gaussian kernel's infinite feature map, cut off after monomials of degree `order`.

    In one dimension, entry k is exp(−γx²) √((2γ)ᵏ / k!) xᵏ.
    Above order 200, γ‖x‖² may be at most 700.
    """
    points = as_rows(X) * math.sqrt(2 * as_number(gamma, "gamma"))
    table = _monomials(points, as_count(order, "order", least=0))
    decay = squared_norms(points) / 2
    _require_first_term(decay, order)
    columns, values = dense(points).T, [np.exp(-decay)[None]]
    for parent, column, power in table:
        values.append(values[-1][parent] * columns[column] / np.sqrt(power)[:, None])
    return np.vstack(values).T


@dataclass(frozen=True)
class TruncatedGaussian:
    """The kernel of `gaussian_features`: exp(−γ‖x‖²) exp(−γ‖z‖²) Σ (2γ xᵀz)ᵏ / k!, k ≤ order."""

    gamma: float
    order: int
    traits = Traits(valid=True, irrational=True)

    def __post_init__(self) -> None:
        as_number(self.gamma, "gamma")
        object.__setattr__(self, "order", as_count(self.order, "order", least=0))

    def __call__(self, X: Rows, Z: Rows) -> Matrix:
        X, Z = as_pair(X, Z)
        gamma = float(self.gamma)
        exponent = 2 * gamma * dense(X @ Z.T)
        decay = gamma * (squared_norms(X)[:, None] + squared_norms(Z))
        _require_first_term(decay, self.order)
        term = np.exp(-decay)
        total = term.copy()
        for k in range(1, self.order + 1):
            term *= exponent / k
            total += term
        return total


def truncation_bound(gamma: float, order: int, radius: float) -> float:
    """The most by which the truncated Gaussian kernel errs for ‖x‖, ‖z‖ ≤ radius.

    By Taylor's theorem it is (2γR²)^(order + 1) / (order + 1)!.
    """
    reach = 2 * as_number(gamma, "gamma") * as_number(radius, "radius", zero=True) ** 2
    return math.prod(reach / k for k in range(1, as_count(order, "order", least=0) + 2))


def _monomials(X: Rows, highest: int) -> list[Degree]:
    N, d = X.shape
    _require_room(N, feature_count(d, highest))
    return list(degrees(d, highest))


def _require_room(rows: int, features: int) -> None:
    if features > MOST_FEATURES or rows * features > MOST_ENTRIES:
        raise ValueError(
            f"This map has {features:,} features for each of {rows:,} rows; the limit is "
            f"{MOST_FEATURES:,} features and {MOST_ENTRIES:,} entries. Use the kernel instead."
        )


def _require_first_term(decay: Matrix, order: int) -> None:
    """Each term grows from exp(−decay). If that underflows, only a short series stays near zero."""
    if order > 200 and decay.max(initial=0) > 700:
        raise ValueError(
            "These points are too far from zero for a series of order above 200: its first term "
            "underflows. Centre the points, or lower gamma."
        )
