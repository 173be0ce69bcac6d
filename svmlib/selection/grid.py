"""Cross-validation over a grid of C and γ for the Gaussian kernel."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmlib.arrays import Matrix, Vector
from svmlib.inputs import as_number
from svmlib.kernels import Gaussian
from svmlib.selection.folds import Folds

QUIET_SECONDS = 3  # a shorter search shows no progress bar


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """The tables of a search, with a row for each C and a column for each γ.

    `fold_errors` has a third axis, the fold. `n_support` counts the support vectors of the fit to
    all rows. `n_support / N` bounds the leave-one-out error if w ≠ 0 and no scaler is refitted.
    """

    C: Vector
    gamma: Vector
    fold_errors: NDArray[np.float64]
    n_support: NDArray[np.intp]
    epsilon: float | None = None

    @property
    def error(self) -> Matrix:
        """E_cv for each cell: the share of mistakes, or for regression the mean squared error."""
        return self.fold_errors.mean(axis=2)

    @property
    def best_index(self) -> tuple[int, int]:
        """The cell of least E_cv. A tie goes to the smoother model: the smaller C, then γ."""
        tied = np.argwhere(self.error <= self.error.min() * (1 + 1e-10)).tolist()
        row, column = min(tied, key=lambda cell: (self.C[cell[0]], self.gamma[cell[1]]))
        return row, column

    @property
    def best_params(self) -> dict[str, float]:
        """The best cell's C, γ and any ε, ready for `SVC(**grid.best_params)` or `SVR`."""
        row, column = self.best_index
        best = {"C": float(self.C[row]), "gamma": float(self.gamma[column])}
        return best if self.epsilon is None else best | {"epsilon": self.epsilon}

    @property
    def best_error(self) -> float:
        """The best cell's E_cv. Being a minimum, it flatters the model: test on fresh rows."""
        return float(self.error[self.best_index])

    def __repr__(self) -> str:
        best, digits = self.best_params, ".4f" if self.epsilon is None else ".4g"
        lines = [
            f"Least E_cv {self.best_error:{digits}}, "
            f"at C = {best['C']:g}, gamma = {best['gamma']:g}",
            "C \\ gamma" + "".join(f"{gamma:>10.4g}" for gamma in self.gamma),
        ]
        for C, errors in zip(self.C, self.error, strict=True):
            lines.append(f"{C:>9.4g}" + "".join(f"{error:>10{digits}}" for error in errors))
        return "\n".join(lines)


def grid_search(
    X: Any,
    y: ArrayLike,
    C: ArrayLike,
    gamma: ArrayLike,
    cv: Any = 5,
    *,
    epsilon: float | None = None,
    scaler: Any = None,
    sample_weight: ArrayLike | None = None,
    tol: float = 1e-3,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Grid:
    """Cross-validate a Gaussian SVM at every pair of C and γ.

    Args:
        X: One row for each point, dense or sparse.
        y: The labels, of two or more classes; with `epsilon`, real targets.
        C: The values of C to try.
        gamma: The values of γ to try.
        cv: A number of folds, dealt in row order and by class, or any scikit-learn splitter.
        epsilon: Makes this a search for regression, with a tube of this half-width.
        scaler: A transformer such as `StandardScaler()`, fitted inside each fold.
        sample_weight: A weight for each row, used in training and in counting errors.
        tol: The largest KKT violation to accept in each fit.
        n_jobs: How many γ to work on at once. By default joblib's active configuration decides.
        progress: Whether a long search shows a progress bar.
    """
    Cs, gammas = _axis(C, "C", infinite=True), _axis(gamma, "gamma", infinite=False)
    folds = Folds.cut(X, y, Gaussian(), cv, scaler, sample_weight, epsilon)
    splits = [folds.everything, *folds.splits]
    folds.announce(len(Cs) * len(gammas) * len(splits))
    score = folds.scorer(Cs, splits, tol)
    columns = _in_parallel(score, [Gaussian(value) for value in gammas], n_jobs)
    if progress and find_spec("tqdm"):
        from tqdm import tqdm

        columns = tqdm(columns, "Grid search", len(gammas), unit="γ", delay=QUIET_SECONDS)
    errors, counts = (np.stack(tables, axis=1) for tables in zip(*columns, strict=True))
    n_support = counts[:, :, 0].astype(np.intp)
    return Grid(np.array(Cs), np.array(gammas), errors[:, :, 1:], n_support, folds.epsilon)


def _in_parallel(job: Callable[[Any], Any], items: list[Any], n_jobs: int | None) -> Iterable[Any]:
    if n_jobs is None and not sys.modules.get("joblib"):  # so no backend can have been configured
        return map(job, items)
    from joblib import Parallel, delayed

    return Parallel(n_jobs=n_jobs, return_as="generator")(map(delayed(job), items))


def _axis(values: ArrayLike, name: str, infinite: bool) -> list[float]:
    entries = np.atleast_1d(np.asarray(values, dtype=object)).tolist()
    if not entries:
        raise ValueError(f"{name} is empty: give at least one value to try.")
    return [as_number(entry, name, infinite=infinite) for entry in entries]
