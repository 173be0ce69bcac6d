"""Any number of classes, one against one. Small pairs are solved and certified all together."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.arrays import EPSILON, Indices, Matrix, Vector, batches
from svmlib.certificate.batch import examine_batch
from svmlib.certificate.conditions import FEASIBILITY
from svmlib.formulations.classification import solve_problem
from svmlib.formulations.nu import solve_checked_nu
from svmlib.formulations.nu_pairs import as_nu_findings, half_totals, solve_nu_pairs
from svmlib.formulations.solving import checked_limits
from svmlib.kernels import Precomputed, compiling
from svmlib.kernels.models import Hyperplane
from svmlib.kernels.sums import SMALL_ROWS
from svmlib.problem import Problem, Sample, upper_bounds
from svmlib.problem.class_pairs import ClassPairs
from svmlib.solution import Solution
from svmlib.solution.one_against_one import RECORD, OneAgainstOne, record_of
from svmlib.solvers.search import AIM, PRECISE_ROWS, PRECISION

MOST_GRAM_ROWS = 5000  # where the pairs need one Gram matrix of all the rows: 200 MB
MOST_PAIRS = 1000  # in a batch, so that the vectors of many tiny pairs stay in the cache
SHARED_ERROR = 1e-9  # the most that sharing kernel values may move a pair's scores


@dataclass(eq=False)
class PairSolver:
    """Solves every pair of classes, at a penalty C or else at a share ν.

    `labels` are places in `classes`, and −1 for the rows of weight zero.
    """

    sample: Sample
    labels: Indices
    classes: NDArray[Any]
    weights: Vector
    C: float = 1.0
    nu: float | None = None
    solver: str = "auto"
    tol: float = 1e-3
    max_steps: int | None = None

    def __post_init__(self) -> None:
        self.pairs = ClassPairs(self.labels, len(self.classes))
        self.alpha, self.favours = np.zeros((2, len(self.classes), len(self.sample)))
        # Until the end, a linear pair's intercepts are for the sample's own origin.
        self.records = np.zeros(len(self.pairs), RECORD)
        self.apart: dict[int, Solution] = {}

    def solve(self, start: Matrix | None = None) -> OneAgainstOne:
        """The certified model. `start` may hold feasible multipliers, laid out as `alpha` is."""
        alone = np.ones(len(self.pairs), bool)
        small = np.flatnonzero(self.pairs.sizes <= SMALL_ROWS)
        if len(small) and self._can_batch(small):
            with np.errstate(all="ignore"):  # whatever overflows fails the certificate
                for run in batches(len(small), 1, MOST_PAIRS):
                    alone[small[run]] = ~self._solve_together(small[run], start)
        for pair in np.flatnonzero(alone).tolist():
            self._enter(pair, self._solve_alone(pair))
        return self._model()

    def solve_two(self) -> OneAgainstOne:
        """With two classes there is nothing to share, so the one solution is kept whole."""
        solution = self.apart[0] = self._solve_alone(0)
        rows = self.pairs.rows(0)
        self.alpha[(solution.y < 0).astype(np.intp), rows] = solution.alpha
        return self._model(kept=[solution])

    def _can_batch(self, small: Indices) -> bool:
        if self.solver != "auto" or math.isinf(self.C):
            return False
        sample, coming = self.sample, compiling.seconds_in_numpy(self.pairs.sizes[small]).sum()
        if not (sample.is_large or compiling.is_worthwhile(float(coming))):
            return False
        from svmlib.solvers.fast_smo.whole import is_narrow

        if sample.traits.valid:
            return is_narrow(sample) or len(sample) <= MOST_GRAM_ROWS
        try:
            return len(sample) <= MOST_GRAM_ROWS / 2 and sample.indefiniteness == 0
        except ValueError:  # it may still be a kernel on the rows of each pair
            return False

    def _solve_together(self, chosen: Indices, start: Matrix | None) -> NDArray[np.bool_]:
        """Enter these pairs' answers, and say which of them are certified."""
        from svmlib.solvers.fast_smo.whole import WholeSolver

        sample, most_steps = self.sample, checked_limits(self.tol, self.max_steps)
        batch, against = self.pairs.batch(chosen, upper_bounds(self.C, self.weights))
        signs, entries = batch.target, against * len(sample) + batch.rows
        precise = batch.sizes <= PRECISE_ROWS
        goals = np.minimum(np.where(precise, PRECISION, 1), AIM * self.tol)
        if self.nu is None:
            beta = np.zeros(len(signs)) if start is None else signs * start.take(entries)
            _, steps = WholeSolver(sample, batch).solve(beta, goals, most_steps)
            found, scores = examine_batch(sample, batch, beta)
        else:
            beta, rho, steps = solve_nu_pairs(sample, batch, self.nu, goals, most_steps)
            half, C = half_totals(batch, self.nu), (1 / rho).repeat(batch.sizes)
            beta, batch = C * beta, replace(batch, low=C * batch.low, high=C * batch.high)
            found, scores = examine_batch(sample, batch, beta)
            found = as_nu_findings(found, rho, half)

        self.alpha.put(entries, abs(beta))
        self.favours.put(entries, signs * scores)
        noise = found.pop("noise")
        facts = {"C": self.C, "unit": 1, "steps": steps, "solver": "fast"} | found
        for name, values in facts.items():
            self.records[name][chosen] = values

        holds = (found["violation"] + found["rounding"] <= self.tol) & (
            found["infeasibility"] <= FEASIBILITY
        )
        exact = (np.maximum(found["violation"], noise) <= 100 * PRECISION) & ~batch.has_dust(beta)
        # A pair with w = 0, to rounding, needs the care that `solve` gives it.
        return holds & (exact | ~precise) & (steps >= 0) & (found["spread"] > 1e3 * noise + 1e-12)

    def _solve_alone(self, pair: int) -> Solution:
        rows, names = (
            self.pairs.rows(pair),
            self.classes[[self.pairs.first[pair], self.pairs.second[pair]]],
        )
        sample = self.sample if len(rows) == len(self.sample) else self.sample.take(rows)
        signs = np.where(self.labels[rows] == self.pairs.second[pair], 1.0, -1.0)
        options = self.solver, self.tol, self.max_steps
        if self.nu is None:
            upper = upper_bounds(self.C, self.weights[rows])
            problem = Problem(
                sample=sample, signs=signs, upper=upper, target=signs, classes=names, C=self.C
            )
            return solve_problem(problem, *options).without_data()
        try:
            return solve_checked_nu(
                sample, signs, names, self.weights[rows], self.nu, *options
            ).without_data()
        except ValueError as error:
            if len(self.pairs) > 1:
                error.add_note("This is about the classes {!r} and {!r}.".format(*names.tolist()))
            raise

    def _enter(self, pair: int, solution: Solution) -> None:
        sample, rows, model = self.sample, self.pairs.rows(pair), solution.model
        against = self.pairs.against(pair, rows)
        self.alpha[against, rows], self.favours[against, rows] = (
            solution.alpha,
            solution.y * solution.scores,
        )
        shift, error = -model.at_origin, EPSILON * solution.alpha.sum()
        if sample.traits.valid:
            sizes = np.sqrt(sample.diagonal[rows])
            error = EPSILON * (solution.alpha @ sizes) * sizes.max()
        if isinstance(model, Hyperplane):
            # Shared sums stand for w = Σ αₙyₙzₙ, and this w may be more accurate than that.
            Z = model.embedding(sample.X[rows])
            error += abs(Z @ (Z.T @ solution.beta - model.w)).max()
            if sample.traits.linear:
                shift = float(model.w @ (sample.origin - model.embedding.origin))
        self.records[pair] = record_of(solution, shift)
        if not error <= SHARED_ERROR:
            self.apart[pair] = solution

    def _model(self, kept: list[Solution] | None = None) -> OneAgainstOne:
        sample, support = self.sample, np.flatnonzero(self.alpha.any(axis=0))
        support = support[np.argsort(self.labels[support], kind="stable")]
        model = OneAgainstOne(
            kernel=sample.kernel,
            classes=self.classes,
            labels=self.labels.astype(np.min_scalar_type(-len(self.classes))),
            weights=None if kept or (self.weights == 1).all() else self.weights,
            support=support,
            vectors=None if isinstance(sample.kernel, Precomputed) else sample.X[support],
            alpha=self.alpha[:, support],
            records=self.records,
            apart=self.apart,
            width=sample.width,
            compiled=sample.is_compiled,
            nu=self.nu,
            favours=None if kept else self.favours,
            kept=kept,
        )
        if sample.traits.linear and not kept:
            # The model measures from its own support vectors, so that it gives away no other row.
            change = model.sums(sample.origin[None])[self.pairs.second, self.pairs.first, 0]
            for name in ("least_b", "greatest_b"):
                self.records[name] -= change
        return model
