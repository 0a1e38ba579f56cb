"""What a simulation measures: rates and means that know their own uncertainty.

`low` and `high` are a 95% interval, for reporting. Checks use `could_be`, `could_be_at_most` and
`could_be_at_least`, which reject a true claim with probability at most `FALSE_ALARM` each. Both
guarantees hold for any number of trials, with no normal approximation.
"""

import math
import sys
from abc import ABC, abstractmethod
from bisect import bisect_left
from functools import cached_property
from typing import Literal, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import count, numbers, probability
from pacnotes._binomial import MAX_BINOMIAL_SIZE, kl, least_rate, lower_limit, upper_limit
from pacnotes.core._betting import Tally
from pacnotes.formatting import percent

# A check of a thousand comparisons still fails by bad luck at most once in a million builds.
FALSE_ALARM = 1e-9
_REPORTED_TAIL = 0.025
# With enough trials, a claim that is wrong by a factor of 2 passes at most this often.
_MISS = 0.1
_MOST_ASKED = 2**62
# An interval that reaches below this is said to start at 0.
_LEAST_LOW = 1e-30
# An audit event, raised with the arguments of `require_power` before a comparison returns True.
ACCEPTING = "pacnotes.accepting"

Relation: TypeAlias = Literal["exactly", "at most", "at least"]


class _Estimate(ABC):
    value: float
    trials: int
    # How many times the trials that it needs an estimate asks for.
    _HEADROOM = 1

    @property
    @abstractmethod
    def low(self) -> float: ...

    @property
    @abstractmethod
    def high(self) -> float: ...

    @abstractmethod
    def _rules_out(self, truth: float) -> bool:
        """Whether `truth` gives a result this extreme with chance at most FALSE_ALARM / 2."""

    @abstractmethod
    def _trials_needed(self, claim: float, truth: float) -> float:
        """How many trials reject `claim`, but for a chance of `_MISS`, when `truth` holds."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"a {type(self).__name__} is neither true nor false: compare it with a claim, "
            "by could_be, could_be_at_most or could_be_at_least"
        )

    @property
    def brief(self) -> str:
        """The value and its interval, for a table whose caption gives the number of trials."""
        return f"{percent(self.value)} ({self._ends})"

    def __str__(self) -> str:
        return f"{percent(self.value)} (95% interval {self._ends}; {self.trials:,} trials)"

    @property
    def _ends(self) -> str:
        return f"{percent(self.low, 'down')} to {percent(self.high, 'up')}"

    def could_be(self, truth: float) -> bool:
        """Whether the measurement is compatible with the exact value `truth`."""
        truth = probability("truth", truth, closed=True)
        return not self._rules_out(truth) and self._accept("exactly", truth)

    def could_be_at_most(self, bound: float) -> bool:
        """Whether the measurement is compatible with an exact value of `bound` or less."""
        bound = probability("bound", bound, closed=True)
        fits = self.value <= bound or not self._rules_out(bound)
        return fits and self._accept("at most", bound)

    def could_be_at_least(self, bound: float) -> bool:
        """Whether the measurement is compatible with an exact value of `bound` or more."""
        bound = probability("bound", bound, closed=True)
        fits = self.value >= bound or not self._rules_out(bound)
        return fits and self._accept("at least", bound)

    def _accept(self, relation: Relation, claim: float) -> bool:
        """True, unless whoever runs the code listens, and objects."""
        sys.audit(ACCEPTING, self, relation, claim)
        return True


def require_power(estimate: _Estimate, relation: Relation, claim: float) -> None:
    """Raise a ValueError if the trials are too few for the claim's passing to mean much.

    They must be enough to reject the claim nine times in ten if the truth were double it (at most),
    half of it (at least) or either (exactly). Near 1 it is the distance from 1 that is halved or
    doubled: 0.98 must be told from 0.99 and 0.96. A claim of exactly 0 or 1 needs no trials, since
    one exception refutes it. "At most 1" and "at least 0" cannot fail, and are refused.

    For a `Rate` the number depends only on the claim. For a `Mean` it is an estimate that also
    depends on the spread of the measurements.
    """
    if (relation, claim) == ("at most", 1):
        raise ValueError("bound must be below 1: every measurement could be at most 1")
    if (relation, claim) == ("at least", 0):
        raise ValueError("bound must be above 0: every measurement could be at least 0")
    if claim in (0, 1):
        return
    below, above = max(claim / 2, 2 * claim - 1), min(2 * claim, (1 + claim) / 2)
    rivals = {"exactly": [below, above], "at most": [above], "at least": [below]}[relation]
    needed, rival = max((estimate._trials_needed(claim, rival), rival) for rival in rivals)
    if estimate.trials >= needed:
        return
    advice = "no simulation could, so test a less extreme case"
    if needed < _MOST_ASKED:
        asked = math.ceil(needed * estimate._HEADROOM)
        step = 10 ** max(len(str(asked)) - 2, 0)
        advice = f"use about {-(-asked // step) * step:,} trials"
    raise ValueError(
        f"{estimate.trials:,} trials are too few to tell {claim:.6g} from {rival:.6g}: {advice}"
    )


class Rate(_Estimate):
    """How often something happened in independent trials.

    Attributes:
        value: `events / trials`.
        low: The lower end of the 95% Clopper–Pearson interval.
        high: Its upper end.

    Examples:
        >>> rate = Rate(446, 1000)
        >>> print(rate)
        44.6% (95% interval 41.4% to 47.8%; 1,000 trials)
        >>> rate.could_be(0.45), rate.could_be_at_most(0.02)
        (True, False)
    """

    def __init__(self, events: int, trials: int) -> None:
        self.trials = count("trials", trials, least=1, most=MAX_BINOMIAL_SIZE)
        self.events = count("events", events, most=self.trials)
        self.value = self.events / self.trials

    @classmethod
    def of(cls, outcomes: ArrayLike) -> "Rate":
        """The rate of true outcomes in a list of booleans."""
        happened = np.asarray(outcomes)
        if happened.dtype != np.bool_ or happened.ndim != 1 or np.ma.is_masked(outcomes):
            raise ValueError("outcomes must be a list of booleans, one for each trial")
        return cls(int(happened.sum()), len(happened))

    @cached_property
    def low(self) -> float:
        return lower_limit(self.events, self.trials, _REPORTED_TAIL)

    @cached_property
    def high(self) -> float:
        return upper_limit(self.events, self.trials, _REPORTED_TAIL)

    def _rules_out(self, truth: float) -> bool:
        if truth < self.value:
            return truth < lower_limit(self.events, self.trials, FALSE_ALARM / 2)
        return truth > upper_limit(self.events, self.trials, FALSE_ALARM / 2)

    def _trials_needed(self, claim: float, truth: float) -> float:
        # Chernoff's bound on both tails at a cut between the two. The exact power is a sawtooth,
        # by which more trials could be too few.
        def sizes(share: float) -> tuple[float, float]:
            cut = claim + share * (truth - claim)
            return (
                math.log(2 / FALSE_ALARM) / max(kl(cut, claim), 1e-300),
                math.log(1 / _MISS) / max(kl(cut, truth), 1e-300),
            )

        return max(sizes(least_rate(lambda share: sizes(share)[0] <= sizes(share)[1])))

    def __repr__(self) -> str:
        return f"Rate(events={self.events}, trials={self.trials})"


class Mean(_Estimate):
    """The average of independent measurements that each lie between 0 and 1.

    A value μ is ruled out when a fixed mixture of bets, each fair if μ is the true mean, multiplies
    its stake by 2/α. By Markov's inequality that has chance at most α, both sides together, for
    every distribution on [0, 1]. The less the measurements vary, the sooner the bets win.

    Rare large values may not have shown up yet. So even if all n measurements are 0, the interval
    reaches to about 4.5/n. No valid interval with equal tails stops short of about 3.7/n.

    Attributes:
        value: The average.
        low: The lower end of the 95% interval: the values not ruled out at α = 0.05.
        high: Its upper end.

    Examples:
        >>> mean = Mean([0.1, 0.3] * 500)
        >>> print(mean)
        20% (95% interval 18.9% to 21%; 1,000 trials)
        >>> mean.could_be(0.21), mean.could_be(0.4)
        (True, False)
    """

    # The spread is measured, so just enough trials for one run could be too few for the next.
    _HEADROOM = 2

    def __init__(self, measurements: ArrayLike) -> None:
        values = numbers("measurements", measurements)
        if values.ndim != 1 or len(values) < 2 or values.min() < 0 or values.max() > 1:
            raise ValueError("measurements must be a list of two or more numbers from 0 to 1")
        values.sort()
        self.trials = len(values)
        # Rounding could put the average of equal measurements beside them.
        self.value = float(np.clip(values.mean(), values[0], values[-1]))
        self._tally = Tally.of(values)
        # The variance as a share of the most that this mean allows. An extra 0 and 1 keep a few
        # rare values from swinging it.
        padded = np.append(values, [0, 1])
        self._spread = min(float(padded.var() / (padded.mean() * (1 - padded.mean()))), 1.0)

    @cached_property
    def low(self) -> float:
        if not self._tally.beats(min(_LEAST_LOW, self.value), _REPORTED_TAIL):
            return 0.0
        return least_rate(lambda x: x >= self.value or not self._tally.beats(x, _REPORTED_TAIL))

    @cached_property
    def high(self) -> float:
        return least_rate(lambda x: x > self.value and self._tally.beats(x, _REPORTED_TAIL))

    def _rules_out(self, truth: float) -> bool:
        return self._tally.beats(truth, FALSE_ALARM / 2)

    def _trials_needed(self, claim: float, truth: float) -> float:
        # Try the test on a law with this spread and that mean: mostly constant, otherwise 0 or 1.
        spread = self._spread

        def enough(n: int) -> bool:
            # An unlucky run, two standard errors nearer to the claim.
            luck = 2 * math.sqrt(spread * truth * (1 - truth) / n)
            if luck >= abs(claim - truth):
                return False
            seen = truth + math.copysign(luck, claim - truth)
            shares = np.array([spread * (1 - seen), 1 - spread, spread * seen])
            return Tally(np.array([0, seen, 1]), n * shares).beats(claim, FALSE_ALARM / 2)

        return bisect_left(range(_MOST_ASKED), True, lo=1, key=enough)

    def __repr__(self) -> str:
        return f"<Mean {self}>"
