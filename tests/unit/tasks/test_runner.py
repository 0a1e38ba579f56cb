import numpy as np
import pytest

from pacnotes import Box, Empirical, datasets, tightest_fit, true_error
from pacnotes.tasks import runner


def by_loops(points, labels):
    ran = [point for point, label in zip(points.tolist(), labels, strict=True) if label]
    columns = list(zip(*ran, strict=True))
    return Box([*map(min, columns)], [*map(max, columns)]) if ran else Box.empty(2)


def padded(points, labels, by=1e-6):
    box = tightest_fit(points, labels)
    return box if box.is_empty else Box(box.lower - by, box.upper + by)


@pytest.mark.parametrize("learner", [tightest_fit, by_loops])
def test_any_tightest_fit_is_right(learner):
    assert runner.fit(learner)


@pytest.mark.parametrize(
    ("learner", "reason"),
    [
        (padded, "a smaller rectangle"),
        (lambda x, y: Box(x.min(axis=0), x.max(axis=0)), "holds a negative"),
        (lambda x, y: tightest_fit(x[1:], y[1:]), "leaves out a positive"),
        (lambda x, y: Box(x[y].min(axis=0), x[y].max(axis=0)), "On the positives [] and"),
        (lambda x, y: tightest_fit(x, y) if y.any() else Box([0, 0], [0, 0]), "no positive day"),
        (lambda x, y: tightest_fit(x, y) & Box([0, 0], [99, 99]), "leaves out a positive"),
        (lambda x, y: (x[y].min(axis=0), x[y].max(axis=0)), "should be a Box"),
    ],
)
def test_another_fit_is_shown_a_sample(learner, reason):
    assert reason in runner.fit(learner).reason


def test_any_true_error_is_right():
    def by_masses(h, c, days):
        mass = Empirical(days).mass
        return mass(h) + mass(c) - 2 * mass(h & c)

    assert runner.error(by_masses)
    assert runner.error(lambda h, c, days: (h.contains(days) ^ c.contains(days)).mean())


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        (lambda h, c: np.sum(h != c), "a count"),
        (lambda h, c: np.mean(h == c), "is right"),
        (lambda h, c: np.mean(c & ~h), "does not happen"),
        (lambda h, c: np.mean(h & ~c), "miss a run"),
        (lambda h, c: np.sum(h != c) / c.sum(), "all the days"),
        (lambda h, c: np.sum(h != c) / 7, "you return"),
    ],
)
def test_a_miscounted_error_is_explained(formula, reason):
    verdict = runner.error(lambda h, c, days: formula(h.contains(days), c.contains(days)))
    assert not verdict
    assert reason in verdict.reason


def test_a_repeated_day_counts_each_time():
    verdict = runner.error(lambda h, c, days: true_error(h, c, Empirical(np.unique(days, axis=0))))
    assert "repeated day" in verdict.reason


CORNERS = {"days": [[0, 0], [0, 2], [2, 0], [2, 2], [1, 1], [9, 9]], "target": Box([0, 0], [3, 3])}


@pytest.mark.parametrize("chosen", [[[0, 0], [2, 2]], np.array([[2, 0], [0, 2]])])
def test_every_smallest_lesson_is_right(chosen):
    assert runner.lesson(chosen, **CORNERS)


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ([[0, 0], [1, 1]], "wrong on 3 of the 6"),
        ([[0, 0], [3, 3]], "no day [3.0, 3.0]"),
        ([[0, 0], [2, 2], [9, 9]], "fewer than 3"),
        ([0, 3], "a list of days"),
    ],
)
def test_another_lesson_is_explained(chosen, reason):
    assert reason in runner.lesson(chosen, **CORNERS).reason


def test_the_lesson_follows_the_target():
    diamond = [[0, 1], [1, 0], [2, 1], [1, 2]]
    assert runner.lesson(diamond, days=diamond, target=Box([0, 0], [2, 2]))
    assert runner.lesson([], days=datasets.seattle().points, target=Box([90, 0], [99, 1]))


def grown_by(step):
    def learner(points, labels):
        box = tightest_fit(points, labels)
        if box.is_empty:
            return box
        for move in np.diag([-step, -step, step, step]):
            wider = Box(box.lower + move[:2], box.upper + move[2:])
            box = box if wider.contains(points[~labels]).any() else wider
        return box

    return learner


@pytest.mark.parametrize("step", [1, 1.5])
def test_a_better_learner_is_right(step):
    assert runner.rival(grown_by(step))


def test_a_rival_must_be_clearly_better_and_consistent():
    assert "Aim for" in runner.rival(tightest_fit).reason
    assert "Aim for" in runner.rival(grown_by(0.05)).reason
    assert "not consistent" in runner.rival(lambda x, y: padded(x, y, by=1)).reason


def test_the_runners_suit_the_town():
    points, dates = datasets.seattle()
    arctic = datasets.Weather(np.subtract(points, [40, 0]), dates, "Alert")
    assert runner.rival(grown_by(1), town=arctic)
    assert "Aim for" in runner.rival(tightest_fit, town=arctic).reason
