"""The factorisation that stands in for a kernel of low rank."""

import numpy as np
import pytest

from svmlib.solvers.linear_algebra import pivoted_cholesky
from tests.helpers import clouds, gaussian_gram


@pytest.mark.parametrize(("columns", "gamma"), [(1, 0.5), (2, 0.5), (3, 0.1), (10, 0.1)])
@pytest.mark.parametrize("floor", [1e-4, 1e-13])
def test_the_factor_misses_no_entry_by_more_than_the_floor(columns, gamma, floor):
    X = np.random.default_rng(0).normal(size=(500, columns))
    X = np.r_[X, X[:100]]
    K = gaussian_gram(X, X, gamma)
    Z, pivots = pivoted_cholesky(K.__getitem__, K.diagonal(), floor, len(K))
    assert abs(Z @ Z.T - K).max() <= floor + 1e-14
    assert len({n % 500 for n in pivots}) == len(pivots) == Z.shape[1]
    assert len(pivots) <= 1.5 * np.count_nonzero(np.linalg.eigvalsh(K) > floor)


@pytest.mark.parametrize("most", [0, 1, 70])
def test_the_factor_stops_at_the_rank_asked_for(most):
    X, _ = clouds(200, 10)
    K = gaussian_gram(X, X, 0.1)
    Z, pivots = pivoted_cholesky(K.__getitem__, K.diagonal(), 0, most)
    assert Z.shape == (200, most)
    assert Z[pivots] @ Z.T == pytest.approx(K[pivots], abs=1e-13)
