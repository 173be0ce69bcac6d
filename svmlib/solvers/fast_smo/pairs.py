"""SMO on one working set, compiled.

The variables are βₙ, each between `low` and `high`, and the residual is
rₙ = targetₙ − Σₘ βₘ K(xₙ, xₘ). Moving an amount from βⱼ to βᵢ keeps Σβ fixed, and raises the dual
at the rate rᵢ − rⱼ. The searches run at the precision of K, over arrays that are padded to a whole
number of lanes. β itself is always float64.
"""

import numpy as np

from svmlib.arrays import Indices, Vector
from svmlib.kernels.compiled.lanes import (
    Lanes,
    compiled,
    counting,
    if_greater,
    inlined,
    lane_count,
    largest,
    load,
    spread,
    store,
)
from svmlib.kernels.compiled.points import Floats
from svmlib.solvers.fast_smo.lazy_rows import LazyRows, fetch

# Duplicate rows have no curvature between them. This share of K(x, x) stands in for it.
LEAST_CURVATURE = 1e-15
NEARLY_ONE = 1 + 1e-13


@compiled
def optimise_pairs(
    K: Floats,
    lazy: LazyRows | None,
    beta: Vector,
    low: Vector,
    high: Vector,
    groups: Indices,
    diagonal: Floats,
    residual: Floats,
    barriers: Floats,
    tol: float,
    max_steps: int,
) -> int:
    """Improve `beta` in place until no pair violates by more than `tol`. Returns the steps.

    K is the kernel matrix or, with `lazy`, the table that its rows are written into. The groups
    take turns. Each has two rows of `barriers`, which are set to 0 where one of its variables can
    rise, or fall, and to ∞ elsewhere.
    """
    for row in range(len(barriers)):
        for n in range(0, len(residual), lane_count(residual)):
            store(barriers[row], n, spread(np.inf, residual))
    for v in range(len(beta)):
        _set_barriers(barriers, v, groups[v], beta[v], low[v], high[v])
    amount, steps, turn, idle, count = 0.0, 0, 0, 0, len(barriers) // 2
    K_i = K_j = K[0 if lazy is None else fetch(lazy, 0)]
    while idle < count:
        turn = turn + 1 if turn + 1 < count else 0
        up, down = barriers[2 * turn], barriers[2 * turn + 1]
        i, violation = _update_and_choose(K_i, K_j, amount, up, down, residual)
        if not violation > tol:
            amount, idle = 0.0, idle + 1
            continue
        if steps == max_steps:
            break
        K_i = K[i if lazy is None else fetch(lazy, i)]
        j = _best_partner(i, K_i, diagonal, down, residual)
        K_j = K[j if lazy is None else fetch(lazy, j)]
        curvature = diagonal[i] + diagonal[j] - 2.0 * K_i[j]
        rise, fall = high[i] - beta[i], beta[j] - low[j]
        amount = min(rise, fall)
        if curvature > 0:
            amount = min(amount, (residual[i] - residual[j]) / curvature)
        if not 0 < amount < np.inf:
            break
        steps, idle = steps + 1, 0
        # A variable within rounding of its bound is set to it, so that zero is exactly zero.
        beta[i] = high[i] if rise <= amount * NEARLY_ONE else min(beta[i] + amount, high[i])
        beta[j] = low[j] if fall <= amount * NEARLY_ONE else max(beta[j] - amount, low[j])
        _set_barriers(barriers, i, turn, beta[i], low[i], high[i])
        _set_barriers(barriers, j, turn, beta[j], low[j], high[j])
    return steps


@inlined
def _set_barriers(
    barriers: Floats, v: int, group: int, beta: float, low: float, high: float
) -> None:
    barriers[2 * group, v] = 0.0 if beta < high else np.inf
    barriers[2 * group + 1, v] = 0.0 if beta > low else np.inf


@inlined
def _update_and_choose(
    K_i: Floats, K_j: Floats, amount: float, up: Floats, down: Floats, residual: Floats
) -> tuple[int, float]:
    """Apply the last step to the residuals, and in the same pass find the next i.

    It has the largest residual among the variables that can rise. The violation is its lead
    over the smallest residual among those that can fall.
    """
    top, bottom, where = spread(-np.inf, up), spread(np.inf, up), spread(0.0, up)
    for n in range(0, len(residual), lane_count(residual)):
        r = load(residual, n) - (load(K_i, n) - load(K_j, n)) * amount
        store(residual, n, r)
        rising, falling = r - load(up, n), r + load(down, n)
        where = if_greater(rising, top, float(n), where)
        top = if_greater(rising, top, rising, top)
        bottom = if_greater(bottom, falling, falling, bottom)
    return _position_of_largest(top, where), largest(top) + largest(0.0 - bottom)


@inlined
def _best_partner(i: int, K_i: Floats, diagonal: Floats, down: Floats, residual: Floats) -> int:
    """The j whose unclipped step with i gains most: (rᵢ − rⱼ)² over the curvature."""
    best, where = spread(-1.0, down), spread(0.0, down)
    least = max(LEAST_CURVATURE * diagonal[i], 1e-290)
    for n in range(0, len(residual), lane_count(residual)):
        slope = residual[i] - load(residual, n) - load(down, n)
        curvature = load(diagonal, n) + diagonal[i] - load(K_i, n) * 2.0
        curvature = if_greater(curvature, least, curvature, least)
        gain = if_greater(slope, 0.0, slope * slope / curvature, -1.0)
        where = if_greater(gain, best, float(n), where)
        best = if_greater(gain, best, gain, best)
    return _position_of_largest(best, where)


@inlined
def _position_of_largest(values: Lanes, where: Lanes) -> int:
    """Each lane holds its best value so far, and the start of the stretch it was found in."""
    return int(largest(if_greater(largest(values), values, 0.0, where + counting(where))))
