"""Which kernels have a compiled form, and which layout of the data suits them."""

import numpy as np

from svmlib.arrays import Rows, Vector, dense, is_sparse, squared_norms
from svmlib.kernels import Gaussian, Kernel, Linear, Polynomial
from svmlib.kernels.compiled.points import Floats, Points, dense_points, frozen, sparse_points
from svmlib.kernels.compiled.tiles import CANCELLATION_LIMIT
from svmlib.kernels.compiled.values import CompiledKernel

# A dense table with fewer of its entries filled than this is quicker to treat as sparse.
SPARSE_SHARE = 0.3
FEWEST_FOR_NORMS = 6  # columns


def formula_of(kernel: Kernel, columns: int) -> CompiledKernel | None:
    """None for any other kernel, subclasses included: they may compute something else."""
    if columns > np.iinfo(np.uint32).max:
        return None
    if type(kernel) is Gaussian:
        return CompiledKernel(True, float(kernel.gamma))
    if type(kernel) is Polynomial:
        return CompiledKernel(False, float(kernel.gamma), float(kernel.zeta), kernel.degree)
    return CompiledKernel(False, 1.0) if type(kernel) is Linear else None


def suits_sparse_layout(formula: CompiledKernel, X: Rows) -> bool:
    """Judged on a sample of the rows: the choice affects only speed."""
    if is_sparse(X):
        return True
    sample = X[:: max(1, len(X) // 64)]
    if np.count_nonzero(sample) > SPARSE_SHARE * sample.size:
        return False
    typical = formula.gamma * float(np.median(squared_norms(sample)))
    return not formula.gaussian or typical < CANCELLATION_LIMIT / 4


def centred_singles(X: Rows, origin: Vector) -> Floats:
    """The rows are moved to the origin in float64 first, and only then rounded."""
    return np.subtract(dense(X), origin, out=np.empty(X.shape, np.float32))


def lay_out(X: Rows, sparse: bool, dtype: type = np.float64) -> Points:
    return sparse_points(X, dtype) if sparse else dense_points(X, dtype)


def as_centres(formula: CompiledKernel, Z: Points) -> Points:
    """Give dense rows their norms, if distances from those lose few digits and save time.

    A product takes one instruction for each column, where a squared difference takes two.
    """
    if not formula.gaussian or Z.sparse or Z.width < FEWEST_FOR_NORMS:
        return Z
    with np.errstate(over="ignore"):
        norms = frozen(Z.norms(), Z.values.dtype.type)
    is_near = formula.gamma * float(norms.max(initial=0)) < CANCELLATION_LIMIT / 4
    # With a tiny γ, the norms of rows that are near could overflow.
    return Z._replace(squared_norms=norms) if is_near and formula.gamma > 1e-20 else Z
