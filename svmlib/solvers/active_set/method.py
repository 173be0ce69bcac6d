"""An active-set method: solve the KKT equations outright, and repair the guess of who is free.

The rows of a basis are held on their margins by a linear solve, and every other α stays put. A
basis row whose α would leave its box is dropped at the bound; a row that violates its KKT
condition is brought in. It ends with zeros that are exactly zero, and is not slowed by bad scaling
or a huge C. The same code runs on floats and on fractions.
"""

import hashlib
import math
from dataclasses import dataclass

import numpy as np

from svmlib.arrays import Indices, Vector
from svmlib.problem import Dual
from svmlib.solvers.active_set.basis import Basis
from svmlib.solvers.active_set.faces import Face, Space, Values
from svmlib.solvers.progress import Progress

STEP_OVERHEAD = 5e6  # what the interpreter adds to a step, in arithmetic operations
# With a larger basis, or after more operations, the method settles for the caller's tolerance.
POLISHED_BASIS, POLISH_BUDGET = 600, 5e9
MOST_BLURRED = 200  # steps on which rounding alone passes the tolerance


class Unbounded(Exception):
    """The dual grows without limit along `ray`, so the primal is infeasible."""

    def __init__(self, ray: Vector) -> None:
        self.ray = ray


@dataclass(eq=False)
class ActiveSet:
    """The method's state. `beta` is feasible throughout."""

    dual: Dual
    space: Space
    beta: Vector
    progress: Progress

    def __post_init__(self) -> None:
        self.exact, (self.low, self.high) = self.beta.dtype == object, self.dual.box
        depth = np.minimum(self.beta - self.low, self.high - self.beta)
        # Every group needs an anchor, free or not.
        everyone = Basis(np.argsort(-depth, kind="stable"), self.dual.groups, len(self.dual.totals))
        free = everyone.rest[depth[everyone.rest] > 0]
        if self.dual.is_twinned:  # a row's second variable adds nothing to the span
            rows = self.dual.row_of[np.r_[everyone.anchors, free]]
            firsts = np.sort(np.unique(rows, return_index=True)[1]) - everyone.count
            free = free[firsts[firsts >= 0]]
        self.basis = self.space.independent(everyone.of(np.r_[everyone.anchors, free]))
        self.stuck = False

    @property
    def alpha(self) -> Vector:
        return abs(self.beta)

    def run(self, tol: float, budget: float) -> Values | None:
        """Step to the optimum and return its scores, or None once `budget` operations are spent."""
        dual, spent, blurred, visited = self.dual, 0.0, 0, set[bytes]()
        while spent < budget:
            spent += self.space.cost(len(self.basis)) + STEP_OVERHEAD
            self.progress.advance()
            face = self.space.face(self.basis)
            if not self._settle(face):
                continue
            scores = face.values(self.beta)
            gradient = dual.target - scores.values
            intercepts = gradient[self.basis.anchors]
            unit = max(dual.unit(scores.values, intercepts), 0)
            blurred += scores.errors[self.basis.members].max() > tol * unit
            if not self.exact and (blurred > MOST_BLURRED or self._is_noise(scores, unit)):
                return scores  # as the certificate will say
            pull = gradient - intercepts[dual.groups]
            is_dear = len(self.basis) > POLISHED_BASIS or spent > POLISH_BUDGET
            excess = self._excess(pull, scores.errors, tol / 4 if is_dear else 0, unit)
            if not (excess > 0).any():
                return scores if self.exact else self._snap(scores, unit)
            if (corner := self._corner()) in visited:
                return scores  # only rounding can lead in a circle, so the certificate must judge
            visited.add(corner)
            # After a step of length zero, taking the first violator avoids cycles (Bland's rule).
            row = int((excess > 0).argmax() if self.stuck else excess.argmax())
            self._enter(face, row, pull[row])
        return None

    def _corner(self) -> bytes:
        """A digest of all that decides the next step."""
        held = self.beta.astype(float)
        held[self.basis.members] = math.inf
        # Not `hash`: in a browser arrays of round numbers often share theirs.
        return hashlib.sha256(held.tobytes() + bytes([int(self.stuck)])).digest()

    def _is_noise(self, scores: Values, unit: float) -> bool:
        if self.dual.is_homogeneous and unit < 1e-9 * self.dual.rough_unit:
            return self.space.cancels(self.beta)
        return not scores.errors[self.basis.members].max() < self.dual.rough_unit

    def _settle(self, face: Face) -> bool:
        """Move towards the face's optimum. If the box is in the way, drop the row that met it."""
        members, goal = self.basis.members, face.settle(self.beta)
        inside = np.clip(goal, self.low[members], self.high[members])
        # A group's only member can miss its box by nothing but rounding.
        alone = [group for group in range(self.basis.count) if group not in self.basis.groups]
        self.beta[members[alone]] = goal[alone] = inside[alone]
        if (goal == inside).all():
            self.beta[members] = inside
            return True
        blocker = self._move(members, goal - self.beta[members], math.inf)
        self.basis = self.basis.of(members[members != blocker])
        return False

    def _excess(self, pull: Vector, errors: Vector, tol: float, unit: float) -> Vector:
        """By how much each KKT condition fails, beyond what is put down to rounding."""
        members = self.basis.members
        wrong = np.where(pull > 0, self.beta < self.high, self.beta > self.low)
        wrong[members] = False
        if self.exact:
            return np.where(wrong, abs(pull), 0)
        noise = errors + 2 * abs(pull[members]).max() + self._dust(unit)
        return np.where(wrong, abs(pull) - noise - tol * unit, 0)

    def _dust(self, unit: float) -> float:
        return 1e-13 * unit + 1e-15 * abs(self.dual.target[self.basis.members]).max()

    def _enter(self, face: Face, row: int, pull: float) -> None:
        """Move one row's β the way it is pulled, while the basis stays on its margins."""
        weights, curvature = face.express(row)
        rows = np.append(self.basis.members, row)
        direction = np.append(-weights, 1) * (1 if pull > 0 else -1)
        blocker = self._move(rows, direction, abs(pull) / curvature if curvature > 0 else math.inf)
        self.basis = self.basis.of(rows[rows != blocker])

    def _move(self, rows: Indices, direction: Vector, length: float) -> int | None:
        """Go `length` along a direction, or as far as the box allows; return the row in the way."""
        walls = np.where(direction > 0, self.high[rows], self.low[rows])
        # An entry that is zero but for rounding must not stop the step.
        least = 0 if self.exact else 1e-14 * abs(direction).max()
        moving = np.flatnonzero((abs(direction) > least) | (length < math.inf) & (direction != 0))
        reach = (walls[moving] - self.beta[rows[moving]]) / direction[moving]
        nearest = reach.min(initial=math.inf)
        if min(nearest, length) == math.inf:
            ray = np.zeros_like(self.beta)
            ray[rows[moving]] = direction[moving]
            raise Unbounded(ray)
        self.stuck = nearest == 0
        moved = self.beta[rows] + min(nearest, length) * direction
        self.beta[rows] = np.clip(moved, self.low[rows], self.high[rows])
        if length < nearest:
            return None
        tied = moving[reach == nearest]
        first = tied[rows[tied].argmin()]
        self.beta[rows[first]] = walls[first]
        return int(rows[first])

    def _snap(self, scores: Values, unit: float) -> Values:
        """Put an α that is a hair from its bound on the bound, if the KKT conditions allow it."""
        nearest = np.where(self.beta - self.low < self.high - self.beta, self.low, self.high)
        hair = 1e-9 * self.alpha.max()
        suspects = np.flatnonzero((self.beta != nearest) & (abs(self.beta - nearest) < hair))
        if not len(suspects):
            return scores
        together = self._try_snap(suspects, nearest, scores, unit)
        if together is None and 1 < len(suspects) <= 20:
            for row in suspects:
                scores = self._try_snap(np.array([row]), nearest, scores, unit) or scores
        return together or scores

    def _try_snap(
        self, rows: Indices, bounds: Vector, before: Values, unit: float
    ) -> Values | None:
        beta, members = self.beta.copy(), self.basis.members
        beta[rows] = bounds[rows]
        staying = members[~np.isin(members, rows)]
        emptied = ~np.isin(np.arange(self.basis.count), self.dual.groups[staying])
        basis = self.basis.of(np.r_[staying, self.basis.anchors[emptied]])
        face = self.space.face(basis)
        beta[basis.members] = face.settle(beta)
        beta[rows] = bounds[rows]
        after = face.values(beta)
        feasible = ((beta >= self.low) & (beta <= self.high)).all()
        balanced = self.dual.infeasibility(abs(beta)) <= 1e-13
        noise = 2 * before.errors[members].max() + self._dust(unit)
        allowed = self._violation(self.beta, before) + noise
        if not (feasible and balanced and self._violation(beta, after) <= allowed):
            return None
        self.beta, self.basis = beta, basis
        return after

    def _violation(self, beta: Vector, scores: Values) -> float:
        limits = self.dual.intercept_limits(abs(beta), scores.values)
        return max(0.0, *(least - greatest for least, greatest in limits))


def rounded_start(dual: Dual, alpha: Vector, clearance: Vector) -> Vector:
    """A feasible α from an interior point, each put on the bound that its clearance points to.

    The clearances are in units. This is only a guess at who is free: the active set corrects it.
    """
    upper = dual.upper
    alpha = np.clip(alpha, 0, upper)
    reach = np.minimum(alpha.max(), upper) * clearance
    alpha = np.where(alpha < reach, 0, np.where(upper - alpha < -reach, upper, alpha))
    # Each group's surplus is taken from the variables that are nearest to their margins.
    for member, total in zip(dual.members, dual.totals, strict=True):
        surplus = alpha[member] @ dual.signs[member] - total
        if abs(surplus) > 1e-14 * alpha[member].sum():
            order = np.arange(len(dual))[member][np.argsort(np.abs(clearance[member]))]
            heavy = dual.signs[order] * surplus > 0
            room = np.minimum(np.where(heavy, alpha[order], (upper - alpha)[order]), abs(surplus))
            taken = np.clip(abs(surplus) - (np.cumsum(room) - room), 0, room)
            alpha[order] += np.where(heavy, -taken, taken)
    return np.clip(alpha, 0, upper)
