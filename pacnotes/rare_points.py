"""The hard problems behind the lower bounds, in which what matters is seldom drawn."""

from fractions import Fraction
from math import comb

import numpy as np

from pacnotes._arguments import Seed, count, exact_probability, generator, probability
from pacnotes.core.boxes import Box
from pacnotes.core.distributions import Empirical
from pacnotes.core.learners import tightest_fit
from pacnotes.core.simulation import MAX_TRIALS, simulate
from pacnotes.core.trials import Trials
from pacnotes.unseen import MAX_POINTS, unseen_law


class RarePoints:
    """The 2d points that boxes shatter, for `d` up to 50. All but one are rare, and share `mass`.

    The common point has the rest of the mass, and is always negative.

    Attributes:
        k: The number of rare points, 2d − 1.
        distribution: The points with their masses.

    Examples:
        >>> hard = RarePoints(1, mass=0.5)
        >>> print(*hard.unseen_law(2))
        3/4 1/4
        >>> hard.error_law(2)
        {Fraction(0, 1): Fraction(7, 8), Fraction(1, 2): Fraction(1, 8)}
    """

    def __init__(self, d: int, *, mass: float | Fraction) -> None:
        d = count("d", d, least=1, most=MAX_POINTS // 2)
        self.k, self._mass = 2 * d - 1, exact_probability("mass", mass)
        self._points = np.concatenate([np.eye(d), -np.eye(d)])
        masses = [1 - self._mass] + [self._mass / self.k] * self.k
        self.distribution = Empirical(self._points, np.array(masses, dtype=float))

    def target(self, positives: int) -> Box:
        """A box that holds this many of the rare points, and no other point."""
        positives = count("positives", positives, most=self.k)
        return tightest_fit(self._points, np.arange(self.k + 1) > self.k - positives)

    def unseen_law(self, m: int) -> list[Fraction]:
        """The chances that `m` draws leave 0, 1, …, k of the rare points unseen."""
        return unseen_law(self.k, m, mass=self._mass)

    def error_law(self, m: int) -> dict[Fraction, Fraction]:
        """Each true error and its chance, when fair coins label the rare points.

        The learner may be any that is right at the common point and at every point it has seen.
        """
        unseen = list(enumerate(self.unseen_law(m)))
        return {
            wrong * self._mass / self.k: sum(
                (chance * comb(u, wrong) / 2**u for u, chance in unseen), Fraction(0)
            )
            for wrong in range(self.k + 1)
        }

    def simulate(self, m: int, *, trials: int = 10_000, rng: Seed = None) -> Trials:
        """Runs of the tightest fit, in each of which fair coins label the rare points afresh."""
        m, draws = count("m", m), generator(rng)
        heads = draws.binomial(self.k, 1 / 2, count("trials", trials, least=1, most=MAX_TRIALS))
        errors = np.empty(len(heads))
        # The rare points are alike, so only the number of positive ones matters.
        for positives, times in zip(*np.unique(heads, return_counts=True), strict=True):
            runs = simulate(self.target(positives), self.distribution, m=m, trials=times, rng=draws)
            errors[heads == positives] = runs.errors
        return Trials(m, errors)


def two_point_trials(q: float, *, m: int, trials: int = 10_000, rng: Seed = None) -> Trials:
    """Runs of the tightest fit to the interval [0, 1], with mass `q` on 1 and the rest on 0.

    Until it has drawn 1, the learner cannot tell this target from [0, 0].

    Examples:
        >>> sorted(set(two_point_trials(0.25, m=1, rng=1).errors.tolist()))
        [0.25, 0.75]
    """
    q = probability("q", q)
    return simulate(Box([0], [1]), Empirical([[0], [1]], [1 - q, q]), m=m, trials=trials, rng=rng)
