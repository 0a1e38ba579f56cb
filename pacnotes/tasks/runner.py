"""Checkers for the runner lab."""

from collections.abc import Iterator
from itertools import combinations
from typing import SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

from pacnotes import Box, Empirical, datasets, tightest_fit, true_error
from pacnotes._arguments import Bools, Floats, point_rows
from pacnotes.formatting import percent
from pacnotes.tasks.feedback import NotYet, call, checker, diagnosis, matches, number, wrong_kind

_RUNNERS, _DAYS_SEEN = 300, 20
_SHARE_OF_ERROR = 0.8


@checker
def fit(learner: object) -> str:
    """`learner(points, labels)` is the tightest fit in the plane."""
    for points, labels in _small_samples():
        sample = _described(points, labels)
        box, truth = _learned(learner, points, labels), tightest_fit(points, labels)
        if box == truth:
            continue
        if truth.is_empty:
            fault = "With no positive day, is there any day that it must hold?"
        elif not truth <= box:
            fault = "That leaves out a positive day."
        elif box.contains(points[~labels]).any():
            fault = "That holds a negative day."
        else:
            fault = "That is consistent, but a smaller rectangle is too."
        raise NotYet(f"On {sample}, you return {box}. {fault}")
    return "The least and greatest values among the positives are all that the learner needs."


@checker
def error(function: object) -> str:
    """`function(hypothesis, target, days)` is the true error when all rows are equally likely."""
    target = Box([2, 0], [7, 4])
    few = np.array([[3, 1], [6, 3], [6, 3], [8, 1], [1, 5], [4, 0], [2, 2]], dtype=float)
    hypotheses = [
        Box([3, 0], [5, 2]),
        Box([3, 0], [9, 3]),
        target,
        Box.empty(2),
        Box([0, 5], [2, 6]),
    ]
    for days in (few, few[2:], few[:3]):
        for hypothesis in hypotheses:
            case = f"the days {days.astype(int).tolist()}, hypothesis {hypothesis}, target {target}"
            found = number(call(function, hypothesis, target, days, on=case), "Your result")
            if not matches(found, true_error(hypothesis, target, Empirical(days))):
                fault = _miscount(found, hypothesis, target, days)
                raise NotYet(f"On {case}, you return {found:.3g}. {fault}")
    return "The true error is the share of days on which the two rectangles disagree, either way."


@checker
def lesson(chosen: object, *, days: ArrayLike, target: Box) -> str:
    """`chosen` is a smallest set of rows of `days` whose tightest fit is right on all of them."""
    record = point_rows(days, target.d, name="days")
    try:
        rows = point_rows(chosen, target.d)  # type: ignore[arg-type]
    except ValueError:
        raise wrong_kind("The answer", "a list of days, each a row of `days`", chosen) from None
    for row in rows:
        if not (record == row).all(axis=1).any():
            raise NotYet(f"The record has no day {row.tolist()}.")
    positives = record[target.contains(record)]
    box = tightest_fit(rows, target.contains(rows))
    if len(missed := positives[~box.contains(positives)]):
        raise NotYet(
            f"Your days give {box}. That is wrong on {len(missed):,} of the {len(record):,} days, "
            f"such as {missed[len(missed) // 2].tolist()}."
        )
    if len(rows) > (least := _fewest_days(positives)):
        raise NotYet(
            f"The fit is perfect, but fewer than {len(rows)} days will do. "
            f"Does every day hold a side in place? Could one day hold two?"
        )
    return (
        f"No fewer than {least} will do. One day a side is always enough, so a random sample is "
        f"large only because it must stumble on such days."
    )


@checker
def rival(learner: object, *, town: datasets.Weather | None = None) -> str:
    """`learner` is consistent, and averages a fifth less error than the tightest fit.

    Both see the same samples of a `town`'s days, by default Seattle's. Each sample is labelled
    by a different runner.
    """
    days = (datasets.seattle() if town is None else town).points
    weather, rng = Empirical(days), np.random.default_rng(0)
    errors = []
    for target in _runners(days, rng):
        points = weather.sample(_DAYS_SEEN, rng=rng)
        labels = target.contains(points)
        box = _learned(learner, points, labels)
        if (wrong := box.contains(points) != labels).any():
            raise NotYet(
                f"On {_described(points, labels)}, you return {box}. "
                f"That is not consistent: it is wrong on {points[wrong][0].tolist()}."
            )
        errors.append([true_error(h, target, weather) for h in (box, tightest_fit(points, labels))])
    yours, tightest = np.mean(errors, axis=0)
    score = (
        f"Over {_RUNNERS} runners, with {_DAYS_SEEN} days each, your error averages "
        f"{percent(yours)} and the tightest fit's {percent(tightest)}."
    )
    if yours > _SHARE_OF_ERROR * tightest:
        raise NotYet(
            f"{score} Aim for {percent(_SHARE_OF_ERROR * tightest, 'down')}. "
            f"Each true edge lies between a positive day and a negative one: where is it likeliest?"
        )
    return f"{score} The price is that your learner can now be wrong when it predicts a run."


def _runners(days: Floats, rng: np.random.Generator) -> Iterator[Box]:
    """Random targets that suit Seattle, with their temperatures moved to the climate of `days`."""
    here, seattle = days[:, 0], datasets.seattle().points[:, 0]
    stretch = here.std() / seattle.std()
    shift = here.mean() - stretch * seattle.mean()
    for _ in range(_RUNNERS):
        cold, hot, wet = rng.uniform([4, 18, 1], [14, 30, 10])
        yield Box([stretch * cold + shift, 0], [stretch * hot + shift, wet])


def _small_samples() -> Iterator[tuple[Floats, Bools]]:
    """Samples that a student can follow by hand, the plainest first."""
    points = np.array([[10, 3], [18, 1], [14, 4], [30, 0], [15, 9]], dtype=float)
    for labels in ([1, 1, 1, 0, 0], [0, 1, 0, 0, 0], [1, 1, 1, 1, 1], [0, 0, 0, 0, 0]):
        yield points, np.array(labels, dtype=bool)
    rng = np.random.default_rng(0)
    for m in range(1, 41):
        points = rng.integers(-12, 13, size=(m // 4 + 1, 2)) / 2
        yield points, Box([-5, -4], [3, 5]).contains(points)


def _described(points: Floats, labels: Bools) -> str:
    return f"the positives {points[labels].tolist()} and negatives {points[~labels].tolist()}"


def _learned(learner: object, points: Floats, labels: Bools) -> Box:
    box = call(learner, points, labels, on=_described(points, labels))
    if not isinstance(box, Box) or box.d != 2:
        raise wrong_kind("Your result", "a Box with two coordinates", box)
    return box


def _miscount(found: float, hypothesis: Box, target: Box, days: Floats) -> str:
    says, runs = hypothesis.contains(days), target.contains(days)
    distinct = Empirical(np.unique(days, axis=0))
    slips: list[tuple[SupportsFloat, str]] = [
        (np.sum(says != runs), "That is a count of days, and an error is a probability."),
        (np.mean(says == runs), "That is how often the hypothesis is right."),
        (np.mean(runs & ~says), "A hypothesis can also predict a run that does not happen."),
        (np.mean(says & ~runs), "A hypothesis can also miss a run."),
        (abs(says.mean() - runs.mean()), "Mistakes of the two kinds do not cancel."),
        (true_error(hypothesis, target, distinct), "A repeated day counts each time."),
        (np.sum(says != runs) / runs.sum(), "Divide by all the days, not just her running days."),
    ]
    unknown = "Go through the days by hand: on which do the two rectangles disagree?"
    return diagnosis(found, slips, unknown)


def _fewest_days(positives: Floats) -> int:
    """The size of the least subset that touches every side of the box around `positives`."""
    if not len(positives):
        return 0
    touches = np.hstack([positives == positives.min(axis=0), positives == positives.max(axis=0)])
    kinds = np.unique(touches, axis=0)
    return next(
        size
        for size in range(1, len(kinds) + 1)
        if any(np.any(group, axis=0).all() for group in combinations(kinds, size))
    )
