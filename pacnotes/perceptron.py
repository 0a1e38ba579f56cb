"""The Perceptron: a linear rule that learns by adding the examples that it gets wrong."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import Bools, Floats, count, point_rows
from pacnotes._exact import near_one
from pacnotes._ties import LARGEST_WHOLE, ROUNDING, are_whole, exact_score, fractions
from pacnotes.margins import signed_points


class _Sum:
    """A sum of rows. It is kept in floats, and worked out exactly only when a score needs that."""

    def __init__(self, rows: Floats) -> None:
        self.floats = np.zeros(rows.shape[1])
        self.added: list[int] = []
        # Of all the entries that were added, whatever their signs.
        self.size = 0.0
        self._rows, self._sizes = rows, np.abs(rows).sum(axis=1).tolist()
        self._exact = np.zeros(rows.shape[1], dtype=object)
        self._added_exactly = 0

    def add(self, index: int) -> None:
        self.floats += self._rows[index]
        self.size += self._sizes[index]
        self.added.append(index)

    @property
    def doubt(self) -> float:
        """How far rounding can have moved the score of a row whose entries are at most 1."""
        return ROUNDING * self.size * (len(self.added) + len(self.floats) + 2)

    def exact_score(self, row: Floats) -> Fraction:
        for index, times in Counter(self.added[self._added_exactly :]).items():
            used = self._rows[index] != 0
            self._exact[used] += times * fractions(self._rows[index, used])
        self._added_exactly = len(self.added)
        return exact_score(row, self._exact)


@dataclass(frozen=True, eq=False)
class PerceptronRun:
    """Where the Perceptron ended, as the rule "positive if w · x ≥ 0".

    Attributes:
        weights: w, shape (d,).
        updates: The index of the example that caused each update, in order.
    """

    weights: Floats
    updates: NDArray[np.int_]
    _sum: _Sum = field(repr=False)

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, d) points are positive."""
        rows = point_rows(points, len(self.weights))
        scores = near_one(rows) @ self.weights
        positive = scores >= 0
        for index in np.flatnonzero(np.abs(scores) < self._sum.doubt):
            positive[index] = self._sum.exact_score(rows[index]) >= 0
        return positive


def perceptron(points: ArrayLike, labels: ArrayLike, *, passes: int = 1) -> PerceptronRun:
    """Start at w = 0, and add y x whenever y w · x ≤ 0. The boundary passes through the origin.

    The (m, d) points are read in order, `passes` times, or until a pass makes no update. A score is
    compared with 0 exactly, with 0.1 read as a tenth.

    Examples:
        >>> run = perceptron([[2, 1], [1, 2], [3, 0]], [+1, -1, +1])
        >>> run.weights.tolist(), run.updates.tolist()
        ([1.0, -1.0], [0, 1])
    """
    signed = signed_points(points, labels)
    with np.errstate(over="ignore", invalid="ignore"):
        total, scaled = _Sum(signed), near_one(signed)
        weights, are_exact = total.floats, bool(are_whole(signed).all())
        largest = np.abs(signed).max(initial=0)
        doubt = 0.0
        for _ in range(count("passes", passes, least=1)):
            before = len(total.added)
            for t, row in enumerate(scaled):
                score = weights @ row
                if score > doubt:
                    continue
                if score <= -doubt or total.exact_score(signed[t]) <= 0:
                    total.add(t)
                    are_exact = are_exact and total.size * largest < LARGEST_WHOLE
                    doubt = 0.0 if are_exact else total.doubt
            if not np.isfinite(weights).all():
                raise ValueError("points must be smaller, since the weights overflow")
            if len(total.added) == before:
                break
    return PerceptronRun(weights, np.array(total.added, dtype=int), total)
