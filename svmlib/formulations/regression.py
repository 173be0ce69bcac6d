"""Regression: the flattest function that keeps the targets within a tube of half-width ε.

minimise    ½‖w‖² + C Σ (ξₙ + ξₙ*)   subject to   −ε − ξₙ* ≤ yₙ − wᵀzₙ − b ≤ ε + ξₙ

Each row has two variables, αₙ for the tube's upper edge and −αₙ* for its lower. The ν form adds
CνNε to the objective and lets ε vary. Then Σαₙ = Σαₙ* = CνN/2, with intercepts b + ε and b − ε.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Vector
from svmlib.errors import ConvergenceError
from svmlib.formulations.optimum import Optimum
from svmlib.formulations.solving import for_solver, optimise
from svmlib.inputs import as_number, as_share, as_some_weights, as_vector
from svmlib.kernels import Kernel
from svmlib.kkt import Number
from svmlib.problem import CACHE_MB, Dual, Sample, share_of, upper_bounds
from svmlib.solution import RegressionSolution


@dataclass(frozen=True, eq=False, kw_only=True)
class TubeDual(Dual):
    """The targets are measured from `offset`, their median, which changes nothing but b."""

    offset: Number

    @classmethod
    def of(
        cls, sample: Sample, y: Vector, upper: Vector, epsilon: Number, total: Number
    ) -> "TubeDual":
        counted = y[upper > 0]
        offset = np.sort(counted)[len(counted) // 2]
        return cls(
            sample=sample,
            signs=np.concatenate([0 * upper + 1, 0 * upper - 1]),
            upper=np.concatenate([upper, upper]),
            target=np.concatenate([y - offset - epsilon, y - offset + epsilon]),
            totals=(total, -total) if total else (0,),
            offset=offset,
        )

    @cached_property
    def rough_unit(self) -> float:
        """The spread of the targets."""
        return _spread(self._deviations) or abs(float(self.offset)) or 1.0

    def unit(self, values: Vector, intercepts: Vector) -> float:
        """The spread of the fitted values, which a small C keeps far below that of the targets."""
        return min(max(_spread(values), self._finest_unit), self.rough_unit)

    @property
    def twins_may_cancel(self) -> bool:
        """Whether αₙ − αₙ* would lose too many digits if both had to be about C.

        So they must, to make up the ν form's totals, when the kernel can meet nearly every target.
        """
        if len(self.weighted_rows) < len(self.sample):
            return self.take(self.weighted_rows).twins_may_cancel
        if self.upper.max() * self.diagonal.max() <= 1e6 * self.rough_unit:
            return False
        embedding = self.sample.embedding
        return embedding is None or 2 * embedding.dimension > len(np.unique(self.sample.first_copy))

    @cached_property
    def _finest_unit(self) -> float:
        """Taken from a median, so that no wild target can loosen the tolerance."""
        return 1e-3 * (float(np.median(abs(self._deviations))) or self.rough_unit)

    @property
    def _deviations(self) -> Vector:
        return np.asarray(self.by_row(self.target) / 2, float)


def _spread(values: Vector) -> float:
    """The standard deviation, of numbers whose squares may overflow or vanish."""
    values = np.asarray(values, float)
    size = float(abs(values).max())
    return size and size * float(np.std(values / size))


def solve_regression(
    X: Any,
    y: ArrayLike,
    kernel: Kernel | None = None,
    C: float = 1.0,
    epsilon: float = 0.1,
    *,
    solver: str = "auto",
    tol: float = 1e-3,
    sample_weight: ArrayLike | None = None,
    cache_size: float = CACHE_MB,
    max_steps: int | None = None,
) -> RegressionSolution:
    """Fit a function to real targets y, and certify the answer.

    Errors up to `epsilon` are free, and each unit beyond costs C. `tol` is a share of the spread
    of the fitted values. The other arguments are those of `solve`.
    """
    epsilon = for_solver(solver, as_number(epsilon, "epsilon", zero=True), epsilon)
    sample = Sample.check(X, kernel, cache_size)
    y, C, weights = _checked(y, C, sample_weight, len(sample), solver)
    # A tube wider than the targets' range only frees b further, and its ε would swamp their digits.
    needed = min(epsilon, np.ptp(y[weights > 0]))
    dual = TubeDual.of(sample, y, upper_bounds(C, weights), needed, total=0)
    optimum = optimise(dual, solver, tol, max_steps, X)
    (low, high), spare = optimum.findings.intervals[0], epsilon - needed
    return _read(dual, optimum, (low - spare, high + spare), y=y, C=C, epsilon=epsilon)


def solve_nu_regression(
    X: Any,
    y: ArrayLike,
    kernel: Kernel | None = None,
    C: float = 1.0,
    nu: float = 0.5,
    *,
    solver: str = "auto",
    tol: float = 1e-3,
    sample_weight: ArrayLike | None = None,
    cache_size: float = CACHE_MB,
    max_steps: int | None = None,
) -> RegressionSolution:
    """`solve_regression` with ε chosen to leave at most a share `nu` of the rows outside.

    While ε > 0, at least that share are support vectors, and Σ (αₙ + αₙ*) = CνN.
    """
    nu = for_solver(solver, as_share(nu, "nu"), nu)
    sample = Sample.check(X, kernel, cache_size)
    y, C, weights = _checked(y, C, sample_weight, len(sample), solver)
    upper, allowance = upper_bounds(C, weights), C * share_of(nu, weights)
    dual = TubeDual.of(sample, y, upper, 0, allowance / 2)
    if solver != "exact" and dual.twins_may_cancel:
        # If the fit with ε = 0 needs less than the allowance, it is the optimum here too.
        with suppress(ConvergenceError):
            thin = optimise(replace(dual, totals=(0,)), solver, tol, max_steps)
            solution = _read(dual, thin, thin.findings.intervals[0], y=y, C=C, epsilon=0.0, nu=nu)
            if solution.alpha.sum() + solution.alpha_star.sum() < allowance:
                return solution
    optimum = optimise(dual, solver, tol, max_steps, X)
    interval, epsilon = optimum.two_intercepts()
    return _read(dual, optimum, interval, y=y, C=C, epsilon=max(epsilon, 0 * C), nu=nu)


def _checked(
    y: Any, C: Any, sample_weight: Any, N: int, solver: str
) -> tuple[Vector, Number, Vector]:
    return (
        for_solver(solver, as_vector(y, "y", N), y),
        for_solver(solver, as_number(C, "C"), C),
        for_solver(solver, as_some_weights(sample_weight, N), sample_weight),
    )


def _read(
    dual: TubeDual, optimum: Optimum, interval: tuple[Number, Number], **own: Any
) -> RegressionSolution:
    # At ε = 0 a row's two multipliers can both be positive, and only their difference counts.
    beta = dual.by_row(dual.signs * optimum.findings.alpha)
    zero = abs(0 * beta)
    alpha, alpha_star = np.where(beta > 0, beta, zero), np.where(beta < 0, -beta, zero)
    intercepts = interval[0] + dual.offset, interval[1] + dual.offset
    return optimum.solution(
        RegressionSolution, intercepts, alpha=alpha, alpha_star=alpha_star, **own
    )
