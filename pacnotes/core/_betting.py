"""A test of the mean of independent numbers in [0, 1], by betting against it.

Staking a share f of one's wealth on "above μ" multiplies it by 1 + f (x − μ)/μ at each number x.
If the mean is at most μ, the final wealth has expectation at most 1, and so has an average over
stakes chosen in advance. It then reaches 1/α with chance at most α. "Below μ" is the mirror image.

The stakes are f = 1 − exp(−λμ), for λ in steps of √2. As μ grows f rises and f/μ falls, so
every factor falls: the means that are not ruled out form an interval.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from pacnotes._arguments import Floats

_KNOTS = 256
_MOST_BETS = 128
# From this λμ on, a bet is as good as all in. Stopping here keeps every logarithm finite.
_BOLDEST = 30.0
_LEAST_ROOM = 1e-290
_STEPS = 2.0 ** (np.arange(_MOST_BETS) / 2)


class Tally(NamedTuple):
    """Rising values, and how often each was seen. A count may be a fraction."""

    values: Floats
    counts: Floats

    @classmethod
    def of(cls, ordered: Floats) -> "Tally":
        """Share each sorted number between the two nearest of a few knots, keeping its mean.

        The logarithm is concave, so this can only lower the wealth, and the test stays valid.
        """
        quantiles = ordered[np.linspace(0, len(ordered) - 1, _KNOTS).round().astype(int)]
        knots = np.union1d(quantiles, np.linspace(ordered[0], ordered[-1], _KNOTS))
        left = np.searchsorted(knots, ordered, side="right") - 1
        share = (ordered - knots[left]) / np.append(np.diff(knots), 1)[left]
        size = len(knots) + 1
        counts = (np.bincount(left, 1 - share, size) + np.bincount(left + 1, share, size))[:-1]
        return cls(knots[counts > 0], counts[counts > 0].astype(np.float64))

    def beats(self, mean: float, tail: float) -> bool:
        """Whether the bets on the side where the numbers lie multiply their stake by 1/`tail`."""
        if mean in (0, 1):
            return bool((self.values != mean).any())
        excess = self.values - mean
        gains, room = (excess, mean) if self.counts @ excess > 0 else (-excess, 1 - mean)
        room = max(room, _LEAST_ROOM)
        goal = -math.log(tail)
        # The best λ for the greatest variance, 1/4. Less variance calls for more.
        mildest = room * math.sqrt(8 * goal / self.counts.sum())
        steps = _STEPS[: max(math.ceil(2 * math.log2(_BOLDEST / mildest)), 0)]
        stakes = -np.expm1(-np.append(mildest * steps, _BOLDEST))
        growth = np.log1p(stakes[:, None] * (gains / room)) @ self.counts
        return bool(np.logaddexp.reduce(growth + _log_shares(len(stakes))) >= goal)


@cache
def _log_shares(bets: int) -> Floats:
    """The bets from step j on share 6/(j + 6) of the money, so the boldest takes what is left."""
    return np.log(-np.diff(6 / (np.arange(bets) + 6), append=0))
