"""Sums of kernel values, Σₘ βₘ K(x, sₘ), with the size of their rounding error."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from svmlib.arrays import EPSILON, Matrix, Rows, Vector, batches, is_sparse
from svmlib.kernels import Kernel, compiling
from svmlib.kernels.standard import evaluate, towards

if TYPE_CHECKING:
    from svmlib.kernels.compiled.matrix import KernelMatrix
    from svmlib.kernels.compiled.points import Points
    from svmlib.kernels.compiled.values import CompiledKernel

# A plain dot product serves while its rounding error stays below this.
PLAIN_ERROR = 1e-6
# The compiled loops serve while their worst case, some hundred times larger, stays below this.
COMPILED_ERROR = 1e-4
SMALL_ROWS = 2000  # one fit of up to this size never waits for compiled code
# Kernel values from which the compiled loops are used: for a model that was trained by compiled
# code, and for any model, when NumPy would take seconds.
MANY_VALUES, VERY_MANY_VALUES = 8000, 400_000_000
FEWEST_ROWS = 8  # the compiled loops take so many side by side
WIDE_COLUMNS = 200  # beyond this, a matrix product fills a table of kernel values sooner
STRIP = 256  # rows of a Gram matrix that are computed together
SPARSE_REACH = 16  # γ(‖x‖² + ‖z‖²) up to which a table's distances may come from sparse products


class Centres:
    """Points sₘ that kernel values are wanted for again and again, such as support vectors."""

    def __init__(self, kernel: Kernel, points: Rows, compiled: bool) -> None:
        self.kernel, self.points, self.compiled = kernel, points, compiled

    def sums(self, X: Rows, beta: Vector) -> tuple[Vector, Vector]:
        """Σₘ βₘ K(x, sₘ) for each row x, and its rounding error."""
        formula = self.formula_for(X)
        if formula is None:
            return self.careful_sums(X, beta)
        from svmlib.kernels.compiled.bounded_sums import expansion

        with np.errstate(over="ignore", invalid="ignore"):
            sums, errors = expansion(formula, X, self._for_sums, beta)
        rough = np.flatnonzero(~(errors <= COMPILED_ERROR) | ~np.isfinite(sums))
        if len(rough):
            sums[rough], errors[rough] = self.careful_sums(X[rough], beta)
        return sums, errors

    def careful_sums(self, X: Rows, beta: Vector) -> tuple[Vector, Vector]:
        """The same in NumPy, a tile at a time, losing nothing where large terms cancel."""
        if X.shape[0] == 1 and len(beta):
            return weighted_sums(self._values(X), beta)
        sums, errors = np.zeros(X.shape[0]), np.zeros(X.shape[0])
        for run in batches(X.shape[0], len(beta)) if len(beta) else ():
            sums[run], errors[run] = weighted_sums(self._values(X[run]), beta)
        return sums, errors

    def table(self, X: Rows) -> Matrix:
        """K(sₘ, xₙ), with a row for each centre. `value_roundings` bounds its error."""
        K = self._compiled_table(X)
        return self._values(X).T if K is None else K.table(slice(None), X.shape[0])

    def gram(self) -> Matrix:
        """The centres' own table, of which only the lower half is computed."""
        X, count = self.points, self.points.shape[0]
        K, matrix = self._compiled_table(X), np.empty((count, count))
        for run in batches(count, 1, STRIP):
            end = run.stop
            strip = evaluate(self.kernel, X[run], X[:end]) if K is None else K.table(run, end)
            matrix[run, :end], matrix[: run.start, run] = strip, strip[:, : run.start].T
        return matrix

    def _compiled_table(self, X: Rows) -> "KernelMatrix | None":
        formula = self.formula_for(X)
        if formula is None or not (self._laid_out.sparse or X.shape[1] <= WIDE_COLUMNS):
            return None
        from svmlib.kernels.compiled.layout import lay_out
        from svmlib.kernels.compiled.matrix import KernelMatrix

        Z = self._laid_out
        K = KernelMatrix(formula, Z if X is self.points else lay_out(X, Z.sparse), Z)
        norms = K.X.squared_norms.max(initial=0) + Z.squared_norms.max(initial=0)
        return None if formula.gaussian and formula.gamma * norms > SPARSE_REACH else K

    @cached_property
    def _formula(self) -> "CompiledKernel | None":
        from svmlib.kernels.compiled.layout import formula_of

        return formula_of(self.kernel, self.points.shape[1])

    @cached_property
    def _laid_out(self) -> "Points":
        from svmlib.kernels.compiled.layout import lay_out, suits_sparse_layout

        assert self._formula is not None
        return lay_out(self.points, suits_sparse_layout(self._formula, self.points))

    @cached_property
    def _for_sums(self) -> "Points":
        """A sum has its own error bound, so it may use norms where a table may not."""
        from svmlib.kernels.compiled.layout import as_centres

        assert self._formula is not None
        return as_centres(self._formula, self._laid_out)

    @cached_property
    def _values(self) -> Callable[[Rows], Matrix]:
        return towards(self.kernel, self.points)

    def formula_for(self, X: Rows) -> "CompiledKernel | None":
        """The kernel's compiled form, if it has one and these rows are enough to repay it."""
        count = X.shape[0] * self.points.shape[0]
        few = X.shape[0] < FEWEST_ROWS or count < (
            MANY_VALUES if self.compiled else VERY_MANY_VALUES
        )
        if few or "towards" not in vars(type(self.kernel)) or not compiling.is_possible():
            return None
        return self._formula


def value_roundings(kernel: Kernel, X: Rows) -> float:
    """A built-in kernel's K(x, z) errs by at most so many times ε √(K(x, x) K(z, z)).

    Each term of a distance or product is one rounding. A power multiplies their effect by its
    degree, and the shortcuts for distances are allowed to magnify it by twice SPARSE_REACH.
    """
    terms = int(np.diff(X.indptr).max()) * 2 if is_sparse(X) else X.shape[-1]
    return (2 * SPARSE_REACH + 1) * (terms + 4) * getattr(kernel, "degree", 1)


def weighted_sums(values: Matrix, beta: Vector) -> tuple[Vector, Vector]:
    """values @ beta, and an estimate of the error that rounding leaves in each entry."""
    sizes = np.abs(values) @ np.abs(beta)
    if EPSILON * sizes.max(initial=0) <= PLAIN_ERROR:
        return values @ beta, 2 * EPSILON * sizes
    # Large terms cancel. Their leading digits, cut on a common grid, add up without any error,
    # which leaves only the independent roundings of the terms themselves.
    terms = values * beta
    grid = np.ldexp(4.0, np.frexp(sizes)[1])[:, None]
    leading = (terms + grid) - grid
    sums = leading.sum(axis=1) + (terms - leading).sum(axis=1)
    return sums, 4 * EPSILON * np.linalg.norm(terms, axis=1)
