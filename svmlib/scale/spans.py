"""The span of the landmarks, found without losing a small column beside a large one.

A kernel value adds up the squares of the columns' sizes, so with sizes of 10⁸ and 1 it has no digit
left for the second. The features themselves keep both, and are used where they are few.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from svmlib.arrays import EPSILON, Mask, Matrix, Vector
from svmlib.kernels import Kernel, Linear, Polynomial, feature_count
from svmlib.kernels.feature_maps import polynomial_features

MOST_MONOMIALS = 2000
ROUNDING = 8 * EPSILON  # of an eigenvalue or a singular value, as a share of the largest
# A margin is a score of 1. A feature this short would need a weight of over 30 to reach it.
NEGLIGIBLE = 0.03


def written_out(kernel: Kernel, d: int) -> Callable[[Matrix], Matrix] | None:
    """The kernel's own feature map on d columns, if it is short."""
    if type(kernel) is Polynomial and feature_count(d, kernel.degree) <= MOST_MONOMIALS:
        return partial(polynomial_features, kernel=kernel)
    return np.asarray if type(kernel) is Linear else None


def basis(features: Matrix) -> Matrix:
    """Perpendicular unit columns that span the rows."""
    sizes = np.abs(features).max(axis=0)
    used = np.argsort(-sizes)[: np.count_nonzero(sizes)]  # QR is accurate with the largest first
    if not len(used):
        raise ValueError("The landmarks' Gram matrix is zero or indefinite.")
    level = features[features.any(axis=1)][:, used] / sizes[used]
    level /= np.abs(level).max(axis=1, keepdims=True)
    _, values, directions = np.linalg.svd(level, full_matrices=False)
    directions = directions[values > ROUNDING * values[0]]
    Q = np.zeros((len(sizes), len(directions)))
    if len(directions) == len(used):
        Q[np.sort(used), np.arange(len(used))] = 1
    else:
        Q[used] = np.linalg.qr((directions * sizes[used]).T)[0]
        _require_negligible(np.abs(features @ Q @ Q.T - features).max())
    return Q


def lengths_of(gram: Matrix) -> Vector:
    """‖Φ(x)‖ for each landmark. One at the origin gets a length that can be divided by."""
    lengths = np.sqrt(np.abs(gram.diagonal()))
    return np.where(lengths > 0, lengths, lengths.max() or 1.0)


def above_rounding(values: Vector, lengths: Vector, landmarks: Matrix) -> Mask:
    """Which of the rising eigenvalues of the landmarks' cosines are more than rounding."""
    if values[-1] <= 0 or values[0] < -1e-6 * values[-1]:
        raise ValueError("The landmarks' Gram matrix is zero or indefinite.")
    noise = max(ROUNDING * values[-1], -2 * values[0])  # a negative one can only be rounding
    kept = values > noise
    if kept.sum() < len(np.unique(landmarks, axis=0)):
        _require_negligible(lengths.max() * np.sqrt(noise / len(values)))
    return kept


def _require_negligible(lost: float) -> None:
    if lost > NEGLIGIBLE:
        raise ValueError(
            f"The kernel's values are so large that a feature of size {lost:.1g} would be lost in "
            "their rounding. Standardise the columns."
        )
