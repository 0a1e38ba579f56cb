"""What many drawings of the plane are made of: boxes, and labelled points."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats
from pacnotes.core.boxes import Box
from pacnotes.figures import theme

_SQUARE = Path.unit_rectangle()


def corners(box: Box) -> Floats:
    """Anticlockwise from the lower left, shape (4, 2). An empty box has none."""
    if box.is_empty:
        return np.empty((0, 2))
    (left, bottom), (right, top) = box.lower, box.upper
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def boxes(axes: Axes, extents: ArrayLike, **style: Any) -> None:
    """Draw rows (left, bottom, right, top) as one path, which is quick and shows no seams.

    The axes do not widen to hold them.
    """
    lower, upper = np.split(np.reshape(extents, (-1, 1, 4)), 2, axis=2)
    rings = np.where(_SQUARE.vertices, upper, lower)
    path = Path(rings.reshape(-1, 2), np.tile(np.asarray(_SQUARE.codes), len(rings)))
    axes.add_artist(PathPatch(path, **style))


def sample(axes: Axes, points: Floats, positive: Bools) -> None:
    axes.plot(*points[positive].T, label="positive", **theme.POSITIVE)
    axes.plot(*points[~positive].T, label="negative", **theme.NEGATIVE)
