"""Pictures of finite classes: hypotheses being ruled out, and sample sizes as a class grows."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes._arguments import count, numbers, probability, refusal, same_dimension, vector
from pacnotes.figures import curves, theme
from pacnotes.figures.layout import canvas, label
from pacnotes.figures.theme import themed
from pacnotes.figures.ticks import log_scale, plain_ticks

_MEASURED_LOOKS = ("orange", "blue", "green")


@themed()
def survival(errors: ArrayLike, first_mistakes: ArrayLike, *, epsilon: float, m: int) -> Figure:
    """Each hypothesis at the height of its true error, with a cross at its first mistake.

    Examples are numbered from 1. A hypothesis whose first mistake comes after example `m`, or at
    infinity, runs to an arrow at `m`.
    """
    error, ends = vector("errors", errors), vector("first_mistakes", first_mistakes, infinite=True)
    same_dimension(errors=len(error), first_mistakes=len(ends))
    epsilon, m = probability("epsilon", epsilon), count("m", m, least=1)
    figure, axes = canvas("examples seen", "true error")
    log_scale(axes.xaxis)
    start, alive, bad = 0.85, ends > m, error > epsilon
    ends = np.minimum(ends, m)
    axes.hlines(error, start, ends, color=theme.FAINT, linewidth=0.7, zorder=1)
    for name, chosen, marker, colour in (
        ("bad, ruled out", ~alive & bad, "x", theme.RED),
        ("good, ruled out", ~alive & ~bad, "+", theme.INK),
        ("still consistent", alive, ">", theme.BLUE),
    ):
        if chosen.any():
            axes.plot(ends[chosen], error[chosen], marker, color=colour, markersize=5.5, label=name)
    axes.axhline(epsilon, **theme.GUIDE)
    label(axes, "ε", 1, epsilon, offset=(3, 0), xycoords=("axes fraction", "data"))
    axes.set_xlim(start, 1.1 * m)
    axes.set_xticks([tick for tick in (1, 3, 10, 30, 100, 300, 1000) if 1.4 * tick < m] + [m])
    axes.legend(loc="upper right", handletextpad=0.2)
    plain_ticks(axes.xaxis)
    plain_ticks(axes.yaxis, as_percent=True)
    return figure


@themed()
def needs(variables: ArrayLike, bound: ArrayLike, measured: Mapping[str, ArrayLike]) -> Figure:
    """A sufficient size and up to three measured ones, against the number of variables.

    A measured series has one row (low, value, high) for each number of variables.
    """
    n = vector("variables", variables)
    series = {name: numbers("measured", rows) for name, rows in measured.items()}
    if len(series) > len(_MEASURED_LOOKS) or any(s.shape != (len(n), 3) for s in series.values()):
        raise refusal("measured", f"up to three series of shape ({len(n)}, 3)", measured)
    figure = curves.plot(
        curves.Curve("the bound", n, bound, "purple", at=0.75, offset=(-5, 4)),
        xlabel="number of variables, $n$",
        ylabel="examples, $m$",
    )
    axes = figure.axes[0]
    for (name, rows), look in zip(series.items(), _MEASURED_LOOKS, strict=False):
        low, value, high = rows.T
        style = curves.LOOKS[look]
        axes.plot(n, value, label=name, markersize=4.5, **style)
        axes.vlines(n, low, high, color=style["color"], linewidth=1.2)
        label(axes, name, n[-1], high[-1], offset=(-2, 5), color=style["color"])
    axes.set_xticks(n)
    return figure
