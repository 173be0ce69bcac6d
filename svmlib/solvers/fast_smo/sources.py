"""Where the solver's kernel values come from, and at what precision."""

import math
from dataclasses import dataclass

import numpy as np

from svmlib.arrays import Indices, Rows, Vector, batches, squared_norms
from svmlib.kernels.centring import middle
from svmlib.kernels.compiled.layout import (
    as_centres,
    centred_singles,
    formula_of,
    lay_out,
    suits_sparse_layout,
)
from svmlib.kernels.compiled.matrix import KernelMatrix
from svmlib.kernels.compiled.points import Floats
from svmlib.problem import Sample
from svmlib.solvers.fast_smo.cache import RowCache

# float32 is not tried on data that reach beyond this value of γ‖x‖², measured from their middle.
SINGLE_REACH = 1e4
# Up to this mean of γ‖x‖², distances from norms are at most twice as noisy as from differences.
NORMS_REACH = 4


@dataclass(frozen=True, eq=False)
class Source:
    """Kernel values, and `noise`: the typical rounding error of one."""

    cache: RowCache
    noise: float

    @property
    def is_double(self) -> bool:
        return bool(self.cache.memory.dtype == np.float64)

    def blur(self, beta: Vector) -> float:
        """How far independent roundings, weighted by β, may move a residual.

        This is an estimate that saves wasted work. The certificate does not rely on it.
        """
        # Not `beta @ beta`: BLAS would leave its threads spinning on the cores that ours need.
        return self.noise * math.sqrt(np.einsum("n,n->", beta, beta))


@dataclass(frozen=True, eq=False)
class ThroughWeights:
    """The linear kernel's sums are products with one vector, w = Σ coefₘ xₘ."""

    K: KernelMatrix
    X: Rows
    entry_cost = 1.0

    def sums(
        self, rows: Indices, centres: Indices, coef: Vector, out: Floats, lines: Indices
    ) -> Floats:
        if len(lines):
            return self.K.sums(rows, centres, coef, out, lines)
        w = self.X[centres].T @ coef
        return self.X[rows] @ w if len(rows) < self.X.shape[0] / 4 else (self.X @ w)[rows]


@dataclass(frozen=True, eq=False)
class Asked:
    """A precomputed matrix or a caller's function, asked for a few centres at a time."""

    sample: Sample
    entry_cost = 1000.0

    def sums(
        self, rows: Indices, centres: Indices, coef: Vector, out: Floats, lines: Indices
    ) -> Floats:
        sums = np.zeros(len(rows))
        for run in batches(len(centres), len(rows), entries=1 << 21):
            values = self.sample.block(centres[run], rows)
            sums += coef[run] @ values
            for line, kept in zip(lines[run], values, strict=False):
                out[line, : len(rows)] = kept
        return sums


def double_source(sample: Sample, shared: bool = False) -> Source:
    """float64 values of any kernel."""
    noise = float(np.finfo(np.float64).eps * np.median(sample.diagonal))
    formula = formula_of(sample.kernel, sample.width)
    if formula is None:
        return Source(RowCache(Asked(sample), sample, np.float64, shared), noise)
    X = sample.points
    points = lay_out(X, suits_sparse_layout(formula, X))
    K = KernelMatrix(formula, points, points)
    values = ThroughWeights(K, X) if sample.traits.linear else K
    return Source(RowCache(values, sample, np.float64, shared), noise)


def single_source(sample: Sample, shared: bool = False) -> Source | None:
    """float32 values, twice as quick, if the kernel is Gaussian and the data's range allows."""
    formula = formula_of(sample.kernel, sample.width)
    if formula is None or not formula.gaussian or not 1e-20 < formula.gamma < 1e20:
        return None
    sparse = suits_sparse_layout(formula, sample.X)
    with np.errstate(over="ignore"):
        X = sample.X if sparse else centred_singles(sample.X, middle(sample.X))
        reach = formula.gamma * squared_norms(X)
    if not reach.max() < SINGLE_REACH:
        return None
    points = lay_out(X, sparse, np.float32)
    if reach.mean() < NORMS_REACH:
        points = as_centres(formula, points)
    # Rows that are subtracted before they are squared lose half as many digits.
    magnified = reach.mean() if points.has_norms else np.sqrt(reach.mean())
    K = KernelMatrix(formula, points, points)
    cache = RowCache(K, sample, np.float32, shared)
    return Source(cache, float(np.finfo(np.float32).eps * max(1.0, magnified) / 2))
