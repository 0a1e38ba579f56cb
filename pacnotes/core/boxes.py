"""Closed axis-aligned boxes: the targets and hypotheses of the rectangle lectures."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, count, point_rows, refusal, same_dimension, vector


class Box:
    """The points with `lower[i] <= x[i] <= upper[i]` in every coordinate `i`.

    A side may be flat (`lower[i] == upper[i]`) or infinite. A box cannot be changed.

    Examples:
        >>> mild_and_dry = Box([8, 0], [24, 5])
        >>> mild_and_dry.contains([[15, 0], [24, 5], [30, 0]])
        array([ True,  True, False])
    """

    __slots__ = ("_lower", "_upper")

    def __init__(self, lower: ArrayLike, upper: ArrayLike) -> None:
        self._lower = vector("lower", lower, infinite=True)
        self._upper = vector("upper", upper, infinite=True)
        same_dimension(lower=len(self._lower), upper=len(self._upper))
        if (self._lower > self._upper).any():
            raise ValueError(
                f"lower must be at most upper in every coordinate, but lower is "
                f"{self._lower.tolist()} and upper is {self._upper.tolist()}; "
                f"the empty box is Box.empty(d)"
            )
        if (self._lower == np.inf).any() or (self._upper == -np.inf).any():
            raise ValueError("lower must be below +inf, and upper above -inf")

    @classmethod
    def empty(cls, d: int) -> Box:
        """The box in `d` dimensions that holds no point. Its corners are +inf and -inf."""
        d = count("d", d, least=1)
        box = cls.__new__(cls)
        box._lower = vector("lower", np.full(d, np.inf), infinite=True)
        box._upper = vector("upper", np.full(d, -np.inf), infinite=True)
        return box

    @classmethod
    def interval(cls, lower: float, upper: float) -> Box:
        """The closed interval between two numbers, as a box in one dimension."""
        return cls([lower], [upper])

    @property
    def lower(self) -> Floats:
        """The least value of each coordinate, shape (d,)."""
        return self._lower

    @property
    def upper(self) -> Floats:
        """The greatest value of each coordinate, shape (d,)."""
        return self._upper

    @property
    def d(self) -> int:
        """The number of coordinates."""
        return len(self._lower)

    @property
    def is_empty(self) -> bool:
        """Whether the box holds no point."""
        return bool(self._lower[0] > self._upper[0])

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, d) points lie in the box, edges included. Shape (m,)."""
        return inside(point_rows(points, self.d), self._lower, self._upper)

    def __and__(self, other: Box) -> Box:
        """`a & b` is the intersection."""
        as_box("other", other, box=self.d)
        return spanning(np.maximum(self.lower, other.lower), np.minimum(self.upper, other.upper))

    def __le__(self, other: Box) -> bool:
        """`a <= b` says that `a` lies inside `b`."""
        return self & other == self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and self._corners() == other._corners()

    def __hash__(self) -> int:
        return hash(self._corners())

    def __reduce__(self) -> tuple[object, ...]:
        # The default would give a copy corners that can be written to.
        return spanning, (self._lower, self._upper)

    def __repr__(self) -> str:
        if self.is_empty:
            return f"Box.empty({self.d})"
        return f"Box({self._lower.tolist()}, {self._upper.tolist()})"

    def _corners(self) -> tuple[float, ...]:
        return (*self._lower.tolist(), *self._upper.tolist())


def spanning(lower: Floats, upper: Floats) -> Box:
    """The box with these corners, or the empty box if they cross."""
    if not (lower <= upper).all():
        return Box.empty(len(lower))
    if lower.dtype != np.float64 or upper.dtype != np.float64 or not _is_bounded(lower, upper):
        return Box(lower, upper)
    # Checking these corners again would take longer than the fit that found them.
    box = Box.__new__(Box)
    box._lower, box._upper = lower.copy(), upper.copy()
    box._lower.flags.writeable = box._upper.flags.writeable = False
    return box


def _is_bounded(lower: Floats, upper: Floats) -> bool:
    return all(map(math.isfinite, [*lower.tolist(), *upper.tolist()]))


def inside(points: Floats, lower: Floats, upper: Floats) -> Bools:
    """Membership for points and corners of shape (..., d), broadcast against each other."""
    # NumPy reduces slowly along a short last axis, so take one coordinate at a time.
    held: Bools = (lower[..., 0] <= points[..., 0]) & (points[..., 0] <= upper[..., 0])
    for axis in range(1, points.shape[-1]):
        held &= lower[..., axis] <= points[..., axis]
        held &= points[..., axis] <= upper[..., axis]
    return held


def as_box(name: str, value: object, **dimensions: int) -> Box:
    """`value`, if it is a box whose dimension agrees with the named ones."""
    if not isinstance(value, Box):
        raise refusal(name, "a Box", value)
    same_dimension(**{name: value.d}, **dimensions)
    return value
