"""Small pictures of labelled points, with the shapes that give their labels or fail to."""

from collections.abc import Mapping
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, binary_labels, count, point_rows, refusal
from pacnotes.core.boxes import Box
from pacnotes.figures import theme
from pacnotes.figures.layout import WIDE, canvas
from pacnotes.figures.theme import themed
from pacnotes.plane import ConvexPolygon, HalfPlane
from pacnotes.shattering import Labelling, Witness

MAX_PANELS = 64
_PANEL_INCHES = 1.1
_SHAPE: dict[str, Any] = theme.HYPOTHESIS | {"linewidth": 1.4}
_RIVAL: dict[str, Any] = theme.GUIDE | {"linewidth": 1.8}


@themed()
def gallery(
    points: ArrayLike, witnesses: Mapping[Labelling, Witness], *, columns: int = 4
) -> Figure:
    """The same (m, 2) points once for each labelling, with its shape. At most 64 panels."""
    rows, columns = _points(points), count("columns", columns, least=1, most=8)
    if not 1 <= len(witnesses) <= MAX_PANELS:
        raise ValueError(f"witnesses must hold 1 to {MAX_PANELS} labellings, not {len(witnesses)}")
    lines, side = ceil(len(witnesses) / columns), min(_PANEL_INCHES, WIDE[0] / columns)
    figure, blank = canvas(size=(side * columns, side * lines))
    blank.remove()
    # Panels without text need no layout engine, which is slow for so many.
    figure.set_layout_engine("none")
    grid = figure.add_gridspec(
        lines, columns, left=0.01, right=0.99, bottom=0.01, top=0.99, wspace=0.08, hspace=0.08
    )
    for place, (labels, shape) in enumerate(witnesses.items()):
        _draw(figure.add_subplot(grid[place]), rows, labels, shape)
    return figure


@themed()
def panel(
    points: ArrayLike,
    labels: ArrayLike,
    shape: Witness,
    *,
    title: str,
    rival: ConvexPolygon | None = None,
) -> Figure:
    """One labelling and one shape, at half width. A point that the shape mislabels is ringed.

    `rival` is drawn dotted, to show the hull of the negatives.
    """
    figure, axes = canvas(size=(2.5, 2.6))
    _draw(axes, _points(points), labels, shape)
    if rival is not None:
        axes.plot(*_closed(_corners(rival)).T, label="rival", **_RIVAL)
    axes.set_title(title)
    return figure


def _points(points: ArrayLike) -> Floats:
    rows = point_rows(points, 2)
    if not len(rows):
        raise ValueError("points must hold at least one point")
    return rows


def _draw(axes: Axes, points: Floats, labels: ArrayLike, shape: Witness) -> None:
    positive = binary_labels(labels, len(points))
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    reach = 0.8 * (np.ptp(points, axis=0).max() or 1)
    (left, bottom), (right, top) = centre - reach, centre + reach
    axes.set(xlim=(left, right), ylim=(bottom, top), xticks=[], yticks=[], aspect="equal")
    axes.spines[:].set(visible=True, color=theme.FAINT)

    # An endless shape is cut off outside the frame, where the cut cannot pass for an edge.
    corners = _outline(shape, Box(centre - 2 * reach, centre + 2 * reach))
    if len(corners):
        axes.fill(*corners.T, facecolor=theme.ORANGE, alpha=0.16, linewidth=0)
    axes.plot(*_closed(corners).T, label="shape", **_SHAPE)
    ring = {"color": theme.RED, "marker": "o", "markerfacecolor": "none", "linestyle": ""}
    marks: list[tuple[str, Any, dict[str, Any]]] = [
        ("positive", positive, theme.POSITIVE | {"markersize": 6}),
        ("negative", ~positive, theme.NEGATIVE | {"markersize": 6, "markeredgewidth": 1.5}),
        ("mislabelled", shape.contains(points) != positive, ring | {"markersize": 15}),
    ]
    for name, chosen, style in marks:
        axes.plot(*points[chosen].T, label=name, **style)


def _outline(shape: Witness, window: Box) -> Floats:
    """The shape's corners in order, shape (k, 2). A box or half-plane is cut to the window."""
    if isinstance(shape, ConvexPolygon):
        return _corners(shape)
    if isinstance(shape, Box):
        shown = shape & window
        if shown.is_empty:
            return np.empty((0, 2))
        (left, bottom), (right, top) = shown.lower, shown.upper
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    if not isinstance(shape, HalfPlane):
        raise refusal("shape", "a Box, a HalfPlane or a ConvexPolygon", shape)
    frame = _closed(_outline(window, window))
    score = frame @ np.array(shape.weights, dtype=float) - float(shape.threshold)
    kept = []
    for a, b, at_a, at_b in zip(frame, frame[1:], score, score[1:], strict=False):
        if at_a >= 0:
            kept.append(a)
        if (at_a >= 0) != (at_b >= 0):
            kept.append(a + (b - a) * at_a / (at_a - at_b))
    return np.reshape(kept, (-1, 2))


def _corners(polygon: ConvexPolygon) -> Floats:
    return np.array(polygon.corners, dtype=np.float64).reshape(-1, 2)


def _closed(corners: Floats) -> Floats:
    # A segment drawn there and back would fill the gaps between its own dashes.
    return np.concatenate([corners, corners[:1]]) if len(corners) > 2 else corners
