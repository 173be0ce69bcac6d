"""Where balance comes from."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import sympy as sp

from svmlib.exercises.authoring import (
    Answer,
    Difficulty,
    Exercise,
    Given,
    Kind,
    Part,
    sample_points,
)


def _three_symbolic_points() -> Iterator[Given]:
    x, y = sp.symbols("x1:4", real=True), sp.symbols("y1:4", real=True)
    alpha, mu = sp.symbols("alpha1:4", nonnegative=True), sp.Symbol("mu", positive=True)
    # The labels are tried at ±1 only, so that an answer may use yₙ² = 1.
    labellings = [dict(zip(y, signs, strict=True)) for signs in product((1, -1), repeat=3)]
    points: list[dict[Any, Any]] = [
        values | labellings[k % 8] for k, values in enumerate(sample_points([*x, *alpha, mu]))
    ]
    yield Given(
        x=x,
        y=y,
        alpha=alpha,
        mu=mu,
        points=points,
        imbalance=sum(a * label for a, label in zip(alpha, y, strict=True)),
        w=sum(a * label * point for a, label, point in zip(alpha, y, x, strict=True)),
    )


def _check_charged_intercept(answer: Answer, given: Given) -> None:
    b = given.imbalance / given.mu
    answer["b"].expect(
        b,
        "At this b, the derivative of the Lagrangian in b is not zero.",
        slips=[
            (-b, "The sign is wrong. Each multiplier multiplies the shortfall 1 − yₙ(wxₙ + b)."),
            (given.imbalance, "The charge μ is missing."),
        ],
        at=given.points,
    )


def _check_charged_dual(answer: Answer, given: Given) -> None:
    usual, extra = sum(given.alpha) - given.w**2 / 2, given.imbalance**2 / (2 * given.mu)
    answer["dual"].expect(
        usual - extra,
        "This is not the value of the Lagrangian at the best w and b.",
        slips=[
            (usual, "This is the chapter's dual. Nothing forces balance now, so b leaves a term."),
            (usual + extra, "The intercept appears in the shortfalls as well as in the objective."),
            (extra - usual, "This is −D, which a solver would minimise."),
            (
                usual - extra - sum(given.alpha),
                "Each multiplier also multiplies the 1 in its shortfall.",
            ),
        ],
        at=given.points,
    )


EXERCISE = Exercise(
    name="dual_with_a_charged_bias",
    title="Where balance comes from",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.HARD,
    statement=r"""
        Suppose that we charge for the intercept too, at a rate $\mu > 0$. For three points in one
        dimension, the problem is to minimise $\tfrac12 w^2 + \tfrac12 \mu b^2$ subject to
        $y_n(w x_n + b) \ge 1$. Give each constraint a multiplier $\alpha_n \ge 0$, as in the
        chapter, and minimise the Lagrangian over $w$ and $b$. Give the minimising `b`, and the
        minimum itself, the `dual` objective $D(\alpha)$, in terms of $\mu$ and the three $x_n$,
        $y_n$ and $\alpha_n$. What happens to $D$ as $\mu$ falls to zero?
    """,
    hints=(
        "The Lagrangian is now a parabola in $b$, where the chapter's was a straight line.",
        r"Set both derivatives to zero and substitute. Do not assume that $\sum_n \alpha_n y_n$ "
        "is zero. The terms in $b$ combine just as those in $w$ do.",
    ),
    cases=_three_symbolic_points,
    arguments=("x", "y", "alpha", "mu"),
    returns=("b", "dual"),
    parts=(Part("b", 2, _check_charged_intercept), Part("dual", 3, _check_charged_dual)),
)
