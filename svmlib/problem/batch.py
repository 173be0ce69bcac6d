"""Many small duals on rows of one sample, laid end to end so that none costs a call of its own."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmlib.arrays import Indices, Mask, Vector, read_only
from svmlib.problem.dual import Dual


@dataclass(frozen=True, eq=False)
class Batch:
    """Problem p has the variables from `starts[p]` up to `starts[p + 1]`."""

    starts: Indices
    rows: Indices
    groups: Indices
    low: Vector
    high: Vector
    target: Vector

    def __post_init__(self) -> None:
        # A solver must not be able to change the problem that its answer is judged by.
        vars(self).update({name: read_only(array) for name, array in vars(self).items()})

    @classmethod
    def of(cls, dual: Dual) -> "Batch":
        """A batch of one."""
        return cls(np.array([0, len(dual)]), dual.row_of, dual.groups, *dual.box, dual.target)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Indices:
        """How many variables each problem has."""
        return self.starts[1:] - self.starts[:-1]

    def each(self, operation: np.ufunc, by_variable: Vector) -> Vector:
        """For each problem, the sum, maximum or minimum over its variables."""
        return operation.reduceat(by_variable, self.starts[:-1])

    def has_dust(self, beta: Vector) -> Mask:
        """For each problem, whether a β is so near a bound that it may belong on it."""
        depth = np.minimum(beta - self.low, self.high - beta)
        nearest = self.each(np.minimum, np.where(depth > 0, depth, np.inf))
        return nearest < 1e-7 * self.each(np.maximum, abs(beta))
