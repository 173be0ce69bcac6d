"""From Celsius to Fahrenheit."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import (
    Answer,
    Difficulty,
    Exercise,
    Given,
    Kind,
    Part,
)


def _unit_symbols() -> Iterator[Given]:
    w1, w2, b, t = sp.symbols("w1 w2 b t", real=True)
    yield Given(w1=w1, w2=w2, b=b, k=sp.Symbol("k", positive=True), t=t)


def _check_converted_line(answer: Answer, given: Given) -> None:
    w1, w2, b, k, t = given.w1, given.w2, given.b, given.k, given.t
    answer["line"].expect(
        [w1 / k, w2, b - w1 * t / k],
        "With these three numbers, a converted point does not get the score that it had.",
        slips=[
            ([w1 * k, w2, b + w1 * t], "This converts the wrong way. Solve for the old reading."),
            ([w1 / k, w2, b], "The shift t changes every score, and the intercept must undo that."),
            (
                [w1 / k, w2, b - w1 * t],
                "The shift t is in the new unit, so it meets the new weight.",
            ),
            (
                [w1, k * w2, k * b - w1 * t],
                "This is the right line, but its scores are k times the old.",
            ),
        ],
    )


def _check_stretch(answer: Answer, given: Given) -> None:
    w1, w2, k = given.w1, given.w2, given.k
    ratio = sp.sqrt(w1**2 + w2**2) / sp.sqrt((w1 / k) ** 2 + w2**2)
    answer["ratio"].expect(
        ratio,
        "A distance is the size of a score divided by a length. Which of the two has changed?",
        slips=[
            (1 / ratio, "This is the old distance divided by the new one."),
            (k, "Only one axis is stretched. Try a line with w₁ = 0."),
            (1, "The scores stay as they were, but the length of w does not."),
        ],
    )


EXERCISE = Exercise(
    name="change_of_units",
    title="From Celsius to Fahrenheit",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.WARM_UP,
    statement=r"""
        A classifier has the score $w_1 [x]_1 + w_2 [x]_2 + b$, where $[x]_1$ is a temperature. A
        new thermometer reports $[x']_1 = k [x]_1 + t$ instead, with $k > 0$; $[x]_2$ is measured
        as before.

        - `line`: the three numbers $(w_1', w_2', b')$ that give every converted point the score
          that it had before.
        - `ratio`: a point's new distance from the line, divided by its old distance.

        Give both in terms of $w_1$, $w_2$, $b$, $k$ and $t$.
    """,
    hints=(
        "Solve for $[x]_1$ in terms of $[x']_1$, and put that into the score.",
        "Collect the terms in $[x']_1$, those in $[x]_2$, and the rest. For the ratio, write the "
        "distance formula twice: the score is the same in both.",
    ),
    cases=_unit_symbols,
    arguments=("w1", "w2", "b", "k", "t"),
    returns=("line", "ratio"),
    parts=(Part("line", 2, _check_converted_line), Part("ratio", 1, _check_stretch)),
)
