"""Every target and every sample on a small domain, in exact fractions.

The domain is the points `0, 1, ..., size - 1`, each with the same mass. A target is a tuple of
their labels, and a sample is a tuple of `(point, label)` pairs. A learner is a function
`learner(sample, x)` that returns the label, 0 or 1, which its hypothesis gives to the point `x`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import binary_labels, count, exact_probability, refusal

Labelling: TypeAlias = tuple[int, ...]
Sample: TypeAlias = Sequence[tuple[int, int]]
PointLearner: TypeAlias = Callable[[Sample, int], int]

MAX_SIZE = 12
MAX_CASES = 2**20
_WHOLE = int | np.integer | np.bool_


@dataclass(frozen=True)
class Score:
    """How one learner does on one target, over all samples of one size.

    Attributes:
        law: Each true error that occurs, and its probability.
        unseen_error: The chance of a mistake on a new point, given that it is not in the sample.
    """

    law: dict[Fraction, Fraction]
    unseen_error: Fraction

    @property
    def mean_error(self) -> Fraction:
        """The expected true error."""
        return sum((error * chance for error, chance in self.law.items()), Fraction(0))

    def failure(self, epsilon: float | Fraction) -> Fraction:
        """The probability that the true error is above `epsilon`. The float 1/3 is a third."""
        limit = exact_probability("epsilon", epsilon)
        return sum((chance for error, chance in self.law.items() if error > limit), Fraction(0))


def labellings(size: int) -> list[Labelling]:
    """All `2**size` targets on `size` points, for a size from 1 to 12.

    Examples:
        >>> labellings(2)
        [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    return list(product((0, 1), repeat=count("size", size, least=1, most=MAX_SIZE)))


def scores(learner: PointLearner, *, size: int, m: int) -> dict[Labelling, Score]:
    """The learner's exact score on every target, from all `size**m` equally likely samples.

    The learner must be deterministic. `size` is from 2 to 12, and more than 2²⁰ pairs of a target
    and a sample (`2**size * size**m`) are refused. That allows four draws from eight points.

    Examples:
        >>> score = scores(memoriser, size=4, m=2)[1, 1, 1, 1]
        >>> print(score.mean_error, score.failure(0.5), score.unseen_error)
        9/16 1/4 1
    """
    size, m = count("size", size, least=2, most=MAX_SIZE), count("m", m)
    # The first test spares us the power of a huge m.
    if m > MAX_CASES.bit_length() or 2**size * size**m > MAX_CASES:
        raise ValueError(
            f"2**size * size**m must be at most {MAX_CASES:,}, but size is {size} and m is {m:,}"
        )
    if not callable(learner):
        raise refusal("learner", "a function of a sample and a point", learner)

    targets = labellings(size)
    truth = np.array(targets)
    # tally[t, k] counts the samples that lead to k mistakes on target t.
    tally = np.zeros((len(targets), size + 1), dtype=int)
    unseen_mistakes, unseen_points = np.zeros(len(targets), dtype=int), 0
    for points in product(range(size), repeat=m):
        wrong = _hypotheses(learner, points, truth) != truth
        unseen = [x for x in range(size) if x not in points]
        tally[np.arange(len(targets)), wrong.sum(axis=1)] += 1
        unseen_mistakes += wrong[:, unseen].sum(axis=1)
        unseen_points += len(unseen)
    return {
        target: Score(
            {Fraction(k, size): Fraction(times, size**m) for k, times in enumerate(row) if times},
            Fraction(mistakes, unseen_points),
        )
        for target, row, mistakes in zip(
            targets, tally.tolist(), unseen_mistakes.tolist(), strict=True
        )
    }


def random_choice(results: Iterable[dict[Labelling, Score]]) -> dict[Labelling, Score]:
    """The `scores` of a learner that follows one of several, chosen uniformly at random.

    Examples:
        >>> both = [scores(learner, size=2, m=1) for learner in (memoriser, majority)]
        >>> print(random_choice(both)[1, 1].mean_error)
        1/4
    """
    runs = list(results) if isinstance(results, Iterable) else []
    if not runs or not all(isinstance(run, dict) and run.keys() == runs[0].keys() for run in runs):
        raise refusal("results", "one or more results of scores, all for one size", results)
    return {target: _mixed([run[target] for run in runs]) for target in runs[0]}


def _mixed(parts: list[Score]) -> Score:
    law: dict[Fraction, Fraction] = defaultdict(Fraction)
    for part in parts:
        for error, chance in part.law.items():
            law[error] += chance / len(parts)
    unseen_error = sum((part.unseen_error for part in parts), Fraction(0)) / len(parts)
    return Score(dict(sorted(law.items())), unseen_error)


def _hypotheses(
    learner: PointLearner, points: tuple[int, ...], targets: NDArray[np.int_]
) -> NDArray[np.int_]:
    """Row t is what the learner answers when target t labels the points."""
    distinct, answers = sorted(set(points)), []
    for labels in product((0, 1), repeat=len(distinct)):
        sample = tuple((x, labels[distinct.index(x)]) for x in points)
        answers.append([_label(learner(sample, x)) for x in range(targets.shape[1])])
    # Read in binary, a target's labels at those points are the place of its answer.
    places = targets[:, distinct] @ 2 ** np.arange(len(distinct))[::-1]
    return np.array(answers).take(places, axis=0)


def _label(answer: object) -> int:
    if isinstance(answer, _WHOLE) and answer in (0, 1):
        return int(answer)
    raise refusal("the learner's result", "the whole number 0 or 1, or a boolean", answer)


def memoriser(sample: Sample, x: int) -> int:
    """The label seen at `x`, and otherwise 0.

    Examples:
        >>> [memoriser([(0, 1), (2, 1), (5, 0)], x) for x in range(6)]
        [1, 0, 1, 0, 0, 0]
    """
    return dict(sample).get(x, 0)


def majority(sample: Sample, x: int) -> int:
    """The label seen at `x`, and otherwise the sample's commoner label, or 0 if they tie.

    Examples:
        >>> [majority([(0, 1), (2, 1), (5, 0)], x) for x in range(6)]
        [1, 1, 1, 1, 1, 0]
    """
    positives = sum(label for _, label in sample)
    return dict(sample).get(x, int(2 * positives > len(sample)))


def nearest_neighbour(sample: Sample, x: int) -> int:
    """The label of the closest sample point, the left one if two tie, or 0 if there is none.

    Examples:
        >>> [nearest_neighbour([(0, 1), (2, 1), (5, 0)], x) for x in range(6)]
        [1, 1, 1, 1, 0, 0]
    """
    _, label = min(sample, key=lambda pair: (abs(pair[0] - x), pair[0]), default=(x, 0))
    return label


def neighbour_labels(target: ArrayLike, drawn: ArrayLike) -> NDArray[np.int_]:
    """What `nearest_neighbour` says at every point, once `target` has labelled the `drawn` points.

    It is fast enough for a domain of any size.

    Examples:
        >>> neighbour_labels([1, 0, 1, 1, 1, 0], [0, 2, 5])
        array([1, 1, 1, 1, 0, 0])
    """
    size, points = np.size(target), np.asarray(drawn)
    labels = binary_labels(target, size, name="target")
    is_whole = points.ndim == 1 and points.size and points.dtype.kind in "iu"
    if not (is_whole and points.min() >= 0 and points.max() < size):
        raise refusal("drawn", f"one or more whole numbers from 0 to {size - 1}", drawn)
    seen = np.flatnonzero(np.bincount(points.astype(np.intp)))
    # A point halfway between two goes with the left one.
    reach = np.concatenate([[0], (seen[:-1] + seen[1:]) // 2 + 1, [size]])
    return np.repeat(labels[seen], np.diff(reach)).astype(int)


def tightest_interval(sample: Sample, x: int) -> int:
    """1 from the least positive point to the greatest, even at a negative point between them.

    Examples:
        >>> [tightest_interval([(0, 1), (2, 1), (5, 0)], x) for x in range(6)]
        [1, 1, 1, 0, 0, 0]
    """
    positives = [point for point, label in sample if label]
    return int(bool(positives) and min(positives) <= x <= max(positives))


def contrarian(sample: Sample, x: int) -> int:
    """The label seen at `x`, and otherwise the opposite of the nearest neighbour's.

    Examples:
        >>> [contrarian([(0, 1), (2, 1), (5, 0)], x) for x in range(6)]
        [1, 0, 1, 0, 1, 0]
    """
    return dict(sample).get(x, 1 - nearest_neighbour(sample, x))
