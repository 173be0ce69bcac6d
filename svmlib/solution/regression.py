"""The solution of a regression problem."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlib.arrays import Vector
from svmlib.solution.trained import Trained


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RegressionSolution(Trained):
    """A fitted function f(x) = Σ (αₙ − αₙ*) K(xₙ, x) + b, in a tube of half-width `epsilon`.

    `alpha` is positive only for targets `y` on or above the tube, and `alpha_star` only for those
    on or below it. `nu` is None unless ν chose ε.
    """

    alpha: Vector
    alpha_star: Vector
    y: Vector
    C: float
    epsilon: float
    nu: float | None = None

    @property
    def beta(self) -> Vector:
        """αₙ − αₙ*."""
        return self.alpha - self.alpha_star

    @property
    def slack(self) -> Vector:
        """ξₙ: how far each target lies above the tube. It is zero wherever αₙ < C."""
        above = np.maximum(self.y - self._if_saved(self.scores) - self.epsilon, 0 * self.y)
        return np.where(self.alpha >= self.upper, above, 0 * self.alpha)

    @property
    def slack_star(self) -> Vector:
        """ξₙ*: how far each target lies below the tube. It is zero wherever αₙ* < C."""
        below = np.maximum(self._if_saved(self.scores) - self.y - self.epsilon, 0 * self.y)
        return np.where(self.alpha_star >= self.upper, below, 0 * self.alpha)

    def predict(self, X: Any) -> Vector:
        """f(x) for each row of X."""
        return self.decision_function(X)

    def _description(self) -> tuple[str, dict[str, str]]:
        number = self._number
        kind = "ε-regression" if self.nu is None else f"ν-regression, ν = {number(self.nu)}"
        facts = {"b": self._intercept_text(), "ε": number(self.epsilon)}
        return f"{kind}, C = {number(self.C)}", facts
