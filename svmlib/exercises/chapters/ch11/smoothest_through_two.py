"""The smoothest function through two points."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _symbols() -> Iterator[Given]:
    p, q = sp.symbols("p q", real=True)
    k = sp.Symbol("k", positive=True)
    points = [{p: 1.3, q: -0.4, k: 0.35}, {p: -2.1, q: 0.9, k: 0.8}, {p: 0.6, q: 1.7, k: 0.55}]
    gram, values = sp.Matrix([[1, k], [k, 1]]), sp.Matrix([p, q])
    yield Given(p=p, q=q, k=k, at=points, beta=gram.solve(values), values=values)


def _check_square(answer: Answer, given: Given) -> None:
    p, q, k = given.p, given.q, given.k
    answer["square"].expect(
        given.beta.dot(given.values),
        "Solve for the two coefficients, and then form βᵀKβ.",
        slips=[
            (p**2 + 2 * k * p * q + q**2, "p and q are the values, not the coefficients."),
            (given.beta.dot(given.beta), "This is βᵀβ, not βᵀKβ."),
        ],
        at=given.at,
    )


def _check_free_value(answer: Answer, given: Given) -> None:
    answer["best"].expect(
        given.k * given.p,
        "The squared norm is a parabola in q. Find its lowest point.",
        slips=[(given.p, "Equal values need a second bump, which adds to the norm.")],
        at=given.at,
    )


EXERCISE = Exercise(
    name="smoothest_through_two",
    title="The smoothest function through two points",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        A Gaussian kernel gives $K(x_1, x_2) = k$, with $0 < k < 1$. Among all functions of its
        space with $g(x_1) = p$ and $g(x_2) = q$, find the least value of $\|g\|^2$ (`square`). Then
        find the $q$ that makes this least for a given $p$ (`best`). Give both in terms of $p$, $q$
        and $k$.
    """,
    hints=(
        "The representer theorem says that two bumps are enough.",
        r"Solve $K\beta = (p, q)$. The squared norm is then $\beta_1 p + \beta_2 q$. You can "
        "check `best` by asking for the smoothest function through the first point alone.",
    ),
    cases=_symbols,
    arguments=("p", "q", "k"),
    returns=("square", "best"),
    parts=(Part("square", 3, _check_square), Part("best", 1, _check_free_value)),
)
