"""On decimals, where ties are common, each learner answers as it would in exact fractions."""

from fractions import Fraction

import numpy as np
import pytest

from pacnotes import Box
from pacnotes.boosting import best_stump
from pacnotes.intervals import best_unions
from pacnotes.margins import Separator
from pacnotes.neighbours import nearest_neighbour
from pacnotes.perceptron import perceptron
from pacnotes.posteriors import Posterior
from pacnotes.selection import minimise_structural_risk
from pacnotes.whole_weights import rounded_rule

UNITS = [Fraction(1, 10), Fraction(1, 3), Fraction(7, 1000), Fraction(1), Fraction(10**9 + 1)]
each_unit = pytest.mark.parametrize("unit", UNITS, ids=str)


def grid(rng, shape, unit):
    return rng.integers(-4, 5, shape).astype(object) * unit


def exact_perceptron(points, labels, passes):
    weights, updates = 0 * points[0], []
    for t in list(range(len(points))) * passes:
        if labels[t] * (weights @ points[t]) <= 0:
            weights = weights + labels[t] * points[t]
            updates.append(t)
    return weights, updates


def test_a_score_of_zero_in_tenths_causes_an_update():
    tenths, labels = np.array([[0, 3], [-4, 4], [1, -4]]), [1, -1, -1]
    run = perceptron(tenths / 10, labels, passes=3)
    assert run.updates.tolist() == exact_perceptron(tenths, labels, 3)[1]


@each_unit
def test_the_perceptron(unit):
    rng = np.random.default_rng(0)
    for d in rng.integers(1, 5, 150):
        points, labels = grid(rng, (6, d), unit), rng.choice([-1, 1], 6).tolist()
        weights, updates = exact_perceptron(points, labels, 5)
        run, queries = perceptron(points.astype(float), labels, passes=5), grid(rng, (20, d), unit)
        assert run.updates.tolist() == updates
        assert np.array_equal(run.contains(queries.astype(float)), queries @ weights >= 0)


def test_a_point_midway_copies_the_first_neighbour():
    for stored in [[0.1], [0.3]], [[0.3], [0.1]]:
        assert nearest_neighbour(stored, [1, -1]).contains([[0.2]]).tolist() == [True]


@each_unit
@pytest.mark.parametrize("shift", [0, 1000])
def test_the_nearest_neighbour(unit, shift):
    rng = np.random.default_rng(1)
    for d in rng.integers(1, 5, 60):
        points, queries = (grid(rng, (m, d), unit) + shift for m in (6, 20))
        labels = rng.random(6) < 0.5
        nearest = ((queries[:, None] - points) ** 2).sum(axis=2).argmin(axis=1)
        rule = nearest_neighbour(points.astype(float), labels)
        assert np.array_equal(rule.contains(queries.astype(float)), labels[nearest])


@each_unit
def test_a_linear_rule(unit):
    rng = np.random.default_rng(2)
    for d in rng.integers(1, 5, 100):
        weights, points = grid(rng, d, unit), grid(rng, (30, d), unit)
        scores, floats = points @ weights, points.astype(float)
        rule = Separator(weights.astype(float))
        assert np.array_equal(rule.contains(floats), scores > 0)
        assert np.array_equal(rule.margins(floats, np.ones(30)) == 0, scores == 0)
        assert np.array_equal(Posterior(rule.weights).contains(floats), scores > 0)


def test_a_score_that_is_nearly_zero_keeps_its_sign_and_size():
    margins = Separator([3, -3, 3]).margins([[0.1, 0.1, 1e-20], [0.1, 0.1, -1e-20]], [1, 1])
    assert margins * np.sqrt(3) == pytest.approx([1e-20, -1e-20], rel=1e-12, abs=0)


def test_whole_weights_do_not_depend_on_the_unit():
    rng = np.random.default_rng(3)
    for _ in range(100):
        points, labels, start = rng.integers(-4, 5, (20, 3)), rng.random(20) < 0.5, rng.random(3)
        whole, tenths = (rounded_rule(start, x, labels, largest=3) for x in (points, points / 10))
        assert np.array_equal(whole.weights, tenths.weights)


@each_unit
def test_a_cut_lies_exactly_halfway(unit):
    for low, high in np.sort(np.random.default_rng(4).permutation(200).reshape(-1, 2)).tolist():
        points, middle = [[float(low * unit)], [float(high * unit)]], float((low + high) * unit / 2)
        assert best_stump(points, [-1, 1], [1, 1]).threshold == middle
        assert best_unions(points, [-1, 1], 1)[0].ends == ((middle, np.inf),)
        assert best_unions(points, [1, -1], 1)[0].ends == ((-np.inf, middle),)


def test_equal_penalised_scores_go_to_the_first():
    rng, points = np.random.default_rng(5), np.arange(10)[:, None]
    for mistakes, tenths in rng.integers(0, 5, (200, 2, 4)):
        fits = [Box([k], [9]) for k in mistakes]
        choice = minimise_structural_risk(fits, points, np.ones(10), penalties=tenths / 10)
        assert choice.index == (mistakes + tenths).argmin()
