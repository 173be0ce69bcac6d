"""Σᵤ βᵤ K(xᵥ, xᵤ) at each variable v of many small problems, over its own problem's u.

Problem p has the variables from `starts[p]` up to `starts[p + 1]`, and v belongs to `rows[v]`.
"""

import numpy as np

from svmlib.arrays import Indices, Matrix, Rows, Vector, batches
from svmlib.kernels.compiled.lanes import MOST_LANES, compiled
from svmlib.kernels.compiled.matrix import scratch_for, sweep
from svmlib.kernels.compiled.panel import Panel
from svmlib.kernels.compiled.points import Points, dense_points, frozen
from svmlib.kernels.compiled.values import CompiledKernel

VALUES_PER_CALL = 10**8  # Ctrl-C is heard between calls


def from_points(
    formula: CompiledKernel, X: Rows, starts: Indices, rows: Indices, beta: Vector
) -> Vector:
    """With each kernel value computed afresh."""
    support, points, rows = np.flatnonzero(beta), dense_points(X), frozen(rows, np.intp)
    terms = frozen(rows[support], np.intp), frozen(beta[support])
    sums, firsts = np.empty(len(rows) + MOST_LANES), support.searchsorted(starts)
    scratch = np.empty(0, np.intp), *scratch_for(points)
    for run in batches(len(starts) - 1, int(np.diff(starts).max()) ** 2, VALUES_PER_CALL):
        some = slice(run.start, run.stop + 1)
        _sweep_each(formula, points, starts[some], rows, firsts[some], *terms, sums, *scratch)
    return sums[: len(rows)]


def from_table(K: Matrix, starts: Indices, rows: Indices, beta: Vector) -> Vector:
    """Row u of the table holds K(x, xᵤ) for every x."""
    sums = np.zeros(len(rows))
    _gather_each(frozen(K), starts, rows.view(np.uintp), beta, sums)
    return sums


@compiled
def _sweep_each(
    formula: CompiledKernel,
    X: Points,
    starts: Indices,
    rows: Indices,
    firsts: Indices,
    centres: Indices,
    coef: Vector,
    sums: Vector,
    nowhere: Indices,
    panel: Panel,
    tile: Vector,
) -> None:
    """A sweep may write a little past its problem's end, where the next one then writes."""
    for p in range(len(starts) - 1):
        own, out = rows[starts[p] : starts[p + 1]], sums[starts[p] :]
        first, end = firsts[p], firsts[p + 1]
        some, weights = centres[first:end], coef[first:end]
        sweep(formula, X, own, X, some, weights, out, out, nowhere, panel, tile)


@compiled
def _gather_each(K: Matrix, starts: Indices, rows: Indices, beta: Vector, sums: Vector) -> None:
    for p in range(len(starts) - 1):
        own, out = rows[starts[p] : starts[p + 1]], sums[starts[p] :]
        for u in range(starts[p], starts[p + 1]):
            if beta[u] != 0:
                line, weight = K[rows[u]], beta[u]
                for v in range(len(own)):
                    out[v] += weight * line[own[v]]
