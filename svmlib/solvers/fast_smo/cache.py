"""A bounded store of rows of the kernel matrix: those of free variables are wanted many times."""

import math
from typing import Protocol

import numpy as np

from svmlib.arrays import Indices, Vector
from svmlib.kernels.compiled.lanes import compiled, load_wide, store, wide_count, wide_zeros
from svmlib.kernels.compiled.matrix import padded
from svmlib.kernels.compiled.panel import aligned_zeros
from svmlib.kernels.compiled.points import Floats
from svmlib.kernels.compiled.threads import share
from svmlib.problem import Sample

# In multiply-adds: reading a value with the rest of its line, storing it in fresh memory and
# reading it back, and picking it out of its line. What is cheaper than that is computed again.
COST_OF_READING, COST_OF_STORING, COST_OF_PICKING = 7, 27, 60
# Fresh memory is slow to touch, so one problem with a cheap kernel uses no more than this.
FRUGAL_MB = 40


class Values(Protocol):
    """Kernel values computed afresh, as `KernelMatrix` gives them."""

    @property
    def entry_cost(self) -> float: ...

    def sums(
        self, rows: Indices, centres: Indices, coef: Vector, out: Floats, lines: Indices
    ) -> Floats: ...


class RowCache:
    """Keeps the centres that were used last, each in a line that holds its values at `rows`."""

    def __init__(self, values: Values, sample: Sample, dtype: type, shared: bool) -> None:
        """`shared` says that many problems will ask for the same centres."""
        rows = _distinct(sample.first_copy)
        self.values, self.all_rows, self.rows = values, rows, rows[:0]
        self.is_frugal = not shared and values.entry_cost < COST_OF_PICKING
        megabytes = min(sample.cache_mb, FRUGAL_MB if self.is_frugal else math.inf)
        size = min(len(rows) * padded(len(rows)), megabytes * 2**20 / np.dtype(dtype).itemsize)
        self.memory = aligned_zeros(int(size) * (values.entry_cost > COST_OF_STORING), dtype)
        self.clock, self.work = 0, 0.0  # calls of `sums`, and their multiply-adds
        self.cover(rows)

    def cover(self, rows: Indices) -> None:
        """Start again with lines for these rows alone, unless those are the lines already."""
        rows = _distinct(rows)
        if np.array_equal(rows, self.rows):
            return
        self.rows, width = rows, padded(len(rows))
        capacity = min(len(self.all_rows), len(self.memory) // width)
        self.table = self.memory[: capacity * width].reshape(capacity, width)
        self.place_of, self.line_of = np.full((2, self.all_rows[-1] + 1), -1)
        self.place_of[rows] = np.arange(len(rows))
        # Unused lines are taken in order, so that no more memory is touched than is needed.
        self.owner, self.last_used = np.full(capacity, -1), np.arange(-capacity, 0)

    def discard(self) -> None:
        """Give the memory back. The cache is of no more use."""
        del self.memory, self.table

    @property
    def worth(self) -> float:
        """The multiply-adds that went into what is stored."""
        return np.count_nonzero(self.owner >= 0) * len(self.rows) * self.values.entry_cost

    def sums(self, centres: Indices, coef: Vector) -> Floats:
        """Σₘ coefₘ K(row, centresₘ) for each of `rows`. No centre may come twice."""
        self.clock += 1
        stored = self.line_of[centres] >= 0
        lines, missing = self.line_of[centres[stored]], centres[~stored]
        self.last_used[lines] = self.clock
        sums = aligned_zeros(self.table.shape[1], self.table.dtype)
        weights = coef[stored].astype(sums.dtype)

        def add(piece: slice) -> None:
            _add_lines(self.table, lines, weights, piece.start, sums[piece])

        share(add, len(sums), len(lines) * COST_OF_READING)
        sums = sums[: len(self.rows)]
        if len(missing):
            room = self._make_room(missing[: len(self.table) - len(lines)])
            sums += self.values.sums(self.rows, missing, coef[~stored], self.table, room)
        cost = len(lines) * COST_OF_READING + len(missing) * self.values.entry_cost
        self.work += cost * len(self.rows)
        return sums

    def release(self, centres: Indices) -> None:
        """These may not be wanted again. A frugal cache takes their lines first."""
        if self.is_frugal:
            lines = self.line_of[centres]
            self.last_used[lines[lines >= 0]] = -1 - len(self.table)

    def block(self, working: Indices, out: Floats) -> None:
        """Set `out[i, j]` to K(workingᵢ, workingⱼ). Dear values are copied from their lines."""
        if self.values.entry_cost < COST_OF_PICKING:
            self._write(working, out)
            return
        lines = self.line_of[working]
        missing = np.flatnonzero(lines < 0)
        fresh = np.empty((len(missing), padded(len(missing))), out.dtype)
        if len(missing):
            self._write(working[missing], fresh)
        _assemble(self.table, lines, self.place_of[working], missing, fresh, out)

    def _write(self, working: Indices, out: Floats) -> None:
        self.values.sums(working, working, np.zeros(len(working)), out, np.arange(len(working)))

    def _make_room(self, centres: Indices) -> Indices:
        """Hand the stalest lines to these centres."""
        stalest = np.argpartition(self.last_used, len(centres) - 1)[: len(centres)]
        evicted = self.owner[stalest]
        self.line_of[evicted[evicted >= 0]] = -1
        self.line_of[centres], self.owner[stalest] = stalest, centres
        self.last_used[stalest] = self.clock
        return stalest


def _distinct(rows: Indices) -> Indices:
    return np.flatnonzero(np.bincount(rows) > 0)


@compiled
def _assemble(
    table: Floats, lines: Indices, places: Indices, missing: Indices, fresh: Floats, out: Floats
) -> None:
    for i in range(len(places)):
        if lines[i] >= 0:
            line = table[lines[i]]
            for j in range(len(places)):
                out[i, j] = line[np.uintp(places[j])]
    for m in range(len(missing)):
        for j in range(len(places)):
            out[missing[m], j] = out[j, missing[m]]
        for n in range(len(missing)):
            out[missing[m], missing[n]] = fresh[m, n]


@compiled
def _add_lines(table: Floats, lines: Indices, coef: Floats, start: int, sums: Floats) -> None:
    """Several lines at a time, so that memory serves them side by side."""
    for first in range(0, len(lines), 8):
        for n in range(0, len(sums), wide_count(sums)):
            total = wide_zeros(sums)
            for m in range(first, min(first + 8, len(lines))):
                total = total + load_wide(table, lines[m] * table.shape[1] + start + n) * coef[m]
            store(sums, n, load_wide(sums, n) + total)
