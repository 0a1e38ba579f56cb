"""A posterior over linear rules in the plane."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, binary_labels, point_rows
from pacnotes.figures import shapes, theme
from pacnotes.figures.layout import HALF, canvas, heading
from pacnotes.figures.theme import themed

_REACH = 1.2


@themed()
def boundaries(weights: ArrayLike, points: ArrayLike, labels: ArrayLike, *, title: str) -> Figure:
    """A panel with the line u · x = 0 for each row u of `weights`, and points in the unit disc."""
    rules, rows = point_rows(weights, 2, name="weights"), point_rows(points, 2)
    positive = binary_labels(labels, len(rows))
    if not rules.any(axis=1).all():
        raise ValueError("weights must each give a line, but one row is all 0")
    figure, axes = canvas("$x_1$", "$x_2$", size=HALF)
    axes.add_collection(
        LineCollection(list(_ends(rules)), colors=theme.ORANGE, linewidths=1, alpha=0.55)
    )
    shapes.sample(axes, rows, positive)
    limits, ticks = (-_REACH, _REACH), [-1, 0, 1]
    axes.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, aspect="equal")
    heading(axes, title)
    return figure


def _ends(rules: Floats) -> Floats:
    along = rules[:, ::-1] * [-1, 1] / np.hypot(*rules.T)[:, None]
    return np.asarray(_REACH * np.stack([-along, along], axis=1))
