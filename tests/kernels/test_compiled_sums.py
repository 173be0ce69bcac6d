"""The compiled kernel sums, against arithmetic with 40 digits and against NumPy."""

import mpmath
import numpy as np
import pytest
from scipy import sparse
from threadpoolctl import threadpool_limits

from svmlib import Gaussian, Linear, Polynomial
from svmlib.kernels.compiled import bounded_sums, threads
from svmlib.kernels.compiled.bounded_sums import expansions
from svmlib.kernels.compiled.layout import as_centres, formula_of, lay_out, suits_sparse_layout
from svmlib.kernels.compiled.matrix import KernelMatrix
from svmlib.kernels.compiled.points import sparse_points
from svmlib.kernels.compiled.scatter import weighted_scatter
from svmlib.kernels.sums import Centres, value_roundings


def table(kind, rows, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 7))
    if "zeros" in kind:
        X *= rng.random(X.shape) < 0.2
    if "timestamp" in kind:
        X[:, 0] = 1.7e9 + rng.random(rows)
    if "clusters" in kind:
        X[:, 1] += 1e7 * rng.integers(-1, 2, rows)
    return X


def expansion(formula, X, centres, beta):
    Z = lay_out(centres, suits_sparse_layout(formula, centres))
    return bounded_sums.expansion(formula, X, as_centres(formula, Z), beta)


def precise_sum(kernel, x, centres, beta):
    def value(z):
        pairs = [(mpmath.mpf(a), mpmath.mpf(b)) for a, b in zip(x, z, strict=True)]
        if isinstance(kernel, Gaussian):
            return mpmath.exp(-kernel.gamma * sum((a - b) ** 2 for a, b in pairs))
        return (kernel.zeta + kernel.gamma * sum(a * b for a, b in pairs)) ** kernel.degree

    with mpmath.workdps(40):
        return float(sum(weight * value(z) for weight, z in zip(beta, centres, strict=True)))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("kind", ["plain", "zeros", "timestamp", "clusters", "zeros timestamp"])
@pytest.mark.parametrize("kernel", [Gaussian(0.3), Polynomial(3, 0.5, 2.0)])
def test_error_is_within_a_bound_that_is_small(kernel, kind, form):
    centres, beta = table(kind, 131), np.random.default_rng(2).normal(size=131)
    X = np.vstack([table(kind, 3, seed=1), centres[:2]])
    sums, errors = expansion(formula_of(kernel, 7), form(X), form(centres), beta)
    truth = [precise_sum(kernel, x, centres, beta) for x in X]
    assert (abs(sums - truth) <= errors).all()
    assert errors.max() < 1e-11 * abs(beta).sum() * kernel(centres, centres).max()


@pytest.mark.parametrize("columns", [6, 60])
@pytest.mark.parametrize("reach", [1, 110, 1e4])
def test_the_bound_holds_for_rows_that_crowd_together_far_from_zero(reach, columns):
    rng = np.random.default_rng(columns)
    X = np.sqrt(reach / columns) + 1e-3 * rng.normal(size=(40, columns))
    kernel, beta = Gaussian(1.0), np.array([3.0])
    sums, errors = expansion(formula_of(kernel, columns), X, X[:1], beta)
    truth = [precise_sum(kernel, x, X[:1], beta) for x in X]
    assert (abs(sums - truth) <= errors).all()
    assert errors.max() < 3e-11


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("size", [1e30, 1e160, 1e308])
def test_norms_that_overflow_spoil_no_value(size, form):
    near, vast = 1 + abs(table("plain", 9)), np.full((9, 7), size)
    formula, beta = formula_of(Gaussian(0.5), 7), np.ones(9)
    with np.errstate(over="ignore"):
        assert expansion(formula, form(vast), form(near), beta)[0].tolist() == [0] * 9
        assert expansion(formula, form(vast), form(vast), beta)[0].tolist() == [9] * 9


def test_a_tiny_gamma_suits_rows_whose_norms_nearly_overflow():
    X = np.full((9, 7), 4e153)
    sums, _ = expansion(formula_of(Gaussian(1e-307), 7), X, X, np.ones(9))
    assert sums.tolist() == [9] * 9


@pytest.mark.parametrize(("dtype", "accuracy"), [(np.float64, 5e-16), (np.float32, 5e-7)])
def test_exponential_over_its_whole_range(dtype, accuracy):
    x = np.r_[np.arange(0, 30, 1 / 256), 1e18][:, None]
    K = KernelMatrix(formula_of(Gaussian(1.0), 1), *(lay_out(z, False, dtype) for z in (x, 0 * x)))
    values = K.sums(np.arange(len(x)), np.array([0]), np.ones(1))
    exponent = x.ravel() ** 2
    negligible = np.finfo(dtype).tiny * 2.0**31
    allowed = accuracy * (1 + exponent) * np.exp(-exponent) + negligible
    assert (abs(values - np.exp(-exponent)) <= allowed).all()
    assert (values[0], values[-1]) == (1, 0)


@pytest.mark.parametrize("kind", ["plain", "zeros"])
def test_a_row_gets_the_same_bits_in_any_batch_on_any_number_of_threads(kind, monkeypatch):
    X, centres, beta = table(kind, 333), table(kind, 70, seed=1), np.linspace(-1, 1, 70)
    formula = formula_of(Gaussian(0.5), 7)
    whole = expansion(formula, X, centres, beta)[0]
    alone = [expansion(formula, X[[n]], centres, beta)[0][0] for n in range(0, 333, 37)]
    assert whole[::37].tolist() == alone
    monkeypatch.setattr(threads, "SMALLEST_PIECE", 100)
    monkeypatch.setattr(threads, "LARGEST_PIECE", 1000)
    monkeypatch.setattr(threads, "thread_limit", lambda: 3)
    monkeypatch.setattr("svmlib.kernels.compiled.bounded_sums.BATCH_ENTRIES", 1500)
    assert expansion(formula, X, centres, beta)[0].tolist() == whole.tolist()


def test_thread_limits_are_respected():
    with threadpool_limits(1):
        assert threads.thread_limit() == 1


@pytest.mark.parametrize("rows_form", [np.asfortranarray, sparse.csr_array])
@pytest.mark.parametrize("centres_form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("kernel", [Gaussian(0.5), Polynomial(2), Linear()])
def test_dense_and_sparse_mix(kernel, rows_form, centres_form):
    X, centres, beta = table("zeros", 99), table("plain", 67, seed=1), np.linspace(-1, 2, 67)
    sums, _ = expansion(formula_of(kernel, 7), rows_form(X), centres_form(centres), beta)
    assert sums == pytest.approx(kernel(X, centres) @ beta, abs=1e-11)


def test_a_hundred_million_columns_stay_sparse():
    narrow = sparse.csr_array(table("zeros", 200))
    columns = narrow.indices.astype(np.int64) * 14_000_000
    wide = sparse.csr_array((narrow.data, columns, narrow.indptr), shape=(200, 10**8))
    sums, _ = expansion(formula_of(Gaussian(1.0), 10**8), wide, wide, np.ones(200))
    assert sums == pytest.approx(Gaussian(1.0)(narrow, narrow).sum(axis=1))


@pytest.mark.parametrize("kind", ["plain", "zeros"])
@pytest.mark.parametrize("centres", [0, 1, 384, 385, 768, 800, 1000])
def test_many_sums_from_one_pass(kind, centres):
    rng = np.random.default_rng(1)
    X, betas = table(kind, 1000), rng.normal(size=(3, 1000))
    betas[:, rng.permutation(1000)[centres:]] = 0
    sums, errors = expansions(formula_of(Gaussian(0.5), 7), X, betas)
    assert (abs(sums - betas @ Gaussian(0.5)(X, X)) <= errors).all()
    assert errors.max() < 1e-9


def test_huge_multipliers_get_the_careful_sum():
    X, beta = table("plain", 300), 1e12 * (-1.0) ** np.arange(300)
    quick = Centres(Gaussian(0.1), X, True).sums(X, beta)
    assert np.array_equal(quick, Centres(Gaussian(0.1), X, True).careful_sums(X, beta))


def test_overflow_is_refused():
    X = table("plain", 300)
    with pytest.raises(ValueError, match="overflow"):
        Centres(Polynomial(9), X, True).sums(1e40 * X, np.ones(300))


def test_a_subclass_keeps_its_own_formula():
    class Doubled(Gaussian):
        def __call__(self, X, Z):
            return 2 * super().__call__(X, Z)

    X = table("plain", 300)
    sums, _ = Centres(Doubled(1.0), X, True).sums(X, np.ones(300))
    assert sums == pytest.approx(2 * Gaussian(1.0)(X, X).sum(axis=1))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("kind", ["plain", "zeros", "timestamp", "clusters", "zeros timestamp"])
@pytest.mark.parametrize("kernel", [Gaussian(0.3), Polynomial(3, 0.5, 2.0)])
def test_a_gram_matrix_is_within_the_roundings_that_a_certificate_allows_it(kernel, kind, form):
    X = table(kind, 300)
    gram = Centres(kernel, form(X), True).gram()
    allowed = value_roundings(kernel, form(X)) * np.finfo(float).eps
    for n, m in [*np.random.default_rng(0).integers(0, 300, (40, 2)).tolist(), [0, 299], [9, 9]]:
        truth = precise_sum(kernel, X[n], X[[m]], [1])
        assert abs(gram[n, m] - truth) <= allowed * (gram[n, n] * gram[m, m]) ** 0.5


def test_weighted_scatter():
    Z, theta = table("zeros", 100), np.linspace(0, 3, 100)
    assert weighted_scatter(sparse_points(Z), theta) == pytest.approx(Z.T * theta @ Z)
