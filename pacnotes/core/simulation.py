"""The experiment behind the lectures: draw a sample, learn, measure the true error, repeat."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pacnotes._arguments import (
    Bools,
    Floats,
    Seed,
    count,
    generator,
    point_rows,
    probability,
    refusal,
)
from pacnotes._binomial import MAX_BINOMIAL_SIZE
from pacnotes.core._progress import paced
from pacnotes.core._shortcuts import shortcut
from pacnotes.core.boxes import Box, as_box, inside
from pacnotes.core.distributions import Distribution, Empirical, as_distribution, true_errors
from pacnotes.core.estimates import Mean, Rate
from pacnotes.core.learners import Learner, tightest_corners, tightest_fit

MAX_TRIALS = 10**8
MAX_COORDINATES = 10**11
MAX_HELD = 10**8
# Small enough to stay in the processor's cache.
_COORDINATES_AT_ONCE = 2**16
_COMPARISONS_AT_ONCE = 2**27
# An error is a difference of masses near 1, so its rounding does not shrink with epsilon.
_ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Trials:
    """The results of independent runs of one learner.

    Attributes:
        m: The size of each sample.
        errors: The exact true error of each run's hypothesis, shape (trials,).
    """

    m: int
    errors: Floats

    def __post_init__(self) -> None:
        errors = np.asarray(self.errors)
        if errors.ndim != 1 or not errors.size or not 0 <= errors.min() <= errors.max() <= 1:
            raise refusal("errors", "a list of numbers from 0 to 1", self.errors)

    def failures(self, epsilon: float) -> Bools:
        """Which runs have an error above `epsilon`. Equal to it, up to rounding, is a success."""
        epsilon = probability("epsilon", epsilon)
        return self.errors > epsilon + min(_ROUNDING, epsilon / 1000)

    def failure_rate(self, epsilon: float) -> Rate:
        """The share of runs whose error is above `epsilon`, with its confidence interval."""
        return Rate.of(self.failures(epsilon))

    def mean_error(self) -> Mean:
        """The average error, with its confidence interval."""
        return Mean(self.errors)


def simulate(
    target: Box,
    distribution: Distribution,
    *,
    m: int,
    trials: int = 10_000,
    learner: Learner = tightest_fit,
    noise: float = 0.0,
    direct: bool = False,
    rng: Seed = None,
) -> Trials:
    """Learn `target` from `trials` independent samples of size `m`, and measure each true error.

    For the tightest fit without noise, on this package's distributions, only the outermost points
    of each sample are drawn. The errors have exactly the same law, and the time does not grow with
    `m`. Set `direct=True` to draw every point, as a check of that law must.

    With the tightest fit, memory beyond the results does not grow with `m` or `trials`. Another
    `learner` is called as `learner(points, labels)` on one whole sample at a time, and returns a
    box.

    Each training label is flipped independently with probability `noise`, from 0 to 1 (lecture 9).
    The errors are still measured against `target` itself, with no flips.

    The limits are 10⁸ trials and m = 10¹³. When every point is drawn, `m * trials * d` may be at
    most 10¹¹, and for another learner `m * d` at most 10⁸. A run whose first seconds show that it
    would take over an hour is refused then. On a terminal, a long run shows its progress.

    Examples:
        >>> from pacnotes import Uniform
        >>> square = Box([0, 0], [1, 1])
        >>> runs = simulate(square, Uniform(square), m=30, trials=2000, rng=1)
        >>> runs.errors.shape
        (2000,)
        >>> runs.failure_rate(0.1).could_be_at_most(0.05)
        False
        >>> flipped = simulate(square, Uniform(square), m=30, trials=2, noise=1)
        >>> flipped.errors.tolist()  # no positive is ever seen
        [1.0, 1.0]
    """
    d = as_box("target", target, distribution=as_distribution(distribution).d).d
    m = count("m", m, most=MAX_BINOMIAL_SIZE)
    trials = count("trials", trials, least=1, most=MAX_TRIALS)
    if not callable(learner):
        raise refusal("learner", "a function of points and labels", learner)
    noise = probability("noise", noise, closed=True)
    if not isinstance(direct, bool):
        raise refusal("direct", "True or False", direct)
    rng = generator(rng)
    plain = learner is tightest_fit and not noise and not direct
    quick = shortcut(target, distribution) if plain else None
    if not quick and m * trials * d > MAX_COORDINATES:
        raise refusal("m * trials * d", f"at most {MAX_COORDINATES:,}", m * trials * d)
    if learner is not tightest_fit and m * d > MAX_HELD:
        raise refusal("m * d", f"at most {MAX_HELD:,} for a learner that holds its sample", m * d)

    errors = np.empty(trials)
    step = max(1, _COORDINATES_AT_ONCE // (d * (4 if quick else max(m, 1))))
    if isinstance(distribution, Empirical):
        # Each fit is compared with the whole population. Short steps keep the pace known.
        step = min(step, max(1, _COMPARISONS_AT_ONCE // distribution.points.size))
    with paced(trials, "trials") as advance:
        source = _Examples(target, distribution, noise, rng, advance)
        for start in range(0, trials, step):
            runs = min(step, trials - start)
            if quick:
                errors[start : start + runs] = quick(m, runs, rng)
                advance(runs)
            else:
                fits = source.fits(learner, runs, m)
                errors[start : start + runs] = true_errors(*fits, target, distribution)
    errors.flags.writeable = False
    return Trials(m, errors)


@dataclass(frozen=True)
class _Examples:
    target: Box
    distribution: Distribution
    noise: float
    rng: np.random.Generator
    advance: Callable[[float], None]

    def draw(self, runs: int, m: int) -> tuple[Floats, Bools]:
        """Points of shape (runs, m, d) and labels of shape (runs, m)."""
        drawn = self.distribution.sample(runs * m, rng=self.rng)
        points = point_rows(drawn, self.target.d, name="distribution.sample(m)")
        if len(points) != runs * m:
            raise ValueError(
                f"distribution.sample(m) must hold m = {runs * m} points, not {len(points)}"
            )
        points = points.reshape(runs, m, self.target.d)
        labels = inside(points, self.target.lower, self.target.upper)
        # Without noise, a seed's random numbers all go to the points.
        if self.noise:
            labels ^= self.rng.random((runs, m)) < self.noise
        return points, labels

    def _tightest_fits(self, runs: int, m: int) -> tuple[Floats, Floats]:
        d = self.target.d
        lower, upper = np.full((runs, d), np.inf), np.full((runs, d), -np.inf)
        # The fit to a long sample is the fit to its pieces' fits, so no sample is ever held whole.
        step = max(1, _COORDINATES_AT_ONCE // d)
        for drawn in range(0, max(m, 1), step):
            size = min(step, m - drawn)
            piece_lower, piece_upper = tightest_corners(*self.draw(runs, size))
            lower, upper = np.minimum(lower, piece_lower), np.maximum(upper, piece_upper)
            self.advance(runs * size / m if m else runs)
        return lower, upper

    def fits(self, learner: Learner, runs: int, m: int) -> tuple[Floats, Floats]:
        if learner is tightest_fit:
            return self._tightest_fits(runs, m)
        boxes = []
        for points, labels in zip(*self.draw(runs, m), strict=True):
            fit = learner(points, labels)
            boxes.append(as_box("the learner's result", fit, target=self.target.d))
            self.advance(1)
        return np.array([box.lower for box in boxes]), np.array([box.upper for box in boxes])
