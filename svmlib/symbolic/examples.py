"""Tries a step at numbers that meet its hypotheses. That can refute a step, and never proves one.

The numbers are drawn at random, with a fixed seed, and then mended: while a hypothesis fails, one
number is changed so that it holds and as few others as possible break. If that gets stuck,
Newton's method takes over.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Context, Decimal, DecimalException, localcontext
from fractions import Fraction
from functools import cached_property, partial
from itertools import cycle
from random import Random

import sympy as sp

from svmlib.symbolic import arithmetic
from svmlib.symbolic import typeset as ts
from svmlib.symbolic.arithmetic import ONE, ZERO
from svmlib.symbolic.binders import Index, instances
from svmlib.symbolic.budget import attempted, limited
from svmlib.symbolic.calculus import Tends
from svmlib.symbolic.comparisons import CLAIM, HYPOTHESIS, Comparison, outcomes
from svmlib.symbolic.consequences import Fact
from svmlib.symbolic.errors import OutOfReach
from svmlib.symbolic.evaluation import evaluate
from svmlib.symbolic.mending import MANY, Mender, by_newton
from svmlib.symbolic.normal_form import normal
from svmlib.symbolic.points import Key, Point, World
from svmlib.symbolic.prover import Prover
from svmlib.symbolic.typeset import Formula
from svmlib.symbolic.witness import is_witness

WHOLE = [Decimal(k) for k in range(-3, 5)]
HALVES = [Decimal(k) / 2 for k in range(-4, 6)]
# Most slips show at any values; some only at small ones, at equal ones or at zero.
POOLS = [WHOLE, MANY, [ZERO, ONE, -ONE], HALVES, [ZERO], MANY, [ONE]]
SIZES = [(2, 2), (3, 2), (1, 1), (2, 3), (2, 1), (1, 2), (4, 1), (3, 3), (5, 2)]
LATER_SIZES = [
    (2, 1),
    (1, 2),
    (2, 1),
    (3, 1),
    (2, 2),
    (2, 1),
]  # where conditions are easiest to meet
MOST_UNKNOWNS = 16  # for Newton's method, which is slow


class Examples:
    """Worlds in which some conditions hold, within rounding. The steps of one chain share them.

    `conditions` work them out as typed, and `facts` are the same as the prover reads them.
    """

    def __init__(
        self, conditions: Sequence[Comparison], facts: list[Fact], roles: Mapping[str, sp.Symbol]
    ) -> None:
        self.conditions, self.facts, self.roles = conditions, facts, roles
        self.tried: list[World | None] = []
        self.implied: list[Fact] = []
        self.is_consistent = False

    def has_witness(self, attempts: int) -> bool:
        """Whether some world meets the conditions beyond doubt."""
        self.is_consistent = self.is_consistent or any(map(self._is_certain, self.worlds(attempts)))
        return self.is_consistent

    def has_witness_without_repeats(self, attempts: int) -> bool:
        """Intervals cannot confirm b² = 2 beside b = √2, so what the rest imply is left to them.

        Nor can they confirm b ≥ √2 beside b ≤ √2, so equations that imply these take their place.
        """
        if self.implied or not any(self.tried):  # a second round could argue in a circle
            return False
        for fact in [*filter(self._is_always_tight, self.facts)]:
            if (equations := [Fact(part, "==") for part in _vanishing(fact.expr)]) != [fact]:
                self.implied.append(fact)
                self.facts = list(dict.fromkeys([*self.facts, *equations]))
        vars(self).pop("_closed_facts", None)
        for fact in [f for f in reversed(self.facts) if f not in self.implied]:
            rest = [f for f in self.facts if f != fact and f not in self.implied]
            with suppress(OutOfReach):
                if attempted(partial(_follows, fact, rest), 0.05):
                    self.implied.append(fact)
        return bool(self.implied) and self.has_witness(attempts)

    def _is_always_tight(self, fact: Fact) -> bool:
        """Whether it holds as an equation in every world found. A wrong guess loses a witness."""
        if fact.relation not in (">=", "==") or _is_endless(fact.expr):
            return False
        equation = Comparison(partial(evaluate, fact.expr), "==", partial(evaluate, sp.S.Zero))
        found = (outcomes(equation, Point(w, {}), CLAIM) for w in self.tried if w is not None)
        return limited(lambda: all(outcome.holds for each in found for outcome in each))

    def _is_certain(self, world: World) -> bool:
        with suppress(OutOfReach):
            return attempted(lambda: is_witness(world, self._closed_facts, self.implied), 0.1)
        return False

    @cached_property
    def _closed_facts(self) -> list[Fact]:
        """With limits taken and series summed, under the other facts, which are checked too."""
        plain = [fact for fact in self.facts if not _is_endless(fact.expr)]
        closed = (
            Fact(normal(Prover(plain).resolved(expr)), fact.relation)
            for fact in self.facts
            if fact not in plain
            for expr in instances(fact.expr)
        )
        return [*plain, *closed]

    def worlds(self, attempts: int) -> Iterator[World]:
        for seed in range(attempts):
            if seed == len(self.tried):
                self.tried.append(self._attempt(seed))
            if (world := self.tried[seed]) is not None:
                yield world

    def _attempt(self, seed: int) -> World | None:
        choices = SIZES if seed < 2 * len(POOLS) else LATER_SIZES
        pool, sizes = POOLS[seed % len(POOLS)], cycle(choices[seed % len(choices)])
        world = World(Random(seed), pool, sizes, self.roles)
        with suppress(OutOfReach, DecimalException), localcontext(Context(prec=arithmetic.DIGITS)):
            if limited(lambda: Mender(self.conditions, world).run(), 0.02):
                return world
            if len(world.values) <= MOST_UNKNOWNS and (
                seed >= 2 * len(POOLS) or not any(self.tried)
            ):
                return world if limited(lambda: by_newton(self.conditions, world), 0.05) else None
        return None

    def counterexample(self, claim: Comparison, attempts: int) -> dict[Formula, sp.Expr] | None:
        """The values in the first world where the claim fails, or has no value."""
        is_in_doubt = False
        for world in self.worlds(attempts):
            world.read = {}
            found = limited(lambda w=world: outcomes(claim, Point(w, {}), CLAIM))  # type: ignore[misc]
            if failure := next((each for each in found if each.holds is False), None):
                for condition in self.conditions:
                    outcomes(condition, Point(world, {}), HYPOTHESIS)
                named: dict[Formula, Decimal] = {_written(k): world.values[k] for k in world.read}
                named |= {ts.name(i.letter): value for i, value in failure.bound.items()}
                if self._is_certain(world):
                    in_order = sorted(named, key=lambda name: name.text)
                    return {name: _exact(named[name]) for name in in_order}
                is_in_doubt = True
        if is_in_doubt:
            raise OutOfReach("It fails at numbers that meet its conditions, or very nearly do.")
        return None


def _vanishing(expr: sp.Expr) -> list[sp.Expr]:
    """Expressions at whose common zeros this one is zero. Krawczyk's test needs simple zeros."""
    if isinstance(expr, sp.Abs) or (expr.is_Pow and expr.exp.is_Integer and expr.exp > 0):
        return _vanishing(expr.args[0])
    numbers, parts = zip(*(term.as_coeff_Mul() for term in sp.Add.make_args(expr)), strict=True)
    if len(set(map(sp.sign, numbers))) == 1 and all(map(_is_a_distance, parts)):
        return [zero for part in parts for zero in _vanishing(part)]
    return [expr]


def _is_a_distance(expr: sp.Expr) -> bool:
    return isinstance(expr, sp.Abs) or (expr.is_Pow and expr.exp == 2)


def _follows(fact: Fact, others: list[Fact]) -> bool:
    return Prover(others).proves(fact)


def _is_endless(expr: sp.Expr) -> bool:
    return expr.has(Tends) or any(index.high == sp.oo for index in expr.atoms(Index))


def _exact(value: Decimal) -> sp.Expr:
    near = Fraction(value).limit_denominator(10**5)
    return sp.Rational(near) if abs(near - Fraction(value)) < 1e-50 else sp.Float(str(value), 8)


def _written(key: Key) -> Formula:
    name = ts.name(key[0].partition("#")[0])
    if "(" in key[1:]:
        parts = [", ".join(str(_exact(x)) for x in part) for part in key[2:]]
        arguments = f"({'; '.join(parts)})"
        return Formula(name.latex + arguments, name.text + arguments)
    if not (below := ",".join(str(_exact(Decimal(subscript))) for subscript in key[1:])):
        return name
    text = f"{name.text}_{below}" if below.isalnum() else f"{name.text}_({below})"
    return Formula(ts.subscript(name, [Formula(below, below)]).latex, text)
