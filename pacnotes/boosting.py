"""Decision stumps, and AdaBoost on them.

Examples:
    No stump gives three points on a line the labels −1, +1, −1, but a vote of three does.

    >>> from pacnotes import empirical_error
    >>> points, labels = [[1], [2], [3]], [-1, 1, -1]
    >>> vote = adaboost(points, labels, rounds=3)
    >>> vote.errors.round(3).tolist()
    [0.333, 0.25, 0.167]
    >>> empirical_error(vote, points, labels)
    0.0
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import (
    Bools,
    Floats,
    binary_labels,
    count,
    numbers,
    point_rows,
    refusal,
    some_points,
)
from pacnotes._ties import halfway

TIE = 1e-12
MOST_ROUNDS = 1_000_000
# Weights are added as whole multiples of 1/_WHOLE, so that the order of a sum does not matter.
_WHOLE = 2.0**60


@dataclass(frozen=True)
class Stump:
    """The rule that says `sign` where x[feature] > threshold, and −`sign` elsewhere.

    Attributes:
        feature: The coordinate that it reads, counted from 0.
        threshold: A number. At −∞ the stump is the constant `sign`.
        sign: +1 or −1.

    Examples:
        >>> Stump(1, 2.5, -1).contains([[0, 2], [0, 3]]).tolist()
        [True, False]
        >>> Stump.constant(1).contains([[0, 2], [0, 3]]).tolist()
        [True, True]
    """

    feature: int
    threshold: float
    sign: int

    def __post_init__(self) -> None:
        threshold = numbers("threshold", self.threshold, infinite=True)
        if threshold.ndim:
            raise refusal("threshold", "a single number", self.threshold)
        if isinstance(self.sign, bool | np.bool_) or np.ndim(self.sign) or self.sign not in (1, -1):
            raise refusal("sign", "+1 or -1", self.sign)
        object.__setattr__(self, "feature", count("feature", self.feature))
        object.__setattr__(self, "threshold", float(threshold))
        object.__setattr__(self, "sign", int(self.sign))

    @classmethod
    def constant(cls, sign: int) -> "Stump":
        """The stump that says `sign` everywhere."""
        return cls(0, -math.inf, sign)

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, d) points it labels +1."""
        x = point_rows(points)
        if x.shape[1] <= self.feature:
            raise ValueError(
                f"points must have at least {self.feature + 1} coordinates, not {x.shape[1]}"
            )
        return self._says(x.T)

    def _says(self, columns: Floats) -> Bools:
        column: Floats = columns[self.feature]
        return column > self.threshold if self.sign > 0 else column <= self.threshold


@dataclass(frozen=True, eq=False)
class Vote:
    """A run of `adaboost`, and the weighted vote of its stumps.

    A point's score is f(x) = Σ αₜhₜ(x), and the vote says +1 where f(x) ≥ 0. A score that is
    within 10⁻¹² Σ αₜ of 0 counts as 0, so that rounding does not decide a tied vote.

    Attributes:
        stumps: Each round's stump hₜ.
        errors: Each round's weighted error eₜ.
        vote_weights: Each round's αₜ.
        stopped: Why no further round is possible, if the run found that out.
    """

    stumps: tuple[Stump, ...]
    errors: Floats
    vote_weights: Floats
    stopped: Literal["perfect stump", "no edge"] | None
    _columns: Floats = field(repr=False)
    _positive: Bools = field(repr=False)

    def after(self, rounds: int) -> "Vote":
        """The run as it stood after that many rounds, or all of it if it stopped sooner.

        Examples:
            >>> adaboost([[1], [2], [3]], [-1, 1, -1], rounds=3).after(2).stumps
            (Stump(feature=0, threshold=-inf, sign=-1), Stump(feature=0, threshold=1.5, sign=1))
        """
        t = count("rounds", rounds, most=None if self.stopped else len(self.stumps))
        if t >= len(self.stumps):
            return self
        return replace(
            self,
            stumps=self.stumps[:t],
            errors=self.errors[:t],
            vote_weights=self.vote_weights[:t],
            stopped=None,
        )

    @property
    def example_weights(self) -> Floats:
        """The weights that the next round would use. Those of round t are `after(t - 1)`'s.

        Examples:
            >>> vote = adaboost([[1], [2], [3]], [-1, 1, -1], rounds=3)
            >>> vote.after(1).example_weights.round(3).tolist()
            [0.25, 0.5, 0.25]
        """
        logs = np.zeros(len(self._positive))
        for stump, vote_weight in zip(self.stumps, self.vote_weights, strict=True):
            logs = _reweighted(logs, stump._says(self._columns) != self._positive, vote_weight)
        return _shares(logs)

    def scores(self, points: ArrayLike) -> Floats:
        """f(x) for each of the (m, d) points."""
        return deque(self._scores_by_round(self._rows(points)), maxlen=1)[0]

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, d) points the vote labels +1."""
        return self.scores(points) >= 0

    def margins(self, points: ArrayLike, labels: ArrayLike) -> Floats:
        """y·f(x)/Σ αₜ for each example: from −1 if every stump is wrong, to 1 if none is.

        Examples:
            >>> points, labels = [[1], [2], [3]], [-1, 1, -1]
            >>> adaboost(points, labels, rounds=3).margins(points, labels).round(2).tolist()
            [0.05, 0.59, 0.35]
        """
        scores = self.scores(points)
        signed = np.where(binary_labels(labels, len(scores)), scores, -scores)
        return np.clip(signed / (self.vote_weights.sum() or 1.0), -1.0, 1.0)

    def error_curve(self, points: ArrayLike, labels: ArrayLike) -> Floats:
        """The vote's empirical error on these examples after round 1, after round 2, and so on.

        Examples:
            >>> points, labels = [[1], [2], [3]], [-1, 1, -1]
            >>> adaboost(points, labels, rounds=3).error_curve(points, labels).round(2).tolist()
            [0.33, 0.33, 0.0]
        """
        x, positive = _sample(self._rows(points), labels)
        wrong = [np.count_nonzero((f >= 0) != positive) for f in self._scores_by_round(x)]
        return np.array(wrong[1:]) / len(x)

    def _rows(self, points: ArrayLike) -> Floats:
        return point_rows(points, len(self._columns))

    def _scores_by_round(self, x: Floats) -> Iterator[Floats]:
        columns, scores, total = np.ascontiguousarray(x.T), np.zeros(len(x)), 0.0
        yield scores
        for stump, vote_weight in zip(self.stumps, self.vote_weights.tolist(), strict=True):
            scores = scores + vote_weight * (2.0 * stump._says(columns) - 1.0)
            total += vote_weight
            yield np.where(abs(scores) <= TIE * total, 0.0, scores)


def best_stump(points: ArrayLike, labels: ArrayLike, weights: ArrayLike) -> Stump:
    """A stump of least weighted error. The weights are scaled to add up to 1.

    The candidates are the two constants, and both signs at each threshold halfway between
    neighbouring distinct values of a feature. Errors within 10⁻¹² of the least are tied, and the
    first in this order wins: the constants, then by feature, then by rising threshold, and always
    the sign +1 before −1.

    Examples:
        >>> best_stump([[1], [2], [3]], [-1, 1, -1], [1, 3, 2])
        Stump(feature=0, threshold=2.5, sign=-1)
    """
    x, positive = _sample(points, labels)
    w = numbers("weights", weights)
    if w.shape != (len(x),):
        raise ValueError(f"weights must have shape ({len(x)},), one for each point, not {w.shape}")
    if w.min() < 0 or not w.any():
        raise refusal("weights", "at least 0, and not all 0", weights)
    w /= w.max()
    return _Candidates(x.T, positive).best(w / w.sum())


def adaboost(points: ArrayLike, labels: ArrayLike, *, rounds: int) -> Vote:
    """Run AdaBoost with `best_stump` as its weak learner, for up to a million rounds.

    A stump of weighted error e gets the vote weight α = ½ ln((1 − e)/e). Two things end a run
    early. A stump that is right on every example is found in round 1, and is the whole vote, with
    weight 1. And if the least error is within 10⁻¹² of ½, no stump has an edge and the weights
    could never change again, so the run ends without that round.

    Examples:
        >>> adaboost([[1], [2]], [0, 1], rounds=10).stopped
        'perfect stump'
        >>> adaboost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], rounds=10).stopped
        'no edge'
    """
    x, positive = _sample(points, labels)
    rounds = count("rounds", rounds, most=MOST_ROUNDS)
    columns = np.ascontiguousarray(x.T)
    candidates = _Candidates(columns, positive)
    stumps: list[Stump] = []
    errors: list[float] = []
    vote_weights: list[float] = []
    stopped: Literal["perfect stump", "no edge"] | None = None
    # As a logarithm, a weight can sink below the least float and still come back.
    logs = np.zeros(len(x))
    while len(stumps) < rounds and not stopped:
        weights = _shares(logs)
        stump = candidates.best(weights)
        wrong = stump._says(columns) != positive
        error = float(weights[wrong].sum())
        if error >= 0.5 - TIE:
            stopped = "no edge"
            break
        if wrong.any():
            vote_weight = (_log_total(logs[~wrong]) - _log_total(logs[wrong])) / 2
        else:
            vote_weight, stopped = 1.0, "perfect stump"
        logs = _reweighted(logs, wrong, vote_weight)
        stumps.append(stump)
        errors.append(error)
        vote_weights.append(vote_weight)
    return Vote(tuple(stumps), _frozen(errors), _frozen(vote_weights), stopped, columns, positive)


class _Candidates:
    """Every stump's threshold, with the examples above it as one stretch of a list sorted once."""

    def __init__(self, columns: Floats, positive: Bools) -> None:
        m = len(positive)
        # The constants come first, with every example above their threshold.
        rows, listed = [np.arange(m)], m
        features, starts, ends = [[0]], [np.array([0])], [[m]]
        # The values just below and just above each threshold.
        lows, highs = [np.array([-np.inf])], [np.array([-np.inf])]
        for feature, column in enumerate(columns):
            order = np.argsort(column)
            values = column[order]
            rises = np.flatnonzero(values[:-1] < values[1:]) + 1
            if not rises.size:
                continue
            # The least value is above no threshold, and in sparse data most examples have it.
            rows.append(order[rises[0] :])
            starts.append(listed + rises - rises[0])
            listed += len(rows[-1])
            ends.append([listed] * len(rises))
            features.append([feature] * len(rises))
            lows.append(values[rises - 1])
            highs.append(values[rises])
        self.rows = np.concatenate(rows)
        self.starts, self.ends = np.concatenate(starts), np.concatenate(ends)
        self.features = np.concatenate(features)
        self.lows, self.highs = np.concatenate(lows), np.concatenate(highs)
        self.signed_whole = np.where(positive, _WHOLE, -_WHOLE)

    def best(self, weights: Floats) -> Stump:
        signed = (weights * self.signed_whole).astype(np.int64)
        running = np.zeros(len(self.rows) + 1, dtype=np.int64)
        # This may wrap round, which leaves each difference exact.
        np.cumsum(signed.take(self.rows), out=running[1:])
        above = running.take(self.ends) - running.take(self.starts)
        # Weight right less weight wrong, 1 − 2e, for the sign +1. The sign −1 has its negative.
        lead = 2 * above - above[0]
        size = np.abs(lead)
        enough = size.max() - int(2 * TIE * _WHOLE)
        first = np.argmax(size >= enough)
        sign = 1 if lead[first] >= enough else -1
        threshold = halfway(self.highs[first], self.lows[first]) if first else -math.inf
        return Stump(int(self.features[first]), threshold, sign)


def _sample(points: ArrayLike, labels: ArrayLike) -> tuple[Floats, Bools]:
    x = some_points(points)
    return x, binary_labels(labels, len(x))


def _reweighted(logs: Floats, wrong: Bools, vote_weight: float) -> Floats:
    raised = logs + 2 * vote_weight * wrong
    return raised - float(raised.max())


def _shares(logs: Floats) -> Floats:
    with np.errstate(under="ignore"):
        weights: Floats = np.exp(logs)
        return weights / float(weights.sum())


def _log_total(logs: Floats) -> float:
    largest = float(logs.max())
    with np.errstate(under="ignore"):
        return largest + math.log(np.exp(logs - largest).sum())


def _frozen(values: list[float]) -> Floats:
    array = np.array(values, dtype=float)
    array.flags.writeable = False
    return array
