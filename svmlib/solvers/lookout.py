"""Signs, on the way to the optimum, that there is none or that float64 cannot certify it."""

import math
from dataclasses import dataclass

import numpy as np

from svmlib.arrays import Vector
from svmlib.problem import Dual
from svmlib.solvers.active_set.faces import KernelSpace, Space
from svmlib.solvers.separability import hulls_meet, weighty

WITNESSES = 15  # the largest α on or nearest their margins, whose rounding stands for that of all
# There is no hope once rounding has stayed at this share of the tolerance for so many steps,
# during which it has not halved and has been a fair part of what is left to gain. The certificate
# counts it twice. A step near the optimum counts as three, for by then α has found its size.
HOPELESS, STEPS = 0.6, 8


class LostInRounding(Exception):
    """Near the optimum, rounding alone moves the scores by about `doubt` units."""

    def __init__(self, doubt: float) -> None:
        self.doubt = doubt


def refuse_if_degenerate(dual: Dual, space: Space, beta: Vector) -> None:
    """Σ βᵥzᵥ = 0 proves that a hard margin is infeasible, or a homogeneous optimum is w = 0."""
    # Kernel values show ‖w‖ only to half of the digits, so β need be no more feasible than that.
    allowed = 1e-8 if isinstance(space, KernelSpace) else 1e-13
    if dual.is_homogeneous and dual.infeasibility(abs(beta)) < allowed:
        if space.cancels(beta):
            raise dual.collapse()
    elif dual.is_hard and beta.any():
        positive = beta > 0
        total = beta[positive].sum(), -beta[~positive].sum()
        if min(total) > 0 and space.cancels(beta / np.where(positive, *total)):
            raise hulls_meet(dual.sample, weighty(beta))


@dataclass(eq=False)
class Lookout:
    """Watches an interior point."""

    dual: Dual
    space: Space
    tol: float
    record: float = math.inf
    steps_lost: int = 0
    first_size: float = 0.0

    def has_seen_enough(
        self, alpha: Vector, clearance: Vector, unit: float, gap: float, miss: float
    ) -> bool:
        """Whether more steps would only stir rounding errors. Raises if there is no hope.

        `gap` and `miss` are what complementary slackness and the constraints lack, in units.
        """
        dual, beta = self.dual, self.dual.signs * alpha
        self.first_size = self.first_size or alpha.mean()
        # On an inseparable hard margin α grows along a ray. Under too small a ν the unit fades.
        if (
            dual.is_hard and alpha.sum() > 1e10 * self.first_size
        ) or unit < 1e-10 * dual.rough_unit:
            refuse_if_degenerate(dual, self.space, beta)
        if not isinstance(self.space, KernelSpace):
            return False  # with w written out, nothing large has to cancel
        on_margins = np.count_nonzero(abs(clearance) < self.tol * unit)
        nearest = np.argsort(abs(clearance))[: max(WITNESSES, on_margins)]
        nearest = nearest[np.argsort(-alpha[nearest])[:WITNESSES]]
        doubt = np.median(self.space.sums(nearest, beta)[1]) / unit
        if max(HOPELESS * self.tol, gap / 10, self.record / 2) < doubt:
            self.steps_lost += 3 if gap < 0.5 else 1
        else:
            self.record, self.steps_lost = doubt, 0
        is_noise = gap < 1e-6 * min(doubt, miss)
        if self.steps_lost >= STEPS or (self.steps_lost and is_noise):
            refuse_if_degenerate(dual, self.space, beta)
            raise LostInRounding(float(doubt))
        return bool(is_noise)
