"""When small problems, too, are worth compiled code.

Loading it takes over half a second, and compiling it after installation about ten. So a process
solves in NumPy until that has cost a fair part of the wait, and only then changes over.
"""

import os
import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[1]
SETTING = "SVMLIB_SMALL_FITS"  # "numpy" or "compiled" makes the choice once and for all
# The NumPy work that repays each wait, in seconds as `seconds_in_numpy` estimates them.
REPAYS_LOADING, REPAYS_COMPILING = 0.5, 4.0

_spent = 0.0


def seconds_in_numpy(rows: Any) -> Any:
    """Roughly what one solve of this size takes without compiled code."""
    return 2e-3 + 2e-5 * rows + 1e-7 * rows**2


def note(seconds: float) -> None:
    """Count work that is about to be done, and that compiled code would do many times sooner."""
    global _spent
    _spent += seconds


def is_worthwhile(coming: float = 0.0) -> bool:
    """Whether small problems use compiled code by now, given the seconds of work just ahead."""
    global _spent
    setting = os.environ.get(SETTING)
    if setting in ("numpy", "compiled"):
        return setting == "compiled" and is_possible()
    if _spent + coming <= REPAYS_LOADING or _spent + coming <= _patience():
        return False
    _spent += coming
    return is_possible()


@cache
def is_possible() -> bool:
    """A browser has no numba, and there NumPy does everything."""
    return find_spec("numba") is not None


@cache
def edition() -> str:
    """A checksum of the source of all compiled code, under which numba keeps its work."""
    files = [*PACKAGE.glob("kernels/compiled/*.py"), *PACKAGE.glob("solvers/fast_smo/*.py")]
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in sorted(files))):08x}"


@cache
def _patience() -> float:
    kept = PACKAGE.glob(f"solvers/fast_smo/__pycache__/whole.*{edition()}*.nbi")
    return REPAYS_LOADING if any(kept) else REPAYS_COMPILING
