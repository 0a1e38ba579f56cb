"""The points at which a claim about a whole range is tested: edges first, then boundaries."""

import math
import random
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

import numpy as np

_INSIDE = [Fraction(1, n) for n in (1000, 100, 10, 4, 3, 2)] + [
    1 - Fraction(1, n) for n in (3, 10, 100)
]
_BEYOND = [Fraction(1, 100), Fraction(1, 2), *map(Fraction, (1, 2, 3, 10, 100, 10**4, 10**8))]
_STEPS = [*range(13), 16, 30, 100, 1000, 10**6]
# How near an edge that is left out is approached.
_NEAR = Fraction(1, 10**6)
_POINTS, _LINES, _HALVINGS = 150, 6, 16


@dataclass(frozen=True)
class Interval:
    """A range, by the points that stand for it, in order."""

    points: tuple[Fraction, ...]
    is_whole: bool = False

    @classmethod
    def between(cls, opening: str, low: Any, high: Any, closing: str) -> "Interval":
        if not low < high:
            raise ValueError(f"the interval from {low} to {high} is empty")
        if math.isinf(low) and math.isinf(high):
            return cls(tuple(sorted({Fraction(0), *_BEYOND, *(-step for step in _BEYOND)})))
        if math.isinf(low):
            mirrored = cls.between("[" if closing == "]" else "(", -high, math.inf, ")")
            return cls(tuple(-point for point in reversed(mirrored.points)))
        low, first = Fraction(low), 0 if opening == "[" else _NEAR
        if math.isinf(high):
            return cls(tuple(low + step for step in [first, *_BEYOND]))
        shares = [first, *_INSIDE, 1 if closing == "]" else 1 - _NEAR]
        return cls(tuple(low + (Fraction(high) - low) * share for share in shares))

    @classmethod
    def written(cls, text: str) -> "Interval":
        """From `"(0, 1/2]"`, `"[1, inf)"` or, for whole numbers, `"1, 2, ..."`."""
        if whole := re.fullmatch(r"(-?\d+), *(-?\d+), *(\.\.\.|…)", text):
            if int(whole[2]) == int(whole[1]) + 1:
                return cls(tuple(Fraction(int(whole[1]) + step) for step in _STEPS), True)
        elif parts := re.fullmatch(r"([(\[])(-?inf|-?[\d./]+), *(inf|-?[\d./]+)([)\]])", text):
            low, high = (
                float(end) if "inf" in end else Fraction(end) for end in parts.groups()[1:3]
            )
            return cls.between(parts[1], low, high, parts[4])
        raise ValueError(
            f'a range is written like "(0, 1]", "[1, inf)" or "1, 2, ...", not {text!r}'
        )


def points(
    bound: Mapping[str, Any], signature: Callable[[dict[str, Any]], object] | None
) -> Iterator[dict[str, Any]]:
    """Every combination of the listed values, with points from the intervals.

    Where the `signature` of two points differs, a boundary lies between, and is closed in on.
    """
    listed, intervals = {}, {}
    for name, value in bound.items():
        if isinstance(value, str) or (callable(value) and hasattr(value, "interval")):
            intervals[name] = (
                Interval.written(value) if isinstance(value, str) else value.interval()
            )
        elif isinstance(value, range | list | tuple | np.ndarray) and not name.startswith(r"\sum"):
            listed[name] = value
    combinations = [dict(zip(listed, each, strict=True)) for each in product(*listed.values())]
    # These draws are the same on every build, and no claim can hang on them by chance.
    draws = random.Random(0)
    share = max(1, len(combinations))
    for chosen in combinations:
        grid = [
            {**bound, **chosen, **each}
            for each in _grid(intervals, max(12, _POINTS // share), draws)
        ]
        yield from grid
        for name, interval in intervals.items() if signature else ():
            for point in draws.sample(grid, min(len(grid), max(1, _LINES // share))):
                yield from _boundaries(point, name, interval, signature)  # type: ignore[arg-type]


def _grid(intervals: dict[str, Interval], most: int, draws: random.Random) -> list[dict[str, Any]]:
    axes = [interval.points for interval in intervals.values()]
    if math.prod(map(len, axes)) <= most:
        chosen = list(product(*axes))
    else:
        chosen = list(product(*((axis[0], axis[-1]) for axis in axes)))
        chosen += [tuple(draws.choice(axis) for axis in axes) for _ in range(most)]
    return [dict(zip(intervals, values, strict=True)) for values in chosen]


def _boundaries(
    point: dict[str, Any],
    name: str,
    interval: Interval,
    signature: Callable[[dict[str, Any]], object],
) -> Iterator[dict[str, Any]]:
    along = [(value, signature(point | {name: value})) for value in interval.points]
    for (low, side), (high, other_side) in pairwise(along):
        if side == other_side:
            continue
        for _ in range(_HALVINGS):
            middle = Fraction((low + high) // 2) if interval.is_whole else (low + high) / 2
            if middle == low:
                break
            low, high = (
                (middle, high) if signature(point | {name: middle}) == side else (low, middle)
            )
        yield from (point | {name: low}, point | {name: high})
