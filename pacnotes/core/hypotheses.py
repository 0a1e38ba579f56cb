"""What a target and a hypothesis have in common: each says which points it holds."""

from typing import Protocol, cast

from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, binary_labels, refusal
from pacnotes.core.boxes import Box


class Hypothesis(Protocol):
    """A rule that labels points, such as a `Box`, a `Conjunction` or a `HalfPlane`.

    Any object with this one method will do, as a hypothesis or as a target.

    Examples:
        >>> from pacnotes import Box, Empirical, true_error
        >>> class Even:
        ...     def contains(self, points):
        ...         return points[:, 0] % 2 == 0
        >>> true_error(Box([0], [2]), Even(), Empirical([[0], [1], [2], [3]]))
        0.25
    """

    def contains(self, points: Floats) -> ArrayLike:
        """Which of the (m, d) points are positive. Shape (m,): booleans, 0/1 or -1/+1."""


def as_hypothesis(name: str, value: object) -> Hypothesis:
    if not callable(getattr(value, "contains", None)) or isinstance(value, type):
        raise refusal(name, "a Box, or another object with contains(points)", value)
    return cast(Hypothesis, value)


def predictions(name: str, hypothesis: Hypothesis, points: Floats) -> Bools:
    """`hypothesis.contains(points)` as a fresh array, if that is one label for each point."""
    if type(hypothesis) is Box:
        return hypothesis.contains(points)
    return binary_labels(hypothesis.contains(points), len(points), name=f"the labels from {name}")
