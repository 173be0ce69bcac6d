"""Squared distances or inner products between a panel of rows and a few centres.

Each function fills `tile`, one set of lanes to a centre.
"""

import numpy as np

from svmlib.arrays import Indices
from svmlib.kernels.compiled.lanes import (
    Lanes,
    if_greater,
    inlined,
    largest,
    load_wide,
    store,
    wide_count,
    wide_zeros,
)
from svmlib.kernels.compiled.panel import Panel
from svmlib.kernels.compiled.points import Floats, Points
from svmlib.kernels.compiled.values import CompiledKernel

# While γ(‖x‖² + ‖z‖²) is below this, the digits lost in ‖x‖² + ‖z‖² − 2xᵀz barely move K.
CANCELLATION_LIMIT = 512.0


@inlined
def add_column(total: Lanes, x: Lanes, z: float, distance: bool) -> Lanes:
    # Subtracting before squaring keeps every digit, however far the data lie from the origin.
    return total + (x - z) * (x - z) if distance else total + x * z


@inlined
def from_norms(panel: Panel, Z: Points, centre: int, product: Lanes) -> Lanes:
    """‖x‖² + ‖z‖² − 2xᵀz, at least zero. An overflow leaves ∞ or NaN, and either gives K = 0."""
    distance = load_wide(panel.squared_norms, 0) + Z.squared_norms[centre] - product * 2.0
    return if_greater(0.0, distance, 0.0, distance)


@inlined
def dense_tile(panel: Panel, Z: Points, centres: Indices, subtract: bool, tile: Floats) -> None:
    """Two centres at a time, so that each column of the panel is loaded once for both."""
    lanes, last = wide_count(tile), len(centres) - 1
    for m in range(0, len(centres), 2):
        centre0, centre1 = np.uintp(centres[m]), np.uintp(centres[min(m + 1, last)])
        z0, z1 = Z.values[Z.starts[centre0] :], Z.values[Z.starts[centre1] :]
        total0 = total1 = wide_zeros(tile)
        for column in range(Z.width):
            x = load_wide(panel.values, column * lanes)
            total0 = add_column(total0, x, z0[column], subtract)
            total1 = add_column(total1, x, z1[column], subtract)
        if not subtract and len(Z.squared_norms):
            total0 = from_norms(panel, Z, centre0, total0)
            total1 = from_norms(panel, Z, centre1, total1)
        store(tile, m * lanes, total0)
        store(tile, (m + 1) * lanes, total1)


@inlined
def sparse_tile(panel: Panel, Z: Points, centres: Indices, distance: bool, tile: Floats) -> None:
    """Only the columns in which the centre is not zero take any work."""
    for m in range(len(centres)):
        centre = np.uintp(centres[m])
        k, end = Z.starts[centre], Z.starts[centre + np.uintp(1)]
        total = other = wide_zeros(tile)  # two sums, so that neither waits for the last addition
        while k + 1 < end:
            total, other = total + _term(panel, Z, k), other + _term(panel, Z, k + 1)
            k += 2
        total = total + (other + _term(panel, Z, k) if k < end else other)
        if distance:
            total = from_norms(panel, Z, centre, total)
        store(tile, m * wide_count(tile), total)


@inlined
def _term(panel: Panel, Z: Points, entry: int) -> Lanes:
    k = np.uintp(entry)  # unsigned, which spares a test for Python's negative indices
    return load_wide(panel.values, panel.place[Z.columns[k]]) * Z.values[k]


@inlined
def mend_cancellation(
    panel: Panel, X: Points, rows: Indices, Z: Points, centres: Indices, gamma: float, tile: Floats
) -> None:
    """Redo, term by term, each sparse distance that is tiny beside the norms it came from."""
    farthest = largest(load_wide(panel.squared_norms, 0))
    for m in range(len(centres)):
        if gamma * (farthest + Z.squared_norms[centres[m]]) <= CANCELLATION_LIMIT:
            continue
        for lane in range(len(rows)):
            norms = panel.squared_norms[lane] + Z.squared_norms[centres[m]]
            entry = m * wide_count(tile) + lane
            is_sound = tile[entry] > norms / CANCELLATION_LIMIT  # false too after an overflow
            if gamma * norms > CANCELLATION_LIMIT and not is_sound:
                tile[entry] = _sparse_distance(X, rows[lane], Z, centres[m])


@inlined
def _sparse_distance(X: Points, row: int, Z: Points, centre: int) -> float:
    i, j, total = X.starts[row], Z.starts[centre], 0.0
    while i < X.starts[row + 1] or j < Z.starts[centre + 1]:
        in_x = X.columns[i] if i < X.starts[row + 1] else X.width
        in_z = Z.columns[j] if j < Z.starts[centre + 1] else X.width
        difference = (X.values[i] if in_x <= in_z else 0.0) - (Z.values[j] if in_z <= in_x else 0.0)
        total += difference * difference
        i, j = i + (in_x <= in_z), j + (in_z <= in_x)
    return total


@inlined
def measure(
    formula: CompiledKernel,
    panel: Panel,
    X: Points,
    rows: Indices,
    Z: Points,
    centres: Indices,
    tile: Floats,
) -> None:
    """Whichever of the two the kernel needs, for rows of X that are packed in `panel`."""
    if Z.sparse:
        sparse_tile(panel, Z, centres, formula.gaussian, tile)
        if formula.gaussian:
            mend_cancellation(panel, X, rows, Z, centres, formula.gamma, tile)
    elif formula.gaussian and not len(Z.squared_norms):
        dense_tile(panel, Z, centres, True, tile)
    else:
        dense_tile(panel, Z, centres, False, tile)
