"""Four learning tasks: classification, ranking, regression and clustering."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, numbers, point_rows
from pacnotes.figures import shapes, theme
from pacnotes.figures.curves import LOOKS
from pacnotes.figures.layout import HALF, canvas, heading, label, picture
from pacnotes.figures.theme import themed
from pacnotes.figures.ticks import plain_ticks

# A digit is _SIDE pixels square, with rows counted downwards. A pixel's ink is 0 to _FULL.
_SIDE, _FULL = 8, 16
_FIRST = [LOOKS[name] for name in ("blue", "orange", "purple", "green", "red")]
# When the colours run out they come round again, each time with other markers.
_GROUPS = [
    look | {"marker": _FIRST[(place + turn) % len(_FIRST)]["marker"]}
    for turn in range(len(_FIRST))
    for place, look in enumerate(_FIRST)
]


@themed()
def gallery(images: ArrayLike, labels: ArrayLike) -> Figure:
    """A panel of digits, shape (m, 8, 8), in rows of four, each above its label."""
    images, labels = _digits("images", images), np.asarray(labels)
    _one_each(len(images), labels=labels)
    figure, axes = canvas(size=HALF)
    corners = [(11 * (i % 4), 14 * (i // 4)) for i in range(len(images))]
    _draw_digits(axes, images, corners)
    for (left, top), name in zip(corners, labels, strict=True):
        label(axes, str(name), left + _SIDE / 2, top + _SIDE, offset=(0, -3), color=theme.BLUE)
    picture(axes, (-1, 42), (corners[-1][1] + 12, -1))
    return figure


@themed()
def pixels(image: ArrayLike) -> Figure:
    """A panel with one digit, shape (8, 8), and the amount of ink written in each pixel."""
    images = _digits("image", np.asarray(image)[None])
    figure, axes = canvas(size=HALF)
    # The ink is pale, so that one colour of text can be read on every pixel.
    _draw_digits(axes, images, [(0, 0)], strength=0.35)
    for (row, column), ink in np.ndenumerate(images[0]):
        colour = theme.INK if ink else theme.MUTED
        label(axes, f"{ink:g}", column + 0.5, row + 0.5, color=colour)
    picture(axes, (-0.2, _SIDE + 0.2), (_SIDE + 0.2, -0.2))
    return figure


@themed()
def neighbours(
    images: ArrayLike, labels: ArrayLike, *, nearest: ArrayLike, predicted: ArrayLike
) -> Figure:
    """New digits above their nearest training images, with each prediction marked."""
    images, nearest = _digits("images", images), _digits("nearest", nearest)
    labels, predicted = np.asarray(labels), np.asarray(predicted)
    _one_each(len(images), labels=labels, nearest=nearest, predicted=predicted)
    # Past six digits the figure widens, so that the words still fit between them.
    figure, axes = canvas(size=(4.3 + 0.56 * max(len(images) - 6, 0), 1.8))
    lefts = [10 * i for i in range(len(images))]
    corners = [(left, top) for top in (0, 10) for left in lefts]
    _draw_digits(axes, np.concatenate([images, nearest]), corners)
    for left, truth, guess in zip(lefts, labels, predicted, strict=True):
        middle = left + _SIDE / 2
        label(axes, str(truth), middle, -3, color=theme.BLUE)
        if guess == truth:
            label(axes, f"{guess} ✓", middle, 21.5)
        else:
            label(axes, f"{guess} ✗", middle, 21.5, color=theme.RED, weight="bold")
    rows = {"label": -3, "new\nimage": 4, "nearest\nexample": 14, "prediction": 21.5}
    for name, y in rows.items():
        label(axes, name, 0, y, offset=(-8, 0))
    picture(axes, (-17, lefts[-1] + 9), (24, -6))
    return figure


@themed()
def orders(scores: ArrayLike, relevance: ArrayLike, *, title: str) -> Figure:
    """A panel that joins each page's place by score to its place by relevance, best on top.

    Two lines cross exactly when the scores order that pair wrongly, and a line that crosses
    another is dashed. Pages are lettered in the order given, which also breaks ties.
    """
    scores, relevance = numbers("scores", scores), numbers("relevance", relevance)
    if scores.ndim != 1 or not 1 <= len(scores) <= len(ascii_uppercase):
        raise ValueError(f"scores must be a list of 1 to 26 numbers, not of shape {scores.shape}")
    _one_each(len(scores), relevance=relevance)
    given, right = (
        1 + np.argsort(np.argsort(-values, kind="stable")) for values in (scores, relevance)
    )
    figure, axes = canvas(size=HALF)
    for name, start, end in zip(ascii_uppercase, given, right, strict=False):
        crosses = np.any((given < start) != (right < end))
        colour, dashes = (theme.RED, "--") if crosses else (theme.MUTED, "-")
        axes.plot(
            [0, 1], [start, end], "o", color=colour, ls=dashes, lw=1.3, markersize=4, label=name
        )
        label(axes, name, 0, start, offset=(-8, 0))
        label(axes, name, 1, end, offset=(8, 0))
    label(axes, title, 0, 0, color=theme.ORANGE)
    label(axes, "true order", 1, 0, color=theme.BLUE)
    axes.set(xlim=(-0.45, 1.45), ylim=(len(scores) + 0.5, -0.5))
    axes.set_axis_off()
    return figure


@themed()
def regression(
    x: ArrayLike, y: ArrayLike, *, predicted: ArrayLike, baseline: float, xlabel: str, ylabel: str
) -> Figure:
    """Points, each joined to its prediction on a fitted line, and a constant baseline."""
    x, y, predicted = numbers("x", x), numbers("y", y), numbers("predicted", predicted)
    if x.ndim != 1 or not len(x):
        raise ValueError(f"x must be a list of one or more numbers, not of shape {x.shape}")
    _one_each(len(x), y=y, predicted=predicted)
    figure, axes = canvas(xlabel, ylabel)
    order = np.argsort(x)
    axes.vlines(x, y, predicted, color=theme.RED, alpha=0.4, linewidth=1)
    axes.plot(x, y, "o", color=theme.INK, markersize=3, label="examples")
    axes.plot(x[order], predicted[order], **theme.HYPOTHESIS, label="learned line")
    axes.plot([x.min(), x.max()], [baseline] * 2, **theme.GUIDE, label="baseline")
    # The labels stand beyond the last point, where no sample can put a dot under them.
    label(axes, "learned\nline", x.max(), predicted[order[-1]], offset=(6, 0), color=theme.ORANGE)
    label(axes, "baseline", x.max(), baseline, offset=(6, 0), color=theme.MUTED)
    plain_ticks(axes.yaxis)
    axes.locator_params(nbins=5, steps=[1, 2, 5, 10])
    return figure


@themed()
def groups(
    points: ArrayLike,
    membership: ArrayLike,
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    centres: ArrayLike | None = None,
) -> Figure:
    """A panel of points, shape (m, 2), with a colour and a marker for each of up to 25 groups.

    Groups take their looks from left to right, so that two panels which split the same points
    alike also look alike. A name in `membership` is written at its group's middle, but a number
    is not, since a cluster's number means nothing. Any `centres` are marked with crosses.
    """
    points, membership = point_rows(points, 2), np.asarray(membership)
    _one_each(len(points), membership=membership)
    members = {str(name): points[membership == name] for name in np.unique(membership)}
    if len(members) > len(_GROUPS):
        raise ValueError(f"membership must name at most {len(_GROUPS)} groups, not {len(members)}")
    figure, axes = canvas(xlabel, ylabel, size=HALF)
    dots: dict[str, Any] = {"linestyle": "", "markersize": 4, "markeredgewidth": 0, "alpha": 0.7}
    backing = {"facecolor": theme.PAPER, "edgecolor": "none", "alpha": 0.85, "pad": 1}
    from_left = sorted(members, key=lambda name: members[name][:, 0].mean())
    for name, look in zip(from_left, _GROUPS, strict=False):
        axes.plot(*members[name].T, **look | dots, label=name)
        if membership.dtype.kind == "U":
            label(axes, name, *members[name].mean(axis=0), bbox=backing)
    if centres is not None:
        x, y = point_rows(centres, 2, name="centres").T
        axes.plot(x, y, "X", color=theme.INK, mec=theme.PAPER, markersize=12, label="centres")
    heading(axes, title)
    axes.locator_params(nbins=4, steps=[1, 2, 5, 10])
    return figure


def _digits(name: str, images: ArrayLike) -> Floats:
    ink = numbers(name, images)
    if ink.shape[1:] != (_SIDE, _SIDE) or not ink.size or ink.min() < 0 or ink.max() > _FULL:
        raise ValueError(f"{name} must be {_SIDE} by {_SIDE} pixels, with ink from 0 to {_FULL}")
    return ink


def _one_each(n: int, **arrays: np.ndarray[Any, Any]) -> None:
    for name, array in arrays.items():
        if array.shape[:1] != (n,):
            raise ValueError(f"{name} must have {n} entries, not shape {array.shape}")


def _draw_digits(
    axes: Axes, images: Floats, corners: Sequence[tuple[int, int]], *, strength: float = 1
) -> None:
    """Draw pixels as translucent squares of ink, which follow the theme as a bitmap would not."""
    for ink in np.unique(images[images > 0]):
        image, row, column = np.nonzero(images == ink)
        lower = np.array(corners)[image] + np.column_stack([column, row])
        shade = {"facecolor": theme.INK, "alpha": strength * ink / _FULL, "linewidth": 0}
        shapes.boxes(axes, np.hstack([lower, lower + 1]), **shade)
    for corner in corners:
        axes.add_artist(Rectangle(corner, _SIDE, _SIDE, fill=False, edgecolor=theme.FAINT))
