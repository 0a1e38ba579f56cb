"""How an error varies from one sample to the next."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes.core.trials import Trials
from pacnotes.figures import theme
from pacnotes.figures.layout import HALF, WIDE, canvas, heading, label
from pacnotes.figures.theme import themed
from pacnotes.figures.ticks import plain_ticks
from pacnotes.formatting import percent

_BARS = 36


@themed()
def errors(
    trials: Trials, *, epsilon: float, upto: float | None = None, title: str | None = None
) -> Figure:
    """The runs' true errors, with those above `epsilon` hatched and counted.

    The last bar also holds every error beyond `upto`. With a `title` this is a half-width panel.
    """
    figure, axes = canvas("true error", "share of samples", size=HALF if title else WIDE)
    upto = max(upto or float(trials.errors.max()), 1.5 * epsilon)
    # Epsilon is the edge of a bar, so that no bar mixes successes and failures.
    below = max(1, round(_BARS * epsilon / upto))
    width = epsilon / below
    bars = int(np.ceil(upto / width))
    failed = trials.failures(epsilon)
    bar = np.ceil(trials.errors / width).astype(int) - 1
    bar = np.where(failed, bar.clip(below, bars - 1), bar.clip(0, below - 1))
    shares, edges = np.bincount(bar, minlength=bars) / len(bar), width * np.arange(bars + 1)

    axes.stairs(shares[:below], edges[: below + 1], fill=True, color=theme.BLUE, alpha=0.45)
    axes.stairs(shares[below:], edges[below:], fill=True, **theme.ERROR)
    axes.stairs(shares[below:], edges[below:], color=theme.RED, hatch="////", linewidth=1)
    axes.axvline(epsilon, color=theme.INK, linewidth=1.2)
    along_top = ("data", "axes fraction")
    label(axes, "ε", epsilon, 1, offset=(-4, -1), xycoords=along_top)
    verdict = f"{percent(trials.failure_rate(epsilon).value)} fail"
    label(
        axes,
        verdict,
        epsilon,
        1,
        offset=(5, -1),
        xycoords=along_top,
        color=theme.RED,
        weight="bold",
    )
    axes.set(xlim=(0, edges[-1]), ylim=(0, 1.18 * shares.max()))
    heading(axes, title or "")
    plain_ticks(axes.xaxis, as_percent=True)
    plain_ticks(axes.yaxis, as_percent=True)
    axes.locator_params(nbins=4 if title else 6, steps=[1, 2, 5, 10])
    return figure


@themed()
def training_and_true(training: ArrayLike, true: ArrayLike, *, title: str, upto: float) -> Figure:
    """A panel with one dot for each sample: its empirical error against the true error."""
    figure, axes = canvas("true error", "empirical error", size=HALF)
    axes.plot([0, upto], [0, upto], **theme.GUIDE)
    label(axes, "equal", 0.85 * upto, 0.85 * upto, offset=(-3, 3), color=theme.MUTED)
    axes.plot(true, training, "o", color=theme.BLUE, alpha=0.15, markeredgewidth=0, label="samples")
    centre = float(np.mean(np.asarray(true))), float(np.mean(np.asarray(training)))
    axes.plot(*centre, "D", color=theme.ORANGE, markeredgecolor=theme.PAPER, markersize=9)
    label(axes, "average", *centre, offset=(8, 4), color=theme.ORANGE)
    axes.set(xlim=(-0.04 * upto, upto), ylim=(-0.04 * upto, upto))
    heading(axes, title)
    plain_ticks(axes.xaxis, as_percent=True)
    plain_ticks(axes.yaxis, as_percent=True)
    axes.locator_params(nbins=4)
    return figure
