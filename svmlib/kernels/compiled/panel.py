"""A few rows laid side by side, one to a lane, so that one instruction serves them all."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from svmlib.arrays import Indices
from svmlib.kernels.compiled.lanes import (
    WIDE_BYTES,
    inlined,
    load_wide,
    store,
    wide_count,
    wide_zeros,
)
from svmlib.kernels.compiled.points import Floats, Points


class Panel(NamedTuple):
    """Column c of the rows is the lanes that start at `values[place[c]]`.

    Sparse rows get a place only for the columns they use. All others share place 0, which holds
    zeros, so a panel stays small however wide the data are.
    """

    values: Floats
    place: NDArray[np.uint32]
    used: NDArray[np.uint32]  # the columns that have a place, in the order of their places
    squared_norms: Floats


def empty_panel(points: Points) -> Panel:
    dtype, lanes = points.values.dtype, WIDE_BYTES // points.values.itemsize
    columns = min(points.width, lanes * points.longest) + 1
    place = np.zeros(points.width if points.sparse else 0, np.uint32)
    used = np.empty(columns + 1, np.uint32)
    return Panel(aligned_zeros(columns * lanes, dtype), place, used, np.zeros(lanes, dtype))


def aligned_zeros(size: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a 64-byte cache line: a load across two lines costs double."""
    spare = np.zeros(size + 16, dtype)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + size]


@inlined
def pack(panel: Panel, points: Points, rows: Indices) -> int:
    """Put a row into each lane of an empty panel. Returns the number of places handed out."""
    lanes, places = wide_count(panel.values), 0
    for lane in range(len(rows)):
        start, end = points.starts[rows[lane]], points.starts[rows[lane] + 1]
        values = points.values[start:end]
        if not points.sparse:
            for column in range(len(values)):
                panel.values[np.uintp(column * lanes + lane)] = values[column]
            continue
        columns = points.columns[start:end]
        panel.squared_norms[lane] = points.squared_norms[rows[lane]]
        for k in range(len(values)):
            # Whether a column is new cannot be predicted, so this avoids branching on it.
            place = panel.place[columns[k]]
            panel.used[np.uintp(places)] = columns[k]
            places += place == 0
            at = np.intp(place) + (place == 0) * places * lanes
            panel.place[columns[k]] = at
            panel.values[np.uintp(at + lane)] = values[k]
    if not points.sparse:
        norms = wide_zeros(panel.values)
        for column in range(points.width):
            x = load_wide(panel.values, column * lanes)
            norms = norms + x * x
        store(panel.squared_norms, 0, norms)
    return places


@inlined
def clear(panel: Panel, places: int) -> None:
    """Undo `pack`. Dense rows take no places: the next ones overwrite them."""
    for k in range(places):
        panel.place[panel.used[k]] = 0
        store(panel.values, (k + 1) * wide_count(panel.values), wide_zeros(panel.values))
