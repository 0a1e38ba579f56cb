from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import Box, empirical_error, threshold_fit, tightest_fit
from pacnotes.core.learners import tightest_corners
from tests.unit.strategies import boxes, dimensions, holds, points


@st.composite
def samples(draw, min_size=0):
    """Points with arbitrary labels."""
    rows = draw(points(draw(dimensions), min_size))
    return rows, np.array([draw(st.booleans()) for _ in rows], dtype=bool)


@given(samples())
def test_each_side_touches_the_outermost_positive(sample):
    rows, labels = sample
    columns = list(zip(*rows[labels].tolist(), strict=True))
    expected = Box.empty(rows.shape[1])
    if columns:
        expected = Box([min(c) for c in columns], [max(c) for c in columns])
    assert tightest_fit(rows, labels) == expected


@given(st.data(), dimensions)
def test_the_fit_is_consistent_inside_the_target_and_grows_with_the_sample(data, d):
    target, rows = data.draw(boxes(d)), data.draw(points(d, min_size=1))
    labels = target.contains(rows)
    fit = tightest_fit(rows, labels)
    assert empirical_error(fit, rows, labels) == 0
    assert tightest_fit(rows[1:], labels[1:]) <= fit <= target


@given(samples())
def test_encoding_order_and_repeats_make_no_difference(sample):
    rows, labels = sample
    fit = tightest_fit(rows, labels)
    for encoded in (labels.tolist(), labels.astype(np.uint8), 1.0 * labels, 2 * labels - 1):
        assert tightest_fit(rows, encoded) == fit
    assert tightest_fit(np.vstack([rows[::-1], rows]), np.r_[labels[::-1], labels]) == fit


def test_many_samples_are_fitted_at_once():
    rng = np.random.default_rng(1)
    stack, labels = rng.random((20, 4, 3)), rng.random((20, 4)) < 0.5
    lower, upper = tightest_corners(stack, labels)
    columns = [rows[positive].T for rows, positive in zip(stack, labels, strict=True)]
    assert lower.tolist() == [[min(c, default=inf) for c in sample] for sample in columns]
    assert upper.tolist() == [[max(c, default=-inf) for c in sample] for sample in columns]


def test_no_positive_gives_the_empty_box():
    assert tightest_fit(np.empty((0, 3)), []) == Box.empty(3)
    assert tightest_fit([[1, 2]], [-1]) == Box.empty(2)
    assert threshold_fit([[1]], [0]) == threshold_fit([], []) == Box.empty(1)


def test_a_threshold_starts_at_the_least_positive():
    assert threshold_fit([[7], [-4], [-2], [-2]], [1, -1, 1, 1]) == Box([-2], [inf])


@given(st.data(), samples(min_size=1))
def test_empirical_error_counts_mistakes_of_both_kinds(data, sample):
    rows, labels = sample
    box = data.draw(boxes(rows.shape[1]))
    mistakes = sum(holds(box, row) != label for row, label in zip(rows, labels, strict=True))
    assert empirical_error(box, rows, 2 * labels - 1) == mistakes / len(rows)


USES_LABELS = [tightest_fit, threshold_fit, lambda *sample: empirical_error(Box([0], [1]), *sample)]


@pytest.mark.parametrize("function", USES_LABELS)
@pytest.mark.parametrize(
    "labels", [[1, 2, 1], [-1, 0, 1], [0, 0.5, 1], [0, nan, 1], ["0", "1", "1"], [1, None, 0]]
)
def test_other_labels(function, labels):
    with pytest.raises(ValueError, match=r"labels must be all True/False, all 0/1 or all -1/\+1"):
        function([[0], [1], [2]], labels)


@pytest.mark.parametrize("function", USES_LABELS)
@pytest.mark.parametrize("labels", [1, [1], [1, 0, 1], [[1], [0]]])
def test_labels_are_never_broadcast(function, labels):
    with pytest.raises(ValueError, match=r"labels must have shape \(2,\)"):
        function([[0], [1]], labels)


@pytest.mark.parametrize("function", USES_LABELS)
@pytest.mark.parametrize("rows", [[0, 1], [[], []], [[0], [nan]], [[0], [inf]]])
def test_bad_points_even_among_the_negatives(function, rows):
    with pytest.raises(ValueError, match=r"^points must"):
        function(rows, [1, 0])


def test_a_threshold_has_one_dimension():
    with pytest.raises(ValueError, match=r"points must have shape \(m, 1\)"):
        threshold_fit([[0, 0]], [1])


def test_empirical_error_needs_a_box_and_a_point():
    with pytest.raises(ValueError, match="hypothesis must be a Box"):
        empirical_error(None, [[0]], [1])
    with pytest.raises(ValueError, match="points must hold at least one point"):
        empirical_error(Box([0], [1]), [], [])
