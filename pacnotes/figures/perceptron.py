"""Linear rules through the origin of the plane: their weights, margins and updates."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, binary_labels, magnitude, point_rows, refusal, vector
from pacnotes.figures import theme
from pacnotes.figures.layout import canvas, heading, label, picture
from pacnotes.figures.theme import themed

_ORIGIN = np.zeros(2)
_POSITIVE: dict[str, Any] = theme.POSITIVE | {"markersize": 6, "label": "positive"}
_NEGATIVE: dict[str, Any] = theme.NEGATIVE | {"markersize": 6, "markeredgewidth": 1.5}


@themed()
def margin(points: ArrayLike, labels: ArrayLike, direction: ArrayLike, *, rho: float) -> Figure:
    """Labelled points in their circle, and the band within `rho` of a rule's boundary."""
    rows = point_rows(points, 2)
    positive, rho = binary_labels(labels, len(rows)), float(magnitude("rho", rho))
    u = _unit(_arrow("direction", direction))
    along, r = _turned(u), max(np.linalg.norm(rows, axis=1).max(initial=0), 1)
    figure, axes = _plane(1.1 * r, size=(3.6, 3.6))
    axes.add_artist(Circle((0, 0), r, fill=False, label="circle", **theme.GUIDE))
    band = [
        side * rho * u + end * 2 * r * along for side, end in [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    ]
    _shade(axes, band, theme.BLUE)
    axes.plot(*np.outer(along, [-2 * r, 2 * r]), label="boundary", **theme.TARGET)
    axes.plot(*rows[positive].T, **_POSITIVE)
    axes.plot(*rows[~positive].T, label="negative", **_NEGATIVE)
    _point(axes, _ORIGIN, u, theme.BLUE)
    label(axes, "$u$", *u, offset=tuple(4 * u), color=theme.BLUE)
    foot = 0.6 * r * along
    _point(axes, foot, foot + rho * u, theme.INK, style="<->")
    label(axes, r"$\rho$", *(foot + rho * u / 2), offset=tuple(3 * along))
    _point(axes, _ORIGIN, -r * u, theme.MUTED, style="->")
    label(axes, "$r$", *(-0.7 * r * u), offset=tuple(3 * along))
    return figure


@themed()
def update(weights: ArrayLike, positive: ArrayLike) -> tuple[Figure, Figure]:
    """The rule before and after a positive example is added to its weights, at half width."""
    w, x = _arrow("weights", weights), _arrow("positive", positive)
    moved = _arrow("weights plus positive", w + x)
    reach = 1.3 * np.abs([w, x, moved]).max()
    before, _ = _rule(w, "$w$", x, reach=reach, title="before")
    after, axes = _rule(moved, "$w + x$", x, reach=reach, title="after")
    _point(axes, _ORIGIN, w, theme.MUTED)
    _point(axes, w, moved, theme.MUTED)
    label(axes, "$w$", *w, offset=(0, 4), color=theme.MUTED)
    return before, after


def _rule(w: Floats, name: str, x: Floats, *, reach: float, title: str) -> tuple[Figure, Axes]:
    figure, axes = _plane(reach, size=(2.6, 2.8))
    out = 2 * reach * _unit(w)
    along = _turned(out)
    _shade(axes, [along, along + out, out - along, -along], theme.ORANGE)
    axes.plot(*np.outer(along, [-1, 1]), label="boundary", **theme.HYPOTHESIS)
    axes.plot(*np.outer(x, [0, 1]), **theme.GUIDE)
    axes.plot(*x, **_POSITIVE)
    label(axes, "$x$", *x, offset=(4, -2))
    _point(axes, _ORIGIN, w, theme.ORANGE)
    label(axes, name, *w, offset=(0, 4), color=theme.ORANGE)
    heading(axes, title)
    return figure, axes


def _plane(reach: float, *, size: tuple[float, float]) -> tuple[Figure, Axes]:
    figure, axes = canvas(size=size)
    picture(axes, (-reach, reach), (-reach, reach))
    return figure, axes


def _shade(axes: Axes, corners: list[Floats], colour: str) -> None:
    shape = Polygon(corners, facecolor=colour, alpha=0.14, linewidth=0, label="shaded")
    axes.add_artist(shape).set_in_layout(False)


def _point(axes: Axes, start: Floats, end: Floats, colour: str, *, style: str = "-|>") -> None:
    look = {"arrowstyle": style, "color": colour, "linewidth": 1.5, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (end[0], end[1]), (start[0], start[1]), arrowprops=look).set_in_layout(False)


def _arrow(name: str, values: ArrayLike) -> Floats:
    arrow = vector(name, values)
    if arrow.shape != (2,) or not arrow.any():
        raise refusal(name, "two numbers, not both zero", values)
    return arrow


def _unit(arrow: Floats) -> Floats:
    return np.asarray(arrow / np.hypot(*arrow))


def _turned(arrow: Floats) -> Floats:
    return np.array([-arrow[1], arrow[0]])
