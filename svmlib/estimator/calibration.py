"""From scores to probabilities, by scikit-learn's calibration on scores that were held out."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.utils import check_random_state

from svmlib.arrays import Indices, Mask, Matrix, Vector

FOLDS = 5


class GivenScores(ClassifierMixin, BaseEstimator):
    """A classifier whose input is its decision function."""

    __metadata_request__fit: ClassVar = {"sample_weight": True}

    def fit(self, scores: Matrix, labels: Indices, sample_weight: Any = None) -> Self:
        self.classes_ = np.unique(labels)
        return self

    def decision_function(self, scores: Matrix) -> Matrix:
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict(self, scores: Matrix) -> Indices:
        return (scores[:, 0] > 0).astype(np.intp) if scores.shape[1] == 1 else scores.argmax(axis=1)


class Calibration:
    """Platt's sigmoid for two classes, and one temperature for more.

    Neither can reorder the scores. Where held-out scores point the wrong way, they say nothing
    of use, and every row gets the classes' shares of the training data.
    """

    def __init__(self, scores: Matrix, labels: Indices, weights: Vector) -> None:
        scores, everyone = scores.reshape(len(labels), -1), np.arange(len(labels))
        self.shares = np.bincount(labels, weights) / weights.sum()
        curve = CalibratedClassifierCV(
            GivenScores(),
            method="sigmoid" if len(self.shares) == 2 else "temperature",
            cv=[(everyone, everyone)],
        ).fit(scores, labels, sample_weight=weights)
        self.slope, self.shift = _line_of(curve)
        if not self.slope * np.ptp(scores) > 0:
            self.slope = 0.0

    def __call__(self, scores: Matrix) -> Matrix:
        if not self.slope:
            return np.tile(self.shares, (len(scores), 1))
        logits = self.slope * scores + self.shift
        return softmax(logits, axis=1) if logits.ndim == 2 else expit(np.outer(logits, [-1, 1]))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "curve" in state:  # format 2 held scikit-learn's own object
            curve = vars(self).pop("curve")
            self.slope, self.shift = (0.0, 0.0) if curve is None else _line_of(curve)


def _line_of(curve: CalibratedClassifierCV) -> tuple[float, float]:
    """The slope and shift that turn a score into a logit: all that a saved model needs of it."""
    (fit,) = curve.calibrated_classifiers_[0].calibrators
    return (
        (-float(fit.a_), -float(fit.b_)) if curve.method == "sigmoid" else (float(fit.beta_), 0.0)
    )


def held_out_scores(
    labels: Indices, scores_without: Callable[[Mask], Matrix], in_sample: Matrix, random_state: Any
) -> Matrix:
    """Each row's score from a fit without its fold. The only row of a class is never left out."""
    order = check_random_state(0 if random_state is None else random_state).permutation(len(labels))
    order = order[np.argsort(labels[order], kind="stable")]
    order = order[(labels[order] >= 0) & (np.bincount(labels + 1)[labels[order] + 1] > 1)]
    scores = in_sample.copy()
    for fold in range(min(FOLDS, len(order))):
        held = np.isin(np.arange(len(labels)), order[fold::FOLDS])
        scores[held] = scores_without(held)
    return scores
