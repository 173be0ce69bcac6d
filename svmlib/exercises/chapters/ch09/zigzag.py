"""Why SMO zigzags."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _triangle_symbols() -> Iterator[Given]:
    s, eta_j, eta_k = sp.symbols("s eta_j eta_k", positive=True)
    c = sp.Symbol("c", real=True)
    yield Given(s=s, eta_j=eta_j, eta_k=eta_k, c=c, everything=[s, eta_j, eta_k, c])


def _check_slope(answer: Answer, given: Given) -> None:
    slope = -given.s * given.c / given.eta_k
    answer["slope"].expect(
        slope,
        "Follow bᵢ and bⱼ through the step. Their difference was zero before it.",
        slips=[
            (-slope, "Check the sign: bₙ is yₙ minus wᵀzₙ."),
            (-given.s * given.c, "The step's length is the slope over the curvature."),
        ],
        at=given.everything,
    )


def _check_ratio(answer: Answer, given: Given) -> None:
    ratio = given.c**2 / (given.eta_j * given.eta_k)
    answer["ratio"].expect(
        ratio,
        "Each gain is that of an unclipped step, with its own pair's slope and curvature.",
        slips=[
            (given.c**2 / given.eta_k**2, "The two pairs have different curvatures."),
            (1 / ratio, "Divide the later gain by the earlier one."),
        ],
        at=given.everything,
    )


EXERCISE = Exercise(
    name="zigzag",
    title="Why SMO zigzags",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        Points $i$ and $j$ have just taken an unclipped step, so $b_i = b_j$. SMO next takes the
        best step for the pair $(i, k)$, whose slope is $b_i - b_k = s$. Nothing is clipped. Let
        `eta_j` and `eta_k` stand for the curvatures

        $$\kappa_j = \|z_i - z_j\|^2, \quad \kappa_k = \|z_i - z_k\|^2,$$

        and let $c = (z_i - z_j)^{\mathsf{T}} (z_i - z_k)$. Find the new `slope` $b_i - b_j$ of the
        first pair. Suppose that SMO then returns to that pair, and takes its best step in whichever
        direction gains. Find also the `ratio` of this gain to the gain of the step on $(i, k)$.
        Give both in terms of $s$, $c$ and the curvatures.
    """,
    hints=(
        r"The step on $(i, k)$ adds a multiple of $z_i - z_k$ to $w$.",
        r"The slope is $b_i - b_j = y_i - y_j - w^{\mathsf{T}} (z_i - z_j)$, so see how it changes "
        r"with $w$. An unclipped step gains the squared slope over twice the curvature.",
    ),
    cases=_triangle_symbols,
    arguments=("s", "eta_j", "eta_k", "c"),
    returns=("slope", "ratio"),
    parts=(Part("slope", 2, _check_slope), Part("ratio", 2, _check_ratio)),
)
