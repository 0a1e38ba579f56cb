"""Curves and measurements against one axis, each labelled where it runs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from pacnotes._arguments import refusal
from pacnotes.core.estimates import Mean, Rate
from pacnotes.figures import placing, theme
from pacnotes.figures.layout import canvas, label
from pacnotes.figures.theme import themed
from pacnotes.figures.ticks import PowerTicks, log_scale, plain_ticks

# A colour always comes with the same line and marker, so that curves differ in grey print.
LOOKS: dict[str, dict[str, Any]] = {
    "blue": {"color": theme.BLUE, "linestyle": "-", "marker": "o"},
    "orange": {"color": theme.ORANGE, "linestyle": "--", "marker": "s"},
    "green": {"color": theme.GREEN, "linestyle": "-", "marker": "D"},
    "purple": {"color": theme.PURPLE, "linestyle": "-.", "marker": "^"},
    "red": {"color": theme.RED, "linestyle": ":", "marker": "v"},
}


@dataclass(frozen=True)
class Curve:
    """One labelled series.

    Attributes:
        y: Numbers, drawn as a line, or `Rate`s or `Mean`s, drawn as markers with their intervals.
        look: A key of `LOOKS`.
        at: How far along the series its label stands, from 0 to 1. With None, it stands
            wherever there is room.
        offset: From that point to the label, in points to the right and up.
        joined: Whether a line joins the markers.
    """

    name: str
    x: ArrayLike
    y: ArrayLike | Sequence[Rate | Mean]
    look: str = "blue"
    _: KW_ONLY
    at: float | None = 0.5
    offset: tuple[float, float] = (5, 5)
    joined: bool = True


@themed()
def plot(
    *series: Curve,
    xlabel: str,
    ylabel: str,
    log: str = "",
    percent: str = "",
    ylim: tuple[float, float] | None = None,
    levels: Mapping[str, float] | None = None,
    marks: Mapping[str, float] | None = None,
) -> Figure:
    """Draw the series on one pair of axes.

    `log` and `percent` name the axes that they apply to: "x", "y" or "xy". `levels` are labelled
    horizontal guide lines and `marks` vertical ones.
    """
    figure, axes = canvas(xlabel, ylabel)
    for name, axis in [("x", axes.xaxis), ("y", axes.yaxis)]:
        if name in log:
            log_scale(axis)
    lines = [_draw(axes, curve) for curve in series]
    for name, y in (levels or {}).items():
        axes.axhline(y, zorder=1, **theme.GUIDE)
        label(axes, name, 0, y, offset=(4, 2), xycoords=("axes fraction", "data"))
    for name, x in (marks or {}).items():
        axes.axvline(x, zorder=1, **theme.GUIDE)
        label(axes, name, x, 1, offset=(0, 3), xycoords=("data", "axes fraction"))
    if ylim:
        axes.set_ylim(*ylim)
    low, high = axes.get_xlim()
    if "x" in log and math.floor(math.log10(high)) - math.ceil(math.log10(low)) < 1:
        # One power of ten would not show the scale.
        axes.xaxis.set_major_locator(PowerTicks(subs=(1, 3)))
    plain_ticks(axes.xaxis, as_percent="x" in percent)
    plain_ticks(axes.yaxis, as_percent="y" in percent)
    # Each curve drew one label, before any guide did.
    drawn = zip(series, axes.texts, lines, strict=False)
    if free := [(text, line) for curve, text, line in drawn if curve.at is None]:
        placing.place(axes, free)
    return figure


def _draw(axes: Axes, curve: Curve) -> Line2D:
    if curve.look not in LOOKS:
        raise refusal("look", f"one of {', '.join(LOOKS)}", curve.look)
    look = LOOKS[curve.look]
    x, y = np.asarray(curve.x, dtype=float), np.asarray(curve.y)
    style: dict[str, Any]
    if isinstance(y[0], Rate | Mean):
        low, y, high = np.array([(point.low, point.value, point.high) for point in y]).T
        style = {**look, "markersize": 4.5, "linestyle": look["linestyle"] if curve.joined else ""}
        axes.vlines(x, low, high, color=look["color"], linewidth=1.2)
    else:
        style = look | {"marker": ""}
    (line,) = axes.plot(x, y, label=curve.name, **style)
    anchor = round((curve.at or 0) * (len(x) - 1))
    lettering: dict[str, Any] = {"color": look["color"], "bbox": theme.BACKING, "zorder": 1.5}
    label(axes, curve.name, x[anchor], y[anchor], offset=curve.offset, **lettering)
    return line
