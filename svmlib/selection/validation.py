"""The cross-validation error of one model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Indices, Vector
from svmlib.formulations.classification import solve_problem
from svmlib.inputs import as_number
from svmlib.kernels import Kernel, Linear
from svmlib.problem import Problem
from svmlib.selection.folds import Folds
from svmlib.selection.shared_kernel import fit_all

MOST_LEAVE_ONE_OUT_ROWS = 5000


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """`error` is E_cv, the mean of `fold_errors`."""

    error: float
    fold_errors: Vector


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    """`error` is E_loocv, and `mistakes` are the rows that are misclassified when left out.

    `support` are the support vectors of the fit to all rows, and `bound` is their share, #SV/N,
    which `error` cannot exceed unless w = 0.
    """

    error: float
    bound: float
    mistakes: Indices
    support: Indices


def cross_validate(
    X: Any,
    y: ArrayLike,
    kernel: Kernel | None = None,
    C: float = 1.0,
    *,
    epsilon: float | None = None,
    cv: Any = 5,
    scaler: Any = None,
    sample_weight: ArrayLike | None = None,
    tol: float = 1e-3,
) -> CrossValidation:
    """The V-fold cross-validation error. The keywords are those of `grid_search`.

    With `epsilon` the model is a regression, and the error is the mean squared error.
    """
    C = as_number(C, "C", infinite=True)
    kernel = Linear() if kernel is None else kernel
    folds = Folds.cut(X, y, kernel, cv, scaler, sample_weight, epsilon)
    errors, _ = folds.scorer([C], folds.splits, tol)(kernel)
    return CrossValidation(float(errors.mean()), errors[0])


def leave_one_out(
    X: Any,
    y: ArrayLike,
    kernel: Kernel | None = None,
    C: float = 1.0,
    *,
    shortcut: bool = True,
    tol: float = 1e-3,
) -> LeaveOneOut:
    """The leave-one-out error of a two-class SVM, and the support vector bound on it.

    Leaving out a row with α = 0 changes nothing while a free support vector fixes b, so only the
    support vectors are then refitted. `shortcut=False` refits for every row regardless.
    """
    problem = Problem.check(X, y, kernel, C)
    N = len(problem)
    if N > MOST_LEAVE_ONE_OUT_ROWS:
        raise ValueError(
            f"leave_one_out has a limit of {MOST_LEAVE_ONE_OUT_ROWS:,} rows, and this problem has "
            f"{N:,}. Use cross_validate."
        )
    whole = solve_problem(problem, tol=tol)
    rows = whole.support if shortcut and len(whole.free) else np.arange(N)
    # The only row of its class is always missed: without it, there is one label to predict.
    alone = np.array([np.count_nonzero(problem.y == problem.y[n]) == 1 for n in rows], dtype=bool)
    refitted = rows[~alone]
    weights = [(np.arange(N) != n).astype(np.float64) for n in refitted]
    (fits,) = fit_all(problem, weights, [problem.C], tol)
    predicted = np.array([scores[n] > 0 for n, (_, scores) in zip(refitted, fits, strict=True)])
    mistakes = np.union1d(rows[alone], refitted[predicted != (problem.y[refitted] > 0)])
    return LeaveOneOut(len(mistakes) / N, len(whole.support) / N, mistakes, whole.support)
