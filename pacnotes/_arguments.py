"""Argument checks. Each returns the cleaned value, or raises a ValueError that names it."""

import math
import reprlib
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = np.random.Generator | int | None


def refusal(name: str, allowed: str, value: object) -> ValueError:
    return ValueError(f"{name} must be {allowed}, not {reprlib.repr(value)}")


def probability(name: str, value: object, *, closed: bool = False) -> float:
    """A number in (0, 1), or in [0, 1] if `closed`."""
    # The comparisons come first because a huge int has no float.
    if isinstance(value, Real) and not isinstance(value, bool) and value <= 1 and not value < 0:
        number = float(value)
        if 0 < number < 1 or (closed and number in (0, 1)):
            return number
    allowed = "a number from 0 to 1" if closed else "a number strictly between 0 and 1"
    raise refusal(name, allowed, value)


def count(name: str, value: object, *, least: int = 0, most: int | None = None) -> int:
    """A whole number in a range. A whole float, such as 1e6, will do."""
    if isinstance(value, Real) and not isinstance(value, bool):
        whole = isinstance(value, Integral) or (math.isfinite(value) and value % 1 == 0)
        if whole:
            number = int(value)  # type: ignore[call-overload]
            if least <= number and (most is None or number <= most):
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
        array = given.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        raise refusal(name, "a rectangular array of real numbers", values) from None
    if np.isnan(array).any():
        raise ValueError(f"{name} must be numbers, but there is a NaN or a missing value")
    if not infinite and np.isinf(array).any():
        raise ValueError(f"{name} must be finite, but there is an infinity")
    return array


def vector(name: str, values: ArrayLike, *, infinite: bool = False) -> Floats:
    """A read-only (d,) array."""
    array = numbers(name, values, infinite=infinite)
    if array.ndim != 1 or not array.size:
        raise refusal(name, "a list of one number for each coordinate", values)
    array.flags.writeable = False
    return array


def point_rows(points: ArrayLike, d: int | None = None, *, name: str = "points") -> Floats:
    """An (m, d) array."""
    array = numbers(name, points)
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
    if not ((positive | (array == 0)).all() or (positive | (array == -1)).all()):
        raise refusal(name, allowed, np.unique(array).tolist())
    return positive


def same_dimension(**dimensions: int) -> None:
    if len(set(dimensions.values())) > 1:
        found = ", ".join(f"{name} has {d}" for name, d in dimensions.items())
        raise ValueError(f"{' and '.join(dimensions)} must have the same dimension: {found}")
