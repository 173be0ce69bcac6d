"""Short lists of features whose inner products are close to a kernel's values."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Matrix
from svmlib.geometry import as_points
from svmlib.inputs import as_count, as_number, column_names, in_training_order
from svmlib.kernels import Kernel
from svmlib.kernels.standard import require_finite, towards
from svmlib.kernels.validity import require_symmetric
from svmlib.scale.spans import above_rounding, basis, lengths_of, written_out

FeatureMap: TypeAlias = Callable[[ArrayLike], Matrix]

LARGEST_PHASE = 1e12  # which float64 holds to four decimal places


def with_constant(Z: ArrayLike) -> Matrix:
    """Z with a last column of ones, whose weight serves as a penalised intercept."""
    Z = as_points(Z)
    return np.column_stack([Z, np.ones(len(Z))])


def nystrom(kernel: Kernel, landmarks: ArrayLike) -> FeatureMap:
    """Coordinates of the projection on the span of the landmarks."""
    k = kernel_values(kernel, landmarks)
    points = as_points(landmarks)
    if Phi := written_out(kernel, points.shape[1]):  # it keeps more digits than k
        return projection(Phi, landmarks)
    G = k(landmarks)
    lengths = lengths_of(G)  # divided out, so that no landmark swamps another
    values, vectors = np.linalg.eigh(G / lengths / lengths[:, None])
    kept = above_rounding(values, lengths, points)
    A = vectors[:, kept] / np.sqrt(values[kept]) / lengths[:, None]
    return lambda X: k(X) @ A


def projection(Phi: Callable[[Matrix], Matrix], landmarks: ArrayLike) -> FeatureMap:
    """The same coordinates, from features that are written out."""
    Q, checked = basis(Phi(as_points(landmarks))), like(landmarks)
    return lambda X: require_finite(Phi(checked(X)) @ Q)


def fourier(gamma: float, d: int, waves: int, *, seed: int = 0) -> FeatureMap:
    """Two features for each random wave, for a Gaussian kernel on d columns."""
    spread = np.sqrt(2 * as_number(gamma, "gamma"))
    shape = as_count(d, "d"), as_count(waves, "waves")
    omega = np.random.default_rng(seed).normal(scale=spread, size=shape)

    def features(X: ArrayLike) -> Matrix:
        phases = with_columns(X, d, "waves") @ omega
        if not (np.abs(phases) < LARGEST_PHASE).all():
            raise ValueError(
                "The phases are too large for float64. Standardise the columns, or lower gamma."
            )
        return np.hstack([np.cos(phases), np.sin(phases)]) / np.sqrt(waves)

    return features


def kernel_values(kernel: Kernel, landmarks: ArrayLike) -> FeatureMap:
    """The map from points to their checked kernel values with a copy of the landmarks."""
    if not callable(kernel) or isinstance(kernel, type):
        raise ValueError(
            f"kernel must be a function K(X, Z), such as Gaussian(gamma), not {kernel!r}."
        )
    points, checked = as_points(landmarks).copy(), like(landmarks)
    values = towards(kernel, points)
    require_symmetric(values(points), np.arange(len(points)))
    return lambda X: values(checked(X))


def like(landmarks: ArrayLike) -> FeatureMap:
    """The map from a table to its points, with the landmarks' columns in their order."""
    names, d = column_names(landmarks), as_points(landmarks).shape[1]
    return lambda X: with_columns(in_training_order(X, names), d, "landmarks")


def with_columns(X: ArrayLike, d: int, owners: str) -> Matrix:
    """X as points, which must have the d columns that the waves or landmarks have."""
    X = as_points(X)
    if X.shape[1] != d:
        raise ValueError(f"The {owners} are for {d} columns, not {X.shape[1]}.")
    return X
