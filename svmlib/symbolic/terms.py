"""Expressions that remember how they were typed.

Each operation builds three things together, from the same operands: the formula for the page, the
sympy components for the prover, and a function that does the operation in plain arithmetic.
"""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from numbers import Rational, Real
from typing import Any

import numpy as np
import sympy as sp

from svmlib.symbolic import arithmetic, domains, names, notes, variation
from svmlib.symbolic import typeset as ts
from svmlib.symbolic.binders import Delta, maybe_empty
from svmlib.symbolic.budget import BUILDING, attempted, limited
from svmlib.symbolic.calculus import INFINITE, SMOOTH, Tends
from svmlib.symbolic.consequences import Fact
from svmlib.symbolic.errors import DerivationError, OutOfReach
from svmlib.symbolic.evaluation import OPERATIONS, components, evaluate
from svmlib.symbolic.from_matrices import is_matrix
from svmlib.symbolic.from_sympy import FLOAT_ADVICE, NO_INFINITY, read
from svmlib.symbolic.notes import Note, NoteKind, Notes, merged
from svmlib.symbolic.points import Compute, Point
from svmlib.symbolic.printing import formula_of
from svmlib.symbolic.scope import real_space
from svmlib.symbolic.tensors import Tensor, length
from svmlib.symbolic.typeset import Formula
from svmlib.terminal import legible


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """A number, vector or matrix. Comparing two terms makes a `Statement`."""

    formula: Formula
    tensor: Tensor
    compute: Compute
    notes: Notes = ()
    is_matrix_product: bool = False

    __iter__ = None  # subscripts start at 1 and the length is a symbol
    __array_ufunc__ = None
    __hash__ = object.__hash__

    @property
    def value(self) -> sp.Expr:
        if self.tensor.axes:
            raise ValueError(f"{self} is {self.tensor.describe()}, where a number is needed.")
        return self.tensor.at()

    def __repr__(self) -> str:
        return legible(self.formula.text)

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.formula.latex}$"

    def __add__(self, other: Any) -> "Term":
        other = term(other)
        formula = ts.add(self.formula, "+", other.formula)
        return made(formula, self.tensor.pair(other.tensor, sp.Add), operator.add, self, other)

    def __sub__(self, other: Any) -> "Term":
        other = term(other)
        formula = ts.add(self.formula, "-", other.formula)
        return made(
            formula, self.tensor.pair(other.tensor, operator.sub), operator.sub, self, other
        )

    def __neg__(self) -> "Term":
        tensor = self.tensor.map(operator.neg)
        return Term(ts.negate(self.formula), tensor, lambda at: -self.compute(at), self.notes)

    def __mul__(self, other: Any) -> "Term":
        other = term(other)
        if self.tensor.axes and other.tensor.axes:
            raise ValueError(
                f"Write dot({self}, {other}) for an inner product, or @ for a matrix's."
            )
        scale, rest = (other, self) if self.tensor.axes else (self, other)
        tensor = rest.tensor.map(lambda entry: scale.value * entry)
        return made(ts.multiply(self.formula, other.formula), tensor, operator.mul, self, other)

    def __truediv__(self, other: Any) -> "Term":
        other = term(other)
        tensor = self.tensor.map(lambda entry: entry / other.value)
        formula = ts.divide(self.formula, other.formula)
        return made(formula, tensor, arithmetic.divide, self, other.provided("!="))

    def __pow__(self, other: Any) -> "Term":
        other = term(other)
        return applied(sp.Pow, ts.power(self.formula, other.formula), self, other)

    def __matmul__(self, other: Any) -> "Term":
        other = term(other)
        if len(self.tensor.axes) == len(other.tensor.axes) == 1:
            formula = ts.inner_product(self.formula, other.formula, other.is_matrix_product)
        elif len(self.tensor.axes) == 2:
            formula = ts.multiply(self.formula, other.formula)
        else:
            raise ValueError("@ needs two vectors, or a matrix on its left: write dot(u, Q @ u).")
        product = made(formula, self.tensor.contract(other.tensor), np.dot, self, other)
        return replace(product.convergent(), is_matrix_product=len(self.tensor.axes) == 2)

    def __radd__(self, other: Any) -> "Term":
        return term(other) + self

    def __rsub__(self, other: Any) -> "Term":
        return term(other) - self

    def __rmul__(self, other: Any) -> "Term":
        return term(other) * self

    def __rtruediv__(self, other: Any) -> "Term":
        return term(other) / self

    def __rpow__(self, other: Any) -> "Term":
        return term(other) ** self

    def __abs__(self) -> "Term":
        return applied(sp.Abs, ts.fence(self.formula, r"\lvert", r"\rvert", "||"), self)

    def __getitem__(self, subscripts: Any) -> "Term":
        indices = [term(s) for s in (subscripts if isinstance(subscripts, tuple) else [subscripts])]
        tensor = self.tensor
        for index in indices:
            tensor = tensor.pick(index.value)
        formula = ts.entry(self.formula, [index.formula for index in indices])
        firsts = [axis[0][0][0] if axis and axis[0] else sp.S.One for axis in self.tensor.axes]

        def compute(at: Point) -> Any:
            value = self.compute(at)
            for index, first in zip(indices, firsts, strict=False):
                place = arithmetic.whole(index.compute(at) - at.count(first))
                if place >= len(value):  # of an endless vector
                    raise arithmetic.Inconclusive
                value = value[place]
            return value

        own = self._notes_of_entry(formula, tensor)
        return Term(formula, tensor, compute, merged(own, *(index.notes for index in indices)))

    def _notes_of_entry(self, formula: Formula, tensor: Tensor) -> Notes:
        """A name with a subscript is no longer printed alone, unless by its definition."""
        own = self.notes[0] if self.notes else None
        if own is None or own.kind is not NoteKind.LETTER or own.formula != self.formula:
            return self.notes
        found = [names.used_as(own, names.Use.ENTRIES), *self.notes[1:]]
        if tensor.axes and own.meaning.domain:
            space = real_space([formula_of(length(axis)) for axis in tensor.axes])
            found.append(Note(NoteKind.ROW, formula, meaning=(own.meaning.identity, space)))
        spelt = f"{self.formula.latex} ="
        whole = any(
            n.kind is NoteKind.DEFINITION and n.formula.latex.startswith(spelt) for n in found
        )
        return (*found, own) if whole else tuple(found)

    @property
    def T(self) -> "Term":
        if len(self.tensor.axes) != 2:
            raise ValueError(f"Only a matrix has .T here. For {self}ᵀv, write dot({self}, v).")
        return made(ts.transpose(self.formula), self.tensor.transposed(), np.transpose, self)

    def with_notes(self, *groups: Iterable[Note]) -> "Term":
        """This term, with these notes after its own."""
        return replace(self, notes=merged(self.notes, *groups))

    def convergent(self) -> "Term":
        """This term, with the demand that each series and limit in it exists."""
        return self.with_notes(*map(notes.must_exist, self.tensor.entries()))

    def provided(self, relation: Any) -> "Term":
        """This term, with the proviso that it stands in this relation to zero."""
        return self.with_notes([notes.proviso(self.formula, self.value, relation)])

    def __eq__(self, other: Any) -> "Statement":  # type: ignore[override]
        return Statement(self, "==", term(other))

    def __ne__(self, other: Any) -> "Statement":  # type: ignore[override]
        return Statement(self, "!=", term(other))

    def __ge__(self, other: Any) -> "Statement":
        return Statement(self, ">=", term(other))

    def __le__(self, other: Any) -> "Statement":
        return Statement(self, "<=", term(other))

    def __gt__(self, other: Any) -> "Statement":
        return Statement(self, ">", term(other))

    def __lt__(self, other: Any) -> "Statement":
        return Statement(self, "<", term(other))


@dataclass(frozen=True, eq=False, repr=False)
class Statement:
    """Two terms and a relation. Between vectors it holds entry by entry, except that ≠ means
    that some entry differs."""

    left: Term
    relation: str
    right: Term

    @property
    def formula(self) -> Formula:
        return ts.relate(self.left.formula, self.relation, self.right.formula)

    @property
    def notes(self) -> Notes:
        return merged(self.left.notes, self.right.notes)

    @cached_property
    def _gap(self) -> Tensor:
        larger, smaller = (
            (self.right, self.left) if "<" in self.relation else (self.left, self.right)
        )
        sides = [larger.tensor, smaller.tensor]
        if self.relation not in ("==", "!="):  # α ≤ C bounds every entry
            axes = sides[0].axes or sides[1].axes
            sides = [side.spread(axes) for side in sides]
        try:
            return sides[0].pair(sides[1], _difference)
        except ValueError as error:
            raise DerivationError([self.formula, f" is false. {error}"], "false") from None

    @cached_property
    def facts(self) -> list[Fact]:
        if self.relation == "!=" and self._gap.axes:
            return [Fact(self._gap.squared_length(), ">")]
        relation: Any = self.relation.replace("<", ">")
        return [Fact(entry, relation) for entry in self._gap.entries()]

    @property
    def facts_if_assumed(self) -> list[Fact]:
        """(b, …, b) ≥ 0 says nothing of b if the vector may have no entries."""
        if self.relation == "!=":
            return self.facts
        cells = zip(self._gap.cells.values(), self.facts, strict=True)
        return [f for (place, _), f in cells if maybe_empty(sp.Tuple(*place)) <= set(f.running)]

    @property
    def facts_to_meet(self) -> list[Fact]:
        """Those that may not be assumed are met too, with a positive factor for each entry."""
        if self.relation == "!=":
            return self.facts
        return [
            Fact(sp.Mul(f.expr, *(i - i.low + 1 for i in unseen)), f.relation)
            for (place, _), f in zip(self._gap.cells.values(), self.facts, strict=True)
            for unseen in [maybe_empty(sp.Tuple(*place)) - set(f.running)]
        ]

    def __repr__(self) -> str:
        return legible(self.formula.text)

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.formula.latex}$"

    def __bool__(self) -> bool:
        raise TypeError(
            f"{self} is a statement, not True or False. Pass it to verify, "
            "and write a ≤ b ≤ c as two statements."
        )


def _difference(left: sp.Expr, right: sp.Expr) -> sp.Expr:
    """A limit is ±∞ when its arctangent is ±π/2, which keeps infinity out of the arithmetic.
    Anything else is a real number, and lies between the two infinities as 0 does."""
    if not (left.is_infinite or right.is_infinite):
        return left - right
    if left.has(Tends) or right.has(Tends):
        return sp.atan(left) - sp.atan(right)
    left, right = (sp.sign(side) if side.is_infinite else sp.S.Zero for side in (left, right))
    return left - right


def built(formula: Formula, value: Tensor | sp.Expr, compute: Compute, *operands: Term) -> Term:
    """The result of an operation, with the notes of its operands."""
    if any(not each.tensor.axes and each.value in INFINITE for each in operands):
        raise OutOfReach(NO_INFINITY)
    tensor = value if isinstance(value, Tensor) else Tensor.scalar(value)
    limits = [
        Note(NoteKind.MUST_BE_FINITE, notes.ZERO, meaning=entry)
        for operand in operands
        for entry in operand.tensor.entries()
        if isinstance(entry, Tends)
    ]
    return Term(formula, tensor, compute, merged(*(each.notes for each in operands), limits))


def made(
    formula: Formula, value: Tensor | sp.Expr, operation: Callable[..., Any], *operands: Term
) -> Term:
    """As `built`, where the arithmetic is one operation on the operands' values."""
    return built(
        formula, value, lambda at: operation(*[t.compute(at) for t in operands]), *operands
    )


def applied(kind: type, formula: Formula, *arguments: Term) -> Term:
    """One of the accepted functions, with the provisos that keep its arguments in its domain."""
    values = [argument.value for argument in arguments]
    attempted(lambda: domains.refuse_outside(kind, values), BUILDING)
    value = attempted(lambda: (Delta if kind is sp.KroneckerDelta else kind)(*values), BUILDING)
    provisos = [
        notes.proviso(arguments[place].formula, values[place], relation)
        for place, relation in domains.needs(kind, values)
    ]
    smooth = kind in SMOOTH or (kind is sp.Pow and values[1].is_integer)
    result = made(formula, value, OPERATIONS[kind], *arguments)
    return result.with_notes(provisos, [] if smooth else [variation.corner(*values)])


def term(thing: Any) -> Term:
    """A term from a term, a whole number, a fraction or a sympy expression."""
    if isinstance(thing, Term):
        return thing
    if isinstance(thing, Rational) and not isinstance(thing, bool):
        thing = sp.Rational(int(thing.numerator), int(thing.denominator))
    elif isinstance(thing, Real) and not isinstance(thing, (bool, sp.Basic)):
        if abs(thing) != float("inf"):
            raise OutOfReach(FLOAT_ADVICE.format(thing))
        thing = sp.sympify(thing)
    elif isinstance(thing, sp.MatrixBase):
        thing = thing.as_immutable()
    if not isinstance(thing, sp.Expr):
        raise TypeError(f"Expected a term, an exact number or a sympy expression, not {thing!r}.")
    tensor, found = limited(lambda: read(thing), BUILDING)
    has_matrix = any(map(is_matrix, sp.preorder_traversal(thing)))
    compute = partial(components, tensor) if has_matrix else partial(evaluate, thing)
    return Term(formula_of(thing), tensor, compute, found)


def statement(thing: Any) -> Statement:
    """A statement from a statement, or from a sympy equation or inequality."""
    if isinstance(thing, sp.Rel):
        return Statement(term(thing.lhs), thing.rel_op, term(thing.rhs))
    if not isinstance(thing, Statement):
        raise TypeError(
            f"Expected a statement such as a == b, but got {thing!r}. Between plain sympy "
            "expressions, write Eq(a, b, evaluate=False) or Ge(a, b, evaluate=False)."
        )
    return thing
