"""Checks one step, and says why when it fails."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from textwrap import shorten

import sympy as sp

from svmlib.symbolic import scope, variation
from svmlib.symbolic import typeset as ts
from svmlib.symbolic.binders import (
    Index,
    Subset,
    free_indices,
    instances,
    maybe_empty,
    running_indices,
    substitute,
)
from svmlib.symbolic.budget import attempted
from svmlib.symbolic.calculus import Tends
from svmlib.symbolic.comparisons import Comparison
from svmlib.symbolic.consequences import Fact
from svmlib.symbolic.errors import DerivationError, OutOfReach, Part, Verdict
from svmlib.symbolic.evaluation import evaluate
from svmlib.symbolic.examples import Examples
from svmlib.symbolic.normal_form import normal, with_common_factors
from svmlib.symbolic.notes import NoteKind, Notes, merged, proviso
from svmlib.symbolic.plain_indices import roles
from svmlib.symbolic.printing import as_sympy, formula_of
from svmlib.symbolic.prover import Prover
from svmlib.symbolic.terms import Statement, Term
from svmlib.symbolic.typeset import Formula

ATTEMPTS = 14  # at numbers that meet the hypotheses, for every step
MORE_ATTEMPTS = 49  # where none of those succeeded, or no proof was found
MOST_VALUES, MOST_CHARACTERS = 50, 600  # shown of a counterexample, and of a remainder


@dataclass
class Earlier:
    """What the earlier steps of a chain assumed, and the examples that they were tried at."""

    provisos: dict[Fact, Formula] = field(default_factory=dict)
    examples: dict[object, Examples] = field(default_factory=dict)


@dataclass(frozen=True)
class Conditions:
    """What a proved step rests on, as the page must state it."""

    hypotheses: tuple[Formula, ...]
    provisos: tuple[Formula, ...]
    ranges: Notes  # of indices that no term declares
    held_fixed: tuple[Formula, ...]


def check(
    claim: Statement, given: list[Statement], certificate: Term | None, earlier: Earlier
) -> Conditions:
    """Prove the claim from the hypotheses, or raise DerivationError."""
    opening: list[Part] = ["This step is undecided: ", claim.formula]
    try:
        return _Check(claim, given, certificate).run(earlier)
    except OutOfReach as error:
        raise DerivationError([*opening, "\n", *error.parts]) from None
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        cause = f"It could not be worked out ({type(error).__name__})."
        raise DerivationError([*opening, "\n", cause]) from error


def quantified(formula: Formula, facts: list[Fact], every: bool = False) -> Formula:
    """Add "for all n" for the running indices that the author named, or for `every` one."""
    running = {index for fact in facts for index in running_indices(fact.expr)}
    letters = sorted({index.letter for index in running if every or index.letter == index.name})
    if not letters:
        return formula
    names = ts.listing([ts.name(letter) for letter in letters])
    tail = rf"\ \text{{ for all }} {names.latex}"
    text = f"{formula.text} for all {names.text}"
    return Formula(formula.latex + tail, text, lines=(*formula.pieces, tail))


class _Check:
    def __init__(self, claim: Statement, given: list[Statement], certificate: Term | None) -> None:
        self.claim, self.given, self.certificate = claim, given, certificate
        self.stated_notes = merged(claim.notes, *(each.notes for each in given))
        self.notes = merged(self.stated_notes, certificate.notes if certificate is not None else ())
        facts = [fact for each in given for fact in each.facts]
        sizes = {note.meaning for note in self.notes if note.kind is NoteKind.ANY_SIZE}
        self.roles = roles(claim.facts, facts, sizes)
        usable = [fact for each in given for fact in each.facts_if_assumed]
        self.prover = attempted(lambda: Prover(self.read(usable)))
        self.provisos: dict[Fact, Formula] = {}

    def read(self, facts: list[Fact]) -> list[Fact]:
        return [Fact(self.in_role(fact.expr), fact.relation) for fact in facts]

    def in_role(self, expr: sp.Expr) -> sp.Expr:
        return substitute(expr, self.roles) if self.roles else expr

    def run(self, earlier: Earlier) -> Conditions:
        held_fixed = self.held_fixed()
        for note in self.notes:
            if note.fact:
                ensure = self.ensure if note in self.stated_notes else self.ensure_in_certificate
                ensure = self.ensure_nearby if note.kind is NoteKind.NEARBY else ensure
                ensure(note.formula, *self.read([note.fact]))
        goals = self.read(self.claim.facts)
        attempted(self.require_convergence)
        examples = self.examples(goals, earlier)
        self.refute(goals, examples, ATTEMPTS)  # whatever the prover would go on to say
        for goal in goals:
            if failure := self.prove(goal):
                self.refute(goals, examples, MORE_ATTEMPTS)
                raise failure
        hypotheses = [quantified(each.formula, self.read(each.facts)) for each in self.given]
        provisos = [quantified(said, [fact], every=True) for fact, said in self.provisos.items()]
        unlisted = [role for role in self.roles.values() if isinstance(role, Index)]
        unlisted += [index for fact in self.provisos for index in fact.running]
        unlisted = [index for index in unlisted if not isinstance(index.high, Subset)]
        ranges = merged(map(scope.of_index, sorted(unlisted, key=str)))
        earlier.provisos |= self.provisos
        return Conditions(tuple(hypotheses), tuple(provisos), ranges, held_fixed)

    def held_fixed(self) -> tuple[Formula, ...]:
        varied = [note for note in self.notes if note.kind is NoteKind.VARIED]
        links = [
            variation.Link(
                str(each),
                each.relation == "==",
                (_entries(each.left), _entries(each.right)),
                each.notes,
            )
            for each in self.given
        ]
        return tuple(filter(None, (variation.held_fixed(note, links) for note in varied)))

    def ensure(self, formula: Formula, fact: Fact) -> None:
        """Prove a proviso, or else assume it in the open."""
        if fact not in self.provisos and not attempted(lambda: self.prover.proves(fact)):
            letters = [index.letter for index in free_indices(fact.expr)]
            if len(set(letters)) < len(letters):
                raise OutOfReach(f"It needs {formula.text}, where one letter is two indices.")
            self.provisos[fact] = formula
            self.prover = attempted(lambda: Prover([*self.prover.given, fact]))
        if fact.relation != ">=" and (empty := maybe_empty(fact.expr)):
            # The normal form writes Σ 1/(b aₙ) as (1/b) Σ 1/aₙ, even if there is no n.
            for factor in sp.Mul.make_args(attempted(lambda: with_common_factors(fact.expr))):
                if not empty <= free_indices(factor):
                    said = proviso(formula_of(factor), factor, "!=").formula
                    self.ensure(said, Fact(factor, "!="))

    def ensure_in_certificate(self, formula: Formula, fact: Fact) -> None:
        """A certificate may assume nothing, or (√(a − b))² would show that a ≥ b."""
        if not attempted(lambda: self.prover.proves(fact)):
            raise OutOfReach(f"The certificate needs {formula.text}, and that is not shown.")

    def ensure_nearby(self, formula: Formula, fact: Fact) -> None:
        if not attempted(lambda: self.prover.proves_nearby(fact)):
            raise OutOfReach(
                f"It only has a meaning where {formula.text}, and that is not shown to hold on "
                "the way to the limit."
            )

    def examples(self, goals: list[Fact], earlier: Earlier) -> Examples:
        """Numbers that meet all that the chain assumes. Without any, it might say nothing."""
        given = self.read([fact for each in self.given for fact in each.facts_to_meet])
        for fact in [*self.read([f for each in self.given for f in each.facts]), *self.provisos]:
            endless = [index.letter for index in fact.running if index.high == sp.oo]
            if endless and not attempted(partial(Prover([]).proves, fact)):
                raise OutOfReach(
                    f"No numbers can be tried against a condition on every {endless[0]}."
                )
        named = {role.name: role for role in self.roles.values()}
        named |= {
            n.meaning.name: n.meaning
            for n in self.notes
            if n.kind is NoteKind.ANY_SIZE and n.meaning.is_positive
        }
        letters = [note.meaning.identity for note in self.notes if note.kind is NoteKind.LETTER]
        points = [i for i in (*letters, *named.values()) if isinstance(i, Index) and i.particular]
        needed = earlier.provisos | self.provisos
        assumed: list[Part] = [*(each.formula for each in self.given), *needed.values()]
        inhabited = [i for goal in goals for i in maybe_empty(goal.expr) if i.name == i.letter]
        assumed += sorted({f"there is some {index.letter}" for index in inhabited})
        ranges = [Fact(index.length - 1, ">=") for index in sorted(set(inhabited), key=str)]
        key = (tuple(needed), frozenset(named.values()), frozenset(points), tuple(ranges))
        if key not in earlier.examples:
            facts = [*(Fact(point - point.low, ">=") for point in points), *needed, *ranges]
            zero = partial(evaluate, sp.S.Zero)
            conditions = [Comparison(partial(evaluate, f.expr), f.relation, zero) for f in facts]
            conditions += map(_comparison, self.given)
            # A condition on every value of an endless index has been proved outright.
            to_meet = [f for f in (*facts, *given) if all(i.high != sp.oo for i in f.running)]
            earlier.examples[key] = Examples(conditions, to_meet, named)
        examples = earlier.examples[key]
        if not examples.has_witness(ATTEMPTS):
            listed = [*_joined(assumed, "; "), ", without which it has no value" * bool(needed)]
            if attempted(self.prover.contradictory):
                raise DerivationError(["These conditions contradict one another: ", *listed])
            if not (
                examples.has_witness(MORE_ATTEMPTS)
                or examples.has_witness_without_repeats(MORE_ATTEMPTS)
            ):
                doubt = "No numbers were found that meet its conditions exactly, so they may "
                raise OutOfReach([doubt + "contradict one another: ", *listed])
        return examples

    def require_convergence(self) -> None:
        for each in (self.claim, *self.given):
            sides = [*each.left.tensor.entries(), *each.right.tensor.entries()]
            is_bare = all(isinstance(side, Tends) or side.is_infinite for side in sides)
            self.require_values(each.notes, is_bare and any(side.is_infinite for side in sides))
        if self.certificate is not None:
            self.require_values(self.certificate.notes, may_be_infinite=False)

    def require_values(self, notes: Notes, may_be_infinite: bool) -> None:
        for note in notes:
            if note.kind in (NoteKind.MUST_EXIST, NoteKind.MUST_BE_FINITE):
                for expr in instances(self.in_role(note.meaning)):
                    value = self.prover.resolved(expr)
                    if not value.is_infinite:
                        normal(value)  # raises unless it is finite
                    elif not (may_be_infinite and note.kind is NoteKind.MUST_EXIST):
                        raise OutOfReach(
                            f"A limit in it is {formula_of(value).text}, which is not a number. "
                            "Such a limit can only stand alone, and be compared with ∞ or −∞."
                        )

    def prove(self, goal: Fact) -> DerivationError | None:
        if self.certificate is None:
            return self.attempt(goal, "")
        value = self.in_role(self.certificate.value)
        if extra := sorted(index.letter for index in maybe_empty(value) - set(goal.running)):
            raise OutOfReach(f"The certificate is for each {extra[0]}, and there may be none.")
        return self.attempt(
            Fact(goal.expr - value, "=="), "The certificate is not shown to be the difference. "
        ) or self.attempt(Fact(value, goal.relation), "The certificate's sign is not evident. ")

    def attempt(self, goal: Fact, preface: str) -> DerivationError | None:
        cause = "No proof was found, and no counterexample. Take a smaller step, or add a "
        cause += "hypothesis." if goal.relation == "==" else "hypothesis or a certificate."
        try:
            if attempted(lambda: self.prover.proves(goal)):
                return None
        except OutOfReach as error:
            cause = str(error)
        return self.error("undecided", [goal], ["\n", preface + cause])

    def refute(self, goals: list[Fact], examples: Examples, attempts: int) -> None:
        values = examples.counterexample(_comparison(self.claim), attempts)
        if values is not None:
            shown = [_assignment(*each) for each in values.items()][:MOST_VALUES]
            end = "." if len(shown) == len(values) else ", …"
            detail = ["\nIt fails at ", *_joined(shown, ", "), end] if values else []
            error = self.error("false", goals, detail)
            error.counterexample = {name.text: value for name, value in values.items()}
            raise error

    def error(self, verdict: Verdict, goals: list[Fact], detail: list[Part]) -> DerivationError:
        remainder = sp.S.Zero
        for goal in goals:  # of a vector's entries, the first that differs
            try:
                remainder = attempted(partial(self.prover.remainder, goal.expr), share=0.3)
            except OutOfReach:
                remainder = goal.expr
            if remainder != 0:
                break
        message: list[Part] = [f"This step is {verdict}: ", self.claim.formula]
        message += ["\nThe remainder is ", _shortened(formula_of(remainder)), *detail]
        return DerivationError(message, verdict, as_sympy(remainder))


def _entries(side: Term) -> sp.Tuple:
    return sp.Tuple(*side.tensor.entries())


def _comparison(statement: Statement) -> Comparison:
    return Comparison(statement.left.compute, statement.relation, statement.right.compute)


def _assignment(name: Formula, value: sp.Expr) -> Formula:
    latex = sp.latex(value, fold_short_frac=True)
    return Formula(f"{name.latex} = {latex}", f"{name.text} = {value}")


def _joined(parts: Sequence[Part], separator: str) -> list[Part]:
    return [each for part in parts for each in (separator, part)][1:]


def _shortened(formula: Formula) -> Part:
    if len(formula.text) <= MOST_CHARACTERS:
        return formula
    return shorten(formula.text, MOST_CHARACTERS, placeholder=" …")
