"""Learners: functions from a labelled sample to a hypothesis."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, binary_labels, point_rows, some_points
from pacnotes.core.boxes import Box, spanning
from pacnotes.core.hypotheses import Hypothesis, as_hypothesis, predictions

Learner: TypeAlias = Callable[[Floats, Bools], Hypothesis]


def tightest_fit(points: ArrayLike, labels: ArrayLike) -> Box:
    """The smallest box around the positive points, or the empty box if there are none.

    `points` has shape (m, d). `labels` has shape (m,): booleans, 0/1 or -1/+1.

    Examples:
        >>> tightest_fit([[12, 0], [20, 3], [30, 0]], [1, 1, 0])
        Box([12.0, 0.0], [20.0, 3.0])
    """
    rows = point_rows(points)
    return spanning(*tightest_corners(rows, binary_labels(labels, len(rows))))


def tightest_corners(points: Floats, labels: Bools) -> tuple[Floats, Floats]:
    """The tightest fit's corners, (..., d) each, for many samples of shape (..., m, d)."""
    d = points.shape[-1]
    lower, upper = np.empty((2, *points.shape[:-2], d))
    for axis in range(d):
        column = points[..., axis]
        lower[..., axis] = np.where(labels, column, np.inf).min(axis=-1, initial=np.inf)
        upper[..., axis] = np.where(labels, column, -np.inf).max(axis=-1, initial=-np.inf)
    return lower, upper


def threshold_fit(points: ArrayLike, labels: ArrayLike) -> Box:
    """The half-line from the least positive point upwards, or the empty box.

    `points` has shape (m, 1).

    Examples:
        >>> threshold_fit([[3], [9], [12]], [0, 1, 1])
        Box([9.0], [inf])
    """
    fit = tightest_fit(point_rows(points, 1), labels)
    return spanning(*half_lines(fit.lower, fit.upper))


def half_lines(lower: Floats, upper: Floats) -> tuple[Floats, Floats]:
    """The corners of intervals once they are extended upwards. An empty one stays empty."""
    return lower, np.where(lower <= upper, np.inf, upper)


def empirical_error(hypothesis: Hypothesis, points: ArrayLike, labels: ArrayLike) -> float:
    """The share of the sample that is labelled wrongly. A repeated point counts each time.

    Examples:
        >>> empirical_error(Box([0], [1]), [[0], [0], [2], [3]], [1, 1, 1, 0])
        0.25
    """
    hypothesis = as_hypothesis("hypothesis", hypothesis)
    rows, given = some_points(points), np.asarray(points)
    # Not made floats, which would move a fraction off a half-plane's edge.
    predicted = predictions("hypothesis", hypothesis, rows if given.dtype.kind == "f" else given)
    wrong = predicted != binary_labels(labels, len(predicted))
    return int(np.count_nonzero(wrong)) / len(wrong)
