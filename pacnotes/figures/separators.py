"""A line through the origin, with a band on either side of it."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes._arguments import binary_labels, magnitude, point_rows, refusal
from pacnotes.figures import shapes, theme
from pacnotes.figures.layout import HALF, canvas, heading
from pacnotes.figures.theme import themed
from pacnotes.margins import Separator


@themed()
def band(
    points: ArrayLike,
    labels: ArrayLike,
    rule: Separator,
    *,
    margin: float,
    title: str,
    ringed: ArrayLike | None = None,
) -> Figure:
    """A panel of (m, 2) points, the rule's boundary, and all that lies within `margin` of it.

    `ringed` has one truth value for each point, and says which to ring.
    """
    rows = point_rows(points, 2)
    positive = binary_labels(labels, len(rows))
    margin = float(magnitude("margin", margin, zero=True))
    if len(rule.weights) != 2 or not rule.weights.any():
        raise refusal("rule", "one with two weights, not both 0", rule.weights.tolist())
    reach = 1.15 * np.abs(rows).max(initial=margin)
    across = rule.direction
    # Long enough to cross the whole panel at any angle.
    ends = 2 * reach * np.outer([-1, 1], [-across[1], across[0]])
    corners = np.vstack([ends + margin * across, ends[::-1] - margin * across])

    figure, axes = canvas(size=HALF)
    axes.fill(*corners.T, color=theme.ORANGE, alpha=0.18, linewidth=0, label="band")
    axes.plot(*ends.T, **theme.HYPOTHESIS, label="boundary")
    axes.plot(0, 0, "+", color=theme.INK, markersize=9, label="origin")
    shapes.sample(axes, rows, positive)
    if ringed is not None:
        chosen = rows[binary_labels(ringed, len(rows), name="ringed")]
        axes.plot(*chosen.T, "o", color=theme.BLUE, fillstyle="none", markersize=13, label="ringed")
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), xticks=[], yticks=[], aspect="equal")
    axes.spines[:].set(visible=True, color=theme.FAINT)
    heading(axes, title)
    return figure
