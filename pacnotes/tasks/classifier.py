"""Checkers for the lab on your own classifier."""

import math
import reprlib
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from pacnotes import Rate, Trials, bounds
from pacnotes._arguments import count
from pacnotes.tasks.feedback import (
    NotYet,
    call,
    checker,
    diagnosis,
    each_answer,
    matches,
    number,
    wrong_kind,
)

# Each assumption, with what to ask a student who has overlooked it.
_ASSUMPTIONS = {
    "same source": "are the future examples drawn like the ones that you have?",
    "consistent": "does the hypothesis label every training example correctly?",
    "finite class": "can you count the hypotheses that the learner might have chosen?",
    "fewest mistakes": "does the learner choose a hypothesis with the fewest mistakes?",
    "fresh test": "which examples played no part in choosing the hypothesis?",
}
_NEEDS = {
    "vc": ["same source", "consistent"],
    "finite": ["same source", "finite class", "fewest mistakes"],
    "test": ["same source", "fresh test"],
}
_SITUATIONS = {
    "a": {"same source", "finite class", "fewest mistakes"},
    "b": {"same source"},
    "c": {"same source", "consistent", "fewest mistakes"},
    "d": {"fresh test"},
    "e": {"same source", "fresh test"},
}
_ROWS = 400


@checker
def enough(function: object) -> str:
    """`function(runs, epsilon, delta)` is the least size whose failure rate is at most `delta`."""
    for runs, epsilon, delta in _small_curves():
        errors = {run.m: run.errors.tolist() for run in runs}
        case = f"the errors {errors}, by size, with ε = {epsilon} and δ = {delta}"
        result = call(function, runs, epsilon, delta, on=case)
        found = None if result is None else number(result, "Your result")
        rates = {run.m: run.failure_rate(epsilon).value for run in runs}
        if found == min((m for m, rate in rates.items() if rate <= delta), default=None):
            continue
        if found is None:
            fault = (
                "One of these is enough. An error of exactly ε, or a share of exactly δ, is fine."
            )
        elif found not in rates:
            fault = "Return one of the sizes, `run.m`, or None."
        elif rates[int(found)] <= delta:
            fault = "A smaller size is enough. An error of exactly ε, or a share of δ, is fine."
        elif np.mean(errors[int(found)]) <= epsilon:
            fault = "The average error is small there, but how many of the runs fail?"
        else:
            fault = "Too many of the runs fail at that size."
        raise NotYet(f"On {case}, you return {reprlib.repr(result)}. {fault}")
    return "PAC learning asks for a small error in nearly every run, and not just on average."


@checker
def vc_size(answer: object, *, features: int, epsilon: float, delta: float) -> str:
    """`answer` is the size that the VC bound asks of linear rules on this many features."""
    d = count("features", features, least=1)
    truth, found = bounds.vc_upper(d + 1, epsilon=epsilon, delta=delta), number(answer)
    if found == truth:
        return (
            f"Linear rules on {d:,} features have VC dimension {d + 1:,}, so the theorem asks for "
            f"{truth} examples. It has to cover the worst distribution that there is."
        )
    confidence = 4 / epsilon * math.log2(2 / delta)
    richness = 8 * (d + 1) / epsilon * math.log2(13 / epsilon)
    slips = [
        (max(confidence, richness), "Give the least whole number that meets both conditions."),
        (bounds.vc_upper(d, epsilon=epsilon, delta=delta), "The threshold is a parameter too."),
        (truth * math.log(2), "Check the base of the logarithms."),
        (min(confidence, richness), "That meets only one of the theorem's two conditions."),
        (confidence + richness, "The size must meet each condition, and need not meet their sum."),
    ]
    unknown = f"That is too {'few' if found < truth else 'many'}. What is the VC dimension?"
    raise NotYet(next((fault for value, fault in slips if abs(found - value) < 1.5), unknown))


@checker
def applies(answers: object) -> str:
    """`answers` maps each of the lab's situations to the result that covers it, or to "none"."""
    for name, given in each_answer(answers, _SITUATIONS):
        facts = _SITUATIONS[name]
        choice = given.strip().lower() if isinstance(given, str) else ""
        if choice == "none":
            if any(facts.issuperset(needs) for needs in _NEEDS.values()):
                raise NotYet(f"In ({name}), one of the results has all that it needs.")
        elif choice not in _NEEDS:
            raise wrong_kind(f"({name})", '"vc", "finite", "test" or "none"', given)
        elif unmet := [need for need in _NEEDS[choice] if need not in facts]:
            raise NotYet(f"In ({name}), {_ASSUMPTIONS[unmet[0]]}")
    return "Only the test-set bound asks nothing of the learner, and none survives a new source."


@checker
def certificate(function: object) -> str:
    """`function(model, points, labels, delta)` splits at random, fits once, and gives the bound."""
    # The rows are sorted by label, as real files often are, and each holds its own number.
    rows = np.arange(_ROWS)
    points, labels = np.column_stack([rows, rows % 7]).astype(float), _label(rows)
    for delta, period in [(0.05, 5), (0.2, 3)]:
        model = _Witness(period)
        case = f"{_ROWS} rows sorted by label, with δ = {delta}"
        found = number(call(function, model, points, labels, delta, on=case), "Your result")
        _audit(model, found, delta)
    return "The model never saw the test rows, so the bound holds whatever the model is."


class _Witness(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier that notes which rows it is shown. It errs on a share of the unseen ones."""

    def __init__(self, period: int) -> None:
        self.period = period
        self.fits: list[NDArray[np.int64]] = []
        self.asked: set[int] = set()

    # Copies must report to the same record.
    def __sklearn_clone__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = np.asarray(X)[:, 0].astype(np.int64)
        if not np.array_equal(y, _label(rows)):
            raise ValueError("the labels given to fit are not those of its points")
        self.fits.append(rows)
        self.classes_ = np.array([0, 1])
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.int64]:
        if not self.fits:
            raise ValueError("the model must be fitted before it can predict")
        rows = np.asarray(X)[:, 0].astype(np.int64)
        self.asked.update(rows.tolist())
        wrong = (rows % self.period == 0) & ~np.isin(rows, self.fits[-1])
        return np.where(wrong, 1 - _label(rows), _label(rows))


def _label(rows: NDArray[Any]) -> NDArray[np.int64]:
    return (rows >= _ROWS // 2).astype(np.int64)


def _audit(model: _Witness, found: float, delta: float) -> None:
    if len(model.fits) != 1:
        raise NotYet(f"You fitted `model` {len(model.fits)} times. The bound is about one fit.")
    test = np.setdiff1d(list(model.asked), model.fits[0])
    if not (n := len(test)):
        raise NotYet("The model was never asked to predict a row that it had not been trained on.")
    one_block = n > 5 and np.ptp(test) == n - 1
    if one_block or not Rate.of(_label(test) == 1).could_be(1 / 2):
        raise NotYet("Your test rows are not a random choice. These rows were sorted by label.")
    wrong = int(np.sum(test % model.period == 0))
    if matches(found, bounds.holdout_error(wrong, n, delta=delta)):
        return
    slips = [
        (wrong / n, "That is the test error. Allow for the luck of the test rows."),
        (bounds.holdout_error(wrong, _ROWS, delta=delta), "Only unseen rows are test rows."),
        (bounds.holdout_error(n - wrong, n, delta=delta), "You counted the right answers."),
        (bounds.holdout_error(wrong, n, delta=delta / 2), "A one-sided bound need not halve δ."),
    ]
    unknown = "That is not the test-set bound for these numbers."
    raise NotYet(
        f"The model was wrong on {wrong} of {n} unseen rows, δ was {delta}, and you return "
        f"{found:.3g}. {diagnosis(found, slips, unknown)}"
    )


def _small_curves() -> Iterator[tuple[list[Trials], float, float]]:
    errors = {
        10: [0.4, 0.3, 0.5, 0.1],
        20: [0.0, 0.3, 0.0, 0.3],
        40: [0.1, 0.2, 0.3, 0.1],
        80: [0.1, 0.3, 0.0, 0.3],
        160: [0.0, 0.1, 0.1, 0.05],
    }
    runs = [Trials(m, np.array(values)) for m, values in errors.items()]
    for epsilon, delta in [(0.25, 0.3), (0.2, 0.3), (0.25, 0.25), (0.15, 0.1), (0.01, 0.1)]:
        yield runs, epsilon, delta
    yield runs[:2], 0.45, 0.3
