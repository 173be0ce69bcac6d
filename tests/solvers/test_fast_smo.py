"""The compiled solver's own answers, before any other method has had a chance to mend them."""

import math
import weakref
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVC

from svmlib import Gaussian, Linear, Polynomial, Precomputed
from svmlib.certificate import examine
from svmlib.problem import Problem
from svmlib.solvers.fast_smo import FastSolver, solver, working_set
from svmlib.solvers.fast_smo.sources import double_source
from svmlib.solvers.smo import smo


def data(N=900, d=5, seed=0, filled=1.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N, d)) * (rng.random((N, d)) < filled)
    noisy = X[:, : d // 2].sum(axis=1) + X[:, -1] ** 2 + 0.5 * rng.normal(size=N)
    return X, noisy > np.median(noisy)


def fast_smo(problem, tol, start=None):
    return FastSolver(problem.sample).solve(problem, tol, start)


def certificate(problem, alpha):
    return examine(problem, alpha).certificate


def laplacian(X, Z):
    return np.exp(-np.abs(X[:, None] - Z[None]).sum(axis=2) / 4)


@pytest.mark.parametrize("kernel", [Gaussian(0.4), Polynomial(3, 0.2), Linear(), laplacian])
def test_agrees_with_the_readable_smo(kernel):
    problem = Problem.check(*data(), kernel, C=1.0)
    fast = certificate(problem, fast_smo(problem, 9e-4))
    assert fast.holds(1e-3)
    assert fast.dual == pytest.approx(certificate(problem, smo(problem, 1e-3, 10**5)).dual, 1e-6)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(("d", "filled"), [(3, 1.0), (40, 0.1), (70, 1.0), (400, 0.25)])
def test_agrees_with_scikit_learn_under_weights(d, filled, form):
    X, y = data(d=d, filled=filled)
    weights, gamma = np.random.default_rng(1).choice([0.5, 1, 3], len(y)), 1 / (d * filled)
    problem = Problem.check(form(X), y, Gaussian(gamma), 2.0, weights)
    findings = examine(problem, fast_smo(problem, 9e-4))
    peer = SVC(C=2.0, gamma=gamma, tol=1e-6).fit(X, y, weights)
    assert findings.certificate.holds(1e-3)
    scores = findings.values + findings.intercepts[0]
    assert scores == pytest.approx(peer.decision_function(X), abs=5e-3)


@pytest.mark.parametrize("seed", range(12))
def test_small_working_sets_shrink_and_still_reach_the_optimum(seed, monkeypatch):
    monkeypatch.setattr(working_set, "SIZE", 16)
    monkeypatch.setattr(working_set, "KEPT", 6)
    rng = np.random.default_rng(seed)
    X, y = data(int(rng.integers(20, 300)), int(rng.integers(2, 9)), seed)
    X[:10] = X[10:20]  # duplicates, some of them contradictory
    weights = rng.integers(0, 4, len(y))
    problem = Problem.check(
        X, y, Gaussian(10 ** rng.uniform(-2, 1)), 10 ** rng.uniform(-2, 1), weights
    )
    alpha = fast_smo(problem, 9e-4)
    assert certificate(problem, alpha).holds(1e-3)
    assert ((alpha >= 0) & (alpha <= problem.upper)).all()
    distance_to_bound = np.minimum(alpha, problem.upper - alpha)
    assert not ((distance_to_bound > 0) & (distance_to_bound < 1e-13 * problem.C)).any()


@pytest.mark.parametrize("megabytes", [1e-6, 0.5, 200])
def test_the_cache_keeps_to_its_budget_and_changes_nothing(megabytes):
    X, y = data(700)
    problem = Problem.check(Gaussian(0.4)(X, X), y, Precomputed())
    fast = FastSolver(replace(problem.sample, cache_mb=megabytes))
    alpha = fast.solve(problem, 1e-7)
    table = fast.source.cache.table
    assert table.nbytes <= megabytes * 2**20
    assert alpha == pytest.approx(fast_smo(Problem.check(X, y, Gaussian(0.4)), 1e-7), abs=1e-3)


def test_a_compiled_kernel_survives_eviction():
    problem = Problem.check(*data(900, 250), Gaussian(0.004), cache_size=0.7)
    fast = FastSolver(problem.sample)
    assert 0 < len(fast.source.cache.table) < 250
    assert certificate(problem, fast.solve(problem, 9e-4)).holds(1e-3)


@pytest.mark.parametrize(
    ("scale", "gamma", "C", "tol", "precision"),
    [
        (1, 0.4, 1, 1e-3, np.float32),
        (1, 0.4, 1, 1e-9, np.float64),
        (1, 1.0, 1e5, 1e-3, np.float64),
        ([1, 1, 1e4], 0.4, 10, 1e-3, np.float64),
        (1e-25, 0.4e50, 1, 1e-3, np.float64),
        (1e25, 0.4e-50, 1, 1e-3, np.float64),
    ],
)
def test_float32_is_used_only_where_it_is_accurate_enough(scale, gamma, C, tol, precision):
    X, y = data(600, 3)
    problem = Problem.check(X * scale, y, Gaussian(gamma), C)
    fast = FastSolver(problem.sample)
    assert certificate(problem, fast.solve(problem, 0.9 * tol)).holds(tol)
    assert fast.source.cache.table.dtype == precision


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("kernel", [Gaussian(0.4), Linear()])
def test_a_timestamp_column_changes_nothing(kernel, form):
    X, y = data(600)
    X = np.round(X * 1024) / 1024
    near, far = (Problem.check(form(X + shift * np.eye(5)[0]), y, kernel) for shift in (0, 1.7e9))
    assert certificate(near, fast_smo(far, 9e-4)).holds(1e-3)


def test_kernel_values_beyond_float32():
    X, y = np.array([[100.0], [120], [150], [200]]), [-1, -1, 1, 1]
    alpha = fast_smo(Problem.check(X, y, Polynomial(10)), 1e-6)
    assert alpha * 1e44 == pytest.approx([0, 7.545436109, 7.545436109, 0])


def test_a_warm_start_is_left_untouched_and_reaches_the_same_optimum():
    X, y = data()
    X.flags.writeable = False
    low, high = (Problem.check(X, y, Gaussian(0.4), C) for C in (1, 4))
    start = fast_smo(low, 1e-3)
    start.flags.writeable = False
    warm, cold = (certificate(high, fast_smo(high, 9e-4, each)) for each in (start, None))
    assert warm.holds(1e-3)
    assert warm.dual == pytest.approx(cold.dual, 1e-6)


def test_a_start_from_a_neighbour_s_residuals_serves_rows_that_it_left_out():
    X, y = data()
    fold, whole = (Problem.check(X, y, Gaussian(0.4), 1, np.arange(900) % k > 0) for k in (9, 900))
    fast = FastSolver(whole.sample, shared=True)
    start = fast.solve(fold, 9e-4)
    assert certificate(whole, fast.solve(whole, 9e-4, start, near=fast.state)).holds(1e-3)


@pytest.mark.parametrize("contradiction", [False, True])
def test_an_unbounded_dual_ends_with_a_feasible_answer(contradiction, monkeypatch):
    monkeypatch.setattr(solver, "LEAST_WORK", 1e7)
    X, y = data(600)
    if contradiction:
        X[:] = X[0]
    problem = Problem.check(X, y, Linear(), math.inf)
    fast = FastSolver(problem.sample)
    alpha = fast.solve(problem, 1e-3)
    assert not fast.converged
    assert alpha.min() >= 0
    assert abs(alpha @ problem.y) <= 1e-12 * alpha.sum()


@pytest.mark.parametrize("megabytes", [1e-6, 0.02, 0.2, 200])
@pytest.mark.parametrize("kernel", [Gaussian(0.02), Linear(), laplacian])
@pytest.mark.parametrize(("columns", "filled"), [(12, 1), (50, 1), (90, 0.2), (900, 0.02)])
def test_the_cache_gives_true_values_through_evictions(columns, filled, kernel, megabytes):
    rng = np.random.default_rng(0)
    X, y = data(150, columns, filled=filled)
    sample = Problem.check(X, y, kernel, cache_size=megabytes).sample
    cache, K = double_source(sample).cache, kernel(sample.points, sample.points)
    for turn in range(40):
        if turn % 10 == 0:
            cache.cover(rows := np.unique(rng.choice(150, 200 - 5 * turn)))
        cache.release(rng.choice(150, 5))
        centres, coef = rng.choice(150, 30, replace=False), rng.normal(size=30)
        assert cache.sums(centres, coef) == pytest.approx(K[rows][:, centres] @ coef)
        working, block = rng.choice(rows, 20), np.zeros((20, 64))
        cache.block(working, block)
        assert block[:, :20] == pytest.approx(K[working][:, working])


def test_true_scores_refine_an_answer_beyond_the_solver_s_own_kernel_values():
    X, y = data()
    problem, blurred = (Problem.check(X, y, Gaussian(gamma)) for gamma in (0.4, 0.402))
    fast = FastSolver(blurred.sample)
    first = examine(problem, fast.solve(problem, 9e-4))
    assert not first.certificate.holds(1e-3)
    assert certificate(problem, fast.refine(problem, 9e-4, first.alpha, first.values)).holds(1e-3)


def test_the_single_cache_is_freed_before_the_double_one_fills():
    problem = Problem.check(*data(d=50), Gaussian(0.02))
    fast = FastSolver(problem.sample)
    alpha = fast.solve(problem, 1e-2)
    earlier, memory = fast.state, weakref.ref(fast.source.cache.memory.base)
    fast.use_double()
    assert memory() is None
    assert certificate(problem, fast.solve(problem, 9e-7, alpha, near=earlier)).holds(1e-6)
