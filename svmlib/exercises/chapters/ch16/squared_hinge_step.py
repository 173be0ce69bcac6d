"""A step for the squared hinge."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _symbols() -> Iterator[Given]:
    alpha, q, C = sp.symbols("alpha q C", positive=True)
    e = sp.Symbol("e", real=True)
    yield Given(alpha=alpha, e=e, q=q, C=C, slope=e - alpha / (2 * C), curvature=q + 1 / (2 * C))


def _check_step(answer: Answer, given: Given) -> None:
    answer["step"].expect(
        given.slope / given.curvature,
        "Write the change in D as a parabola in t, and find its summit.",
        slips=[
            (given.e / given.q, "This is the step for the ordinary hinge."),
            (given.e / given.curvature, "The new term changes the slope too."),
            (given.slope / given.q, "The new term changes the curvature too."),
        ],
    )


def _check_gain(answer: Answer, given: Given) -> None:
    gain = given.slope**2 / (2 * given.curvature)
    answer["gain"].expect(
        gain,
        "Put the best step into the parabola.",
        slips=[(2 * gain, "The term in t² takes back half of this.")],
    )


EXERCISE = Exercise(
    name="squared_hinge_step",
    title="A step for the squared hinge",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        By default `LinearSVC` squares each hinge loss. Its multipliers then have no upper bound,
        and its dual objective is the chapter's $D$ less $\sum_n \alpha_n^2 / (4C)$. A point has the
        multiplier `alpha`, the shortfall `e` and the squared length `q`. Ignoring the bound at
        zero, find the best amount to add to its multiplier (`step`), and the rise in the dual
        objective that results (`gain`), in terms of these three and $C$.
    """,
    hints=(
        r"Adding $t$ changes the chapter's $D$ by $te - \tfrac12 t^2 q$.",
        r"Subtract $((\alpha + t)^2 - \alpha^2)/(4C)$, and collect the terms in $t$ and in $t^2$.",
    ),
    cases=_symbols,
    arguments=("alpha", "e", "q", "C"),
    returns=("step", "gain"),
    parts=(Part("step", 2, _check_step), Part("gain", 2, _check_gain)),
)
