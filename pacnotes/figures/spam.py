"""The spam filter's clues, weights and scores. Spam is orange and good mail is blue."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter
from numpy.typing import ArrayLike

from pacnotes._arguments import binary_labels, count, point_rows, refusal, vector
from pacnotes.figures import theme
from pacnotes.figures.layout import HALF, WIDE, canvas, heading, label
from pacnotes.figures.theme import themed
from pacnotes.figures.ticks import plain_ticks

_SPAM, _GOOD = theme.ORANGE, theme.BLUE


@themed()
def clues(shares: Mapping[str, tuple[float, float]]) -> Figure:
    """A row for each clue, from the share of good mail that has it to the share of spam."""
    if not shares:
        raise refusal("shares", "one or more clues, each with its two shares", shares)
    pairs = point_rows(list(shares.values()), 2, name="shares")
    if pairs.min() < 0 or pairs.max() > 1:
        raise refusal("shares", "from 0 to 1", shares)
    good, spam = pairs.T
    figure, axes = canvas("share of messages that contain it")
    rows = _name_rows(axes, list(shares))
    axes.hlines(rows, good, spam, color=theme.FAINT, linewidth=2.5)
    for name, x, colour, marker in [("good mail", good, _GOOD, "o"), ("spam", spam, _SPAM, "X")]:
        axes.plot(x, rows, marker, color=colour, markersize=8, label=name, clip_on=False)
        label(axes, name, x[0], 0, offset=(0, 7), color=colour)
    axes.set(xlim=(-0.03, 1), ylim=(len(rows) - 0.5, -1))
    plain_ticks(axes.xaxis, as_percent=True)
    return figure


@themed()
def weights(values: ArrayLike, names: Sequence[str], *, each: int = 6) -> Figure:
    """Bars for the largest positive and the largest negative weights, at most `each` a side."""
    w, each = vector("values", values), count("each", each, least=1)
    if len(names) != len(w):
        raise refusal("names", f"one name for each of the {len(w)} weights", names)
    order = np.argsort(-w, kind="stable")
    shown = np.concatenate([order[w[order] > 0][:each], order[w[order] < 0][-each:]])
    if not len(shown):
        raise ValueError("values must include a weight that is not 0")
    figure, axes = canvas("weight", size=(WIDE[0], 1 + 0.22 * len(shown)))
    rows = _name_rows(axes, [names[j] for j in shown])
    axes.barh(rows, w[shown], height=0.65, color=[_SPAM if x > 0 else _GOOD for x in w[shown]])
    axes.axvline(0, color=theme.MUTED, linewidth=0.8)
    for text, side, colour in [("towards spam", 1, _SPAM), ("towards good mail", -1, _GOOD)]:
        label(axes, text, 0, -1, offset=(6 * side, 0), color=colour)
    reach = 1.05 * np.abs(w).max()
    axes.set(xlim=(-reach, reach), ylim=(len(rows) - 0.4, -1.6))
    plain_ticks(axes.xaxis)
    return figure


@themed()
def scores(values: ArrayLike, labels: ArrayLike, *, threshold: float, title: str) -> Figure:
    """A half-width histogram of scores: spam upwards, good mail downwards, mistakes hatched."""
    score = vector("values", values)
    spam = binary_labels(labels, len(score))
    figure, axes = canvas("score", "messages", size=HALF)
    # The threshold is the edge of a bar, so that no bar mixes right and wrong answers.
    bar = np.floor(score - threshold).astype(int)
    bars = np.arange(min(bar.min(), -1), max(bar.max(), 0) + 1)
    edges = threshold + np.append(bars, bars[-1] + 1)
    for name, mistake, rows, side, colour in [
        ("spam", "missed", spam, 1, _SPAM),
        ("good mail", "lost", ~spam, -1, _GOOD),
    ]:
        heights = side * np.bincount(bar[rows] - bars[0], minlength=len(bars))
        wrong = heights * ((bars >= 0) != (side > 0))
        axes.stairs(heights - wrong, edges, fill=True, color=colour, alpha=0.45, label=name)
        axes.stairs(wrong, edges, fill=True, **theme.ERROR)
        axes.stairs(wrong, edges, color=theme.RED, hatch="//////", linewidth=0, label=mistake)
        top, inset = int(side > 0), -3 * side
        label(axes, name, top, top, offset=(inset, inset), xycoords=axes.transAxes, color=colour)
        label(
            axes,
            f"{abs(wrong.sum())} {mistake}",
            1 - top,
            top,
            offset=(-inset, inset),
            xycoords=axes.transAxes,
            color=theme.RED,
            weight="bold",
        )
    axes.axhline(0, color=theme.MUTED, linewidth=0.8)
    axes.axvline(threshold, ymin=0.12, ymax=0.87, color=theme.INK, linewidth=1.2)
    label(axes, "θ", threshold, 0.87, offset=(0, 1), xycoords=("data", "axes fraction"))
    axes.margins(y=0.25)
    axes.set(xlim=(min(score.min(), threshold) - 1, max(score.max(), threshold) + 1))
    heading(axes, title)
    plain_ticks(axes.xaxis)
    axes.locator_params(nbins=5, integer=True)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{abs(value):,.0f}"))
    return figure


def _name_rows(axes: Axes, names: Sequence[str]) -> range:
    rows = range(len(names))
    # Quotation marks keep a lone symbol from looking like a speck, and "000" like a tick value.
    texts = [name.replace("_", ", ") if "_" in name else f"“{name}”" for name in names]
    axes.set_yticks(rows, texts, parse_math=False)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    return rows
