"""What every checker shares: no answer makes it raise."""

import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

from pacnotes import Box
from pacnotes.datasets import Messages
from pacnotes.spam import NAMES, Filter
from pacnotes.tasks import NotYet, call, classifier, matches, number, proofs, runner, spam

RULE = Filter(np.ones(len(NAMES)), 1)
MAIL = Messages(np.eye(len(NAMES))[:4] * [[1], [2], [3], [4]], np.arange(4) > 1, NAMES)
GOAL = {"epsilon": 0.1, "delta": 0.05}
OF_FUNCTIONS = [
    runner.fit,
    runner.error,
    runner.rival,
    spam.mistakes,
    classifier.enough,
    classifier.certificate,
]
CHECKERS = [
    *OF_FUNCTIONS,
    partial(runner.lesson, days=[[1, 1], [2, 2]], target=Box([0, 0], [3, 3])),
    partial(spam.threshold, rule=RULE, validation=MAIL, price=10),
    partial(spam.disguise, rule=RULE, offer="FREE money"),
    partial(spam.lost_mail, rule=RULE, test=MAIL, delta=0.05),
    partial(classifier.vc_size, features=3, **GOAL),
    classifier.applies,
    partial(proofs.thick_strips, **GOAL),
    partial(proofs.area, **GOAL),
    partial(proofs.error_bar, n=100, delta=0.05),
    partial(proofs.midpoint, **GOAL),
]
NONSENSE = [
    *(None, True, "six", b"6", -7, 1j, np.nan, np.inf, -np.inf, 10**400, object(), Box),
    *([], {}, {1, 2}, [[1], [2, 3]], [1, ...], ["a", "b"], np.zeros((2, 3, 4)), Box([0], [1])),
]


def name(check):
    return getattr(check, "func", check).__name__


@pytest.mark.parametrize("check", CHECKERS, ids=name)
def test_a_blank_is_not_attempted(check):
    for blank in (..., [...], (..., ...), {"a": ..., "b": ...}):
        assert check(blank).status == "not attempted yet"
    assert not check(...)


@pytest.mark.parametrize("check", CHECKERS, ids=name)
def test_nonsense_gets_a_reason(check):
    for answer in NONSENSE:
        assert repr(check(answer)).startswith("Not yet. "), answer


@pytest.mark.parametrize("check", OF_FUNCTIONS, ids=name)
def test_a_function_may_be_blank_or_broken(check):
    assert check(lambda *_: ...).status == "not attempted yet"
    assert "raised ZeroDivisionError" in check(lambda *_: 1 / 0).reason
    assert "raised SystemExit" in check(lambda *_: sys.exit()).reason
    assert "raised TypeError" in check(lambda: 0).reason
    for result in NONSENSE:
        assert check(lambda *_, result=result: result).status == "not yet", result


def test_a_function_cannot_spoil_the_checkers_data():
    data = np.zeros(2)
    call(lambda array: array.fill(1), data, on="zeros")
    assert not data.any()


def test_a_bad_setting_is_an_error_and_not_the_students_fault():
    with pytest.raises(ValueError, match="epsilon"):
        classifier.vc_size(5, features=3, epsilon=2, delta=0.1)


def test_a_number_may_have_any_type():
    for half in (0.5, np.float32(0.5), np.array(0.5), Fraction(1, 2), Decimal("0.5")):
        assert number(half) == 0.5
    with pytest.raises(NotYet, match="return"):
        number(None)


def test_a_number_typed_with_a_comma_is_explained():
    with pytest.raises(NotYet, match="a comma separates two numbers"):
        number((22, 317))


def test_three_digits_match_and_their_neighbours_do_not():
    assert matches(0.123, 0.12345)
    assert matches(0.124, 0.12345)
    assert matches(1e-17, 0)
    assert not any(matches(answer, 0.25) for answer in (0.249, 0.251, np.inf))
