"""The values that a check gives a symbol to try: a list, or the points that stand for a range.

A point is one of FLINT's fractions, which never equals a Python `Fraction`, and is slow to hash.
"""

import math
import random
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, product
from typing import Any

import numpy as np
from flint import fmpq

_INSIDE = [fmpq(1, n) for n in (1000, 100, 10, 4, 3, 2)] + [1 - fmpq(1, n) for n in (3, 10, 100)]
_OUTWARD = [fmpq(1, 100), fmpq(1, 2), *map(fmpq, (1, 2, 3, 10, 100, 10**4, 10**8))]
_STEPS = [*range(13), 16, 30, 100, 1000, 10**6]
# How near an edge that is left out the points come.
_NEAR = fmpq(1, 10**6)
# How far a hunt goes towards infinity, and their inverses how near it goes to an end.
_FAR = [fmpq(10**15), fmpq(10**100)]
_END = r"-?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e-?\d{1,2})?)"

Position = dict[str, fmpq]


@dataclass(frozen=True)
class Interval:
    """A range, by the points that stand for it, in order."""

    points: tuple[fmpq, ...]
    is_whole: bool = False
    # Where only a hunt goes, since the values there may be more than a machine can compute.
    extremes: tuple[fmpq, ...] = ()
    # The scale is logarithmic in the distance from each of these.
    origins: tuple[fmpq, ...] = (fmpq(0),)

    @classmethod
    def between(cls, opening: str, low: Any, high: Any, closing: str) -> "Interval":
        if not low < high:
            raise ValueError(f"the interval from {low} to {high} is empty")
        if math.isinf(low) and math.isinf(high):
            points = [*_negated(_OUTWARD), fmpq(0), *_OUTWARD]
            return cls(tuple(points), extremes=(*_FAR, *_negated(_FAR)))
        if math.isinf(low):
            mirror = cls.between("[" if closing == "]" else "(", -high, math.inf, ")")
            return cls(
                _negated(mirror.points), False, _negated(mirror.extremes), _negated(mirror.origins)
            )
        low, first = fraction(low), 0 if opening == "[" else _NEAR
        near = _approach(is_closed=opening == "[")
        if math.isinf(high):
            points = [low + step for step in [first, *_OUTWARD]]
            return cls(tuple(points), False, tuple(low + step for step in near + _FAR), (low,))
        high = fraction(high)
        shares = [first, *_INSIDE, 1 if closing == "]" else 1 - _NEAR]
        extreme_shares = near + [1 - share for share in _approach(is_closed=closing == "]")]
        return cls(
            tuple(low + (high - low) * share for share in shares),
            extremes=tuple(low + (high - low) * share for share in extreme_shares),
            origins=(low, high),
        )

    @classmethod
    @lru_cache(maxsize=1024)
    def written(cls, text: str) -> "Interval":
        """From `"(0, 1/2]"`, `"[1, inf)"` or, for whole numbers, `"1, 2, ..."`."""
        if whole := re.fullmatch(r"(-?\d+), *(-?\d+), *(\.\.\.|…)", text):
            first = fmpq(int(whole[1]))
            if int(whole[2]) == first + 1:
                points = tuple(first + step for step in _STEPS)
                return cls(points, True, tuple(first + step for step in _FAR), (first,))
        elif parts := re.fullmatch(rf"([(\[])(-?inf|{_END}), *(inf|{_END})([)\]])", text):
            low, high = (
                float(end) if "inf" in end else Fraction(end) for end in parts.groups()[1:3]
            )
            return cls.between(parts[1], low, high, parts[4])
        raise ValueError(
            f'a range is written like "(0, 1]", "[1, inf)" or "1, 2, ...", not {text!r}'
        )

    def is_ordinary(self, value: fmpq) -> bool:
        """Whether it is no further out, and no nearer to an end, than the points are."""
        if not self.points[0] <= value <= self.points[-1]:
            return False
        if self.is_whole:
            return True
        beside_ends = [self.points[:2], self.points[:-3:-1]]
        return not any(0 < (value - end) / (inner - end) < _NEAR for end, inner in beside_ends)


def fraction(number: float | Fraction) -> fmpq:
    return fmpq(*number.as_integer_ratio())


def ratio(point: fmpq) -> tuple[int, int]:
    """What stands for it in a key."""
    return int(point.p), int(point.q)


def ordered(points: Iterable[fmpq]) -> list[fmpq]:
    """Each of them once."""
    return [point for point, _ in groupby(sorted(points))]


def _approach(*, is_closed: bool) -> list[fmpq]:
    # The value at an end that belongs to the range already tells of the values very near it.
    return [1 / far for far in (_FAR[:1] if is_closed else _FAR)]


def _negated(numbers: Sequence[fmpq]) -> tuple[fmpq, ...]:
    return tuple(-each for each in reversed(numbers))


def is_list(value: object) -> bool:
    return isinstance(value, range | list | tuple | np.ndarray)


def is_interval(value: object) -> bool:
    return isinstance(value, str) or (callable(value) and hasattr(value, "interval"))


def lists(bound: Mapping[str, Any], vectors: Collection[str]) -> dict[str, Any]:
    """The lists of values to try, by symbol."""
    return {
        name: value
        for name, value in bound.items()
        if is_list(value) and name not in vectors and not name.startswith((r"\sum", r"\prod"))
    }


def intervals(bound: Mapping[str, Any]) -> dict[str, Interval]:
    """The ranges, written or printed, by symbol."""
    return {
        name: Interval.written(value) if isinstance(value, str) else value.interval()
        for name, value in bound.items()
        if is_interval(value)
    }


def combinations(listed: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [dict(zip(listed, each, strict=True)) for each in product(*listed.values())]


def grid(ranged: Mapping[str, Interval], most: int, draws: random.Random) -> list[Position]:
    """Every combination of the points, or else the corners and `most` others."""
    axes = [interval.points for interval in ranged.values()]
    if len(axes) == 1 or math.prod(map(len, axes)) <= most:
        chosen = list(product(*axes))
    else:
        chosen = list(product(*((axis[0], axis[-1]) for axis in axes)))
        chosen += zip(*(_dealt(axis, most, draws) for axis in axes), strict=True)
    return [dict(zip(ranged, values, strict=True)) for values in chosen]


def _dealt(points: Sequence[fmpq], count: int, draws: random.Random) -> list[fmpq]:
    """In a random order, with each as often as any other."""
    rounds = math.ceil(count / len(points))
    return [each for _ in range(rounds) for each in draws.sample(points, len(points))][:count]
