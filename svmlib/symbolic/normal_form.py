"""A normal form for polynomials in finite sums.

Multiply everything out, pull each sum's constant factors in front, and give the bound indices
standard names. Two expressions with one normal form are equal at every size, because each move is
a law of finite sums. Whatever is not polynomial stays as a factor, with its arguments normalised.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, islice, permutations, product

import sympy as sp

from svmlib.symbolic.binders import (
    Binder,
    Delta,
    Entries,
    Index,
    Least,
    Order,
    Times,
    Total,
    entry_of,
    free_indices,
    substitute,
)
from svmlib.symbolic.calculus import Tends
from svmlib.symbolic.errors import OutOfReach
from svmlib.symbolic.series import sum_series

MOST_TERMS = 20_000
MOST_NAMINGS = 720

Summand = tuple[sp.Expr, tuple[Index, ...]]  # a product, and the indices it is summed over


@lru_cache(maxsize=50_000)
def normal(expr: sp.Expr) -> sp.Expr:
    if expr.is_Atom:
        if expr in (sp.nan, sp.zoo, sp.oo, -sp.oo):
            raise OutOfReach("It divides by zero or does arithmetic with infinity.")
        return expr
    if expr.is_Add:
        return sp.Add(*map(normal, expr.args))
    closed = sp.Add(*(_close(*summand) for summand in summands(expr)))
    # Factors can merge into something new to multiply out, as two equal roots do.
    return sp.Add(*(normal(t) if _unexpanded(t) else t for t in sp.Add.make_args(closed)))


def _unexpanded(term: sp.Expr) -> bool:
    powers = (factor.as_base_exp() for factor in sp.Mul.make_args(term))
    return any(
        power.is_Rational and ((base.is_Add and power >= 1) or _order_squared(base, power))
        for base, power in powers
    )


def _order_squared(base: sp.Expr, power: sp.Expr) -> bool:
    return isinstance(base, Order) and power.is_Integer and power >= 2


def summands(expr: sp.Expr) -> list[Summand]:
    """Multiply out, moving every summation sign to the front of its term."""
    if expr.is_Add:
        return [summand for term in expr.args for summand in summands(term)]
    if expr.is_Mul:
        return _multiply([summands(factor) for factor in expr.args])
    if isinstance(expr, Total):
        body, indices = expr.opened()
        return [(term, indices + inner) for term, inner in summands(body)]
    base, power = expr.as_base_exp()
    if _order_squared(base, power):
        return summands((1 - Delta(*base.args)) * base ** (power - 2))
    if expr.is_Pow and power.is_Rational and power > 1 and (base.is_Add or base.has(Total)):
        if power > 200:
            raise OutOfReach("It has too many terms to multiply out; take a smaller step.")
        if power.is_Integer or base.is_Add:
            whole = [summands(base) for _ in range(int(power))]
            return _multiply([*whole, summands(base ** (power % 1))])
    factor = _normal_factor(expr)
    if any(map(_unexpanded, sp.Add.make_args(factor))):
        return summands(factor)
    if factor != expr and (factor.is_Add or factor.is_Mul or isinstance(factor, Total)):
        return summands(factor)
    return [(factor, ())]


def _multiply(factors: list[list[Summand]]) -> list[Summand]:
    result: list[Summand] = [(sp.S.One, ())]
    for factor in factors:
        if len(result) * len(factor) > MOST_TERMS:
            raise OutOfReach("It has too many terms to multiply out; take a smaller step.")
        gathered: dict[tuple[Index, ...], list[sp.Expr]] = {}
        for (left, outer), (right, inner) in product(result, factor):
            gathered.setdefault(outer + inner, []).append(left * right)
        result = [
            (term, indices)
            for indices, terms in gathered.items()
            for term in sp.Add.make_args(sp.Add(*terms))
        ]
    return result


@lru_cache(maxsize=50_000)
def _normal_factor(expr: sp.Basic) -> sp.Expr:
    """A factor that is not a sum or product, with its arguments in normal form."""
    if isinstance(expr, sp.Indexed):
        return entry_of(expr.base, tuple(map(sp.expand, expr.indices)))
    if isinstance(expr, sp.Expr) and expr.is_Atom:
        return normal(expr)
    if isinstance(expr, sp.exp):
        return sp.Mul(*map(sp.exp, sp.Add.make_args(normal(expr.exp))))
    if isinstance(expr, sp.Abs):
        return sp.Mul(*map(sp.Abs, sp.Mul.make_args(with_common_factors(expr.args[0]))))
    if isinstance(expr, sp.Pow):
        power = sp.Pow(with_common_factors(expr.base), normal(expr.exp))
        return sp.expand_power_exp(sp.expand_power_base(power, deep=False), deep=False)
    if isinstance(expr, Times):
        return _normal_product(expr)
    if isinstance(expr, Tends):  # its point may be ∞
        return Tends(normal(expr.args[0]), *expr.args[1:])
    if isinstance(expr, (Entries, Least)):
        body, indices = expr.opened()
        body = normal(body)
        names = _standard_names(body, indices)
        return expr.func(normal(substitute(body, dict(zip(indices, names, strict=True)))), *names)
    parts = (normal(a) if isinstance(a, sp.Expr) else _normal_factor(a) for a in expr.args)
    return expr.func(*parts) if expr.args else expr


def with_common_factors(expr: sp.Expr) -> sp.Expr:
    """The normal form with common factors in front, so that √(c²a + c²b) can shed its c."""
    terms = sp.Add.make_args(normal(expr))
    powers = [term.as_coeff_Mul()[1].as_powers_dict() for term in terms]
    common = sp.Mul(
        *(
            base ** min(each[base] for each in powers)
            for base in powers[0]
            if all(sp.S(each.get(base, 0)).is_Integer and each.get(base, 0) > 0 for each in powers)
        )
    )
    content, rest = sp.Add(*(term / common for term in terms)).primitive()
    return sp.Mul(content, common, rest, evaluate=not rest.is_Add or content == 1)


def _normal_product(expr: Times) -> sp.Expr:
    body, (index,) = expr.opened()
    factors = []
    for factor in sp.Mul.make_args(normal(body)):
        if index not in free_indices(factor):
            factors.append(factor**index.length)
        elif isinstance(factor, sp.exp):
            factors.append(_normal_factor(sp.exp(Total(factor.exp, index))))
        else:
            (name,) = _standard_names(factor, (index,))
            factors.append(Times(normal(substitute(factor, {index: name})), name))
    return sp.Mul(*factors)


def _close(term: sp.Expr, indices: tuple[Index, ...]) -> sp.Expr:
    """Put the summation signs back, each around only the factors that need it."""
    if not indices or term == 0:
        return term
    if term.is_Add or _unexpanded(term):
        return sp.Add(*(_close(part, indices + inner) for part, inner in summands(term)))
    for index in indices:
        if (done := _sum_in_closed_form(term, index)) is not None:
            rest = tuple(other for other in indices if other != index)
            return sp.Add(*(_close(part, rest + inner) for part, inner in summands(done)))
    groups: list[Summand] = []
    for factor in sp.Mul.make_args(term):
        linked = free_indices(factor) & set(indices)
        for group in [group for group in groups if linked & set(group[1])]:
            groups.remove(group)
            factor, linked = factor * group[0], linked | set(group[1])
        groups.append((factor, tuple(index for index in indices if index in linked)))
    return sp.Mul(*(_standard_sum(*group) if group[1] else group[0] for group in groups))


def _sum_in_closed_form(term: sp.Expr, index: Index) -> sp.Expr | None:
    if index.high == sp.oo:
        return sum_series(term, index)
    varying = [factor for factor in sp.Mul.make_args(term) if index in free_indices(factor)]
    if not varying:
        return term * index.length
    for factor in varying:
        if isinstance(factor, Delta) and index in factor.args:
            (other,) = set(factor.args) - {index}
            if index not in free_indices(other) and index.admits(other):
                return substitute(term, {index: other})
    base, power = varying[0].as_base_exp()
    if len(varying) == 1 and base == index and power.is_Integer and power > 0:
        ends = sp.bernoulli(power + 1, index.high + 1) - sp.bernoulli(power + 1, index.low)
        return term / varying[0] * ends / (power + 1)  # Faulhaber's formula
    return None


def _standard_sum(term: sp.Expr, indices: tuple[Index, ...]) -> sp.Expr:
    """Try each way to name the indices, and keep the one that sorts first."""
    ordered = sorted(indices, key=lambda index: str(index.span))
    names = _standard_names(term, tuple(ordered))
    bodies = {
        normal(substitute(term, dict(zip(naming, names, strict=True))))
        for naming in islice(_namings(ordered), MOST_NAMINGS)
    }
    if any(-body in bodies for body in bodies):  # a renaming shows that the sum is minus itself
        return sp.S.Zero
    best = min(bodies, key=_spelling)
    number, body = best.as_coeff_Mul()
    return number * Total(body, *names)


@lru_cache(maxsize=50_000)
def _spelling(body: sp.Expr) -> str:
    return sp.srepr(body.as_coeff_Mul()[1])


def _namings(ordered: list[Index]) -> Iterator[tuple[Index, ...]]:
    alike = [list(group) for _, group in groupby(ordered, key=lambda index: index.span)]
    for choice in product(*(islice(permutations(group), MOST_NAMINGS) for group in alike)):
        yield tuple(chain(*choice))


def _standard_names(body: sp.Expr, indices: tuple[Index, ...]) -> tuple[Index, ...]:
    """Names that depend only on how deeply sums nest in the body, and capture nothing."""
    level, taken = _depth(body), {index.name for index in free_indices(body) - set(indices)}
    while any(name.startswith(f"#{level}.") for name in taken):
        level += 1
    return tuple(Index(f"#{level}.{place}", *index.span) for place, index in enumerate(indices))


def _depth(expr: sp.Basic) -> int:
    return max(map(_depth, expr.args), default=0) + isinstance(expr, Binder)


def denominators(expr: sp.Expr) -> dict[sp.Expr, sp.Expr]:
    """Each base that the terms of a normal form divide by, with its highest power."""
    found: dict[sp.Expr, sp.Expr] = {}
    for term in sp.Add.make_args(expr):
        for factor in sp.Mul.make_args(term):
            if factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
                found[factor.base] = max(found.get(factor.base, 0), -factor.exp)
    return found


def cleared(expr: sp.Expr) -> sp.Expr:
    """A normal form multiplied through by its denominators."""
    factors = [base**power for base, power in denominators(expr).items()]
    return normal(sp.Add(*(sp.Mul(term, *factors) for term in sp.Add.make_args(expr))))
