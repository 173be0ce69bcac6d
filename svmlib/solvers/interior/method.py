"""The interior point's loop, which may set the settled rows aside.

Under a soft margin most rows are soon plainly clear of their margins, or plainly short of them.
Their α is held at 0 or C, and the Newton system is built from the others, which makes late steps
nearly free. Every margin is still computed at every step, and a row that crosses its own returns.
"""

import numpy as np

from svmlib.arrays import Indices, Mask, Matrix, Vector
from svmlib.problem import Dual
from svmlib.solvers.interior.newton import System
from svmlib.solvers.interior.step import SIGNS, Iterate
from svmlib.solvers.lookout import Lookout
from svmlib.solvers.progress import Progress

MOST_STEPS = 150
FINAL_GAP = 1e-11
NEAR_ENOUGH = 1e-7  # an error at which to stop if rounding allows no better
FIRST_ALPHA = 0.1  # as a share of C: most rows end at zero
# A row has settled when its α is this near a bound, as a share of the largest α and for each unit
# of distance from its margin, and that distance is more than the last step changed it.
SETTLED = 0.03
SHRINK_SHARE = 0.25  # shrinking waits until it can set this share of the active rows aside
FEWEST_ACTIVE = 200  # with fewer rows a step costs no less


class InteriorPoint:
    """`point` and `system` cover the active rows only; `side` says where the others are held."""

    def __init__(self, dual: Dual, whole: System, shrinks: bool) -> None:
        self.dual, self.whole, self.shrinks = dual, whole, shrinks
        self.system, self.active = whole, np.arange(len(dual))
        self.point = Iterate.first(dual, whole, FIRST_ALPHA if shrinks else 0.5)
        self.side = np.zeros(len(dual))  # +1 for a row held at 0, −1 at C, 0 for an active row
        self.may_leave = np.ones(len(dual), bool)  # a row that has come back stays: no cycles

    def run(self, lookout: Lookout, progress: Progress) -> tuple[Vector, Vector] | None:
        """α near the optimum, and its clearances in units. None if shrinking led it astray."""
        dual = self.dual
        clearance, unit = self.point.measure(dual, self.whole)
        best, best_error, patience = (self._alpha(), np.zeros(len(dual))), np.inf, 0
        for _ in range(MOST_STEPS):
            alpha, shortfall = self._alpha(), self.point.shortfall(clearance[self.active])
            gap, miss = self.point.gap / unit, abs(shortfall).max() / unit
            if not np.isfinite(error := gap + miss):
                break
            if error < best_error or best_error > (NEAR_ENOUGH if self.shrinks else 1e-4):
                best, best_error, patience = (alpha, clearance / unit), error, 0
            patience += 1
            if error < FINAL_GAP or patience > (1 if self.shrinks else 4):
                return best
            if lookout.has_seen_enough(alpha, clearance, unit, gap, miss):
                return best
            progress.advance()
            try:
                self.point = self.point.advanced(self.system, dual.signs[self.active], shortfall)
            except np.linalg.LinAlgError:
                break
            before, (clearance, unit) = clearance, self.point.measure(dual, self.whole)
            if self.shrinks:
                self._regroup(clearance, clearance - before, unit)
        return None if self.shrinks else best

    def _alpha(self) -> Vector:
        alpha = np.where(self.side < 0, self.dual.upper, 0)
        alpha[self.active] = self.point.prices[0]
        return alpha

    def _regroup(self, clearance: Vector, moved: Vector, unit: float) -> None:
        returning = np.flatnonzero(self.side * clearance < 0)
        staying = np.ones(len(self.active), bool)
        if len(self.active) > FEWEST_ACTIVE:
            staying = ~self._settled(clearance[self.active] / unit, abs(moved[self.active]) / unit)
        count = np.count_nonzero(staying)
        if count < 2 or (count > (1 - SHRINK_SHARE) * len(staying) and not len(returning)):
            return
        leaving = self.active[~staying]
        self.side[leaving] = np.sign(clearance[leaving])
        prices, gaps = self._on_central_path(returning, np.abs(clearance[returning]))
        self.side[returning], self.may_leave[returning] = 0, False

        self.active = np.concatenate([self.active[staying], returning])
        self.point = self.point._replace(
            prices=np.hstack([self.point.prices.compress(staying, axis=1), prices]),
            gaps=np.hstack([self.point.gaps.compress(staying, axis=1), gaps]),
        )
        held = self.dual.signs * self.dual.upper * (self.side < 0)
        self.system = self.whole.holding(held, self.active)

    def _settled(self, clearance: Vector, moved: Vector) -> Mask:
        alpha, room = self.point.prices
        distance = np.abs(clearance)
        to_go = np.where(clearance > 0, alpha, room)
        near_bound = to_go < SETTLED * distance * np.minimum(alpha + room, alpha.max())
        steady = distance > moved + np.sqrt(moved @ moved / len(moved))
        return near_bound & steady & self.may_leave[self.active]

    def _on_central_path(self, rows: Indices, distance: Vector) -> tuple[Matrix, Matrix]:
        """Prices and gaps for held rows: each α just off its bound, and every product μ."""
        mu = np.vdot(self.point.prices, self.point.gaps) / self.point.prices.size
        upper = self.dual.upper[rows]
        off = np.minimum(mu / distance, FIRST_ALPHA * upper)
        prices = np.where(SIGNS * self.side[rows] > 0, off, upper - off)
        return prices, mu / prices
