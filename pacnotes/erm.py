"""Exact empirical risk minimisation for intervals and rectangles.

Give each positive point the weight +1 and each negative −1. A box's mistakes are the number of
positives less the weight inside it, so the best box is the heaviest.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import Floats, binary_labels, point_rows
from pacnotes.core.boxes import Box

MAX_EDGES = 1000

_Ints: TypeAlias = NDArray[np.signedinteger]


def best_box(points: ArrayLike, labels: ArrayLike) -> Box:
    """An interval or rectangle with the fewest mistakes on the sample. It may be empty.

    `points` has shape (m, 1) or (m, 2). `labels` has shape (m,): booleans, 0/1 or -1/+1. A repeated
    point counts each time, and may have both labels.

    The empty box wins any tie. Otherwise ties go to the least right edge, then the greatest left
    edge, the least top and the greatest bottom. So the order of the points does not matter, each
    edge touches a positive point, and on labels that some box fits the answer is the tightest fit.

    An interval takes O(m log m) time. A rectangle takes O(n³) more, where n is the most distinct
    values that a coordinate has among the positives. An n above 1,000 is refused.

    Examples:
        >>> best_box([[1], [2], [3], [4], [5], [6]], [1, 1, 0, 0, 0, 1])
        Box([1.0], [2.0])
        >>> best_box([[0, 0], [1, 2], [3, 3], [4, 1], [9, 9]], [1, 1, 0, 0, 1])
        Box([0.0, 0.0], [1.0, 2.0])
        >>> best_box([[0, 0], [0, 0]], [1, 0])
        Box.empty(2)
    """
    rows = point_rows(points)
    m, d = rows.shape
    if d > 2:
        raise ValueError(f"points must have 1 or 2 coordinates for an exact search, not {d}")
    positive = binary_labels(labels, m)
    if not positive.any():
        return Box.empty(d)

    edges = [np.unique(column) for column in rows[positive].T]
    if d == 2 and (most := max(map(len, edges))) > MAX_EDGES:
        raise ValueError(
            f"points must have at most {MAX_EDGES:,} distinct values of each coordinate among the "
            f"positives, not {most:,}; use fewer points, or round them"
        )
    weights: _Ints = np.zeros([2 * len(values) + 1 for values in edges], dtype=np.int32)
    np.add.at(weights, tuple(map(_slots, edges, rows.T)), np.where(positive, 1, -1))

    spans = []
    if d == 2:
        left, right = _heaviest_band(weights)
        spans.append(edges[0][[left, right]])
        weights = weights[2 * left + 1 : 2 * right + 2].sum(axis=0)
    first, last, weight = _heaviest_run(weights)
    spans.append(edges[-1][[first, last]])
    return Box(*np.transpose(spans)) if weight > 0 else Box.empty(d)


def _slots(edges: Floats, values: Floats) -> _Ints:
    """2i + 1 for a value on edge i, and 2i for one in the gap before it."""
    return np.searchsorted(edges, values, "left") + np.searchsorted(edges, values, "right")


def _heaviest_band(weights: _Ints) -> tuple[int, int]:
    """The left and right edges of the heaviest rectangle, by Kadane's scan of all pairs at once."""
    # No sum below exceeds the total absolute weight, and narrower integers are faster.
    dtype = np.min_scalar_type(-1 - int(np.abs(weights).sum()))
    totals = weights.T[weights.any(axis=0)].cumsum(axis=1, dtype=dtype)
    through, before = totals[:, 1::2].copy(), totals[:, :-1:2].copy()
    # Both are indexed by [right, left].
    ending, best = np.zeros((2, through.shape[1], through.shape[1]), dtype=dtype)
    zero = np.zeros_like(best)  # NumPy compares with an array faster than with a number
    for added, removed in zip(through, before, strict=True):
        ending += added[:, None]
        ending -= removed
        np.maximum(ending, zero, out=ending)
        np.maximum(best, ending, out=best)
    right = int(np.tril(best).max(axis=1).argmax())
    return right - int(best[right, right::-1].argmax()), right


def _heaviest_run(weights: _Ints) -> tuple[int, int, int]:
    """The first edge, last edge and weight of the heaviest interval on a line of slots."""
    totals = weights.cumsum()
    through, before = totals[1::2], totals[:-1:2]
    ending = through - np.minimum.accumulate(before)
    last = int(ending.argmax())
    return last - int(before[last::-1].argmin()), last, int(ending[last])
