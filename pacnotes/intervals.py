"""Unions of intervals on the line, and exact empirical risk minimisation over them.

Give each positive point the weight +1 and each negative −1. The best union of at most k intervals
is the heaviest, and dynamic programming finds it for every k at once.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import (
    Bools,
    Floats,
    binary_labels,
    count,
    numbers,
    point_rows,
    refusal,
    vector,
)
from pacnotes._ties import halfway

MAX_INTERVALS = 1000
MAX_ENTRIES = 10**7
# Up to this, no total overflows.
MAX_WEIGHT = 1e100

Ints: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True, init=False)
class Intervals:
    """A union of closed intervals, given as pairs (left, right). An end may be infinite.

    Attributes:
        ends: The pairs, from left to right. Intervals that meet are merged.

    Examples:
        >>> union = Intervals([(4, 5), (0, 1), (1, 2)])
        >>> union
        Intervals(ends=((0.0, 2.0), (4.0, 5.0)))
        >>> len(union), union.contains([[2], [3]]).tolist()
        (2, [True, False])
    """

    ends: tuple[tuple[float, float], ...]

    def __init__(self, ends: ArrayLike) -> None:
        pairs = numbers("ends", ends, infinite=True)
        if pairs.shape == (0,):
            pairs = pairs.reshape(0, 2)
        if pairs.ndim != 2 or pairs.shape[1] != 2 or (pairs[:, 0] > pairs[:, 1]).any():
            raise refusal("ends", "a list of pairs (left, right), with left at most right", ends)
        merged: list[tuple[float, float]] = []
        for left, right in sorted(pairs.tolist()):
            if merged and left <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(right, merged[-1][1])
            else:
                merged.append((left, right))
        object.__setattr__(self, "ends", tuple(merged))

    def __len__(self) -> int:
        return len(self.ends)

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, 1) points lie in the union. Shape (m,)."""
        x = point_rows(points, 1)[:, 0]
        lefts, rights = np.reshape(self.ends, (-1, 2)).T
        return np.asarray(np.searchsorted(lefts, x, "right") > np.searchsorted(rights, x, "left"))


def best_unions(points: ArrayLike, labels: ArrayLike, most: int) -> list[Intervals]:
    """For k = 1, ..., `most`, a union of at most k intervals with the fewest mistakes.

    `points` has shape (m, 1), and `labels` shape (m,). A repeated point counts each time, and may
    have both labels. Each union has as few intervals as its number of mistakes allows, and does not
    depend on the order of the points. An interval ends halfway to the next point outside it, or at
    infinity if there is none.

    After sorting, the time is O((m + most) · most). `most` may be at most 1,000, and its product
    with the number of distinct points at most 10⁷.

    Examples:
        >>> one, two = best_unions([[1], [2], [3], [4], [5], [6]], [-1, 1, 1, -1, -1, 1], 2)
        >>> one.ends, two.ends
        (((1.5, 3.5),), ((1.5, 3.5), (5.5, inf)))
    """
    x = point_rows(points, 1)[:, 0]
    signs = np.where(binary_labels(labels, len(x)), 1, -1)
    places, place = np.unique(x, return_inverse=True)
    most = _most(most, len(places))
    weights = np.bincount(place, signs, len(places)).astype(np.int64)

    starts, stops = heaviest_runs(weights[None], most)[:, 0]
    lefts, rights = np.full(len(places), -np.inf), np.full(len(places), np.inf)
    for first in set(starts[starts < stops].tolist()) - {0}:
        lefts[first] = halfway(places[first - 1], places[first])
    for after in set(stops[starts < stops].tolist()) - {len(places)}:
        rights[after - 1] = halfway(places[after], places[after - 1])
    return [
        Intervals(np.column_stack([lefts[start[start < stop]], rights[stop[start < stop] - 1]]))
        for start, stop in zip(starts, stops, strict=True)
    ]


def weight_table(weights: ArrayLike, most: int) -> Floats:
    """Entry [j, i] is the greatest total of at most j runs among the first i weights.

    The rows are j = 0, ..., `most`, and the limits are those of `best_unions`. A weight may be at
    most 10¹⁰⁰ in size.

    Examples:
        >>> weight_table([2, -1, 3], 2).tolist()
        [[0.0, 0.0, 0.0, 0.0], [0.0, 2.0, 2.0, 4.0], [0.0, 2.0, 2.0, 5.0]]
    """
    checked = vector("weights", weights)
    if np.abs(checked).max() > MAX_WEIGHT:
        raise refusal("weights", f"at most {MAX_WEIGHT} in size", weights)
    totals = np.append(0, checked.cumsum())
    table = np.zeros((_most(most, len(totals) - 1) + 1, len(totals)))
    for j in range(1, len(table)):
        table[j] = np.maximum.accumulate(totals + np.maximum.accumulate(table[j - 1] - totals))
    return table


def heaviest_runs(weights: Ints, most: int) -> Ints:
    """The runs behind `weight_table`, for each row of whole weights. Nothing is checked.

    The result unpacks into starts and stops, each of shape (rows, most, most). For a row, entry
    [k − 1] lists the fewest runs, at most k, with the greatest total. A run is the slice from its
    start to its stop, and a spare one is the empty slice from 0 to 0.
    """
    rows, length = weights.shape
    # An entry holds a weight in its high bits and a position in its low ones, so that one running
    # maximum finds both. Ties go to the latest start and the earliest stop.
    shift = length.bit_length()
    low, positions = (1 << shift) - 1, np.arange(length + 1)
    totals = np.pad(weights.cumsum(axis=1), [(0, 0), (1, 0)]) << shift
    opening, closing = positions - totals, totals + (low - positions)
    best = np.zeros_like(totals)
    layers = []
    for _ in range(most):
        # For whole numbers fmax is the same as maximum, and NumPy accumulates it faster.
        opened = np.fmax.accumulate((best & ~low) + opening, axis=1)
        best = np.fmax.accumulate((opened & ~low) + closing, axis=1)
        layers.append((opened, best))

    heaviest = np.column_stack([closed[:, -1] >> shift for _, closed in layers])
    needed = (np.diff(heaviest, axis=1, prepend=0) > 0).cumsum(axis=1)
    runs = np.zeros((2, rows, most, most), dtype=np.int64)
    row, reach = np.arange(rows)[:, None], np.full((rows, most), length)
    for j, (opened, closed) in reversed(list(enumerate(layers))):
        stop = low - (closed[row, reach] & low)
        start, is_used = opened[row, stop] & low, j < needed
        runs[..., j] = start * is_used, stop * is_used
        reach = np.where(is_used, start, reach)
    return runs


def _most(most: int, places: int) -> int:
    return count("most", most, least=1, most=min(MAX_INTERVALS, MAX_ENTRIES // max(places, 1)))
