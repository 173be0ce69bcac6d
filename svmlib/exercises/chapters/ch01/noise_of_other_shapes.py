"""When the noise is not round."""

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


def _noise_symbols() -> Iterator[Given]:
    w1, w2 = sp.symbols("w1 w2", real=True)
    s, a1, a2 = sp.symbols("s a1 a2", positive=True)
    yield Given(w1=w1, w2=w2, s=s, a1=a1, a2=a2)


def _check_square(answer: Answer, given: Given) -> None:
    w1, w2, s = given.w1, given.w2, given.s
    answer["square"].expect(
        s / (abs(w1) + abs(w2)),
        "At this r, the worst corner of the square does not score exactly zero.",
        slips=[
            (s / (w1 + w2), "A weight may be negative. Which corner is the worst then?"),
            (s / sp.sqrt(w1**2 + w2**2), "This is right for a disc. A square's corners stick out."),
        ],
    )


def _check_ellipse(answer: Answer, given: Given) -> None:
    w1, w2, s, a1, a2 = given.w1, given.w2, given.s, given.a1, given.a2
    answer["ellipse"].expect(
        s / sp.sqrt((a1 * w1) ** 2 + (a2 * w2) ** 2),
        "At this r the ellipse does not just touch the line. Try your formula with a₁ = a₂ = 1.",
        slips=[
            (
                s / sp.sqrt((w1 / a1) ** 2 + (w2 / a2) ** 2),
                "A larger a₁ means more noise, so it should leave a smaller r.",
            ),
            (
                s / (a1 * abs(w1) + a2 * abs(w2)),
                "This is right for a rectangle. In an ellipse both errors cannot peak at once.",
            ),
        ],
    )


EXERCISE = Exercise(
    name="noise_of_other_shapes",
    title="When the noise is not round",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.HARD,
    statement=r"""
        A point in the plane has the score $s > 0$ under a line with weights $(w_1, w_2)$, which
        may have either sign. Noise adds $(u_1, u_2)$ to the point. Find the largest $r$ for which
        the score cannot become negative, under each of two kinds of noise.

        - `square`: $|u_1| \le r$ and $|u_2| \le r$, as when both measurements are rounded.
        - `ellipse`: $(u_1/a_1)^2 + (u_2/a_2)^2 \le r^2$, where $a_1, a_2 > 0$ say how unreliable
          each measurement is.

        Give both in terms of $s$, $w_1$, $w_2$, $a_1$ and $a_2$.
    """,
    hints=(
        "The noise changes the score by $w_1 u_1 + w_2 u_2$. How negative can that be?",
        "In the square, choose each $u_i$ on its own. In the ellipse, substitute $u_i = a_i v_i$: "
        "then $v$ ranges over a disc, and you know the answer for a disc.",
    ),
    cases=_noise_symbols,
    arguments=("w1", "w2", "s", "a1", "a2"),
    returns=("square", "ellipse"),
    parts=(Part("square", 2, _check_square), Part("ellipse", 3, _check_ellipse)),
)
