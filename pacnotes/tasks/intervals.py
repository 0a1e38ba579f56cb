"""Checkers for the lab on prediction intervals."""

import math
import reprlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin

from pacnotes import bounds, conformal
from pacnotes._arguments import Floats, numbers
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

_PARTS = ("training", "calibration", "test")
# A random part is so far from the middle of the file about twice in a billion times.
_MOST_STANDARD_ERRORS = 6
# Out of order and with one tie in size, so that the usual slips give different widths at rank 7.
_MISSES = np.array([8.0, -19, 2, -47, 31, -8, -3, -5, 13])
_TOO_LOW = (
    "Rank k covers with chance k/(n + 1), which is then below 1 − ε. "
    "Count the new example too, round up, and count ranks from 1."
)
_CLAIMS = {
    "a": (True, "what does the theorem assume of the predictor? Where does a bad one pay?"),
    "b": (False, "the promise is a mean over calibration sets, and you have drawn only one."),
    "c": (True, "the chance is over the calibration set. What is this rank chosen to ensure?"),
    "d": (False, "the promise is about a row drawn from the whole population. See your table."),
    "e": (False, "the calibration rows helped to choose the predictor, so they flatter it."),
    "f": (False, "are the new examples drawn like the calibration rows?"),
}


@checker
def split(function: object) -> str:
    """`function(size, rng)` gives three random sets of row numbers, with no row used twice."""
    for size in (600, 1001):
        result = call(function, size, np.random.default_rng(size), on=f"{size:,} rows")
        parts = dict(zip(_PARTS, _row_numbers(result, size), strict=True))
        for first, second in combinations(_PARTS, 2):
            if shared := len(np.intersect1d(parts[first], parts[second])):
                raise NotYet(
                    f"Your {first} and {second} parts share {shared} of {size:,} rows. A row that "
                    f"has shaped the model or its width is no longer like a new one."
                )
        for name, rows in parts.items():
            if not len(rows):
                raise NotYet(f"Of {size:,} rows, your {name} part has none.")
            if len(set(rows)) < len(rows):
                raise NotYet(f"Your {name} part repeats a row. A copy is no new evidence.")
            if not _could_be_random(rows, size):
                raise NotYet(
                    f"Your {name} part is not a random choice from all {size:,} rows. Files are "
                    f"often sorted, and then its rows would be unlike the others."
                )
    return "After a shuffle, a test row is exchangeable with the calibration rows."


@checker
def rank(function: object) -> str:
    """`function(n, epsilon)` is the rank that covers on average, or n + 1 if there is none."""
    # In the ties among these, the plain formula is exact in floating point too.
    for n, epsilon in [(25, 0.1), (40, 0.2), (99, 0.1), (7, 0.25), (3, 0.25), (5, 0.1)]:
        truth = _rank_or_beyond(bounds.conformal_rank, n, epsilon=epsilon)
        wanted = (n + 1) * (1 - epsilon)
        slips = [
            (wanted, "A rank is a whole number. Which way is it safe to round?"),
            (truth - 1, _TOO_LOW),
            (truth + 1, "A smaller rank is enough. Coverage of exactly 1 − ε will do."),
            (math.ceil((n + 1) * epsilon), "ε is the share that may be missed, not covered."),
        ]
        _compare_ranks(function, (n, epsilon), truth, slips)
    return "A new residual is as likely to fall in any of the n + 1 gaps, and rank k covers k."


@checker
def safe_rank(function: object) -> str:
    """`function(n, epsilon, delta)` is the rank that covers with confidence, or n + 1."""
    cases = [(500, 0.1, 0.05), (120, 0.3, 0.01), (29, 0.1, 0.05), (28, 0.1, 0.05)]
    for n, epsilon, delta in cases:
        at = partial(_rank_or_beyond, bounds.tolerance_rank, n)
        truth = at(epsilon=epsilon, delta=delta)
        slips = [
            (truth - 1, "That rank fails too often. Failure is N ≤ n − k, with equality included."),
            (truth + 1, "A smaller rank is enough. Failure is N ≤ n − k."),
            (at(epsilon=epsilon, delta=delta / 2), "Only too little coverage fails: keep all δ."),
            (at(epsilon=delta, delta=epsilon), "ε and δ have changed places."),
            (at(epsilon=1 - epsilon, delta=delta), "N counts misses, and each has chance ε."),
            (n - truth, "That is how many residuals may lie above the half-width."),
            (n, "The largest residual is safe here, but a smaller one is too."),
            (
                bounds.conformal_rank(n, epsilon=epsilon),
                "That rank covers on average, and fails for about half of all calibration sets.",
            ),
        ]
        _compare_ranks(function, (n, epsilon, delta), truth, slips)
    return "The extra width pays for an unlucky calibration set."


@checker
def interval(function: object) -> str:
    """`function(fitted, points, labels, new_points, k)` gives the lower and the upper ends."""
    model, n = _Fitted(), len(_MISSES)
    points, new_points = np.arange(n, dtype=float)[:, None], np.array([[20.0], [-4], [2.5]])
    labels, centres = model.predict(points) + _MISSES, model.predict(new_points)
    for k in (7, 3, 4, 1, n, n + 1):
        case = f"{n} calibration rows, with k = {k}"
        if k > n:
            case += ", where the interval is the whole line"
        low, high = _ends(call(function, model, points, labels, new_points, k, on=case), centres)
        if k > n:
            if np.all(low == -np.inf) and np.all(high == np.inf):
                continue
            raise NotYet("With k = n + 1 no residual is enough. Use `np.inf` as the half-width.")
        width = high[0] - centres[0]
        if not (np.allclose(high, centres + width) and np.allclose(low, centres - width)):
            raise NotYet("Each interval should reach equally far either side of its prediction.")
        if not math.isclose(width, conformal.half_width(np.abs(_MISSES), rank=k)):
            raise NotYet(
                f"The labels less the predictions are {_MISSES.astype(int).tolist()}, k is {k}, "
                f"and your half-width is {width:.4g}. {_wrong_width(width, k)}"
            )
    return "The half-width is one of the residuals, so nothing is assumed about their shape."


@checker
def coverage(function: object) -> str:
    """`function(low, high, labels)` is the share of labels in their closed intervals."""
    # Each label's place above the lower end of an interval of length 4.
    for places in np.array([0, 4, 4, 1, 2, 3, 2, 1, -1, 5, 6]), np.array([2, -3, 7, 1, 0]):
        size = len(places)
        low = 10.0 * np.arange(size)
        result = call(function, low, low + 4, low + places, on=f"{size} intervals")
        found = number(result, "Your result")
        inside = (places >= 0) & (places <= 4)
        if matches(found, inside.mean()):
            continue
        ends = "The ends belong to the interval. With ties, the promise depends on that."
        slips = [
            (np.mean(inside & (places != 0) & (places != 4)), ends),
            (np.mean(inside & (places != 0)), ends),
            (np.mean(inside & (places != 4)), ends),
            (1 - inside.mean(), "That is the share that is missed."),
            (inside.sum(), "That is a count. Give a share."),
            (100 * inside.mean(), "Give a share from 0 to 1, and not a percentage."),
            (np.mean(places >= 0), "A label can be too large as well as too small."),
            (np.mean(places <= 4), "A label can be too small as well as too large."),
        ]
        advice = diagnosis(found, slips, "Compare each label with the ends of its own interval.")
        raise NotYet(
            f"{inside.sum()} of {size} labels are in their intervals, and you return {found:.3g}. "
            f"{advice}"
        )
    return "This is a test set's estimate, so it varies around the true coverage."


@checker
def claims(answers: object) -> str:
    """`answers` maps each of the lab's claims to whether the theorems support it."""
    for name, given in each_answer(answers, _CLAIMS):
        truth, advice = _CLAIMS[name]
        if not isinstance(given, bool | np.bool_):
            raise wrong_kind(f"({name})", "True or False", given)
        if given != truth:
            raise NotYet(f"In ({name}), {advice}")
    return "The promise asks nothing of the model, and everything of how the rows were drawn."


def _row_numbers(result: Any, size: int) -> list[NDArray[Any]]:
    """Three parts, given by their row numbers or by masks."""
    with suppress(TypeError, ValueError):
        parts = [np.array(list(part)) for part in result]
        parts = [np.flatnonzero(p) if p.dtype == bool and len(p) == size else p for p in parts]
        are_rows = (p.ndim == 1 and (p.dtype.kind in "iu" or not p.size) for p in parts)
        if len(parts) == 3 and all(are_rows) and np.isin(np.hstack(parts), range(size)).all():
            return parts
    raise wrong_kind("Your result", f"three arrays of row numbers from 0 to {size - 1}", result)


def _could_be_random(rows: NDArray[Any], size: int) -> bool:
    """Whether they are spread over the file, and not at regular steps or in one block."""
    is_regular = len(rows) > 10 and len(set(np.diff(np.sort(rows)))) == 1
    standard_error = size / math.sqrt(12 * len(rows))
    is_central = abs(rows.mean() - (size - 1) / 2) < _MOST_STANDARD_ERRORS * standard_error
    return bool(is_central and not is_regular)


def _rank_or_beyond(rank_for: Callable[..., int], n: int, **settings: float) -> int:
    try:
        return rank_for(n, **settings)
    except ValueError:
        return n + 1


def _compare_ranks(
    function: object, settings: tuple[float, ...], truth: int, slips: Iterable[tuple[float, str]]
) -> None:
    n = settings[0]
    case = ", ".join(f"{name} = {value}" for name, value in zip("nεδ", settings, strict=False))
    if truth > n:
        case += ", where no rank is enough and the answer is n + 1"
    result = call(function, *settings, on=case)
    if truth > n and (result is None or number(result, "Your result") != truth):
        raise NotYet(
            f"On {case}, you return {reprlib.repr(result)}. Even the largest residual would "
            f"break the promise."
        )
    if (found := number(result, "Your result")) != truth:
        unknown = f"That is too {'small' if found < truth else 'large'}."
        advice = next((advice for value, advice in slips if math.isclose(found, value)), unknown)
        raise NotYet(f"On {case}, you return {found:g}. {advice}")


class _Fitted(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """A model that has had its training, and objects to any more."""

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        raise NotYet(
            "The model is already fitted. If it learns from the calibration rows, their residuals "
            "are smaller than a new row's, and the interval is too narrow."
        )

    def predict(self, X: ArrayLike) -> Floats:
        return np.asarray(100 + 5 * np.asarray(X)[:, 0], dtype=float)


def _ends(result: Any, centres: Floats) -> Floats:
    with suppress(ValueError):
        ends = numbers("ends", result, infinite=True)
        if ends.shape == (2, len(centres)):
            return ends
        # The whole line is the same for every point.
        if ends.tolist() == [-np.inf, np.inf]:
            return np.repeat(ends[:, None], len(centres), axis=1)
    expected = "two arrays, `low` and `high`, each with a number for every new point"
    raise wrong_kind("Your result", expected, result)


def _wrong_width(width: float, k: int) -> str:
    sizes = np.abs(_MISSES)
    ordered, n = np.sort(sizes), len(sizes)
    signed = "A residual is the size of a miss, whichever its sign."
    between = "Take one of the residuals itself. A quantile function may go between two."
    slips = [
        (-ordered[k - 1], "The lower ends come first."),
        (ordered[min(k, n - 1)], "That is one too far. Ranks count from 1, and count repeats."),
        (ordered[-k], "Count from the smallest residual upwards."),
        (np.sort(_MISSES)[k - 1], signed),
        (np.sort(-_MISSES)[k - 1], signed),
        (sizes[k - 1], "Sort the residuals first."),
        (ordered[k - 1] ** 2, "That is a squared residual, which is not in the label's units."),
        (ordered[k - 1] / 2, "The residual is the half-width, and not the whole width."),
        (np.quantile(sizes, k / n), between),
        (np.quantile(sizes, k / (n + 1)), between),
    ]
    return diagnosis(width, slips, "It should be the k-th smallest residual, counting repeats.")
