"""Pictures of unions of intervals, and of the nearest-neighbour rule in the unit square."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Wedge
from numpy.typing import ArrayLike
from scipy.spatial import Voronoi

from pacnotes._arguments import Bools, Floats, binary_labels, count, point_rows
from pacnotes.figures import shapes, theme
from pacnotes.figures.layout import HALF, WIDE, canvas, heading, label
from pacnotes.figures.theme import themed
from pacnotes.intervals import Intervals

_INCHES_A_ROW = 0.68
_BAR = 0.16
# So far off that they own no part of the square. With them, every border has two ends.
_FAR_CORNERS = [[-9, -9], [-9, 10], [10, -9], [10, 10]]


@themed()
def unions(
    target: Intervals, points: ArrayLike, labels: ArrayLike, fits: Mapping[str, Intervals]
) -> Figure:
    """Rows over [0, 1]: the target, a sample, and each named fit with its error region."""
    x = point_rows(points, 1)[:, 0]
    positive = binary_labels(labels, len(x))
    figure, axes = canvas("instance, $x$", size=(WIDE[0], _INCHES_A_ROW * (len(fits) + 2.6)))

    def row(name: str, height: float, union: Intervals, colour: str, fill: bool) -> None:
        axes.hlines(height, 0, 1, color=theme.FAINT, linewidth=0.8, zorder=0)
        bars = [(a, height - _BAR / 2, b, height + _BAR / 2) for a, b in _clipped(union)]
        style = {"edgecolor": colour, "facecolor": colour if fill else "none", "linewidth": 1.5}
        shapes.boxes(axes, bars, label=name, **style)
        label(axes, name, 0, height + _BAR, offset=(1, 2), color=colour)

    row("the target", 1.15, target, theme.BLUE, fill=True)
    label(axes, "the sample", 0, 0.3, offset=(1, 2))
    shapes.sample(axes, np.column_stack([x, np.where(positive, 0.2, 0)]), positive)
    for depth, (name, fit) in enumerate(fits.items(), start=1):
        row(name, -depth, fit, theme.ORANGE, fill=False)
        cuts = np.unique([0, 1, *_clipped(fit).ravel(), *_clipped(target).ravel()])
        middles = (cuts[:-1, None] + cuts[1:, None]) / 2
        wrong = fit.contains(middles) != target.contains(middles)
        bands = np.array([(a, -depth - _BAR, b, -depth + _BAR) for a, b in pairwise(cuts)])
        shapes.boxes(axes, bands[wrong], label="error", zorder=0.5, **theme.ERROR)
    axes.set(xlim=(-0.01, 1.01), ylim=(-len(fits) - 0.4, 1.75), yticks=[])
    axes.spines["left"].set_visible(False)
    return figure


@themed()
def neighbours(points: ArrayLike, labels: ArrayLike, *, ring: tuple[float, float]) -> Figure:
    """A panel with the border between the places that copy a positive and those that do not.

    `ring` holds the two radii of the gap between the classes, around the middle of the square.
    """
    figure, axes, rows, positive = _square(points, labels, ring, "the rule")
    diagram = Voronoi(np.vstack([rows, _FAR_CORNERS]))
    border = [
        diagram.vertices[corners]
        for pair, corners in zip(diagram.ridge_points, diagram.ridge_vertices, strict=True)
        if pair.max() < len(rows) and positive[pair[0]] != positive[pair[1]]
    ]
    axes.add_collection(LineCollection(border, label="border", **theme.HYPOTHESIS), autolim=False)
    return figure


@themed()
def cells(points: ArrayLike, labels: ArrayLike, *, ring: tuple[float, float], side: int) -> Figure:
    """The panel of `neighbours` cut into `side` × `side` cells, with the empty ones hatched."""
    side = count("side", side, least=1, most=100)
    figure, axes, rows, _ = _square(points, labels, ring, "the empty cells")
    cuts = np.linspace(0, 1, side + 1)
    held = np.histogram2d(rows[:, 0], rows[:, 1], bins=[cuts, cuts])[0]
    empty = [(cuts[i], cuts[j], cuts[i + 1], cuts[j + 1]) for i, j in np.argwhere(held == 0)]
    style = {"facecolor": "none", "edgecolor": theme.RED, "linewidth": 0, "hatch": "////"}
    shapes.boxes(axes, empty, label="empty", **style)
    axes.hlines(cuts, 0, 1, color=theme.MUTED, linewidth=0.5)
    axes.vlines(cuts, 0, 1, color=theme.MUTED, linewidth=0.5)
    return figure


def _square(
    points: ArrayLike, labels: ArrayLike, ring: tuple[float, float], title: str
) -> tuple[Figure, Axes, Floats, Bools]:
    rows = point_rows(points, 2)
    positive = binary_labels(labels, len(rows))
    if not len(rows) or rows.min() < 0 or rows.max() > 1:
        raise ValueError("points must be one or more points of the unit square")
    figure, axes = canvas("first feature", "second feature", size=HALF)
    inner, outer = ring
    gap = Wedge((0.5, 0.5), outer, 0, 360, width=outer - inner, facecolor=theme.FAINT, zorder=0)
    axes.add_artist(gap).set(alpha=0.6, linewidth=0)
    shapes.sample(axes, rows, positive)
    axes.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 1], yticks=[0, 1], aspect="equal")
    axes.spines[:].set_visible(True)
    heading(axes, title)
    return figure, axes, rows, positive


def _clipped(union: Intervals) -> Floats:
    return np.asarray(np.clip(np.reshape(union.ends, (-1, 2)), 0, 1))
