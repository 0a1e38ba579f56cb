"""Numbers that are known only roughly: long floats, and estimates of integrals and series.

Each has a twin, which is what it would be if every rough input were shaken a little. A difference
is forgiven only if it is within a billionth of the values, and shaking changes it by as much. So
the rounding of p excuses neither `p + 10^{-12} <= p` nor `1 + p <= 1`.
"""

import zlib
from dataclasses import dataclass
from typing import Any

from flint import acb, arb

from pacnotes.formulas.evaluating.numbers import layers, precision
from pacnotes.formulas.evaluating.numbers.balls import ZERO
from pacnotes.formulas.reading.errors import Undefined

# What a computation in floats may be off by.
_TOLERANCE = 1e-9
# A sum that cancels to this share of its terms has left only their rounding.
_CANCELLED = 1e-12
# Far more than the tolerance, since the shakes of several floats may partly cancel.
_FLOAT_SHAKE = 1e-7


@dataclass(slots=True)
class Rough:
    value: Any
    twin: Any


def estimate(value: arb, error: Any) -> Rough:
    """It is shaken by about the error, in a way that only its own digits determine."""
    middle = value.mid()
    share = zlib.crc32(str(abs(middle).man_exp()).encode()) / 2**32
    return Rough(middle, (middle + arb(error) * (1 + share) * middle.sgn()).mid())


def of_float(value: float) -> Rough:
    return estimate(arb(value), abs(value) * _FLOAT_SHAKE)


def face_value(number: Any) -> Any:
    return number.value if type(number) is Rough else number


def twin(number: Any) -> Any:
    return number.twin if type(number) is Rough else number


def apply(operation: str, a: Any, b: Any = None) -> Any:
    if type(a) is not Rough and type(b) is not Rough:
        return layers.apply(operation, a, b)
    value = layers.apply(operation, face_value(a), face_value(b))
    try:
        result = Rough(value, layers.apply(operation, twin(a), twin(b)))
    except Undefined:
        return value
    if type(value) is float:
        return value
    return ZERO if operation in {"+", "-"} and _is_noise(result, a, b, _CANCELLED) else result


def compare(a: Any, b: Any) -> int:
    gap = apply("-", a, b)
    if type(gap) is Rough and _is_noise(gap, a, b, _TOLERANCE):
        precision.attempt.forgiven += 1
        return 0
    return layers.sign(face_value(gap))


def _is_noise(total: Rough, a: Any, b: Any, share: float) -> bool:
    if type(total.value) is acb:
        return False
    size = _size(total.value)
    if not (size <= _size(face_value(a)) * share or size <= _size(face_value(b)) * share):
        return False
    return bool(size <= _size(layers.apply("-", total.value, total.twin)))


def _size(number: Any) -> arb:
    if type(number) is layers.Layered:
        return abs(arb(number.above[0]) / arb(number.below[0]))
    return abs(number if type(number) is arb else arb(number))
