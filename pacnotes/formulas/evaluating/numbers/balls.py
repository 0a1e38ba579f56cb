"""Fractions while they are short, and otherwise balls. No ball that is returned holds zero."""

import math
import operator
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from flint import acb, arb, ctx, fmpq

from pacnotes.formulas.evaluating.numbers import precision
from pacnotes.formulas.reading.errors import Undefined, Unreadable

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
# A ball is slower to compare with any other kind of zero.
_ORIGIN = arb(0)
MOST_BITS = 10_000
# An exponent or an angle with more bits than this would take too long.
_LARGEST_ARGUMENT = 1000
FIELD: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_SMOOTH = {"exp": "exp", "sin": "sin", "cos": "cos", "tan": "tan", "arctan": "atan"}
# An integrator sets it to ask for no value unless the integrand is analytic on the ball.
must_be_analytic = ContextVar("must_be_analytic", default=False)


def magnitude(number: Any) -> int:
    """About the binary logarithm of its size."""
    if type(number) is fmpq:
        return int(number.p.bit_length() - number.q.bit_length())
    mantissa, exponent = number.abs_upper().man_exp()
    return int(exponent + mantissa.bit_length())


def sign(number: Any) -> int:
    return 1 if number > 0 else -1 if number < 0 else 0


def shown(number: Any, digits: int = 10) -> str:
    if type(number) is float or number == 0:
        return f"{float(number):g}"
    mantissa, mark, exponent = arb(number).mid().str(digits, radius=False).partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent


def apply(operation: str, a: Any, b: Any = None) -> Any:
    if type(a) is acb or type(b) is acb:
        return _complex(operation, acb(a), b)
    try:
        if type(a) is float or type(b) is float:
            return _at_infinity(operation, a, b)
        result = _UNARY[operation](a) if b is None else _BINARY[operation](a, b)
    except (ArithmeticError, ValueError):
        raise _undefined(operation, a, b) from None
    if type(result) is fmpq:
        if result.height_bits() <= MOST_BITS:
            return result
        result = arb(result)
    if precision.attempt.is_careful:
        precision.hides(_depth(operation, a, b))
    if result > _ORIGIN or result < _ORIGIN:
        return result
    if not result.is_zero():
        precision.tie()
    if not result.is_finite():
        raise _undefined(operation, a, b)
    return ZERO


def _undefined(operation: str, *numbers: Any) -> Undefined:
    at = ", ".join(shown(each, 6) for each in numbers if each is not None)
    return Undefined(f"`{operation}` has no value at {at}")


def _depth(operation: str, a: Any, b: Any) -> int:
    """The most bits that this step could hide."""
    depth = _lost(a) if b is None else max(_lost(a), _lost(b))
    if operation in {"+", "-"} and not (a == 0 or b == 0):
        return max(depth, abs(magnitude(a) - magnitude(b)))
    if operation in _SMOOTH or operation == "^":
        return max(depth, abs(magnitude(a if b is None else b)))
    return depth


def _lost(number: Any) -> int:
    is_exact = type(number) is fmpq
    return int(number.height_bits() // 2 if is_exact else ctx.prec - number.rel_accuracy_bits())


def _at_infinity(operation: str, *numbers: Any) -> Any:
    """Only a limit that is zero or infinite has a value."""
    floats = [
        x if type(x) is float else sign(x) * min(max(abs(float(x)), 1e-9), 1e9)
        for x in numbers
        if x is not None
    ]
    known: dict[str, Any] = {**FIELD, "^": math.pow, "exp": math.exp, "ln": math.log, "abs": abs}
    result = known[operation](*floats) if operation in known else math.nan
    if result and not math.isinf(result):
        raise ValueError
    return result or ZERO


def _complex(operation: str, first: acb, second: Any) -> Any:
    """Inside an integral, which is bounded by the integrand's values off the real line."""
    analytic = must_be_analytic.get()
    if operation in FIELD:
        return FIELD[operation](first, acb(second))
    if operation == "^":
        return first.pow(acb(second), analytic=analytic)
    if operation == "ln":
        return first.log(analytic=analytic)
    if operation == "abs":
        return first.real_abs(analytic=analytic)
    if operation in _SMOOTH and operation != "arctan":
        return getattr(first, operation)()
    raise Unreadable(f"`{operation}` of its variable cannot be integrated")


def _moderate(number: Any) -> Any:
    if magnitude(number) > _LARGEST_ARGUMENT:
        raise OverflowError
    return number


def _power(base: Any, exponent: Any) -> Any:
    is_whole = type(exponent) is fmpq and exponent.q == 1
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    if is_whole and type(base) is fmpq and abs(exponent.p) * base.height_bits() <= MOST_BITS:
        return base**exponent.p
    if base == 1 or exponent == 0:
        return ONE
    if base == 0:
        return ZERO
    if is_whole and base == -1:
        return base if exponent.p % 2 else ONE
    if not is_whole and base < 0:
        raise ValueError
    if exponent == HALF:
        is_square = type(base) is fmpq and base.p.is_square() and base.q.is_square()
        return base.sqrt() if is_square else arb(base).sqrt()
    size = arb(abs(base)) ** arb(_moderate(exponent))
    return -size if is_whole and base < 0 and exponent.p % 2 else size


def _ln(number: Any) -> Any:
    if number <= 0:
        raise ValueError
    return arb(number).log()


def _smooth(method: str) -> Callable[[Any], Any]:
    def function(number: Any) -> Any:
        if number == 0:
            return ONE if method in {"exp", "cos"} else ZERO
        return getattr(arb(_moderate(number)), method)()

    return function


def _count(number: Any) -> int:
    if type(number) is not fmpq or number.q != 1:
        raise ValueError
    return int(number.p)


def _binomial(top: Any, bottom: Any) -> Any:
    n, k = _count(top), _count(bottom)
    if n < 0:
        raise ValueError
    if not 0 <= k <= n:
        return ZERO
    if min(k, n - k) <= 5000:
        return fmpq(math.comb(n, k))
    return arb(n).fac() / arb(k).fac() / arb(n - k).fac()


def _factorial(number: Any) -> Any:
    if (n := _count(number)) < 0:
        raise ValueError
    return fmpq(math.factorial(n)) if n <= 1500 else arb(_moderate(number)).fac()


_BINARY = FIELD | {"^": _power, "binom": _binomial}
_UNARY: dict[str, Callable[[Any], Any]] = {"abs": abs, "ln": _ln, "factorial": _factorial}
_UNARY |= {name: _smooth(method) for name, method in _SMOOTH.items()}
