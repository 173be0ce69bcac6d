"""The monomials in a row's entries, a degree at a time: x₀, x₁, then x₀², x₀x₁, x₁², and so on."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmlib.arrays import Indices, Matrix, Vector
from svmlib.kernels.standard import Polynomial


class Degree(NamedTuple):
    """Each monomial is its `parent`, of the degree before, times one more `column`."""

    parent: Indices
    column: Indices
    power: Indices  # of that column, in the monomial


def degrees(dimension: int, highest: int) -> Iterator[Degree]:
    """Degrees 1 to `highest`. No column precedes its parent's, so each monomial comes once."""
    column = power = np.zeros(1, np.intp)
    for _ in range(highest):
        parent, later = np.nonzero(np.arange(dimension) >= column[:, None])
        column, power = later, np.where(later == column[parent], power[parent] + 1, 1)
        yield Degree(parent, column, power)


def monomial_values(columns: Matrix, table: list[Degree]) -> list[Matrix]:
    """For each degree from 0, a row of values for each monomial."""
    values = [np.ones((1, columns.shape[1]))]
    for degree in table:
        values.append(values[-1][degree.parent] * columns[degree.column])
    return values


def polynomial_weights(kernel: Polynomial, table: list[Degree]) -> list[Vector]:
    """For each degree from 0, the factor before each monomial in the map of (ζ + γ xᵀz)^Q."""
    orderings = [np.ones(1)]  # how often each monomial arises when (xᵀz)ᵏ is multiplied out
    for k, degree in enumerate(table, 1):
        orderings.append(orderings[-1][degree.parent] * k / degree.power)
    Q, zeta, gamma = kernel.degree, math.sqrt(kernel.zeta), math.sqrt(kernel.gamma)
    return [
        np.sqrt(float(math.comb(Q, k)) * counts) * zeta ** (Q - k) * gamma**k
        for k, counts in enumerate(orderings)
    ]
