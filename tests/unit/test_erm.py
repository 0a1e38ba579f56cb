from itertools import combinations_with_replacement, product
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import Box, Uniform, empirical_error, simulate, tightest_fit
from pacnotes.erm import bands, best_box, fewest_mistakes
from tests.unit import strategies
from tests.unit.refusals import assert_refused

SQUARE = Box([0, 0], [1, 1])
MIDDLE = Box([0.25, 0.25], [0.75, 0.75])


def brute_force(points, labels):
    """Count the mistakes of every box with edges at sample values, in the documented order."""
    points, labels = np.asarray(points, dtype=float), np.asarray(labels, dtype=bool)
    sides = [
        sorted(combinations_with_replacement(sorted(set(column)), 2), key=lambda s: (s[1], -s[0]))
        for column in points.T
    ]
    corners = np.reshape(list(product(*sides)), (-1, 1, points.shape[1], 2))
    held = ((corners[..., 0] <= points) & (points <= corners[..., 1])).all(axis=2)
    mistakes = (held != labels).sum(axis=1)
    if mistakes.min(initial=len(labels)) >= labels.sum():
        return Box.empty(points.shape[1])
    return Box(*corners[mistakes.argmin(), 0].T)


@st.composite
def samples(draw, d):
    points = draw(strategies.points(d))
    labels = draw(st.lists(st.booleans(), min_size=len(points), max_size=len(points)))
    return points, np.array(labels, dtype=bool)


@given(samples(1) | samples(2))
def test_it_matches_brute_force_and_the_tie_break(sample):
    assert best_box(*sample) == brute_force(*sample)


@given(samples(1), st.sampled_from(list(product([-1, 0, 2], repeat=2))))
def test_collinear_points(sample, direction):
    points, labels = sample[0] * direction, sample[1]
    assert best_box(points, labels) == brute_force(points, labels)


@given(samples(2), strategies.points(2))
def test_points_with_both_labels_cancel(sample, extra):
    points = np.concatenate([sample[0], extra, extra])
    labels = np.concatenate([sample[1], np.repeat([True, False], len(extra))])
    assert best_box(points, labels) == brute_force(points, labels) == best_box(*sample)


def test_every_labelling_of_a_grid():
    points = list(product(range(3), repeat=2))
    for labels in product([0, 1], repeat=9):
        assert best_box(points, labels) == brute_force(points, labels)


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize(("m", "values"), [(20, 10**9), (60, 12), (300, 5)])
def test_larger_samples(d, m, values):
    rng = np.random.default_rng(1)
    for share in np.linspace(0.1, 0.9, 9):
        points, labels = rng.integers(values, size=(m, d)), rng.random(m) < share
        assert best_box(points, labels) == brute_force(points, labels)


@given(samples(2), strategies.boxes(2))
def test_no_box_does_better(sample, other):
    points, labels = sample
    assert sum(best_box(*sample).contains(points) != labels) <= sum(
        other.contains(points) != labels
    )


@given(strategies.points(2), strategies.boxes(2))
def test_clean_labels_give_the_tightest_fit(points, target):
    labels = target.contains(points)
    assert best_box(points, labels) == tightest_fit(points, labels)


@given(samples(2), st.integers(0, 99))
def test_order_and_the_spelling_of_labels_do_not_matter(sample, seed):
    points, labels = sample
    order = np.random.default_rng(seed).permutation(len(points))
    assert best_box(points[order], 2 * labels[order] - 1) == best_box(points, labels)


def test_extreme_and_neighbouring_coordinates_stay_apart():
    points = [[-1e308, 0.0], [1, -0.0], [np.nextafter(1, 2), 0], [1e308, 0]]
    assert best_box(points, [1, 1, 0, 0]) == Box([-1e308, 0], [1, 0])


def test_many_repeats_are_counted_in_full():
    points = np.repeat([[0, 0], [1, 1], [2, 2]], [70_000, 70_002, 70_001], axis=0)
    assert best_box(points, points[:, 0] != 1) == Box([2, 2], [2, 2])


@pytest.mark.parametrize("weight", [127, 128, 129, 32_767, 32_768, 32_769])
def test_weights_at_the_limits_of_an_integer_type(weight):
    points = np.repeat([[0, 0], [1, 1]], [weight - 1, 1], axis=0)
    assert best_box(points, np.ones(weight)) == SQUARE


def test_it_does_no_worse_than_the_target_on_a_noisy_sample():
    rng = np.random.default_rng(2)
    points = rng.random((600, 2))
    labels = MIDDLE.contains(points) ^ (rng.random(600) < 0.2)
    found = best_box(points, labels)
    assert empirical_error(found, points, labels) <= empirical_error(MIDDLE, points, labels)


def test_it_learns_through_noise():
    runs = simulate(MIDDLE, Uniform(SQUARE), m=400, trials=10, learner=best_box, noise=0.05, rng=3)
    assert runs.errors.mean() < 0.08


@pytest.mark.parametrize("axis", [0, 1])
def test_the_limit_counts_distinct_values_among_the_positives(axis):
    points = np.zeros((1001, 2))
    points[:, axis] = np.arange(len(points))
    assert best_box(points, points[:, axis] > 0) == Box(points[1], points[-1])
    with pytest.raises(ValueError, match=r"at most 1,000 distinct values .* not 1,001"):
        best_box(points, np.ones(len(points)))


def test_intervals_have_no_limit():
    points = np.arange(100_000)[:, None]
    assert best_box(points, points[:, 0] >= 10) == Box([10], [99_999])


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([[0, 0, 0]], [1], "points must have 1 or 2 coordinates .* not 3"),
        (np.empty((0, 3)), [], "points must have 1 or 2 coordinates"),
        ([0, 1], [0, 1], r"points must have shape \(m, d\)"),
        ([[nan, 0]], [1], "points must be numbers"),
        ([[inf, 0]], [1], "points must be finite"),
        ([[0, 0]], [1, 0], r"labels must have shape \(1,\)"),
        ([[0, 0]], [2], "labels must be all"),
    ],
)
def test_bad_input(points, labels, message):
    with pytest.raises(ValueError, match=message):
        best_box(points, labels)


def scan_every_band(points, labels):
    """The best rectangle in the documented order, with no band skipped."""
    weights, (x, y) = np.where(labels, 1, -1), points.T
    heights = np.unique(y[labels])
    best, found = 0, Box.empty(2)
    sides = combinations_with_replacement(np.unique(x[labels]), 2)
    for left, right in sorted(sides, key=lambda side: (side[1], -side[0])):
        band = weights * (left <= x) * (x <= right)
        through, before = (y <= heights[:, None]) @ band, (y < heights[:, None]) @ band
        runs = np.tril(through[:, None] - before)
        if runs.max() > best:
            best, top = runs.max(), runs.max(axis=1).argmax()
            bottom = np.flatnonzero(runs[top] == best)[-1]
            found = Box([left, heights[bottom]], [right, heights[top]])
    return found


@pytest.mark.parametrize("noise", [0, 0.05, 0.3, 0.5, 1])
@pytest.mark.parametrize("values", [20, 60, 10**6])
def test_the_bands_that_are_skipped_never_hold_the_answer(noise, values):
    rng = np.random.default_rng(4)
    points = rng.integers(values, size=(150, 2))
    labels = MIDDLE.contains(points / values) ^ (rng.random(150) < noise)
    assert best_box(points, labels) == scan_every_band(points, labels)


def test_a_tie_between_far_apart_bands_is_kept_to_the_end():
    points = np.column_stack([np.arange(401)] * 2)
    assert best_box(points, points[:, 0] % 2 == 0) == Box([0, 0], [0, 0])


@given(samples(1) | samples(2), st.integers(0, 99))
def test_copies_are_repeated_rows(sample, seed):
    copies = np.random.default_rng(seed).integers(4, size=len(sample[1]))
    repeated = (np.repeat(part, copies, axis=0) for part in sample)
    assert best_box(*sample, copies=copies) == best_box(*repeated)


def test_the_most_copies_are_counted_in_full():
    copies = [333_333_333, 333_333_333, 333_333_334]
    assert best_box([[0, 0], [1, 1], [2, 2]], [1, 0, 1], copies=copies) == Box([2, 2], [2, 2])


@pytest.mark.parametrize("copies", [[1], [1, -1], [1, 0.5], [1, 10**9], [[1, 1]]])
def test_bad_copies(copies):
    assert_refused(
        lambda: best_box([[0], [1]], [1, 0], copies=copies), "copies", "2 whole", str(copies)
    )


@given(samples(2))
def test_the_plain_searches_find_the_fewest_mistakes(sample):
    points, labels = sample
    fewest = sum(brute_force(points, labels).contains(points) != labels)
    runs = [
        sum(band[start:stop])
        for band in bands(points, labels)
        for start, stop in combinations_with_replacement(range(len(band) + 1), 2)
    ]
    assert fewest_mistakes(points, labels) == labels.sum() - max(runs, default=0) == fewest


@pytest.mark.parametrize("search", [bands, fewest_mistakes])
def test_the_plain_searches_take_few_points(search):
    search(np.zeros((40, 2)), np.ones(40))
    assert_refused(lambda: search(np.zeros((41, 2)), np.ones(41)), "points", "at most 40", "41")
