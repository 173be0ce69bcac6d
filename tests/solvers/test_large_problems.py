"""The public calls, on data sets large enough to reach the compiled code."""

import math
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.model_selection import GridSearchCV

import svmlib
from svmlib import Gaussian, Linear, datasets, solve
from svmlib.problem import Problem, Sample
from svmlib.selection import shared_kernel
from svmlib.solvers.fast_smo import FastSolver, sources


@pytest.fixture(scope="module")
def moons():
    return datasets.moons(2200, noise=0.25, seed=0)


@pytest.mark.parametrize("tol", [1e-3, 1e-10])
def test_auto_picks_the_compiled_solver_and_scores_as_numpy_does(moons, tol):
    X, y = moons
    solution = solve(X, y, Gaussian(5.0), C=1, tol=tol)
    scores = Gaussian(5.0)(X, X) @ (solution.alpha * y) + solution.b
    assert solution.solver == "fast"
    assert solution.certificate.holds(tol)
    assert solution.scores == pytest.approx(scores, abs=1e-11)
    reloaded = pickle.loads(pickle.dumps(solution))
    assert reloaded.decision_function(X) == pytest.approx(scores, abs=1e-11)
    assert reloaded.decision_function(X[:1]) == pytest.approx(scores[:1], abs=1e-11)


def test_a_float32_answer_that_fails_the_certificate_is_redone(moons, monkeypatch):
    honest = sources.single_source

    def from_the_wrong_kernel(sample, shared):
        return honest(Sample.check(sample.X, Gaussian(2.2)))

    monkeypatch.setattr("svmlib.solvers.fast_smo.solver.single_source", from_the_wrong_kernel)
    solution = solve(*moons, Gaussian(2.0))
    assert solution.solver == "fast"
    assert svmlib.certify(*moons, solution.alpha, Gaussian(2.0)).holds()


def test_the_compiled_solver_reports_an_infeasible_hard_margin(moons):
    with pytest.raises(svmlib.NotSeparableError):
        solve(*moons, Linear(), C=math.inf, solver="fast")


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_linear_fit_to_rows_of_mostly_zeros(form):
    rng = np.random.default_rng(0)
    X = 1.0 * (rng.random((2200, 40)) < 0.1)
    y = X @ rng.normal(size=40) + rng.normal(size=2200) > 0
    peer = svm.SVC(kernel="linear", C=0.3, tol=1e-6).fit(X, y)
    assert solve(form(X), y, C=0.3).w == pytest.approx(peer.coef_[0], abs=1e-3)


def test_pairs_of_classes_from_a_large_data_set_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    y = np.arange(2400) % 4
    X = rng.normal(size=(2400, 4)) + 2 * np.eye(4)[y]
    ours, peer = (SVC(decision_function_shape="ovo").fit(X, y) for SVC in (svmlib.SVC, svm.SVC))
    assert {solution.solver for solution in ours.solutions_} == {"fast"}
    assert ours.decision_function(X) == pytest.approx(peer.decision_function(X), abs=0.01)


def test_memory_stays_far_below_the_kernel_matrix():
    X, y = datasets.moons(12_000, noise=0.25, seed=0)
    solve(X[:2100], y[:2100], Gaussian(2.0))  # loading numba is not part of the measure
    tracemalloc.start()
    solve(X, y, Gaussian(2.0)).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(y) ** 2 / 50


def test_the_grid_agrees_with_scikit_learn_without_any_separate_fit(moons, monkeypatch):
    monkeypatch.delattr(shared_kernel, "solve_problem")
    axes = {"C": [10, 0.1, 1], "gamma": [0.5, 8]}
    grid = svmlib.grid_search(*moons, **axes, cv=3)
    search = GridSearchCV(svm.SVC(), axes, cv=3, refit=False).fit(*moons)
    errors = 1 - search.cv_results_["mean_test_score"].reshape(3, 2)
    assert grid.error == pytest.approx(errors, abs=1.5 / 2200)
    assert grid.n_support[2, 1] == pytest.approx(len(solve(*moons, Gaussian(8)).support), 0.02)


@pytest.mark.parametrize("sabotaged", [False, True])
def test_every_fit_of_a_grid_is_certified_on_its_own_rows(moons, sabotaged, monkeypatch):
    X, y = moons
    if sabotaged:
        honest = FastSolver.solve

        def careless_with_pinned_rows(self, dual, tol, *rest, **more):
            return honest(self, dual, tol if dual.upper.all() else 0.5, *rest, **more)

        monkeypatch.setattr(FastSolver, "solve", careless_with_pinned_rows)
    weights, Cs = np.random.default_rng(0).integers(0, 3, (2, len(y))) * 1.0, [3.0, 0.5]
    fits = shared_kernel.fit_all(Problem.check(X, y, Gaussian(2.0)), list(weights), Cs, 1e-3)
    for C, row in zip(Cs, fits, strict=True):
        for weight, (alpha, scores) in zip(weights, row, strict=True):
            assert svmlib.certify(X, y, alpha, Gaussian(2.0), C, sample_weight=weight).holds()
            alone = solve(X, y, Gaussian(2.0), C, sample_weight=weight)
            assert scores == pytest.approx(alone.scores, abs=0.02)
