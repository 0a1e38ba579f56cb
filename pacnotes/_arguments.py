"""Argument checks. Each returns the cleaned value, or raises a ValueError that names it."""

import reprlib
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._exact import exact, is_narrow, widened

Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = np.random.Generator | int | None


def refusal(name: str, allowed: str, value: object) -> ValueError:
    return ValueError(f"{name} must be {allowed}, not {reprlib.repr(value)}")


def probability(name: str, value: object, *, closed: bool = False) -> float:
    """A number in (0, 1), or in [0, 1] if `closed`."""
    if isinstance(value, float) and 0 < value < 1:
        return float(value)
    return float(exact_probability(name, value, closed=closed))


def exact_probability(name: str, value: object, *, closed: bool = False) -> Fraction:
    """`probability`, as the fraction that the value stands for."""
    with suppress(ValueError):
        number = exact(value)
        # The range comes first because a huge int has no float.
        if not isinstance(value, bool) and 0 <= number <= 1 and (closed or 0 < float(number) < 1):
            return number
    allowed = "a number from 0 to 1" if closed else "a number strictly between 0 and 1"
    raise refusal(name, allowed, value)


def magnitude(name: str, value: object, *, zero: bool = False) -> Fraction:
    """A finite number above 0, or from 0 if `zero`, as the fraction that it stands for."""
    with suppress(ValueError):
        number = exact(value)
        if not isinstance(value, bool) and (number > 0 or (zero and number == 0)):
            return number
    raise refusal(name, f"a finite number, {'at least' if zero else 'above'} 0", value)


def count(name: str, value: object, *, least: int = 0, most: int | None = None) -> int:
    """A whole number in a range. A whole float, such as 1e6, will do."""
    with suppress(ValueError):
        number = value if isinstance(value, int) else exact(value)
        whole = number.denominator == 1 and not isinstance(value, bool)
        if whole and least <= number and (most is None or number <= most):
            return int(number)
    allowed = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
    raise refusal(name, f"a whole number, {allowed}", value)


def generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise refusal("rng", "a NumPy Generator or a whole seed, at least 0", rng) from None


def numbers(name: str, values: ArrayLike, *, infinite: bool = False) -> Floats:
    """A fresh float array without NaN, and without infinities unless they are allowed."""
    try:
        given = np.asarray(values)
        # A cast alone would read text as numbers, drop imaginary parts and ignore masks.
        if given.dtype.kind not in "biufO" or np.ma.is_masked(values):
            raise TypeError
        if given.dtype.kind == "O" and any(isinstance(item, str | bytes) for item in given.flat):
            raise TypeError
        if given.dtype.kind == "O":
            given = np.reshape(_each_widened(given.ravel().tolist()), given.shape)
        elif given.dtype.kind == "f" and isinstance(values, list | tuple):
            given = np.asarray(_each_widened(values))
        array = widened(given)
    except (TypeError, ValueError, OverflowError):
        raise refusal(name, "a rectangular array of real numbers", values) from None
    if given.dtype.kind in "biu" or np.isfinite(array).all():
        return array
    if np.isnan(array).any():
        raise ValueError(f"{name} must be numbers, but there is a NaN or a missing value")
    if not infinite:
        raise ValueError(f"{name} must be finite, but there is an infinity")
    return array


def _each_widened(values: Any) -> Any:
    """NumPy would cast a float32 that sits beside a wider number before it could be read."""
    if isinstance(values, list | tuple):
        kinds = set(map(type, values))
        if kinds <= {float, int, np.float64}:
            return values
        if kinds in ({np.float32}, {np.float16}):
            return widened(np.array(values))
        return [_each_widened(value) for value in values]
    if isinstance(values, np.ndarray | np.floating) and is_narrow(np.asarray(values)):
        return widened(np.asarray(values))
    return values


def vector(name: str, values: ArrayLike, *, infinite: bool = False) -> Floats:
    """A read-only (d,) array."""
    array = numbers(name, values, infinite=infinite)
    if array.ndim != 1 or not array.size:
        raise refusal(name, "a list of one number for each coordinate", values)
    array.flags.writeable = False
    return array


def point_rows(points: ArrayLike, d: int | None = None, *, name: str = "points") -> Floats:
    """An (m, d) array."""
    return _as_rows(name, numbers(name, points), d)


def some_points(points: ArrayLike, d: int | None = None) -> Floats:
    """An (m, d) array, with m at least 1."""
    array = numbers("points", points)
    if array.shape[:1] == (0,):
        raise ValueError("points must hold at least one point")
    return _as_rows("points", array, d)


def _as_rows(name: str, array: Floats, d: int | None) -> Floats:
    if d is not None and array.shape == (0,):
        return array.reshape(0, d)
    if array.ndim != 2 or not array.shape[1] or d not in (None, array.shape[1]):
        raise ValueError(
            f"{name} must have shape (m, {d or 'd'}), one row for each point, not {array.shape}"
        )
    return array


def binary_labels(labels: ArrayLike, m: int, *, name: str = "labels") -> Bools:
    """An (m,) array that is true at the positives."""
    allowed = "all True/False, all 0/1 or all -1/+1"
    try:
        array = numbers(name, labels)
    except ValueError:
        raise refusal(name, allowed, labels) from None
    if array.shape != (m,):
        raise ValueError(f"{name} must have shape ({m},), one for each point, not {array.shape}")
    positive: Bools = array == 1
    others = m - np.count_nonzero(positive)
    if np.count_nonzero(array == 0) != others and np.count_nonzero(array == -1) != others:
        raise refusal(name, allowed, np.unique(array).tolist())
    return positive


def same_dimension(**dimensions: int) -> None:
    if len(set(dimensions.values())) > 1:
        found = ", ".join(f"{name} has {d}" for name, d in dimensions.items())
        raise ValueError(f"{' and '.join(dimensions)} must have the same dimension: {found}")
