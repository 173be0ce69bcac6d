"""The solution of a one-class problem."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.arrays import Indices, Vector
from svmlib.solution.trained import Trained


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OneClassSolution(Trained):
    """The region f(x) = Σ αₙ K(xₙ, x) − ρ ≥ 0. Each αₙ is at most 1, and they add up to νN."""

    alpha: Vector
    nu: float

    @property
    def beta(self) -> Vector:
        """αₙ, as every row is of the one positive class."""
        return self.alpha

    @property
    def rho(self) -> float:
        """The threshold, −b."""
        return -self.b

    @property
    def slack(self) -> Vector:
        """ξₙ = max(0, −f(xₙ))."""
        return np.where(self._if_saved(self.scores) < 0, -self.scores, 0 * self.alpha)

    @property
    def outliers(self) -> Indices:
        """The training rows of any weight outside the region. Rows on its boundary are inside."""
        return np.flatnonzero((self.scores < 0) & (self.upper > 0))

    def predict(self, X: Any) -> NDArray[np.intp]:
        """+1 inside the region or on its boundary, and −1 outside."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def _description(self) -> tuple[str, dict[str, str]]:
        facts = {"ρ": self._number(self.rho), "outliers": str(len(self.outliers))}
        return f"One-class SVM, ν = {self._number(self.nu)}", facts
