"""The one dual that every member of the SVM family is a case of.

    minimise    ½ βᵀKβ − targetᵀβ
    subject to  low ≤ β ≤ high,  and  Σβ = total within each group

Each variable is a multiplier with a sign, βᵥ = signᵥ αᵥ with 0 ≤ αᵥ ≤ upperᵥ, and stands for the
constraint signᵥ (wᵀzᵥ + b − targetᵥ) ≥ −ξᵥ, where w = Σ βᵥzᵥ and each group has its own b.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from svmlib.arrays import Indices, Mask, Matrix, Rows, Vector, is_sparse
from svmlib.kkt import Number, infeasibility, intercept_limits, midpoint, signed_box
from svmlib.problem.sample import Sample


def upper_bounds(C: Number, weights: Vector) -> Vector:
    """C times each row's weight. Weight zero gives zero even under a hard margin."""
    if math.isfinite(C) and math.isinf(float(C) * float(weights.max())):
        raise ValueError("C times the largest sample_weight overflows float64. Lower either.")
    return np.multiply(C, weights, out=0 * weights, where=weights > 0)


def share_of(nu: Number, weights: Vector) -> Number:
    """ν times the total weight. 0.07 of 100 rows is exactly 7, as it decides who is at a bound."""
    share = nu * weights.sum()
    return (
        float(round(share))
        if isinstance(share, float) and math.isclose(share, round(share), rel_tol=1e-15)
        else share
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Dual:
    """The numbers of the dual, as floats or as fractions. A formulation is a subclass.

    There is a variable for each row of `sample`, or else two: row n then has variables n and
    N + n. With one total all variables form one group. With two, the positive ones are the first
    group and the negative ones the second.
    """

    sample: Sample
    signs: Vector
    upper: Vector
    target: Vector
    totals: tuple[Number, ...] = (0,)

    # What a formulation may say for itself.

    # Whether it has no targets. Its scores then have no scale but the answer's own.
    is_homogeneous = False

    def unit(self, values: Vector, intercepts: Vector) -> float:
        """The size against which errors in the scores count, given wᵀzᵥ and each group's b."""
        return 1.0

    @property
    def has_own_unit(self) -> bool:
        """Whether the unit depends on the answer."""
        return type(self).unit is not Dual.unit

    @cached_property
    def rough_unit(self) -> float:
        """About the most that `unit` can be, known before any solving."""
        if not self.is_homogeneous:
            return 1.0
        return float(abs(self.totals[0]) * np.abs(self.sample.diagonal).mean()) or 1.0

    def primal(
        self, alpha: Vector, clearance: Vector, intercepts: Vector, norm_squared: Number
    ) -> Number:
        """The primal objective, ½‖w‖² + Σ total·b + Σ upperᵥ ξᵥ."""
        short = clearance < 0
        slack = (self.upper[short] * clearance[short]).sum()
        return norm_squared / 2 + np.dot(self.totals, intercepts) - slack

    @property
    def remedy(self) -> str:
        """What makes this problem better conditioned."""
        return (
            "raise nu" if self.is_homogeneous else "use a finite C" if self.is_hard else "lower C"
        )

    def collapse(self) -> Exception:
        """The error for a homogeneous dual whose optimum is w = 0."""
        return ValueError("The optimum is w = 0, which gives every point the same score.")

    # Its shape.

    def __len__(self) -> int:
        return len(self.signs)

    @property
    def X(self) -> Rows:
        """The training points."""
        return self.sample.X

    @cached_property
    def is_hard(self) -> bool:
        """Whether no point may fall short of its margin."""
        return bool(self.upper.max() == math.inf)

    @cached_property
    def groups(self) -> Indices:
        """The group of each variable."""
        return ((self.signs < 0) & (len(self.totals) == 2)).astype(np.intp)

    @cached_property
    def members(self) -> list[Mask | slice]:
        """The variables of each group."""
        return [slice(None)] if len(self.totals) == 1 else [self.signs > 0, self.signs < 0]

    @cached_property
    def box(self) -> tuple[Vector, Vector]:
        """The least and the greatest value of each βᵥ."""
        return signed_box(self.signs, self.upper)

    # From variables to rows, and back.

    @property
    def is_twinned(self) -> bool:
        """Whether each row has two variables."""
        return len(self) > len(self.sample)

    @cached_property
    def row_of(self) -> Indices:
        """The row of each variable."""
        return self.by_variable(np.arange(len(self.sample)))

    def by_variable(self, by_row: Rows) -> Rows:
        """Each variable's copy of its row's entry."""
        if not self.is_twinned:
            return by_row
        return by_row[self.row_of] if is_sparse(by_row) else np.concatenate([by_row, by_row])

    def by_row(self, by_variable: Vector) -> Vector:
        """The sum over each row's variables."""
        return by_variable.reshape(2, -1).sum(axis=0) if self.is_twinned else by_variable

    def take(self, rows: Indices) -> Self:
        """The same problem on some of its rows."""
        kept = np.r_[rows, rows + len(self.sample)] if self.is_twinned else rows
        signs, upper, target = self.signs[kept], self.upper[kept], self.target[kept]
        return replace(self, sample=self.sample.take(rows), signs=signs, upper=upper, target=target)

    @cached_property
    def weighted_rows(self) -> Indices:
        """A row of weight zero has no say in anything, so solvers see only these."""
        return np.flatnonzero(self.upper[: len(self.sample)])

    @cached_property
    def diagonal(self) -> Vector:
        """‖zᵥ‖² for each variable."""
        return self.by_variable(self.sample.diagonal)

    @cached_property
    def features(self) -> Rows:
        """zᵥ for each variable, for a kernel with finitely many features."""
        return self.by_variable(self.sample.features)

    def block(self, variables: Indices, others: Indices) -> Matrix:
        """Part of K."""
        return self.sample.block(self.row_of[variables], self.row_of[others])

    def gradient(self, alpha: Vector) -> Vector:
        """targetᵥ − wᵀzᵥ: how fast the objective improves as βᵥ rises."""
        rows = np.arange(len(self.sample))
        values, _ = self.sample.sums(rows, self.by_row(self.signs * alpha))
        return self.target - self.by_variable(values)

    # Its constraints and conditions.

    def start(self) -> Vector:
        """A feasible α: zero, but for as many full multipliers as it takes to reach each total."""
        alpha = np.where(self.upper > 0, 0, self.upper)
        for member, total in zip(self.members, self.totals, strict=True):
            if total:
                upper = self.upper[member]
                left = abs(total) - np.r_[0, np.cumsum(upper)[:-1]]
                dust = abs(total) * 1e-13 if isinstance(total, float) else 0
                alpha[member] = np.where(left >= upper - dust, upper, left * (left > dust))
        return alpha + 0

    def intercept_limits(self, alpha: Vector, values: Vector) -> list[tuple[Number, Number]]:
        """For each group, the least and the greatest b that the KKT conditions allow."""
        vectors = self.signs, alpha, self.upper, values, self.target
        return [intercept_limits(*(each[member] for each in vectors)) for member in self.members]

    def unit_at(self, alpha: Vector, values: Vector) -> float:
        """`unit`, with each b in the middle of its limits."""
        limits = self.intercept_limits(alpha, values)
        return self.unit(values, np.array([midpoint(*pair) for pair in limits]))

    def clearance(self, values: Vector, intercepts: Vector) -> Vector:
        """How far each variable's constraint is from binding; −ξᵥ where it is negative."""
        return self.signs * (values + intercepts[self.groups] - self.target)

    def infeasibility(self, alpha: Vector) -> Number:
        """How far α is outside its box or from its totals, as a share of its size."""
        return max(
            infeasibility(self.signs[member], alpha[member], self.upper[member], total)
            for member, total in zip(self.members, self.totals, strict=True)
        )
