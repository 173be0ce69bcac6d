"""How far a written-out w is from Σ αₙ yₙ zₙ, when float64 cannot add that sum up.

With a feature of size 10¹⁶, the last digit of a single α moves the sum by 1. But the multipliers
need not be floats: it is enough to show that some real numbers, a hair from the free α, leave a
small residual whatever the rounding was.
"""

import numpy as np

from svmlib.arrays import EPSILON, Indices, Matrix, Vector, dense
from svmlib.problem import Dual

NEGLIGIBLE = 1e-11
MOST_PASSES, WORK = 40, 1e9
MOST_ENTRIES = 10_000_000


def stationarity(dual: Dual, beta: Vector, room: Vector, w: Vector) -> tuple[float, float]:
    """A bound on ‖w − Σ βₙzₙ‖, and the drift: how much a difference of that size matters.

    The bound is for the best β within `room` of the given one that has the same sum in each group.
    """
    if not (beta.any() or w.any()):
        return 0.0, 0.0
    Z = dual.features
    sizes, total = abs(Z), np.abs(beta).sum()
    doubt = np.abs(Z.T @ beta - w) + 2 * EPSILON * (sizes.T @ np.abs(beta))

    def judged(doubt: Vector) -> tuple[float, float]:
        """Drift is small if the doubt is small beside Σα, and beside w or in every score."""
        squared = doubt @ doubt
        drift = squared / (w @ w) if w.any() else np.inf
        if drift > NEGLIGIBLE:
            drift = max(squared / total if total else np.inf, min(drift, (sizes @ doubt).max()))
        return float(np.sqrt(squared)), float(drift)

    best = judged(doubt)
    if best[1] <= NEGLIGIBLE:
        return best
    free = np.argsort(-room)[: min(np.count_nonzero(room > 0), 4 * len(w) + 100)]
    # Each group's roomiest variable is its anchor, and takes up what the others are moved by.
    groups = dual.groups[free]
    anchors = np.where(groups, groups.argmax(), groups.argmin()) if len(free) else free
    if (anchors == np.arange(len(free))).all() or len(w) * len(free) > MOST_ENTRIES:
        return best
    passes = int(np.clip(WORK / len(w) / len(free) ** 2, 3, MOST_PASSES))
    absorber = Absorber(dense(Z[free]), anchors, room[free] / passes, np.sqrt(total))
    for _ in range(passes):
        # Largest first. Cancelling a small doubt rounds the huge features, so their turn recurs.
        large = np.flatnonzero(doubt > 1e-4 * doubt.max())[: MOST_ENTRIES // len(w)]
        doubt = absorber.cancel(doubt, large)
        best = min(best, judged(doubt), key=lambda pair: pair[1])
        if best[1] <= NEGLIGIBLE:
            break
    return best


class Absorber:
    """Points whose β may each move by `room`, so long as their anchors' make up the sums."""

    def __init__(self, points: Matrix, anchors: Indices, room: Vector, scale: float) -> None:
        self.rest = np.flatnonzero(anchors != np.arange(len(anchors)))
        self.anchors, self.room = anchors[self.rest], room
        ends, starts = points[self.rest], points[self.anchors]
        self.edges, self.sizes = (ends - starts).T, (np.abs(ends) + np.abs(starts)).T
        self.per_unit = _damped_inverse(self.edges, penalty=scale / room[self.rest])

    def cancel(self, doubt: Vector, large: Indices) -> Vector:
        """The doubt about each feature once β has absorbed that about the large ones."""
        # One column for each doubtful feature: the change of β that would cancel its worst case.
        changes = self.per_unit[:, large] * doubt[large]
        moves = np.zeros((len(self.room), len(large)))
        moves[self.rest] = changes
        for anchor in set(self.anchors):
            moves[anchor] = -changes[self.anchors == anchor].sum(axis=0)
        if not (np.abs(moves).sum(axis=1) <= self.room).all():
            return doubt
        missed, untouched = self.edges @ changes, doubt.copy()
        missed[large, np.arange(len(large))] -= doubt[large]
        untouched[large] = 0
        rounding = 4 * EPSILON * (self.sizes @ np.abs(changes).sum(axis=1))
        return untouched + np.abs(missed).sum(axis=1) + rounding


def _damped_inverse(A: Matrix, penalty: Vector) -> Matrix:
    """Maps b to the x that minimises ‖Ax − b‖² + ‖penalty · x‖², whatever the rows' sizes."""
    stacked = np.vstack([A, np.diag(penalty)])
    order = np.argsort(-np.abs(stacked).max(axis=1))
    Q, R = np.linalg.qr(stacked[order])
    return np.linalg.solve(R, Q[np.argsort(order)[: len(A)]].T)
