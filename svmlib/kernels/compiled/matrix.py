"""Kernel values, and weighted sums of them, computed a small tile at a time.

A tile stays in the processor's nearest cache from its distances to its share of the sum, so
a kernel matrix never passes through main memory unless the caller asks for it.
"""

from dataclasses import dataclass

import numpy as np

from svmlib.arrays import Indices, Matrix, Vector
from svmlib.kernels.compiled.lanes import (
    MOST_LANES,
    compiled,
    load_wide,
    store,
    wide_count,
    wide_zeros,
)
from svmlib.kernels.compiled.panel import Panel, aligned_zeros, clear, empty_panel, pack
from svmlib.kernels.compiled.points import Floats, Points, frozen
from svmlib.kernels.compiled.threads import share
from svmlib.kernels.compiled.tiles import measure
from svmlib.kernels.compiled.values import CompiledKernel, kernel_value
from svmlib.kernels.standard import require_finite

CENTRES_PER_TILE = 64
MANY_ROWS = 400
# An exponential takes about as long as this many dense columns, and a sparse entry as this many.
COST_OF_FORMULA = 20
COST_OF_SPARSE_ENTRY = 2.5
NO_LINES = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class KernelMatrix:
    """The values K(xₙ, zₘ), none of them stored. X and Z share one layout and one precision."""

    formula: CompiledKernel
    X: Points
    Z: Points

    @property
    def entry_cost(self) -> float:
        """Roughly the multiply-adds in one kernel value."""
        length = len(self.Z.values) / max(1, len(self.Z.starts) - 1)
        return COST_OF_FORMULA + length * (COST_OF_SPARSE_ENTRY if self.Z.sparse else 1)

    def sums(
        self,
        rows: Indices,
        centres: Indices,
        coef: Vector,
        out: Floats | None = None,
        lines: Indices = NO_LINES,
    ) -> Floats:
        """Σₘ coefₘ K(x, zₘ) over the given centres of Z, for each of the given rows of X.

        The values of the first centres are also kept, K(xₙ, zₘ) as `out[lines[m], n]`. A line must
        hold `padded(len(rows))` entries.
        """
        Z, sums = self.Z, np.empty(padded(len(rows)), self.X.values.dtype)
        out = sums[None] if out is None else out
        assert out.flags.c_contiguous and (out.shape[1] >= len(sums) or not len(lines))
        if len(rows) > MANY_ROWS and len(centres) < len(Z.starts) - 1:
            # Every panel reads every centre. Scattered, they would not fit in the nearest cache.
            Z, centres = Z.take(centres), np.arange(len(centres))
        rows, centres = frozen(rows, np.intp), frozen(centres, np.intp)
        weights, kept, at = frozen(coef, sums.dtype.type), out.ravel(), lines * out.shape[1]

        def work(piece: slice) -> None:
            mine = sums[piece.start :], kept[piece.start :], at, *scratch_for(self.X)
            sweep(self.formula, self.X, rows[piece], Z, centres, weights, *mine)

        share(work, len(rows), len(centres) * self.entry_cost)
        return sums[: len(rows)]

    def write(self, rows: Indices, centres: Indices, out: Floats) -> None:
        """Set `out[m, n]` to K(xₙ, zₘ)."""
        self.sums(rows, centres, np.zeros(len(centres)), out, np.arange(len(centres)))

    def table(self, some: slice, count: int) -> Matrix:
        """A row for each of some z, with its values at the first `count` rows of X."""
        centres = np.arange(len(self.Z.starts) - 1)[some]
        out = np.empty((len(centres), padded(count)))
        self.write(np.arange(count), centres, out)
        return out[:, :count] if self.formula.gaussian else require_finite(out[:, :count])


def scratch_for(X: Points) -> tuple[Panel, Floats]:
    """The panel and the tile that a sweep works in."""
    return empty_panel(X), aligned_zeros(CENTRES_PER_TILE * MOST_LANES, X.values.dtype)


def padded(count: int) -> int:
    """The next whole number of lanes, at either precision."""
    return -(-count // MOST_LANES) * MOST_LANES


@compiled
def sweep(
    formula: CompiledKernel,
    X: Points,
    rows: Indices,
    Z: Points,
    centres: Indices,
    coef: Floats,
    sums: Floats,
    kept: Floats,
    at: Indices,
    panel: Panel,
    tile: Floats,
) -> None:
    """Write each row's weighted sum and, as far as `at` goes, centre m's values from `at[m]` on."""
    lanes = wide_count(tile)
    for n in range(0, len(rows), lanes):
        packed = rows[n : n + lanes]
        places = pack(panel, X, packed)
        total = wide_zeros(tile)
        for first in range(0, len(centres), CENTRES_PER_TILE):
            some = centres[first : first + CENTRES_PER_TILE]
            measure(formula, panel, X, packed, Z, some, tile)
            subtotal = wide_zeros(tile)
            for m in range(len(some)):
                values = kernel_value(formula, load_wide(tile, m * lanes))
                subtotal = subtotal + values * coef[first + m]
                if first + m < len(at):
                    store(kept, at[first + m] + n, values)
            total = total + subtotal
        store(sums, n, total)
        clear(panel, places)
