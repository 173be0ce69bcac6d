"""When too low is worse than too high."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _penalties() -> Iterator[Given]:
    A, B = sp.symbols("A B", positive=True)
    yield Given(A=A, B=B)


def _check_box(answer: Answer, given: Given) -> None:
    swapped = "A point above the tube has a positive coefficient."
    answer["high"].expect(given.A, "Set the derivative in ξₙ to zero.", slips=[(given.B, swapped)])
    answer["low"].expect(
        -given.B,
        "Set the derivative in ξₙ* to zero.",
        slips=[(given.B, "αₙ* enters βₙ with a minus sign."), (-given.A, swapped)],
    )


def _check_share(answer: Answer, given: Given) -> None:
    A, B = given.A, given.B
    answer["share"].expect(
        B / (A + B),
        "Give the points above the tube their coefficient, and the rest the lowest one allowed.",
        slips=[
            (A / (A + B), "The more it costs to lie above the tube, the fewer points should."),
            (B / A, "This compares the points above with the rest, not with all N."),
        ],
    )


EXERCISE = Exercise(
    name="tilted_loss",
    title="When too low is worse than too high",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.HARD,
    statement=r"""
        A baker who predicts too little demand loses more than one who predicts too much. So replace
        the penalty on slack by $A \sum_n \xi_n + B \sum_n \xi_n^*$, with $A$ and $B$ positive, and
        derive the dual. Give these in terms of $A$ and $B$:

        - `low` and `high`, the ends of the box for $\beta_n$;
        - `share`, the bound that balance then puts on the fraction of the points that can lie
          strictly above the tube at an optimum.
    """,
    hints=(
        "Only the two gradients in the slacks change.",
        r"Suppose that $k$ of the $N$ points lie strictly above the tube. Complementary slackness "
        r"fixes their coefficients, and the other $N - k$ have to cancel them.",
    ),
    cases=_penalties,
    arguments=("A", "B"),
    returns=("low", "high", "share"),
    parts=(Part("box", 2, _check_box), Part("share", 2, _check_share)),
)
