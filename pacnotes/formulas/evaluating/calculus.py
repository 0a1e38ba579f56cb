"""Derivatives, integrals and infinite sums of functions of our numbers."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import count
from typing import Any

import numpy as np
from flint import acb, arb, ctx, fmpq

from pacnotes.formulas.evaluating import arithmetic, linear
from pacnotes.formulas.evaluating.arithmetic import Number
from pacnotes.formulas.evaluating.numbers import balls, duals, layers, precision, rough
from pacnotes.formulas.evaluating.numbers.balls import HALF, ONE, ZERO
from pacnotes.formulas.reading.errors import Undecided, Undefined, Unreadable

Function = Callable[[Any], Any]
_VARIABLES = count()
# An integral or a series is found to this many bits, and trusted to about twenty digits.
_GOAL_BITS = 90
_MARGIN = 2**10
# The worst relative error that is still taken as a result.
_ACCEPTABLE = 1e-20
# An improper integral is followed to e to this power, towards infinity or towards its end.
_REACH = 200
# Beyond here, a series is taken to go on as it does between these two powers of 2.
_FAR, _FARTHEST = 100, 120
# But `(1 - p)^k` starts to fall only at `1/p`, so before it is called infinite it is tried here.
_HORIZON = 900
_MOST_TERMS = 4096
_BY_TERM = "Bind the whole term to its value, or narrow the range."


def derivative(function: Function, x: Any) -> Any:
    """At a vector or a matrix it is the gradient, with a row for each entry of `x`."""
    variable = next(_VARIABLES)

    def along(moved: Any) -> Any:
        return linear.each_entry(lambda y: duals.slope_of(y, variable), function(moved))

    if not isinstance(x, np.ndarray):
        return along(duals.Dual(x, ONE, variable))
    slopes = []
    for position in np.ndindex(x.shape):
        moved = x.copy()
        moved[position] = duals.Dual(x[position], ONE, variable)
        slopes.append(along(moved))
    gradient = linear.stacked(slopes)
    return gradient.reshape(x.shape + gradient.shape[1:])


def variable_of(values: Sequence[Any]) -> int | None:
    """That of the innermost derivative in which any of them is changing."""
    return duals.innermost(entry for each in values for entry in linear.entries(each))


def through(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """Calls a check's own function, whose rate of change can be found only from its values."""
    if (variable := variable_of(arguments)) is None:
        return function(*arguments)
    values = [linear.each_entry(lambda x: duals.value_of(x, variable), each) for each in arguments]
    slopes = [linear.each_entry(lambda x: duals.slope_of(x, variable), each) for each in arguments]

    @cache
    def at(step: fmpq) -> Any:
        moved = [
            linear.apply("+", value, linear.apply("*", step, slope))
            if variable_of([argument]) == variable
            else argument
            for argument, value, slope in zip(arguments, values, slopes, strict=True)
        ]
        if variable_of(moved) is not None:
            raise Unreadable(
                "a Python function can be differentiated only once\n"
                'Give its formula instead, as in given="f(x) = x^3".'
            )
        return function(*moved)

    def slope(position: int) -> Number:
        return _difference(lambda step: arithmetic.as_float(linear.entries(at(step))[position]))

    positions = count()
    return linear.each_entry(lambda y: duals.Dual(y, slope(next(positions)), variable), at(ZERO))


def _difference(at: Callable[[fmpq], float]) -> Number:
    """The slope at 0, from the longest steps at which two estimates agree."""

    def estimate(step: fmpq) -> float:
        rises = [at(n * step) - at(-n * step) for n in (1, 2, 3)]
        return (45 * rises[0] - 9 * rises[1] + rises[2]) / float(60 * step)

    for bits in (7, 10, 13, 16):
        step = fmpq(1, 2**bits)
        try:
            coarse, fine = estimate(2 * step), estimate(step)
            rounding = 4e-16 * max(abs(at(step)), abs(at(-step))) / float(step)
            # At a kink, the slopes on the two sides do not come closer with the step.
            bends = [abs(at(h) + at(-h) - 2 * at(ZERO)) / float(h) for h in (step, 2 * step)]
        except (Undefined, Unreadable):
            continue
        if bends[0] > 0.75 * bends[1] + 4 * rounding:
            continue
        if abs(fine) <= rounding:
            return ZERO
        if abs(coarse - fine) + rounding <= 1e-10 * abs(fine):
            return rough.of_float(fine)
    raise Undecided(
        "the derivative of a Python function cannot be found closely enough here\n"
        'Give its formula instead, as in given="f(x) = x^3", or bind the whole derivative.'
    )


def _by_parts(total: Callable[[Function], Number], function: Function, sample: Any) -> Any:
    """Sums or integrates each real part of a function that gives values like this sample."""

    def part(pick: Function) -> Any:
        return _by_parts(total, lambda x: pick(function(x)), pick(sample))

    if isinstance(sample, np.ndarray):
        return linear.stacked([part(lambda y, n=n: y[n]) for n in range(len(sample))])  # type: ignore[misc]
    if type(sample) is duals.Dual:
        picks = [
            partial(each, variable=sample.variable) for each in (duals.value_of, duals.slope_of)
        ]
        return duals.Dual(part(picks[0]), part(picks[1]), sample.variable)
    if type(sample) is rough.Rough:
        value, shaken = part(rough.face_value), part(rough.twin)
        return (
            value
            if type(value) is float
            else rough.Rough(rough.face_value(value), rough.twin(shaken))
        )
    return total(lambda x: layers.flattened(rough.face_value(duals.constant(function(x)))))


def _estimate(ball: arb) -> Number:
    if ball.contains(0):
        return ZERO
    return rough.estimate(ball, (ball.rad() + abs(ball) / 2**_GOAL_BITS) * _MARGIN)


def integral(function: Function, low: Number, high: Number) -> Any:
    if (order := arithmetic.compare(low, high)) >= 0:
        return linear.apply("-", ZERO, integral(function, high, low)) if order else ZERO
    if type(low) is type(high) is float:
        return linear.apply("+", integral(function, low, ZERO), integral(function, ZERO, high))
    if type(low) is float:
        return integral(lambda x: function(_negated(x)), _negated(high), math.inf)

    def on_half_line(t: acb) -> Any:
        return linear.apply("*", t.exp(), function(arithmetic.apply("+", low, t.exp())))

    def on_unit(share: acb) -> Any:
        length = arithmetic.apply("-", high, low)
        x = arithmetic.apply("+", low, arithmetic.apply("*", length, share))
        return linear.apply("*", length, function(x))

    integrand, total = (on_half_line, _improper) if type(high) is float else (on_unit, _proper)
    with precision.at_least(2 * _REACH + _GOAL_BITS):
        return _by_parts(total, integrand, integrand(acb(HALF)))


def _negated(number: Number) -> Number:
    return arithmetic.apply("-", ZERO, number)


def _proper(function: Function) -> Number:
    """From 0 to 1."""
    if all(acb(function(acb(end))).is_finite() for end in (0, 1)):
        ball = _enclosure(function, 0, 1, arb(0))
        if ball is not None:
            return _estimate(ball)

    def stretched(t: acb) -> Any:
        share = 1 / (1 + (-t).exp())
        return acb(function(share)) * share / (1 + t.exp())

    return _improper(stretched)


def _improper(function: Function) -> Number:
    """Over the whole line, of a function that must have died away at both ends."""
    tails = sum((abs(acb(function(acb(end)))) for end in (-_REACH, _REACH)), arb(0))
    if (ball := _enclosure(function, -_REACH, _REACH, tails * _REACH)) is None:
        raise Undecided(f"the integral diverges, or cannot be found closely enough\n{_BY_TERM}")
    return _estimate(ball)


def _enclosure(function: Function, low: int, high: int, tails: arb) -> arb | None:
    """A ball that holds the integral, if a small one is found."""

    def integrand(x: acb, analytic: bool) -> acb:
        outer = balls.must_be_analytic.set(analytic)
        try:
            return acb(function(x))
        finally:
            balls.must_be_analytic.reset(outer)

    sizes = [abs(acb(function(acb(fmpq(n, 37) * (high - low) + low)))) for n in range(1, 37)]
    size = max((each.mid() for each in sizes if each.is_finite()), default=arb(0))
    if not tails <= size:
        return None
    # The samples may all miss a peak, and then only the relative goal counts.
    goal = arb(2) ** -_GOAL_BITS
    found = acb.integral(integrand, low, high, rel_tol=goal, abs_tol=goal * size, eval_limit=25_000)
    if not found.is_finite():
        return None
    if not found.imag.contains(0):
        raise Undefined("the integrand has no value somewhere between the limits")
    ball = found.real + arb(0, tails.abs_upper())
    scale = size if ball.contains(0) else abs(ball)
    return ball if ball.rad() <= scale * _ACCEPTABLE else None


def series(term: Function, first: int, *, is_smooth: bool) -> Any:
    """The sum from `first` on. Only terms that are smooth in their index are extrapolated."""

    @cache
    def shifted(n: int) -> Any:
        return term(fmpq(first + n))

    with precision.at_least(1024):
        return _by_parts(partial(_series, is_smooth=is_smooth), shifted, shifted(1))


def _series(term: Function, *, is_smooth: bool) -> Number:
    def size(n: int) -> arb:
        return max(abs(arb(term(n + step))).mid() for step in (0, 1))

    # By Cauchy's condensation, falling terms add up to about the sum of these.
    blocks = {power: size(2**power) * 2**power for power in range(5, _FARTHEST + 1)}
    signs = {balls.sign(term(2**power + step)) for power in (_FAR, _FARTHEST) for step in range(4)}
    if is_smooth and signs in ({1}, {-1}) and blocks[_FARTHEST] > blocks[_FAR] * (1 - 1e-12):
        if size(2**_HORIZON) * 2**_HORIZON < blocks[_FAR] / 2:
            raise Undecided(f"the series converges too slowly to be summed\n{_BY_TERM}")
        return math.inf * signs.pop()
    total, summed = arb(0), 0
    # The terms are added up only once the rest looks small beside them.
    for power in range(5, _MOST_TERMS.bit_length()):
        tail = sum((block for start, block in blocks.items() if start >= power), arb(0))
        if not tail * 2**_GOAL_BITS <= max(size(2**n - 1) for n in range(power)):
            continue
        total, summed = sum(map(arb, map(term, range(summed, 2**power))), total), 2**power
        if tail * 2**_GOAL_BITS <= abs(total) or tail <= total.rad():
            return _estimate(total + arb(0, tail.abs_upper()))
    alternates = all(term(2**power) * term(2**power + 1) < 0 for power in (_FAR, _FARTHEST))
    # Extrapolation gives a value even to a divergent series, so that must be ruled out first.
    needed = 2 ** (_FARTHEST - _FAR) if alternates else 1
    if is_smooth and blocks[_FARTHEST] * 2 <= blocks[_FAR] * needed:
        estimates = [_extrapolated(term, skipped, 60) for skipped in (8, 40)]
        error = abs(estimates[0] - estimates[1])
        if error <= abs(estimates[1]) * _ACCEPTABLE:
            return _estimate(estimates[1] + arb(0, error.abs_upper()))
    raise Undecided(f"the series diverges, or converges too slowly to be summed\n{_BY_TERM}")


def _extrapolated(term: Function, skipped: int, used: int) -> arb:
    """By Levin's transformation, of the terms after the first few."""
    # It is slow to import, and few series need it.
    import mpmath

    terms = [arb(term(n)).mid() for n in range(skipped + used)]
    with mpmath.workprec(ctx.prec):
        tail = [mpmath.ldexp(*map(int, each.man_exp())) for each in terms[skipped:]]
        transformation = mpmath.levin(method="levin", variant="u")
        # It must know where the terms start, since it expands them in powers of their index.
        transformation.theta = skipped + 1
        try:
            total, _ = transformation.update(tail)
        except (ValueError, ZeroDivisionError):
            return arb.nan()
        return sum(terms[:skipped], arb(mpmath.nstr(total, 100)))
