"""Choosing the few hundred rows to work on next."""

from dataclasses import dataclass, replace

import numpy as np

from svmlib.arrays import Indices, Mask, Vector
from svmlib.kernels.compiled.lanes import compiled
from svmlib.solvers.fast_smo.state import State

SIZE = 576
KEPT = 176
FILLING = 0.3  # α is filling up while more than this share of the moves end at its upper bound
_BLOCKED = np.array([0.0, np.inf])


@dataclass(frozen=True, eq=False)
class Slopes:
    """For each active row, how fast the dual gains if β rises or if it falls; −∞ at a bound.

    Each group is measured from its own b, its level, at which its steepest pair is equally steep
    both ways. The steepest rows of all are then partners, whatever their groups.
    """

    rising: Vector
    falling: Vector
    levels: Vector
    violation: float  # the slope of the steepest pair; β is optimal when it is not positive

    @classmethod
    def of(cls, state: State) -> "Slopes":
        rising, falling = np.empty((2, len(state.active)))
        steepest, groups = np.full((2, len(state.dual.totals)), -np.inf), state.dual.groups
        variables = state.beta, state.low, state.high, groups
        _slopes(state.active, *variables, state.residual, rising, falling, *steepest)
        return cls(rising, falling, steepest[0], float(steepest[1].max()))

    def without(self, rows: Mask) -> "Slopes":
        return replace(self, rising=self.rising[~rows], falling=self.falling[~rows])

    def settled(self) -> Mask:
        """The rows that would lose even with the best of partners."""
        return np.maximum(self.rising, self.falling) < -self.violation / 2


def next_working_set(state: State, slopes: Slopes, previous: Indices, moved: Indices) -> Indices:
    """The steepest rows in each direction, after some free rows of the previous set.

    Without that overlap, two sets can take turns at undoing each other's work. `moved` are the rows
    of the previous set that changed.
    """
    if len(state.active) <= SIZE:
        return state.active
    beta = state.beta[previous]
    kept = previous[(state.low[previous] < beta) & (beta < state.high[previous])][-KEPT:]
    taken = np.zeros(len(state.beta), bool)
    taken[kept] = True
    chosen = np.full((2, (SIZE - len(kept)) // 2), -1)
    full = np.count_nonzero(abs(state.beta[moved]) == state.dual.upper[moved])
    for direction, rows in zip((slopes.rising, slopes.falling), chosen, strict=True):
        among = _thinned(direction, len(rows)) if full > FILLING * len(moved) else slice(None)
        heap = np.full(len(rows), -np.inf)
        _take_steepest(direction[among], state.active[among], taken, heap, rows)
    newcomers = chosen.T.ravel()
    return np.concatenate([kept, newcomers[newcomers >= 0]])


def _thinned(slopes: Vector, wanted: int) -> Indices | slice:
    """The steepest row, and an even sample of the others that would gain.

    While α is filling up, the steepest rows lie together, and moving a few satisfies the rest.
    A sample from all over moves more rows in a round, and fewer of them have to move back.
    """
    gaining = np.flatnonzero(slopes > 0)
    stride = len(gaining) // wanted
    return np.union1d(gaining[::stride], slopes.argmax()) if stride > 1 else slice(None)


@compiled
def _take_steepest(
    slopes: Vector, rows: Indices, taken: Mask, heap: Vector, chosen: Indices
) -> None:
    """Choose the steepest rows not yet taken. The heap's root is the least steep choice so far."""
    for k in range(len(rows)):
        if not slopes[k] > heap[0] or taken[rows[k]]:
            continue
        parent, child = 0, 1
        while child < len(heap):
            child += child + 1 < len(heap) and heap[child + 1] < heap[child]
            if heap[child] >= slopes[k]:
                break
            heap[parent] = heap[child]
            chosen[parent] = chosen[child]
            parent, child = child, 2 * child + 1
        heap[parent] = slopes[k]
        chosen[parent] = rows[k]
    for row in chosen:
        if row >= 0:
            taken[row] = True


@compiled
def _slopes(
    active: Indices,
    beta: Vector,
    low: Vector,
    high: Vector,
    groups: Indices,
    residual: Vector,
    rising: Vector,
    falling: Vector,
    levels: Vector,
    violations: Vector,
) -> None:
    for group in range(len(levels)):
        up = down = -np.inf
        for k in range(len(active)):
            n = np.uintp(active[k])
            if groups[n] == group:
                # Subtracting a looked-up 0 or ∞ is quicker than an unpredictable branch.
                rising[k] = residual[n] - _BLOCKED[np.uintp(beta[n] >= high[n])]
                falling[k] = -residual[n] - _BLOCKED[np.uintp(beta[n] <= low[n])]
                up, down = max(up, rising[k]), max(down, falling[k])
        paired = min(up, down) > -np.inf
        levels[group], violations[group] = (up - down) / 2 if paired else 0.0, up + down
        for k in range(len(active)):
            if groups[np.uintp(active[k])] == group:
                rising[k] = rising[k] - levels[group] if paired else -np.inf
                falling[k] = falling[k] + levels[group] if paired else -np.inf
