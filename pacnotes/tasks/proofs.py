"""Checkers for the lab "Break a proof". Each judges a distribution offered as a counterexample.

An `Empirical` of up to `EXACT_POINTS` points is judged exactly. Any other distribution is
simulated, and accepted only if the failure rate cannot be put down to luck. The closer the rate is
to the promise, the more trials are run.
"""

from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from typing import TypeAlias, cast

import numpy as np
from scipy.special import betaincc

from pacnotes import Box, Distribution, Empirical, Rate, Trials, bounds, true_error
from pacnotes._arguments import Bools, Floats, count, probability
from pacnotes.core.boxes import inside
from pacnotes.core.distributions import box_errors, checked_mass
from pacnotes.core.learners import tightest_corners
from pacnotes.formatting import percent
from pacnotes.tasks.feedback import NotYet, call, checker, wrong_kind

EXACT_POINTS = 12
SQUARE = Box([0, 0], [1, 1])
HALF_LINE = Box([0], [np.inf])
TESTED = Box([1], [np.inf])

_TRIALS, _POINTS_IN_ALL, _POINTS_AT_ONCE = 20_000, 4_000_000, 2**16
# A close result has its trials doubled, at most this many times.
_DOUBLINGS = 6
# A chance that equals the promise must not pass for a larger one through rounding.
_ROUNDING = 1e-9

# Which of some samples, of shape (runs, m, d), make the learner fail. Repeats must not matter.
_Fails: TypeAlias = Callable[[Distribution, Floats], Bools]


@checker
def thick_strips(answer: object, *, epsilon: float, delta: float) -> str:
    """On `SQUARE`, the tightest fit to ln(4/δ)/ε points fails more often than δ."""
    m = bounds.finite_realizable(4, epsilon=epsilon, delta=delta)

    def fails(distribution: Distribution, samples: Floats) -> Bools:
        errors = box_errors(*_tightest(samples), SQUARE, distribution)
        return Trials(m, errors).failures(epsilon)

    def advice(distribution: Distribution) -> str:
        if checked_mass(distribution, SQUARE) <= epsilon:
            return "The target has mass at most ε, so even the empty fit is good enough."
        return "Can the fit lose a little on each side, and more than ε in all?"

    evidence = _judge(answer, 2, lambda given: _chance(given, m, fails, delta), delta, advice)
    return f"{evidence} Step 2 is the bad one: four strips of mass ε confine the error only to 4ε."


@checker
def area(answer: object, *, epsilon: float, delta: float) -> str:
    """At the four-strips size, the fit leaves over ε of `SQUARE`'s area out more often than δ."""
    m = bounds.four_strips(epsilon=epsilon, delta=delta)

    def fails(_: Distribution, samples: Floats) -> Bools:
        lower, upper = _tightest(samples)
        return Trials(m, 1 - np.maximum(upper - lower, 0).prod(axis=1)).failures(epsilon)

    def chance(distribution: Distribution) -> float | Rate:
        if checked_mass(distribution, SQUARE) < 1 - _ROUNDING:
            raise NotYet("The claim is about distributions with all their mass in the unit square.")
        return _chance(distribution, m, fails, delta)

    advice = "Your points reach all four edges too easily. Must they?"
    evidence = _judge(answer, 2, chance, delta, lambda _: advice)
    return f"{evidence} Step 3 is the bad one: a strip's area says nothing about its mass."


@checker
def error_bar(answer: object, *, n: int, delta: float) -> str:
    """`TESTED`'s true error exceeds r + √(r(1 − r)/(nδ)) more often than δ; r is its test error.

    The target is `HALF_LINE`. The verdict is exact for every distribution.
    """
    n, delta = count("n", n, least=1, most=10**6), probability("delta", delta)
    r = np.arange(n + 1) / n
    promised = r + np.sqrt(r * (1 - r) / (n * delta))

    def chance(distribution: Distribution) -> float:
        risk = true_error(TESTED, HALF_LINE, distribution)
        # The promise is concave in r and ends at 1, so it fails below some number of mistakes.
        k = int(np.sum(promised < risk))
        return float(betaincc(k, n - k + 1, risk)) if k else 0

    def advice(distribution: Distribution) -> str:
        risk = true_error(TESTED, HALF_LINE, distribution)
        return f"The true error is {percent(risk)}. For which test results is the bar shortest?"

    evidence = _judge(answer, 1, chance, delta, advice)
    return (
        f"{evidence} Step 3 is the bad one: the estimated variance is smallest just when the test "
        f"has been lucky."
    )


@checker
def midpoint(answer: object, *, epsilon: float, delta: float) -> str:
    """On `HALF_LINE`, the midpoint learner fails more often than (1 − ε)ᵐ, for m = ln(1/δ)/ε."""
    m = bounds.threshold(epsilon=epsilon, delta=delta)

    def fails(distribution: Distribution, samples: Floats) -> Bools:
        below = np.where(samples < 0, samples, -np.inf).max(axis=1)
        above = np.where(samples >= 0, samples, np.inf).min(axis=1)
        # With one label missing this is infinite, and the learner always gives the other.
        cut = below / 2 + above / 2
        upper = np.where(cut == np.inf, -np.inf, np.inf)
        return Trials(m, box_errors(cut, upper, HALF_LINE, distribution)).failures(epsilon)

    def advice(distribution: Distribution) -> str:
        if not epsilon < checked_mass(distribution, HALF_LINE) < 1 - epsilon:
            return "One of the labels has mass at most ε, so the learner can fail on one side only."
        return "Can one missed point, on either side, drag the midpoint across more than ε of mass?"

    promise = (1 - epsilon) ** m
    evidence = _judge(answer, 1, lambda given: _chance(given, m, fails, promise), promise, advice)
    return (
        f"{evidence} Step 2 is the bad one: the sample chooses the side, so both sides count. "
        f"The union bound repairs the claim with a factor of 2."
    )


def _judge(
    answer: object,
    d: int,
    chance_under: Callable[[Distribution], float | Rate],
    promise: float,
    advice: Callable[[Distribution], str],
) -> str:
    """The evidence that `answer` breaks the promise, if it does."""
    if not isinstance(answer, Distribution) or isinstance(answer, type):
        raise wrong_kind("The answer", "a distribution, like Empirical(points, weights)", answer)

    def measure() -> tuple[float | Rate, str] | None:
        return (chance_under(answer), advice(answer)) if answer.d == d else None

    # A student may have written the distribution's methods, so these run as a student's code.
    measured = cast(tuple[float | Rate, str] | None, call(measure, on="the claim's experiment"))
    if measured is None:
        raise NotYet(f"This claim is about points {'on a line' if d == 1 else 'in the plane'}.")
    chance, next_step = measured
    if isinstance(chance, Rate):
        shown, broken = f"at a rate of {chance}", not chance.could_be_at_most(promise)
        if chance.value > promise and not broken:
            # The checker asks for far more than 95% confidence, so that interval would mislead.
            shown = f"in {percent(chance.value)} of {chance.trials:,} trials"
            next_step = (
                f"That is too close for a simulation to settle. Widen the gap, or use an "
                f"Empirical of at most {EXACT_POINTS} points, which is judged exactly."
            )
    else:
        shown, broken = f"with probability {percent(chance)}", chance > promise * (1 + _ROUNDING)
    evidence = f"The bad event happens {shown}, and the claim allows {percent(promise, 'up')}."
    if not broken:
        raise NotYet(f"{evidence} {next_step}")
    return evidence


def _tightest(samples: Floats) -> tuple[Floats, Floats]:
    return tightest_corners(samples, inside(samples, SQUARE.lower, SQUARE.upper))


def _chance(distribution: Distribution, m: int, fails: _Fails, promise: float) -> float | Rate:
    if type(distribution) is Empirical and len(distribution.points) <= EXACT_POINTS:
        return _exact_chance(distribution, m, fails)
    rng = np.random.default_rng(0)
    trials = min(_TRIALS, max(200, _POINTS_IN_ALL // m))
    rate = Rate(_failures(distribution, m, fails, trials, rng), trials)
    # Each look is one more chance in a billion of accepting a distribution that keeps the promise.
    for _ in range(_DOUBLINGS):
        if rate.high < promise or not rate.could_be_at_most(promise):
            break
        more = _failures(distribution, m, fails, rate.trials, rng)
        rate = Rate(rate.events + more, 2 * rate.trials)
    return rate


def _failures(
    distribution: Distribution, m: int, fails: _Fails, trials: int, rng: np.random.Generator
) -> int:
    failed, step = 0, max(1, _POINTS_AT_ONCE // m)
    for start in range(0, trials, step):
        runs = min(step, trials - start)
        points = np.asarray(distribution.sample(runs * m, rng=rng), dtype=float)
        failed += int(fails(distribution, points.reshape(runs, m, distribution.d)).sum())
    return failed


def _exact_chance(distribution: Empirical, m: int, fails: _Fails) -> float:
    """Add up, over the sets of points that mislead, the chance that a sample shows just those."""
    k = len(distribution.points)
    seen = np.arange(1, 2**k)[:, None] >> np.arange(k) & 1 == 1
    # Repeating one of its points gives every set the same length.
    rows = np.where(seen, np.arange(k), seen.argmax(axis=1, keepdims=True))
    failing = fails(distribution, distribution.points[rows])
    # Inclusion and exclusion cancels far more digits than a float has.
    with localcontext(Context(prec=80)):
        masses = [Decimal(0)]
        for weight in distribution.weights.tolist():
            masses += [mass + Decimal(weight) for mass in masses]
        chances = [(mass / masses[-1]) ** m for mass in masses]
        for point in range(k):
            for subset in range(2**k):
                if subset >> point & 1:
                    chances[subset] -= chances[subset ^ 1 << point]
        total = sum(chances[subset] for subset in np.flatnonzero(failing) + 1)
        return max(round(float(total), 60), 0)
