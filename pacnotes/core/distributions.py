"""Distributions that can be sampled and that know the exact mass of every box."""

from abc import ABC, abstractmethod
from typing import Protocol, TypeGuard, cast, runtime_checkable

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import (
    Bools,
    Floats,
    Seed,
    count,
    generator,
    numbers,
    refusal,
    same_dimension,
    some_points,
    vector,
)
from pacnotes._exact import merged, near_one, whole_weights
from pacnotes.core.boxes import Box, as_box, inside, spanning

# How many (box, point) pairs a finite population compares at once.
_PAIRS_AT_ONCE = 2**18
# How far rounding may leave a user's mass outside [0, 1].
_ROUNDING = 1e-9


@runtime_checkable
class Distribution(Protocol):
    """What `simulate` and `true_error` need for boxes. Any object with these members will do."""

    @property
    def d(self) -> int:
        """The number of coordinates."""

    def sample(self, m: int, *, rng: Seed = None) -> Floats:
        """Draw `m` independent points, shape (m, d). `rng` is a NumPy Generator or a seed."""

    def mass(self, box: Box) -> float:
        """The exact probability that one draw lies in `box`."""


class _Vectorised(ABC):
    """A distribution that measures many boxes at once, given as corners of shape (n, d)."""

    d: int

    def sample(self, m: int, *, rng: Seed = None) -> Floats:
        return self._draw(count("m", m), generator(rng))

    def mass(self, box: Box) -> float:
        as_box("box", box, distribution=self.d)
        return float(self._masses(box.lower[None], box.upper[None])[0])

    @abstractmethod
    def _draw(self, m: int, rng: np.random.Generator) -> Floats: ...

    @abstractmethod
    def _masses(self, lower: Floats, upper: Floats) -> Floats: ...


class Uniform(_Vectorised):
    """The uniform distribution on a bounded box. A flat side makes that coordinate constant.

    Examples:
        >>> Uniform(Box([0, 0], [2, 2])).mass(Box([1, 1], [5, 5]))
        0.25
    """

    def __init__(self, box: Box) -> None:
        self.box = as_box("box", box)
        self.d = box.d
        with np.errstate(over="ignore"):
            self._widths = box.upper - box.lower
        if not np.isfinite(self._widths).all():
            raise refusal("box", "bounded and not empty", box)

    def _draw(self, m: int, rng: np.random.Generator) -> Floats:
        return (self.box.lower[:, None] + self._widths[:, None] * rng.random((self.d, m))).T

    def _masses(self, lower: Floats, upper: Floats) -> Floats:
        overlap = np.minimum(upper, self.box.upper) - np.maximum(lower, self.box.lower)
        shares = (overlap >= 0).astype(np.float64)
        np.divide(np.maximum(overlap, 0), self._widths, out=shares, where=self._widths > 0)
        return np.asarray(shares.prod(axis=1))


class Gaussian(_Vectorised):
    """Independent normal coordinates. `sd` is one positive number, or one for each coordinate.

    Examples:
        >>> round(Gaussian([0], [1]).mass(Box([-1], [1])), 4)
        0.6827
    """

    def __init__(self, mean: ArrayLike, sd: ArrayLike) -> None:
        self.mean = vector("mean", mean)
        self.d = len(self.mean)
        spread = numbers("sd", sd)
        self.sd = vector("sd", sd if spread.ndim else np.full(self.d, spread))
        same_dimension(mean=self.d, sd=len(self.sd))
        if (self.sd <= 0).any():
            raise refusal("sd", "positive", sd)

    def _draw(self, m: int, rng: np.random.Generator) -> Floats:
        return (self.mean[:, None] + self.sd[:, None] * rng.standard_normal((self.d, m))).T

    def _masses(self, lower: Floats, upper: Floats) -> Floats:
        with np.errstate(over="ignore"):
            start, end = (lower - self.mean) / self.sd, (upper - self.mean) / self.sd
        # Far to the right both values are nearly 1 and would cancel, so mirror them.
        cdf = scipy.special.ndtr
        shares = np.where(start > 0, cdf(-start) - cdf(-end), cdf(end) - cdf(start))
        return np.asarray(np.maximum(shares, 0).prod(axis=1))


class Cross(_Vectorised):
    """Uniform on the 2d unit half-axes: the worst case for the tightest fit.

    Examples:
        >>> Cross(2).mass(Box([-1, 0], [1, 0]))  # the horizontal bar
        0.5
    """

    def __init__(self, d: int) -> None:
        self.d = count("d", d, least=1)

    def _draw(self, m: int, rng: np.random.Generator) -> Floats:
        on_axis = rng.integers(self.d, size=m) == np.arange(self.d)[:, None]
        return np.where(on_axis, rng.uniform(-1, 1, m), 0.0).T

    def _masses(self, lower: Floats, upper: Floats) -> Floats:
        lengths = np.maximum(np.minimum(upper, 1) - np.maximum(lower, -1), 0)
        # A box meets an axis only if its range in every other coordinate holds 0.
        misses_zero = (lower > 0) | (upper < 0)
        meets_axis = misses_zero.sum(axis=1, keepdims=True) == misses_zero
        return np.asarray((lengths * meets_axis).sum(axis=1) / (2 * self.d))


class Diagonal(_Vectorised):
    """Uniform on the unit cube's diagonal, where every coordinate is the same.

    Examples:
        >>> Diagonal(2).mass(Box([0, 0.25], [0.75, 1]))
        0.5
    """

    def __init__(self, d: int) -> None:
        self.d = count("d", d, least=1)

    def _draw(self, m: int, rng: np.random.Generator) -> Floats:
        return np.repeat(rng.random((m, 1)), self.d, axis=1)

    def _masses(self, lower: Floats, upper: Floats) -> Floats:
        start, end = np.maximum(lower.max(axis=1), 0), np.minimum(upper.min(axis=1), 1)
        return np.asarray(np.maximum(end - start, 0))


class Empirical(_Vectorised):
    """A finite population of (n, d) points, drawn with replacement.

    Each row is equally likely, or as likely as its weight. Weights need not sum to 1.

    Examples:
        >>> Empirical([[0], [0], [1], [2]]).mass(Box([0], [0]))
        0.5
    """

    def __init__(self, points: ArrayLike, weights: ArrayLike | None = None) -> None:
        self.points = some_points(points)
        self.points.flags.writeable = False
        size, self.d = self.points.shape
        given = np.ones(size) if weights is None else numbers("weights", weights)
        if given.shape != (size,):
            raise ValueError(f"weights must have shape ({size},), not {given.shape}")
        if (given < 0).any() or not given.any():
            raise refusal("weights", "at least 0, and not all 0", weights)
        if weights is not None:
            # As floats, the weights 0.7 and 0.1 would come to less than 0.8.
            given = whole_weights(given)
        # Scaling by a power of two cannot overflow the total, and keeps whole weights exact.
        self._weights: Floats = near_one(given)
        self._equally_likely = weights is None

    @property
    def weights(self) -> Floats:
        """The probability of each row, shape (n,)."""
        return np.asarray(self._weights / self._weights.sum())

    def _draw(self, m: int, rng: np.random.Generator) -> Floats:
        rows = rng.choice(len(self.points), m, p=None if self._equally_likely else self.weights)
        return self.points.take(rows, axis=0)

    def _masses(self, lower: Floats, upper: Floats) -> Floats:
        return self._disagreements(lower, upper, Box.empty(self.d))

    def _share(self, rows: Bools) -> float:
        return float((rows * self._weights).sum() / self._weights.sum())

    def _disagreements(
        self, lower: Floats, upper: Floats, target: Box, among: NDArray[np.intp] | None = None
    ) -> Floats:
        points, weights = self.points, self._weights
        if among is not None:
            points, weights = merged(points[among], weights[among])
        points = np.asfortranarray(points)
        labels = inside(points, target.lower, target.upper)
        totals = np.empty(len(lower))
        step = max(1, _PAIRS_AT_ONCE // max(len(points), 1))
        for start in range(0, len(lower), step):
            batch = slice(start, start + step)
            wrong = inside(points, lower[batch, None], upper[batch, None]) != labels
            totals[batch] = np.vecdot(wrong, weights)
        # Added in another order, all the weights can come to a little more than their total.
        return np.asarray(np.minimum(totals / self._weights.sum(), 1))


def box_errors(lower: Floats, upper: Floats, target: Box, distribution: Distribution) -> Floats:
    """`true_error` for many boxes, given as corners of shape (n, d)."""
    if is_population(distribution):
        # Adding up the mistaken points gives k/n exactly, where a difference of masses would not.
        return distribution._disagreements(lower, upper, target)
    shared = _masses(distribution, np.maximum(lower, target.lower), np.minimum(upper, target.upper))
    false_positives = _masses(distribution, lower, upper) - shared
    return np.clip(false_positives + (checked_mass(distribution, target) - shared), 0, 1)


def as_distribution(value: object) -> Distribution:
    # To test for a protocol takes longer than to measure a box.
    if type(value) in (Uniform, Gaussian, Cross, Diagonal, Empirical):
        return cast(Distribution, value)
    if not isinstance(value, Distribution) or isinstance(value, type):
        raise refusal("distribution", "an object with d, sample and mass, such as Uniform", value)
    return value


def checked_mass(distribution: Distribution, box: Box) -> float:
    """`distribution.mass(box)`, if that is a probability."""
    # The empty box's corners are crossed, which a user's formula need not expect.
    if box.is_empty:
        return 0.0
    return checked_probability("distribution.mass(box)", distribution.mass(box))


def checked_probability(name: str, value: float) -> float:
    """What a user's formula gave, if that is from 0 to 1 up to rounding."""
    if type(value) is float and 0 <= value <= 1:
        return value
    number = numbers(name, value)
    if number.ndim or not -_ROUNDING <= number <= 1 + _ROUNDING:
        raise refusal(name, "a number from 0 to 1", number.tolist())
    return float(number)


def is_population(distribution: object) -> TypeGuard[Empirical]:
    """Whether its points and weights are the whole truth about it."""
    return isinstance(distribution, Empirical) and _has_builtin_mass(distribution)


def _has_builtin_mass(distribution: _Vectorised) -> bool:
    """False for a subclass with its own `mass`, which the fast routes would bypass."""
    return type(distribution).mass is _Vectorised.mass


def _masses(distribution: Distribution, lower: Floats, upper: Floats) -> Floats:
    if isinstance(distribution, _Vectorised) and _has_builtin_mass(distribution):
        return distribution._masses(lower, upper)
    return np.array([checked_mass(distribution, box) for box in map(spanning, lower, upper)])
