"""Two weights, and the ball that gradient descent keeps them in."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, magnitude, point_rows, refusal, vector
from pacnotes.descent import Descent
from pacnotes.figures import theme
from pacnotes.figures.layout import canvas, label
from pacnotes.figures.theme import themed


@themed()
def path(run: Descent, loss: Callable[[Floats], Floats], *, best: ArrayLike, norm: float) -> Figure:
    """A run in the plane over the contours of a loss, with its average and the `best` weights.

    `loss` takes an (n, 2) array of weights, and gives their n losses. The view is of the quarter
    where both weights are positive, and a little around it.
    """
    points = point_rows(run.played, 2, name="run")
    goal = _in_the_plane("best", best)
    figure, axes, radius = _ball(norm, "first weight", "second weight")
    across, up = np.linspace(-0.5, 1.5, 41) * radius, np.linspace(-0.3, 1.1, 29) * radius
    grid = np.stack(np.meshgrid(across, up), axis=-1)
    heights = loss(grid.reshape(-1, 2)).reshape(grid.shape[:2])
    axes.contour(across, up, heights, levels=14, colors=theme.FAINT, linewidths=1, zorder=0)
    axes.plot(*points.T, ".-", color=theme.MUTED, linewidth=1, markersize=4, label="path")
    _mark(axes, "start", points[0], "o", theme.INK, (-6, -4))
    _mark(axes, "average", run.average, "s", theme.ORANGE, (-8, 8))
    _mark(axes, "best in\nthe ball", goal, "D", theme.BLUE, (8, 4))
    axes.set(xlim=across[[0, -1]], ylim=up[[0, -1]])
    return figure


@themed()
def projection(
    outside: ArrayLike, projected: ArrayLike, inside: ArrayLike, *, norm: float
) -> Figure:
    """A point v of the plane and its projection p, each joined to a point u of the ball."""
    v, p = _in_the_plane("outside", outside), _in_the_plane("projected", projected)
    u = _in_the_plane("inside", inside)
    figure, axes, _ = _ball(norm)
    axes.plot(*np.transpose([(0, 0), v]), **theme.GUIDE, label="ray")
    axes.plot(*np.transpose([u, v]), color=theme.INK, linewidth=1.2, label="before")
    axes.plot(*np.transpose([u, p]), **theme.HYPOTHESIS, label="after")
    _mark(axes, "$0$", np.zeros(2), "+", theme.INK, (-7, 0))
    _mark(axes, "$v$", v, "o", theme.INK, (7, 0))
    _mark(axes, "$p$", p, "s", theme.ORANGE, (4, 8))
    _mark(axes, "$u$", u, "D", theme.BLUE, (-7, 0))
    axes.set_axis_off()
    figure.set_figheight(2.4)
    return figure


def _in_the_plane(name: str, point: ArrayLike) -> Floats:
    coordinates = vector(name, point)
    if len(coordinates) != 2:
        raise refusal(name, "a point with two coordinates", point)
    return coordinates


def _ball(norm: float, xlabel: str = "", ylabel: str = "") -> tuple[Figure, Axes, float]:
    radius = float(magnitude("norm", norm))
    figure, axes = canvas(xlabel, ylabel)
    axes.add_patch(Circle((0, 0), radius, fill=False, color=theme.BLUE, linewidth=1.2))
    axes.set_aspect("equal")
    return figure, axes, radius


def _mark(
    axes: Axes, name: str, point: Floats, marker: str, colour: str, offset: tuple[float, float]
) -> None:
    axes.plot(*point, marker, color=colour, markersize=7, label=name)
    label(axes, name, *point, offset=offset, color=colour, bbox=theme.BACKING)
