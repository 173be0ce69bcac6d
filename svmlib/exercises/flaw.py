"""Exercises that show a plausible derivation, and ask for its false step and a counterexample.

The check evaluates each step at the student's numbers. So any counterexample will do, and
nothing here says which step is the false one.
"""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlib.exercises.answer import Answer
from svmlib.exercises.model import Difficulty, Exercise, Given, Kind, Part, Wrong, require

# Assumptions must hold to rounding, and a step must fail by far more, among numbers of modest
# size. Otherwise rounding alone could refute a true step.
ASSUMED, REFUTED, LARGEST = 1e-12, 1e-6, 100


@dataclass(frozen=True)
class Sides:
    """Two numbers, or two arrays entry by entry."""

    left: ArrayLike
    sign: str
    right: ArrayLike

    def holds(self, tolerance: float) -> bool:
        left, right = np.broadcast_arrays(np.asarray(self.left, float), self.right)
        room = tolerance * np.maximum(1, np.maximum(abs(left), abs(right)))
        excess = abs(left - right) if self.sign == "=" else left - right
        return bool((excess <= room).all())


def equal(left: ArrayLike, right: ArrayLike) -> Sides:
    return Sides(left, "=", right)


def at_most(left: ArrayLike, right: ArrayLike) -> Sides:
    return Sides(left, "≤", right)


@dataclass(frozen=True)
class Claim:
    """A line of the argument in Markdown, and what it says about the student's numbers."""

    words: str
    says: Callable[[Given], Sides | bool]

    def holds(self, values: Given, tolerance: float) -> bool:
        try:
            with np.errstate(all="raise", under="ignore"):
                said = self.says(values)
                return said.holds(tolerance) if isinstance(said, Sides) else bool(said)
        except (ArithmeticError, ValueError):
            raise Wrong("At these numbers some expression has no value. Choose others.") from None


@dataclass(frozen=True)
class Argument:
    unknowns: Mapping[str, tuple[int | None, ...]]  # each with its shape: () for a number
    assumptions: Sequence[Claim]
    steps: Sequence[Claim]

    def first_false_step(self, values: Given) -> int | None:
        """Counted from 1. Raises `Wrong` if the values do not meet the assumptions."""
        for number, assumption in enumerate(self.assumptions, start=1):
            require(
                assumption.holds(values, ASSUMED),
                f"These numbers break assumption {_letter(number)}, which must hold exactly.",
            )
        steps = enumerate(self.steps, start=1)
        return next((number for number, step in steps if not step.holds(values, REFUTED)), None)


def find_the_flaw(
    *,
    name: str,
    title: str,
    difficulty: Difficulty,
    statement: str,
    hints: tuple[str, str],
    unknowns: Mapping[str, tuple[int | None, ...]],
    assumptions: Sequence[Claim] = (),
    steps: Sequence[Claim],
) -> Exercise:
    """The assumptions, the numbered steps and the question are appended to the statement."""
    argument = Argument(unknowns, assumptions, steps)
    return Exercise(
        name=name,
        title=title,
        kind=Kind.FLAW,
        difficulty=difficulty,
        statement=_statement(statement, argument),
        hints=hints,
        cases=lambda: [Given(argument=argument)],
        returns=("step", *unknowns),
        parts=(Part("counterexample", 2, _check_counterexample), Part("step", 2, _check_step)),
    )


def _statement(opening: str, argument: Argument) -> str:
    def one_line(claim: Claim) -> str:
        return " ".join(claim.words.split())

    assumed = [f"- {_letter(n)} {one_line(c)}" for n, c in enumerate(argument.assumptions, start=1)]
    steps = [f"{n}. {one_line(claim)}" for n, claim in enumerate(argument.steps, start=1)]
    names = ", ".join(f"`{name}`" for name in argument.unknowns)
    question = (
        "One step does not follow. Give its number as `step`, and a counterexample: values of "
        f"{names} that {'meet the assumptions and ' if assumed else ''}make that step the first "
        f"false one. Give exact numbers, between −{LARGEST} and {LARGEST}."
    )
    paragraphs = [textwrap.dedent(opening).strip()]
    paragraphs += ["Assume:", "\n".join(assumed), "Then:"] if assumed else []
    return "\n\n".join([*paragraphs, "\n".join(steps), question])


def _letter(number: int) -> str:
    return f"({chr(ord('a') + number - 1)})"


def _refuted_step(answer: Answer, argument: Argument) -> int:
    arrays = {name: answer[name].array(shape) for name, shape in argument.unknowns.items()}
    for name, array in arrays.items():
        require(0 < array.size <= LARGEST, f"`{name}` must have from 1 to {LARGEST} entries.")
        require(abs(array).max() <= LARGEST, f"Keep `{name}` between −{LARGEST} and {LARGEST}.")
    step = argument.first_false_step(Given(**{name: array[()] for name, array in arrays.items()}))
    if step is None:
        raise Wrong("Every step holds at these numbers, or very nearly, so they refute nothing.")
    return step


def _check_counterexample(answer: Answer, given: Given) -> None:
    _refuted_step(answer, given.argument)


def _check_step(answer: Answer, given: Given) -> None:
    """A step earns nothing without a counterexample, or it could be found by trying each."""
    named, count = answer["step"].integer(), len(given.argument.steps)
    require(1 <= named <= count, f"The steps are numbered from 1 to {count}.")
    refuted = _refuted_step(answer, given.argument)
    require(named >= refuted, f"Step {named} holds at your numbers. Work on through the steps.")
    require(named == refuted, f"At your numbers the argument has gone wrong before step {named}.")
