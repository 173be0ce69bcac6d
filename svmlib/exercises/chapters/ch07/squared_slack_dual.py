"""Paying for the square."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _multiplier_and_penalty() -> Iterator[Given]:
    alpha, C = sp.symbols("alpha C", positive=True)
    yield Given(alpha=alpha, C=C)


def _check_slack(answer: Answer, given: Given) -> None:
    answer["slack"].expect(
        given.alpha / (2 * given.C),
        "The Lagrangian's derivative in ξₙ is not zero at this slack.",
        slips=[
            (given.alpha / given.C, "Differentiating a square brings down a factor."),
            (-given.alpha / (2 * given.C), "Check the sign of ξₙ in the constraint's term."),
        ],
    )


def _check_term(answer: Answer, given: Given) -> None:
    size = given.alpha**2 / (4 * given.C)
    answer["term"].expect(
        -size,
        "Put your slack back into the terms of the Lagrangian that contain ξₙ.",
        slips=[
            (size, "The slack occurs in two terms: its penalty, and its constraint."),
            (-2 * size, "The penalty Cξₙ² does not vanish."),
        ],
    )


def _check_diagonal(answer: Answer, given: Given) -> None:
    answer["diagonal"].expect(
        1 / (2 * given.C),
        "Compare your term with the one for m = n in the dual's double sum.",
        slips=[(1 / (4 * given.C), "The double sum already has a factor ½ in front.")],
        at=[given.alpha],
    )


EXERCISE = Exercise(
    name="squared_slack_dual",
    title="Paying for the square",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        Change the penalty on slack to $C \sum_n \xi_n^2$. Keep the constraints
        $y_n f(x_n) \ge 1 - \xi_n$, with multipliers $\alpha_n$, and drop $\xi_n \ge 0$, since a
        negative slack now earns no refund. Derive the dual. With `alpha` standing for $\alpha_n$,
        give these in terms of it and $C$:

        - `slack`, the $\xi_n$ that minimises the Lagrangian;
        - `term`, what point $n$ then adds to the hard-margin dual objective;
        - `diagonal`, the amount to add to each $K(x_n, x_n)$ so that the hard-margin dual with the
          altered Gram matrix is exactly the new dual.
    """,
    hints=(
        r"Write down the Lagrangian, and collect the terms that contain $\xi_n$. The rest is the "
        "hard margin's.",
        r"They form a parabola in $\xi_n$. Find its lowest point and its value there. Then recall "
        r"that $K(x_n, x_n)$ enters the dual multiplied by $-\tfrac12 \alpha_n^2$.",
    ),
    cases=_multiplier_and_penalty,
    arguments=("alpha", "C"),
    returns=("slack", "term", "diagonal"),
    parts=(
        Part("slack", 1, _check_slack),
        Part("term", 2, _check_term),
        Part("diagonal", 1, _check_diagonal),
    ),
)
