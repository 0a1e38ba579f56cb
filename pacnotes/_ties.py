"""Floats decide a comparison when they can, and exact fractions when it is too close for them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import Bools, Floats
from pacnotes._exact import exact, near_one

Fractions: TypeAlias = NDArray[Any]

# Twice what one operation, or reading a float as its decimal, can change a number by, as a share.
ROUNDING = 2.0**-52
# Floats add and multiply whole numbers exactly while the results stay below this.
LARGEST_WHOLE = 2.0**53


def fractions(values: Floats) -> Fractions:
    return np.array([exact(each) for each in values.ravel().tolist()]).reshape(values.shape)


def are_whole(rows: Floats) -> Bools:
    """Which rows hold only whole numbers."""
    return np.asarray((rows == np.floor(rows)).all(axis=-1))


def halfway(outside: float, inside: float) -> float:
    """The midpoint, which for 0.1 and 0.7 is 0.4. It is `inside` if no float lies between."""
    middle = float((exact(outside) + exact(inside)) / 2)
    return float(inside) if middle == outside else middle


def exact_score(row: Floats, weights: Fractions) -> Fraction:
    used = row != 0
    return Fraction(sum(fractions(row[used]) * weights[used]))


def linear_scores(rows: Floats, weights: Floats) -> Floats:
    """Each row's score for the weights `near_one(weights)`, with the sign that is exactly right."""
    tame = near_one(weights)
    scores = rows @ tame
    doubts = np.abs(rows) @ (np.abs(tame) * (len(tame) + 2) * ROUNDING)
    close = np.flatnonzero(np.abs(scores) < doubts)
    if close.size and are_whole(weights):
        with np.errstate(over="ignore"):
            is_small = np.abs(rows[close]) @ np.abs(weights) < LARGEST_WHOLE
        close = close[~(are_whole(rows[close]) & is_small)]
    if close.size:
        scale = Fraction(np.abs(tame).max()) / Fraction(np.abs(weights).max())
        exact_weights = fractions(weights) * scale
        scores[close] = [float(exact_score(row, exact_weights)) for row in rows[close]]
    return scores


def first_least(contenders: Bools, exact_value: Callable[[int], Fraction]) -> int:
    """The first index with the least value, among those that floats could not tell apart."""
    return int(min(np.flatnonzero(contenders).tolist(), key=exact_value))
