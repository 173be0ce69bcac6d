"""XOR with four bumps."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _square_symbols() -> Iterator[Given]:
    gamma = sp.Symbol("gamma", positive=True)
    x1, x2 = sp.symbols("x1 x2", real=True)
    yield Given(gamma=gamma, x1=x1, x2=x2, k=sp.exp(-4 * gamma))


def _check_multiplier(answer: Answer, given: Given) -> None:
    k = given.k
    answer["alpha"].expect(
        1 / (1 - k) ** 2,
        "With this multiplier the corners do not lie on their margins.",
        slips=[
            (1 / (1 - 2 * k), "The opposite corner has a bump too."),
            (1 / (1 + k) ** 2, "The two neighbouring corners have the other label."),
            (1 / (1 - k**2), "Check which corners share a label."),
        ],
    )


def _check_score(answer: Answer, given: Given) -> None:
    def odd_part(x: sp.Symbol) -> sp.Expr:
        return sp.exp(-given.gamma * (x - 1) ** 2) - sp.exp(-given.gamma * (x + 1) ** 2)

    bumps = -odd_part(given.x1) * odd_part(given.x2)
    score = bumps / (1 - given.k) ** 2
    answer["score"].expect(
        score,
        "The score is one bump for each corner, times its multiplier and its label, plus b.",
        slips=[
            (-score, "The signs are reversed: the corner (1, 1) is negative."),
            (bumps, "Each bump's height is its multiplier, which is not 1."),
        ],
    )


EXERCISE = Exercise(
    name="gaussian_xor",
    title="XOR with four bumps",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        The corners $(1, -1)$ and $(-1, 1)$ are positive, and $(1, 1)$ and $(-1, -1)$ are negative.
        Solve the hard-margin SVM with the Gaussian kernel, for any $\gamma > 0$. All four
        multipliers are equal. Give their value (`alpha`), and the `score` $f(x)$ at the point
        with coordinates `x1` and `x2`, in terms of these and $\gamma$.
    """,
    hints=(
        "Each corner has two neighbours and one opposite. How far off are they, and with which "
        "labels?",
        "Write the score at a positive corner and at a negative one, in terms of the common "
        "multiplier and $b$. Setting them to $+1$ and $-1$ gives two linear equations.",
    ),
    cases=_square_symbols,
    arguments=("gamma", "x1", "x2"),
    returns=("alpha", "score"),
    parts=(Part("alpha", 2, _check_multiplier), Part("score", 2, _check_score)),
)
