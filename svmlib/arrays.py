"""The kinds of array that the library passes around, dense and sparse alike."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
# A float64 matrix or a SciPy CSR array, one point per row. SciPy ships no types.
Rows: TypeAlias = Any

EPSILON = float(np.finfo(np.float64).eps)


def is_sparse(X: object) -> bool:
    """Whether X is a SciPy sparse matrix, asked without importing SciPy."""
    return hasattr(X, "tocsr")


def dense(X: Rows) -> Matrix:
    """X as an ordinary array."""
    return X.toarray() if is_sparse(X) else X


def squared_norms(X: Rows) -> Vector:
    """‖xₙ‖² for each row."""
    if is_sparse(X):
        return np.asarray(X.multiply(X).sum(axis=1)).ravel()
    return np.einsum("nd,nd->n", X, X)


def batches(rows: int, width: int, entries: int = 1 << 18) -> Iterator[slice]:
    """Runs of rows such that a run times `width` holds about `entries` numbers."""
    size = max(1, entries // max(1, width))
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view that cannot be written to, by NumPy or by compiled code."""
    view = array.view()
    view.flags.writeable = False
    return view
