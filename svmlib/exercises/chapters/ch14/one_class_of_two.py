"""One island or two?"""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _share_and_similarity() -> Iterator[Given]:
    nu, t = sp.symbols("nu t", positive=True)
    yield Given(nu=nu, t=t)


def _check_level(answer: Answer, given: Given) -> None:
    answer["level"].expect(
        given.nu * (1 + given.t),
        "Both points are free support vectors, so each lies on the boundary.",
        slips=[((1 + given.t) / 2, "The multipliers add up to νN, not to 1.")],
    )


def _check_middle(answer: Answer, given: Given) -> None:
    nu, t = given.nu, given.t
    answer["middle"].expect(
        nu * (2 * t ** sp.Rational(1, 4) - 1 - t),
        "Add the two bumps at the midpoint, and subtract the level.",
        slips=[(nu * (2 * sp.sqrt(t) - 1 - t), "The kernel's exponent has the squared distance.")],
    )


def _check_radius(answer: Answer, given: Given) -> None:
    answer["S"].expect(
        (1 - given.t) / 2,
        "The centre is the average of the two feature vectors, and both lie on the surface.",
        slips=[(2 - 2 * given.t, "This is the squared diameter.")],
        at=[given.nu],
    )


EXERCISE = Exercise(
    name="one_class_of_two",
    title="One island or two?",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.HARD,
    statement=r"""
        Train a one-class SVM with the Gaussian kernel and $\nu < 1$ on just two distinct points,
        with $K(x_1, x_2) = t$. Give these in terms of $\nu$ and $t$:

        - `level`, the optimal $\hat\rho$;
        - `middle`, the score $f$ at the input halfway between $x_1$ and $x_2$;
        - `S`, the squared radius of the equivalent ball in feature space.

        For which $t$ does the region fall into two pieces?
    """,
    hints=(
        "The dual is symmetric in the two multipliers, and their sum is fixed.",
        r"Write $t = \exp(-\gamma \|x_1 - x_2\|^2)$. What does halving the distance do to it?",
    ),
    cases=_share_and_similarity,
    arguments=("nu", "t"),
    returns=("level", "middle", "S"),
    parts=(
        Part("level", 1, _check_level),
        Part("middle", 2, _check_middle),
        Part("S", 1, _check_radius),
    ),
)
