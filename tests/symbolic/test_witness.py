"""Hypotheses count as met only where exact or interval arithmetic shows that they are."""

from fractions import Fraction
from random import Random

import mpmath
import pytest
import sympy as sp

from svmlib.symbolic import (
    DerivationError,
    Sum,
    enclosures,
    exp,
    factorial,
    frac,
    function,
    indices,
    limit,
    log,
    ones,
    oo,
    scalars,
    sizes,
    sqrt,
    tanh,
    verify,
)
from svmlib.symbolic.enclosures import Enclosure, exactly, hull, interval

b, c, t, u = scalars("b c t u")
k, f, tiny = indices("k", oo, first=0), function("f"), frac(1, 10**90)
g, N = scalars("g", positive=True), sizes("N")


@pytest.mark.parametrize(
    "given",
    [
        [exp(b) ** 3 <= 0],
        [exp(b) ** 3 == 0, b <= -60],
        [tanh(b) ** 2 + exp(b) ** 3 <= tanh(b) ** 2, b == -60],
        [b**2 == 2, b**4 == 4 + tiny],
        [b**2 == 2, b**4 >= 4 + tiny],
        [3 * b == 1, 9 * b**2 <= 1 - tiny],
        [(b - sqrt(2)) ** 2 + tiny == 0],
        [exp(b) == 2, b >= log(2) + tiny],
        [b**2 == 2, f(b**2) == 1, f(2) == 1 + tiny],
        [Sum(b**k / factorial(k), k) == exp(b) + tiny],
        [limit(b + u, u, 0) >= b + frac(1, 10**9)],
        [limit(1 / u, u, oo) == tiny],
        [exp(b) ** 3 <= 0, 2 * exp(b) ** 3 <= 0],
        [b == sqrt(2), b**2 == 2, b**4 == 4 + tiny],
        [b >= sqrt(2) + tiny, b <= sqrt(2)],
        [b >= sqrt(2), b**3 + b <= 3 * sqrt(2) - tiny],
        [b >= sqrt(2), b <= sqrt(2), exp(b) >= exp(sqrt(2)) + tiny],
        [(b - sqrt(2)) ** 2 + abs(b - sqrt(2) - tiny) <= 0],
        [b == frac(1, 2**30), exp(b**10) <= 1 + b**10],
        [exp(b) ** 3 * ones(N - 1) <= 0, b == -60, N >= 2],
        [b == oo],
        [limit(g, g, oo) < oo],
    ],
    ids=lambda given: str(given[0])[:30],
)
def test_the_slightest_contradiction_proves_nothing(given):
    with pytest.raises(DerivationError, match="contradict"):
        verify(t + t, 2 * t, given=given)


@pytest.mark.parametrize(
    "given",
    [
        [exp(b) == 3, c == sqrt(b), c > 1],
        [3 * b == 1, 9 * b**2 == 1],
        [b**2 + c**2 == 3, b * c == frac(1, 2)],
        [b**2 >= 2, b > 0, c == abs(b)],
        [b**2 == 2, f(b) == 1, f(2) == 3],
        [c * (1 - exp(-4)) + b == 1, c * (exp(-4) - 1) + b == -1],
        [b == c + tiny * sqrt(2)],
        [Sum(b**k / factorial(k), k) == 2],
        [limit(b + u, u, 0) == 2],
        [limit(b + 1 / u, u, oo) == 2],
        [b == sqrt(2), b**2 == 2],
        [b == 1 / sqrt(2), c == b, b**2 + c**2 == 1],
        [exp(b + c) == exp(b) * exp(c), b > 0, c > 0],
        [b >= sqrt(2), b <= sqrt(2)],
        [b**3 + b >= 1, b**3 + b <= 1],
        [b >= c, c >= log(2), b <= log(2)],
        [(b - sqrt(2)) ** 2 + abs(c - 1) <= 0],
        [b < oo],
        [limit(b * g, g, oo) == oo, b > 0],
    ],
    ids=lambda given: str(given[0])[:30],
)
def test_hypotheses_without_a_decimal_solution_are_met(given):
    assert verify(t + t, 2 * t, given=given).standing == "proved"


def test_a_vector_without_entries_meets_any_bound():
    given = [exp(b) * ones(N - 1) <= 0, N == 1]
    assert verify(t + t, 2 * t, given=given).standing == "proved for all N"


def test_a_pinned_value_proves_and_refutes():
    pinned = [b >= sqrt(2), b <= sqrt(2)]
    assert verify(b**2, 2, given=pinned).standing == "proved"
    with pytest.raises(DerivationError, match=r"fails at b = 1\.414"):
        verify(b, 1, given=pinned)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (limit(g, g, oo) > b, "A limit in it is ∞"),
        (-limit(g, g, oo) > -oo, "A limit in it is ∞"),
        (limit(-g, g, oo) == limit(g, g, oo), "A limit in it is −∞"),
        (limit(b * g, g, oo) == oo, "a sign that is not given"),
        (Sum(1 / (k + 1), k) < oo, "not known to converge"),
    ],
    ids=str,
)
def test_what_is_not_known_to_be_a_number_is_refused_with_its_cause(statement, cause):
    for claim, given in [(statement, []), (t + t == 2 * t, [statement])]:
        with pytest.raises(DerivationError, match=cause):
            verify(claim, given=given)


def test_a_real_number_is_finite():
    assert verify(Sum(b**k / factorial(k), k) < oo).standing == "proved"


@pytest.mark.parametrize("name", ["exp", "log", "sin", "cos", "atan"])
def test_an_enclosure_holds_to_its_last_bit(name):
    small = [Fraction(1, 2**bits) for bits in range(1, 400, 7)]
    with mpmath.workprec(2000):
        for x in [*small, *(1 + each for each in small)]:
            found = enclosures.FUNCTIONS[getattr(sp, name)](exactly(x)).value
            low, high = map(mpmath.mpf, (found.a, found.b))
            assert low < getattr(mpmath, name)(mpmath.mpf(x.numerator) / x.denominator) < high


def test_a_true_step_is_not_called_false_at_numbers_that_nearly_meet_its_hypotheses():
    with pytest.raises(DerivationError) as refusal:
        verify(c <= 0, given=[b == -60, c * exp(b) ** 3 <= 0])
    assert refusal.value.verdict == "undecided"


def test_a_high_power_is_not_factorised(monkeypatch):
    asked = []
    monkeypatch.setattr(sp, "factor", lambda form: asked.append(form) or form)
    with pytest.raises(DerivationError, match="No proof"):
        verify(sqrt(1 + exp(-1000)) <= 1)
    assert not any(form.has(sp.exp(-1000)) for form in asked)


@pytest.mark.parametrize("kind", enclosures.FUNCTIONS, ids=lambda kind: kind.__name__)
def test_each_function_encloses_its_values_and_its_chords(kind):
    random, width = Random(0), Fraction(1, 1000)
    second = [Fraction(3, 2)] if kind in (sp.Pow, sp.Min, sp.Max) else []
    if kind in (sp.factorial, sp.binomial):
        counts = [5, 2][: 1 + (kind is sp.binomial)]
        assert enclosures.FUNCTIONS[kind](*map(exactly, counts)).value == int(kind(*counts))
        return
    low = 1 if kind in (sp.Pow, sp.log) else -20
    middles = [Fraction(2 * random.randint(low, 20) + 1, 14) for _ in range(10)]
    for middle in [*middles, Fraction(3, 2), *[Fraction(0)] * (kind is sp.Abs)]:
        ends = middle - width, middle + 2 * width
        box = Enclosure(hull(*ends), {"x": Fraction(1)})
        found = enclosures.FUNCTIONS[kind](box, *map(exactly, second))
        left, right = (kind(*map(sp.Rational, [end, *second])) for end in ends)
        chord = (right - left) / sp.Rational(3 * width)
        for true, bounds in [(left, found.value), (chord, found.slopes.get("x", Fraction(0)))]:
            assert float(interval(bounds).a) - 1e-12 <= true <= float(interval(bounds).b) + 1e-12
