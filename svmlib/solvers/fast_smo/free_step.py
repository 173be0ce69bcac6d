"""A Newton step on all the free variables at once, between bursts of SMO.

SMO soon learns which variables are free, and then crawls towards their optimum. One Cholesky
factor, UᵀU = K + δI, goes there directly. Each group's sum is a constraint on the direction, and
so is each variable that meets its bound on the way. The length of a step is found from K itself,
so an inaccurate factor costs time but never undoes progress.
"""

import math

from svmlib.arrays import Indices, Matrix, Vector
from svmlib.kernels.compiled.lanes import DOUBLES, called, load, spread, store, total_of
from svmlib.solvers.fast_smo.lazy_rows import LazyRows, fetch

RIDGE = 1e-11  # δ, as a share of the diagonal
REFINEMENTS = 2
SPARE_ROWS = 8  # in the scratch space, after its three square matrices


@called
def move_free(
    K: LazyRows,
    free: Indices,
    beta: Vector,
    low: Vector,
    high: Vector,
    groups: Indices,
    group_count: int,
    residual: Vector,
    room: Matrix,
) -> None:
    """Improve β in place on the `free` variables, and keep every residual up to date."""
    F = len(free)
    width = -(-F // DOUBLES) * DOUBLES
    block, U, normals = room[:F], room[F : 2 * F], room[2 * F : 3 * F + 2]
    gradient, direction, push, before, moving = (
        room[3 * F + 2][:width],
        room[3 * F + 3][:width],
        room[3 * F + 4][:width],
        room[3 * F + 5][:width],
        room[3 * F + 6][:width],
    )
    for m in range(F):
        row = K.table[fetch(K, free[m])]
        for n in range(width):
            block[m, n] = row[free[n]] if n < F else 0.0
    for n in range(width):
        gradient[n], before[n], moving[n] = (
            (residual[free[n]], beta[free[n]], 1.0) if n < F else (0.0, 0.0, 0.0)
        )
    _factorise(block, U, width)

    count = 0
    for group in range(group_count):
        for n in range(width):
            normals[count, n] = n < F and groups[free[n]] == group
        count += _constrain(U, normals, count, width)

    refinements = 0
    while refinements < REFINEMENTS and count < F:
        _balance(gradient, moving, free, groups, group_count)
        for n in range(width):
            direction[n] = gradient[n]
        _forward(U, direction)
        _project(direction, normals, count)
        for m in range(F - 1, -1, -1):
            wanted, direction[m] = direction[m], 0.0
            direction[m] = (wanted - _dot(U[m], direction, m)) / U[m, m]
        _balance(direction, moving, free, groups, group_count)

        for n in range(width):
            push[n] = _dot(block[n], direction, 0) if n < F else 0.0
        slope, curvature = _dot(gradient, direction, 0), _dot(push, direction, 0)
        length, blocker, wall = slope / curvature if curvature > 0 else math.inf, -1, 0.0
        for n in range(F):
            v = free[n]
            bound = high[v] if direction[n] > 0 else low[v]
            if direction[n] != 0 and (bound - beta[v]) / direction[n] < length:
                length, blocker, wall = (bound - beta[v]) / direction[n], n, bound
        if not (slope > 0 and length < math.inf):
            break
        for n in range(F):
            v = free[n]
            beta[v] = min(max(beta[v] + length * direction[n], low[v]), high[v])
        add_multiple(gradient, -length, push, 0)
        if blocker < 0:
            refinements += 1
            continue
        beta[free[blocker]], moving[blocker] = wall, 0.0
        for n in range(width):
            normals[count, n] = n == blocker
        if not _constrain(U, normals, count, width):
            break
        count += 1

    for m in range(F):
        add_multiple(residual, before[m] - beta[free[m]], K.table[fetch(K, free[m])], 0)


@called
def _factorise(block: Matrix, U: Matrix, width: int) -> None:
    for k in range(len(U)):
        row, first = U[k], k // DOUBLES * DOUBLES
        for n in range(first, width, DOUBLES):
            even, odd = load(block[k], n), spread(0.0, row)
            for m in range(0, k - 1, 2):
                even = even - load(U[m], n) * U[m, k]
                odd = odd - load(U[m + 1], n) * U[m + 1, k]
            if k % 2:
                odd = odd - load(U[k - 1], n) * U[k - 1, k]
            store(row, n, even + odd)
        pivot = math.sqrt(max(row[k], 0.0) + RIDGE * block[k, k] + 1e-300)
        for n in range(first, width, DOUBLES):
            store(row, n, load(row, n) * (1 / pivot))
        for n in range(first, k):
            row[n] = 0.0
        row[k] = pivot


@called
def _constrain(U: Matrix, normals: Matrix, count: int, width: int) -> bool:
    """Make the next normal one of an orthonormal set, in the coordinates that U gives."""
    normal = normals[count][:width]
    _forward(U, normal)
    _project(normal, normals, count)
    size = math.sqrt(_dot(normal, normal, 0))
    for n in range(width):
        normal[n] /= size
    return size > 0


@called
def _forward(U: Matrix, vector: Vector) -> None:
    """Solve Uᵀx = vector in place."""
    for m in range(len(U)):
        if vector[m] != 0:
            x = vector[m] / U[m, m]
            add_multiple(vector, -x, U[m], m)
            vector[m] = x


@called
def _project(vector: Vector, normals: Matrix, count: int) -> None:
    for _ in range(2):  # once leaves too much where the vector is nearly in their span
        for k in range(count):
            add_multiple(vector, -_dot(normals[k], vector, 0), normals[k], 0)


@called
def _balance(vector: Vector, moving: Vector, free: Indices, groups: Indices, count: int) -> None:
    """Make the vector zero off the moving variables, and make it add up to zero in each group."""
    for group in range(count):
        total, members = 0.0, 1e-300
        for n in range(len(free)):
            share = moving[n] * (groups[free[n]] == group)
            total, members = total + share * vector[n], members + share
        for n in range(len(free)):
            if groups[free[n]] == group:
                vector[n] = moving[n] * (vector[n] - total / members)


@called
def _dot(other: Vector, vector: Vector, start: int) -> float:
    """The inner product, from the lanes that hold entry `start` to the end of `vector`."""
    total = spread(0.0, vector)
    for n in range(start // DOUBLES * DOUBLES, len(vector), DOUBLES):
        total = total + load(other, n) * load(vector, n)
    return total_of(total)


@called
def add_multiple(vector: Vector, factor: float, other: Vector, start: int) -> None:
    """vector += factor · other, over the same entries."""
    for n in range(start // DOUBLES * DOUBLES, len(vector), DOUBLES):
        store(vector, n, load(vector, n) + load(other, n) * factor)
