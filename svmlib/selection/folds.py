"""A data set cut into folds, and the errors that one kernel makes on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Indices, Mask, Matrix, Rows, Vector
from svmlib.formulations.many_classes import PairSolver
from svmlib.formulations.regression import solve_regression
from svmlib.inputs import as_labels, as_number, as_rows, as_some_weights, as_vector
from svmlib.kernels import Gaussian, Kernel, Precomputed, compiling
from svmlib.kernels.standard import as_arguments
from svmlib.kernels.sums import SMALL_ROWS
from svmlib.problem import Problem, Sample, upper_bounds
from svmlib.selection.shared_kernel import fit_all
from svmlib.selection.splits import Split, splits_of
from svmlib.solution.one_against_one import OneAgainstOne

GRAM_ROWS = 2500  # 50 MB

Outcome = tuple[Any, int]  # the predictions for the held-out rows, and the support vectors' number


@dataclass(frozen=True, eq=False)
class Folds:
    """Checked data and its splits. `y` numbers the classes from 0, unless there is an `epsilon`."""

    X: Rows
    y: Any
    weights: Vector
    splits: list[Split]
    scaler: Any
    epsilon: float | None

    @classmethod
    def cut(
        cls,
        X: Any,
        y: ArrayLike,
        kernel: Kernel,
        cv: Any,
        scaler: Any,
        sample_weight: ArrayLike | None,
        epsilon: float | None,
    ) -> "Folds":
        """The folds for these arguments, or a ValueError that names what is wrong with them."""
        X = as_arguments(kernel, X)
        N, classifies = X.shape[0], epsilon is None
        targets = _class_numbers(y, N) if classifies else as_vector(y, "y", N)
        weights = as_some_weights(sample_weight, N)
        splits = splits_of(cv, targets, weights, stratified=classifies)
        for number, (train, test) in enumerate(splits):
            if classifies and len(np.unique(targets[train][weights[train] > 0])) < 2:
                raise ValueError(
                    f"Fold {number} leaves only one class to train on. "
                    "Each class needs at least two rows, in different folds."
                )
            if not weights[test].any():
                raise ValueError(f"Fold {number} holds out no row of any weight.")
        if scaler is not None and isinstance(kernel, Precomputed):
            raise ValueError("A precomputed Gram matrix cannot be scaled: leave scaler out.")
        epsilon = None if classifies else as_number(epsilon, "epsilon", zero=True)
        return cls(X, targets, weights, splits, scaler, epsilon)

    @property
    def everything(self) -> Split:
        """The split that trains on all rows. It holds out none, and its error counts as 0."""
        return np.arange(len(self.y)), np.arange(0)

    def announce(self, fits: int) -> None:
        """Let compiled code start at once, if so many fits will repay it."""
        classes = 2 if self.epsilon is not None else self.y.max() + 1
        rows = min(2 * len(self.y) / classes, SMALL_ROWS)
        compiling.is_worthwhile(
            fits * classes * (classes - 1) / 2 * compiling.seconds_in_numpy(rows)
        )

    def scorer(
        self, Cs: Sequence[float], splits: Sequence[Split], tol: float
    ) -> Callable[[Kernel], tuple[Matrix, Matrix]]:
        """For any kernel, the held-out error and the number of support vectors, by C and split."""
        scalers = [] if self.scaler is None else [self._fitted_scaler(train) for train, _ in splits]
        return partial(self._score, Cs, splits, scalers, tol)

    def _score(
        self,
        Cs: Sequence[float],
        splits: Sequence[Split],
        scalers: list[Any],
        tol: float,
        kernel: Kernel,
    ) -> tuple[Matrix, Matrix]:
        if scalers:
            outcomes = [
                self._outcomes(as_rows(scaler.transform(self.X)), kernel, Cs, [split], tol)[0]
                for scaler, split in zip(scalers, splits, strict=True)
            ]
        else:
            outcomes = self._outcomes(self.X, kernel, Cs, splits, tol)
        errors, counts = np.zeros((2, len(Cs), len(splits)))
        for c, s in np.ndindex(errors.shape):
            (predicted, counts[c, s]), test = outcomes[s][c], splits[s][1]
            losses = (
                predicted != self.y[test]
                if self.epsilon is None
                else (predicted - self.y[test]) ** 2
            )
            errors[c, s] = self.weights[test] @ losses / (self.weights[test].sum() or 1)
        return errors, counts

    def _fitted_scaler(self, train: Indices) -> Any:
        from sklearn.base import clone

        train = train[self.weights[train] > 0]
        return clone(self.scaler).fit(self.X[train], self.y[train])

    def _outcomes(
        self, X: Rows, kernel: Kernel, Cs: Sequence[float], splits: Sequence[Split], tol: float
    ) -> list[list[Outcome]]:
        """By split and then by C. A held-out row is a row of weight zero."""
        weights = [self.weights * np.bincount(train, minlength=X.shape[0]) for train, _ in splits]
        tests, sample = [test for _, test in splits], Sample.check(X, kernel)
        if self.epsilon is None and self.y.max() == 1 and sample.is_large:
            by_C = fit_all(Problem.check(X, self.y, kernel), weights, Cs, tol)
            return [
                [(fits[s][1][test] > 0, int(np.count_nonzero(fits[s][0]))) for fits in by_C]
                for s, test in enumerate(tests)
            ]
        rising, fit = sorted(set(Cs)), self._votes if self.epsilon is None else self._tubes
        if self.epsilon is None and _repays_gram(sample, len(rising) * len(splits)):
            # Sorted by class, the values of a pair of classes lie together in the Gram matrix.
            sample = sample.take(np.argsort(self.y, kind="stable"))
            _ = sample.gram
        found = [[*fit(sample, rising, *each, tol)] for each in zip(weights, tests, strict=True)]
        return [[outcomes[rising.index(C)] for C in Cs] for outcomes in found]

    def _tubes(
        self, sample: Sample, Cs: list[float], weights: Vector, test: Any, tol: float
    ) -> Iterator[Outcome]:
        assert self.epsilon is not None
        for C in Cs:
            s = solve_regression(
                sample.X, self.y, sample.kernel, C, self.epsilon, tol=tol, sample_weight=weights
            )
            yield s.scores[test], len(s.support)

    def _votes(
        self, sample: Sample, Cs: list[float], weights: Vector, test: Any, tol: float
    ) -> Iterator[Outcome]:
        """Each fit starts from that at the last, smaller C."""
        y, weights = self.y[sample.rows], weights[sample.rows]
        classes, held_out = np.flatnonzero(np.bincount(y, weights)), sample.rows.argsort()[test]
        labels, start = np.where(weights > 0, np.searchsorted(classes, y), -1), None
        for C, next_C in zip(Cs, [*Cs[1:], None], strict=True):
            solver = PairSolver(sample, labels, classes, weights, C, tol=tol)
            model = solver.solve(start)
            outcome = classes[_winners(model, sample, held_out)], len(model.support)
            bounded = (solver.alpha == upper_bounds(C, weights)) & (weights > 0)
            if next_C is None or not bounded.any():
                # With no multiplier at its bound, the certificate holds for every larger C too.
                yield from [outcome] * (len(Cs) - Cs.index(C))
                return
            yield outcome
            start = _carried_over(solver, bounded, next_C)


def _class_numbers(y: ArrayLike, length: int) -> Indices:
    numbers, classes = as_labels(y, length)
    if len(classes) > 2 and classes.dtype.kind == "f" and (classes != classes.round()).any():
        raise ValueError(
            f"y holds {len(classes):,} different real numbers, which look like targets and not "
            "classes. For regression, give epsilon."
        )
    return numbers


def _repays_gram(sample: Sample, fits: int) -> bool:
    """Whether so many fits are quicker from one Gram matrix than each from the points."""
    return fits > 3 and sample.traits.valid and sample.is_compiled and len(sample) <= GRAM_ROWS


def _winners(model: OneAgainstOne, sample: Sample, rows: Indices) -> Indices:
    """The model's labels for some of the sample's rows, whose kernel values may be at hand."""
    if not len(rows):
        return rows
    if sample.has_gram and type(sample.kernel) is Gaussian and not model.apart:
        return replace(model, kernel=Precomputed(), vectors=None).winners(sample.gram[rows])
    return model.winners(sample.X[rows])


def _carried_over(last: PairSolver, bounded: Mask, C: float) -> Matrix:
    """The last multipliers, grown with C if most were at their bound, as they will be again."""
    if 2 * np.count_nonzero(bounded) < np.count_nonzero(last.alpha) or np.isinf(C):
        return last.alpha
    upper = upper_bounds(C, last.weights)
    return np.where(bounded, upper, np.minimum(last.alpha * (C / last.C), upper))
