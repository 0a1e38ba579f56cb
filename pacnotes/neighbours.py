"""The nearest-neighbour rule, the cells of its guarantee, and what idle features do to it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil, isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import (
    Bools,
    Floats,
    Seed,
    binary_labels,
    count,
    generator,
    magnitude,
    point_rows,
    probability,
    some_points,
    vector,
)
from pacnotes._ties import LARGEST_WHOLE, ROUNDING, Fractions, are_whole, first_least, fractions

# Within this range, no squared distance overflows or vanishes.
SMALLEST, LARGEST = 1e-100, 1e100
MAX_ENTRIES = 10**7
MAX_CELLS, MAX_DRAWS = 10**4, 10**5
_ENTRIES_AT_ONCE = 2**18
_TESTS_A_TRIAL = 10


@dataclass(frozen=True, eq=False)
class NearestNeighbour:
    """The hypothesis that copies the label of the nearest stored point. Ties go to the first.

    Distances are compared exactly, with 0.1 read as a tenth. `nearest_neighbour` makes one.
    """

    points: Floats
    labels: Bools

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, d) points have a positive nearest neighbour. Shape (m,)."""
        rows = _in_range(point_rows(points, self.points.shape[1]))
        step = max(1, _ENTRIES_AT_ONCE // self.points.size)
        nearest = np.zeros(len(rows), dtype=int)
        for first in range(0, len(rows), step):
            nearest[first : first + step] = self._nearest(rows[first : first + step])
        return self.labels[nearest]

    def _nearest(self, rows: Floats) -> NDArray[np.intp]:
        """For each row, the index of a stored point that has the nearest one's label."""
        offsets = rows[:, None] - self.points
        squares = np.einsum("ijk,ijk->ij", offsets, offsets)
        nearest: NDArray[np.intp] = squares.argmin(axis=1)
        least = np.sqrt(squares[np.arange(len(rows)), nearest])
        doubt = 2 * (rows.shape[1] + 4) * ROUNDING * (np.abs(rows).sum(axis=1) + least)
        close = squares <= ((least + doubt) ** 2)[:, None]
        if np.count_nonzero(close) == len(rows):
            return nearest
        # A tie matters only between different labels, and floats settle one of whole numbers.
        in_doubt = (close & (self.labels != self.labels[nearest, None])).any(axis=1)
        if are_whole(self.points).all():
            largest = np.maximum(np.abs(rows).max(axis=1), (least + doubt) ** 2)
            in_doubt &= ~(are_whole(rows) & (largest < LARGEST_WHOLE / 2))
        for index in np.flatnonzero(in_doubt):
            square = partial(self._exact_square, fractions(rows[index]))
            nearest[index] = first_least(close[index], square)
        return nearest

    def _exact_square(self, point: Fractions, index: int) -> Fraction:
        return Fraction(sum((point - fractions(self.points[index])) ** 2))


def nearest_neighbour(points: ArrayLike, labels: ArrayLike) -> NearestNeighbour:
    """Store the sample, of shapes (m, d) and (m,). Distance is Euclidean.

    A coordinate must be 0, or between 10⁻¹⁰⁰ and 10¹⁰⁰ in size.

    Examples:
        >>> nearest_neighbour([[0, 0], [2, 2]], [1, -1]).contains([[0, 1], [3, 1]]).tolist()
        [True, False]
    """
    rows = _in_range(some_points(points))
    return NearestNeighbour(rows, binary_labels(labels, len(rows)))


def cells_a_side(d: int, *, gap: float) -> int:
    """The least g such that cubes of side 1/g in d dimensions are at most `gap` across.

    Examples:
        >>> cells_a_side(2, gap=0.2), cells_a_side(9, gap=0.3)
        (8, 10)
    """
    return isqrt(ceil(count("d", d, least=1) / magnitude("gap", gap) ** 2) - 1) + 1


def empty_cell_chances(cells: int, m: int) -> Floats:
    """Entry i is the chance that m draws leave exactly i of the equally likely cells empty.

    There may be 10,000 cells and 100,000 draws at most.

    Examples:
        >>> empty_cell_chances(2, 3).tolist()
        [0.75, 0.25, 0.0]
    """
    cells = count("cells", cells, least=1, most=MAX_CELLS)
    fills = np.arange(cells + 1) / cells
    chances = np.append(np.zeros(cells), 1)
    for _ in range(count("m", m, most=MAX_DRAWS)):
        chances = chances * (1 - fills) + np.append((chances * fills)[1:], 0)
    return chances


def gap_sample(m: int, d: int, *, gap: float, rng: Seed = None) -> tuple[Floats, Bools]:
    """Uniform points of the unit cube, outside a slab of width `gap` across its middle.

    The positives lie above the slab in the first coordinate. The other coordinates are idle. The
    product m · d may be at most 10⁷.

    Examples:
        >>> points, labels = gap_sample(100, 3, gap=0.5, rng=0)
        >>> bool(points[~labels, 0].max() < 0.25 and points[labels, 0].min() >= 0.75)
        True
    """
    m, gap = count("m", m, least=1, most=MAX_ENTRIES), probability("gap", gap)
    points = generator(rng).random((m, count("d", d, least=1, most=MAX_ENTRIES // m)))
    labels = points[:, 0] >= 1 / 2
    points[:, 0] = (1 - gap) * points[:, 0] + gap * labels
    return points, labels


def idle_feature_errors(
    m: int, dimensions: ArrayLike, *, gap: float, trials: int, rng: Seed = None
) -> Floats:
    """The rule's error on ten fresh points of `gap_sample`, after storing m. A row a dimension.

    Each of the `trials` columns has a sample of its own, of which the rule sees the first d
    coordinates. The product of `trials`, m + 10 and the largest d may be at most 10⁷.

    Examples:
        >>> idle_feature_errors(50, [1], gap=0.5, trials=3, rng=0).tolist()
        [[0.0, 0.0, 0.0]]
    """
    drawn = count("m", m, least=1, most=MAX_ENTRIES - _TESTS_A_TRIAL) + _TESTS_A_TRIAL
    sizes = [
        count("each of the dimensions", d, least=1, most=MAX_ENTRIES // drawn)
        for d in vector("dimensions", dimensions).tolist()
    ]
    trials = count("trials", trials, least=1, most=MAX_ENTRIES // (drawn * max(sizes)))
    points, labels = gap_sample(trials * drawn, max(sizes), gap=gap, rng=rng)
    tests, stored = np.split(points.reshape(trials, drawn, -1), [_TESTS_A_TRIAL], axis=1)
    truths, answers = np.split(labels.reshape(trials, drawn), [_TESTS_A_TRIAL], axis=1)
    errors = []
    for d in sizes:
        x, z = tests[..., :d], stored[..., :d]
        # The squared distance, less the part that is the same for every stored point.
        distances = np.einsum("tij,tij->ti", z, z)[:, None] - 2 * x @ z.transpose(0, 2, 1)
        copied = np.take_along_axis(answers, distances.argmin(axis=2), axis=1)
        errors.append((copied != truths).mean(axis=1))
    return np.array(errors)


def _in_range(rows: Floats) -> Floats:
    sizes = np.abs(rows[rows != 0])
    if (sizes < SMALLEST).any() or (sizes > LARGEST).any():
        raise ValueError(f"points must have coordinates of size 0, or from {SMALLEST} to {LARGEST}")
    return rows
