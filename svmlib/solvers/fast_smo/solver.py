"""The tuned solver's front: float32 while that is safe, then float64."""

from dataclasses import replace

import numpy as np

from svmlib.arrays import Vector
from svmlib.problem import Dual, Sample
from svmlib.solvers.fast_smo.rounds import Patience, run_rounds
from svmlib.solvers.fast_smo.sources import double_source, single_source
from svmlib.solvers.fast_smo.state import State
from svmlib.solvers.progress import Progress

# The work allowed for each halving of the violation: so many passes over the kernel matrix,
# and never less than so many kernel values.
PASSES, LEAST_WORK = 30, 3e8


class FastSolver:
    """Solves one problem, or with `shared` many on the same sample, which then use one cache."""

    def __init__(
        self, sample: Sample, progress: Progress | None = None, shared: bool = False
    ) -> None:
        self.sample, self.progress, self.shared = sample, progress or Progress(), shared
        self.source = single_source(sample, shared) or double_source(sample, shared)
        self.converged = False  # in its own opinion, at the last call of `solve`
        self.state: State | None = None

    def use_double(self) -> None:
        """Work in float64 from now on. The float32 cache goes, so the memory bound still holds."""
        if not self.source.is_double:
            self.source.cache.discard()  # earlier states still refer to it
            self.source = double_source(self.sample, self.shared)

    def solve(
        self,
        dual: Dual,
        tol: float,
        start: Vector | None = None,
        effort: float = 1,
        near: State | None = None,
    ) -> Vector:
        """A feasible α: optimal to about `tol`, or the best so far if progress stalls.

        `start` must be feasible. `effort` multiplies the work done before giving up.
        `near` is the `state` that an earlier call left, if `start` was made from its answer.
        """
        alpha = dual.start() if start is None else start
        patience = Patience(effort * max(LEAST_WORK, PASSES * len(self.sample) ** 2))
        while True:
            state = self.state = State.at(dual, self.source.cache, alpha, near)
            self.converged = run_rounds(state, self.source, tol, patience, self.progress)
            alpha = np.abs(state.beta)
            if self.converged or patience.is_spent or self.source.is_double:
                return alpha
            self.use_double()

    def refine(self, dual: Dual, tol: float, alpha: Vector, values: Vector) -> Vector:
        """Go on from α, whose true scores are `values`. float32 then errs only on the change."""
        assert self.state is not None
        beta, residual = dual.signs * alpha, dual.target - values
        near = replace(self.state, beta=beta, residual=residual, active=np.arange(len(dual)))
        return self.solve(dual, tol, alpha, near=near)
