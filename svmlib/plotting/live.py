"""Mark a matplotlib figure as the still picture of one of the site's live figures."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

# The key in a notebook output's metadata under which the site finds the starting state.
METADATA_KEY = "svmlib_live"

SETTINGS = {
    "margin": {"w", "b"},
    "drag": set(),
    "shatter": {"rho"},
    "kkt": {"kernel", "C"},
    "polynomial": {"degree", "gamma", "zeta", "C"},
    "gaussian": {"gamma", "order", "C"},
    "soft-margin": {"kernel", "C"},
    "cross-validation": {"C", "gamma", "error", "n_support"},
    "smo": {"kernel", "C", "tol"},
    "ridge": {"gamma", "lam"},
    "risk": {"eta"},
    "tube": {"kernel", "C", "epsilon"},
    "hulls": {"nu"},
    "one-class": {"kernel", "nu"},
    "noise": {"R"},
    "guarantee": {"C", "R"},
    "descent": {"C"},
    "landmarks": {"gamma", "C"},
    "playground": {"kernel", "C"},
}
# Figures whose y holds the targets of one feature, and figures that take no y.
REGRESSIONS = {"ridge", "tube"}
UNLABELLED = {"one-class"}
WITHOUT_DATA = {"risk"}
SOFT_ONLY = REGRESSIONS | {"descent", "landmarks"}
MOST_POINTS = 150
MOST_GRID_POINTS = 500
LARGEST_COORDINATE = 1e6


def live(
    fig: Figure, name: str, X: ArrayLike = (), y: ArrayLike | None = None, **settings: Any
) -> None:
    """Show `fig` once. On the site, the live figure `name` takes its place, starting from X, y."""
    from IPython.display import display

    display(fig, metadata={METADATA_KEY: starting_state(name, X, y, **settings)})
    plt.close(fig)  # or the notebook would show it again at the end of the cell


def starting_state(
    name: str, X: ArrayLike = (), y: ArrayLike | None = None, **settings: Any
) -> dict[str, Any]:
    """The checked arguments of `live`, as JSON holds them. C = ∞ becomes None."""
    if name not in SETTINGS:
        raise ValueError(f"No live figure is called {name!r}. Choose from {', '.join(SETTINGS)}.")
    known = SETTINGS[name] | {"axis_labels"}
    if unknown := sorted(settings.keys() - known):
        raise ValueError(
            f"The live figure {name!r} has no setting {unknown[0]!r}. "
            f"It takes {', '.join(sorted(known))}."
        )
    if ("w" in settings) != ("b" in settings):
        raise ValueError("Give the starting line's w and b together, or neither.")
    if name in SOFT_ONLY and settings.get("C") == math.inf:
        raise ValueError(f"The live figure {name!r} needs a finite C.")
    points = _points(name, _with_targets(X, y) if name in REGRESSIONS else X)
    if name in REGRESSIONS | UNLABELLED | WITHOUT_DATA:
        labels = [0] * len(points)
    else:
        labels = [1, -1, -1] if name == "shatter" and y is None else _labels(y, len(points))
    checked = _grid(settings) if name == "cross-validation" else {}
    checked |= {key: _CHECKS[key](value) for key, value in settings.items() if key not in checked}
    return {"name": name, "X": points, "y": labels, "settings": checked}


def _with_targets(X: ArrayLike, y: ArrayLike | None) -> ArrayLike:
    inputs, targets = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if targets.ndim != 1 or inputs.shape != (len(targets), 1):
        raise ValueError("A live regression takes an X with one column, and a target for each row.")
    return np.column_stack([inputs, targets])


def _points(name: str, X: ArrayLike) -> list[list[float]]:
    points = np.asarray(X, dtype=float)
    if name in WITHOUT_DATA:
        if points.size:
            raise ValueError(f"The live figure {name!r} takes no points.")
        return []
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"A live figure is drawn in the plane, but X has shape {points.shape}.")
    if not np.all(np.abs(points) <= LARGEST_COORDINATE):
        raise ValueError(f"Every coordinate must be a number within ±{LARGEST_COORDINATE:g}.")
    if name == "shatter" and len(points) != 3:
        raise ValueError(f"The live figure 'shatter' takes three points, not {len(points)}.")
    most = MOST_GRID_POINTS if name == "cross-validation" else MOST_POINTS
    if not 2 <= len(points) <= most:
        raise ValueError(f"The live figure {name!r} takes 2 to {most} points, not {len(points)}.")
    return points.tolist()


def _labels(y: ArrayLike | None, count: int) -> list[int]:
    labels = np.asarray(y)
    if labels.shape != (count,):
        raise ValueError(f"y needs one label for each of the {count} points.")
    classes = np.unique(labels)
    if len(classes) != 2:
        raise ValueError(f"y needs exactly two different labels, but has {len(classes)}.")
    return np.where(labels == classes[1], 1, -1).tolist()


def _grid(settings: dict[str, Any]) -> dict[str, Any]:
    """The axes of the cross-validation map, and its tables with one row for each C."""
    if missing := sorted({"C", "gamma", "error"} - settings.keys()):
        raise ValueError(f"The live figure 'cross-validation' needs {', '.join(missing)}.")
    grid: dict[str, Any] = {
        key: [_number(key, 1e-6, 1e9)(value) for value in np.ravel(settings[key])]
        for key in ("C", "gamma")
    }
    shape = (len(grid["C"]), len(grid["gamma"]))
    if not 1 <= min(shape) <= max(shape) <= 12:
        raise ValueError(f"The map takes 1 to 12 values of C and of gamma, not {shape}.")
    for key in sorted({"error", "n_support"} & settings.keys()):
        table = np.asarray(settings[key], dtype=float)
        if table.shape != shape:
            raise ValueError(
                f"{key} needs a row for each C and a column for each gamma, "
                f"{shape}, but has shape {table.shape}."
            )
        most = 1.0 if key == "error" else MOST_GRID_POINTS
        if not np.all((table >= 0) & (table <= most)):
            raise ValueError(f"Every entry of {key} must lie between 0 and {most:g}.")
        grid[key] = table.tolist()
    return grid


def _number(key: str, low: float, high: float) -> Callable[[Any], float]:
    def check(value: Any) -> float:
        if not (isinstance(value, Real) and low <= float(value) <= high):
            raise ValueError(f"{key} must be a number from {low:g} to {high:g}, not {value!r}.")
        return float(value)

    return check


def _whole_number(key: str, low: int, high: int) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        if not (isinstance(value, Integral) and low <= int(value) <= high):
            raise ValueError(f"{key} must be a whole number from {low} to {high}, not {value!r}.")
        return int(value)

    return check


def _penalty(C: Any) -> float | None:
    return None if math.inf == C else _number("C", 1e-6, 1e9)(C)


def _normal(w: Any) -> list[float]:
    normal = np.asarray(w, dtype=float)
    if normal.shape != (2,) or not 0 < np.linalg.norm(normal) < math.inf:
        raise ValueError(f"w must be two finite numbers, not both zero, but is {w!r}.")
    return normal.tolist()


def _axis_labels(names: Any) -> list[str]:
    if isinstance(names, str) or len(names) != 2:
        raise ValueError(f"axis_labels must be two names, not {names!r}.")
    return [str(name) for name in names]


def _kernel(kernel: Any) -> dict[str, Any]:
    from svmlib.kernels import Gaussian, Linear, Polynomial

    parameters = {Linear: [], Polynomial: ["degree", "gamma", "zeta"], Gaussian: ["gamma"]}
    if type(kernel) not in parameters:
        raise ValueError(f"kernel must be Linear, Polynomial or Gaussian, not {kernel!r}.")
    values = {key: _CHECKS[key](getattr(kernel, key)) for key in parameters[type(kernel)]}
    return {"name": type(kernel).__name__.lower(), **values}


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "C": _penalty,
    "R": _number("R", 1e-6, LARGEST_COORDINATE),
    "axis_labels": _axis_labels,
    "b": _number("b", -1e12, 1e12),
    "degree": _whole_number("degree", 1, 10),
    "epsilon": _number("epsilon", 0.0, 1e6),
    "eta": _number("eta", 0.05, 0.95),
    "gamma": _number("gamma", 1e-6, 1e6),
    "kernel": _kernel,
    "lam": _number("lam", 1e-6, 1e6),
    "nu": _number("nu", 0.001, 1.0),
    "order": _whole_number("order", 0, 20),
    "rho": _number("rho", 0.0, LARGEST_COORDINATE),
    "tol": _number("tol", 1e-9, 1.0),
    "w": _normal,
    "zeta": _number("zeta", 0.0, 100.0),
}
