"""Pictures of the plane: samples, targets, hypotheses, error regions and strips."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from pacnotes._arguments import binary_labels, point_rows
from pacnotes.core.boxes import Box
from pacnotes.datasets import Weather
from pacnotes.figures import shapes, theme
from pacnotes.figures.layout import HALF, WIDE, canvas, heading, label
from pacnotes.figures.theme import themed


@dataclass(frozen=True)
class View:
    """The part of the plane in a picture, and what its axes and its two labels are called.

    With `square`, both axes have the same scale.
    """

    window: Box
    xlabel: str = "$x_1$"
    ylabel: str = "$x_2$"
    positive: str = "positive"
    negative: str = "negative"
    square: bool = False


WEATHER = View(
    Box([-2, -1.2], [36, 10]), "highest temperature (°C)", "precipitation (mm)", "ran", "stayed in"
)
UNIT_SQUARE = View(Box([-0.04, -0.04], [1.04, 1.04]), square=True)


def weather_view(town: Weather, target: Box, *, close: bool = False) -> View:
    """The view of a town's days and a runner's target, or with `close`, of the target alone.

    Examples:
        >>> from pacnotes import datasets
        >>> weather_view(datasets.seattle(), Box([8, 0], [24, 5])) == WEATHER
        True
    """
    frame = town.window(target)
    if close:
        # Room for a label beside each side, even of a flat target.
        width, height = np.maximum(target.upper - target.lower, 1)
        side = 5 * width / 16
        window = Box(
            target.lower - [side, 9 * height / 50], np.add(target.upper, [side, 3 * height / 10])
        )
    else:
        window = Box(frame.lower - [0, 3 * frame.upper[1] / 25], frame.upper)
    return replace(WEATHER, window=window)


@themed()
def scene(
    view: View,
    *,
    sample: tuple[ArrayLike, ArrayLike] | None = None,
    population: ArrayLike | None = None,
    target: Box | None = None,
    hypothesis: Box | None = None,
    title: str | None = None,
) -> Figure:
    """Any of a labelled sample, a population, a target and a hypothesis, with the error region.

    A figure with a `title` is a half-width panel, without a key.
    """
    figure, axes = _plane(view, half=title is not None)
    key: list[Artist] = []
    if population is not None:
        _dots(axes, view, np.unique(point_rows(population, 2), axis=0), theme.POPULATION, "")
    if target is not None:
        key += _outline(axes, view, target, theme.TARGET, "target")
    if hypothesis is not None:
        key += _outline(axes, view, hypothesis, theme.HYPOTHESIS, "hypothesis")
    if target is not None and hypothesis is not None:
        _fill(axes, error_cells(target, hypothesis, view.window), theme.ERROR, "error region")
        key.append(Patch(label="error region", **theme.ERROR))
    if sample is not None:
        points = point_rows(sample[0], 2)
        positive = binary_labels(sample[1], len(points))
        for chosen, style, name in (
            (positive, theme.POSITIVE, view.positive),
            (~positive, theme.NEGATIVE, view.negative),
        ):
            if chosen.any():
                key += _dots(axes, view, points[chosen], style, name)
    if title is not None:
        heading(axes, title)
    elif key:
        figure.legend(handles=key, loc="outside upper center", ncols=3, columnspacing=1.2)
    return figure


@themed()
def strips(
    view: View, target: Box, boxes: Sequence[Box], *, population: ArrayLike | None = None
) -> Figure:
    """A target with its left, right, bottom and top strips. A flat strip is a thick line."""
    figure = scene(view, population=population)
    axes = figure.axes[0]
    _outline(axes, view, target, theme.TARGET, "target")
    (left, bottom), (right, top) = target.lower, target.upper
    across, up = (left + right) / 2, (bottom + top) / 2
    places = [
        ("left", left, up, (-5, 0)),
        ("right", right, up, (5, 0)),
        ("bottom", across, bottom, (0, -6)),
        ("top", across, top, (0, 4)),
    ]
    for box, (name, x, y, offset) in zip(boxes, places, strict=True):
        colour = theme.GREEN if offset[0] else theme.PURPLE
        if (box.lower == box.upper).any():
            _outline(axes, view, box, {"color": colour, "linewidth": 6, "alpha": 0.6}, name)
        else:
            _fill(axes, [box], {"facecolor": colour, "alpha": 0.35, "linewidth": 0}, name)
        backing = theme.BACKING | {"pad": 1.5}
        label(axes, name, x, y, offset=offset, color=colour, weight="bold", bbox=backing)
    return figure


@themed()
def sweeps(points: ArrayLike, stops: ArrayLike, remaining: Sequence[Box]) -> Figure:
    """Sweeps of the unit square: the points that stop them, and the box left after each."""
    figure, axes = _plane(UNIT_SQUARE)
    before = Box([0, 0], [1, 1])
    _outline(axes, UNIT_SQUARE, before, theme.TARGET, "target")
    _dots(axes, UNIT_SQUARE, point_rows(points, 2), theme.POSITIVE, "sample")
    for number, (stop, after) in enumerate(zip(point_rows(stops, 2), remaining, strict=True), 1):
        colour = theme.GREEN if number <= 2 else theme.PURPLE
        swept = error_cells(before, after, before)
        _fill(axes, swept, {"facecolor": colour, "alpha": 0.3, "linewidth": 0}, f"sweep {number}")
        axes.plot(*stop, marker="o", markersize=9, markerfacecolor="none", color=colour)
        inwards = [(7, 0), (-7, 0), (0, 6), (0, -7)][number - 1]
        label(axes, f"$Z_{number}$", *stop, offset=inwards, color=colour)
        before = after
    return figure


def error_cells(first: Box, second: Box, window: Box) -> list[Box]:
    """Rectangles that tile the part of the window that lies in exactly one of two boxes."""
    corners = [corner for box in (first, second, window) for corner in (box.lower, box.upper)]
    cuts = np.clip(corners, window.lower, window.upper)
    spans = [pairwise(np.unique(column)) for column in cuts.T]
    cells = [Box([x0, y0], [x1, y1]) for (x0, x1), (y0, y1) in product(*spans)]
    return [cell for cell in cells if (cell <= first) != (cell <= second)]


def _plane(view: View, *, half: bool = False) -> tuple[Figure, Axes]:
    figure, axes = canvas(view.xlabel, view.ylabel, size=HALF if half else WIDE)
    axes.set_xlim(view.window.lower[0], view.window.upper[0])
    axes.set_ylim(view.window.lower[1], view.window.upper[1])
    axes.set_aspect("equal" if view.square else "auto")
    return figure, axes


def _outline(axes: Axes, view: View, box: Box, style: dict[str, Any], name: str) -> list[Artist]:
    # An infinite side is drawn beyond the window, where it cannot be mistaken for an edge.
    margin = view.window.upper - view.window.lower
    shown = box & Box(view.window.lower - margin, view.window.upper + margin)
    corners = shapes.corners(shown)
    ring = np.concatenate([corners, corners[:1]])
    return list(axes.plot(*ring.T, label=name, **style))


def _fill(axes: Axes, boxes: Sequence[Box], style: dict[str, Any], name: str) -> None:
    if boxes:
        shapes.boxes(axes, [(box.lower, box.upper) for box in boxes], label=name, **style)


def _dots(axes: Axes, view: View, points: Any, style: dict[str, Any], name: str) -> list[Artist]:
    return list(axes.plot(*points[view.window.contains(points)].T, label=name, **style))
