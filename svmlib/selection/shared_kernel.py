"""Every fold and every C for one kernel, from one set of kernel values.

A held-out row is a row whose multiplier is pinned at zero, so all the fits are the same problem
with different upper bounds. On a large data set they share one solver and its cache, each starts
from a neighbour's answer, and one pass over the kernel matrix certifies many of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from svmlib.arrays import Vector
from svmlib.certificate import examine, judge
from svmlib.formulations.classification import solve_problem
from svmlib.inputs import as_number
from svmlib.kernels import Gaussian
from svmlib.kernels.models import Expansion
from svmlib.problem import Problem, upper_bounds

if TYPE_CHECKING:
    from svmlib.solvers.fast_smo import FastSolver

Fit = tuple[Vector, Vector]  # α and the score of every row

CERTIFIED_TOGETHER = 32
NEAR_MISS = 5  # a violation of up to so many times tol is put down to float32
# With a smaller share of its support vectors at their bound, a fit hardly depends on C.
FEW_BOUNDED = 0.1


def fit_all(
    problem: Problem, weights: Sequence[Vector], Cs: Sequence[float], tol: float
) -> list[list[Fit]]:
    """α and the score of every row, for each C (outer) and each vector of row weights (inner)."""
    rising = sorted(set(Cs))
    cells = (_weighted(problem, C, weight) for C in rising for weight in weights)
    if problem.sample.is_large and type(problem.kernel) is Gaussian and as_number(tol, "tol") < 1:
        from svmlib.solvers.fast_smo import FastSolver

        solver = FastSolver(problem.sample, shared=True)
        answers = _warm_started(solver, cells, len(weights), len(rising), tol)
        fits = _certified(solver, float(problem.kernel.gamma), answers, tol)
    else:
        fits = (_alone(cell, tol) for cell in cells)
    by_C = {C: list(islice(fits, len(weights))) for C in rising}
    return [by_C[C] for C in Cs]


def _weighted(problem: Problem, C: float, weight: Vector) -> Problem:
    return replace(problem, C=C, upper=upper_bounds(C, weight))


def _alone(cell: Problem, tol: float) -> Fit:
    solution = solve_problem(cell, tol=tol)
    return solution.alpha, solution.scores


def _warm_started(
    solver: "FastSolver", cells: Iterator[Problem], folds: int, Cs: int, tol: float
) -> Iterator[tuple[Problem, Vector]]:
    """Each cell with its α, from that of the same fold at the last C or of the first fold."""
    latest: list[Any] = [None] * folds
    depends_on_C = [True] * folds
    for number, cell in enumerate(cells):
        fold = number % folds
        near = latest[0 if depends_on_C[fold] else fold]
        start = near and _made_feasible(cell, abs(near.beta))
        alpha = solver.solve(cell, tol * 0.9, start, near=near)
        if fold == 0 or Cs > 1:  # leave-one-out has thousands of folds, and needs only the first
            latest[fold] = solver.state
        bounded = (alpha == cell.upper)[alpha > 0]
        depends_on_C[fold] = bounded.sum() > FEW_BOUNDED * len(bounded)
        yield cell, alpha


def _made_feasible(cell: Problem, alpha: Vector) -> Vector:
    """α cut down to the cell's bounds, and then on the heavier class until Σ yₙαₙ = 0."""
    alpha = np.minimum(alpha, cell.upper)
    surplus = alpha @ cell.y
    if abs(surplus) <= 1e-13 * alpha.sum():
        return alpha
    heavy = np.flatnonzero(alpha * cell.y * surplus > 0)
    heavy = heavy[np.argsort(alpha[heavy], kind="stable")]
    left = np.cumsum(alpha[heavy]) - abs(surplus)
    alpha[heavy] = np.where(left > 1e-12 * abs(surplus), np.minimum(left, alpha[heavy]), 0)
    return alpha


def _certified(
    solver: "FastSolver", gamma: float, answers: Iterator[tuple[Problem, Vector]], tol: float
) -> Iterator[Fit]:
    """The answers that pass, at once or when refined. The rest go through `solve` alone."""
    from svmlib.kernels.compiled.bounded_sums import expansions
    from svmlib.kernels.compiled.values import CompiledKernel

    formula, sample = CompiledKernel(gaussian=True, gamma=gamma), solver.sample
    while group := list(islice(answers, CERTIFIED_TOGETHER)):
        betas = np.array([alpha * cell.y for cell, alpha in group])
        sums, bounds = expansions(formula, sample.X, betas)
        for (cell, alpha), beta, values, errors in zip(group, betas, sums, bounds, strict=True):
            model = Expansion(sample.kernel, sample.X, np.arange(len(sample)), beta)
            found = judge(cell, alpha, model, values, errors)
            if not found.certificate.holds(tol) and found.certificate.holds(NEAR_MISS * tol):
                found = examine(cell, solver.refine(cell, tol * 0.9, alpha, values), tol=tol)
            passed = found.certificate.holds(tol)
            yield (found.alpha, found.values + found.intercepts[0]) if passed else _alone(cell, tol)
