"""Σₘ βₘ K(x, sₘ) in float64, with a bound on its rounding error.

The certificate and large predictions use this. A row's sum is the same to the last bit however
the rows are batched or shared among threads, because each row has a lane to itself.
"""

from collections.abc import Iterator

import numpy as np

from svmlib.arrays import EPSILON, Matrix, Rows, Vector, batches, is_sparse
from svmlib.kernels.compiled.layout import as_centres, lay_out, suits_sparse_layout
from svmlib.kernels.compiled.matrix import CENTRES_PER_TILE, KernelMatrix, padded
from svmlib.kernels.compiled.panel import aligned_zeros
from svmlib.kernels.compiled.points import Points
from svmlib.kernels.compiled.tiles import CANCELLATION_LIMIT
from svmlib.kernels.compiled.values import CompiledKernel

BATCH_ENTRIES = 1 << 22  # of X, converted at a time
SIDE = 384  # of a square of kernel values that goes into one matrix product
ROUNDINGS_IN_EXP = 4


def expansion(formula: CompiledKernel, X: Rows, Z: Points, beta: Vector) -> tuple[Vector, Vector]:
    """The sum over the centres Z at each row of X, and the most that rounding can have moved it."""
    sums, errors = np.empty(X.shape[0]), np.empty(X.shape[0])
    for run, rows in in_batches(X, Z):
        K = KernelMatrix(formula, lay_out(rows, Z.sparse), Z)
        sums[run] = K.sums(np.arange(rows.shape[0]), np.arange(len(beta)), beta)
        errors[run] = _error_bound(K, beta, additions_in(len(beta)))
    return sums, errors


def in_batches(X: Rows, Z: Points) -> Iterator[tuple[slice, Rows]]:
    """As many rows of X at a time as may be copied into the layout of Z."""
    length = X.nnz // max(1, X.shape[0]) if Z.sparse and is_sparse(X) else X.shape[1]
    for run in batches(X.shape[0], length, BATCH_ENTRIES):
        yield run, X if run == slice(0, X.shape[0]) else X[run]


def additions_in(terms: int) -> float:
    """The most roundings that a term meets on its way into a sum that is added up by tiles."""
    return min(terms, CENTRES_PER_TILE) + terms / CENTRES_PER_TILE + 1


def expansions(formula: CompiledKernel, X: Rows, betas: Matrix) -> tuple[Matrix, Matrix]:
    """The same with the rows of X as centres, for each row of `betas`, from one pass over K."""
    points = lay_out(X, suits_sparse_layout(formula, X))
    K, N = KernelMatrix(formula, points, as_centres(formula, points)), X.shape[0]
    is_centre = betas.any(axis=0)
    order, count = np.argsort(~is_centre, kind="stable"), int(is_centre.sum())
    coef, sums = betas[:, order], np.zeros(betas.shape)
    values = aligned_zeros(SIDE * SIDE, np.float64)
    for run in batches(N, 1, SIDE):
        for some in batches(min(count, run.stop), 1, SIDE):
            height, width = some.stop - some.start, run.stop - run.start
            tile = values[: height * padded(width)].reshape(height, -1)
            K.write(order[run], order[some], tile)
            sums[:, run] += coef[:, some] @ tile[:, :width]
            if some.stop <= run.start < count:  # among the centres, a tile serves both ways
                sums[:, some] += coef[:, run] @ tile[:, :width].T
    errors = [_error_bound(K, beta, SIDE + count / SIDE + 1) for beta in betas]
    return sums[:, np.argsort(order)], np.array(errors)


def _error_bound(K: KernelMatrix, beta: Vector, additions: float) -> Vector:
    """A worst case, in which every rounding is as large as it can be and all go the same way.

    No kernel value exceeds √(K(x, x) K(s, s)), so the bound is a count of roundings times
    Σₘ |βₘ| √(K(x, x) K(sₘ, sₘ)). Each is at most ε/2; counting it as ε covers their products.
    """
    formula, terms = K.formula, max(K.X.longest, K.Z.longest) + 4
    if not formula.gaussian:
        of_rows, of_centres = (
            (formula.zeta + formula.gamma * points.norms()) ** (formula.degree / 2)
            for points in (K.X, K.Z)
        )
        return EPSILON * (formula.degree * terms + additions) * of_rows * (abs(beta) @ of_centres)
    # A relative error δ in the exponent a moves e⁻ᵃ by δ·a·e⁻ᵃ, which is at most δ/e.
    magnified = np.full(len(beta), 1 / np.e)
    if K.Z.has_norms:
        # Here δ is relative to γ(‖x‖² + ‖s‖²) ≤ 3γ‖s‖² + 2a, up to where cancellation is mended.
        magnified += 1 + 4 * np.minimum(formula.gamma * K.Z.squared_norms, CANCELLATION_LIMIT / 2)
    roundings = terms * magnified + ROUNDINGS_IN_EXP + additions
    return np.full(len(K.X.starts) - 1, EPSILON * (roundings * abs(beta)).sum())
