"""Decimal arithmetic that gets a sample size right to its last digit."""

import math
from collections.abc import Callable
from decimal import Context, Decimal, getcontext, localcontext

from pacnotes._arguments import exact_probability


def ln(whole: int) -> Decimal:
    """The logarithm of an int of any size. Only its leading digits are converted, for speed."""
    dropped = max(whole.bit_length() - 4 * getcontext().prec, 0)
    return Decimal(whole >> dropped).ln() + dropped * Decimal(2).ln()


def round_up(formula: Callable[[Decimal, Decimal], Decimal], epsilon: float, delta: float) -> int:
    """Round a formula up, with enough digits that even a huge size is right to the last one."""
    goal = exact_probability("epsilon", epsilon), exact_probability("delta", delta)

    def evaluate() -> Decimal:
        return formula(*(Decimal(x.numerator) / x.denominator for x in goal))

    # A delta near 1 costs the logarithm 16 digits, and puts the size within 16 more of an integer.
    # A long fraction can come closer still.
    with localcontext(
        Context(prec=60 + sum(x.numerator.bit_length() // 3 for x in goal))
    ) as context:
        context.prec += max(evaluate().adjusted(), 0)
        size = evaluate()
        # Drop the digits that rounding has touched, or a whole size such as log₂ 8 could gain one.
        context.prec -= 5
        return math.ceil(+size)
