"""The sturdy route: an interior point to get near the optimum, an active set to land on it."""

import math
from dataclasses import replace

import numpy as np

from svmlib.arrays import EPSILON, Rows, Vector, dense, is_sparse
from svmlib.problem import Dual, Sample
from svmlib.solvers.active_set.faces import FeatureSpace, KernelSpace, Space
from svmlib.solvers.active_set.method import ActiveSet, Unbounded, rounded_start
from svmlib.solvers.interior.method import InteriorPoint
from svmlib.solvers.interior.newton import FeatureSystem, GramSystem, System
from svmlib.solvers.linear_algebra import pivoted_cholesky
from svmlib.solvers.lookout import Lookout, LostInRounding, refuse_if_degenerate
from svmlib.solvers.progress import Progress

# α, and w where the solver knows it better than α can say.
Answer = tuple[Vector, Vector | None]

MOST_ENTRIES = 40_000_000  # in a feature table, factor or Gram matrix made here: 320 MB
MOST_COLUMNS = 3000  # in a Newton system on features
SPARSE_SHARE = 0.15  # of entries filled, below which a compiled sparse loop beats BLAS
BUDGET = 3e11  # arithmetic operations for the active set: some ten seconds
LOW_RANK = 400
SHRINKING_ROWS = 500
REHEARSAL_ROWS = 1000


def has_features(sample: Sample) -> bool:
    """Whether the feature vectors are few or short enough to work with directly."""
    if sample.embedding is None:
        return False
    N, D = len(sample), sample.embedding.dimension
    if sample.traits.linear and D <= MOST_COLUMNS:
        return True
    return min(N, D) <= MOST_COLUMNS and N * D <= MOST_ENTRIES and D <= 200_000


def newton_work(sample: Sample, rows: int) -> float:
    """The multiply-adds of an interior-point step on so many of the rows' written-out features."""
    if sample.embedding is None or not has_features(sample):
        return math.inf
    D = sample.embedding.dimension
    stored = sample.points.size / len(sample) if sample.traits.linear else D  # fewer, if sparse
    return rows * stored**2 + min(rows, D) ** 3 / 3


def is_costly(dual: Dual) -> bool:
    """Whether the interior point takes many seconds: on many rows under a kernel of high rank."""
    N = len(dual.sample)
    if N <= 2500 or has_features(dual.sample):
        return False
    some = dual.sample.take(np.arange(0, N, max(1, N // 1500)))
    floor = max(1e-14 * some.diagonal.max(), _negligible(dual))
    _, pivots = pivoted_cholesky(some.gram.__getitem__, some.diagonal, floor, LOW_RANK)
    return len(pivots) == LOW_RANK


def rehearse(dual: Dual, tol: float) -> None:
    """Raise if even some of the rows have no answer, or none that float64 could certify.

    More rows only make the classes overlap more. Rounding errors add up as √N, and where the unit
    is ρ, that grows at most as N. A few odd rows can spoil one trial, so a second must agree.
    """
    N, n = len(dual.sample), REHEARSAL_ROWS
    growth = math.sqrt(n / N if dual.is_homogeneous else N / n)
    refusals: list[Exception] = []
    for rows in np.random.default_rng(0).choice(N, (2, n), replace=False):
        part = replace(dual.take(np.sort(rows)), totals=tuple(t * n / N for t in dual.totals))
        if part.infeasibility(part.start()) > 1e-10 or len(set(part.signs)) < len(set(dual.signs)):
            return
        lookout = Lookout(part, kernel_space(part), tol / growth)
        try:
            InteriorPoint(part, _newton_system(part), shrinks=False).run(lookout, Progress())
        except LostInRounding as lost:
            refusals.append(LostInRounding(lost.doubt * growth))
        except ValueError:
            if not dual.is_homogeneous:
                raise  # rows whose hulls meet are a proof, and no estimate
            refusals.append(dual.collapse())  # the message must speak of the caller's ν
        else:
            return
    raise refusals[0]


def kernel_space(dual: Dual) -> KernelSpace:
    """The problem's feature space through its kernel, with the Gram matrix kept if it fits."""
    return KernelSpace(dual, stored=len(dual.sample) ** 2 <= MOST_ENTRIES)


def best_space(dual: Dual) -> Space:
    """The most accurate view of the problem's feature space that fits in memory."""
    return FeatureSpace(dual) if has_features(dual.sample) else kernel_space(dual)


def finish(
    dual: Dual, space: Space, alpha: Vector, tol: float, progress: Progress, budget: float = BUDGET
) -> Answer | None:
    """The optimum, by the active-set method from a feasible α. None if it takes too long."""
    beta = dual.signs * alpha
    refuse_if_degenerate(dual, space, beta)
    if space.cost(0) > budget:
        return None
    try:
        method = ActiveSet(dual, space, beta, progress)
        scores = method.run(tol, budget)
    except Unbounded as unbounded:
        refuse_if_degenerate(dual, space, unbounded.ray)
        return None
    except np.linalg.LinAlgError:
        return None
    refuse_if_degenerate(dual, space, method.beta)
    return None if scores is None else (method.alpha, scores.w)


def from_scratch(dual: Dual, tol: float, progress: Progress) -> Answer | None:
    """Solve from nothing. None if the problem is too large for this route, or defeats it."""
    space = best_space(dual)
    if dual.is_hard and has_features(dual.sample) and min(dual.features.shape) <= 60:
        # Few rows can be support vectors, so the active set needs no head start.
        return finish(dual, space, dual.start(), tol, progress)
    system = _newton_system(dual)
    may_shrink = len(dual.sample) > SHRINKING_ROWS and not dual.is_hard
    for shrinks in (True, False) if may_shrink else (False,):
        if near := InteriorPoint(dual, system, shrinks).run(Lookout(dual, space, tol), progress):
            return finish(dual, space, rounded_start(dual, *near), tol, progress)
    return None


def feature_system(dual: Dual) -> FeatureSystem:
    """The Newton system on the kernel's own features."""
    Z, system = _no_wider_than_tall(dual.sample.features), FeatureSystem
    if dual.sample.is_large and (Z != 0).sum() < SPARSE_SHARE * Z.shape[0] * Z.shape[1]:
        from svmlib.solvers.interior.sparse_system import SparseFeatureSystem

        system = SparseFeatureSystem
    return system(dual.by_variable(Z), dual.groups, np.array(dual.totals))


def _negligible(dual: Dual) -> float:
    """An error in the kernel's values that barely moves a score."""
    return 0.0 if dual.is_homogeneous else 1e-4 * dual.rough_unit / dual.upper.max()


def _newton_system(dual: Dual) -> System:
    sample, N = dual.sample, len(dual.sample)
    if has_features(sample):
        return feature_system(dual)
    # The kernels that stall SMO are mostly of low numerical rank, and so have a thin factor.
    stored = kernel_space(dual).gram is not None
    most = N // 2 if stored else min(MOST_ENTRIES // N, MOST_COLUMNS)
    noise = max(16 * EPSILON, 4 * sample.indefiniteness) * sample.diagonal.max()
    Z, _ = pivoted_cholesky(
        lambda rows: sample.block(rows, slice(None)),
        sample.diagonal,
        # A close regression has every row near its tube, and the least error changes who is free.
        floor=max(noise, _negligible(dual) / (1000 if dual.is_twinned else 1)),
        most=most,
    )
    if Z.shape[1] < most or not stored:
        Z = np.ascontiguousarray(dual.by_variable(Z))
        return FeatureSystem(Z, dual.groups, np.array(dual.totals))
    return GramSystem(dual)


def _no_wider_than_tall(Z: Rows) -> Rows:
    """Points with the same inner products as Z, in at most N dimensions."""
    if not is_sparse(Z) and not (used := Z.any(axis=0)).all():
        Z = np.ascontiguousarray(Z[:, used])
    if Z.shape[1] <= Z.shape[0] or (is_sparse(Z) and Z.shape[1] <= MOST_COLUMNS):
        return Z
    N, D = Z.shape
    largest_first, kept = np.argsort(-dense(abs(Z).max(axis=0)).ravel()), 2 * N if D > 5 * N else D
    columns = dense(Z[:, largest_first[:kept]])
    if kept < D:
        # Beside so many larger columns, the others need only their inner products: far quicker.
        rest = Z[:, np.sort(largest_first[kept:])]
        products = dense(rest @ rest.T)
        np.fill_diagonal(products, products.diagonal() * (1 + 4 * N * EPSILON) + 1e-300)
        columns = np.c_[columns, np.linalg.cholesky(products)]
    return np.transpose(np.linalg.qr(columns.T, mode="r")).copy()
