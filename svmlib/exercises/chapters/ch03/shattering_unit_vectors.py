"""How tight is the bound?"""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _class_sizes() -> Iterator[Given]:
    N, k = sp.symbols("N k", integer=True, positive=True)
    yield Given(N=N, k=k)


def _check_split_margin(answer: Answer, given: Given) -> None:
    N, k = given.N, given.k
    apart = sp.sqrt(1 / k + 1 / (N - k))
    answer["margin"].expect(
        apart / 2,
        "Try your formula on N = 2 and k = 1, which you can draw, and then on N = 3.",
        slips=[
            (apart, "This is the distance between the means. The whole band must fit into it."),
            (apart**2 / 4, "This is the square of the margin."),
            (1 / sp.sqrt(N), "This is the margin of w = y and b = 0. Unequal classes allow more."),
        ],
        at=[{"N": size, "k": count} for size in range(2, 12) for count in range(1, size)],
    )


def _check_shattering_margin(answer: Answer, given: Given) -> None:
    N = given.N
    answer["shattered"].expect(
        1 / sp.sqrt(N),
        "Every labelling must survive, so the narrowest of their best margins decides.",
        slips=[
            (sp.sqrt(N / (N - 1)) / 2, "One point against the rest is the easiest labelling."),
            (2 / sp.sqrt(N), "This is the band's full width; the margin is half of it."),
        ],
        at=[{"N": size} for size in range(2, 30, 2)],
    )


EXERCISE = Exercise(
    name="shattering_unit_vectors",
    title="How tight is the bound?",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.HARD,
    statement=r"""
        Take the $N$ unit vectors along the axes of $N$ dimensions, so that $R = 1$. Label $k$ of
        them positive and the others negative, where $0 < k < N$. Find the best `margin`, as an
        expression in $N$ and $k$. Then suppose that $N$ is even, and find the
        largest $\rho$ at which the points are `shattered`, as an expression in $N$ alone. Compare
        $N$ with the margin bound at that $\rho$.
    """,
    hints=(
        "Step 1 of the chapter's proof says that the margin is at most half the distance between "
        "the two classes' means. Can it be reached here?",
        "Write out the difference of the means, and use it as $w$. All the positive points then "
        "have one score, and all the negative points another. Which $k$ gives the least margin?",
    ),
    cases=_class_sizes,
    arguments=("N", "k"),
    returns=("margin", "shattered"),
    parts=(Part("margin", 3, _check_split_margin), Part("shattered", 2, _check_shattering_margin)),
)
