"""Arithmetic that is exact while it can be, and otherwise has eighty digits."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import mpmath

from pacnotes.formulas.reading.errors import Undefined

# A Fraction, or one of mpmath's floats.
Number: TypeAlias = Any
mp = mpmath.MPContext()
mp.dps = 80
# Closer than this, two results differ only by their rounding.
PRECISE = mp.mpf(10) ** -55
_MOST_BITS = 20_000
CONSTANTS = {"e": +mp.e, "pi": +mp.pi}
# Far coarser than any tolerance, and than the rounding of a float.
_PLAINLY = 1e-6


def inexact(number: Number) -> Any:
    return _quotient(*number.as_integer_ratio()) if type(number) is Fraction else number


# A range's few points, and a formula's constants, are met over and over.
@lru_cache(maxsize=1024)
def _quotient(numerator: int, denominator: int) -> Any:
    return mp.mpf(numerator) / denominator


def _roughly(number: Number) -> float:
    """As a float, or NaN if a float would lose its size."""
    try:
        rough = float(number)
    except OverflowError:
        return math.nan
    return rough if 1e-300 < abs(rough) < 1e300 or not number else math.nan


def are_alike_in_size(*numbers: Number) -> bool:
    """A quick way to see that none of them is negligible beside another."""
    sizes = [abs(_roughly(each)) for each in numbers]
    least = _PLAINLY * sum(sizes)
    return all(size > least for size in sizes)


def compare(a: Number, b: Number, tolerance: Any = PRECISE) -> int:
    """The sign of a − b, where a difference within the relative tolerance is none."""
    if type(a) is type(b) is Fraction and tolerance is PRECISE:
        gap = a.numerator * b.denominator - b.numerator * a.denominator
        return int(gap > 0) - int(gap < 0)
    x, y = _roughly(a), _roughly(b)
    if abs(x - y) > _PLAINLY * (abs(x) + abs(y)):
        return 1 if x > y else -1
    a, b = inexact(a), inexact(b)
    scale = max(abs(a), abs(b))
    if a == b or (mp.isfinite(scale) and abs(a - b) <= tolerance * scale):
        return 0
    return 1 if a > b else -1


def is_negligible(small: Number, beside: Number, tolerance: Any = PRECISE) -> bool:
    """Whether it is not zero, and yet no more than the rounding of the other."""
    size = abs(inexact(beside))
    return bool(small and mp.isfinite(size) and abs(inexact(small)) <= tolerance * size)


def whole(number: Number) -> int | None:
    """The integer that this is, up to rounding."""
    if type(number) is Fraction:
        return number.numerator if number.denominator == 1 else None
    rough = _roughly(number)
    if _PLAINLY < abs(rough) < 1 / _PLAINLY and _PLAINLY < rough % 1 < 1 - _PLAINLY:
        return None
    if not mp.isfinite(number) or mp.mag(number) > 150:
        return None
    nearest = mp.nint(number)
    return int(nearest) if nearest == number or (nearest and not compare(number, nearest)) else None


def plain(number: Number) -> Any:
    """As Python's own kind of number. Anything else stays as it is."""
    if type(number) not in (Fraction, mp.mpf):
        return number
    if (exact := whole(number)) is not None:
        return exact
    return number if type(number) is Fraction else float(number)


def apply(operation: str, *numbers: Number) -> Number:
    for each in numbers:
        if type(each) is not Fraction:
            numbers = tuple(map(inexact, numbers))
            break
    try:
        result = _OPERATIONS[operation](*numbers)
    except (ArithmeticError, ValueError):
        result = None
    if type(result) is int:
        result = Fraction(result)
    if type(result) is Fraction:
        return result if _bits(result) <= _MOST_BITS else inexact(result)
    if not isinstance(result, mp.mpf) or mp.isnan(result):
        shown = ", ".join(mp.nstr(inexact(each), 6) for each in numbers)
        raise Undefined(f"`{operation}` has no value at {shown}")
    return result


def _bits(number: Fraction) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


def _moderate(number: Number) -> Any:
    """Refuses an exponent or an angle so large that the work would not end."""
    if number and mp.isfinite(inexact(number)) and mp.mag(inexact(number)) > 150:
        raise OverflowError
    return inexact(number)


def _power(base: Number, exponent: Number) -> Number:
    if base is CONSTANTS["e"]:
        return mp.exp(_moderate(exponent))
    times = whole(exponent)
    if type(base) is Fraction and times is not None and abs(times) * _bits(base) <= _MOST_BITS:
        return base**times
    if not base and exponent < 0:
        raise ZeroDivisionError
    _moderate(exponent)
    return inexact(base) ** (inexact(exponent) if times is None else times)


def _ln(number: Number) -> Number:
    if number <= 0:
        return None
    return mp.log(inexact(number)) if compare(number, Fraction(1)) else 0


def _rounded(to: Callable[[Any], Any]) -> Callable[[Number], Number]:
    def rounded(number: Number) -> Number:
        if (exact := whole(number)) is not None:
            return exact
        return (
            to(number)
            if type(number) is Fraction
            else int(getattr(mp, to.__name__)(_moderate(number)))
        )

    return rounded


def _binomial(top: Number, bottom: Number) -> Number:
    n, k = whole(top), whole(bottom)
    if n is None or k is None or n < 0:
        return None
    if not 0 <= k <= n:
        return 0
    return math.comb(n, k) if min(k, n - k) <= 5000 else mp.binomial(n, k)


def _factorial(number: Number) -> Number:
    n = whole(number)
    if n is None or n < 0:
        return None
    return math.factorial(n) if n <= 1500 else mp.factorial(_moderate(number))


def _of_moderate(function: Callable[[Any], Any]) -> Callable[[Number], Number]:
    def applied(number: Number) -> Number:
        result = function(_moderate(number))
        # The sine of a rounded π is not quite nothing.
        return 0 if function != mp.exp and is_negligible(result, number) else result

    return applied


_OPERATIONS: dict[str, Callable[..., Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "abs": abs,
    "ln": _ln,
    "ceil": _rounded(math.ceil),
    "floor": _rounded(math.floor),
    "binom": _binomial,
    "factorial": _factorial,
    "max": lambda *numbers: max(numbers),
    "min": lambda *numbers: min(numbers),
    **{name: _of_moderate(getattr(mp, name)) for name in ("exp", "sin", "cos", "tan", "tanh")},
}
