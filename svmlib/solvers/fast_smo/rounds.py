"""The outer loop: choose a working set, solve it, and tell the other rows."""

from dataclasses import dataclass
from math import inf

import numpy as np

from svmlib.arrays import Indices, Vector
from svmlib.kernels.compiled.matrix import padded
from svmlib.kernels.compiled.panel import aligned_zeros
from svmlib.kernels.compiled.points import Floats
from svmlib.solvers.fast_smo.pairs import optimise_pairs
from svmlib.solvers.fast_smo.sources import Source
from svmlib.solvers.fast_smo.state import State
from svmlib.solvers.fast_smo.working_set import SIZE, Slopes, next_working_set
from svmlib.solvers.progress import Progress

# A working set is solved only until its violation is this share of the whole problem's.
INNER_SHARE = 0.05
STEPS_PER_ROW = 20
# Shrinking waits until it can set this share of the active rows aside. It empties the cache,
# so it also waits until those rows have wasted this share of the work that the cache holds.
SHRINK_SHARE, WASTE_SHARE = 0.4, 0.5
ROUND_OVERHEAD = 300_000  # in kernel values


@dataclass
class Patience:
    """Runs out when `allowance` kernel values' worth of work has not halved the violation."""

    allowance: float
    spent: float = 0.0
    record: float = inf

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.allowance

    def note(self, violation: float, work: float) -> None:
        if violation < self.record / 2:
            self.record, self.spent = violation, 0.0
        self.spent += work + ROUND_OVERHEAD


def run_rounds(
    state: State, source: Source, tol: float, patience: Patience, progress: Progress
) -> bool:
    """Improve the state until it is optimal to `tol` units; say whether it got there."""
    working = moved = np.empty(0, np.intp)
    room = aligned_zeros(SIZE * padded(SIZE), source.cache.memory.dtype)
    wasted = 0.0
    # The unit may be known only from the answer, so the goal tightens as that comes near.
    unit = state.unit if state.beta.any() else inf
    goal = tol * min(state.dual.rough_unit, unit if unit > 0 else inf)
    while (blur := source.blur(state.beta)) <= goal / 2:
        slopes = Slopes.of(state)
        violation = slopes.violation
        if not violation > goal - blur:
            if state.aside:
                state.unshrink()  # optimal among the active rows: now ask the rest
                continue
            wanted = tol * state.unit
            if not violation > max(wanted, 0):
                return True
            goal = max(0.9 * wanted, violation / 100)
            continue
        if patience.is_spent:
            break
        settled, work = slopes.settled(), state.cache.work
        share = int(np.count_nonzero(settled)) / len(settled)
        if share > SHRINK_SHARE and wasted >= WASTE_SHARE * state.cache.worth:
            state.shrink(settled)
            slopes, share, wasted = slopes.without(settled), 0.0, 0.0
        working = next_working_set(state, slopes, working, moved)
        most_steps = int(min(STEPS_PER_ROW * len(working), progress.left + 1))
        in_order = np.sort(working)  # memory is read quickest from one end to the other
        inner_goal = max((goal - blur) / 2, INNER_SHARE * violation)
        beta, steps = _solve_block(state, slopes.levels, in_order, room, inner_goal, most_steps)
        progress.advance(steps)
        moved = state.move(in_order, beta)
        if not len(moved):
            break
        wasted += share * (state.cache.work - work)
        patience.note(violation, len(moved) * len(state.active) + 2 * steps * len(working))
    return False


def _solve_block(
    state: State, levels: Vector, working: Indices, room: Floats, tol: float, most_steps: int
) -> tuple[Vector, int]:
    """New β for the working set while all other rows stand still, and the steps it took."""
    size, width = len(working), padded(len(working))
    K = room[: size * width].reshape(size, width)
    state.cache.block(state.point_of[working], K)
    beta, groups = state.beta[working], state.dual.groups[working]
    vectors = aligned_zeros((2 + 2 * len(levels)) * width, K.dtype).reshape(-1, width)
    # Measured from b, the residuals that matter are small, and so keep their digits in float32.
    vectors[:2, :size] = K.diagonal(), state.residual[working] - levels[groups]
    variables = beta, state.low[working], state.high[working], groups
    return beta, optimise_pairs(K, None, *variables, *vectors[:2], vectors[2:], tol, most_steps)
