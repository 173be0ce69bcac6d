"""How long it takes to be told that there is no answer: `python -m benchmarks.refusals`."""

import math
import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.contenders import cores
from benchmarks.speed import duration, table
from svmlib import (
    ConvergenceError,
    Gaussian,
    Polynomial,
    solve,
    solve_nu,
    solve_nu_regression,
    solve_regression,
)

SIZES = (300, 1000, 3000, 6000, 20_000)
# The classes overlap, in three columns.
CALLS: dict[str, Callable[[Any, Any], Any]] = {
    "Hard margin, linear": lambda X, y: solve(X, y, C=math.inf),
    "Hard margin, cubic": lambda X, y: solve(X, y, Polynomial(3), math.inf),
    "Hard margin, Gaussian": lambda X, y: solve(X, y, Gaussian(0.01), math.inf),
    "Cubic kernel on timestamps": lambda X, y: solve(1.7e9 + 1e3 * X, y, Polynomial(3)),
    "Gaussian, C = 3·10¹⁰": lambda X, y: solve(X, y, Gaussian(0.3), 3e10),
    "Gaussian, C = 10¹¹": lambda X, y: solve(X, y, Gaussian(0.3), 1e11),
    "Gaussian, C = 10¹⁵": lambda X, y: solve(X, y, Gaussian(0.1), 1e15),
    "Gaussian regression, C = 10¹³": lambda X, y: solve_regression(X, y, Gaussian(0.3), 1e13),
    "The same with ν = 0.5": lambda X, y: solve_nu_regression(X, y, Gaussian(0.3), 1e13),
    "Gaussian, ν = 0.01": lambda X, y: solve_nu(X, y, Gaussian(0.1), 0.01),
}


def wait(call: Callable[[Any, Any], Any], rows: int) -> str:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 3))
    y = 1.0 * (X[:, 0] * X[:, 1] + X[:, 0] + 0.7 * rng.normal(size=rows) > 0)
    start = time.process_time()
    try:
        call(X, y)
    except (ConvergenceError, ValueError):
        return duration(time.process_time() - start)
    return "solved"


def main() -> None:
    os.environ["SVMLIB_SMALL_FITS"] = "compiled"
    for rows in SIZES:  # loads the compiled code
        wait(lambda X, y: solve(X, y, Gaussian(), tol=1e-9), rows)
    with cores(1):
        lines = [[name, *(wait(call, rows) for rows in SIZES)] for name, call in CALLS.items()]
    print(table(["Refusal", *(f"{rows:,} rows" for rows in SIZES)], lines))


if __name__ == "__main__":
    main()
