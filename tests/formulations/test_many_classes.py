"""Pairs of classes that are solved together and share their support vectors."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.datasets import make_blobs

from svmlib import SVC, Gaussian, Linear, NuSVC, Polynomial, certify, grid_search, solve, solve_nu
from svmlib.kernels.compiled import batch_sums
from svmlib.solvers.fast_smo.whole import WholeSolver
from tests.helpers import gaussian_gram


def blobs(rows=90, columns=3, classes=4):
    X, y = make_blobs(rows, columns, centers=classes, cluster_std=5, random_state=1)
    return X / 5, y


def assert_each_pair_is_solve_s(model, X, y, weights=None, accuracy=1e-8):
    columns = model.set_params(decision_function_shape="ovo").decision_function(X).T
    parts = model.solutions_, model.pair_rows_, columns, model.intercept_
    for found, rows, column, b in zip(*parts, strict=True):
        weight = None if weights is None else weights[rows]
        alone = solve(X[rows], y[rows], model.kernel_, found.C, sample_weight=weight)
        expected = pytest.approx(alone.decision_function(X), abs=accuracy, rel=accuracy)
        assert -column == expected
        assert found.decision_function(X) == expected
        assert found.scores == pytest.approx(alone.scores, abs=accuracy, rel=accuracy)
        assert (found.b, -b, found.margin) == pytest.approx((alone.b, alone.b, alone.margin), 1e-6)
        assert (found.free.tolist(), found.bounded.tolist()) == (
            alone.free.tolist(),
            alone.bounded.tolist(),
        )
        assert found.certificate.holds()


@pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(2), Gaussian(0.4), lambda A, B: gaussian_gram(A, B, 0.4)]
)
@pytest.mark.parametrize("columns", [3, 150])
def test_each_pair_is_what_solve_gives(kernel, columns, either_path):
    X, y = blobs(columns=columns)
    X, weights = X * (3 / columns) ** 0.5, np.random.default_rng(0).integers(0, 3, len(y))
    model = SVC(kernel=kernel, C=2).fit(X, y, weights)
    assert_each_pair_is_solve_s(model, X, y, weights)
    for found, rows in zip(model.solutions_, model.pair_rows_, strict=True):
        own = certify(X[rows], y[rows], found.alpha, kernel, 2, sample_weight=weights[rows])
        assert (found.certificate.primal, found.certificate.dual) == pytest.approx(
            (own.primal, own.dual)
        )


@pytest.mark.parametrize(
    "estimator", [SVC(kernel="linear"), SVC(C=1e9, gamma=0.3), NuSVC(nu=0.8)], ids=repr
)
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("change", [lambda X: X + 2.0**30, lambda X: X * [1e9, 1, 1]])
def test_ill_conditioned_pairs_lose_nothing_by_sharing(estimator, container, change, either_path):
    X, y = blobs()
    X = container(change(np.round(X * 1024) / 1024))
    assert_each_pair_is_solve_s(estimator.fit(X, y), X, y, accuracy=1e-6)


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(0.4)])
@pytest.mark.parametrize(("nu", "weighted"), [(0.7, True), (0.8, False)])
def test_each_nu_pair_is_what_solve_nu_gives(kernel, nu, weighted, monkeypatch):
    X, y = blobs(100)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y)) if weighted else np.ones(len(y))
    with monkeypatch.context() as patch:
        patch.setenv("SVMLIB_SMALL_FITS", "compiled")
        if weighted:  # νN/2 is then no whole number of bounds, so no pair needs the active set
            patch.delattr("svmlib.formulations.many_classes.solve_checked_nu")
        model = NuSVC(kernel=kernel, nu=nu).fit(X, y, weights)
    for found, rows in zip(model.solutions_, model.pair_rows_, strict=True):
        alone = solve_nu(X[rows], y[rows], kernel, nu, sample_weight=weights[rows])
        assert found.decision_function(X) == pytest.approx(alone.decision_function(X), abs=1e-8)
        assert found.bounded.tolist() == alone.bounded.tolist()
        assert (found.rho, *found.b_interval) == pytest.approx((alone.rho, *alone.b_interval))
        for name in ("primal", "dual", "unit"):
            assert getattr(found.certificate, name) == pytest.approx(
                getattr(alone.certificate, name)
            )


@pytest.mark.parametrize(("nu", "words"), [(0.99, "infeasible"), (0.01, "too small")])
def test_a_nu_with_no_answer_names_its_pair(nu, words, either_path):
    X, y = blobs(columns=1)
    with pytest.raises(ValueError, match=rf"(?s){words}.*the classes 0 and"):
        NuSVC(kernel="linear", nu=nu).fit(X, y)


def test_pairs_that_the_batch_gets_wrong_are_solved_again(monkeypatch):
    monkeypatch.setenv("SVMLIB_SMALL_FITS", "compiled")
    monkeypatch.setattr(batch_sums, "VALUES_PER_CALL", 5000)
    monkeypatch.setattr("svmlib.formulations.many_classes.MOST_PAIRS", 4)
    honest = WholeSolver.solve

    def careless(self, beta, goals, most_steps):
        return honest(self, beta, np.where(np.arange(len(goals)) % 2, 0.5, goals), most_steps)

    monkeypatch.setattr(WholeSolver, "solve", careless)
    X, y = blobs()
    assert_each_pair_is_solve_s(SVC().fit(X, y), X, y)


@pytest.mark.parametrize("scale", [1e-25, 1e20])
def test_a_pair_s_unit_is_its_rho_at_any_scale(scale):
    X, y = blobs()
    plain, scaled = (NuSVC(nu=0.9, kernel="linear").fit(X * size, y) for size in (1, scale))
    for before, after in zip(plain.solutions_, scaled.solutions_, strict=True):
        assert after.certificate.unit / scale**2 == pytest.approx(before.rho)


def test_a_reloaded_model_has_all_but_the_scores_of_rows_that_it_does_not_hold():
    X, y = blobs()
    model = SVC().fit(X, y)
    for before, after in zip(
        model.solutions_, pickle.loads(pickle.dumps(model)).solutions_, strict=True
    ):
        assert repr(after) == repr(before)
        assert after.slack == pytest.approx(before.slack)
        assert np.flatnonzero(~np.isnan(after.scores)).tolist() == before.support.tolist()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("shape", [(150, 4, 3), (1500, 16, 26), (1000, 10, 100), None])
def test_a_saved_model_is_not_much_larger_than_scikit_learn_s(kernel, shape, monkeypatch):
    monkeypatch.setenv("SVMLIB_SMALL_FITS", "compiled")
    if shape:
        X, y = blobs(*shape)
    else:
        X, y = sparse.random_array((200, 100_000), density=5e-4, rng=0).tocsr(), np.arange(200) % 20
    ours, theirs = (len(pickle.dumps(each(kernel=kernel).fit(X, y))) for each in (SVC, svm.SVC))
    assert ours <= 1.5 * theirs


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly", "precomputed"])
@pytest.mark.parametrize("cause", ["a vast column", "each point in every class"])
def test_where_w_is_all_but_zero_a_row_gets_one_label_in_any_batch(
    classes, kernel, cause, either_path
):
    rng = np.random.default_rng(0)
    (X, rows), y = rng.normal(size=(2, 90, 8)), np.arange(90) % classes
    if cause == "a vast column":  # which gamma="scale" counts in the variance
        X[:, 0] = rows[:, 0] = 1e8
    else:
        X = X[: 90 // classes].repeat(classes, axis=0)
    if kernel == "precomputed":
        X, rows = (Gaussian(1 / 8 / X.var())(each, X) for each in (X, rows))
    model = SVC(kernel=kernel, C=0.7).fit(X, y)
    alone, twice = [model.predict(row[None])[0] for row in rows], np.vstack([rows, rows])
    scores = model.decision_function(twice)
    assert model.predict(twice).tolist() == 2 * alone
    assert (scores > 0 if classes == 2 else scores.argmax(axis=1)).tolist() == 2 * alone


@pytest.mark.parametrize("kernel", [Gaussian(0.01), lambda A, B: gaussian_gram(A, B, 0.01)])
def test_a_solver_cannot_write_to_what_the_certificate_reads(kernel, monkeypatch):
    monkeypatch.setenv("SVMLIB_SMALL_FITS", "compiled")
    honest, seen = WholeSolver.__init__, []

    def watched(self, sample, batch):
        honest(self, sample, batch)
        assert sample.has_gram
        seen.extend([sample.gram, sample.kernel_matrix, batch.starts, batch.rows])
        seen.extend([batch.low, batch.high, batch.target])

    monkeypatch.setattr(WholeSolver, "__init__", watched)
    SVC(kernel=kernel).fit(*blobs(columns=150))
    assert seen
    for array in seen:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


@pytest.mark.parametrize("fault", ["table", "bounds", "groups"])
def test_a_faulty_solver_of_a_shared_gram_matrix_is_caught(fault, monkeypatch):
    X, y = blobs(columns=150)
    axes = {"C": [0.3, 3], "gamma": [0.01], "cv": 2}
    expected, honest, batches = grid_search(X, y, **axes), WholeSolver.__init__, []

    def faulty(self, sample, batch):
        """It converges, but on another problem. The pairs that it fails are left to others."""
        if len(batch) > 1:
            batches.append(sample.has_gram)
            sample = replace(sample, X=1.1 * sample.X) if fault == "table" else sample
            batch = replace(batch, high=1.1 * batch.high) if fault == "bounds" else batch
            halves = np.arange(len(batch.rows)) % 2
            batch = replace(batch, groups=halves) if fault == "groups" else batch
        honest(self, sample, batch)

    monkeypatch.setenv("SVMLIB_SMALL_FITS", "compiled")
    monkeypatch.setattr(WholeSolver, "__init__", faulty)
    found = grid_search(X, y, **axes)
    assert batches
    assert all(batches)
    assert np.array_equal(found.fold_errors, expected.fold_errors)
    assert np.array_equal(found.n_support, expected.n_support)
    assert_each_pair_is_solve_s(SVC(C=0.3, gamma=0.01).fit(X, y), X, y)
