"""Straight things: a hyperplane with its band, slacks and convex hulls."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from svmlib.arrays import Matrix, Vector
from svmlib.geometry import as_plane, as_signs
from svmlib.kernels import Linear
from svmlib.plotting.coordinates import in_plane, one_per_point, training_points
from svmlib.plotting.layout import keep_in_view
from svmlib.plotting.marks import CLASSES
from svmlib.plotting.palette import ACCENT, FAINT, INK

BOUNDARY_LINE: dict[str, Any] = {"color": INK, "linewidth": 1.7, "zorder": 2.5}
MARGIN_LINE: dict[str, Any] = {"color": INK, "linewidth": 0.9, "linestyle": (0, (4, 3))}


def hyperplane(
    ax: Axes, w: ArrayLike, b: float, *, margin: float | None = None, **style: Any
) -> None:
    """The line wᵀx + b = 0 and, given a `margin`, the band of that half-width around it.

    Draw the points first: the line crosses the present view and fixes it. Further keywords, such
    as `color`, `linewidth` and `label`, go to matplotlib.
    """
    normal, offset = as_plane(w, b, d=2)
    length = np.linalg.norm(normal)
    normal, offset = normal / length, float(offset / length)
    if margin is not None and not 0 <= margin < np.inf:
        raise ValueError(f"A band needs a finite margin of at least 0, but got {margin}.")
    view = fix_view(ax)
    line = _across(view, normal, offset)
    (drawn,) = ax.plot(*line.T, **BOUNDARY_LINE)
    drawn.set(**style)
    if margin is not None:
        above, below = line + float(margin) * normal, line - float(margin) * normal
        ax.add_artist(Polygon([*above, *below[::-1]], fc=FAINT, alpha=0.55, lw=0, zorder=0.8))
        for edge in (above, below):
            ax.plot(*edge.T, **MARGIN_LINE)[0].set_color(drawn.get_color())


def fix_view(ax: Axes) -> Matrix:
    """Stop the view from changing, and return its lower left and upper right corners."""
    return np.column_stack([ax.set_xlim(ax.get_xlim()), ax.set_ylim(ax.get_ylim())])


def _across(view: Matrix, normal: Vector, offset: float) -> Matrix:
    """The two ends of a piece of the line that is long enough to cross the view."""
    centre = view.mean(axis=0)
    nearest = centre - (normal @ centre + offset) * normal
    along = np.array([-normal[1], normal[0]])
    reach = np.abs(along) @ np.abs(view[1] - view[0])
    return np.array([nearest - reach * along, nearest + reach * along])


def segments(ax: Axes, starts: ArrayLike, ends: ArrayLike, **style: Any) -> None:
    """A straight line from each start to its end, such as from points to their projections."""
    first, last = in_plane(starts), in_plane(ends)
    if len(first) != len(last):
        raise ValueError(f"There are {len(first)} starts, but {len(last)} ends.")
    pen_up = np.full_like(first, np.nan)
    path = np.stack([first, last, pen_up], axis=1).reshape(-1, 2)
    (drawn,) = ax.plot(*path.T, color=ACCENT, linewidth=1.5, zorder=3, solid_capstyle="butt")
    drawn.set(**style)


def slacks(ax: Axes, solution: Any) -> None:
    """Join each point that falls short to its own margin, a distance of ξₙ/‖w‖ away."""
    points = training_points(solution)
    if not isinstance(solution.problem.kernel, Linear):
        raise ValueError("A slack is a length in the picture only for the linear kernel.")
    X = in_plane(points)
    w, _ = as_plane(solution.w, solution.b, d=2)
    slack = one_per_point("slack", solution.slack, X)
    y = one_per_point("y", solution.problem.y, X)
    short = np.intersect1d(solution.bounded, np.flatnonzero(slack > 0)).astype(int)
    if len(short):
        moves = np.outer(y * slack, w) / (w @ w)
        segments(ax, X[short], (X + moves)[short], label="slack")


def hulls(ax: Axes, X: ArrayLike, y: ArrayLike) -> None:
    """Tint each class's convex hull. A line separates the classes when the two do not meet."""
    from scipy.spatial import ConvexHull

    P = in_plane(X)
    signs = as_signs(y, len(P))
    for sign, colour, _ in CLASSES:
        corners = P[signs == sign]
        if len(corners) > 3:
            # QJ lets Qhull accept points that all lie on one line.
            corners = corners[ConvexHull(corners, qhull_options="QJ").vertices]
        if len(corners):
            ax.add_artist(Polygon(corners, fc=to_rgba(colour, 0.14), ec=colour, lw=1, zorder=1))
    keep_in_view(ax, P)
