"""The primal for any two points."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _two_points() -> Iterator[Given]:
    p1, p2, q1, q2 = sp.symbols("p1 p2 q1 q2", real=True)
    yield Given(p1=p1, p2=p2, q1=q1, q2=q2, p=sp.Matrix([p1, p2]), q=sp.Matrix([q1, q2]))


def _check_two_point_weights(answer: Answer, given: Given) -> None:
    step = given.p - given.q
    w = 2 * step / step.dot(step)
    answer["w"].expect(
        w,
        "The weights must be the shortest that raise the score from −1 at q to +1 at p.",
        slips=[
            (-w, "The weights must point towards the positive point."),
            (w / 2, "From q to p the score must climb from −1 to +1. Yours climbs half as far."),
            *(
                (scale * step, "The direction is right, but the functional margins are not 1.")
                for scale in (1, 1 / step.norm(), 2 / step.norm())
            ),
        ],
    )


def _check_two_point_intercept(answer: Answer, given: Given) -> None:
    p, q = given.p, given.q
    b = (q.dot(q) - p.dot(p)) / (p - q).dot(p - q)
    answer["b"].expect(
        b,
        "With the optimal weights, this b does not give p the score +1 and q the score −1.",
        slips=[
            (-b, "The sign is wrong: the midpoint of p and q must score zero."),
            (b - 1, "This puts the boundary through p, which should score +1."),
        ],
    )


EXERCISE = Exercise(
    name="two_point_machine",
    title="The primal for any two points",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        The training set is one positive point $p = (p_1, p_2)$ and one negative point
        $q = (q_1, q_2)$, with $p \ne q$. Solve the primal: minimise $\tfrac12 w^{\mathsf{T}} w$
        while both functional margins are at least 1. Give the two entries of `w`, and `b`, in terms
        of the four coordinates.
    """,
    hints=(
        "Add the two constraints. What does the sum demand of $w$?",
        r"Only the part of $w$ along $p - q$ helps to meet that demand, so put $w = t(p - q)$ and "
        "find the smallest $t$. Then make either constraint active.",
    ),
    cases=_two_points,
    arguments=("p1", "p2", "q1", "q2"),
    returns=("w", "b"),
    parts=(Part("w", 2, _check_two_point_weights), Part("b", 1, _check_two_point_intercept)),
)
