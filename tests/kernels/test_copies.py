"""Repeated rows share their kernel values, and nothing else may."""

import numpy as np
import pytest
from scipy import sparse

from svmlib import SVR, Gaussian, Polynomial, solve
from svmlib.kernels.copies import first_copies

FORMS = [np.asarray, sparse.csr_array]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("columns", [1, 3, 9])
def test_each_row_is_given_its_first_copy(form, columns):
    X = np.random.default_rng(0).integers(0, 2, (400, columns)).astype(float)
    _, first, place = np.unique(X, axis=0, return_index=True, return_inverse=True)
    assert first_copies(form(X)).tolist() == first[place.ravel()].tolist()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("vast", [1e30, 1.7e308])
def test_rows_that_differ_below_the_rounding_of_a_vast_column_are_no_copies(form, vast):
    X = np.c_[np.full((6, 2), vast), [0, 1, 1, 0, 2, 1e-300]]
    first = first_copies(form(X))
    assert (X[first] == X).all()
    assert (first[first] == first).all()


def repeating():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 2, (2400, 10)).astype(float)
    return X, X[:, 0] + X[:, 1] * X[:, 2] + 0.4 * rng.normal(size=2400)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kernel", [Gaussian(0.3), Polynomial(3, 0.1)])
def test_copies_with_contrary_labels_get_their_true_scores(form, kernel):
    X, target = repeating()
    y = np.where(target > 0.7, 1, -1)
    solution = solve(form(X), y, kernel, C=2, solver="fast")
    scores = kernel(X, X) @ (solution.alpha * y) + solution.b
    assert solution.scores == pytest.approx(scores, abs=1e-9)
    assert (y * scores)[solution.alpha < 2].min() > 1 - 1e-3
    assert (y * scores)[solution.alpha > 0].max() < 1 + 1e-3


def test_regression_on_copies_equals_regression_on_rows_a_hair_apart():
    X, target = repeating()
    apart = X + 1e-9 * np.random.default_rng(1).normal(size=X.shape)
    first, second = (SVR(gamma=0.3).fit(rows, target).predict(X) for rows in (X, apart))
    assert first == pytest.approx(second, abs=3e-3)
