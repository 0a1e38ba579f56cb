"""The number that a float stands for, so that rounding never decides a tie.

A float is read as the decimal that it prints as, unless a fraction that is some three digits
shorter rounds to it too. So 0.1 is 1/10 and 1/3 is a third, in float32 and float16 as well. The
reading always rounds back to the float, so floats of one type keep their order.
"""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

# With this many digits saved, a fraction seldom fits a float by accident.
_DIGITS_SAVED = 3


def exact(number: object) -> Fraction:
    """Ints, fractions and Decimals count as themselves. Anything not finite is a ValueError."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if isinstance(number, Decimal) and number.is_finite():
        return Fraction(number)
    if not isinstance(number, float | np.floating) or not math.isfinite(number):
        raise ValueError("not a finite number")
    return _read(float(number if isinstance(number, float) else widened(np.asarray(number))))


# Tolerances recur, and data that has ties has few distinct values.
@lru_cache(maxsize=2**14)
def _read(value: float) -> Fraction:
    digits = len(repr(value).partition("e")[0].replace(".", "").strip("-0"))
    # The convergents of a continued fraction include every fraction that is this short and close.
    rest, divisor = abs(value).as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while divisor:
        whole, rest, divisor = rest // divisor, divisor, rest % divisor
        p, q, last_p, last_q = whole * p + last_p, whole * q + last_q, p, q
        if p * q * 10**_DIGITS_SAVED >= 10**digits:
            break
        if p / q == abs(value):
            return Fraction(p if value > 0 else -p, q)
    return Fraction(repr(value))


def is_narrow(array: NDArray[Any]) -> bool:
    return array.dtype.kind == "f" and array.dtype.itemsize < 8


def widened(array: NDArray[Any]) -> NDArray[np.float64]:
    """A fresh float64 array. A plain cast would turn float32's 0.3 into 0.30000001192…"""
    if not is_narrow(array) or not array.size:
        return array.astype(np.float64)
    sizes, places = np.unique(np.abs(array).ravel(), return_inverse=True)
    text, binary = sizes.astype(str), sizes.astype(np.float64)
    digits = np.char.strip(np.char.replace(np.char.partition(text, "e")[:, 0], ".", ""), "0")
    longest = 10.0 ** (np.char.str_len(digits) - _DIGITS_SAVED)
    with np.errstate(all="ignore"):
        # A number of few bits, such as 2⁻²⁰, is itself, although it prints rounded.
        bits = np.ldexp(np.frexp(binary)[0], 24).astype(np.int64)
        read = np.where(bits / (bits & -bits) < longest, binary, text.astype(np.float64))
        # The same search as in `exact`, for all the numbers at once.
        rest, sought = binary, np.isfinite(binary)
        (p, last_q), (q, last_p) = np.ones((2, len(sizes))), np.zeros((2, len(sizes)))
        while sought.any():
            whole = np.floor(rest)
            rest = 1 / (rest - whole)
            p, q, last_p, last_q = whole * p + last_p, whole * q + last_q, p, q
            sought &= p * q < longest
            found = sought & ((p / q).astype(array.dtype) == sizes)
            read[found] = (p / q)[found]
            sought &= ~found
    return np.asarray(np.copysign(read[places].reshape(array.shape), array))


def near_one(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each row scaled by a power of two, which rounds nothing, so that sums stay in range."""
    _, exponents = np.frexp(np.abs(rows).max(axis=-1, keepdims=True))
    return np.asarray(np.ldexp(rows, -exponents))


def merged(
    rows: NDArray[np.float64], weights: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The distinct rows in dictionary order, and the total weight of each."""
    # np.unique takes ten times as long over rows.
    order = np.lexsort(rows.T[::-1])
    ordered = rows[order]
    is_new = np.ones(len(rows), dtype=np.bool_)
    is_new[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    return ordered[is_new], np.add.reduceat(weights[order], np.flatnonzero(is_new))


def whole_weights(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Whole numbers in the same ratios, if floats can add those exactly. Otherwise `weights`."""
    distinct, places = np.unique(weights, return_inverse=True)
    shares, scale = [], 1
    for weight in distinct:
        shares.append(exact(weight))
        scale = math.lcm(scale, shares[-1].denominator)
        if shares[-1] * scale > 2**53:
            return weights
    whole = np.array([float(share * scale) for share in shares])[places]
    return whole if whole.sum() <= 2**53 else weights
