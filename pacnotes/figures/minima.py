"""How far the lowest point of a curve moves when the curve is changed."""

from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes._arguments import same_dimension, vector
from pacnotes.figures.curves import LOOKS
from pacnotes.figures.layout import HALF, canvas, heading, label
from pacnotes.figures.theme import themed
from pacnotes.figures.ticks import plain_ticks


@themed()
def moved(
    weights: ArrayLike,
    before: ArrayLike,
    after: ArrayLike,
    *,
    title: str,
    ylim: tuple[float, float],
) -> Figure:
    """A panel of two curves, each with one value for each weight, and a mark at its least."""
    weights = vector("weights", weights)
    before, after = vector("before", before), vector("after", after)
    same_dimension(weights=len(weights), before=len(before), after=len(after))
    # The two labels lean apart, so that they are clear of each other when the marks are close.
    lean = 1 if weights[before.argmin()] >= weights[after.argmin()] else -1

    figure, axes = canvas("weight, $w$", "what is minimised", size=HALF)
    for name, values, look, side in [
        ("before", before, LOOKS["blue"], lean),
        ("after", after, LOOKS["orange"], -lean),
    ]:
        least = int(values.argmin())
        axes.plot(weights, values, label=name, markevery=[least], **look)
        place = weights[least], values[least]
        label(axes, name, *place, offset=(side, -6), color=look["color"])
    axes.set_ylim(*ylim)
    plain_ticks(axes.xaxis)
    heading(axes, title)
    return figure
