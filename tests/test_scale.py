from itertools import islice

import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_approximation import Nystroem
from sklearn.svm import LinearSVC

from svmlib import ConvergenceError, Gaussian, Linear, Polynomial, datasets
from svmlib.scale import coordinate_descent, fourier, nystrom, pegasos, until, with_constant

X, y = datasets.overlapping(60, d=3)
Z = with_constant(X + 1)
METHODS = [coordinate_descent, pegasos]


def products(A, B):
    return A @ B.T


@pytest.mark.parametrize("C", [0.05, 1])
@pytest.mark.parametrize("method", METHODS)
def test_every_pass_brackets_the_optimum_of_liblinear(method, C):
    peer = LinearSVC(loss="hinge", C=C, tol=1e-9, max_iter=10**6, random_state=0).fit(X + 1, y)
    w = np.append(peer.coef_, peer.intercept_)
    optimum = w @ w / 2 + C * np.maximum(0, 1 - y * (Z @ w)).sum()
    for state in list(islice(method(Z, y, C), 30)):
        assert state.dual - 1e-6 <= optimum <= state.primal + 1e-6
        assert 0 <= state.alpha.min() <= state.alpha.max() <= C
        assert np.allclose(state.w, (state.alpha * y) @ Z)
    last = until(method(Z, y, C))
    assert last.primal <= optimum / 0.99
    assert np.sum((last.w - w) ** 2) / 2 <= last.primal - last.dual + 1e-6


def test_the_counts_of_pegasos_give_the_weights_of_its_steps():
    w = np.zeros(4)
    for t in range(1, 181):
        row = (y[:, None] * Z)[(t - 1) % 60]
        w = w - (w - 60 * 0.3 * row * (row @ w < 1)) / t
    *_, third = islice(pegasos(Z, y, 0.3, seed=None), 3)
    assert np.allclose(third.w, w)


def test_a_row_of_zeros_goes_to_the_wall():
    assert until(coordinate_descent([[0], [1]], [-1, 1], C=3)).alpha.tolist() == [3, 1]


@pytest.mark.parametrize("method", METHODS)
def test_any_two_labels_serve_and_the_seed_fixes_the_order(method):
    named = next(method(Z, np.where(y > 0, "yes", "no"), seed=4))
    assert np.array_equal(named.w, next(method(Z, y, seed=4)).w)
    assert not np.allclose(named.w, next(method(Z, y, seed=5)).w)


def test_a_run_that_is_too_slow_is_an_error():
    with pytest.raises(ConvergenceError, match="after 3 passes"):
        until(pegasos(Z, y, C=100), max_passes=3)
    with pytest.raises(ConvergenceError, match="after 2 passes"):
        until(islice(pegasos(Z, y, C=100), 2))


def test_nystrom_agrees_with_scikit_learn_and_ignores_repeated_landmarks():
    theirs = Nystroem(gamma=0.3, n_components=12).fit(X[:12]).transform(X)
    ours = nystrom(Gaussian(0.3), np.vstack([X[:12], X[:5]]))(X)
    assert ours.shape == (60, 12)
    assert np.allclose(ours @ ours.T, theirs @ theirs.T)
    assert np.allclose(ours @ ours[:12].T, Gaussian(0.3)(X, X[:12]))


def test_nystrom_keeps_its_own_landmarks_and_matches_columns_by_name():
    landmarks, table = X[:8].copy(), pd.DataFrame(X, columns=list("abc"))
    features = nystrom(lambda A, B: (1 + A @ B.T) ** 2, landmarks)
    before = features(X)
    landmarks += 1
    assert np.array_equal(features(X), before)
    assert np.allclose(
        nystrom(Gaussian(1), table[:8])(table[list("cab")]), nystrom(Gaussian(1), X[:8])(X)
    )


@pytest.mark.parametrize("size", [1e7, 1e12, 1e30, 1e-30])
@pytest.mark.parametrize(("kernel", "count"), [(Linear(), 3), (Polynomial(2), 10)])
def test_nystrom_keeps_a_small_column_beside_a_large_one(kernel, count, size):
    points = X * [1, size, 1]
    features = nystrom(kernel, points[:20])
    assert features(points).shape == (60, count)
    for rows in (points, X * [1, 0, 1]):
        assert np.allclose(features(rows) @ features(rows).T, kernel(rows, rows), 1e-9, 1e-9)


@pytest.mark.parametrize("size", [1e7, 1e11])
def test_nystrom_projects_on_fewer_landmarks_than_columns(size):
    landmarks = np.array([[1, size, 0, 2], [3, size, 1, 0], [4, 2 * size, 1, 2]])
    features = nystrom(Linear(), landmarks)
    inside, outside = features([[2, 0, 1, -2], [1, 0, 0, 1]])
    assert inside.shape == (2,)
    assert (inside @ inside, outside @ outside) == pytest.approx((9, 0), abs=1e-9)


def test_nystrom_keeps_what_the_values_of_any_kernel_hold():
    features = nystrom(products, [[1e12, 0], [0, 1]])
    assert np.allclose(features([[0, 3]]) @ features([[5e11, 2]]).T, 6)
    close = nystrom(Gaussian(1), [[0], [5e-7]])([[1]])  # the two span a bump and its slope
    assert np.sum(close**2) == pytest.approx(3 * np.exp(-2), rel=1e-2)


def test_fourier_features_have_the_mean_and_variance_of_the_theorem():
    pair = [[0.0, 1.0], [0.6, 0.2]]
    K = np.exp(-0.7)
    values = [np.dot(*fourier(0.7, 2, 5, seed=seed)(pair)) for seed in range(3000)]
    assert np.mean(values) == pytest.approx(K, abs=0.015)
    assert np.std(values) == pytest.approx((1 - K**2) / np.sqrt(10), rel=0.05)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: next(pegasos(Z, y, C=np.inf)), "C must be"),
        (lambda: next(coordinate_descent(Z, y[1:])), "59"),
        (lambda: until(pegasos(Z, y), gap=0), "gap must be"),
        (lambda: fourier(-1, 3, 5), "gamma must be"),
        (lambda: fourier(1, 3, 0), "waves must be"),
        (lambda: fourier(1, 2, 5)(X), "for 2 columns, not 3"),
        (lambda: nystrom(Linear(), np.zeros((2, 3))), "zero or indefinite"),
        (lambda: nystrom(lambda A, B: np.tanh(A @ B.T - 1), X), "zero or indefinite"),
        (lambda: nystrom("rbf", X), "kernel must be"),
        (lambda: nystrom(Gaussian, X), "kernel must be"),
        (lambda: nystrom(Gaussian(1), X)(X[:, :2]), "for 3 columns, not 2"),
        (lambda: nystrom(lambda A, B: A @ B.T + A[:, :1], X[:2]), "not symmetric"),
        (lambda: nystrom(lambda A, B: A @ B.T * np.nan, X), "NaN or overflow"),
        (lambda: nystrom(Polynomial(9), X * 1e60), "NaN or overflow"),
        (lambda: nystrom(Polynomial(9), X)(X * 1e60), "NaN or overflow"),
        (lambda: fourier(1e100, 3, 5)(X * 1e300), "phases are too large"),
        (lambda: fourier(1, 3, 5)(X * [0, 1, 1] + 1e17 * np.eye(3)[0]), "phases are too large"),
        (lambda: nystrom(products, X * [1e9, 1, 1]), "lost in their rounding"),
        (lambda: nystrom(Polynomial(3), X + 1e7), "lost in their rounding"),
        (lambda: next(pegasos(Z * 1e200, y)), "objective overflows"),
        (lambda: next(coordinate_descent(Z, y, C=1e308)), "objective overflows"),
    ],
)
def test_bad_input_is_named(call, cause):
    with np.errstate(all="ignore"), pytest.raises(ValueError, match=cause):
        call()
