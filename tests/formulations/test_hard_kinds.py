"""Each kind of hard input, for every kernel and at thousands of rows."""

import math
import re
from unittest.mock import patch

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

from svmlib import (
    ConvergenceError,
    Gaussian,
    Linear,
    NotSeparableError,
    Polynomial,
    Precomputed,
    solve,
    solve_nu,
    solve_nu_regression,
)
from svmlib.formulations.regression import TubeDual
from svmlib.problem import Problem, Sample
from svmlib.solvers import sturdy
from svmlib.solvers.active_set.method import ActiveSet
from svmlib.solvers.lookout import LostInRounding
from svmlib.solvers.progress import Progress
from tests.helpers import assert_kkt, clouds, gaussian_gram

N = 2400
KERNELS = [Linear(), Polynomial(3), Gaussian(0.5)]
every_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=repr)


def least_hinge_loss(Z, y):
    """The limit of the primal over C as C grows, from an independent linear program."""
    Z = np.c_[np.ones(len(y)), (Z - Z.mean(axis=0)) / Z.std(axis=0)]
    A = -sparse.hstack([y[:, None] * Z, sparse.eye(len(y))])
    bounds = [(None, None)] * Z.shape[1] + [(0, None)] * len(y)
    return linprog(np.r_[0 * Z[0], np.ones(len(y))], A, -np.ones(len(y)), bounds=bounds).fun


@pytest.mark.parametrize("size", [1e6, 1e12, 1e18])
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_a_huge_column_is_one_whose_weight_costs_nothing(size, container):
    X, y = clouds(N, 4)
    reference = solve(X * [1e4, 1, 1, 1], y)
    s = solve(container(X * [size, 1, 1, 1]), y)
    assert s.scores == pytest.approx(reference.scores, abs=1e-5)
    assert_kkt(y, s.alpha, 1, X * [size, 1, 1, 1] @ s.w + s.b, 1e-9)


@pytest.mark.parametrize("degree", [2, 3])
def test_kernel_values_beyond_float32_with_overlapping_classes(degree):
    X, y = clouds(N)
    s = solve(X * 1e10, y, Polynomial(degree))
    monomials = [X[:, 0] ** i * X[:, 1] ** j for i in range(4) for j in range(4 - i)]
    degrees = [i + j for i in range(4) for j in range(4 - i)]
    Z = np.transpose([m for m, k in zip(monomials, degrees, strict=True) if 0 < k <= degree])
    assert s.slack.sum() == pytest.approx(least_hinge_loss(Z, y), rel=1e-7)


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(0.5)], ids=repr)
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_a_far_origin_and_a_constant_column_change_nothing(kernel, container):
    X, y = clouds(N, 5)
    X = np.round(X * 1024) / 1024  # so that moving the points is exact
    far = container(np.c_[X + 2.0**31, np.full(N, 1e15)])
    scores = solve(far, y, kernel, tol=1e-5).decision_function(far)
    assert scores == pytest.approx(solve(X, y, kernel, tol=1e-5).scores, abs=1e-3)


@every_kernel
def test_a_column_of_timestamps(kernel):
    X, y = clouds(N)
    X = np.c_[X, 1.7e9 + 3600.0 * np.arange(N)]
    s = solve(X, y, kernel)
    assert_kkt(y, s.alpha, 1, s.decision_function(X))
    assert (s.predict(X) == y).mean() > 0.85


def test_a_constant_column_only_raises_zeta():
    X, y = clouds(N)
    s = solve(np.c_[X, np.full(N, 1e8)], y, Polynomial(3))
    assert s.scores == pytest.approx(solve(X, y, Polynomial(3, zeta=1 + 1e16)).scores, abs=1e-6)


def test_a_huge_C_minimises_the_hinge_loss():
    X, y = clouds(N, 5)
    assert solve(X, y, C=1e12).slack.sum() == pytest.approx(least_hinge_loss(X, y), rel=1e-8)


@pytest.mark.parametrize("C", [1e5, 1e9])
def test_a_huge_C_with_the_gaussian_kernel(C):
    X, y = clouds(N)
    s = solve(X, y, Gaussian(0.5), C)
    terms = gaussian_gram(X, X[s.support], 0.5) * (s.alpha * y)[s.support]
    assert_kkt(y, s.alpha, C, np.array([math.fsum(row) for row in terms]) + s.b)


def test_what_float64_cannot_certify_is_refused_with_a_remedy():
    with pytest.raises(ConvergenceError, match=r"float64 cannot certify.*lower C"):
        solve(*clouds(300), Gaussian(0.5), C=1e15)


def test_a_hopeless_problem_is_refused_as_soon_as_the_interior_point_meets_rounding(monkeypatch):
    monkeypatch.setattr("svmlib.solvers.sturdy.finish", lambda *_: None)
    with pytest.raises(ConvergenceError, match="float64 cannot certify"):
        solve(*clouds(300), Gaussian(0.5), C=1e15, max_steps=4000 + 100)  # SMO takes the 4,000


def test_the_tolerance_that_a_refusal_suggests_is_met():
    X, y = clouds(300)
    with pytest.raises(ConvergenceError, match="accept tol=") as caught:
        solve(X, y, Gaussian(0.5), C=1e12)
    tol = float(re.search(r"accept tol=(.*)\.$", str(caught.value))[1])
    assert solve(X, y, Gaussian(0.5), C=1e12, tol=tol).certificate.holds(tol)


@pytest.mark.parametrize(
    ("fit", "error", "message"),
    [
        (lambda *data: solve(*data, C=1e14), ConvergenceError, "float64 cannot certify"),
        (lambda *data: solve_nu(*data, nu=0.002), ValueError, "nu=0.002 is too small"),
    ],
)
def test_many_rows_are_refused_from_a_rehearsal_on_some(fit, error, message, monkeypatch):
    monkeypatch.delattr("svmlib.solvers.sturdy.from_scratch")
    monkeypatch.delattr("svmlib.solvers.search.Search.persist")
    rng = np.random.default_rng(0)
    with pytest.raises(error, match=message):
        fit(rng.normal(size=(2600, 3)), rng.random(2600) < 0.5, Gaussian(0.3))


def test_a_rehearsal_lets_a_hard_but_sound_problem_through():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(2600, 3)), rng.random(2600) < 0.5
    problem = Problem.check(X, y, Gaussian(0.3), C=1e9)
    assert sturdy.is_costly(problem)
    sturdy.rehearse(problem, tol=1e-3)
    with pytest.raises(LostInRounding):
        sturdy.rehearse(problem, tol=1e-6)


def test_a_few_odd_rows_do_not_spoil_the_rehearsal(monkeypatch):
    """Two heavy rows contradict each other. They outweigh a trial's share of ν, but not ν."""
    rng = np.random.default_rng(2)
    X, weights = rng.normal(size=(2600, 4)), np.ones(2600)
    y = X[:, 0] + 0.5 * rng.normal(size=2600) > 0
    pair = np.random.default_rng(0).choice(2600, (2, sturdy.REHEARSAL_ROWS), replace=False)[0, :2]
    X[pair], y[pair], weights[pair] = 0, [True, False], 100

    def stop(*_):
        raise InterruptedError  # the solve itself takes ten seconds

    monkeypatch.setattr("svmlib.solvers.search.Search.working_sets", lambda _: ())
    monkeypatch.setattr("svmlib.solvers.search.Search.persist", stop)
    with pytest.raises(InterruptedError):
        solve_nu(X, y, Gaussian(0.5), nu=0.1, sample_weight=weights)


def test_too_small_a_nu_is_seen_through_the_rounding_of_many_copies(monkeypatch):
    monkeypatch.delattr("svmlib.solvers.sturdy.finish")
    rng = np.random.default_rng(1)
    X = rng.integers(0, 3, (2200, 6))
    with pytest.raises(ValueError, match=r"nu=0\.5 is too small"):
        solve_nu(X, np.arange(2200) % 2, Polynomial(5, 0.1, 1), nu=0.5)


def test_the_finish_is_short_for_a_regression_that_fits_all_but_exactly():
    X = np.random.default_rng(0).normal(size=(900, 2))
    dual = solve_nu_regression(X, 1e-6 * X[:, 0] * (1 + X[:, 1]), Gaussian(0.5)).training
    progress = Progress()
    assert sturdy.from_scratch(dual, 1e-3, progress) is not None
    assert progress.steps < 400


def test_the_interior_point_follows_a_unit_far_below_a_vast_column():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(800, 4))
    y = X[:, 0] * (1 + X[:, 1]) + 0.1 * rng.normal(size=800) > 0
    assert solve_nu(X * [1, 1, 1, 1e7], y, Polynomial(3, 0.25), nu=0.3).steps < 100


@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_a_huge_column_in_a_wide_table(container):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 400)) * (rng.random((40, 400)) < 0.1), rng.choice([-1, 1], 40)
    reference, s = (solve(container(np.c_[X, size * X.sum(axis=1)]), y) for size in (1e4, 1e12))
    assert s.solver == "interior"
    assert s.scores == pytest.approx(reference.scores, abs=1e-6)


@pytest.mark.parametrize("width", [1e-3, 1e-9])
def test_a_thin_hard_margin(width):
    rng = np.random.default_rng(0)
    y = rng.choice([-1, 1], N)
    X = np.c_[rng.uniform(-1, 1, N), y * (width + rng.random(N))]
    X[:3], y[:3] = [[-1, width], [1, width], [0, -width]], [1, 1, -1]
    turned = X @ [[0.6, 0.8], [-0.8, 0.6]]
    assert solve(turned, y, C=math.inf).margin == pytest.approx(width, rel=1e-5, abs=0)


@every_kernel
def test_a_hard_margin_equals_a_huge_C_on_separable_data(kernel):
    X, y = clouds(N, noise=0)
    hard, soft = solve(X, y, kernel, math.inf), solve(X, y, kernel, 1e12)
    assert hard.margin == pytest.approx(soft.margin, rel=2e-3)
    assert hard.certificate.gap <= 3e-3 * hard.certificate.dual


@pytest.mark.parametrize(
    ("kernel", "d"), [(Linear(), 2), (Linear(), 80), (Polynomial(3), 3), (lambda X, Z: X @ Z.T, 4)]
)
def test_an_infeasible_hard_margin(kernel, d):
    with pytest.raises(NotSeparableError):
        solve(*clouds(N, d), kernel, math.inf)


def test_the_gaussian_kernel_never_calls_distinct_points_inseparable():
    with pytest.raises(ConvergenceError, match="too thin for float64"):
        solve(*clouds(N), Gaussian(0.5), math.inf)


@every_kernel
def test_contradictory_rows(kernel):
    X, y = clouds(N // 2, noise=0)
    with pytest.raises(NotSeparableError, match=f"rows 7 and {N // 2} are the same point"):
        solve(np.r_[X, X[7:8]], np.r_[y, -y[7]], kernel, math.inf)
    s = solve(np.r_[X, X], np.r_[y, -y], kernel)
    assert s.certificate.dual == pytest.approx(N)
    assert s.b_interval == pytest.approx((-1, 1), abs=1e-3)


@every_kernel
def test_weights_count_copies(kernel):
    X, y = clouds(N)
    copies = np.random.default_rng(1).integers(0, 4, N)
    weighted = solve(X, y, kernel, sample_weight=copies, tol=1e-5)
    repeated = solve(X.repeat(copies, axis=0), y.repeat(copies), kernel, tol=1e-5)
    assert weighted.scores == pytest.approx(repeated.decision_function(X), abs=1e-3)
    assert not weighted.alpha[copies == 0].any()


@every_kernel
def test_a_tiny_C_leaves_no_free_support_vector(kernel):
    X, y = clouds(N)
    y = np.where(X[:, 0] > np.median(X[:, 0]), 1, -1)
    s = solve(X, y, kernel, C=1e-9)
    assert len(s.bounded) == N
    assert s.b_interval == pytest.approx((-1, 1), abs=1e-3)


def test_scattered_labels_give_w_zero():
    X, _ = clouds(N, 3)
    s = solve(X, np.arange(N) % 10 == 0)
    assert (s.w.tolist(), s.b, s.margin) == ([0, 0, 0], -1, math.inf)


@pytest.mark.parametrize("rounding", [np.float32, lambda K: K.round(7), lambda K: K * 1e40])
def test_a_rounded_gram_matrix_is_still_a_kernel(rounding):
    X, y = clouds(600)
    gram = rounding(gaussian_gram(X, X, 0.5))
    s = solve(gram, y, Precomputed(), C=1 / float(gram[0, 0]))
    assert s.scores == pytest.approx(solve(X, y, Gaussian(0.5)).scores, abs=1e-3)


@pytest.mark.parametrize("size", [1e-30, 1, 1e30])
def test_a_slightly_but_truly_indefinite_matrix_is_not(size):
    X, y = clouds(600)
    gram = size * (gaussian_gram(X, X, 0.5) - 1e-3 * np.eye(600))
    with pytest.raises(ValueError, match="indefinite"):
        solve(gram, y, Precomputed())


def test_rounding_that_would_decide_the_answer_is_refused():
    X, y = clouds(300)
    with pytest.raises(ConvergenceError):
        solve(gaussian_gram(X, X, 0.5).astype(np.float32), y, Precomputed(), C=1e8)


def noisy_targets(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    return X, X[:, 0] * X[:, -1] + 0.3 * rng.normal(size=rows)


@pytest.mark.parametrize("kernel", [Gaussian(0.1), Polynomial(5)], ids=repr)
@pytest.mark.parametrize("C", [1e4, 1e9, 1e15])
def test_nu_regression_interpolates_however_large_C_is(kernel, C):
    X, y = noisy_targets(200, 10)
    s = solve_nu_regression(X, y, kernel, C, nu=0.5)
    bordered = np.block([[kernel(X, X), np.ones((200, 1))], [np.ones(200), 0]])
    *beta, b = np.linalg.solve(bordered, np.r_[y, 0])
    assert s.epsilon == pytest.approx(0, abs=1e-8)
    assert s.alpha - s.alpha_star == pytest.approx(beta, abs=1e-7 * max(np.abs(beta)))
    assert (s.b, s.nu) == (pytest.approx(b, abs=1e-7), 0.5)


@pytest.mark.parametrize("kernel", [Gaussian(0.5), Polynomial(4)], ids=repr)
def test_rows_of_weight_zero_have_no_say_in_an_interpolation(kernel):
    X, y = noisy_targets(120, 3)
    y[20:] = 1e12
    alone = solve_nu_regression(X[:20], y[:20], kernel, 1e13)
    padded = solve_nu_regression(X, y, kernel, 1e13, sample_weight=np.arange(120) < 20)
    assert padded.epsilon == 0
    assert padded.beta[:20] == pytest.approx(alone.beta, rel=1e-9)


def test_nu_regression_interpolates_a_few_rows_that_are_repeated():
    X, y = noisy_targets(8, 3)
    s = solve_nu_regression(np.tile(X, (5, 1)), np.tile(y, 5), Polynomial(2), 1e13)
    assert s.epsilon == 0
    assert s.predict(X) == pytest.approx(y, abs=1e-3)


def test_nu_regression_keeps_its_tube_where_a_huge_C_cannot_interpolate():
    X, y = noisy_targets(200, 1)
    s = solve_nu_regression(X, y, Gaussian(0.5), 1e7, nu=0.2)
    assert s.epsilon > 0.2
    assert (s.alpha + s.alpha_star).sum() == pytest.approx(1e7 * 0.2 * 200)


@pytest.mark.parametrize("seed", range(6))
def test_the_active_set_stops_when_rounding_leads_it_in_a_circle(seed):
    X, y = noisy_targets(80, 3, seed)
    dual = TubeDual.of(Sample.check(X.round(), Polynomial(5)), y, np.full(80, 1e13), 0, 4e13)
    progress = Progress()
    sturdy.from_scratch(dual, 1e-3, progress)
    assert progress.steps < 1000


def test_the_active_set_does_not_wander_for_long_in_rounding():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 3))
    y = 1.0 * (X[:, 0] * X[:, 1] + X[:, 0] + 0.7 * rng.normal(size=300) > 0)
    counted = patch.object(ActiveSet, "_enter", autospec=True, side_effect=ActiveSet._enter)
    with counted as enter, pytest.raises(ConvergenceError):
        solve_nu_regression(X, y, Gaussian(0.3), 1e13)
    assert enter.call_count < 1500
