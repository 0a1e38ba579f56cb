"""Stumps and their votes in the plane, over examples that are drawn as large as they weigh."""

from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, binary_labels, point_rows, vector
from pacnotes.boosting import Stump, Vote
from pacnotes.core.boxes import Box
from pacnotes.figures import rectangles, shapes, theme
from pacnotes.figures.layout import canvas, heading, label
from pacnotes.figures.theme import themed

# In inches.
_PANEL, _ALONE = (2.6, 2.8), (3.9, 3.7)
# Markers' areas, in square points. Below the least, a cross would look like a dot.
_ALL_WEIGHT, _LEAST_AREA = 560, 16


@themed()
def regions(
    view: rectangles.View,
    rule: Stump | Vote,
    *,
    sample: tuple[ArrayLike, ArrayLike],
    target: Box,
    title: str,
) -> Figure:
    """A half-width panel of a sample and its target, shaded where the rule says +1."""
    figure = rectangles.scene(view, sample=sample, target=target, title=title)
    _shade(figure.axes[0], view.window, rule)
    _border(figure.axes[0], view.window, rule)
    return figure


@themed()
def weighted(
    window: Box,
    points: ArrayLike,
    labels: ArrayLike,
    weights: ArrayLike,
    *,
    title: str,
    stump: Stump | None = None,
    vote: Vote | None = None,
    out_of: int | None = None,
    panel: bool = True,
) -> Figure:
    """Examples with areas in proportion to their weights, and a ring on each mistake.

    The `stump` is a dashed line, and its mistakes are ringed. The `vote` is shaded. Either one,
    if it comes alone, gets both rings and shading. With `out_of`, each weight is written as so
    many parts in that many. A `panel` is half-width, and has a frame in place of axes.
    """
    x = point_rows(points, 2)
    positive, w = binary_labels(labels, len(x)), vector("weights", weights)
    if len(w) != len(x):
        raise ValueError(f"weights must number {len(x)}, one for each point, not {len(w)}")
    figure, axes = canvas(size=_PANEL) if panel else canvas("$x_1$", "$x_2$", size=_ALONE)
    across, up = zip(window.lower, window.upper, strict=True)
    axes.set(xlim=across, ylim=up, aspect="equal")
    if panel:
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set_visible(True)
    heading(axes, title)

    areas = np.maximum(_ALL_WEIGHT * w, _LEAST_AREA)
    _marks(axes, x[positive], areas[positive], color=theme.INK, linewidth=0, label="positive")
    _marks(axes, x[~positive], areas[~positive], color=theme.MUTED, marker="x", label="negative")
    radii = np.sqrt(areas) / 2
    if stump is not None:
        _border(axes, window, stump)
    if (rule := vote or stump) is not None:
        _shade(axes, window, rule)
        wrong = (stump or rule).contains(x) != positive
        radii[wrong] = 1.4 * radii[wrong] + 2
        rings = (2 * radii[wrong]) ** 2
        _marks(axes, x[wrong], rings, facecolor="none", edgecolor=theme.RED, label="wrong")
    if out_of is not None:
        for point, weight, radius in zip(x, w, radii, strict=True):
            label(axes, f"{weight * out_of:.3g}", *point, offset=(0, -radius - 2))
    return figure


def _marks(axes: Axes, points: Floats, areas: Floats, **style: Any) -> None:
    axes.scatter(points[:, 0], points[:, 1], areas, **style)


def _cells(window: Box, rule: Stump | Vote) -> tuple[Floats, Floats, Bools]:
    """The lines at which the rule can change, across and up, and its answer between them."""
    stumps = rule.stumps if isinstance(rule, Vote) else [rule]
    xs, ys = (
        np.unique(
            np.clip([low, high, *(s.threshold for s in stumps if s.feature == axis)], low, high)
        )
        for axis, (low, high) in enumerate(zip(window.lower, window.upper, strict=True))
    )
    # A stump says the same on its threshold as just below it, so the upper corners will do.
    corners = np.stack(np.meshgrid(xs[1:], ys[1:], indexing="ij"), axis=-1)
    return xs, ys, rule.contains(corners.reshape(-1, 2)).reshape(corners.shape[:2])


def _stretches(flags: Bools) -> list[tuple[int, int]]:
    """Where each unbroken run of true flags starts, and where it ends."""
    runs = (list(run) for flag, run in groupby(range(len(flags)), flags.__getitem__) if flag)
    return [(run[0], run[-1] + 1) for run in runs]


def _shade(axes: Axes, window: Box, rule: Stump | Vote) -> None:
    xs, ys, says = _cells(window, rule)
    cells = [
        (a, ys[j], b, ys[k])
        for a, b, column in zip(xs[:-1], xs[1:], says, strict=True)
        for j, k in _stretches(column)
    ]
    if cells:
        style = {"facecolor": theme.ORANGE, "alpha": 0.16, "linewidth": 0, "zorder": 0}
        shapes.boxes(axes, cells, label="says +1", **style)


def _border(axes: Axes, window: Box, rule: Stump | Vote) -> None:
    xs, ys, says = _cells(window, rule)
    gap = (np.nan, np.nan)
    line: list[tuple[float, float]] = []
    for x, changes in zip(xs[1:-1], says[1:] != says[:-1], strict=True):
        for j, k in _stretches(changes):
            line += [(x, ys[j]), (x, ys[k]), gap]
    for y, changes in zip(ys[1:-1], says.T[1:] != says.T[:-1], strict=True):
        for j, k in _stretches(changes):
            line += [(xs[j], y), (xs[k], y), gap]
    axes.plot(*np.reshape(line, (-1, 2)).T, label="border", **theme.HYPOTHESIS)
