"""Two more losses."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _symbols() -> Iterator[Given]:
    eta, k = sp.symbols("eta k", positive=True)
    points = [{eta: 0.17, k: 3.1}, {eta: 0.62, k: 0.4}, {eta: 0.93, k: 7.3}]
    yield Given(eta=eta, k=k, at=points, log_odds=sp.log(eta / (1 - eta)))


def _check_exponential(answer: Answer, given: Given) -> None:
    answer["exponential"].expect(
        given.log_odds / 2,
        "The slope of η exp(−f) + (1 − η) exp(f) is not zero at this score.",
        slips=[
            (given.log_odds, "This is the logistic loss's answer. Here exp(f) occurs squared."),
            (-given.log_odds / 2, "The sign is reversed: a large η should give a positive score."),
        ],
        at=given.at,
    )


def _check_least(answer: Answer, given: Given) -> None:
    root = sp.sqrt(given.eta * (1 - given.eta))
    answer["least"].expect(
        2 * root,
        "Put the best score back into the expected exponential loss.",
        slips=[(root, "This is what one of the labels pays. Add the other's share.")],
        at=given.at,
    )


def _check_weighted(answer: Answer, given: Given) -> None:
    answer["weighted"].expect(
        given.log_odds + sp.log(given.k),
        "Multiply the positive label's term by k, and set the slope to zero again.",
        slips=[
            (given.log_odds - sp.log(given.k), "The weight is on the negative label here."),
            (given.k * given.log_odds, "The weight multiplies the odds, not their logarithm."),
        ],
        at=given.at,
    )


EXERCISE = Exercise(
    name="two_more_losses",
    title="Two more losses",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.STANDARD,
    statement=r"""
        At one input, the label is $+1$ with probability $\eta$, where $0 < \eta < 1$. Boosting uses
        the loss $\ell(t) = e^{-t}$. Find the score that it aims at (`exponential`), and the
        expected loss there (`least`). Then find the score that the logistic loss aims at when every
        positive point has the weight $k > 0$ (`weighted`). Give all three in terms of $\eta$ and
        $k$.
    """,
    hints=(
        r"Write down $\eta\,\ell(f) + (1 - \eta)\,\ell(-f)$, and set its derivative to zero.",
        r"With the weight, the slope is $-k\eta(1 - S(f)) + (1 - \eta)S(f)$, and "
        r"$S(f)/(1 - S(f)) = e^f$.",
    ),
    cases=_symbols,
    arguments=("eta", "k"),
    returns=("exponential", "least", "weighted"),
    parts=(
        Part("exponential", 2, _check_exponential),
        Part("least", 1, _check_least),
        Part("weighted", 2, _check_weighted),
    ),
)
