"""Which labellings a class can give to a list of points, and how many.

`points` has shape (m, d), and `family` names the class.

| `family` | d | Witness | Most distinct points in a count |
|:--|:--|:--|:--|
| `"thresholds"`, `"intervals"` | 1 | `Box` | 500 |
| `"rectangles"` | 2 | `Box` | 64 |
| `"boxes"` | any | `Box` | 500, 64 and 32 for d = 1, 2 and 3, then 16 |
| `"half-planes"` | 2 | `HalfPlane` | 500 |
| `"polygons"` (convex) | 2 | `ConvexPolygon` | 100 |

Every shape includes its boundary, and every class includes the empty set. Answers are exact for
tied, repeated and collinear points, with numbers read as in `pacnotes.plane`. A `Box` stores
floats, so its classes refuse coordinates that differ by too little for floats to keep in order.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, compress, product
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, binary_labels, count, point_rows, refusal
from pacnotes.core.boxes import Box
from pacnotes.core.learners import threshold_fit, tightest_fit
from pacnotes.plane import ConvexPolygon, Exact, HalfPlane, Point, exact_points, separate

Labelling: TypeAlias = tuple[int, ...]
Witness: TypeAlias = Box | HalfPlane | ConvexPolygon

MAX_SHATTERED = 12
MAX_SAUER_TERMS = 10_000

# Each class, with the dimension that it needs.
FAMILIES = {
    "thresholds": 1,
    "intervals": 1,
    "rectangles": 2,
    "boxes": None,
    "half-planes": 2,
    "polygons": 2,
}
_MOST_IN_PLANE = {"half-planes": 500, "polygons": 100}
_MOST_FOR_BOXES = {1: 500, 2: 64, 3: 32}
_MOST_FOR_OTHER_BOXES = 16


@dataclass(frozen=True)
class Verdict:
    """Whether some points are shattered, with the evidence. It is true if they are.

    Attributes:
        witnesses: A member of the class for each labelling. Empty if one labelling fails.
        impossible: A labelling that no member gives, or None.
    """

    witnesses: dict[Labelling, Witness]
    impossible: Labelling | None

    @property
    def shattered(self) -> bool:
        """Whether the class gives every labelling."""
        return self.impossible is None

    def __bool__(self) -> bool:
        return self.shattered


def witness(points: ArrayLike, labels: ArrayLike, family: str) -> Witness | None:
    """A member of the class that gives the points these labels, or None if there is none.

    Examples:
        >>> witness([[1], [2], [3]], [0, 1, 1], "intervals")
        Box([2.0], [3.0])
        >>> witness([[1], [2], [3]], [1, 0, 1], "intervals") is None
        True
    """
    rows, exact = _read(points, family)
    return _witness(rows, exact, binary_labels(labels, len(rows)), family)


def shatter(points: ArrayLike, family: str) -> Verdict:
    """Try every labelling of at most 12 points. A list with a repeated point is never shattered.

    Examples:
        >>> len(shatter([[-1, 0], [1, 0], [0, -1], [0, 1]], "rectangles").witnesses)
        16
        >>> shatter([[0.1, 0.2], [0.2, 0.4], [0.3, 0.6]], "half-planes").impossible
        (0, 1, 0)
    """
    rows, exact = _read(points, family)
    if len(rows) > MAX_SHATTERED:
        raise ValueError(f"points must number at most {MAX_SHATTERED}, not {len(rows):,}")
    witnesses = {}
    for labels in product((0, 1), repeat=len(rows)):
        found = _witness(rows, exact, np.array(labels, dtype=np.bool_), family)
        if found is None:
            return Verdict({}, labels)
        witnesses[labels] = found
    return Verdict(witnesses, None)


def count_labellings(points: ArrayLike, family: str) -> int:
    """How many labellings the class gives to the points, in polynomial time for a fixed d.

    The limits on the number of points are in the module's table.

    Examples:
        >>> square = [[0, 0], [0, 1], [1, 0], [1, 1]]
        >>> [count_labellings(square, name) for name in ("rectangles", "half-planes", "polygons")]
        [10, 14, 16]
    """
    rows, exact = _read(points, family)
    distinct = sorted(set(exact))
    most = _MOST_IN_PLANE.get(family) or _MOST_FOR_BOXES.get(rows.shape[1], _MOST_FOR_OTHER_BOXES)
    if len(distinct) > most:
        raise ValueError(
            f"points must hold at most {most} distinct points to count the labellings of "
            f"{family} with d = {rows.shape[1]}, not {len(distinct):,}"
        )
    if not distinct or family == "thresholds":
        return len(distinct) + 1
    if family == "half-planes":
        return _count_half_planes(distinct)
    if family == "polygons":
        return _count_polygons(distinct)
    return _count_boxes(distinct)


def outermost(points: ArrayLike) -> Bools:
    """Marks, for each coordinate, the first point where it is least and the first where greatest.

    If a point is left unmarked, no box gives this labelling.

    Examples:
        >>> outermost([[0, 0], [1, 1], [2, 2]])
        array([ True, False,  True])
    """
    rows = point_rows(points)
    if not len(rows):
        return np.zeros(0, dtype=np.bool_)
    return np.isin(np.arange(len(rows)), [rows.argmin(axis=0), rows.argmax(axis=0)])


def sauer_sum(m: int, vc_dim: int) -> int:
    """C(m, 0) + … + C(m, v): the most labellings of m points by a class of VC dimension v.

    `m` may be at most 10¹⁸, and the smaller of `m` and `vc_dim` at most 10,000.

    Examples:
        >>> sauer_sum(4, 4), sauer_sum(5, 4), sauer_sum(40, 4)
        (16, 31, 102091)
    """
    m, v = count("m", m, most=10**18), count("vc_dim", vc_dim)
    if min(m, v) > MAX_SAUER_TERMS:
        raise refusal("the smaller of m and vc_dim", f"at most {MAX_SAUER_TERMS:,}", min(m, v))
    total = term = 1
    for i in range(min(m, v)):
        term = term * (m - i) // (i + 1)
        total += term
    return total


def sauer_polynomial(m: int, vc_dim: int) -> float:
    """(em/v)^v, which is at least `sauer_sum(m, v)` for m ≥ v ≥ 1. Anything else is refused.

    So is a result too large for a float.

    Examples:
        >>> round(sauer_polynomial(40, 4))
        545982
    """
    v = count("vc_dim", vc_dim, least=1)
    m = count("m", m, least=v)
    try:
        return math.exp(v * (1 + math.log(m / v)))
    except OverflowError:
        raise ValueError("m or vc_dim must be smaller: the bound does not fit a float") from None


def _read(points: ArrayLike, family: str) -> tuple[Floats, list[Point]]:
    """The points as floats, and exactly."""
    if not isinstance(family, str) or family not in FAMILIES:
        raise refusal("family", f"one of {', '.join(FAMILIES)}", family)
    rows, exact = point_rows(points, FAMILIES[family]), exact_points(points, FAMILIES[family])
    if family not in _MOST_IN_PLANE:
        for axis, column in enumerate(rows.T):
            if _ranks(column.tolist()) != _ranks([point[axis] for point in exact]):
                raise ValueError(f"points must keep their order as floats, for {family}")
    return rows, exact


def _ranks(values: Sequence[float | Exact]) -> list[int]:
    rank = {value: place for place, value in enumerate(sorted(set(values)))}
    return [rank[value] for value in values]


def _witness(rows: Floats, exact: list[Point], labels: Bools, family: str) -> Witness | None:
    # Boxes and polygons have a smallest member around the positives. If that fails, all do.
    if family not in _MOST_IN_PLANE:
        box = (threshold_fit if family == "thresholds" else tightest_fit)(rows, labels)
        return box if np.array_equal(box.contains(rows), labels) else None
    hull, negatives = ConvexPolygon(list(compress(exact, labels))), list(compress(exact, ~labels))
    if family == "polygons":
        return None if any(map(hull.holds, negatives)) else hull
    return separate(hull, ConvexPolygon(negatives))


def _count_boxes(points: list[Point]) -> int:
    """Cut the set with one side of the box at a time. Bit i of a labelling is point i's label."""
    labellings = {0, 2 ** len(points) - 1}
    for column, sign in product(zip(*points, strict=True), (1, -1)):
        ranks = _ranks([sign * x for x in column])
        cuts = [sum(1 << i for i, rank in enumerate(ranks) if rank >= edge) for edge in set(ranks)]
        labellings = {labelling & cut for labelling in labellings for cut in cuts}
        if len(labellings) == 2 ** len(points):
            break
    return len(labellings)


def _slope(a: Point, b: Point) -> Fraction | float:
    return math.inf if a[0] == b[0] else Fraction(b[1] - a[1], b[0] - a[0])


def _count_half_planes(points: list[Point]) -> int:
    """Count the splits of sorted, distinct points by a line. Each gives two labellings.

    Turn a line that splits the points anticlockwise, as far as the split allows. It ends up
    through two neighbouring points, one from each side. Each pair with no point between them
    arises from exactly one split, so count the directions in which each point sees a later one.
    """
    splits = sum(len({_slope(a, b) for b in points[i + 1 :]}) for i, a in enumerate(points))
    return 2 + 2 * splits


def _count_polygons(points: list[Point]) -> int:
    """Count the convex polygons with corners among sorted, distinct points: one a labelling.

    Between its first and last corners, a polygon has a lower chain of edges whose slopes rise and
    an upper chain whose slopes fall. Any two such chains make a polygon, or a segment.
    """
    m = len(points)
    slopes = {(i, j): _slope(points[i], points[j]) for i, j in combinations(range(m), 2)}

    def chains(sign: int) -> list[list[int]]:
        ways = [[int(start == end) for end in range(m)] for start in range(m)]
        # Of equal slopes the later edge goes first, so that no chain has a straight corner.
        for i, j in sorted(slopes, key=lambda edge: (sign * slopes[edge], -edge[0])):
            for row in ways[: i + 1]:
                row[j] += row[i]
        return ways

    lower, upper = chains(1), chains(-1)
    return 1 + m + sum(lower[i][j] * upper[i][j] for i, j in slopes)
