"""Steps that would be false as displayed. Each is refused, or shown with what makes it true."""

import subprocess
import sys

import pytest
import sympy as sp

from svmlib.symbolic import (
    DerivationError,
    Max,
    Min,
    Sum,
    arrays,
    calculus,
    ceiling,
    coordinate,
    define,
    delta,
    derive,
    diff,
    dot,
    entries,
    exp,
    factorial,
    frac,
    function,
    identity,
    indices,
    kernel,
    limit,
    log,
    matrix,
    norm,
    ones,
    oo,
    operations,
    scalars,
    sizes,
    sqrt,
    tanh,
    term,
    unit,
    vector,
    verify,
)
from svmlib.symbolic.prover import Prover

N, d = sizes("N d")
n, m = indices("n m", N)
i = indices("i", d)
s, k = indices("s", N, particular=True), indices("k", oo, first=0)
b, c, t = scalars("b c t")
gamma, v = scalars("gamma", positive=True), scalars("v", negative=True)
h = scalars("h", nonnegative=True)
w, u = arrays("w u", d)
alpha, y = arrays("alpha y", N)
x = arrays("x", N, d)
z = sp.Symbol("z")
M, q = sp.symbols("M q", integer=True)
P, E = sp.Symbol("M", integer=True, positive=True), sp.Symbol("M", even=True, positive=True)
outer_w, f = w, function("f")
month, later = indices("q", 12), indices("l", N, first=2)  # there is no l at N = 1
a, row, endless = arrays("a", N), matrix([[b, c]]), limit(t, t, oo)


def rule_changed_between_calls():
    scale = 1
    g = function("g", lambda x: scale * x)
    before = g(t)
    scale = 2
    return verify(g(t), 2 * before)


REFUSED = {
    "names two different things": [
        lambda: verify(Sum(scalars("alpha_n"), n), N * scalars("alpha_n")),
        lambda: verify(Sum(scalars(r"\alpha_{n+1}"), n), N * scalars(r"\alpha_{n+1}")),
        lambda: verify(diff(w[1] ** 2, scalars("w1")), 0),
        lambda: verify(diff(gamma**2, sp.Symbol("gamma")), 0),
        lambda: verify(diff(gamma**2, scalars("γ")), 0),
        lambda: verify(diff(scalars(r"\tilde{b}"), scalars("b̃")), 0),
        lambda: verify(sp.Derivative(sp.Dummy("z"), z), 0),
        lambda: verify(Sum(sp.Symbol("n"), n), N * sp.Symbol("n")),
        lambda: verify(function("f", lambda w: dot(w, outer_w))(u), dot(u, w)),
        lambda: verify(function("f", lambda m: Sum(m, indices("m", N)))(b), N * b),
        lambda: verify(diff(dot(alpha, y), arrays("alpha", N, positive=True)[s]), 0),
        lambda: verify(diff(scalars("pi") + sp.pi, scalars("pi")), 1),
        lambda: verify(diff(dot(unit(s, N), y), arrays("e", N)[s]), 0),
        lambda: verify(arrays("I", d, d)[i, i] * 0, identity(d)[i, i] - 1),
        lambda: verify(diff(f(b + c), scalars("f")), 0),
        lambda: verify(define("f(b)", 1), 1, given=f(b) == 2),
        rule_changed_between_calls,
        lambda: verify(Sum(define("g_m", 2 * a[m]), m), 2 * Sum(define("g_n", a[n]), n)),
    ],
    "could be read as a formula": [
        *(lambda name=name: scalars(name) for name in ["b+c", "b^2", "2", "-b", "f(b)", r"\infty"]),
        lambda: define("b^{-1}", b),
        lambda: term(sp.Symbol("z-1")),
    ],
    "standard function": [lambda: function("exp", lambda t: 1 + t)],
    "does not show it": [
        lambda: Sum(define("a", y[n]), n),
        lambda: Min(define("a", y[n]), over=n),
        lambda: entries(define("a", y[n]), n),
        lambda: Sum(function("g", lambda t: t * y[n])(b), n),
    ],
    "varies an argument": [lambda: function("g", lambda u: diff(dot(u, w), w))(w)],
    "ties something else to it": [
        lambda: verify(diff(dot(w, w), alpha[s]), 0, given=w == Sum(alpha[n] * y[n] * x[n], n)),
        lambda: verify(diff(c * t, t), c, given=c == t),
        lambda: verify(diff(c * t, t), c, given=[c == 2 * b, b == t**2]),
        lambda: verify(diff(c, t), 0, given=c - t == 0),
        lambda: verify(sp.Derivative(M * z, z), M, given=sp.Eq(M, z)),
        lambda: verify(limit(c, gamma, oo) > 0, given=c == exp(-gamma)),
        lambda: verify(limit(c / t, t, oo), 0, given=c >= t),
    ],
    "not known to converge": [
        lambda: verify(Sum(b**k / factorial(k + 1), k), 0, given=exp(b) == 1),
        lambda: verify(b**2 * Sum(b**k / factorial(k + 2), k) >= 0, given=b == 0),
    ],
    "whole number": [
        lambda: verify(sp.Sum(1, (q, 1, P / 2)), P / 2),
        lambda: verify(Sum(delta(n, b), n), 1),
        lambda: verify(limit(delta(t, 0), t, 0), 1),
        lambda: factorial(b),
    ],
    "declared to be something else": [
        lambda: verify(Sum(term(-1) ** E, indices("q", E)), E),
        *(
            lambda word=word: term(sp.Symbol("p", **{word: True}))
            for word in ["prime", "odd", "rational", "irrational", "imaginary", "zero"]
        ),
    ],
    "no rules for": [
        lambda: verify(term(sp.acosh(z**2 + sp.S.Half)) ** 2 >= 0),
        lambda: verify(sp.tan(z) * sp.cos(z), sp.sin(z), given=sp.Eq(sp.cos(z), 0)),
        *(lambda g=g: term(g(z)) for g in [sp.asin, sp.gamma, sp.zeta, sp.LambertW, sp.Heaviside]),
    ],
    "cannot tend to": [lambda: limit(abs(v), v, 1), lambda: limit(h, h, b), lambda: limit(t, t, t)],
    "on the way to the limit": [
        lambda: verify(limit(sqrt(t) ** 2, t, -1), -1),
        lambda: verify(limit(exp(log(t)), t, 0), 0),
        lambda: verify(sp.Limit(sp.log(z) * sp.exp(z), z, -1), 0),
    ],
    "∞ is not a number": [lambda: 1 / oo, lambda: exp(-oo), lambda: term(z + sp.oo)],
    "contradict one another": [
        lambda: verify(Sum(y[n], n) ** 2, -(N**2), given=y[n] * y[m] == -1),
        lambda: verify(Sum(delta(n, m), n, m), 0, given=delta(n, m) == 0),
        lambda: verify(N**2 < 1, given=N < 1),
        lambda: verify(c, c, given=2 * N == 3),
        lambda: verify(c, c, given=exp(b) <= 0),
        lambda: verify(c, c, given=[log(b + t) <= log(t), b > 0]),
        lambda: verify(c, c, given=[b == t, f(b) > f(t)]),
        lambda: verify(c, c, given=kernel()(w, u) > kernel()(u, w)),
        lambda: verify(c, c, given=abs(b + t) > abs(b) + abs(t)),
        lambda: verify(N >= 1, given=[N == 1, y[indices("r", N, first=2, particular=True)] == 0]),
        lambda: derive(1).equals(abs(t) / sqrt(t) ** 2).equals(-abs(t) / sqrt(-t) ** 2),
        lambda: derive(exp(log(t)) - t).equals(0).equals(exp(log(-t)) + t),
        lambda: verify(later < 0, given=N == 1),
    ],
    "a condition on every k": [lambda: verify(c, c, given=b >= k)],
    "too (long|large)|at most": [
        lambda: Sum(
            arrays("a", 100)[indices("p", 100)] * arrays("a", 100)[indices("q", 100)],
            *indices("p q", 100),
        ),
        lambda: term(10) ** 10**9,
        lambda: factorial(10**8),
        lambda: arrays("a", 10**6),
    ],
    "certificate needs": [
        lambda: verify(b >= c, certificate=sqrt(b - c) ** 2),
        lambda: verify(b > c, certificate=exp(log(b - c))),
    ],
    "there may be none": [
        lambda: verify(N <= 100, certificate=indices("p", 0)),
        lambda: verify(b >= 0, given=b == a[later] ** 2, certificate=a[later] ** 2),
    ],
    "No proof": [
        lambda: verify(b <= 100, given=b * ones(N - 1) <= 100),
        lambda: verify(b >= 0, given=b + delta(month, 1) * a[later] ** 2 >= 0),
        lambda: verify(Sum(delta(i, N), i), 1),
        lambda: verify(b, c, given=b == c + term(10) ** -2000),
        lambda: verify(f(row), f(row.T)),
        lambda: verify(f(row), f(vector([b, c]))),
        lambda: verify(function("f", size=d)(t)[i], function("f", subscripts=1)(t, i)),
    ],
    "∞, which is not a number": [
        lambda: verify(endless + endless - endless, oo),
        lambda: verify(endless + 0 * endless, oo),
    ],
    "cannot be a length": [lambda: dot(ones(10 - N), ones(10 - N)), lambda: ones(b)],
    "range ends at sizes": [
        lambda: indices("k", oo, first=n + 60),
        lambda: indices("k", ceiling(t) ** 2 + 1),
        lambda: ones(n),
    ],
    "not all sizes": [lambda: arrays("v", -sp.Symbol("M", integer=True, negative=True))],
    "one letter is two indices": [
        lambda: verify(function("g", lambda x: Sum(sqrt(x - y[m]), m))(a[m]) >= 0)
    ],
    "restricts": [lambda: verify(limit(1 / t, t, -sp.oo), 0, given=t > 0)],
    "not a real variable": [lambda: diff(t, delta(n, m) * t)],
    "too close": [
        lambda: verify(log(1 + exp(-1000)) < exp(-2000)),
        lambda: verify(log(1 + frac(1, 10**50)) < frac(1, 10**60)),
        lambda: verify(log(tanh(1000)) >= 0),
        lambda: verify(ceiling(2 - tanh(1000)), 1),
        lambda: Sum(log(tanh(100 * month)), month),
    ],
    "too large|at most": [
        lambda: term(2) ** (N + 10**10),
        lambda: exp(10**10 * log(3)),
        lambda: exp(exp(exp(100))),
        lambda: Sum(month**month**month, month),
        lambda: Sum(factorial(10**8 * month), month),
    ],
    "could not": [lambda: verify(term(10) ** 5000, b), lambda: Min(1 / (month - 1), over=month)],
    "at least one entry": [lambda: norm(vector([]))],
}


@pytest.mark.parametrize(
    ("message", "step"),
    [
        pytest.param(message, step, id=f"{message}-{number}")
        for message, steps in REFUSED.items()
        for number, step in enumerate(steps)
    ],
)
def test_it_is_refused_by_design(message, step, no_spot_checks):
    with pytest.raises((DerivationError, ValueError), match=message):
        step()


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        (
            lambda: verify(sp.Ge(sp.Sum(1, (q, 1, M)), 1, evaluate=False), given=M >= 0),
            "M ∈ {1, 2, …}",
        ),
        (
            lambda: verify(Sum(1, indices("q", N, first=0), skip=s), N),
            "q ∈ {0, …, N}; s ∈ {1, …, N}",
        ),
        (lambda: verify(indices("l", N, first=2) >= 2), "l ∈ {2, …, N}"),
        (lambda: verify(Sum(delta(n, q), n), 1), "q ∈ {1, …, N}"),
        (lambda: verify(sp.Idx("p", (1, P)) >= term(1)), "p ∈ {1, …, M}"),
        (lambda: verify(norm(w) ** 2, Sum(w[i] ** 2, i)), "w ∈ ℝ^d"),
        (
            lambda: verify(diff(c * t, t), c, given=[c <= t, c >= t]),
            "all else held fixed as t varies",
        ),
        (lambda: verify(diff(w[i], w[1]), delta(i, 1), given=w[i] == w[1]), "all else held fixed"),
        (lambda: verify(diff(abs(h), h), 1), "Provided h ≠ 0"),
        (lambda: verify(diff(sqrt(t) ** 2, t), 1), "t > 0"),
    ],
)
def test_what_the_proof_used_is_displayed(step, shown):
    assert shown in repr(step())


def test_a_point_may_stand_beside_the_points():
    point, K = arrays("x", d), kernel()
    offset = define("b", y[n] - dot(w, x[n]), n)
    step = verify(diff(offset[n] * b + K(x[n], point), b), offset[n] + 0 * coordinate(point, i))
    assert "w, x, x_n ∈ ℝ^d" in repr(step) and "[x]_i" in repr(step)


def test_one_letter_may_count_a_finite_sum_and_an_endless_one():
    head, tail = indices("k", d, first=0), indices("k", oo, first=d + 1)
    phi = function("phi", lambda k, t: t**k / factorial(k), subscripts=1)
    assert "φ_k(b)" in repr(verify(Sum(phi(head, b), head) + Sum(phi(tail, b), tail), exp(b)))


def test_hypotheses_may_need_a_large_size():
    assert (
        verify(Sum(y[n] ** 2, n) >= 12, given=[N >= 12, y[n] ** 2 == 1]).standing.kind == "proved"
    )


def test_the_limit_of_a_maximum():
    assert verify(limit(Max(t, 1), t, oo), oo).standing == "proved"


def test_no_exception_of_sympy_escapes(monkeypatch):
    monkeypatch.setattr(sp, "limit", lambda *_: 1 / 0)
    with pytest.raises(DerivationError, match="sympy could not work with it"):
        verify(limit(exp(-t), t, oo), 0)


@pytest.mark.parametrize(
    "step",
    [
        lambda: verify(Sum(y[n], n) ** 2, Sum(y[n] ** 2, n)),
        lambda: verify(Sum(y[n], n) ** 2 > Sum(y[n] ** 2, n), given=y[n] > 0),  # only at N = 1
        lambda: verify(b > c, given=b >= c),  # only on the boundary
        lambda: verify(exp(b) > 1 + b),
        lambda: verify(Sum(b**k / factorial(k), k), exp(b) - 1),
        lambda: verify(limit((exp(b * t) - 1) / t, t, 0), 1),
        lambda: verify(sp.Sum(q, (q, 1, P)), P**2 / 2),
    ],
)
def test_arithmetic_stops_a_prover_that_accepts_everything(step, monkeypatch):
    monkeypatch.setattr(Prover, "proves", lambda *_: True)
    with pytest.raises(DerivationError, match="is false"):
        step()


def test_arithmetic_stops_a_wrong_rule_of_differentiation(monkeypatch):
    monkeypatch.setattr(operations, "derivative", lambda *at: calculus.derivative(*at) / 2)
    with pytest.raises(DerivationError, match="is false"):
        verify(diff(dot(w, w), w), w)


def test_arithmetic_stops_a_step_that_has_no_value(monkeypatch):
    monkeypatch.setattr(Prover, "proves", lambda *_: True)
    with pytest.raises(DerivationError, match="b = 0"):
        derive(b / b).equals(1)


def test_it_needs_neither_scipy_nor_a_clock():
    script = """
import sys, time
sys.modules["scipy"] = None
del time.thread_time
from svmlib.symbolic import scalars, verify
a, b = scalars("a b")
print(verify(a + b >= 2, given=[a >= b, b >= 1]).standing)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "proved"


def test_numbers_are_found_for_an_optimum_with_a_free_support_vector():
    xi, C = arrays("xi", N), scalars("C", positive=True)
    surplus = y[n] * (dot(w, x[n]) + b) - 1 + xi[n]
    feasible = [y[n] ** 2 == 1, alpha[n] >= 0, alpha[n] <= C, xi[n] >= 0, surplus >= 0]
    slackness = [alpha[n] * surplus == 0, (C - alpha[n]) * xi[n] == 0]
    stationary = [Sum(alpha[n] * y[n], n) == 0, w == Sum(alpha[n] * y[n] * x[n], n)]
    given = [*feasible, *slackness, *stationary, alpha[s] > 0, alpha[s] < C]
    assert verify(xi[s], 0, given=given).standing == "proved for all N and d"


@pytest.mark.parametrize(
    "given",
    [
        [b > 0, 1000 * b < 1, log(1 / b) == c],
        [b > 10**6, c == b**2],
        [b * c == 1, b + c == 3],
        [b**3 + b == 1],
        [Sum(y[n], n) == 0, y[n] ** 2 == 1, N >= 6],
        [dot(x[n], x[m]) == delta(n, m), N > 1],
        [kernel()(x[n], x[n]) == 1, kernel()(x[s], w) < 0],
    ],
    ids=str,
)
def test_awkward_hypotheses_that_can_hold_are_accepted(given):
    assert verify(t + t, 2 * t, given=given).standing.kind == "proved"


def test_a_divisor_that_leaves_an_empty_sum_has_its_own_proviso():
    given = b * c + Sum(1 / a[later], later) == 0
    assert "; b ≠ 0" in repr(verify(Sum(1 / (b * a[later]), later) + c, 0, given=given))


def test_an_array_declared_nonzero_is_said_to_be_so_in_every_entry():
    assert "Given v ≠ 0 in every entry" in repr(verify(arrays("v", d, nonzero=True)[1] ** 2 > 0))


def test_a_proviso_over_a_subset_shows_no_other_range():
    member = indices("p", N, among="I")
    scope = repr(verify(Sum(a[member] / a[member], member) >= 1)).splitlines()[0]
    assert scope == "For N ∈ {1, 2, …}; p ∈ I ⊆ {1, …, N}, I ≠ ∅"


@pytest.mark.parametrize(
    "step",
    [
        lambda: verify(b >= c, given=b >= c + 1, certificate=sqrt(b - c) ** 2),
        lambda: verify(b <= 100, given=b * ones(N) <= 100),
        lambda: derive(exp(log(t))).equals(t).equals(sqrt(t) ** 2),
        lambda: verify(2 * exp(-200) < 1),
        lambda: verify(ceiling(log(20)), 3),
    ],
)
def test_the_true_neighbours_are_proved(step):
    assert step().standing.kind == "proved"
