"""The training points as the kernel sees them. Labels and targets play no part here."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svmlib.arrays import Indices, Matrix, Rows, Vector, batches, dense, read_only
from svmlib.inputs import as_number, column_names
from svmlib.kernels import Kernel, Linear, Precomputed, Traits, compiling, traits_of
from svmlib.kernels.centring import middle, shifted
from svmlib.kernels.copies import first_copies
from svmlib.kernels.embedding import Embedding
from svmlib.kernels.standard import as_arguments, diagonal, evaluate, towards
from svmlib.kernels.sums import SMALL_ROWS, Centres, weighted_sums
from svmlib.kernels.validity import indefiniteness, no_kernel, require_repeatable, require_symmetric

# Up to this many rows, a kernel of unknown origin is tested on its whole Gram matrix.
MERCER_ROWS = 5000
CACHE_MB = 200


@dataclass(frozen=True, eq=False)
class Sample:
    """Checked points and their kernel. Build one with `check`.

    Where Σβ = 0, moving the origin of feature space changes only b. Such a sample is `movable`,
    and solvers see it from a point in its middle: that keeps digits, and makes a matrix that is
    positive semidefinite only on Σβ = 0 an ordinary Gram matrix.
    """

    X: Rows
    kernel: Kernel
    rows: Indices  # the caller's number for each row, for messages
    whole: int  # how many rows the caller's data set has, of which this may be a part
    cache_mb: float = CACHE_MB  # the most that SMO spends on remembering kernel values
    movable: bool = True
    names: tuple[Any, ...] | None = None  # of a data frame's columns

    @classmethod
    def check(cls, X: Any, kernel: Kernel | None = None, cache_size: float = CACHE_MB) -> "Sample":
        """The sample for these arguments, or a ValueError that names what is wrong with them."""
        kernel = Linear() if kernel is None else kernel
        if not callable(kernel) or isinstance(kernel, type):
            raise ValueError(
                "kernel must be Linear(), Polynomial(degree), Gaussian(gamma), Precomputed() "
                f"or a function K(X, Z), not {kernel!r}."
            )
        points = as_arguments(kernel, X)
        N = points.shape[0]
        if N == 0:
            raise ValueError("X has no rows.")
        if isinstance(kernel, Precomputed):
            if points.shape[1] != N:
                raise ValueError(f"A precomputed Gram matrix must be square, not {points.shape}.")
            points = dense(points)
        cache_mb = as_number(cache_size, "cache_size")
        return cls(points, kernel, np.arange(N), N, cache_mb, names=column_names(X))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def traits(self) -> Traits:
        """What is known of the kernel."""
        return traits_of(self.kernel)

    @property
    def is_large(self) -> bool:
        """Whether the caller's data set repays the wait for compiled code."""
        return self.whole > SMALL_ROWS and compiling.is_possible()

    @property
    def is_compiled(self) -> bool:
        """Whether compiled code serves it: because it is large, or one of many."""
        return self.is_large or compiling.is_worthwhile()

    @property
    def width(self) -> int:
        """How many columns X has; 0 if its points are other objects."""
        return self.X.shape[1] if self.X.ndim == 2 and self.X.dtype == np.float64 else 0

    def take(self, rows: Indices) -> "Sample":
        """Some of the rows."""
        X = self.X[np.ix_(rows, rows)] if isinstance(self.kernel, Precomputed) else self.X[rows]
        return replace(self, X=X, rows=self.rows[rows])

    @cached_property
    def first_copy(self) -> Indices:
        """For each row, the first that equals it, and so has the same kernel values."""
        return first_copies(self.X) if self.traits.valid else np.arange(len(self))

    @cached_property
    def origin(self) -> Vector:
        """The point from which features are measured."""
        return middle(self.X) if self.movable else np.zeros(self.width)

    @cached_property
    def embedding(self) -> Embedding | None:
        """The explicit feature map, if the kernel has a finite one."""
        return Embedding(self.kernel, self.origin) if self.traits.finite else None  # type: ignore[arg-type]

    @cached_property
    def points(self) -> Rows:
        """What solvers give the kernel: X, which the linear kernel measures from `origin`."""
        return shifted(self.X, self.origin) if self.traits.linear else self.X

    @cached_property
    def features(self) -> Rows:
        """The rows zₙ under `embedding`."""
        if self.embedding is None:
            raise ValueError(f"{self.kernel!r} has no finite feature map.")
        return self.points if self.traits.linear else self.embedding(self.X)

    @cached_property
    def diagonal(self) -> Vector:
        """The diagonal of `gram`."""
        values = diagonal(self.kernel, self.points)
        return values if self._offsets is None else values - 2 * self._offsets

    @cached_property
    def gram(self) -> Matrix:
        """All N × N inner products of the features."""
        if self._offsets is None:
            return self.kernel_matrix
        return read_only(self.kernel_matrix - self._offsets - self._offsets[:, None])

    @property
    def has_gram(self) -> bool:
        """Whether `gram` has been computed."""
        return "gram" in vars(self)

    def block(self, rows: Indices | slice, columns: Indices | slice) -> Matrix:
        """Part of `gram`, which is not computed for the purpose."""
        if self.has_gram:
            return self.gram[rows][:, columns]
        values, offsets = self._kernel_values(rows, columns), self._offsets
        return values if offsets is None else values - offsets[columns] - offsets[rows, None]

    def sums(self, rows: Indices, beta: Vector) -> tuple[Vector, Vector]:
        """These entries of gram @ beta, with their rounding errors."""
        support = np.flatnonzero(beta)
        sums, errors = np.zeros((2, len(rows)))
        for run in batches(len(rows), len(support)) if len(support) else ():
            sums[run], errors[run] = weighted_sums(self.block(rows[run], support), beta[support])
        return sums, errors

    @property
    def indefiniteness(self) -> float:
        """How far rounding has left `gram` indefinite. Raises ValueError if it is no kernel."""
        return self._validity[0]

    @cached_property
    def _validity(self) -> tuple[float, bool]:
        """The indefiniteness, and whether the origin had to move to make it small.

        Past MERCER_ROWS rows, the test is made on interleaved blocks that cover every row.
        """
        if self.traits.valid:
            return 0.0, False
        if len(self) > MERCER_ROWS:
            order = np.random.default_rng(0).permutation(len(self))
            parts = np.array_split(order, math.ceil(2 * len(self) / MERCER_ROWS))
            defects, moves = zip(*(self.take(np.sort(p))._validity for p in parts), strict=True)
            return max(defects), any(moves)
        K = self.kernel_matrix
        require_symmetric(K, self.rows)
        require_repeatable(K, self._kernel_values, self.rows)
        defect, moved = indefiniteness(K), False
        if defect > 0 and self.movable:
            offsets = self._offsets_from_middle()
            centred = indefiniteness(K - offsets - offsets[:, None])
            # A defect as small as rounding is no reason to move, unless moving cures it.
            if math.isinf(defect) or centred == 0:
                defect, moved = centred, True
        if math.isinf(defect):
            raise no_kernel(K, self.movable)
        return defect, moved

    @cached_property
    def _offsets(self) -> Vector | None:
        return self._offsets_from_middle() if self._validity[1] else None

    def _offsets_from_middle(self) -> Vector:
        """u such that K − uₙ − uₘ holds the inner products of zₙ − m, for a mean m of some rows."""
        some = slice(None, None, -(-len(self) // 101))
        runs = batches(len(self), 101)
        products = np.concatenate([self._kernel_values(run, some).mean(axis=1) for run in runs])
        return products - products[some].mean() / 2

    @cached_property
    def kernel_matrix(self) -> Matrix:
        """The kernel's own values, wherever the origin is. Certificates read it too."""
        return read_only(self._all_kernel_values())

    def _all_kernel_values(self) -> Matrix:
        if self.traits.valid and self.is_compiled:
            return Centres(self.kernel, self.points, compiled=True).gram()
        runs = list(batches(len(self), len(self), entries=1 << 20))
        if isinstance(self.kernel, Precomputed) or len(runs) == 1:
            return self._kernel_values(slice(None), slice(None))
        matrix, values = np.empty((len(self), len(self))), towards(self.kernel, self.points)
        for run in runs:
            matrix[run] = values(self.points[run])
        return matrix

    def _kernel_values(self, rows: Indices | slice, columns: Indices | slice) -> Matrix:
        if isinstance(self.kernel, Precomputed):
            return self.X[rows][:, columns]
        return evaluate(self.kernel, self.points[rows], self.points[columns])
