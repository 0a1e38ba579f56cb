"""Linear rules through the origin, their margins, and the losses that take margins into account.

Here a label is y = ±1, and a rule with weights w is right on an example if y(w · x) > 0.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import (
    Bools,
    Floats,
    binary_labels,
    magnitude,
    numbers,
    point_rows,
    vector,
)
from pacnotes._exact import near_one
from pacnotes._ties import linear_scores


@dataclass(frozen=True, eq=False, init=False)
class Separator:
    """The rule "positive if w · x > 0".

    Attributes:
        weights: w, shape (d,).

    Examples:
        >>> rule = Separator([3, 4])
        >>> rule.contains([[1, 0], [0, -1]]).tolist()
        [True, False]
        >>> rule.margins([[1, 0], [0, -1]], [1, 1]).tolist()
        [0.6, -0.8]
    """

    weights: Floats

    def __init__(self, weights: ArrayLike) -> None:
        object.__setattr__(self, "weights", vector("weights", weights))

    @property
    def direction(self) -> Floats:
        """The weights scaled to length 1. Weights that are all 0 stay so."""
        tame, length = self._tamed()
        return tame / length

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, d) points have a score above 0."""
        return linear_scores(point_rows(points, len(self.weights)), self.weights) > 0

    def margins(self, points: ArrayLike, labels: ArrayLike) -> Floats:
        """y(w · x)/‖w‖ for each example: its distance from the boundary, negative if misplaced."""
        _, length = self._tamed()
        signed = signed_points(point_rows(points, len(self.weights)), labels)
        # Dividing last keeps a score of exactly 0, which counts as an error, from being rounded.
        return linear_scores(signed, self.weights) / length

    def _tamed(self) -> tuple[Floats, float]:
        """The weights brought near 1 by a power of two, which rounds nothing, and their norm."""
        tame = near_one(self.weights)
        return tame, float(np.linalg.norm(tame)) or 1


def signed_points(points: ArrayLike, labels: ArrayLike) -> Floats:
    """Each of the (m, d) points times its label ±1, which is all that a margin depends on.

    Examples:
        >>> signed_points([[1, 2], [3, 4]], [True, False]).tolist()
        [[1.0, 2.0], [-3.0, -4.0]]
    """
    rows = point_rows(points)
    return np.where(binary_labels(labels, len(rows))[:, None], rows, -rows)


def ramp_loss(scores_times_labels: ArrayLike, *, margin: float) -> Floats:
    """The ramp loss of each z = y(w · x): 1 up to z = 0, then 1 − z/ρ, and 0 from z = ρ on.

    The result has the shape of the input. Its mean over a sample, for weights with ‖w‖ ≤ 1, is
    the training ramp loss of the margin bound.

    Examples:
        >>> ramp_loss([-1, 0, 0.125, 0.5, 3], margin=0.5).tolist()
        [1.0, 1.0, 0.75, 0.0, 0.0]
    """
    return np.minimum(1, hinge_loss(scores_times_labels, margin=margin))


def hinge_loss(scores_times_labels: ArrayLike, *, margin: float) -> Floats:
    """The hinge loss of each z = y(w · x), which is max(0, 1 − z/ρ).

    Examples:
        >>> hinge_loss([-1, 0, 0.125, 0.5, 3], margin=0.5).tolist()
        [3.0, 1.0, 0.75, 0.0, 0.0]
    """
    z = numbers("scores_times_labels", scores_times_labels)
    return np.maximum(0, 1 - z / float(magnitude("margin", margin)))
