"""Back to raw units."""

from collections.abc import Iterator

import sympy as sp

from svmlib.exercises.authoring import Answer, Difficulty, Exercise, Given, Kind, Part


def _scaler_symbols() -> Iterator[Given]:
    w, mu = sp.symbols("w1 w2", real=True), sp.symbols("mu1 mu2", real=True)
    sigma, gamma = sp.symbols("sigma1 sigma2", positive=True), sp.Symbol("gamma", positive=True)
    b = sp.Symbol("b", real=True)
    yield Given(w=w, b=b, gamma=gamma, mu=mu, sigma=sigma, everything=[*w, b, gamma, *mu, *sigma])


def _check_weights(answer: Answer, given: Given) -> None:
    columns = list(zip(given.w, given.sigma, strict=True))
    answer["weights"].expect(
        [w / sigma for w, sigma in columns],
        "Substitute the scaler into the score, and read off the coefficient of each raw input.",
        slips=[([w * sigma for w, sigma in columns], "A widely spread column needs less weight.")],
        at=given.everything,
    )


def _check_intercept(answer: Answer, given: Given) -> None:
    w, mu = sp.Matrix(given.w), sp.Matrix(given.mu)
    shift = w.dot(sp.diag(*given.sigma).solve(mu))
    answer["intercept"].expect(
        given.b - shift,
        "The raw point (μ₁, μ₂) must still get the score b.",
        slips=[
            (given.b, "Subtracting the means moves the intercept."),
            (given.b - w.dot(mu), "The means are divided by the deviations too."),
        ],
        at=given.everything,
    )


def _check_gammas(answer: Answer, given: Given) -> None:
    answer["gammas"].expect(
        [given.gamma / sigma**2 for sigma in given.sigma],
        "Write the difference of two standardised inputs in terms of the raw ones.",
        slips=[([given.gamma / s for s in given.sigma], "The kernel squares each difference.")],
        at=given.everything,
    )


EXERCISE = Exercise(
    name="back_to_raw_units",
    title="Back to raw units",
    kind=Kind.DERIVATION,
    difficulty=Difficulty.WARM_UP,
    statement=r"""
        A pipeline turns each of two raw coordinates into $u_i = ([x]_i - \mu_i) / \sigma_i$.

        A linear SVM after the scaler scores $w_1 u_1 + w_2 u_2 + b$. Find the two `weights` and
        the `intercept` that give the same score straight from the raw inputs.

        A Gaussian kernel after the scaler is $\exp(-\gamma \|u - u'\|^2)$. On the raw inputs it
        equals $\exp(-\gamma_1 ([x]_1 - [x']_1)^2 - \gamma_2 ([x]_2 - [x']_2)^2)$. Find the two
        `gammas`.
    """,
    hints=(
        "Put the formula for $u_i$ into the score, and into the kernel.",
        "In the score, collect the terms in $[x]_1$, in $[x]_2$ and in neither. In the kernel, see "
        r"what is left of $\mu_i$ in $u_i - u_i'$.",
    ),
    cases=_scaler_symbols,
    arguments=("w", "b", "gamma", "mu", "sigma"),
    returns=("weights", "intercept", "gammas"),
    parts=(
        Part("weights", 1, _check_weights),
        Part("intercept", 1, _check_intercept),
        Part("gammas", 1, _check_gammas),
    ),
)
