"""Other forms of a claim or a fact, for the prover to try."""

from collections.abc import Iterator

import sympy as sp

from svmlib.symbolic.binders import (
    Binder,
    Index,
    Total,
    Unknown,
)
from svmlib.symbolic.consequences import Fact, Span, expression, polynomial
from svmlib.symbolic.normal_form import cleared, denominators, normal, with_common_factors
from svmlib.symbolic.signs import Signs

CORNERS = (sp.Abs, sp.Max, sp.Min)
LONGEST_FACTORED = 200  # bits
HIGHEST_FACTORED = 32


def branches(kind: type, parts: list[sp.Expr]) -> Iterator[tuple[sp.Expr, list[sp.Expr]]]:
    """Each value that |·|, max or min can take, and what must be non-negative for it."""
    options = [parts[0], -parts[0]] if kind is sp.Abs else parts
    direction = -1 if kind is sp.Min else 1
    for option in options:
        yield option, [direction * (option - other) for other in options if other != option]


def sides(expr: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
    """Two expressions whose difference is `expr`: its added and its subtracted terms."""
    added = sp.Add(*(t for t in sp.Add.make_args(expr) if t.as_coeff_Mul()[0] > 0))
    return added, added - expr


def has_root(expr: sp.Expr) -> bool:
    return expr.has(sp.Abs) or any(p.exp.is_Rational and p.exp.q > 1 for p in expr.atoms(sp.Pow))


def squared(expr: sp.Expr, signs: Signs) -> Iterator[sp.Expr]:
    """a² − b², which has the sign of a − b when a and b are non-negative.

    If only a is known to be, then a² ≥ b² still gives a ≥ b.
    """
    if has_root(expr):
        a, b = sides(expr)
        if signs.holds(a):
            yield (form := normal(a**2 - b**2))
            if all(signs.holds(base, strict=True) for base in denominators(form)):
                yield cleared(form)


def restatements(fact: Fact, signs: Signs) -> Iterator[Fact]:
    """The same fact without roots or denominators, so that it can meet polynomial goals."""
    expr, form = fact.expr, normal(fact.expr)
    if fact.relation == "!=":
        yield Fact(expr**2, ">")
        if sign := signs.sign(expr, strict=False):
            yield (signed := Fact(sign * expr, ">"))
            yield from restatements(signed, signs)
        return
    a, b = sides(expr)
    if has_root(expr) and (fact.relation == "==" or signs.holds(b)):
        yield Fact(a**2 - b**2, fact.relation)
    below = denominators(form)
    if below and (fact.relation == "==" or all(signs.holds(base, True) for base in below)):
        yield Fact(form := cleared(form), fact.relation)
    factors = sp.Mul.make_args(with_common_factors(form))
    kept = [factor for factor in factors if not factor.is_positive]
    if any(factor.is_positive and not factor.is_number for factor in factors) and kept:
        yield Fact(sp.Mul(*kept), fact.relation)


def standard_bounds(expr: sp.Expr, signs: Signs) -> Iterator[Fact]:
    """Inequalities that hold for the functions in the expression, whatever their arguments."""
    for node in sorted(expr.atoms(Total, sp.Pow), key=sp.default_sort_key):
        if normal(node).is_Add or isinstance(node, Total):  # multiplying out would hide its sign
            yield from [Fact(node, ">=")] if signs.holds(node, depth=0) else []
    for node in sorted(expr.atoms(sp.Function, *CORNERS), key=sp.default_sort_key):
        if isinstance(node, (sp.ceiling, sp.floor)):
            gap = (node - node.args[0]) * (1 if isinstance(node, sp.ceiling) else -1)
            yield from (Fact(gap, ">="), Fact(1 - gap, ">"))
        elif isinstance(node, CORNERS):
            options = [branch for branch, _ in branches(node.func, list(node.args))]
            direction = -1 if isinstance(node, sp.Min) else 1
            yield from (Fact(direction * (node - option), ">=") for option in options)
        elif isinstance(node, sp.log):
            x = node.args[0]
            yield Fact(x - 1 - node, ">=")
            if denominators(normal(expr)):
                yield Fact(node - 1 + 1 / x, ">=")
        elif isinstance(node, sp.tanh):
            yield from (Fact(1 - node, ">"), Fact(1 + node, ">"))
        elif isinstance(node, sp.exp):
            yield Fact(node - 1 - node.exp, ">=")
            if signs.holds(-node.exp):
                yield Fact(1 - node, ">" if signs.holds(-node.exp, strict=True) else ">=")


def is_polynomial_node(node: sp.Basic) -> bool:
    if isinstance(node, sp.Pow):
        return bool(node.exp.is_Integer and node.exp > 0)
    return isinstance(node, (sp.Add, sp.Mul, Binder))


def arguments(node: sp.Basic) -> list[sp.Expr]:
    """The outermost expressions that stand inside something other than a polynomial."""
    if isinstance(node, sp.Indexed):
        return []
    if is_polynomial_node(node):
        return [found for part in node.args for found in arguments(part)]
    return [part for part in node.args if isinstance(part, sp.Expr) and not part.is_number]


def needs_sympy(form: sp.Expr) -> bool:
    """Whether the normal form holds a function with identities that it does not know."""
    special = any(not isinstance(f, (Unknown, sp.exp, *CORNERS)) for f in form.atoms(sp.Function))
    return not form.has(Binder, Unknown) and (special or form.is_number or has_root(form))


def _can_be_factored(form: sp.Expr) -> bool:
    """sympy seeks a prime above the coefficients, in few calls that the budget cannot stop."""
    return all(max(abs(n.p), n.q).bit_length() <= LONGEST_FACTORED for n in form.atoms(sp.Rational))


def simplified(form: sp.Expr) -> sp.Expr:
    return sp.S.Zero if _can_be_factored(form) and sp.simplify(form) == 0 else form


def _degree(form: sp.Expr) -> int:
    """The highest power. To sympy, exp(1000) is a polynomial of degree 1000 in e."""
    terms = (term for node in form.atoms(sp.Pow, sp.exp) for term in sp.Add.make_args(node.exp))
    return max((abs(term.as_coeff_Mul(rational=True)[0].p) for term in terms), default=1)


def factorised(form: sp.Expr) -> sp.Expr:
    if not _can_be_factored(form) or _degree(form) > HIGHEST_FACTORED:
        return form
    letters = {node: sp.Dummy() for node in form.atoms(Binder, Unknown, sp.Indexed)}
    return sp.factor(form.xreplace(letters)).xreplace({new: old for old, new in letters.items()})


def reduced_inside(expr: sp.Expr, signs: Signs) -> sp.Expr:
    """Use the equations under roots, in denominators and in the arguments of functions."""
    if not all(index.length.is_extended_positive for index in expr.atoms(Index)):
        return expr  # a fact about each n says nothing if there may be no n
    inside = {part: polynomial(part) for part in arguments(expr)}
    span = Span(signs.equations)
    span.explore([term for terms in inside.values() for term in terms], rounds=3)

    def rewritten(node: sp.Basic) -> sp.Basic:
        if isinstance(node, sp.Indexed) or not node.args:
            return node
        if is_polynomial_node(node):
            return node.func(*map(rewritten, node.args))
        parts = (expression(span.reduce(inside[a])) if a in inside else a for a in node.args)
        return node.func(*parts)

    return rewritten(expr)


def vanishes_as_a_fraction(expr: sp.Expr) -> bool:
    """Whether it cancels with each sum treated as one letter, which spares multiplying them out."""
    if not any(power.exp.is_negative for power in expr.atoms(sp.Pow)):
        return False
    letters: dict[sp.Expr, sp.Dummy] = {}

    def masked(node: sp.Expr) -> sp.Expr:
        if node.is_Add or node.is_Mul or (node.is_Pow and node.exp.is_Integer):
            return node.func(*map(masked, node.args))
        if isinstance(node, sp.exp):  # exp(−2t) is 1/exp(t)²
            times, rest = normal(node.exp).as_coeff_Mul()
            if times.is_Integer:
                return letters.setdefault(sp.exp(rest), sp.Dummy()) ** times
        return node if node.is_Rational else letters.setdefault(normal(node), sp.Dummy())

    return sp.cancel(masked(expr)) == 0


def without_cancelling_terms(expr: sp.Expr) -> sp.Expr:
    """The same value, with terms that differ only in their bound indices gathered together."""
    first: dict[sp.Expr, sp.Expr] = {}
    pairs = [term.as_coeff_Mul() for term in sp.Add.make_args(expr)]
    return sp.Add(*(number * first.setdefault(normal(rest), rest) for number, rest in pairs))
