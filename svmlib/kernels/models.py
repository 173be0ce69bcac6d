"""The function wᵀΦ(x) that a solve learns, held as a weight vector or as a kernel expansion."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias, cast

import numpy as np

from svmlib.arrays import EPSILON, Indices, Mask, Rows, Vector, batches, dense, is_sparse
from svmlib.kernels import Gaussian, Kernel, Linear, Precomputed
from svmlib.kernels.embedding import Embedding
from svmlib.kernels.packing import Packs
from svmlib.kernels.sums import Centres, weighted_sums

if TYPE_CHECKING:
    from svmlib.kernels.compiled.signs import RoughExpansion

# Two batches can round a row's score differently, but not by this many times its estimated error.
DOUBT = 256


@dataclass(frozen=True, eq=False)
class Hyperplane(Packs):
    """wᵀ(Φ(x) − Φ(origin)), with w written out."""

    embedding: Embedding
    w: Vector
    constant: float = 0.0  # what Φ's constant feature adds to every score; zero where Σβ = 0

    @property
    def at_origin(self) -> float:
        """wᵀΦ(origin): what this model leaves out of each score, and b makes up for."""
        return float(self.w @ self.embedding.features_of_origin()) + self.constant

    def scaled(self, factor: float) -> "Hyperplane":
        """This function times a number."""
        return replace(self, w=self.w * factor, constant=self.constant * factor)

    def evaluate(self, X: Rows) -> tuple[Vector, Vector]:
        """The model's value at each row, and the size of its rounding error."""
        values, sizes = np.zeros(X.shape[0]), np.zeros(X.shape[0])
        stays_sparse = is_sparse(X) and isinstance(self.embedding.kernel, Linear)
        for run in batches(X.shape[0], 16 if stays_sparse else len(self.w), entries=1 << 21):
            Z = self.embedding(X[run])
            values[run], sizes[run] = Z @ self.w, abs(Z) @ np.abs(self.w)
        return values, 2 * EPSILON * sizes

    def is_positive(self, X: Rows, b: float) -> Mask:
        """Whether the model's value plus b is above zero."""
        return scores_of(self, X, b) > 0


@dataclass(frozen=True, eq=False)
class Expansion(Packs):
    """Σₘ βₘ K(x, sₘ) over the support vectors sₘ, where βₘ = αₘ yₘ."""

    kernel: Kernel
    centres: Rows  # None for a precomputed kernel, which knows its centres by column
    columns: Indices
    beta: Vector
    large: bool = False  # whether compiled code trained it, and so may as well evaluate it
    at_origin = 0.0

    def scaled(self, factor: float) -> "Expansion":
        """This function times a number."""
        return replace(self, beta=self.beta * factor)

    def evaluate(self, X: Rows) -> tuple[Vector, Vector]:
        """The model's value at each row, and the size of its rounding error."""
        if not isinstance(self.kernel, Precomputed):
            return self._prepared.sums(X, self.beta)
        sums, errors = np.zeros(X.shape[0]), np.zeros(X.shape[0])
        for run in batches(X.shape[0], len(self.beta)):
            sums[run], errors[run] = weighted_sums(dense(X[run][:, self.columns]), self.beta)
        return sums, errors

    def is_positive(self, X: Rows, b: float) -> Mask:
        """Whether the model's value plus b is above zero. Most rows need only float32 to tell."""
        if type(self.kernel) is not Gaussian or self._prepared.formula_for(X) is None:
            return scores_of(self, X, b) > 0
        with np.errstate(all="ignore"):  # whatever overflows is not certain
            positive, certain = self._rough.signs(X, b)
        if len(doubtful := np.flatnonzero(~certain)):
            positive[doubtful] = scores_of(self, X[doubtful], b) > 0
        return positive

    @cached_property
    def _rough(self) -> "RoughExpansion":
        from svmlib.kernels.compiled.signs import RoughExpansion

        return RoughExpansion(cast(Gaussian, self.kernel), self.centres, self.beta)

    @cached_property
    def _prepared(self) -> Centres:
        return Centres(self.kernel, self.centres, self.large)


Model: TypeAlias = Hyperplane | Expansion


def scores_of(model: Model, X: Rows, b: float) -> Vector:
    """The model's value plus b. A row whose sign rounding could decide is scored by itself."""
    values, errors = model.evaluate(X)
    scores = values + b
    if len(scores) > 1:
        for row in np.flatnonzero(abs(scores) < DOUBT * errors):
            scores[row] = model.evaluate(X[[row]])[0][0] + b
    return scores
