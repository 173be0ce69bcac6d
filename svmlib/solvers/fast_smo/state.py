"""The multipliers, their residuals, and which variables are still worth keeping up to date."""

from dataclasses import dataclass, field

import numpy as np

from svmlib.arrays import Indices, Mask, Vector
from svmlib.kernels.compiled.lanes import compiled
from svmlib.kernels.compiled.points import Floats
from svmlib.problem import Dual
from svmlib.solvers.fast_smo.cache import RowCache


@dataclass(eq=False)
class State:
    """βₙ lies between `low` and `high`, and its residual is targetₙ − Σₘ βₘ K(xₙ, xₘ).

    Most variables settle on a bound early. Shrinking sets them aside, so that only the `active`
    ones have their residuals updated. Each group set aside remembers the β that it last saw.
    Variables at one point, such as the two of a regression's row, share its kernel values.
    """

    dual: Dual
    cache: RowCache
    point_of: Indices
    beta: Vector
    low: Vector
    high: Vector
    residual: Vector
    active: Indices
    aside: list[tuple[Indices, Vector]] = field(default_factory=list)

    @classmethod
    def at(cls, dual: Dual, cache: RowCache, alpha: Vector, near: "State | None") -> "State":
        """`near` is a state for the same rows and targets, whose residuals may spare some work."""
        active, beta = np.flatnonzero(dual.upper), dual.signs * alpha
        point_of = dual.by_variable(dual.sample.first_copy)
        state = cls(dual, cache, point_of, beta, *dual.box, dual.target.copy(), active)
        cache.cover(cache.all_rows)
        known = np.zeros(len(dual), bool)
        if near and near.cache is cache and (beta != near.beta).sum() < np.count_nonzero(beta):
            known[near.active] = True
            state.residual[known] = near.residual[known]
            state._account_for(active[known[active]], beta - near.beta)
        state._account_for(active[~known[active]], beta)
        return state

    @property
    def unit(self) -> float:
        """The problem's unit of scores. It needs every residual, so nothing may be set aside."""
        dual = self.dual
        return dual.unit_at(abs(self.beta), dual.target - self.residual) if dual.has_own_unit else 1

    def move(self, working: Indices, beta: Vector) -> Indices:
        """Give the working set new values. Returns those of its variables that changed."""
        change = beta - self.beta[working]
        self.beta[working] = beta
        self._account_for(self.active, change, working)
        moved, bounded = change != 0, (beta == self.low[working]) | (beta == self.high[working])
        self.cache.release(self.point_of[working[moved & bounded]])  # few leave a bound
        return working[moved]

    def shrink(self, settled: Mask) -> None:
        """Set some of the active variables aside."""
        self.aside.append((self.active[settled], self.beta.copy()))
        self.active = self.active[~settled]
        self.cache.cover(self.point_of[self.active])

    def unshrink(self) -> None:
        """Bring every variable back, and tell it of the changes that it missed."""
        for variables, last_seen in self.aside:
            self.cache.cover(self.point_of[variables])
            self._account_for(variables, self.beta - last_seen)
        self.active, self.aside = np.flatnonzero(self.low < self.high), []
        self.cache.cover(self.cache.all_rows)

    def _account_for(
        self, variables: Indices, change: Vector, changed: Indices | slice = slice(None)
    ) -> None:
        by_point = np.bincount(self.point_of[changed], change)
        centres = np.flatnonzero(by_point != 0)
        if len(centres) and len(variables):
            sums = self.cache.sums(centres, by_point[centres].astype(float))
            _subtract(self.residual, variables, self.point_of, self.cache.place_of, sums)


@compiled
def _subtract(
    residual: Vector, variables: Indices, point_of: Indices, place_of: Indices, sums: Floats
) -> None:
    for v in variables:
        residual[v] -= sums[place_of[point_of[v]]]
