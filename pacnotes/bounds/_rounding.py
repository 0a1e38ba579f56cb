"""Ball arithmetic that gets a sample size right to its last digit."""

from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction

from flint import arb, ctx, fmpq

from pacnotes._arguments import exact_probability

# A delta near 1 can put a size within 2⁻⁵³ of an integer, and a long fraction closer still.
_SURE_BITS = 160


def ln(whole: int) -> arb:
    return arb(whole).log()


def enclosure(formula: Callable[..., arb], *inputs: Fraction) -> arb:
    """A ball around a formula's value, narrow beside both that value and 1."""
    bits = sure = _SURE_BITS + sum(x.numerator.bit_length() for x in inputs)
    while True:
        bits *= 2
        with ctx.workprec(bits):
            ball = formula(*(arb(fmpq(x.numerator, x.denominator)) for x in inputs))
            if ball.rad() * 2**sure <= abs(ball).min(arb(1)):
                return ball


def nearest(formula: Callable[..., arb], *inputs: Fraction) -> float:
    """A formula's value, with no overflow or lost digits on the way."""
    return float(enclosure(formula, *inputs))


def round_up(formula: Callable[[arb, arb], arb], epsilon: float, delta: float) -> int:
    goal = exact_probability("epsilon", epsilon), exact_probability("delta", delta)
    return ceiling(formula, *goal)


def ceiling(formula: Callable[..., arb], *inputs: Fraction) -> int:
    """Round a formula up, with enough digits that even a huge size is right to the last one."""
    ball = enclosure(formula, *inputs)
    # From its lower end, or a whole size such as log₂ 8 would gain one.
    return int((ball.mid().fmpq() - ball.rad().fmpq()).ceil())


def is_within(failure: Decimal, delta: float) -> bool:
    """Whether a chance of 40 digits is at most delta."""
    allowed = exact_probability("delta", delta)
    # Both sides are rounded alike, and no further than delta was, so that a tie stays a tie.
    if isinstance(delta, Fraction | Decimal):
        return failure <= Context(prec=40).divide(allowed.numerator, allowed.denominator)
    return float(failure) <= float(allowed)
