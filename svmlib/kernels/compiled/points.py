"""Dense or sparse rows in the one layout that the compiled loops read."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmlib.arrays import Indices, Matrix, Rows, Vector, dense, read_only
from svmlib.kernels.compiled.lanes import compiled

# Unsigned, which spares the loops a test for Python's negative indices.
Columns = NDArray[np.uint32]
Floats = NDArray[np.floating]


class Points(NamedTuple):
    """Row n is `values[starts[n] : starts[n + 1]]`.

    Sparse rows also have the `columns` of those values, in order, and their squared norms.
    Dense rows have norms only if `as_centres` gave them some.
    """

    values: Floats
    starts: Indices
    columns: Columns
    squared_norms: Floats
    width: int
    longest: int
    sparse: bool

    @property
    def has_norms(self) -> bool:
        """Whether distances to these rows are to come from norms and inner products."""
        return len(self.squared_norms) > 0

    def norms(self) -> Floats:
        """‖x‖² for each row, of either layout."""
        if self.has_norms:
            return self.squared_norms
        rows = self.values.reshape(-1, self.width)
        return np.einsum("nd,nd->n", rows, rows)

    def take(self, rows: Indices) -> "Points":
        """A copy of some rows, which then lie together in memory."""
        dtype = self.values.dtype.type
        if not self.sparse:
            some = dense_points(self.values.reshape(-1, self.width).take(rows, axis=0), dtype)
            norms = self.squared_norms[rows] if self.has_norms else some.squared_norms
            return some._replace(squared_norms=frozen(norms, dtype))
        firsts, starts = self.starts[rows], np.zeros(len(rows) + 1, np.intp)
        lengths = self.starts[rows + 1] - firsts
        lengths.cumsum(out=starts[1:])
        entries = np.arange(starts[-1]) + (firsts - starts[:-1]).repeat(lengths)
        return self._replace(
            values=frozen(self.values[entries], dtype),
            starts=frozen(starts, np.intp),
            columns=frozen(self.columns[entries], np.uint32),
            squared_norms=frozen(self.squared_norms[rows], dtype),
        )


def dense_points(X: Rows, dtype: type = np.float64) -> Points:
    count, width = X.shape
    starts = frozen(np.arange(count + 1) * width, np.intp)
    values, no_columns = frozen(dense(X), dtype).ravel(), frozen([], np.uint32)
    return Points(values, starts, no_columns, frozen([], dtype), width, width, False)


def sparse_points(X: Rows, dtype: type = np.float64) -> Points:
    values, starts, columns = _compressed(X) if isinstance(X, np.ndarray) else _canonical(X)
    values, starts, columns = frozen(values), frozen(starts, np.intp), frozen(columns, np.uint32)
    squared_norms = np.empty(X.shape[0])
    _sum_squares(values, starts, squared_norms)
    longest = int(np.diff(starts).max(initial=0))
    values, squared_norms = frozen(values, dtype), frozen(squared_norms, dtype)
    return Points(values, starts, columns, squared_norms, int(X.shape[1]), longest, True)


def frozen(array: Any, dtype: type = np.float64) -> NDArray[Any]:
    """A contiguous read-only view: numba would compile afresh for each other kind of array."""
    return read_only(np.ascontiguousarray(array, dtype))


def _canonical(X: Rows) -> tuple[Vector, Indices, Columns]:
    X = X.tocsr()
    if not X.has_canonical_format:
        X = X.copy()
        X.sum_duplicates()
    return X.data, X.indptr, X.indices


def _compressed(X: Matrix) -> tuple[Vector, Indices, Columns]:
    count = np.count_nonzero(X != 0)
    values, columns = np.empty(count + 1), np.empty(count + 1, np.uint32)
    starts = np.zeros(len(X) + 1, np.intp)
    _drop_zeros(frozen(X), values, starts, columns)
    return values[:count], starts, columns[:count]


@compiled
def _drop_zeros(X: Matrix, values: Vector, starts: Indices, columns: Columns) -> None:
    end = 0
    for n in range(len(X)):
        for column in range(X.shape[1]):
            # Writing every entry, and keeping some, is quicker than an unpredictable branch.
            values[end] = X[n, column]
            columns[end] = column
            end += X[n, column] != 0
        starts[n + 1] = end


@compiled
def _sum_squares(values: Vector, starts: Indices, sums: Vector) -> None:
    for n in range(len(sums)):
        total = 0.0
        for k in range(starts[n], starts[n + 1]):
            total += values[k] * values[k]
        sums[n] = total
