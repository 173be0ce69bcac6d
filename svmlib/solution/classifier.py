"""The solution of a two-class problem."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.arrays import Indices, Rows, Vector
from svmlib.kkt import slack
from svmlib.solution.trained import Trained


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Solution(Trained):
    """A trained classifier, f(x) = Σ αₙ yₙ K(xₙ, x) + b, with the certificate that it passed.

    `alpha`, `y` (±1), `upper` (the bound on α), `scores` and `slack` have one entry for each
    training row. `classes` are the two labels, of which the larger is +1.
    """

    alpha: Vector
    y: Vector
    classes: NDArray[Any]
    C: float

    @property
    def beta(self) -> Vector:
        """yₙαₙ."""
        return np.where(self.alpha == 0, self.alpha, self.y * self.alpha)

    @property
    def margin(self) -> float:
        """1/‖w‖: the distance in feature space from the boundary to each margin; inf if w = 0."""
        return 1 / math.sqrt(self.norm_squared) if self.norm_squared > 0 else math.inf

    @property
    def slack(self) -> Vector:
        """ξₙ = max(0, 1 − yₙ f(xₙ)). The KKT conditions make it zero wherever αₙ < C."""
        bounded = self.alpha >= self.upper
        return self._if_saved(np.where(bounded, slack(self.y, self.scores), 0 * self.alpha))

    @property
    def on_margin(self) -> Indices:
        """The rows with yₙ f(xₙ) = 1, to the accuracy of the solve, whatever their α."""
        return np.flatnonzero(abs(self.y * self._if_saved(self.scores) - 1) <= self._accuracy)

    @property
    def _accuracy(self) -> float:
        return self.certificate.violation + self.certificate.rounding + 1e-10

    def predict(self, X: Any) -> NDArray[Any]:
        """The larger label where the score is positive, and the smaller one elsewhere."""
        return self.labels_of_checked(self._as_points(X))

    def labels_of_checked(self, points: Rows) -> NDArray[Any]:
        positive = self.model.is_positive(points, float(sum(self.intercepts) / 2))
        return self.classes[positive.astype(np.intp)]

    def _description(self) -> tuple[str, dict[str, str]]:
        number = self._number
        kind = "Hard-margin SVM" if math.isinf(self.C) else f"Soft-margin SVM, C = {number(self.C)}"
        margin = number(self.margin) if self.norm_squared > 0 else "undefined, as w = 0"
        return kind, {"b": self._intercept_text(), "margin": margin}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NuSolution(Solution):
    """A ν-classifier, divided by its margin `rho` so that the margins are at ±1.

    That makes it the soft-margin `Solution` for C = 1/ρ. The ν problem's own multipliers are
    `rho * alpha`: each is at most 1, and they add up to νN. `certificate` is that problem's.
    """

    nu: float
    rho: float

    @property
    def margin_errors(self) -> Indices:
        """The rows that fall short of their margins. There are at most νN."""
        return np.flatnonzero(self.slack > self._accuracy)

    def _description(self) -> tuple[str, dict[str, str]]:
        rho = f"{self._number(self.rho)} (the same classifier as C = {self._number(self.C)})"
        return f"ν-SVM, ν = {self._number(self.nu)}", {**super()._description()[1], "ρ": rho}
