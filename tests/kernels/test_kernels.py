"""Kernels against their definitions and their feature maps; the programs against the solvers."""

import math

import numpy as np
import pytest
from scipy import sparse

from svmlib import Gaussian, Polynomial, dual_qp, primal_qp, solve
from svmlib.kernels import (
    TruncatedGaussian,
    gaussian_features,
    polynomial_features,
    quadratic_features,
    truncation_bound,
)
from svmlib.kernels.embedding import Embedding
from tests.helpers import clouds, gaussian_gram

X, y = clouds(12, 3)


def test_the_full_quadratic_map():
    Z, products = quadratic_features(X), X @ X.T
    assert pytest.approx(1 + products + products**2) == Z @ Z.T


@pytest.mark.parametrize("degree", [1, 2, 3, 6])
@pytest.mark.parametrize("zeta", [0, 2.5])
def test_polynomial_maps(degree, zeta):
    kernel = Polynomial(degree, 0.7, zeta)
    expected = (zeta + 0.7 * X @ X.T) ** degree
    Z = polynomial_features(X, kernel)
    assert kernel(X, X) == pytest.approx(expected)
    cancelled = pytest.approx(expected, rel=1e-12, abs=1e-14 * expected.max())
    assert cancelled == Z @ Z.T
    embedding = Embedding(kernel, X[3])
    Z = embedding(X) + embedding.features_of_origin()
    assert Z @ Z.T + zeta**degree == cancelled


@pytest.mark.parametrize("order", [0, 1, 4, 12])
def test_the_truncated_gaussian_and_its_bound(order):
    Z, truncated = gaussian_features(X, 0.2, order), TruncatedGaussian(0.2, order)(X, X)
    assert pytest.approx(truncated) == Z @ Z.T
    error = np.abs(truncated - gaussian_gram(X, X, 0.2)).max()
    assert error <= truncation_bound(0.2, order, np.linalg.norm(X, axis=1).max())


def test_a_long_series_that_starts_below_the_least_float_is_refused():
    with pytest.raises(ValueError, match="too far from zero"):
        gaussian_features([[30.0]], 1, 2500)
    with pytest.raises(ValueError, match="too far from zero"):
        TruncatedGaussian(1, 2500)([[20.0]], [[20.0]])
    assert (gaussian_features([[20.0]], 1, 2500) ** 2).sum() == pytest.approx(1)


def test_one_dimensional_gaussian_features_by_hand():
    expected = [math.exp(-0.25) * math.sqrt(2**k / math.factorial(k)) * 0.5**k for k in range(5)]
    assert gaussian_features([[0.5]], 1, 4)[0] == pytest.approx(expected)


@pytest.mark.parametrize("d", [2, 9])
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_the_gaussian_keeps_its_digits_between_distant_clusters(d, container):
    points, _ = clouds(60, d)
    points[::2, 0] += 1e9
    found = Gaussian(0.3)(container(points), container(points))
    assert found == pytest.approx(gaussian_gram(points, points, 0.3), abs=1e-14)


def test_a_feature_map_too_large_is_refused():
    with pytest.raises(ValueError, match="Use the kernel instead"):
        polynomial_features(np.ones((2, 100)), Polynomial(10))


def test_the_four_point_program_written_out():
    Q, p, A, c = primal_qp([[0, 0], [2, 2], [2, 0], [3, 0]], [-1, -1, 1, 1])
    assert A.tolist() == [[-1, 0, 0], [-1, -2, -2], [1, 2, 0], [1, 3, 0]]
    assert (Q.tolist(), p.tolist(), c.tolist()) == (np.diag([0, 1, 1]).tolist(), [0] * 3, [1] * 4)


@pytest.mark.parametrize("C", [0.5, math.inf])
def test_the_programs_hold_the_solution_at_its_value(C):
    points, labels = clouds(15, noise=0)
    s = solve(points + 3, labels, C=C)
    u = np.r_[s.b, s.w, [] if math.isinf(C) else s.slack]
    primal, dual = primal_qp(points + 3, labels, C), dual_qp(points + 3, labels, C=C)
    assert primal.objective(u) == pytest.approx(s.certificate.primal)
    assert -dual.objective(s.alpha) == pytest.approx(s.certificate.dual)
    assert (primal.A @ u >= primal.c - 1e-9).all()
    assert (dual.A @ s.alpha >= dual.c - 1e-9).all()
    assert not (dual.A @ (s.alpha + 1) >= dual.c - 1e-9).all()
