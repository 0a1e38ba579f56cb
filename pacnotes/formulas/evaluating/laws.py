r"""The law of a random symbol, over which a printed `\Pr[…]` or `\mathbb{E}[…]` is evaluated.

It is a dictionary from values to their chances, a SciPy distribution, or a simulation's `Trials`.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from pacnotes.core.estimates import Mean, Rate
from pacnotes.core.trials import Trials
from pacnotes.formulas.evaluating import arithmetic
from pacnotes.formulas.evaluating.arithmetic import Number
from pacnotes.formulas.evaluating.numbers.balls import ONE, ZERO
from pacnotes.formulas.reading.errors import Unreadable

_MOST_VALUES = 100_000


def is_law(value: object) -> bool:
    return isinstance(value, Mapping | Trials) or hasattr(value, "cdf")


def mean(law: Any) -> Any:
    return law.mean_error() if isinstance(law, Trials) else float(law.mean())


def measured(outcomes: list[float], is_chance: bool) -> Rate | Mean:
    return Rate.of(np.array(outcomes) == 1) if is_chance else Mean(outcomes)


def chance(law: Any, signs: set[int], level: Number) -> Any:
    """The chance that the sign of the variable less the level is among these."""
    if isinstance(law, Trials):
        # An error is a difference of masses, so one that equals the level may be off by a little.
        gaps = np.round(law.errors - arithmetic.as_float(level), 13)
        return Rate.of(np.isin(np.sign(gaps), list(signs)))
    below = above = arithmetic.as_float(level)
    if hasattr(law, "pmf") and math.isfinite(below):
        below = float(arithmetic.apply("ceil", level) - 1)
        above = float(arithmetic.apply("floor", level))
    if signs == {0} and hasattr(law, "pmf"):
        # In a tail, a difference of two sums near 1 has no digits left.
        return float(law.pmf(above)) if below + 1 == above else 0.0
    if signs in ({-1, 0}, {0, 1}):
        return float(law.cdf(above) if -1 in signs else law.sf(below))
    if signs in ({-1}, {1}):
        return float(law.cdf(below) if -1 in signs else law.sf(above))
    parts = {-1: law.cdf(below), 0: law.cdf(above) - law.cdf(below), 1: law.sf(above)}
    return float(sum(parts[sign] for sign in signs))


def listed(law: Any) -> Iterable[tuple[Any, Any]]:
    """Each value with its chance."""
    if isinstance(law, Mapping):
        chances = [float(each) for each in law.values()]
        if not math.isclose(total := sum(chances), 1) or min(chances) < 0:
            raise ValueError(f"a law's chances must add up to 1, and these add up to {total:g}")
        return law.items()
    first, last = law.support()
    if not hasattr(law, "pmf") or last - first > _MOST_VALUES:
        raise Unreadable(
            "this law has too many values to go through, so its variable must stand alone: in a "
            "mean, or on the left of an event\nOr else bind the whole term to its value."
        )
    values = np.arange(first, last + 1)
    return [(int(value), p) for value, p in zip(values, law.pmf(values), strict=True) if p]


def compatible(estimate: Rate | Mean, signs: set[int], other: Any) -> bool:
    """Whether the true value behind the estimate, less the other, could have one of these signs."""
    if type(other) not in arithmetic.KINDS or signs == {-1, 1}:
        raise Unreadable(r"a simulated value can be compared only with a number, and not by \ne")
    if arithmetic.compare(other, ONE) > 0:
        return -1 in signs
    if arithmetic.compare(other, ZERO) < 0:
        return 1 in signs
    if -1 in signs:
        return estimate.could_be_at_most(arithmetic.as_float(other))
    return (estimate.could_be_at_least if 1 in signs else estimate.could_be)(
        arithmetic.as_float(other)
    )
