"""Checkers for the spam lab."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from pacnotes import bounds
from pacnotes._arguments import Bools, Floats, numbers
from pacnotes.datasets import Messages
from pacnotes.spam import WORDS, Filter, features, tune
from pacnotes.tasks.feedback import NotYet, call, checker, diagnosis, matches, number, wrong_kind

PRIVATE_WORDS = ("george", "650", "hp", "hpl")


@checker
def mistakes(function: object) -> str:
    """`function(scores, labels, threshold)` counts the lost and the missed messages."""
    for scores, labels, theta in _small_inboxes():
        case = (
            f"spam with scores {scores[labels].tolist()}, good mail with scores "
            f"{scores[~labels].tolist()} and the threshold {theta}"
        )
        result = call(function, scores, labels, theta, on=case)
        try:
            lost, missed = numbers("counts", result).reshape(2).tolist()  # type: ignore[arg-type]
        except ValueError:
            raise wrong_kind("Your result", "two counts, lost and missed", result) from None
        truth = _counts(scores >= theta, labels)
        if (lost, missed) == truth:
            continue
        if (missed, lost) == truth:
            fault = "Are they in the right order? It is good mail that gets lost."
        elif (lost, missed) == _counts(scores > theta, labels):
            fault = "What happens to a message whose score equals the threshold?"
        elif (lost, missed) == _counts(scores < theta, labels):
            fault = "Those are the messages that the filter gets right."
        elif lost % 1 or missed % 1:
            fault = "Count the messages, rather than give their share."
        else:
            fault = "Mark the flagged messages by hand, and compare them with the labels."
        raise NotYet(f"On {case}, you count {lost:g} lost and {missed:g} missed. {fault}")
    return "Raising the threshold can only lower the first count and raise the second."


@checker
def threshold(answer: object, *, rule: Filter, validation: Messages, price: float) -> str:
    """No threshold for `rule`'s weights costs less on `validation` than `answer` does."""
    theta = number(answer)
    scores = np.asarray(rule.score(validation.features))
    labels = np.asarray(validation.labels) == 1
    # A cost changes only at a score, so these thresholds give every cost that there is.
    cuts = np.append(np.unique(scores), scores.max() + 1)
    lost, missed = _counts(scores >= theta, labels)

    @cache
    def least(a: float) -> float:
        return tune(rule, validation, thresholds=cuts, price=a).mistakes(validation).cost(price=a)

    def is_best_at(a: float, cut: float = theta) -> bool:
        return math.isclose(np.dot([a, 1], _counts(scores >= cut, labels)), least(a), rel_tol=1e-12)

    outcome = f"It loses {lost} and misses {missed}, at a cost of {price * lost + missed:g}."
    if is_best_at(price):
        return f"{outcome} No threshold costs less here, though on new mail another might."
    if any(is_best_at(price, cut) for cut in cuts if _could_round_to(cut, theta)):
        fault = "Rounding has carried it past a message's score. Keep more digits."
    elif is_best_at(1):
        fault = "That is the fewest mistakes, but the two kinds do not cost the same."
    elif is_best_at(1 / price):
        fault = "That would be best if a missed spam were the one to cost `price`."
    elif theta == rule.threshold:
        fault = "That is the threshold from training, which knew nothing of the price."
    else:
        fault = "Another costs less. A grid can step over it: where can a cost change?"
    raise NotYet(f"{outcome} {fault}")


@checker
def disguise(padding: object, *, rule: Filter, offer: str) -> str:
    """`padding` gets `offer` past `rule`, in no more words than the heaviest ones would take.

    It may not use `PRIVATE_WORDS`.
    """
    before = rule.score(features(offer))
    if not isinstance(padding, str):
        raise wrong_kind("The answer", "a string of words", padding)
    if not all(character.isalnum() or character.isspace() for character in padding):
        raise NotYet("Use only letters, digits and spaces.")
    words = padding.casefold().split()
    if private := [word for word in words if word in PRIVATE_WORDS]:
        raise NotYet(f"A stranger would not know to write “{private[0]}”.")
    after = rule.score(features(f"{offer} {padding}"))
    outcome = f"The score goes from {before:.2f} to {after:.2f}; θ is {rule.threshold:.2f}."
    if after >= rule.threshold:
        unknown = [word for word in words if word not in WORDS]
        advice = f" The filter has no weight for “{unknown[0]}”." if unknown else ""
        raise NotYet(f"{outcome} It is still flagged.{advice}")
    if len(words) > (enough := _words_needed(rule, offer)):
        raise NotYet(
            f"{outcome} It gets through, but you added {len(words)} words and {enough} will do. "
            f"The logarithm makes a repeated word count for less than a new one."
        )
    return f"{outcome} No test on ordinary mail speaks for a message written to fool the filter."


@checker
def lost_mail(answer: object, *, rule: Filter, test: Messages, delta: float) -> str:
    """`answer` is the test-set bound on the chance that `rule` flags a good message."""
    result = rule.mistakes(test)

    def bound(errors: int, n: int, risk: float = delta) -> float:
        return bounds.holdout_error(errors, n, delta=risk) if n else 1

    truth, found = bound(result.lost, result.good), number(answer)
    if matches(found, truth):
        return (
            f"The {result.good:,} good messages are a test set of their own, and the filter lost "
            f"{result.lost}. The spam says nothing about this risk."
        )
    share = result.lost / max(result.good, 1)
    slips = [
        (100 * truth, "Give a probability, not a percentage."),
        (share, "That is the share lost in this sample. Allow for the sample's luck."),
        (bound(result.lost, result.n), "Spam cannot be lost. How many messages were at risk?"),
        (bound(result.total, result.n), "That bounds the mistakes of both kinds together."),
        (bound(result.missed, result.spam), "That bounds the chance of missing a spam message."),
        (bound(result.lost, result.good, delta / 2), "A one-sided bound need not halve δ."),
        (bound(result.lost, result.good, 1 - delta), "δ is the chance that the bound is wrong."),
    ]
    unknown = (
        "The test sample does not justify so strong a promise."
        if found < truth
        else "The test sample justifies a stronger promise. Give three significant digits."
    )
    raise NotYet(diagnosis(found, slips, unknown))


def _could_round_to(exact: float, typed: float) -> bool:
    return any(round(float(exact), digits) == typed for digits in range(2, 16))


def _counts(flagged: Bools, spam: Bools) -> tuple[int, int]:
    return int(np.sum(flagged & ~spam)), int(np.sum(~flagged & spam))


def _small_inboxes() -> Iterator[tuple[Floats, Bools, float]]:
    scores, labels = np.array([1.0, 4, 6, 7, 0, 3, 5, -1, 2]), np.arange(9) < 4
    for theta in (2.5, 3.0, 4.0, -2.0, 9.0):
        yield scores, labels, theta
    rng = np.random.default_rng(0)
    for m in range(1, 31):
        size = m // 3 + 1
        yield rng.integers(-6, 7, size) / 2, rng.random(size) < 0.5, float(rng.integers(-2, 3))


def _words_needed(rule: Filter, offer: str) -> float:
    """How many of the words with the most negative weights, in order, get the offer through."""
    weight = dict(zip(WORDS, rule.weights, strict=False))
    ranked = sorted(WORDS, key=weight.__getitem__)
    # A very low threshold can take more than one round of them.
    usable = [word for word in ranked if weight[word] < 0 and word not in PRIVATE_WORDS] * 20
    for size in range(len(usable) + 1):
        if not rule.flags(features(" ".join([offer, *usable[:size]]))):
            return size
    return math.inf
