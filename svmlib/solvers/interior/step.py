"""One step of a primal-dual interior-point method, with Mehrotra's predictor and corrector.

It follows the solutions of the KKT equations with complementary slackness relaxed to

    αₙ · surplusₙ = μ  and  (C − αₙ) · ξₙ = μ,   where clearanceₙ = surplusₙ − ξₙ,

as μ falls to zero. That takes a few dozen Newton steps however badly the problem is scaled, each
costing N·D² with D features, or N³ from the Gram matrix.
"""

from typing import NamedTuple

import numpy as np

from svmlib.arrays import Matrix, Vector
from svmlib.problem import Dual
from svmlib.solvers.interior.newton import System

FINEST_UNIT = 1e-60  # as a share of the rough one: below it, w is as good as zero
SIGNS = np.array([[1.0], [-1.0]])


class Iterate(NamedTuple):
    """Each row of `prices` pairs with the same row of `gaps`: α with surplus, C − α with ξ.

    A hard margin has only the first pair.
    """

    prices: Matrix
    gaps: Matrix
    w: Vector
    b: Vector  # one for each group

    @classmethod
    def first(cls, dual: Dual, system: System, share: float) -> "Iterate":
        """A point deep inside the box: α is this share of C, or the share that meets the totals."""
        upper, total = dual.upper, abs(dual.totals[0])
        if total:
            upper = np.minimum(upper, 2 * total)  # no α can reach either
            share = np.minimum(total / np.bincount(dual.groups, upper), 0.9)[dual.groups]
        prices = np.array([share * upper, (1 - share) * upper])
        if dual.is_hard:
            prices = np.full((1, len(dual)), 1 / (system.typical_size() or 1.0))
        gaps = np.full_like(prices, dual.rough_unit)
        return cls(prices, gaps, np.zeros(system.dimension), np.zeros(len(dual.totals)))

    def measure(self, dual: Dual, system: System) -> tuple[Vector, float]:
        """Every variable's clearance, and the unit in which it counts."""
        values = system.values(self.w)
        unit = max(abs(dual.unit(values, self.b)), FINEST_UNIT * dual.rough_unit)
        return dual.clearance(values, self.b), unit if self.w.any() else dual.rough_unit

    def shortfall(self, clearance: Vector) -> Vector:
        """How far each clearance is below surplusₙ − ξₙ."""
        return _difference(self.gaps) - clearance

    @property
    def gap(self) -> float:
        """What complementary slackness still lacks, as a difference of scores."""
        return float(np.vdot(self.prices, self.gaps) / self.prices[0].sum())

    def advanced(self, system: System, y: Vector, shortfall: Vector) -> "Iterate":
        """The point one Newton step further on."""
        prices, gaps, w, b = self
        signs, ratios = SIGNS[: len(prices)] * y, gaps / prices
        newton = system.newton(1 / ratios.sum(axis=0), y * prices[0], w)
        wanted = -gaps  # the predictor aims at μ = 0
        for is_corrector in (False, True):
            d_beta, db, dw = newton(y * (shortfall + _difference(wanted)))
            d_prices = signs * d_beta
            d_gaps = wanted - ratios * d_prices
            length = 1 / max(1.0, -(d_prices / prices).min(), -(d_gaps / gaps).min())
            if not is_corrector:
                now = np.vdot(prices, gaps)
                reached = np.vdot(prices + length * d_prices, gaps + length * d_gaps)
                mu = now / prices.size * min(reached / now, 1.0) ** 3
                wanted = (mu - d_prices * d_gaps) / prices - gaps
        length *= 0.99
        return Iterate(
            prices + length * d_prices, gaps + length * d_gaps, w + length * dw, b + length * db
        )


def _difference(pairs: Matrix) -> Vector:
    return pairs[0] - pairs[1] if len(pairs) == 2 else pairs[0]
