"""Problems small enough to be one working set, solved one after another in a single call."""

import numpy as np

from svmlib.arrays import Indices, Matrix, Vector, dense
from svmlib.kernels.compiled.lanes import DOUBLES, called, compiled
from svmlib.kernels.compiled.layout import formula_of
from svmlib.kernels.compiled.points import frozen
from svmlib.kernels.compiled.values import CompiledKernel
from svmlib.problem import Sample
from svmlib.problem.batch import Batch
from svmlib.solvers.fast_smo.free_step import SPARE_ROWS, add_multiple, move_free
from svmlib.solvers.fast_smo.lazy_rows import LazyRows, fetch, prepare
from svmlib.solvers.fast_smo.pairs import optimise_pairs
from svmlib.solvers.sturdy import has_features, newton_work

# On wider rows, one matrix product gives all kernel values sooner than a row at a time gives some.
NARROW_COLUMNS = 128
MOST_FREE = 600  # variables in a Newton step
FIRST_STEPS, STEPS_PER_VARIABLE = 5000, 60  # after which another method does better
INTERIOR_OVERHEAD = 3e6  # what the interpreter adds to it, in updates of one variable by SMO
WORK_PER_CALL = 5e7  # in squared variables: Ctrl-C is heard between calls


class WholeSolver:
    """Solves a batch in float64. A lone problem keeps its kernel rows from one call to the next."""

    def __init__(self, sample: Sample, batch: Batch) -> None:
        self.batch, self.most = batch, int(batch.sizes.max())
        from_points = is_narrow(sample) and not sample.has_gram
        kernel = formula_of(sample.kernel, sample.width) if from_points else None
        data = frozen(sample.gram if kernel is None else dense(sample.points))
        width, free = _padded(self.most), min(self.most, MOST_FREE)
        shapes = [
            (min(self.most, len(sample)), width),
            (0 if kernel is None else data.shape[1], width),
            (6, width),
            (3 * free + SPARE_ROWS, _padded(free)),
        ]
        self.table, panels, self.vectors, self.room = _aligned(shapes)
        self.source = kernel or CompiledKernel(False, 1.0), data, kernel is None, panels.ravel()
        self.line_of, self.free = np.empty(len(sample) + 1, np.intp), np.empty(self.most, np.intp)
        self.prepared = False
        self.patience: float = FIRST_STEPS + STEPS_PER_VARIABLE * self.most
        if has_features(sample):  # SMO gets about as long as the interior point would take
            interior = INTERIOR_OVERHEAD + newton_work(sample, self.most) / 6
            self.patience = min(self.patience, interior / (self.most + 60))

    def solve(self, beta: Vector, goals: Vector, most_steps: float) -> tuple[Vector, Indices]:
        """Improve a feasible β in place, until each problem's violation is at most its goal.

        Returns the gradients and each problem's steps, which are −1 − steps if it did not finish.
        """
        batch, count = self.batch, len(self.batch)
        gradient, steps = np.array(batch.target), np.empty(count, np.intp)
        most_steps = int(min(most_steps, self.patience))
        at_once = max(1, int(WORK_PER_CALL / self.most**2))
        for first in range(0, count, at_once):
            some = slice(first, first + at_once)
            _solve_each(
                *self.source,
                batch.starts[first : first + at_once + 1],
                *(batch.rows, batch.groups, batch.low, batch.high, beta, gradient),
                *(goals[some], most_steps, steps[some], self.prepared),
                *(self.table, self.line_of, self.vectors, self.free, self.room),
            )
        self.prepared = count == 1
        return gradient, steps


def is_narrow(sample: Sample) -> bool:
    """Whether kernel rows are computed from the points, so that no Gram matrix is needed."""
    return sample.width <= NARROW_COLUMNS and formula_of(sample.kernel, sample.width) is not None


def _padded(count: int) -> int:
    return -(-count // DOUBLES) * DOUBLES


def _aligned(shapes: list[tuple[int, int]]) -> list[Matrix]:
    """Uninitialised matrices on cache lines, from one allocation."""
    spare = np.empty(sum(height * width for height, width in shapes) + 8)
    start, matrices = -spare.ctypes.data % 64 // 8, []
    for height, width in shapes:
        matrices.append(spare[start : start + height * width].reshape(height, width))
        start += height * width
    return matrices


@compiled
def _solve_each(
    kernel: CompiledKernel,
    data: Matrix,
    is_gram: bool,
    panels: Vector,
    starts: Indices,
    rows: Indices,
    groups: Indices,
    low: Vector,
    high: Vector,
    beta: Vector,
    gradient: Vector,
    goals: Vector,
    most_steps: int,
    steps: Indices,
    prepared: bool,
    table: Matrix,
    line_of: Indices,
    vectors: Matrix,
    free: Indices,
    room: Matrix,
) -> None:
    for problem in range(len(steps)):
        first, end = starts[problem], starts[problem + 1]
        size, width = end - first, -(-(end - first) // DOUBLES) * DOUBLES
        diagonal, residual = vectors[0][:width], vectors[1][:width]
        K = LazyRows(kernel, data, is_gram, rows[first:end], panels, table, line_of)
        if not prepared:
            prepare(K, diagonal)
        count = 1
        for v in range(width):
            residual[v] = gradient[first + v] if v < size else 0.0
        for v in range(size):
            count = max(count, groups[first + v] + 1)
            if beta[first + v] != 0:
                add_multiple(residual, -beta[first + v], K.table[fetch(K, v)], 0)
        steps[problem] = _solve_one(
            K,
            beta[first:end],
            low[first:end],
            high[first:end],
            groups[first:end],
            diagonal,
            residual,
            vectors[2 : 2 + 2 * count],
            goals[problem],
            most_steps,
            free,
            room,
        )
        for v in range(size):
            gradient[first + v] = residual[v]


@called
def _solve_one(
    K: LazyRows,
    beta: Vector,
    low: Vector,
    high: Vector,
    groups: Indices,
    diagonal: Vector,
    residual: Vector,
    barriers: Matrix,
    goal: float,
    most_steps: int,
    free: Indices,
    room: Matrix,
) -> int:
    """Bursts of SMO, with a Newton step whenever they have cost about as much as it will."""
    steps, since_newton, size = 0, 0, len(groups)
    while steps < most_steps:
        burst = min(10 + size // 8, most_steps - steps)
        taken = optimise_pairs(
            K.table, K, beta, low, high, groups, diagonal, residual, barriers, goal, burst
        )
        steps, since_newton = steps + taken, since_newton + taken
        if taken < burst:
            return steps
        count = 0
        for v in range(size):
            free[count] = v
            count += low[v] < beta[v] < high[v]
        newton_cost = count * (count * (count / 12 + 30) + size / 2)
        if 1 < count <= MOST_FREE and since_newton * (size + 60) > newton_cost:
            move_free(K, free[:count], beta, low, high, groups, len(barriers) // 2, residual, room)
            since_newton = 0
    return -1 - steps
