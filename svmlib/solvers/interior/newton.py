"""The linear system of an interior-point step, from feature vectors or from the Gram matrix."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from svmlib.arrays import Indices, Matrix, Rows, Vector, batches, dense, is_sparse, squared_norms
from svmlib.problem import Dual
from svmlib.solvers.linear_algebra import positive_solver

# Given a goal, the changes (dβ, db, dw) with dβ/θ + (change of the scores) = goal.
Newton = Callable[[Vector], tuple[Vector, Vector, Vector]]


class System(Protocol):
    """The linear algebra of a Newton step."""

    dimension: int

    def typical_size(self) -> float:
        """The mean of ‖zᵥ‖²."""

    def values(self, w: Vector) -> Vector:
        """wᵀzᵥ for every variable."""

    def newton(self, theta: Vector, beta: Vector, w: Vector) -> Newton:
        """A solver for steps that also restore w = Σ βᵥzᵥ and each group's total."""

    def holding(self, beta: Vector, active: Indices) -> "System":
        """The system of the active variables, with the others held at this β."""


def membership(groups: Indices, count: int) -> Matrix:
    """A row for each group, with a 1 for each of its variables."""
    return 1.0 * (groups == np.arange(count)[:, None])


class FeatureSystem:
    """Steps in (w, b), for feature vectors that are written out.

    `held` is Σ βᵥzᵥ over any further variables, whose β stays where it is.
    """

    def __init__(self, Z: Rows, groups: Indices, totals: Vector, held: Vector | float = 0) -> None:
        self.Z, self.dimension, self.held = Z, Z.shape[1], held
        self.groups, self.totals, self.members = groups, totals, membership(groups, len(totals))

    def typical_size(self) -> float:
        return float(squared_norms(self.Z).mean())

    def values(self, w: Vector) -> Vector:
        return self.Z @ w

    def holding(self, beta: Vector, active: Indices) -> "FeatureSystem":
        totals = self.totals - self.members @ beta
        return type(self)(self.Z[active], self.groups[active], totals, self.Z.T @ beta)

    def newton(self, theta: Vector, beta: Vector, w: Vector) -> Newton:
        Z, columns, members = self.Z, self.Z.T, self.members
        masses = members @ theta
        # Measuring each variable from its group's mean takes b out of the system.
        means = np.array([columns @ (theta * member) for member in members]) / masses[:, None]
        matrix = self._scatter(theta, means, masses)
        matrix.flat[:: self.dimension + 1] += 1
        solve = positive_solver(matrix)

        def step(goal: Vector) -> tuple[Vector, Vector, Vector]:
            pushed = beta + theta * goal
            imbalance = members @ pushed - self.totals
            dw = solve(columns @ pushed + self.held - imbalance @ means - w)
            db = imbalance / masses - means @ dw
            return theta * (goal - Z @ dw - db[self.groups]), db, dw

        return step

    def _scatter(self, theta: Vector, means: Matrix, masses: Vector) -> Matrix:
        """Σ θᵥ (zᵥ − mean)(zᵥ − mean)ᵀ."""
        if is_sparse(self.Z):
            return self._products(theta) - means.T * masses @ means
        scatter = np.zeros((self.dimension, self.dimension))
        for run in batches(len(theta), self.dimension, max(1 << 17, self.dimension**2)):
            rows = self.Z[run] - (means[self.groups[run]] if len(means) > 1 else means)
            rows *= np.sqrt(theta[run])[:, None]
            scatter += rows.T @ rows
        return scatter

    def _products(self, theta: Vector) -> Matrix:
        """Σ θᵥ zᵥzᵥᵀ, for sparse rows."""
        return dense(self.Z.T @ self.Z.multiply(theta[:, None]).tocsr())


class GramSystem:
    """Steps in β, for a kernel of high rank. Here w is held as one coefficient for each row."""

    def __init__(
        self, dual: Dual, held: Vector | float = 0, active: Indices | slice = slice(None)
    ) -> None:
        self.dual, self.gram, self.dimension = dual, dual.sample.gram, len(dual.sample)
        self.members = membership(dual.groups, len(dual.totals))
        self.held, self.active = held, active

    def typical_size(self) -> float:
        return float(self.dual.diagonal.mean())

    def values(self, w: Vector) -> Vector:
        return self.dual.by_variable(self.gram @ w)

    def holding(self, beta: Vector, active: Indices) -> "GramSystem":
        return GramSystem(self.dual, beta, active)

    def newton(self, theta: Vector, beta: Vector, w: Vector) -> Newton:
        dual, members, solve = self.dual, self.members, self._solver(self._padded(theta))
        per_unit_b = np.array([solve(member) for member in members])
        beta = self.held + self._padded(beta)
        lag = self.values(dual.by_row(beta) - w)

        def step(goal: Vector) -> tuple[Vector, Vector, Vector]:
            without_b = solve(self._padded(goal) - lag)
            imbalance = members @ (without_b + beta) - dual.totals
            db = np.linalg.solve(members @ per_unit_b.T, imbalance).astype(np.float64)
            change = without_b - db @ per_unit_b
            return change[self.active], db, dual.by_row(beta + change) - w

        return step

    def _padded(self, of_active: Vector) -> Vector:
        of_all = np.zeros(len(self.dual))
        of_all[self.active] = of_active
        return of_all

    def _solver(self, theta: Vector) -> Callable[[Vector], Vector]:
        """Solves (K + 1/θ) dβ = rhs by one equation for each row that has a variable with θ > 0."""
        dual, mass = self.dual, self.dual.by_row(theta)
        rows = np.flatnonzero(mass)
        matrix = self.gram.copy() if mass.all() else self.gram[np.ix_(rows, rows)]
        np.fill_diagonal(matrix, matrix.diagonal() + 1 / mass[rows])
        solve_rows = positive_solver(matrix)
        share = theta / dual.by_variable(np.where(mass, mass, 1))
        twin = np.roll(np.arange(len(dual)), len(mass))  # a lone variable is its own twin

        def solve(rhs: Vector) -> Vector:
            together = np.zeros(len(mass))
            together[rows] = solve_rows(dual.by_row(share * rhs)[rows])
            return share * (dual.by_variable(together) + theta[twin] * (rhs - rhs[twin]))

        return solve
