"""A feature map for angles."""

import math
from collections.abc import Iterator

import numpy as np
import sympy as sp

from svmlib.exercises.authoring import (
    Answer,
    Difficulty,
    Exercise,
    Given,
    Kind,
    Part,
    Wrong,
    require,
)


def _angle_symbols() -> Iterator[Given]:
    yield Given(x=sp.Symbol("x", real=True), c=sp.Symbol("c", positive=True))


def _check_feature_map(answer: Answer, given: Given) -> None:
    features = answer.formulas()
    angles = np.array([-2.9, -1.7, -0.6, 0.2, 0.9, 1.4, 2.3, 4.1])
    cosines = np.cos(np.subtract.outer(angles, angles))
    for c in (0.3, 1.7, math.pi):
        Z = np.array([[each.at({"x": x, "c": c}) for each in features] for x in angles])
        gram, K = Z @ Z.T, (1 + c * cosines) ** 2
        allowed = answer.tolerance * K.max()
        if np.abs(gram - K).max() <= allowed:
            continue
        require(
            not np.allclose(gram, 1 + c * cosines), "This map gives the bracket, not its square."
        )
        require(
            np.ptp(gram - K) > allowed,
            "The inner product is off by a constant. Look at the constant feature.",
        )
        require(
            np.ptp(np.diag(gram)) <= allowed,
            "K(x, x) is the same for every x, but the length of your Φ(x) varies.",
        )
        raise Wrong("Φ(x)ᵀΦ(x′) is not K. A factor on a feature appears twice in the product.")


def _check_short_map(answer: Answer, given: Given) -> None:
    _check_feature_map(answer, given)
    require(len(answer.formulas()) <= 5, "The map is right, but five features are enough.")


EXERCISE = Exercise(
    name="features_of_an_angle",
    title="A feature map for angles",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.HARD,
    statement=r"""
        Let the input $x$ be an angle, such as the direction of the wind, so that $x$ and
        $x + 2\pi$ should count as the same. Show that, for $c > 0$,

        $$K(x, x') = \bigl(1 + c \cos(x - x')\bigr)^2$$

        is a kernel, by giving a feature map $\Phi(x)$: a list of real expressions in $x$ and $c$.
        Any map earns some points, and one with five features earns them all.
    """,
    hints=(
        r"$\cos(x - x') = \cos x \cos x' + \sin x \sin x'$ is already an inner product.",
        r"Multiply out the square, and use $\cos^2 t = (1 + \cos 2t)/2$. That leaves a constant "
        "and two cosines of differences. Give each side the root of each coefficient.",
    ),
    cases=_angle_symbols,
    arguments=("x", "c"),
    parts=(
        Part("a feature map", 3, _check_feature_map),
        Part("five features", 2, _check_short_map),
    ),
)
