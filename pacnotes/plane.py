"""Half-planes and convex polygons, in exact arithmetic.

A float counts as the decimal that it prints as, so (0.1, 0.2), (0.2, 0.4) and (0.3, 0.6) lie on
one line. One that stands for a much shorter fraction, such as 1/3, counts as that fraction. Ints,
fractions and Decimals count as themselves.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, point_rows, refusal
from pacnotes._exact import exact, is_narrow, widened

Exact: TypeAlias = int | Fraction
Point: TypeAlias = tuple[Exact, ...]


@dataclass(frozen=True, init=False)
class HalfPlane:
    """The points x with `weights · x >= threshold`: a linear rule with two features.

    With zero weights it is the whole plane or nothing.

    Examples:
        >>> HalfPlane([1, 1], 0.8).contains([[0.1, 0.7], [0.1, 0.6]])
        array([ True, False])
    """

    weights: Point
    threshold: Exact

    def __init__(self, weights: ArrayLike | Point, threshold: float | Exact) -> None:
        try:
            first, second = map(_exact, _entries(weights))
        except (TypeError, ValueError):
            raise refusal("weights", "two finite numbers", weights) from None
        try:
            object.__setattr__(self, "threshold", _exact(threshold))
        except (TypeError, ValueError):
            raise refusal("threshold", "a finite number", threshold) from None
        object.__setattr__(self, "weights", (first, second))

    def holds(self, point: Point) -> bool:
        """Whether one exact point lies in the half-plane."""
        return _dot(self.weights, point) >= self.threshold

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, 2) points lie in the half-plane, edge included. Shape (m,)."""
        return np.array([self.holds(point) for point in exact_points(points, 2)], dtype=np.bool_)


@dataclass(frozen=True, init=False)
class ConvexPolygon:
    """The convex hull of some (m, 2) points. It may be a segment, a point or empty.

    Attributes:
        corners: Anticlockwise from the lowest of the leftmost, with no three on a line.

    Examples:
        >>> triangle = ConvexPolygon([[0, 0], [0, 2], [1, 1], [2, 0]])
        >>> triangle.corners
        ((0, 0), (2, 0), (0, 2))
        >>> triangle.contains([[1, 1], [2, 1]])
        array([ True, False])
    """

    corners: tuple[Point, ...]

    def __init__(self, points: ArrayLike | Sequence[Point]) -> None:
        object.__setattr__(self, "corners", _hull(exact_points(points, 2)))

    def holds(self, point: Point) -> bool:
        """Whether one exact point lies in the polygon."""
        if not self.corners or point in self.corners:
            return bool(self.corners)
        # The first test keeps a segment from holding its whole line.
        between = self.corners[0] <= point <= max(self.corners)
        return between and all(_turn(a, b, point) >= 0 for a, b in _edges(self.corners))

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, 2) points lie in the polygon, edges included. Shape (m,)."""
        return np.array([self.holds(point) for point in exact_points(points, 2)], dtype=np.bool_)


def separate(inner: ConvexPolygon, outer: ConvexPolygon) -> HalfPlane | None:
    """A half-plane that holds all of `inner` and none of `outer`, or None if the two meet.

    Examples:
        >>> separate(ConvexPolygon([[4, 0]]), ConvexPolygon([[0, 0], [0, 3]]))
        HalfPlane(weights=(1, 0), threshold=2)
    """
    for name, polygon in (("inner", inner), ("outer", outer)):
        if not isinstance(polygon, ConvexPolygon):
            raise refusal(name, "a ConvexPolygon", polygon)
    if not inner.corners or not outer.corners:
        return HalfPlane((0, 0), 0 if inner.corners else 1)
    # If two polygons are apart, some line parallel to an edge passes between them. The exception
    # is when all their corners lie on one line, and then a vertical or horizontal line does.
    normals: list[Point] = [(1, 0), (0, 1)]
    normals += [
        (a[1] - b[1], b[0] - a[0]) for a, b in _edges(inner.corners) + _edges(outer.corners)
    ]
    for x, y in normals:
        for weights in ((x, y), (-x, -y)):
            least = min(_dot(weights, corner) for corner in inner.corners)
            most = max(_dot(weights, corner) for corner in outer.corners)
            if least > most:
                return HalfPlane(weights, Fraction(least + most, 2))
    return None


def exact_points(points: Any, d: int | None = None) -> list[Point]:
    """The rows of an (m, d) array-like, as tuples of ints and fractions.

    Examples:
        >>> exact_points([[0.1, 2.0]])
        [(Fraction(1, 10), 2)]
    """
    point_rows(points, d)
    return [tuple(map(_exact, _entries(row))) for row in _entries(points)]


def _entries(values: Any) -> Iterable[Any]:
    # A list is read as it stands, because NumPy would round a large int that sits beside a float.
    if isinstance(values, list | tuple):
        return values
    array = np.asarray(values)
    return widened(array) if is_narrow(array) else array


def _exact(number: Any) -> Exact:
    if isinstance(number, int | np.integer | np.bool_):
        return int(number)
    ratio = exact(number[()] if isinstance(number, np.ndarray) else number)
    return ratio.numerator if ratio.denominator == 1 else ratio


def _dot(a: Point, b: Point) -> Exact:
    return a[0] * b[0] + a[1] * b[1]


def _turn(a: Point, b: Point, c: Point) -> Exact:
    """Positive if the path a, b, c turns left, negative if right, and zero on a line."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _edges(corners: tuple[Point, ...]) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def _hull(points: Iterable[Point]) -> tuple[Point, ...]:
    """Andrew's monotone chain: the lower side from left to right, then the upper side back."""
    ordered = sorted(set(points))
    corners: list[Point] = []
    for walk in (ordered, ordered[::-1]):
        side: list[Point] = []
        for point in walk:
            while len(side) >= 2 and _turn(side[-2], side[-1], point) <= 0:
                side.pop()
            side.append(point)
        corners += side[:-1]
    return tuple(corners or ordered)
