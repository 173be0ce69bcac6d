"""A memoriser, found out."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _class_sizes() -> Iterator[Given]:
    p, q = sp.symbols("p q", positive=True, integer=True)
    sizes = [{p: few + lead, q: few} for few in (2, 3, 7, 20) for lead in (2, 3, 6, 31)]
    yield Given(p=p, q=q, sizes=sizes)


def _check_scores(answer: Answer, given: Given) -> None:
    p, q = given.p, given.q
    for name, label in (("positive", 1), ("negative", -1)):
        score = (p - q - label) / (p + q - 1)
        answer[name].expect(
            score,
            "No bump reaches the point that was left out. What remains of its score?",
            slips=[
                ((p - q) / (p + q), "This is the intercept on all the points, with none left out."),
                ((p - q - label) / (p + q), "The smaller problem has fewer than p + q points."),
                (-score, "The sign is reversed. Give the score itself, without any label."),
            ],
            at=given.sizes,
        )


def _check_error(answer: Answer, given: Given) -> None:
    total = given.p + given.q
    answer["error"].expect(
        given.q / total,
        "Compare the sign of each of the two scores with the label of the point left out.",
        slips=[
            (1, "Every point is a support vector, but that gives only an upper bound."),
            (given.p / total, "This is the share of the points that are classified correctly."),
        ],
        at=given.sizes,
    )


EXERCISE = Exercise(
    name="leaving_out_a_spike",
    title="A memoriser, found out",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        There are $p$ positive and $q$ negative points, with $q \ge 2$ and $p \ge q + 2$. Train a
        hard-margin SVM whose Gaussian kernel is so narrow that we may take it to be 0 between any
        two of the points. Its training error is zero. Now leave one point out, and train again.

        Give the score $f(x_n)$ of the point left out if it is `positive`, its score if it is
        `negative`, and the leave-one-out `error`, in terms of $p$ and $q$.
    """,
    hints=(
        "Chapter 6 solved the SVM whose Gram matrix is the identity. What did it give to a point "
        "outside the training set?",
        r"The point's score is the intercept of the smaller problem. Find that from "
        r"$\alpha_n = 1 - y_n b$ and the balance, with one class a point short.",
    ),
    cases=_class_sizes,
    arguments=("p", "q"),
    returns=("positive", "negative", "error"),
    parts=(Part("scores", 2, _check_scores), Part("error", 1, _check_error)),
)
