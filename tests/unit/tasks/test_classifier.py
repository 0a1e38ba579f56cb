from math import ceil, log, log2

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import train_test_split

from pacnotes import bounds
from pacnotes.tasks import classifier


def first(test):
    return lambda runs, e, d: next((run.m for run in runs if test(run, e, d)), None)


def test_any_right_reading_of_the_curve_is_right():
    assert classifier.enough(first(lambda run, e, d: run.failure_rate(e).value <= d))
    assert classifier.enough(first(lambda run, e, d: np.mean(run.errors <= e) >= 1 - d))


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (first(lambda run, e, d: run.errors.mean() <= e), "average"),
        (first(lambda run, e, d: np.mean(run.errors >= e) <= d), "exactly ε"),
        (first(lambda run, e, d: np.mean(run.errors > e) < d), "smaller size"),
        (lambda runs, e, d: 2, "one of the sizes"),
    ],
)
def test_a_misreading_is_explained(function, reason):
    assert reason in classifier.enough(function).reason


@pytest.mark.parametrize(("d", "epsilon", "delta"), [(64, 0.15, 0.1), (1, 0.5, 1e-30)])
def test_the_vc_size_follows_the_settings(d, epsilon, delta):
    size = ceil(max(4 * log2(2 / delta), 8 * (d + 1) * log2(13 / epsilon)) / epsilon)
    verdicts = [
        bool(classifier.vc_size(m, features=d, epsilon=epsilon, delta=delta))
        for m in (size - 1, size, float(size), size + 1)
    ]
    assert verdicts == [False, True, True, False]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (800 * log2(130), "threshold"),
        (880 * log(130), "base"),
        (880 * log2(130), "whole number"),
        (40 * log2(40), "only one"),
        (5, "too few"),
    ],
)
def test_a_wrong_vc_size_is_explained(answer, reason):
    assert reason in classifier.vc_size(answer, features=10, epsilon=0.1, delta=0.05).reason


CHOICES = {"a": "finite", "b": "none", "c": "vc", "d": "none", "e": "test"}


@pytest.mark.parametrize("name", CHOICES)
def test_each_situation_has_one_right_choice(name):
    for choice in ("vc", "finite", "test", "none", "other", ..., 3):
        verdict = classifier.applies(CHOICES | {name: choice})
        assert bool(verdict) == (choice == CHOICES[name])
        assert verdict or f"({name})" in verdict.reason
    assert classifier.applies(CHOICES | {name: CHOICES[name].upper()})


def with_sklearn(model, x, y, delta):
    x_train, x_test, y_train, y_test = train_test_split(x, y, stratify=y, random_state=1)
    accuracy = clone(model).fit(X=x_train, y=y_train).score(x_test, y_test)
    return bounds.holdout_error(round((1 - accuracy) * len(y_test)), len(y_test), delta=delta)


SHUFFLED = np.random.default_rng(1).permutation(400)


def procedure(train=SHUFFLED[:300], test=SHUFFLED[300:], bound=bounds.holdout_error):
    def certify(model, x, y, delta):
        wrong = model.fit(x[train], y[train]).predict(x[test]) != y[test]
        return bound(wrong.sum(), len(wrong), delta=delta)

    return certify


def test_any_honest_certificate_is_right():
    assert classifier.certificate(with_sklearn)
    assert classifier.certificate(procedure())
    assert classifier.certificate(procedure(SHUFFLED[:40], SHUFFLED[40:]))


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (procedure(train=SHUFFLED), "never asked"),
        (procedure(test=SHUFFLED), "Only unseen rows"),
        (procedure(np.arange(200), np.arange(200, 400)), "not a random choice"),
        (procedure(np.arange(100), np.arange(100, 400)), "not a random choice"),
        (procedure(bound=lambda k, n, delta: k / n), "test error"),
        (procedure(bound=lambda k, n, delta: bounds.holdout_error(k, n, delta=0.05)), "was 0.2"),
        (lambda *given: min(procedure()(*given), with_sklearn(*given)), "2 times"),
        (lambda model, x, y, delta: model.fit(x[SHUFFLED], y), "not those of its points"),
        (lambda model, x, y, delta: model.predict(x), "must be fitted"),
    ],
)
def test_a_dishonest_certificate_is_explained(function, reason):
    assert reason in classifier.certificate(function).reason
