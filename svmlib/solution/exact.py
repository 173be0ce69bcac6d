"""Solutions in exact numbers, as `solver="exact"` returns them."""

from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
import sympy as sp

from svmlib.arrays import dense
from svmlib.certificate import Certificate
from svmlib.inputs import in_training_order
from svmlib.kernels import Precomputed, traits_of
from svmlib.solution.classifier import NuSolution, Solution
from svmlib.solution.one_class import OneClassSolution
from svmlib.solution.regression import RegressionSolution
from svmlib.solution.trained import Trained
from svmlib.solvers.exact import Fractions, exact_kernel, fractions


def rationals(values: Any) -> Fractions:
    """Fractions as sympy numbers."""
    return np.vectorize(sp.sympify, otypes=[object])(np.asarray(values, dtype=object))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Exact(Trained):
    """A solution of any formulation whose numbers are sympy rationals."""

    points: Fractions

    def without_data(self) -> Self:
        """A copy in which each point that is no support vector has given way to a stand-in."""
        points = self.points.copy()
        points[self.beta == 0] = points[self.support[:1]] if len(self.support) else 0
        return replace(self, training=None, points=points)

    @property
    def b_interval(self) -> tuple[Any, Any]:
        """All optimal values of b."""
        return self.intercepts

    @property
    def w(self) -> Fractions:
        """The weight vector, for the linear kernel."""
        return self.beta @ rationals(self.points) if traits_of(self.kernel).linear else super().w

    def decision_function(self, X: Any) -> Fractions:
        """The score of each row: exact for integers and fractions, and a float for floats."""
        X = in_training_order(X, self.feature_names)
        points = self._as_points(X)
        if not self.n_features:
            return self._scores(points)
        if np.asarray(dense(X)).dtype.kind != "f":
            return self._scores(fractions(X))
        return self._float_scores(points)

    def polynomial(self, *variables: sp.Symbol) -> sp.Expr:
        """f(x) multiplied out, in x1, x2, … or the given symbols. The boundary is f(x) = 0."""
        if isinstance(self.kernel, Precomputed) or not self.n_features:
            raise ValueError(
                "A precomputed kernel, or one on objects, has no formula to multiply out."
            )
        variables = variables or sp.symbols(f"x1:{self.n_features + 1}")
        if len(variables) != self.n_features:
            raise ValueError(f"Give {self.n_features} symbols, one for each feature.")
        return sp.expand(self._scores(np.array([variables], dtype=object))[0])

    def _scores(self, X: Fractions) -> Fractions:
        if not len(self.support):
            return np.full(len(X), self.b)
        return rationals(exact_kernel(self.kernel, X, self.points)) @ self.beta + self.b

    def _float_scores(self, points: Any) -> Fractions:
        if traits_of(self.kernel).linear:
            return points @ self.w.astype(float) + float(self.b)
        return self.model.evaluate(points)[0] + float(self.b)

    def _number(self, value: Any) -> str:
        return str(value) if isinstance(value, sp.Basic) else super()._number(value)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ExactSolution(Exact, Solution):
    """A classifier whose numbers are sympy rationals; the margin may be a square root."""

    @property
    def margin(self) -> Any:
        """1/‖w‖."""
        return 1 / sp.sqrt(self.norm_squared) if self.norm_squared else sp.oo

    @property
    def _accuracy(self) -> float:
        return 0


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ExactNuSolution(ExactSolution, NuSolution):
    """A ν-classifier whose numbers are sympy rationals."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ExactRegressionSolution(Exact, RegressionSolution):
    """A fitted function whose numbers are sympy rationals."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ExactOneClassSolution(Exact, OneClassSolution):
    """A region whose numbers are sympy rationals."""

    def _float_scores(self, points: Any) -> Fractions:
        """Rounding must not put a point of the boundary outside, so these are rounded last."""
        return self._scores(fractions(points)).astype(float)


EXACT_KINDS: dict[type[Trained], Any] = {
    Solution: ExactSolution,
    NuSolution: ExactNuSolution,
    RegressionSolution: ExactRegressionSolution,
    OneClassSolution: ExactOneClassSolution,
}


def in_rationals(kind: type[Trained], points: Fractions, fields: dict[str, Any]) -> Any:
    """The exact solution of this kind, from fields that hold Python's fractions."""

    def converted(value: Any) -> Any:
        if isinstance(value, Certificate):
            return Certificate(*rationals(fractions(astuple(value))))
        if isinstance(value, np.ndarray):
            return rationals(value)
        if isinstance(value, tuple):
            return tuple(map(sp.sympify, value))
        return sp.sympify(value) if isinstance(value, Fraction) else value

    labels = {"classes", "feature_names"}  # the caller's own, whatever they look like
    fields = {name: value if name in labels else converted(value) for name, value in fields.items()}
    return EXACT_KINDS[kind](points=points, **fields)
