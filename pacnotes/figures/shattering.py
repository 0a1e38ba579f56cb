"""Small pictures of labelled points, with the shapes that give their labels or fail to."""

from collections.abc import Mapping
from math import ceil
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, binary_labels, count, point_rows, refusal
from pacnotes.core.boxes import Box
from pacnotes.figures import shapes, theme
from pacnotes.figures.layout import WIDE, canvas, heading, picture
from pacnotes.figures.theme import themed
from pacnotes.plane import ConvexPolygon, HalfPlane
from pacnotes.shattering import Labelling, Witness

MAX_PANELS = 64
_PANEL_INCHES = 1.1
# Between panels, as a share of their side.
_GAP = 0.08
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
    figure, axes = canvas(size=(side * columns, side * lines))
    # The panels share one pair of axes, since each pair is slow to make.
    frame = _frame(rows)
    pitch = (1 + _GAP) * (frame.upper - frame.lower) * [1, -1]
    for place, (labels, shape) in enumerate(witnesses.items()):
        _draw(axes, rows, labels, shape, shift=pitch * [place % columns, place // columns])
    across, down = pitch * [columns - 1, lines - 1]
    _show(axes, Box(np.add(frame.lower, [0, down]), np.add(frame.upper, [across, 0])))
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
    rows = _points(points)
    _draw(axes, rows, labels, shape, shift=np.zeros(2))
    _show(axes, _frame(rows))
    if rival is not None:
        axes.plot(*_closed(_corners(rival)).T, label="rival", **_RIVAL)
    heading(axes, title)
    return figure


def _points(points: ArrayLike) -> Floats:
    rows = point_rows(points, 2)
    if not len(rows):
        raise ValueError("points must hold at least one point")
    return rows


def _frame(points: Floats, *, widened: float = 1) -> Box:
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    reach = widened * 0.8 * (np.ptp(points, axis=0).max() or 1)
    return Box(centre - reach, centre + reach)


def _show(axes: Axes, window: Box) -> None:
    (left, bottom), (right, top) = window.lower, window.upper
    picture(axes, (left, right), (bottom, top))


def _draw(axes: Axes, points: Floats, labels: ArrayLike, shape: Witness, *, shift: Floats) -> None:
    """One framed panel, moved by `shift` from where its points are."""
    positive = binary_labels(labels, len(points))
    moved = Affine2D().translate(*shift) + axes.transData
    frame = _frame(points)
    edge = Polygon(shapes.corners(frame), transform=moved, fill=False, edgecolor=theme.FAINT)
    edge.set(linewidth=0.8, zorder=2.5, clip_on=False)
    axes.add_artist(edge)

    # An endless shape is cut off outside the frame, where the cut cannot pass for an edge.
    corners = _outline(shape, _frame(points, widened=2))
    parts: list[Artist] = [Line2D(*_closed(corners).T, label="shape", **_SHAPE)]
    if len(corners):
        parts.append(Polygon(corners, facecolor=theme.ORANGE, alpha=0.16, linewidth=0))
    ring = {"color": theme.RED, "marker": "o", "markerfacecolor": "none", "linestyle": ""}
    marks: list[tuple[str, Any, dict[str, Any]]] = [
        ("positive", positive, theme.POSITIVE | {"markersize": 6}),
        ("negative", ~positive, theme.NEGATIVE | {"markersize": 6, "markeredgewidth": 1.5}),
        ("mislabelled", shape.contains(points) != positive, ring | {"markersize": 15}),
    ]
    parts += [Line2D(*points[chosen].T, label=name, **style) for name, chosen, style in marks]
    inside = TransformedBbox(Bbox([frame.lower, frame.upper]), moved)
    for part in parts:
        axes.add_artist(part).set(transform=moved, clip_box=inside, in_layout=False)


def _outline(shape: Witness, window: Box) -> Floats:
    """The shape's corners in order, shape (k, 2). A box or half-plane is cut to the window."""
    if isinstance(shape, ConvexPolygon):
        return _corners(shape)
    if isinstance(shape, Box):
        return shapes.corners(shape & window)
    if not isinstance(shape, HalfPlane):
        raise refusal("shape", "a Box, a HalfPlane or a ConvexPolygon", shape)
    frame = _closed(shapes.corners(window))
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
