"""Another way to bound the complexity of scores with an intercept."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _budgets() -> Iterator[Given]:
    B, R, a, c = sp.symbols("B R a c", positive=True)
    yield Given(B=B, R=R, a=a, c=c, N=sp.Symbol("N", integer=True, positive=True))


def _check_bound(answer: Answer, given: Given) -> None:
    B, R, a, c, N = given.B, given.R, given.a, given.c, given.N
    radius = sp.sqrt(R**2 + c**2)
    answer["bound"].expect(
        sp.sqrt(B**2 + a**2 / c**2) * radius / sp.sqrt(N),
        "Find the greatest lengths of the longer weight vector and of the longer points.",
        slips=[
            (
                sp.sqrt(B**2 + a**2) * radius / sp.sqrt(N),
                "The new feature is c, so its weight must be b/c for the score to stay the same.",
            ),
            (
                (B + a / c) * (R + c) / sp.sqrt(N),
                "The new coordinate is at right angles to the others, so squared lengths add.",
            ),
        ],
    )


def _check_best_constant(answer: Answer, given: Given) -> None:
    square = given.a * given.R / given.B
    answer["best"].expect(
        sp.sqrt(square),
        "Multiply out the square of the bound, and minimise the two terms that contain c.",
        slips=[(square, "This is c².")],
    )


def _check_least_bound(answer: Answer, given: Given) -> None:
    least = (given.B * given.R + given.a) / sp.sqrt(given.N)
    answer["least"].expect(
        least,
        "Put the best c into the square of the bound. The numerator is then a perfect square.",
        slips=[(least**2, "This is the square of the bound.")],
    )


EXERCISE = Exercise(
    name="intercept_as_a_feature",
    title="The intercept as one more feature",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.HARD,
    statement=r"""
        Take the scores $w^{\mathsf{T}} z + b$ with $\|w\| \le B$ and $|b| \le a$, on $N$ points
        with $\|z_n\| \le R$. A common way to remove the intercept is to give every point one more
        feature, equal to a constant $c > 0$. Apply the chapter's $BR/\sqrt{N}$ to the longer
        vectors, and give the resulting `bound` on the Rademacher complexity. Then find the `best`
        value of $c$, and the `least` bound, which it gives. Write them in terms of $B$, $R$, $a$,
        $c$ and $N$. Does this beat the chapter's treatment of the intercept?
    """,
    hints=(
        "Which weight must the new feature have, if the score is to stay the same?",
        "The square of the bound has one term in $c^2$ and one in $1/c^2$. Their product is fixed, "
        "so their sum is least when they are equal.",
    ),
    cases=_budgets,
    arguments=("B", "R", "a", "c", "N"),
    returns=("bound", "best", "least"),
    parts=(
        Part("bound", 2, _check_bound),
        Part("best", 2, _check_best_constant),
        Part("least", 1, _check_least_bound),
    ),
)
