"""The methods that a plan is made of. Each yields its answers, and none if it stalls."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from svmlib.arrays import EPSILON, Vector
from svmlib.problem import Dual
from svmlib.problem.batch import Batch
from svmlib.solvers import smo, sturdy
from svmlib.solvers.active_set.method import POLISH_BUDGET, rounded_start
from svmlib.solvers.progress import Progress

if TYPE_CHECKING:
    from svmlib.solvers.fast_smo import FastSolver

Answers = Iterator[sturdy.Answer]

AIM = 0.9  # solvers aim this far inside the tolerance, to leave room for rounding
POLISHED_ROWS = 1000  # up to so many rows, the active set refines SMO's answer
PRECISE_ROWS, PRECISION = 500, 1e-11  # up to so many rows, the violation to reach whatever tol is
BRIEF = 0.2  # the compiled solver's first effort on many rows, so that a stall shows soon
LAST_EFFORT = 10  # how much longer the compiled solver keeps on after it first stalls


@dataclass(eq=False)
class Search:
    """One solve in progress. `name` is that of the method which last did the main work."""

    dual: Dual
    tol: float
    progress: Progress
    name: str = ""
    alpha: Vector | None = None  # where SMO has got to
    offered: Vector | None = None
    stalled: "FastSolver | None" = None  # one that more work might yet bring to an answer

    def flat(self) -> Answers:
        """w = 0, if that is optimal: as it is when a tube holds every target."""
        self.name, alpha = "start", self.dual.start()
        limits = self.dual.intercept_limits(alpha, np.zeros(len(alpha)))
        if all(least <= greatest for least, greatest in limits):
            yield alpha, None

    def plain_smo(self, patient: bool = False) -> Answers:
        """The SMO of the book, for as long as an easy problem takes, or many times as long."""
        dual, progress = self.dual, self.progress
        limit = progress.steps + (20_000 + 50 * len(dual) if patient else 1000 + 10 * len(dual))
        self.name, self.alpha = "smo", dual.start()

        def reach(goal: float) -> tuple[Vector, Vector] | None:
            for step in islice(smo.steps(dual, goal, self.alpha), limit - progress.steps):
                self.alpha = step.alpha
                progress.advance()
            assert self.alpha is not None
            return (self.alpha, dual.gradient(self.alpha)) if progress.steps < limit else None

        if self._in_stages(AIM * self.tol, reach) is not None:
            yield from self.offer()

    def whole_smo(self) -> Answers:
        """The compiled SMO with Newton steps, for a small problem."""
        from svmlib.solvers.fast_smo.whole import WholeSolver

        dual, batch = self.dual, Batch.of(self.dual)
        solver, beta = WholeSolver(dual.sample, batch), dual.signs * dual.start()
        precise = len(dual.sample) <= PRECISE_ROWS

        def reach(goal: float) -> tuple[Vector, Vector] | None:
            gradient, (steps,) = solver.solve(beta, np.array([goal]), self.progress.left + 1)
            self.name, self.alpha = "fast", abs(beta)
            self.progress.advance(int(max(steps, -1 - steps)))
            return (abs(beta), gradient) if steps >= 0 else None

        unit = self._in_stages(min(PRECISION if precise else 1, AIM * self.tol), reach)
        if unit is not None:
            sizes = np.sqrt(abs(dual.diagonal))
            noisy = EPSILON * (abs(beta) @ sizes) * sizes.max() > 100 * PRECISION * unit
            yield from self.offer(polish=precise and (noisy or batch.has_dust(beta)[0]))

    def working_sets(self, effort: float | None = None) -> Answers:
        """The compiled SMO for large problems: by default, no longer than the interior point."""
        from svmlib.solvers.fast_smo import FastSolver

        sample, N = self.dual.sample, len(self.dual.sample)
        if effort is None and sturdy.has_features(sample):
            hope = 1 if sample.traits.linear else 5  # SMO is at its slowest with the linear kernel
            effort = min(1.0, hope * sturdy.newton_work(sample, N) / (1000 * N**2))
        elif effort is None:
            effort = min(1.0, max(BRIEF, 1e7 / N**2))
        solver, self.stalled = self.stalled or FastSolver(sample, self.progress), None
        for aim in (AIM, 0.5):
            self.name = "fast"
            self.alpha = solver.solve(self.dual, aim * self.tol, self.alpha, effort)
            if not solver.converged:
                self.stalled = solver
                return
            yield from self.offer()
            solver.use_double()  # it thought itself done, so float32 misled it

    def persist(self) -> Answers:
        """If `working_sets` stalled, give it far longer, once."""
        if self.stalled:
            self.stalled.use_double()
            yield from self.working_sets(LAST_EFFORT)
            self.stalled = None

    def interior(self) -> Answers:
        """An interior point, finished by the active set."""
        if answer := sturdy.from_scratch(self.dual, self.tol, self.progress):
            # If this fails it is by rounding, which more SMO would not cure.
            self.name, self.stalled = "interior", None
            yield answer

    def clarabel(self, form: str) -> Answers:
        """A general QP solver on the "primal" or the "dual", finished by the active set."""
        from svmlib.solvers import qp

        if near := (qp.solve_primal if form == "primal" else qp.solve_dual)(self.dual):
            self.name, self.alpha = form, rounded_start(self.dual, *near)
            self.offered = self.alpha  # a mere guess
            yield from self.active_set()
        elif self.dual.is_hard:  # a status is no proof: this raises with the rows at fault
            sturdy.from_scratch(self.dual, self.tol, self.progress)

    def active_set(self) -> Answers:
        """Take α to the optimum, even if that is slow."""
        dual = self.dual
        assert self.alpha is not None
        space = sturdy.best_space(dual)
        if answer := sturdy.finish(dual, space, self.alpha, self.tol, self.progress):
            yield answer

    def offer(self, polish: bool = True) -> Answers:
        """SMO's α if it is new: refined to full precision if that is quick, then as it stands."""
        dual, alpha = self.dual, self.alpha
        if alpha is None or alpha is self.offered:
            return
        if polish and len(dual.sample) <= POLISHED_ROWS and np.isfinite(alpha).all():
            narrow = dual.sample.embedding is not None and dual.sample.embedding.dimension <= 100
            space = sturdy.best_space(dual) if narrow else sturdy.kernel_space(dual)
            if answer := sturdy.finish(dual, space, alpha, self.tol, self.progress, POLISH_BUDGET):
                yield answer
        self.offered = alpha
        yield alpha, None

    def _in_stages(
        self, accuracy: float, reach: Callable[[float], tuple[Vector, Vector] | None]
    ) -> float | None:
        """Reach a violation of `accuracy` units, and return the unit; None if `reach` gives up.

        The unit may be known only from the answer, so the goal tightens as that comes near.
        `reach` goes on to a goal, and returns α and the gradient there.
        """
        dual, unit = self.dual, self.dual.rough_unit
        while unit > 1e-16 * dual.rough_unit and (reached := reach(accuracy * unit)):
            if not dual.has_own_unit:
                return unit
            found = dual.unit_at(reached[0], dual.target - reached[1])
            if not found < unit * math.sqrt(AIM):
                return found
            unit = max(found * AIM, unit / 100)
        return None
