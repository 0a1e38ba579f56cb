"""Pictures of what limits learning: learners on every target, and a graph as a sample."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsFloat

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes._arguments import numbers, point_rows, refusal
from pacnotes.figures import shapes, theme
from pacnotes.figures.layout import WIDE, canvas, label
from pacnotes.figures.theme import themed
from pacnotes.formatting import percent

# A row of bars is 1 high, and the rest of its pitch holds its name.
_PITCH = 1.85
_INCHES_A_ROW = 0.66
_BAR: dict[str, Any] = theme.ERROR | {"alpha": 0.5}
_AVERAGE: dict[str, Any] = theme.GUIDE | {"color": theme.INK}
MAX_VERTICES = 8
# Each colour has a shape too, for grey print.
_COLOURS = (("o", theme.BLUE, 23), ("s", theme.ORANGE, 21), ("D", theme.GREEN, 19))


@themed()
def tournament(
    targets: Sequence[Sequence[int]], errors: Mapping[str, Sequence[SupportsFloat]]
) -> Figure:
    """One row of bars for each learner, and one column for each target.

    `errors[name][t]` is a learner's error on `targets[t]`, from 0 to 1. A dotted line is the row's
    average, and a triangle marks a target on which the learner beats all the others. The targets
    are drawn along the bottom, first point uppermost, with a mark for each positive.
    """
    labels = numbers("targets", targets)
    if labels.ndim != 2 or not labels.size or not np.isin(labels, (0, 1)).all():
        raise refusal("targets", "one or more equally long lists of 0s and 1s", targets)
    heights = numbers("errors", [list(map(float, row)) for row in errors.values()])
    if heights.shape != (len(errors), len(labels)) or heights.min() < 0 or heights.max() > 1:
        raise refusal("errors", "one number from 0 to 1 for each learner and target", errors)

    size = WIDE[0], _INCHES_A_ROW * (len(errors) + 1.3)
    figure, axes = canvas("target", "error on unseen points", size=size)
    columns = np.arange(len(labels))
    left, right = -0.5, len(labels) - 0.5
    best = heights == heights.min(axis=0)
    winners = best & (best.sum(axis=0) == 1)
    floors = _PITCH * np.arange(len(errors), 0, -1)
    for name, floor, row, wins in zip(errors, floors, heights, winners, strict=True):
        bars = [(x - 0.4, floor, x + 0.4, floor + height) for x, height in enumerate(row)]
        shapes.boxes(axes, bars, label=name, **_BAR)
        axes.hlines(floor, left, right, color=theme.MUTED, linewidth=0.6)
        axes.hlines(floor + row.mean(), left, right, **_AVERAGE)
        marks = np.full(wins.sum(), floor - 0.13)
        axes.plot(columns[wins], marks, "^", color=theme.GREEN, markersize=3.6, label=name)
        label(axes, name, left, floor + 1, offset=(1, 1))
        label(axes, f"average {percent(row.mean())}", right, floor + 1, offset=(-1, 1))

    depths = np.linspace(0.9, 0, labels.shape[1])
    for value, colour, width in [(0, theme.FAINT, 1.6), (1, theme.BLUE, 3.4)]:
        column, point = np.nonzero(labels == value)
        style: dict[str, Any] = {"color": colour, "markersize": width, "markeredgewidth": 0}
        axes.plot(column, 0.3 + depths[point], "s", label=f"label {value}", **style)

    axes.set(xlim=(left - 0.5, right + 0.5), ylim=(0.1, floors[0] + 1.4), xticks=[])
    axes.set_yticks(np.add.outer(floors, [0, 1]).ravel(), ["0", "1"] * len(errors))
    axes.spines[["left", "bottom"]].set_visible(False)
    return figure


@themed()
def coloured_graph(
    places: ArrayLike, edges: Sequence[tuple[int, int]], colours: Sequence[int]
) -> Figure:
    """A graph on at most 8 vertices, with the example of each vertex and each edge beside it.

    `places` has shape (n, 2). An edge is a pair of its rows, and a colour is 0, 1 or 2. The
    picture numbers the vertices from 1. An example is all ones, but for zeros at its vertices.
    """
    points = point_rows(places, 2, name="places")
    n = len(points)
    if not 1 <= n <= MAX_VERTICES:
        raise refusal("places", f"1 to {MAX_VERTICES} points", places)
    if len(colours) != n or not set(colours) <= {0, 1, 2}:
        raise refusal("colours", "0, 1 or 2 for each vertex", colours)
    if not all(len(edge) == len(set(edge) & set(range(n))) == 2 for edge in edges):
        raise refusal("edges", f"pairs of different vertices from 0 to {n - 1}", edges)

    def bits(*zeros: int) -> str:
        return "".join("0" if i in zeros else "1" for i in range(n))

    figure, axes = canvas(size=(4.2, 2.5))
    for edge in edges:
        ends = points[list(edge)]
        axes.plot(*ends.T, color=theme.MUTED, linewidth=1.2, label="edge")
        # The words go above the edge, or to the left of an upright one.
        across, up = max(tuple(ends[1] - ends[0]), tuple(ends[0] - ends[1]))
        offset = (-3 * np.sign(up), 3 * np.sign(across))
        is_low = ends[:, 1].mean() < points[:, 1].mean() and across > 0
        x, y = ends.mean(axis=0)
        side = -1 if is_low else 1
        label(axes, bits(*edge), x, y, offset=(side * offset[0], side * offset[1]), color=theme.RED)
    for i, ((x, y), colour) in enumerate(zip(points, colours, strict=True)):
        marker, ink, size = _COLOURS[colour]
        look: dict[str, Any] = {"markerfacecolor": theme.PAPER, "markeredgewidth": 2}
        axes.plot(x, y, marker, color=ink, markersize=size, label=f"colour {colour}", **look)
        label(axes, str(i + 1), x, y)
        label(axes, bits(i), x, y, offset=(0, 16 if y > points[:, 1].mean() else -17))
    axes.margins(0.16, 0.24)
    axes.set_axis_off()
    return figure
