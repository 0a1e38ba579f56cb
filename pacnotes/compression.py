"""Sample compression: the few examples from which a learner's answer can be rebuilt."""

import numpy as np
from numpy.typing import ArrayLike

from pacnotes import shattering
from pacnotes._arguments import binary_labels, point_rows


def outermost(points: ArrayLike, labels: ArrayLike) -> list[int]:
    """The positions, in rising order, of at most 2d examples that have the same tightest fit.

    For each side, it keeps the first of the positives that reach furthest towards that side. A
    position that serves several sides is kept once, and with no positives nothing is kept.

    Examples:
        >>> outermost([[0, 0], [1, 1], [9, 9], [2, 3], [0, 0]], [1, 1, 0, 1, 1])
        [0, 3]
    """
    rows = point_rows(points)
    positives = np.flatnonzero(binary_labels(labels, len(rows)))
    return [int(position) for position in positives[shattering.outermost(rows[positives])]]
