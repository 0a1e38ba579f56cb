"""Exact empirical risk minimisation for intervals and rectangles.

Give each positive point the weight +1 and each negative −1. A box's mistakes are the number of
positives less the weight inside it, so the best box is the heaviest.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import Bools, Floats, binary_labels, numbers, point_rows, refusal
from pacnotes.core.boxes import Box, spanning

MAX_EDGES = 1000
MAX_COPIES = 10**9
MAX_PLAIN_POINTS = 40
# The search starts with at most this many groups of edges, and cuts each group into three.
_FIRST_GROUPS, _CUTS = 16, 3
_PIECES = np.indices((_CUTS, _CUTS)).reshape(2, -1)
# Small enough to stay in the processor's cache.
_ENTRIES_AT_ONCE = 2**15

_Ints: TypeAlias = NDArray[np.signedinteger]


def best_box(points: ArrayLike, labels: ArrayLike, *, copies: ArrayLike | None = None) -> Box:
    """An interval or rectangle with the fewest mistakes on the sample. It may be empty.

    `points` has shape (m, 1) or (m, 2). `labels` has shape (m,): booleans, 0/1 or -1/+1. A repeated
    point counts each time, and may have both labels. `copies`, of shape (m,), says how many times
    each row occurs in the sample, if not once. They may add up to 10⁹.

    The empty box wins any tie. Otherwise ties go to the least right edge, then the greatest left
    edge, the least top and the greatest bottom. So the order of the points does not matter, each
    edge touches a positive point, and on labels that some box fits the answer is the tightest fit.

    An interval takes O(m log m) time. A rectangle takes O(k³) more at worst, and usually far less,
    where k is the most distinct values that a coordinate has among the positives. A k above 1,000
    is refused.

    Examples:
        >>> best_box([[1], [2], [3], [4], [5], [6]], [1, 1, 0, 0, 0, 1])
        Box([1.0], [2.0])
        >>> best_box([[0, 0], [1, 2], [3, 3], [4, 1], [9, 9]], [1, 1, 0, 0, 1])
        Box([0.0, 0.0], [1.0, 2.0])
        >>> best_box([[0, 0], [0, 0]], [1, 0])
        Box.empty(2)
        >>> best_box([[0, 0], [0, 0]], [1, 0], copies=[3, 2])
        Box([0.0, 0.0], [0.0, 0.0])
    """
    rows = point_rows(points)
    m, d = rows.shape
    if d > 2:
        raise ValueError(f"points must have 1 or 2 coordinates for an exact search, not {d}")
    weights = np.where(binary_labels(labels, m), 1.0, -1.0)
    if copies is not None:
        weights *= _copies(copies, m)
        rows, weights = rows[weights != 0], weights[weights != 0]
    positive = weights > 0
    if not positive.any():
        return Box.empty(d)

    axes = [_Axis.of(column, positive) for column in rows.T]
    if d == 2 and (most := max(len(axis.edges) for axis in axes)) > MAX_EDGES:
        raise ValueError(
            f"points must have at most {MAX_EDGES:,} distinct values of each coordinate among the "
            f"positives, not {most:,}; use fewer points, or round them"
        )
    x, y = axes[0], axes[-1]
    sides = _Bands(x, y, weights).heaviest() if d == 2 else (0, len(x.edges) - 1)
    ends, weight = y.heaviest_run(weights * x.within(*sides))
    spans = np.array([x.edges.take(sides), y.edges.take(ends)])
    return spanning(*spans[-d:].T) if weight > 0 else Box.empty(d)


def bands(points: ArrayLike, labels: ArrayLike) -> list[list[int]]:
    """The lists that the lecture's search scans, for at most 40 points in the plane.

    There is one for each choice of left and right edges through positive points. It has an entry
    for each height in the sample, from the bottom up: the weight at that height between the edges.

    Examples:
        >>> bands([[0, 0], [1, 1], [2, 2]], [1, 0, 1])
        [[1, 0, 0], [1, -1, 1], [0, 0, 1]]
    """
    rows, positive = _few_points(points, labels)
    x, weights = rows[:, 0], np.where(positive, 1, -1)
    _, heights = np.unique(rows[:, 1], return_inverse=True)
    return [
        np.bincount(heights, weights * (left <= x) * (x <= right)).astype(int).tolist()
        for left, right in combinations_with_replacement(np.unique(x[positive]), 2)
    ]


def fewest_mistakes(points: ArrayLike, labels: ArrayLike) -> int:
    """The fewest mistakes of any rectangle on at most 40 points, found by trying every one.

    Examples:
        >>> fewest_mistakes([[0, 0], [1, 1], [2, 2]], [1, 0, 1])
        1
    """
    rows, positive = _few_points(points, labels)
    across, up = map(_sides, rows.T)
    mistakes = ((across[:, None] & up) != positive).sum(axis=2)
    return int(mistakes.min(initial=positive.sum()))  # the empty rectangle misses each positive


def _copies(copies: ArrayLike, m: int) -> Floats:
    times = numbers("copies", copies)
    if times.shape != (m,) or (times < 0).any() or (times % 1).any() or times.sum() > MAX_COPIES:
        allowed = f"{m} whole numbers, at least 0, that add up to at most {MAX_COPIES:,}"
        raise refusal("copies", allowed, copies)
    return times


def _few_points(points: ArrayLike, labels: ArrayLike) -> tuple[Floats, Bools]:
    rows = point_rows(points, 2)
    if len(rows) > MAX_PLAIN_POINTS:
        raise ValueError(f"points must number at most {MAX_PLAIN_POINTS}, not {len(rows):,}")
    return rows, binary_labels(labels, len(rows))


def _sides(values: Floats) -> Bools:
    """A row for each interval with ends among the values, true at those that it holds."""
    ends = np.unique(values)[:, None]
    low, high = np.triu_indices(len(ends))
    return np.asarray((ends[low] <= values) & (values <= ends[high]))


class _Axis(NamedTuple):
    """One coordinate of a sample. The `edges` are its distinct values among the positives.

    A point's slot is 2i + 1 if it is on edge i, and 2i if it is in the gap before that.
    """

    edges: Floats
    slots: _Ints

    @classmethod
    def of(cls, values: Floats, positive: Bools) -> "_Axis":
        distinct, places = np.unique(values, return_inverse=True)
        is_edge = np.bincount(places, positive) > 0
        return cls(distinct[is_edge], (2 * is_edge.cumsum() - is_edge)[places])

    def within(self, first: int, last: int) -> Bools:
        """Which points lie from one edge to another."""
        return (2 * first < self.slots) & (self.slots <= 2 * last + 1)

    def totals(self, weights: Floats) -> Floats:
        """The weight up to each slot, and in it."""
        return np.bincount(self.slots, weights, 2 * len(self.edges) + 1).cumsum()

    def heaviest_run(self, weights: Floats) -> tuple[tuple[int, int], int]:
        """The first and last edges of the heaviest interval, and its weight."""
        totals = self.totals(weights)
        through, before = totals[1::2], totals[:-1:2]
        ending = through - np.minimum.accumulate(before)
        last = int(ending.argmax())
        return (last - int(before[last::-1].argmin()), last), int(ending[last])


class _Bands:
    """The choices of a rectangle's left and right edges."""

    def __init__(self, x: _Axis, y: _Axis, weights: Floats) -> None:
        self.x, self.y = x, y
        self.weights, self.positive = weights, weights > 0
        self.width, self.rows = len(x.edges), 2 * len(y.edges) + 1

    def heaviest(self) -> tuple[int, int]:
        """The left and right edges of the heaviest rectangle, by branch and bound.

        Neighbouring edges are taken `size` at a time. A pair of groups is dropped if even its
        ceiling is lighter than a known rectangle, and the other pairs are cut finer.
        """
        size, known = 1, -np.inf
        while size * _FIRST_GROUPS < self.width:
            size *= _CUTS
        # The first edge of each pair's left group, and of its right group.
        starts = np.arange(0, self.width, size)
        lefts, rights = size * np.array(np.nonzero(starts[:, None] <= starts))
        positive_before = self.x.totals(self.weights * self.positive)[::2]
        while size > 1:
            # A group that is paired with itself has no narrowest band, so its ceiling is loose.
            positives = positive_before.take(rights + size, mode="clip") - positive_before[lefts]
            ceilings = np.minimum(self._ceilings(lefts, rights, size), positives)
            best = ceilings.argmax()
            known = max(known, self._improved(lefts[best] + size // 2, rights[best] + size // 2))
            alive, size = ceilings >= known, size // _CUTS
            left_steps, right_steps = size * _PIECES
            lefts, rights = lefts[alive, None] + left_steps, rights[alive, None] + right_steps
            exists = (lefts <= rights) & (rights < self.width)
            lefts, rights = lefts[exists], rights[exists]
        best = np.lexsort((-lefts, rights, -self._ceilings(lefts, rights, 1)))[0]
        return int(lefts[best]), int(rights[best])

    def _improved(self, left: int, right: int) -> int:
        """The weight reached by choosing the best ends for these sides, and then the best sides."""
        ends, _ = self.y.heaviest_run(self.weights * self.x.within(left, right))
        return self.x.heaviest_run(self.weights * self.y.within(*ends))[1]

    def _ceilings(self, lefts: _Ints, rights: _Ints, size: int) -> _Ints:
        """For each pair of groups, a weight that none of its rectangles beats. Exact at size 1.

        It is that of Kadane's scan, with the positives of the pair's widest band and only the
        negatives of its narrowest.
        """
        reach = 2 * (size - 1)
        removed, left = self._totals(2 * lefts + 1, 0, reach)
        added, right = self._totals(2 * rights + 2, reach, 0)
        step, ceilings = max(1, _ENTRIES_AT_ONCE // self.rows), []
        for start in range(0, len(left), step):
            totals = added[right[start : start + step]] - removed[left[start : start + step]]
            ending = totals[:, 1::2] - np.minimum.accumulate(totals[:, :-1:2], axis=1)
            ceilings.append(ending.max(axis=1))
        return np.concatenate(ceilings)

    def _totals(self, limits: _Ints, for_positive: int, for_negative: int) -> tuple[_Ints, _Ints]:
        """The weight to the left of each distinct limit and up to each row, and each limit's place.

        A limit is a slot. It is moved to the right by the given amount for each kind of point.
        """
        is_limit = np.bincount(limits, minlength=2 * self.width + 1) > 0
        passed = is_limit.cumsum()
        moved = self.x.slots - np.where(self.positive, for_positive, for_negative)
        # The first limit that each point is to the left of.
        first = passed.take(moved, mode="clip")
        cells = first * self.rows + self.y.slots
        table = np.bincount(cells, self.weights, (passed[-1] + 1) * self.rows)
        totals = table.reshape(-1, self.rows).astype(np.int32)
        totals.cumsum(axis=0, out=totals).cumsum(axis=1, out=totals)
        return totals, passed[limits] - 1
