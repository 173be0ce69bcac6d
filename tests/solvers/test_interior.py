"""The interior point that sets rows aside, without the active set to mend its answers."""

import numpy as np
import pytest
from scipy import sparse

from svmlib import Gaussian, solve, solve_nu_regression
from svmlib.problem import Problem
from svmlib.solvers import sturdy
from svmlib.solvers.active_set.method import rounded_start
from svmlib.solvers.interior.method import InteriorPoint
from svmlib.solvers.interior.newton import GramSystem
from svmlib.solvers.lookout import Lookout
from svmlib.solvers.progress import Progress


def overlapping(seed, C=1.0, mostly_zeros=False, weighted=False):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(2400, 20))
    if mostly_zeros:
        X = sparse.csr_array(np.where(X > 1.2, X, 0))
    scores = X @ rng.normal(size=20) + rng.normal(size=2400)
    weights = 10 ** rng.uniform(-2, 2, 2400) if weighted else None
    return Problem.check(X, scores > np.median(scores), C=C, sample_weight=weights)


def run(problem, shrinks=True):
    method = InteriorPoint(problem, sturdy.feature_system(problem), shrinks)
    return method, method.run(Lookout(problem, sturdy.best_space(problem), 1e-3), Progress())


def assert_optimal(problem):
    (method, (alpha, _)), (_, near) = run(problem), run(problem, shrinks=False)
    landed = rounded_start(problem, *near)
    best_alpha, best_w = sturdy.finish(
        problem, sturdy.best_space(problem), landed, 1e-9, Progress()
    )
    assert method.point.w == pytest.approx(best_w, abs=1e-6)
    assert alpha / problem.upper == pytest.approx(best_alpha / problem.upper, abs=1e-4)
    return method


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
@pytest.mark.parametrize("mostly_zeros", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_it_reaches_the_optimum_with_most_rows_set_aside(C, mostly_zeros, weighted):
    problem = overlapping(0, C, mostly_zeros, weighted)
    method = assert_optimal(problem)
    assert len(method.active) < len(problem) / 4


@pytest.mark.parametrize("fit", [solve, solve_nu_regression])
def test_rows_are_set_aside_from_a_gram_matrix_too(fit):
    X = np.random.default_rng(0).normal(size=(450, 5))
    best = fit(X, np.sign(X[:, 0] * X[:, 1]), Gaussian(0.1), C=10)
    dual = best.training
    method = InteriorPoint(dual, GramSystem(dual), shrinks=True)
    alpha, _ = method.run(Lookout(dual, sturdy.best_space(dual), 1e-3), Progress())
    assert dual.by_row(dual.signs * alpha) == pytest.approx(best.beta, abs=1e-4)
    assert len(method.active) < len(dual) * 0.75


def test_rows_set_aside_too_soon_come_back(monkeypatch):
    def hasty(self, clearance, moved):
        return (abs(clearance) > 0.3) & self.may_leave[self.active]

    monkeypatch.setattr(InteriorPoint, "_settled", hasty)
    problem = overlapping(1)
    method = assert_optimal(problem)
    assert not method.may_leave.all()


def test_a_large_linear_fit_needs_no_other_method(monkeypatch):
    def shrinking_only(dual, system, shrinks):
        assert shrinks
        return InteriorPoint(dual, system, shrinks)

    monkeypatch.setattr(sturdy, "InteriorPoint", shrinking_only)
    monkeypatch.delattr("svmlib.solvers.search.Search.offer")
    problem = overlapping(2)
    assert solve(problem.X, problem.y).certificate.violation < 1e-12


def test_the_full_interior_point_takes_over_if_it_gives_up(monkeypatch):
    problem = overlapping(3)
    expected = solve(problem.X, problem.y)

    def astray(self, *_):
        self.point = self.point._replace(w=self.point.w * np.nan)

    monkeypatch.setattr(InteriorPoint, "_regroup", astray)
    assert run(problem)[1] is None
    solution = solve(problem.X, problem.y)
    assert solution.solver == "interior"
    assert solution.w == pytest.approx(expected.w, abs=1e-10)
