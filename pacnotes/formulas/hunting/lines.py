"""Closes in on where a function of one number crosses zero, or is lowest.

Each number that is tried is the simplest fraction near the best guess. So a tie at 1/3 is met
exactly, and a counterexample is easy to read. A height is NaN where the function has none.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from flint import fmpq

from pacnotes.formulas.hunting.ranges import Interval, fraction, ordered, ratio

Height = Callable[[fmpq], float]
# Two numbers whose distances from an origin differ by this factor are on different scales.
_WIDE = 20
_MOST_STEPS = 48
_GOLDEN = fmpq(3, 8)


def simplest(low: fmpq, high: fmpq) -> fmpq:
    """The fraction with the least denominator from `low` to `high`, by continued fractions."""
    (a, b), (c, d) = ratio(low), ratio(high)
    if a <= 0 <= c:
        return fmpq(0)
    top, last_top, bottom, last_bottom = 1, 0, 0, 1
    while (whole := -(-a // b)) * d > c:
        whole -= 1
        top, last_top = whole * top + last_top, top
        bottom, last_bottom = whole * bottom + last_bottom, bottom
        a, b, c, d = d, c - whole * d, b, a - whole * b
    return fmpq(whole * top + last_top, whole * bottom + last_bottom)


def near(interval: Interval, guess: fmpq, margin: fmpq) -> fmpq:
    return fmpq(round(guess)) if interval.is_whole else simplest(guess - margin, guess + margin)


def middle(interval: Interval, low: fmpq, high: fmpq) -> fmpq:
    between = _scale_between(interval, low, high)
    return near(interval, (low + high) / 2, (high - low) / 10) if between is None else between


def _scale_between(interval: Interval, low: fmpq, high: fmpq) -> fmpq | None:
    """Their middle on a logarithmic scale, if they are on different scales."""
    for origin in interval.origins:
        if low > origin or high < origin:
            nearer, further = sorted([abs(low - origin), abs(high - origin)])
            if further > _WIDE * nearer:
                distance = nearer * math.isqrt(int(further / nearer))
                return origin + distance if low > origin else origin - distance
    return None


def denser(interval: Interval, points: Sequence[fmpq]) -> list[fmpq]:
    return ordered([*points, *(middle(interval, *pair) for pair in pairwise(points))])


def crossing(
    interval: Interval,
    ends: tuple[fmpq, fmpq],
    side_and_height: Callable[[fmpq], tuple[bool | None, float]],
    resolution: fmpq,
) -> list[fmpq]:
    """Close numbers, in order, of which the first and the last are on different sides.

    It is the Illinois method, which halves the bracket where the heights are of no help.
    """
    (first_side, first_height), (_, last_height) = map(side_and_height, ends)
    bracket, heights, weights = list(ends), [first_height, last_height], [1.0, 1.0]
    last_moved, margin, is_smooth = None, None, True
    for step in range(_MOST_STEPS):
        low, high = bracket
        guess = None if margin else _scale_between(interval, low, high)
        if guess is None:
            margin = margin or _margin(interval, (high - low) * resolution)
            if high - low < 2 * margin:
                break
            below, above = weights[0] * heights[0], weights[1] * heights[1]
            share = below / (below - above) if below != above else math.nan
            if is_smooth and 0 <= share <= 1 and step % 8 != 7:
                guess = min(max(low + (high - low) * fraction(share), low + margin), high - margin)
                guess = near(interval, guess, margin / 4)
            else:
                guess = middle(interval, low, high)
        side, height = side_and_height(guess)
        if side is None:
            return [low, guess, high]
        moved = int(side != first_side)
        is_smooth = height != heights[moved]
        bracket[moved], heights[moved], weights[moved] = guess, height, 1.0
        if moved == last_moved and margin:
            weights[1 - moved] /= 2
        last_moved = moved
    return ordered([*bracket, simplest(*bracket)])


def _margin(interval: Interval, wanted: fmpq) -> fmpq:
    return max(wanted, fmpq(1)) if interval.is_whole else wanted


def dips(heights: Sequence[float]) -> Iterator[tuple[int, int, int]]:
    """The index of each that is lower than its neighbours, between theirs.

    A level stretch counts as one.
    """
    # The rounding of a float makes no dip.
    rounded = [float(f"{height:.10g}") for height in heights]
    levels = groupby(range(len(heights)), key=rounded.__getitem__)
    runs = [(level, list(run)) for level, run in levels]
    for (before, left), (level, run), (after, right) in zip(runs, runs[1:], runs[2:], strict=False):
        if before > level < after:
            yield left[-1], run[len(run) // 2], right[0]


class _Probe(NamedTuple):
    point: fmpq
    height: float


def bottom(interval: Interval, dip: Sequence[fmpq], height: Height, resolution: fmpq) -> fmpq:
    """The lowest point of a dip, by parabolas and golden sections, or one that shows it shallow."""
    probes: dict[object, _Probe] = {}

    def probe(point: fmpq) -> _Probe:
        if math.isnan(found := height(point)):
            found = math.inf
        return probes.setdefault(ratio(point), _Probe(point, found))

    left, lowest, right = map(probe, dip)
    margin, steps, is_gaining = None, 0, True
    while steps < _MOST_STEPS and lowest.height >= 0:
        low, best, high = left.point, lowest.point, right.point
        guess = _scale_between(interval, low, best) or _scale_between(interval, best, high)
        if margin or guess is None:
            margin = margin or _margin(interval, (high - low) * resolution)
            longer = max(low - best, high - best, key=abs)
            if abs(longer) < 2 * margin or (steps > 2 and _is_shallow(left, lowest, right)):
                break
            step = _to_vertex(*sorted(probes.values(), key=lambda each: each.height)[:3])
            if step is not None and abs(step) < margin and steps > 2 and not interval.is_whole:
                break
            is_useful = step is not None and low + margin <= best + step <= high - margin
            if step is None or not is_useful or abs(step) < margin or not is_gaining:
                step = longer * _GOLDEN
                step = step if abs(step) >= margin else longer / 2
            room = min(abs(step), best + step - low, high - best - step)
            guess = near(interval, best + step, room / 50)
            steps += 1
        if (new := probe(guess)).height < lowest.height:
            left, lowest, right = (left, new, lowest) if guess < best else (lowest, new, right)
        else:
            left, right = (new, right) if guess < best else (left, new)
        is_gaining = steps % 3 != 0 or right.point - left.point < (high - low) * 3 / 4
    return lowest.point


def _to_vertex(lowest: _Probe, second: _Probe, third: _Probe) -> fmpq | None:
    """The step from the lowest point to the bottom of the parabola through the three."""
    unit = second.point - lowest.point
    other = float((third.point - lowest.point) / unit)
    slope, other_slope = second.height - lowest.height, (third.height - lowest.height) / other
    curvature = (other_slope - slope) / (other - 1) if other != 1 else 0
    if not 0 < curvature < math.inf or not math.isfinite(step := (1 - slope / curvature) / 2):
        return None
    return unit * fraction(step)


def _is_shallow(left: _Probe, lowest: _Probe, right: _Probe) -> bool:
    """Whether a convex function through these three could not fall even halfway to zero."""
    skew = float((right.point - lowest.point) / (lowest.point - left.point))
    falls = (left.height - lowest.height) * skew, (right.height - lowest.height) / skew
    return max(falls) < lowest.height / 2
