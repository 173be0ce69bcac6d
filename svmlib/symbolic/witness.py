"""Proves that hypotheses can all be met, starting from numbers that meet them to 70 places.

Each number is read as a fraction, or as an unknown in a tiny box. An inequality must hold
throughout the box, and the equations must have a solution inside it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Context, Decimal, DecimalException, localcontext
from enum import Enum, auto
from fractions import Fraction
from itertools import combinations
from math import prod

import numpy as np
import sympy as sp
from sympy.core.function import AppliedUndef

from svmlib.symbolic import arithmetic, enclosures
from svmlib.symbolic.arithmetic import ONE, Inconclusive, Undefined
from svmlib.symbolic.binders import (
    Binder,
    Delta,
    Entries,
    Index,
    Least,
    Member,
    Order,
    Symmetric,
    Times,
    Unknown,
)
from svmlib.symbolic.consequences import Fact
from svmlib.symbolic.enclosures import IV, Enclosure, exactly, hull, interval
from svmlib.symbolic.evaluation import evaluate
from svmlib.symbolic.points import Entry, Key, Point, Unbound, World, allows, is_long

RADIUS = Fraction(1, 10**40)  # of the box, as a share of each unknown, so that signs are kept
ALLOWED_SIGNS = {"==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


class Unknowns(Enum):
    """Which real numbers may move. The fewer do, the more equations hold exactly as they stand."""

    IRRATIONAL = auto()  # those that solve an equation, unless a simple fraction is near
    LONG = auto()  # all that solve an equation
    NONZERO = auto()
    ALL = auto()


def is_witness(world: World, facts: Sequence[Fact], implied: Sequence[Fact]) -> bool:
    """Whether the facts certainly hold at these numbers, or at some very close to them.

    Those that are `implied` by the others need only have a value there.
    """
    for unknowns in Unknowns:
        with (
            suppress(Inconclusive, Undefined, DecimalException, np.linalg.LinAlgError),
            localcontext(Context(prec=arithmetic.DIGITS)),
        ):
            if _holds(world, facts, implied, unknowns):
                return True
    return False


def _holds(
    world: World, facts: Sequence[Fact], implied: Sequence[Fact], unknowns: Unknowns
) -> bool:
    box, centre = _Box(RADIUS, unknowns), _Box(Fraction(0), unknowns)
    over_the_box, at_the_centre = [], []
    for fact in facts:
        for point, value in box.everywhere(fact.expr, Point(world, {})):
            if fact in implied or value.signs <= ALLOWED_SIGNS[fact.relation]:
                continue
            if 0 not in value.signs & ALLOWED_SIGNS[fact.relation]:
                return False
            over_the_box.append(value)  # an inequality on its boundary is met as an equation
            at_the_centre.append(centre.value(fact.expr, point))
    return box.functions_are_consistent() and _has_zero(over_the_box, at_the_centre, box.radii)


def _has_zero(
    over_the_box: list[Enclosure], at_the_centre: list[Enclosure], radii: dict[Key, Fraction]
) -> bool:
    """Krawczyk's test. With the box scaled to [−1, 1]ⁿ, J the slopes and any matrix Y, the map
    t ↦ t − f(Yt) takes the cube ‖t‖ ≤ 1/‖Y‖ into itself if ‖I − JY‖ + ‖Y‖ ‖f(0)‖ < 1. By Brouwer's
    theorem it then has a fixed point, where f is zero. The norms are the largest sums of rows."""
    if not over_the_box:
        return True
    if len(radii) < len(over_the_box):
        return False
    J = np.array(
        [
            [interval(f.slopes.get(key, Fraction(0))) * interval(r) for key, r in radii.items()]
            for f in over_the_box
        ]
    )
    guess = np.linalg.pinv(np.vectorize(lambda x: float(x.mid))(J))
    if not np.isfinite(guess).all():
        return False
    Y = np.array([[IV.mpf(y) for y in row] for row in guess.tolist()])
    misses = np.array([[interval(f.value)] for f in at_the_centre])
    return bool((_norm(np.eye(len(J), dtype=object) - J @ Y) + _norm(Y) * _norm(misses)).b < 1)


def _norm(matrix: np.ndarray) -> enclosures.Bounds:
    return max(sum(map(abs, row), IV.zero).b for row in matrix)


class _Box:
    """Encloses the values that expressions take while the unknowns move within `radius`."""

    def __init__(self, radius: Fraction, unknowns: Unknowns) -> None:
        self.radius, self.unknowns = radius, unknowns
        self.radii: dict[Key, Fraction] = {}
        self.calls: dict[str, list[tuple[Key, list[Enclosure]]]] = defaultdict(list)

    def everywhere(self, expr: sp.Expr, point: Point) -> Iterator[tuple[Point, Enclosure]]:
        """At each value of the free indices."""
        try:
            yield point, self.value(expr, point)
        except Unbound as free:
            for inner in _each(free.index, point):
                yield from self.everywhere(expr, inner)

    def value(self, expr: sp.Basic, point: Point) -> Enclosure:
        parts = (self.value(part, point) for part in expr.args)
        if isinstance(expr, sp.Rational):
            return exactly(Fraction(expr.p, expr.q))
        if expr in enclosures.CONSTANTS:
            return enclosures.CONSTANTS[expr]
        if expr.is_Add:
            return sum(parts, exactly(0))
        if expr.is_Mul:
            return prod(parts, start=exactly(1))
        if type(expr) in enclosures.FUNCTIONS:
            return enclosures.FUNCTIONS[type(expr)](*parts)
        if isinstance(expr, Binder):
            terms = self.terms(expr, point)
            if isinstance(expr, Least):
                return enclosures.least(*terms)
            is_product = isinstance(expr, Times)
            return prod(terms, start=exactly(1)) if is_product else sum(terms, exactly(0))
        if isinstance(expr, (Unknown, AppliedUndef)):
            return self.call(expr, point)
        if not isinstance(expr, (sp.Symbol, sp.Indexed, Delta, Order, Member)):
            raise Inconclusive
        for subscript in expr.indices if isinstance(expr, sp.Indexed) else expr.args:
            if enclosures.whole(self.value(subscript, point)) != evaluate(subscript, point):
                raise Inconclusive
        return self.number(evaluate(expr, point), point.world)

    def terms(self, binder: Binder, point: Point) -> list[Enclosure]:
        points = [point]
        for index in binder.indices:
            points = [inner for outer in points for inner in _each(index, outer)]
        return [entry for inner in points for entry in self.entries(binder.body, inner)]

    def entries(self, expr: sp.Basic, point: Point) -> list[Enclosure]:
        if isinstance(expr, sp.Tuple):
            return [entry for part in expr for entry in self.entries(part, point)]
        return self.terms(expr, point) if isinstance(expr, Entries) else [self.value(expr, point)]

    def number(self, decimal: Decimal, world: World) -> Enclosure:
        number = Fraction(decimal)
        if not (isinstance(decimal, Entry) and self.may_move(decimal, world.kinds[decimal.key])):
            return exactly(number)
        near = number.limit_denominator(10**15)
        if self.unknowns is Unknowns.IRRATIONAL and abs(near - number) < RADIUS * abs(number):
            return exactly(near)
        radius = self.radii[decimal.key] = self.radius * (abs(number) or 1)
        return Enclosure(hull(number - radius, number + radius), {decimal.key: Fraction(1)})

    def may_move(self, value: Decimal, kind: sp.Expr) -> bool:
        if kind.is_integer:
            return False
        if not value:
            return self.unknowns is Unknowns.ALL and allows(kind, ONE) and allows(kind, -ONE)
        return is_long(value) or self.unknowns in (Unknowns.NONZERO, Unknowns.ALL)

    def call(self, expr: sp.Expr, point: Point) -> Enclosure:
        entry = evaluate(expr, point)
        parts = [self.entries(part, point) for part in expr.args[isinstance(expr, Unknown) :]]
        for order in (parts, parts[::-1]) if isinstance(expr, Symmetric) else (parts,):
            shape = str((entry.key[0], *map(len, order)))
            self.calls[shape].append((entry.key, [x for part in order for x in part]))
        return self.number(entry, point.world)

    def functions_are_consistent(self) -> bool:
        """An unknown function may take two values only at places that certainly differ."""
        return all(
            key == other or any(0 not in (a - b).signs for a, b in zip(here, there, strict=True))
            for calls in self.calls.values()
            for (key, here), (other, there) in combinations(calls, 2)
        )


def _each(index: Index, point: Point) -> Iterator[Point]:
    if index.high == sp.oo:
        raise Inconclusive
    return point.each(index)
