"""What `SVC` and `NuSVC` share: classes, weights, voting and probabilities."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from svmlib.arrays import Indices, Mask, Matrix, Rows, Vector, read_only
from svmlib.estimator.base import KernelMachine, coefficients
from svmlib.formulations.many_classes import PairSolver
from svmlib.inputs import as_labels, as_number, as_weights
from svmlib.kernels import Precomputed
from svmlib.problem import Sample
from svmlib.solution import Solution
from svmlib.solution.one_against_one import OneAgainstOne


def _gives_probabilities(estimator: "Classifier") -> bool:
    if not estimator._wants_probabilities:
        raise AttributeError("predict_proba is not available when probability=False")
    return True


class Classifier(ClassifierMixin, KernelMachine):
    """The attributes below are all read from `pairs_`, which holds the model once."""

    class_weight: Any
    decision_function_shape: str
    probability: Any
    random_state: Any
    pairs_: OneAgainstOne

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X and y. A row of weight k counts as k copies, and as none for k = 0."""
        X, y = self._training_data(X, y)
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError(
                'decision_function_shape must be "ovr" or "ovo", '
                f"not {self.decision_function_shape!r}."
            )
        labels, classes = as_labels(y, X.shape[0])
        kind = classes.dtype.kind
        if kind not in "biuU" and not (kind == "f" and (classes == classes.round()).all()):
            check_classification_targets(y)

        copies = as_weights(sample_weight, len(labels))
        factors = self._class_factors(classes, labels, copies)
        weights = copies * factors[labels]
        present = np.flatnonzero(np.bincount(labels, weights))
        if len(present) < 2:
            raise ValueError("Fewer than two classes are left once rows of weight zero are out.")
        self.classes_, self.class_weight_ = classes[present], factors[present]
        if not weights.all():
            labels, copies = (
                np.where(weights > 0, np.searchsorted(present, labels), -1),
                copies * (weights > 0),
            )

        sample = Sample.check(X, self._choose_kernel(X, copies), self.cache_size)
        self.pairs_ = pairs = self._solve(sample, labels, weights, self._penalty())
        if self._wants_probabilities:
            self.calibration_ = self._calibrated(sample, labels, weights, copies)
        steps = [s.steps for s in pairs.kept] if pairs.kept else pairs.records["steps"]
        self._finish(X, np.array(steps, np.int32), lambda: pairs.solutions)
        return self

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """f(x) for two classes. For more, a column per class or per pair, as the shape asks."""
        points = self._new_data(X)
        if self.decision_function_shape == "ovo" and len(self.classes_) > 2:
            return self.pairs_.pair_scores(points)
        return _scores(self.pairs_, points)

    def predict(self, X: Any) -> NDArray[Any]:
        """The class with the largest decision value."""
        points = self._new_data(X)
        if len(self.classes_) > 2:
            return self.classes_[self.pairs_.winners(points)]
        return self.pairs_.solutions[0].labels_of_checked(_for_only_pair(self.pairs_, points))

    @available_if(_gives_probabilities)
    def predict_proba(self, X: Any) -> Matrix:
        """With `probability=True`, a column for each of `classes_`."""
        points = self._new_data(X)
        check_is_fitted(
            self,
            "calibration_",
            msg="predict_proba is not available when fitted with probability=False",
        )
        return self.calibration_(_scores(self.pairs_, points))

    @available_if(_gives_probabilities)
    def predict_log_proba(self, X: Any) -> Matrix:
        """The logarithm of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    @property
    def solutions_(self) -> list[Solution]:
        """The `Solution` for each pair of classes (0, 1), (0, 2), …, (1, 2), …."""
        return [self._named(solution) for solution in self._fitted.solutions]

    @property
    def solution_(self) -> Solution:
        """The one solution of a two-class fit."""
        if len(self._fitted.classes) > 2:
            raise AttributeError("With more than two classes, use solutions_: one for each pair.")
        return self.solutions_[0]

    @property
    def pair_rows_(self) -> list[Indices]:
        """The training rows that each of `solutions_` saw. Saving may leave them out."""
        pairs = self._fitted.pairs
        if not self.pairs_.knows_rows:
            raise AttributeError(
                "pair_rows_ is not saved with an estimator, as it would list the class of every "
                "training row. A solution's rows are np.flatnonzero(np.isin(y, solution.classes)), "
                "less any of weight zero."
            )
        return [pairs.rows(pair) for pair in range(len(pairs))]

    @property
    def support_(self) -> Indices:
        """The rows of the support vectors, grouped by class."""
        return self._fitted.support

    @property
    def support_vectors_(self) -> Rows:
        """Those rows themselves; none for a precomputed kernel."""
        return np.empty((0, 0)) if self._fitted.vectors is None else self.pairs_.vectors

    @property
    def n_support_(self) -> Indices:
        """How many support vectors each class has."""
        return self._fitted.counts

    @property
    def dual_coef_(self) -> Matrix:
        """Each support vector's yₙαₙ against each other class, in scikit-learn's layout."""
        model = self._fitted
        own, lines = model.labels[model.support], np.arange(len(self.classes_) - 1)[:, None]
        alpha = np.where(lines < own, model.alpha[:-1], -model.alpha[1:])
        return coefficients(self._sign * alpha + 0.0, self.support_vectors_)

    @property
    def intercept_(self) -> Vector:
        """b for each pair."""
        return self._sign * self._fitted.b

    @property
    def coef_(self) -> Matrix:
        """w for each pair of classes, with the linear kernel."""
        self._require_linear()
        w = self._sign * np.array([solution.w for solution in self.solutions_])
        return read_only(coefficients(w, self.support_vectors_))

    @property
    def _fitted(self) -> OneAgainstOne:
        check_is_fitted(self)
        return self.pairs_

    @property
    def _sign(self) -> int:
        """scikit-learn's positive scores favour the second of two classes, but a pair's first."""
        return 1 if len(self._fitted.classes) == 2 else -1

    @property
    def _wants_probabilities(self) -> bool:
        return bool(self.probability) and self.probability != "deprecated"  # scikit-learn's False

    def _penalty(self) -> dict[str, Any]:
        """C or ν, checked."""
        raise NotImplementedError

    def _solve(
        self, sample: Sample, labels: Indices, weights: Vector, penalty: dict[str, Any]
    ) -> OneAgainstOne:
        options: dict[str, Any] = {
            "solver": self.solver,
            "tol": self.tol,
            "max_steps": self._max_steps,
        }
        solver = PairSolver(sample, labels, self.classes_, weights, **penalty | options)
        return solver.solve_two() if len(self.classes_) == 2 else solver.solve()

    def _class_factors(self, classes: NDArray[Any], labels: Indices, copies: Vector) -> Vector:
        if self.class_weight is None:
            return np.ones(len(classes))
        factors = np.zeros(len(classes))
        seen = copies > 0 if self.class_weight == "balanced" else np.full(len(labels), True)
        present = np.unique(labels[seen])
        factors[present] = compute_class_weight(
            self.class_weight,
            classes=classes[present],
            y=classes[labels[seen]],
            sample_weight=copies[seen],
        )
        return np.array([as_number(factor, "class_weight", zero=True) for factor in factors])

    def _calibrated(self, sample: Sample, labels: Indices, weights: Vector, copies: Vector) -> Any:
        from svmlib.estimator.calibration import Calibration, held_out_scores

        # A fold may be infeasible for ν, so the folds use the C that the fit amounts to.
        pairs = self.pairs_
        penalty = {"C": float(pairs.kept[0].C if pairs.kept else np.median(pairs.records["C"]))}

        def scores_without(held: Mask) -> Matrix:
            model = self._solve(sample, np.where(held, -1, labels), weights * ~held, penalty)
            return _scores(model, sample.X[held])

        scores = held_out_scores(
            labels, scores_without, _scores(self.pairs_, sample.X), self.random_state
        )
        seen = labels >= 0
        return Calibration(scores[seen], labels[seen], copies[seen])


def _scores(model: OneAgainstOne, points: Rows) -> Matrix:
    """f(x) for two classes, and a column per class for more."""
    if len(model.classes) > 2:
        return model.class_scores(points)
    return model.solutions[0].scores_of_checked(_for_only_pair(model, points))


def _for_only_pair(model: OneAgainstOne, points: Rows) -> Rows:
    """Its solution never saw the rows of weight zero, and wants no kernel values for them."""
    return points[:, model.labels >= 0] if isinstance(model.kernel, Precomputed) else points
