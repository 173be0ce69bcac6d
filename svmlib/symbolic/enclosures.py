"""Arithmetic with bounds: a number is an exact fraction, or an interval that holds it.

Each number carries its slopes by the unknowns, enclosed in the same way.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from operator import add, mul
from typing import Any

import sympy as sp
from mpmath.ctx_iv import MPIntervalContext

from svmlib.symbolic.arithmetic import Inconclusive

IV = MPIntervalContext()
IV.prec = 400
# mpmath rounds an approximation outwards, and so can miss: it has exp(t) ≤ 1 + t at t = 2⁻³⁰⁰.
MARGIN = 1 + IV.mpf([-1, 1]) / 2**380
LONGEST_FRACTION = 10_000  # in bits; a longer one becomes an interval
LARGEST_ARGUMENT = 10**6

Bounds = Any  # a Fraction, or an interval of IV


def interval(x: Bounds) -> Any:
    return IV.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def hull(first: Bounds, second: Bounds) -> Any:
    first, second = interval(first), interval(second)
    return IV.mpf([min(first.a, second.a), max(first.b, second.b)])


def _combined(operation: Callable[[Any, Any], Any], x: Bounds, y: Bounds) -> Bounds:
    if not (isinstance(x, Fraction) and isinstance(y, Fraction)):
        return operation(interval(x), interval(y))
    exact = operation(x, y)
    bits = max(exact.numerator.bit_length(), exact.denominator.bit_length())
    return exact if bits <= LONGEST_FRACTION else interval(exact)


@dataclass(frozen=True)
class Enclosure:
    value: Bounds
    slopes: Mapping[Hashable, Bounds] = field(default_factory=dict)

    @property
    def signs(self) -> set[int]:
        """All that it may have."""
        x = self.value
        low, high = (x, x) if isinstance(x, Fraction) else (x.a, x.b)
        return {s for s, may in {-1: low < 0, 0: low <= 0 <= high, 1: high > 0}.items() if may}

    def __add__(self, other: "Enclosure") -> "Enclosure":
        slopes = dict(self.slopes)
        for key, slope in other.slopes.items():
            slopes[key] = _combined(add, slopes.get(key, Fraction(0)), slope)
        return Enclosure(_combined(add, self.value, other.value), slopes)

    def __sub__(self, other: "Enclosure") -> "Enclosure":
        return self + other * exactly(-1)

    def __mul__(self, other: "Enclosure") -> "Enclosure":
        if any(isinstance(x.value, Fraction) and not x.value for x in (self, other)):
            return exactly(0)
        value = _combined(mul, self.value, other.value)
        return self.mapped(value, other.value) + other.mapped(Fraction(0), self.value)

    def mapped(self, value: Bounds, rate: Bounds) -> "Enclosure":
        """The chain rule, for a function with this value and this slope here."""
        return Enclosure(value, {key: _combined(mul, rate, s) for key, s in self.slopes.items()})


def exactly(number: Any) -> Enclosure:
    return Enclosure(Fraction(number))


def _require(is_certain: bool) -> None:
    if not is_certain:
        raise Inconclusive


def whole(x: Enclosure) -> int:
    _require(isinstance(x.value, Fraction) and x.value.denominator == 1)
    return int(x.value)


def reciprocal(x: Enclosure) -> Enclosure:
    _require(0 not in x.signs)
    value = 1 / x.value
    return x.mapped(value, -value * value)


def power(base: Enclosure, exponent: Enclosure) -> Enclosure:
    p = exponent.value
    if isinstance(p, Fraction) and p.denominator == 1:
        if p < 0:
            return reciprocal(power(base, exactly(-p)))
        half = power(base, exactly(p // 2)) if p > 1 else exactly(1)
        return half * half * base if p % 2 else half * half
    if base.signs == {0} and exponent.signs == {1}:
        return exactly(0)
    if isinstance(p, Fraction) and isinstance(x := base.value, Fraction) and x > 0:
        top, bottom = (sp.integer_nthroot(n, p.denominator) for n in x.as_integer_ratio())
        if top[1] and bottom[1]:
            return power(exactly(Fraction(top[0], bottom[0])), exactly(p.numerator))
    return exp(exponent * log(base))


def _smooth(x: Enclosure, at_zero: int, value: Any, rate: Any) -> Enclosure:
    if x.signs == {0}:
        return exactly(at_zero)
    _require(abs(argument := interval(x.value)).b < LARGEST_ARGUMENT)
    return x.mapped(value(argument) * MARGIN, rate(argument) * MARGIN)


def exp(x: Enclosure) -> Enclosure:
    return _smooth(x, 1, IV.exp, IV.exp)


def log(x: Enclosure) -> Enclosure:
    _require(x.signs == {1})
    if (x - exactly(1)).signs == {0}:
        return exactly(0)
    return x.mapped(IV.log(interval(x.value)) * MARGIN, 1 / x.value)


def least(*options: Enclosure) -> Enclosure:
    """Where two may cross, the slope is that of either, or anything between."""
    best, *others = options
    for other in others:
        signs = (other - best).signs
        if 1 not in signs:
            best = other
        elif -1 in signs:
            zero, keys = Fraction(0), {**best.slopes, **other.slopes}
            slopes = {k: hull(best.slopes.get(k, zero), other.slopes.get(k, zero)) for k in keys}
            best = Enclosure(hull(best.value, other.value), slopes)
    return best


def _greatest(*options: Enclosure) -> Enclosure:
    return exactly(0) - least(*(exactly(0) - option for option in options))


def _sign(x: Enclosure) -> Enclosure:
    _require(len(x.signs) == 1)
    return exactly(*x.signs)


def _floor(x: Enclosure) -> Enclosure:
    if isinstance(x.value, Fraction):
        return exactly(x.value // 1)
    _require(abs(x.value).b < 2**IV.prec)
    below = int(x.value.a) - (x.value.a < int(x.value.a))
    _require(x.value.b < below + 1)
    return exactly(below)


def _hyperbolic(x: Enclosure, sign: int) -> Enclosure:
    return (exp(x) + exactly(sign) * reciprocal(exp(x))) * exactly(Fraction(1, 2))


def _of_counts(function: Callable[..., Any]) -> Callable[..., Enclosure]:
    def value(*parts: Enclosure) -> Enclosure:
        counts = [whole(part) for part in parts]
        _require(all(0 <= count <= 2000 for count in counts))
        return exactly(int(function(*counts)))

    return value


FUNCTIONS: dict[Any, Callable[..., Enclosure]] = {
    sp.Pow: power,
    sp.exp: exp,
    sp.log: log,
    sp.Min: least,
    sp.Max: _greatest,
    sp.Abs: lambda x: _greatest(x, exactly(0) - x),
    sp.sign: _sign,
    sp.floor: _floor,
    sp.ceiling: lambda x: exactly(0) - _floor(exactly(0) - x),
    sp.factorial: _of_counts(sp.factorial),
    sp.binomial: _of_counts(sp.binomial),
    sp.sin: lambda x: _smooth(x, 0, IV.sin, IV.cos),
    sp.cos: lambda x: _smooth(x, 1, IV.cos, lambda t: -IV.sin(t)),
    sp.atan: lambda x: _smooth(x, 0, lambda t: IV.atan2(t, 1), lambda t: 1 / (1 + t**2)),
    sp.sinh: lambda x: _hyperbolic(x, -1),
    sp.cosh: lambda x: _hyperbolic(x, 1),
    sp.tanh: lambda x: _hyperbolic(x, -1) * reciprocal(_hyperbolic(x, 1)),
}
CONSTANTS = {sp.pi: Enclosure(+IV.pi), sp.E: Enclosure(+IV.e)}
