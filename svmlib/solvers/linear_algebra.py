"""The factorisations that the second-order solvers share."""

from collections.abc import Callable

import numpy as np

from svmlib.arrays import EPSILON, Indices, Matrix, Vector, batches

BLOCK = 64


def pivoted_cholesky(
    rows_of: Callable[[Indices], Matrix], diagonal: Vector, floor: float, most: int
) -> tuple[Matrix, list[int]]:
    """Z with ZZᵀ ≈ K, and the rows that span it, from about one row of K for each unit of rank.

    It stops at rank `most`, or when every point is within √floor of the span. The points furthest
    from the span are fetched in blocks, so that most of the work is done by matrix products.
    """
    remaining = diagonal.copy()
    factor = np.empty((min(most, len(diagonal)), len(diagonal)))
    pivots: list[int] = []
    while (first := len(pivots)) < len(factor) and floor < remaining.max() < np.inf:
        block = np.argsort(-remaining, kind="stable")[: min(1 + first // 8, BLOCK)]
        residuals = rows_of(block) - factor[:first, block].T @ factor[:first]
        for k in range(first, len(factor)):
            n = int(block[best := remaining[block].argmax()])
            if not remaining[n] > max(floor, remaining.max() / 4):  # a small pivot magnifies errors
                break
            row = residuals[best] - factor[first:k, n] @ factor[first:k]
            factor[k] = row / np.sqrt(remaining[n])
            remaining -= factor[k] ** 2
            remaining[n] = 0
            pivots.append(n)
    return factor[: len(pivots)].T, pivots


def plainly_independent(products: Matrix, floor: float) -> bool:
    """Whether every pivot of a Cholesky factorisation is far above `floor`.

    This settles the usual case in one LAPACK call, and spares the pivoted factorisation.
    """
    try:
        pivots = np.linalg.cholesky(products).diagonal()
    except np.linalg.LinAlgError:
        return False
    return bool(pivots.min(initial=np.inf) ** 2 > 1e6 * floor)


def positive_solver(matrix: Matrix) -> Callable[[Matrix], Matrix]:
    """A function that solves matrix @ x = rhs, for a matrix that is positive semidefinite.

    Where rounding has made it singular or indefinite, the diagonal is raised just enough.
    The matrix is overwritten.
    """
    sizes = np.sqrt(np.maximum(matrix.diagonal(), np.finfo(np.float64).tiny))
    matrix /= sizes
    matrix /= sizes[:, None]
    for shift in (0.0, *(EPSILON * 8.0 ** np.arange(1, 16))):
        np.fill_diagonal(matrix, 1 + shift)
        try:
            solve = _cholesky_solver(matrix)
        except np.linalg.LinAlgError:
            continue
        return lambda rhs: (solve((rhs.T / sizes).T).T / sizes).T
    raise np.linalg.LinAlgError("The matrix is not positive semidefinite.")


def _cholesky_solver(matrix: Matrix) -> Callable[[Matrix], Matrix]:
    """NumPy has no triangular solve, so this substitutes a block at a time."""
    L = np.linalg.cholesky(matrix)
    runs = list(batches(len(L), 1, BLOCK))
    inverses = [np.linalg.inv(L[run, run].T) for run in runs]
    if len(runs) == 1:
        return lambda rhs: inverses[0] @ (inverses[0].T @ rhs)

    def solve(rhs: Matrix) -> Matrix:
        x = rhs.copy()
        for run, inverse in zip(runs, inverses, strict=True):
            x[run] = inverse.T @ (x[run] - L[run, : run.start] @ x[: run.start])
        for run, inverse in zip(runs[::-1], inverses[::-1], strict=True):
            x[run] = inverse @ x[run]
            x[: run.start] -= x[run] @ L[run, : run.start]
        return x

    return solve
