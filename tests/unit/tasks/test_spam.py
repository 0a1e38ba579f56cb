import numpy as np
import pytest
from scipy.stats import beta

from pacnotes import bounds
from pacnotes.datasets import Messages
from pacnotes.spam import NAMES, Filter
from pacnotes.tasks import spam


def tally(flagged, labels):
    return np.sum(flagged & ~labels), np.sum(~flagged & labels)


def inbox(good, junk):
    """Messages to which the weight 1 gives these scores."""
    labels = np.repeat([False, True], [len(good), len(junk)])
    return Messages(np.expm1([*good, *junk])[:, None], labels, ("free",))


def test_any_right_count_is_right():
    assert spam.mistakes(lambda s, y, t: tally(s >= t, y))
    assert spam.mistakes(lambda s, y, t: [sum(s[~y] >= t), float(sum(s[y] < t))])


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda s, y, t: tally(s >= t, y)[::-1], "order"),
        (lambda s, y, t: tally(s > t, y), "equals the threshold"),
        (lambda s, y, t: tally(s < t, y), "gets right"),
        (lambda s, y, t: np.divide(tally(s >= t, y), len(s)), "share"),
        (lambda s, y, t: sum(tally(s >= t, y)), "two counts"),
    ],
)
def test_a_miscount_is_explained(function, reason):
    assert reason in spam.mistakes(function).reason


MIXED = {"rule": Filter([1], 0), "validation": inbox([1, 2.5, 2.6, 7], [2, 4, 5, 6, 8])}


@pytest.mark.parametrize(
    ("price", "right", "wrong"),
    [(10, [7.01, 7.99], [6.99, 8.01, np.inf]), (1, [2.61, 3.99], [2.59, 4.01]), (0.1, [1.5], [0])],
)
def test_every_cheapest_threshold_is_right_and_no_other(price, right, wrong):
    assert all(spam.threshold(theta, price=price, **MIXED) for theta in right)
    assert not any(spam.threshold(theta, price=price, **MIXED) for theta in wrong)


def test_a_best_threshold_that_was_rounded_too_far_is_explained():
    narrow = {"rule": Filter([1], 0), "validation": inbox([6.4], [6.407]), "price": 10}
    assert spam.threshold(6.405, **narrow)
    assert "Keep more digits" in spam.threshold(6.41, **narrow).reason
    assert "Keep more digits" not in spam.threshold(6.5, **narrow).reason


def test_flagging_nothing_can_be_best():
    assert spam.threshold(np.inf, rule=Filter([1], 0), validation=inbox([3], [1, 2]), price=10)


@pytest.mark.parametrize(
    ("theta", "reason"), [(3, "fewest mistakes"), (1.5, "missed spam"), (0, "from training")]
)
def test_a_threshold_for_another_price_is_explained(theta, reason):
    assert reason in spam.threshold(theta, price=10, **MIXED).reason


WEIGHTS = {"free": 2, "meeting": -1, "edu": -1, "data": -0.9, "george": -9}
ATTACK = {"rule": Filter([WEIGHTS.get(name, 0) for name in NAMES], 1), "offer": "free stuff"}


@pytest.mark.parametrize("padding", ["meeting edu", " Data\nEDU "])
def test_any_short_disguise_is_right(padding):
    assert spam.disguise(padding, **ATTACK)


@pytest.mark.parametrize(
    ("padding", "reason"),
    [
        ("", "still flagged"),
        ("meeting hello", "no weight for “hello”"),
        ("George", "stranger"),
        ("meeting,edu,data", "only letters"),
        ("meeting edu data", "2 will do"),
    ],
)
def test_another_disguise_is_explained(padding, reason):
    assert reason in spam.disguise(padding, **ATTACK).reason


def test_an_offer_that_already_passes_needs_no_padding():
    assert spam.disguise("", rule=ATTACK["rule"], offer="hello")


TESTED = {"rule": Filter([1], 2), "test": inbox([1] * 57 + [3] * 3, [1] * 9 + [3] * 31)}


@pytest.mark.parametrize("delta", [0.05, 0.001])
def test_the_promise_is_right_to_three_digits(delta):
    truth = beta.ppf(1 - delta, 4, 57)
    assert spam.lost_mail(truth, delta=delta, **TESTED)
    assert spam.lost_mail(round(truth, 3), delta=delta, **TESTED)
    assert not spam.lost_mail(1.02 * truth, delta=delta, **TESTED)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (3 / 60, "luck"),
        (bounds.holdout_error(3, 100, delta=0.05), "Spam cannot be lost"),
        (bounds.holdout_error(12, 100, delta=0.05), "both kinds"),
        (bounds.holdout_error(9, 40, delta=0.05), "missing a spam"),
        (bounds.holdout_error(3, 60, delta=0.025), "halve"),
        (100 * bounds.holdout_error(3, 60, delta=0.05), "percentage"),
    ],
)
def test_a_wrong_promise_is_explained(answer, reason):
    assert reason in spam.lost_mail(answer, delta=0.05, **TESTED).reason
