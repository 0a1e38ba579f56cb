"""Arithmetic that is exact while it can be, and otherwise knows how far it may be off.

It runs inside `precision.decided`, whose module says when two inexact values count as equal.
"""

import math
from collections.abc import Set
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational, Real
from typing import Any, TypeAlias, cast

import numpy as np
from flint import acb, arb, fmpq

from pacnotes._exact import exact
from pacnotes.formulas.evaluating.numbers import balls, duals, layers, precision, rough
from pacnotes.formulas.evaluating.numbers.balls import FIELD, HALF, MOST_BITS, ONE
from pacnotes.formulas.reading.errors import Undefined, Unreadable

# One of the `KINDS`. A float is only ever an infinity, and a complex ball an integral's variable.
Number: TypeAlias = Any
KINDS = frozenset({fmpq, arb, float, acb, layers.Layered, rough.Rough, duals.Dual})
_SIMPLE = frozenset({fmpq, arb})
CONSTANTS = {"e": arb.const_e, "pi": arb.pi}
# A computed float is this short by accident about once in ten million.
_MEANT_DIGITS = 9
_FLOAT_BITS = 60


def taken(value: Any) -> Any:
    """A number from a check. A short decimal is meant exactly, and a long one is rough.

    Anything else stays as it is.
    """
    if type(value) is Fraction:
        return fmpq(*value.as_integer_ratio())
    if type(value) is int:
        return fmpq(value)
    if type(value) is float:
        return _meant(value)
    if type(value) in KINDS:
        return value
    if isinstance(value, np.bool_ | Integral):
        return fmpq(int(value))
    if isinstance(value, Rational | Decimal):
        return taken(exact(value))
    return _meant(cast(float, value)) if isinstance(value, Real) else value


@lru_cache(maxsize=4096, typed=True)
def _meant(value: float) -> Number:
    if math.isnan(value):
        raise Undefined("a term is not a number")
    if math.isinf(value):
        return float(value)
    meant = exact(value)
    is_decimal = pow(10, meant.denominator.bit_length(), meant.denominator) == 0
    parts = [abs(meant.numerator), *[meant.denominator] * (not is_decimal)]
    if sum(len(str(part).rstrip("0")) for part in parts) <= _MEANT_DIGITS:
        return taken(meant)
    return rough.of_float(float(value))


def computed(value: Any) -> Any:
    """A float that a library has found is rough, however short it is."""
    is_rough = isinstance(value, float) and value and math.isfinite(value)
    return rough.of_float(value) if is_rough else taken(value)


def simplest(number: Number) -> Number:
    """The one fraction, real ball or infinity that stands for it."""
    if type(number) in _SIMPLE:
        return number
    return layers.flattened(rough.face_value(_real(duals.constant(number))))


def _is_integrated(number: Number) -> bool:
    return type(rough.face_value(duals.constant(number))) is acb


def _real(number: Number) -> Number:
    if _is_integrated(number):
        raise Unreadable(
            "its variable may stand only in arithmetic and in printed definitions, with no cases\n"
            "Bind the whole integral to its value."
        )
    return number


def roughly(value: Any) -> Any:
    """For a message, once the attempt is over."""
    return precision.decided(lambda: settled(value, bits=0))


def as_float(number: Number) -> float:
    return float(arb(simplest(number)))


def settled(value: Any, bits: int = _FLOAT_BITS) -> Any:
    """For use outside the attempt: a fraction, an infinity, or a ball as good as a float."""
    if type(value) not in KINDS:
        if isinstance(value, np.ndarray):
            return np.frompyfunc(lambda entry: settled(entry, bits), 1, 1)(value)
        return value
    number = simplest(value)
    if bits and type(number) is arb and number.rel_accuracy_bits() < bits:
        precision.tie()
    return number


def plain(value: Any) -> Any:
    """As Python's own kind of number, or an array of floats. Anything else stays as it is."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        return np.array([float(plain(each)) for each in value.flat]).reshape(value.shape)
    if type(value) in KINDS and type(value := simplest(value)) is arb:
        integer = value.unique_fmpz() if balls.magnitude(value) <= 150 else None
        return float(value) if integer is None else int(integer)
    if type(value) not in {fmpq, Fraction}:
        return value
    above, below = int(value.numerator), int(value.denominator)
    return above if below == 1 else Fraction(above, below)


def shown(value: Any) -> str:
    """To ten digits, unless it is a short fraction."""
    if isinstance(value, np.ndarray):
        return f"({', '.join(map(shown, value))})"
    if isinstance(value, Set):
        return f"{{{', '.join(sorted(map(shown, value)))}}}"
    if type(number := taken(value)) not in KINDS:
        return str(value)
    is_short = type(number) is fmpq and max(abs(number.p), number.q) <= 10**6
    return str(number) if is_short else balls.shown(simplest(number))


def apply(operation: str, a: Number, b: Number | None = None) -> Number:
    """To one number or two."""
    if operation in FIELD:
        # Most of the time goes here, so the usual case passes through no other function.
        is_exact = type(a) is type(b) is fmpq and (b or operation != "/")
        if is_exact and (result := FIELD[operation](a, b)).height_bits() <= MOST_BITS:
            return result
    elif operation in _COMPOSED:
        return _COMPOSED[operation](a) if b is None else _COMPOSED[operation](a, b)
    elif operation == "^":
        b = _whole_if_it_is(b)
    elif operation in {"binom", "factorial"}:
        a, b = _whole_if_it_is(a), _whole_if_it_is(b)
    is_simple = type(a) in _SIMPLE and (b is None or type(b) in _SIMPLE)
    if is_simple and not precision.attempt.is_careful:
        return balls.apply(operation, a, b)
    return duals.apply(operation, a, b)


def compare(a: Number, b: Number) -> int:
    """The sign of a − b."""
    if type(a) in _SIMPLE and type(b) in _SIMPLE:
        if a < b:
            return -1
        if a > b:
            return 1
        if type(a) is type(b) is fmpq:
            return 0
    if type(a) is type(b) is float and a == b:
        return 0
    return rough.compare(_real(duals.constant(a)), _real(duals.constant(b)))


def whole(number: Number) -> int | None:
    """The integer that this is. A rough number is taken at its face value."""
    if type(number) is fmpq:
        return int(number.p) if number.q == 1 else None
    ball = simplest(number)
    if type(ball) is float or balls.magnitude(ball) > 150 or not arb(ball).contains_integer():
        return None
    nearest, side = _nearest(number)
    return None if side else int(nearest.p)


def _nearest(number: Number) -> tuple[fmpq, int]:
    """The nearest integer, and on which side of it the number lies."""
    ball = simplest(number)
    if type(ball) is float or balls.magnitude(ball) > MOST_BITS:
        raise Undefined(f"{shown(ball)} is too large to be rounded")
    shifted = ball + HALF
    nearest = fmpq((shifted if type(ball) is fmpq else shifted.mid().fmpq()).floor())
    return nearest, compare(rough.face_value(duals.constant(number)), nearest)


def _whole_if_it_is(number: Number) -> Number:
    if number is None or type(number) in (fmpq, duals.Dual) or _is_integrated(number):
        return number
    integer = whole(number)
    return number if integer is None else fmpq(integer)


def _rounded(number: Number, direction: int) -> Number:
    nearest, side = _nearest(number)
    if type(number) is duals.Dual and not side:
        raise Undefined("a floor or a ceiling has no derivative at a whole number")
    return nearest + direction if side == direction else nearest


def _extreme(a: Number, b: Number, sign: str) -> Number:
    """The greater for `+`, and the lesser for `-`."""
    if not (_is_integrated(a) or _is_integrated(b)):
        order = compare(a, b)
        if order or duals.innermost([a, b]) is None:
            return a if (order > 0) == (sign == "+") else b
    # This form can be integrated, and has no derivative where the two meet.
    return apply("*", HALF, apply(sign, apply("+", a, b), apply("abs", apply("-", a, b))))


def _hyperbolic(number: Number, sign: str) -> Number:
    growing = apply("exp", number)
    return apply("*", HALF, apply(sign, growing, apply("/", ONE, growing)))


_COMPOSED: dict[str, Any] = {
    "ceil": lambda number: _rounded(number, 1),
    "floor": lambda number: _rounded(number, -1),
    "max": lambda a, b: _extreme(a, b, "+"),
    "min": lambda a, b: _extreme(a, b, "-"),
    "sinh": lambda number: _hyperbolic(number, "-"),
    "cosh": lambda number: _hyperbolic(number, "+"),
    "tanh": lambda number: apply("/", _hyperbolic(number, "-"), _hyperbolic(number, "+")),
}
