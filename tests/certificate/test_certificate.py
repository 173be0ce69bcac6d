"""The certificate turns down wrong answers, and `solve` returns nothing that it turns down."""

import math
from fractions import Fraction

import numpy as np
import pytest

from svmlib import ConvergenceError, Gaussian, Linear, certify, solve
from svmlib.certificate import examine
from svmlib.kernels.sums import weighted_sums
from svmlib.problem import Problem
from tests.helpers import clouds

X, y = clouds(50)


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(1.0)], ids=repr)
def test_primal_and_dual_bracket_the_optimum(kernel):
    best = solve(X, y, kernel)
    for other_C in (0.01, 0.3, 0.9):
        certificate = certify(X, y, solve(X, y, kernel, other_C).alpha, kernel)
        assert certificate.dual < best.certificate.dual < certificate.primal
        assert not certificate.holds()


def test_a_hand_worked_violation():
    certificate = certify([[0], [2]], [-1, 1], [0.25, 0.25], C=math.inf)
    # w = 1/2 and b = −1/2 score ±1/2; doubling them is feasible and costs 1/2.
    assert (certificate.violation, certificate.dual, certificate.primal) == (1, 0.375, 0.5)


@pytest.mark.parametrize("alpha", [[0, 0], [0.5, 0.6], [-0.5, -0.5], [0, 1], [1, 0]])
def test_wrong_multipliers_fail(alpha):
    assert not certify([[0], [2]], [-1, 1], alpha).holds()


def test_multipliers_outside_the_box_fail_though_their_scores_are_right():
    assert certify([[0], [2]], [-1, 1], [0.5, 0.5], C=1).holds()
    assert not certify([[0], [2]], [-1, 1], [0.5, 0.5], C=0.4).holds()


def test_a_w_that_alpha_does_not_support_fails():
    problem = Problem.check([[0, 0], [2, 0]], [-1, 1])
    alpha = np.array([0.5, 0.5])
    assert examine(problem, alpha, np.array([1.0, 0.0])).certificate.holds()
    assert not examine(problem, alpha, np.array([1.0, 0.5])).certificate.holds()


def test_a_solver_that_lies_is_not_believed(monkeypatch):
    wrong = solve(X, y, C=0.5).alpha
    monkeypatch.setattr("svmlib.formulations.solving.plan", lambda *_: [(wrong, None)])
    with pytest.raises(ConvergenceError, match="KKT violation"):
        solve(X, y, solver="smo")


@pytest.mark.parametrize("size", [1, 1e12])
def test_the_rounding_estimate_covers_the_true_error(size):
    rng = np.random.default_rng(0)
    values, beta = rng.random((20, 400)), size * np.sort(rng.uniform(-1, 1, 400))
    sums, errors = weighted_sums(values, beta)
    for row, found, error in zip(values, sums, errors, strict=True):
        true = sum(Fraction(v) * Fraction(b) for v, b in zip(row, beta, strict=True))
        assert abs(Fraction(found) - true) <= error


def test_a_tiny_w_that_huge_features_would_amplify_fails():
    problem = Problem.check([[0], [0], [1e12]], [-1, 1, 1])
    alpha = np.array([1.0, 1.0, 0.0])
    assert not examine(problem, alpha, np.array([1e-6])).certificate.holds()
