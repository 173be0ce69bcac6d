"""Judge an answer without trusting whatever produced it.

Scores are computed afresh from the problem and α. They show how far the KKT conditions are from
true, and give a primal and a dual value, between which the optimum must lie.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import EPSILON, Vector
from svmlib.certificate.stationarity import stationarity
from svmlib.inputs import as_vector
from svmlib.kernels import Kernel, Precomputed
from svmlib.kernels.centring import middle
from svmlib.kernels.models import Expansion, Hyperplane, Model
from svmlib.kkt import Number, midpoint
from svmlib.problem import Dual, Problem, Sample

FEASIBILITY = 1e-10


@dataclass(frozen=True)
class Certificate:
    """Evidence of how near α is to optimal.

    - `primal`: the objective of a feasible model, so at least the optimum. For a classifier it is
      the better of (b, w) and its multiple at which every point with αₙ < C clears its margin.
    - `dual`: the dual objective, so at most the optimum. For a classifier it is Σαₙ − ½‖w‖².
    - `violation`: by how much the KKT conditions fail, as a share of `unit`.
    - `rounding`: how much of a violation rounding could hide.
    - `infeasibility`: how far α is from its box or its equality constraints, relative to Σαₙ.
    - `drift`: how much it matters that a written-out w is not exactly Σ αₙ yₙ zₙ.
    - `unit`: the problem's own scale of scores: 1 for a classifier, ρ for a ν-classifier, and the
      spread of the scores for regression and one class.
    """

    primal: float
    dual: float
    violation: float
    rounding: float = 0.0
    infeasibility: float = 0.0
    drift: float = 0.0
    unit: float = 1.0

    @property
    def gap(self) -> float:
        """primal − dual: the most by which either can differ from the optimum."""
        return self.primal - self.dual

    def holds(self, tol: float = 1e-3) -> bool:
        """Whether α is feasible and meets the KKT conditions to within tol, rounding included."""
        optimal = self.violation + self.rounding <= tol and self.drift <= tol
        return bool(optimal and self.infeasibility <= FEASIBILITY)


Interval = tuple[Number, Number]


@dataclass(frozen=True, eq=False)
class Findings:
    """A certificate, with what was learned on the way to it."""

    alpha: Vector
    model: Model
    values: Vector  # the model's value at each training row, before the intercept
    intervals: list[Interval]  # of optimal intercepts, for each group
    norm_squared: Number
    certificate: Certificate

    @property
    def intercepts(self) -> Vector:
        """The middle of each interval."""
        return np.array([midpoint(*interval) for interval in self.intervals])


def assess(
    dual: Dual, alpha: Vector, values: Vector, norm_squared: Number
) -> tuple[Certificate, list[Interval], Vector]:
    """The certificate, each group's optimal b and each clearance, given wᵀzᵥ and ‖w‖²."""
    limits = dual.intercept_limits(alpha, values)
    b = np.array([midpoint(*pair) for pair in limits])
    clearance, stray = dual.clearance(values, b), dual.infeasibility(alpha)
    unit = dual.unit(values, b)
    overlap = max(least - greatest for least, greatest in limits)
    certificate = Certificate(
        primal=dual.primal(alpha, clearance, b, norm_squared),
        dual=dual.target @ (dual.signs * alpha) - norm_squared / 2,
        violation=max(overlap / unit, stray) if unit > 0 else math.inf,
        infeasibility=stray,
        unit=unit,
    )
    # A free multiplier is both a lower and an upper bound on b, so it leaves no interval.
    intervals = [
        (least, greatest) if least < greatest else (only, only)
        for (least, greatest), only in zip(limits, b, strict=True)
    ]
    return certificate, intervals, clearance


def model_of(sample: Sample, beta: Vector, w: Vector | None = None) -> Model:
    """The model with these coefficients. A solver that knows w better than Σ βₙzₙ passes it."""
    support = np.flatnonzero(beta)
    if sample.embedding and (w is not None or sample.traits.linear):
        # A model may be shared, so its origin must give away no row but a support vector.
        origin = middle(sample.X[support]) if sample.movable else sample.origin
        embedding = replace(sample.embedding, origin=origin)
        return Hyperplane(embedding, sample.features.T @ beta if w is None else w)
    centres = None if isinstance(sample.kernel, Precomputed) else sample.X[support]
    return Expansion(sample.kernel, centres, support, beta[support], sample.is_compiled)


def examine(dual: Dual, alpha: Vector, w: Vector | None = None, tol: float = 0.0) -> Findings:
    """Judge α, and w if a solver offers one, from the problem's own data.

    Rounding that is small even beside `tol` is not worth a second, more careful sum.
    """
    model = model_of(dual.sample, dual.by_row(dual.signs * alpha), w)
    values, errors = _at_training_rows(model, dual.sample)
    findings = judge(dual, alpha, model, values, errors)
    found = findings.certificate
    could_decide = found.rounding > max(found.violation / 20, min(tol / 20, 1e-9))
    if isinstance(model, Expansion) and model.large and could_decide:
        # The compiled sums come with a worst-case bound. Where that could decide, sum with care.
        distance = abs(dual.clearance(dual.by_variable(values), findings.intercepts))
        near = distance <= 2 * (dual.by_variable(errors) + found.violation * found.unit)
        rows = np.flatnonzero(dual.by_row(near))
        values[rows], errors[rows] = replace(model, large=False).evaluate(dual.X[rows])
        return judge(dual, alpha, model, values, errors)
    return findings


def _at_training_rows(model: Model, sample: Sample) -> tuple[Vector, Vector]:
    """The model's values and their rounding errors. On many rows, copies are taken together."""
    if isinstance(model, Hyperplane) or not sample.is_large:
        return model.evaluate(sample.X)
    stands_for_itself = sample.first_copy == np.arange(len(sample))
    if stands_for_itself.all():
        return model.evaluate(sample.X)
    first = sample.first_copy[model.columns]
    merged = model_of(sample, np.bincount(first, model.beta, len(sample)).astype(float))
    values, errors = merged.evaluate(sample.X[stands_for_itself])
    place = stands_for_itself.cumsum()[sample.first_copy] - 1
    # Each addition of a copy's β is one more rounding.
    sizes, additions = np.sqrt(sample.diagonal), np.bincount(first)[first] - 1
    merging = EPSILON * (additions * abs(model.beta) * sizes[first]).sum()
    return values[place], errors[place] + merging * sizes


def judge(dual: Dual, alpha: Vector, model: Model, values: Vector, errors: Vector) -> Findings:
    """The findings, given the model's value at each training row and its rounding error."""
    beta, scores, errors = dual.signs * alpha, dual.by_variable(values), dual.by_variable(errors)
    norm_squared = float(model.w @ model.w if isinstance(model, Hyperplane) else beta @ scores)
    certificate, intervals, clearance = assess(dual, alpha, scores, norm_squared)
    unit = certificate.unit if certificate.unit > 0 else math.nan

    objective, drift = certificate.dual, 0.0
    if isinstance(model, Hyperplane):
        room = np.minimum(alpha, dual.upper - alpha)
        residual, drift = stationarity(dual, beta / unit, room / unit, model.w / unit)
        # The dual objective, rearranged so that nothing large cancels.
        objective = (norm_squared - (residual * unit) ** 2) / 2 + beta @ (dual.target - scores)

    # Rounding matters only in rows that are near enough to their margin to change sides.
    doubtful = abs(clearance) <= errors + certificate.violation * unit
    sound = math.isfinite(values.sum() + errors.sum())
    certificate = Certificate(
        primal=float(certificate.primal),
        dual=float(objective),
        violation=float(certificate.violation) if sound else math.inf,
        rounding=2 * float(errors[doubtful].max(initial=0)) / unit,
        infeasibility=float(certificate.infeasibility),
        drift=float(drift),
        unit=float(certificate.unit),
    )
    intervals = [(float(least), float(greatest)) for least, greatest in intervals]
    return Findings(alpha, model, values, intervals, norm_squared, certificate)


def certify(
    X: Any,
    y: ArrayLike,
    alpha: ArrayLike,
    kernel: Kernel | None = None,
    C: float = 1.0,
    *,
    sample_weight: ArrayLike | None = None,
) -> Certificate:
    """The certificate of any multipliers α, whichever solver or library they came from."""
    problem = Problem.check(X, y, kernel, C, sample_weight)
    _ = problem.sample.indefiniteness
    return examine(problem, as_vector(alpha, "alpha", len(problem))).certificate
