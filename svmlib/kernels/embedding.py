"""Feature vectors for the kernels that have finitely many, measured from a point in the data.

Moving the origin of feature space changes only b. Working with Φ(x) − Φ(origin) keeps the digits
that kernel values lose when features are far from zero or of very different sizes.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from svmlib.arrays import Matrix, Rows, Vector, dense
from svmlib.kernels import Linear, Polynomial, feature_count
from svmlib.kernels.centring import shifted
from svmlib.kernels.monomials import Degree, degrees, monomial_values, polynomial_weights
from svmlib.kernels.packing import Packs


@dataclass(frozen=True, eq=False)
class Embedding(Packs):
    """The map x ↦ Φ(x) − Φ(origin) of a linear or polynomial kernel."""

    kernel: Linear | Polynomial
    origin: Vector

    @property
    def dimension(self) -> int:
        """How many features the map has, or at most has."""
        if isinstance(self.kernel, Linear):
            return len(self.origin)
        return feature_count(len(self.origin), self.kernel.degree) - 1

    def __call__(self, X: Rows) -> Rows:
        if isinstance(self.kernel, Linear):
            return shifted(X, self.origin)
        columns = np.ascontiguousarray(dense(X).T)
        steps, changes = columns - self.origin[:, None], [np.zeros((1, X.shape[0]))]
        for (parent, column, _), at_origin in zip(self._table, self._at_origin, strict=False):
            # The product rule for differences, which never subtracts two large powers.
            change = changes[-1][parent] * columns[column]
            change += at_origin[parent] * steps[column]
            changes.append(change)
        return self._weighted(changes).T

    def features_of_origin(self) -> Vector:
        """Φ(origin)."""
        if isinstance(self.kernel, Linear):
            return self.origin
        return self._weighted(self._at_origin)[:, 0]

    def _weighted(self, by_degree: list[Matrix]) -> Matrix:
        """The constant feature is left out, for b does its work; with ζ = 0 so are low degrees."""
        lowest = 1 if self._polynomial.zeta else self._polynomial.degree
        features = np.vstack(by_degree[lowest:])
        features *= np.concatenate(self._weights[lowest:])[:, None]
        return features

    @property
    def _polynomial(self) -> Polynomial:
        return cast(Polynomial, self.kernel)

    @cached_property
    def _table(self) -> list[Degree]:
        return list(degrees(len(self.origin), self._polynomial.degree))

    @cached_property
    def _at_origin(self) -> list[Matrix]:
        return monomial_values(self.origin[:, None], self._table)

    @cached_property
    def _weights(self) -> list[Vector]:
        return polynomial_weights(self._polynomial, self._table)
