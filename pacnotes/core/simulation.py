"""The experiment behind the lectures: draw a sample, learn, measure the true error, repeat."""

from collections.abc import Iterator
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
from pacnotes.core._shortcuts import shortcut
from pacnotes.core.boxes import Box, inside
from pacnotes.core.distributions import Distribution, Empirical, box_errors
from pacnotes.core.hypotheses import Hypothesis, predictions
from pacnotes.core.learners import (
    Learner,
    half_lines,
    threshold_fit,
    tightest_corners,
    tightest_fit,
)
from pacnotes.core.trials import Advance, Trials, run_trials
from pacnotes.core.true_errors import KnowsErrors, TrueErrors

MAX_TRIALS = 10**8
MAX_COORDINATES = 10**11
MAX_HELD = 10**8
# Small enough to stay in the processor's cache.
_COORDINATES_AT_ONCE = 2**16
_COMPARISONS_AT_ONCE = 2**27


def simulate(
    target: Hypothesis,
    distribution: Distribution | KnowsErrors,
    *,
    m: int,
    trials: int = 10_000,
    learner: Learner = tightest_fit,
    noise: float = 0.0,
    direct: bool = False,
    rng: Seed = None,
) -> Trials:
    """Learn `target` from `trials` independent samples of size `m`, and measure each true error.

    The target and the learner's answers may be any hypotheses that `true_error` can measure on this
    distribution: boxes, conjunctions on `Bits`, or anything on an `Empirical` population.

    For the tightest fit to a box without noise, on this package's distributions, only the outermost
    points of each sample are drawn. The errors have exactly the same law, and the time does not
    grow with `m`. Set `direct=True` to draw every point, as a check of that law must.

    With the tightest fit to a box, memory beyond the results does not grow with `m` or `trials`.
    Otherwise `learner(points, labels)` is called on one whole sample at a time.

    Each training label is flipped independently with probability `noise`, from 0 to 1.
    The errors are still measured against `target` itself, with no flips.

    The limits are 10⁸ trials and m = 10¹³. When every point is drawn, `m * trials * d` may be at
    most 10¹¹, and for a whole sample `m * d` at most 10⁸. A run whose first seconds show that it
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
        >>> from pacnotes.conjunctions import Bits, Conjunction, eliminate
        >>> lamp, switches = Conjunction(3, [1, -2]), Bits([0.5, 0.5, 0.5])
        >>> simulate(lamp, switches, m=0, trials=2, learner=eliminate).errors.tolist()
        [0.25, 0.25]
    """
    measure = TrueErrors(target, distribution)
    if not measure.boxes:
        # A target that the distribution cannot measure is refused before any work is done.
        measure.of("target", [target])
    d = distribution.d
    m = count("m", m, most=MAX_BINOMIAL_SIZE)
    trials = count("trials", trials, least=1, most=MAX_TRIALS)
    if not callable(learner):
        raise refusal("learner", "a function of points and labels", learner)
    noise = probability("noise", noise, closed=True)
    if not isinstance(direct, bool):
        raise refusal("direct", "True or False", direct)
    rng = generator(rng)
    tightest = measure.boxes if learner is tightest_fit else None
    quick = shortcut(*tightest) if tightest and not noise and not direct else None
    if not quick and m * trials * d > MAX_COORDINATES:
        raise refusal("m * trials * d", f"at most {MAX_COORDINATES:,}", m * trials * d)
    if not tightest and m * d > MAX_HELD:
        raise refusal("m * d", f"at most {MAX_HELD:,} for a learner that holds its sample", m * d)

    step = max(1, _COORDINATES_AT_ONCE // (d * (4 if quick else max(m, 1))))
    if isinstance(distribution, Empirical):
        # Each fit is compared with the whole population. Short steps keep the pace known.
        step = min(step, max(1, _COMPARISONS_AT_ONCE // distribution.points.size))
    examples = _Examples(target, distribution, noise, rng)

    def batch(runs: int, advance: Advance) -> Floats:
        if quick:
            errors = quick(m, runs, rng)
            advance(runs)
            return errors
        if tightest:
            return box_errors(*examples.tightest_fits(runs, m, advance), *tightest)
        if learner is threshold_fit and measure.boxes and d == 1:
            corners = half_lines(*examples.tightest_fits(runs, m, advance))
            return box_errors(*corners, *measure.boxes)
        return measure.of("the learner's result", examples.fits(learner, runs, m, advance))

    [results] = run_trials(batch, sizes=[m], trials=trials, step=step, unit="trials")
    return results


@dataclass(frozen=True)
class _Examples:
    target: Hypothesis
    distribution: Distribution | KnowsErrors
    noise: float
    rng: np.random.Generator

    def draw(self, runs: int, m: int) -> tuple[Floats, Bools]:
        """Points of shape (runs, m, d) and labels of shape (runs, m)."""
        d = self.distribution.d
        drawn = self.distribution.sample(runs * m, rng=self.rng)
        points = point_rows(drawn, d, name="distribution.sample(m)")
        if len(points) != runs * m:
            raise ValueError(
                f"distribution.sample(m) must hold m = {runs * m} points, not {len(points)}"
            )
        if isinstance(self.target, Box):
            # `contains` would copy and check the points a second time.
            labels = inside(points, self.target.lower, self.target.upper)
        else:
            labels = predictions("target", self.target, points)
        # Without noise, a seed's random numbers all go to the points.
        if self.noise:
            labels ^= self.rng.random(runs * m) < self.noise
        return points.reshape(runs, m, d), labels.reshape(runs, m)

    def tightest_fits(self, runs: int, m: int, advance: Advance) -> tuple[Floats, Floats]:
        d = self.distribution.d
        lower, upper = np.full((runs, d), np.inf), np.full((runs, d), -np.inf)
        # The fit to a long sample is the fit to its pieces' fits, so no sample is ever held whole.
        step = max(1, _COORDINATES_AT_ONCE // d)
        for drawn in range(0, max(m, 1), step):
            size = min(step, m - drawn)
            piece_lower, piece_upper = tightest_corners(*self.draw(runs, size))
            lower, upper = np.minimum(lower, piece_lower), np.maximum(upper, piece_upper)
            advance(runs * size / m if m else runs)
        return lower, upper

    def fits(self, learner: Learner, runs: int, m: int, advance: Advance) -> Iterator[Hypothesis]:
        for points, labels in zip(*self.draw(runs, m), strict=True):
            yield learner(points, labels)
            advance(1)
