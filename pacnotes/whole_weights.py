"""Linear rules whose weights are small whole numbers, so that there are few enough to count."""

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, binary_labels, count, point_rows, vector
from pacnotes._exact import near_one, whole_weights
from pacnotes._ties import are_whole
from pacnotes.margins import Separator

_MOST_LEVELS = 10**6


def rounded_rule(
    weights: ArrayLike, points: ArrayLike, labels: ArrayLike, *, largest: int
) -> Separator:
    """A rule near `weights`, whose own weights are whole numbers from −`largest` to `largest`.

    It scales the weights until the greatest has size `largest`, and rounds them. Then, for as
    long as moving one weight by 1 lowers the number of mistakes on the (m, d) points, it makes the
    best such move. `largest` may be at most 10⁶.

    Examples:
        >>> points = [[1, 0], [0, 1]]
        >>> rounded_rule([0.9, -0.5], points, [1, -1], largest=2).weights.tolist()
        [2.0, -1.0]
        >>> rounded_rule([0.9, 0.1], points, [1, 1], largest=2).weights.tolist()
        [2.0, 1.0]
    """
    start = vector("weights", weights)
    most = count("largest", largest, least=1, most=_MOST_LEVELS)
    rows = point_rows(points, len(start))
    positive = binary_labels(labels, len(rows))
    columns = np.ascontiguousarray(near_one(_in_whole_units(rows)).T)

    whole = np.round(most * (start / (np.abs(start).max() or 1)))
    fewest = np.count_nonzero((whole @ columns > 0) != positive)
    while True:
        scores = whole @ columns
        after = np.array([scores > columns, scores > -columns])  # each weight down, and then up
        mistakes = np.count_nonzero(after != positive, axis=2)
        mistakes[np.array([whole == -most, whole == most])] = fewest
        if mistakes.min() >= fewest:
            return Separator(whole + 0.0)  # adding 0 turns −0 into 0
        up, feature = np.unravel_index(mistakes.argmin(), mistakes.shape)
        whole[feature] += 1 if up else -1
        fewest = mistakes.min()


def _in_whole_units(rows: Floats) -> Floats:
    """Short decimals become whole numbers, so that rounding does not decide a score of 0."""
    # One row of long decimals saves sorting them all.
    if not rows.size or not are_whole(whole_weights(np.abs(rows[0]))):
        return rows
    return np.copysign(whole_weights(np.abs(rows).ravel()).reshape(rows.shape), rows)
