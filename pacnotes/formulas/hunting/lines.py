"""Closes in on where a function of one number crosses zero, or is lowest.

Each number that is tried is the simplest fraction near the best guess. So a tie at 1/3 is met
exactly, and a counterexample is easy to read. A height is NaN where the function has none.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise

from pacnotes.formulas.hunting.ranges import Interval

Height = Callable[[Fraction], float]
# Two numbers whose distances from an origin differ by this factor are on different scales.
_WIDE = 20
_MOST_STEPS = 48
_GOLDEN = Fraction(3, 8)


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from `low` to `high`, by continued fractions."""
    if low <= 0 <= high:
        return Fraction(0)
    (a, b), (c, d) = low.as_integer_ratio(), high.as_integer_ratio()
    top, last_top, bottom, last_bottom = 1, 0, 0, 1
    while (whole := -(-a // b)) * d > c:
        whole -= 1
        top, last_top = whole * top + last_top, top
        bottom, last_bottom = whole * bottom + last_bottom, bottom
        a, b, c, d = d, c - whole * d, b, a - whole * b
    return Fraction(whole * top + last_top, whole * bottom + last_bottom)


def near(interval: Interval, guess: Fraction, margin: Fraction) -> Fraction:
    return Fraction(round(guess)) if interval.is_whole else simplest(guess - margin, guess + margin)


def middle(interval: Interval, low: Fraction, high: Fraction) -> Fraction:
    between = _scale_between(interval, low, high)
    return near(interval, (low + high) / 2, (high - low) / 10) if between is None else between


def _scale_between(interval: Interval, low: Fraction, high: Fraction) -> Fraction | None:
    """Their middle on a logarithmic scale, if they are on different scales."""
    for origin in interval.origins:
        if low > origin or high < origin:
            nearer, further = sorted([abs(low - origin), abs(high - origin)])
            if further > _WIDE * nearer:
                distance = nearer * math.isqrt(further // nearer)
                return origin + distance if low > origin else origin - distance
    return None


def denser(interval: Interval, points: Sequence[Fraction]) -> list[Fraction]:
    return sorted({*points, *(middle(interval, *pair) for pair in pairwise(points))})


def crossing(
    interval: Interval,
    ends: tuple[Fraction, Fraction],
    side: Callable[[Fraction], bool | None],
    height: Height,
    resolution: Fraction,
) -> list[Fraction]:
    """Close numbers, in order, of which the first and the last are on different sides.

    It is the Illinois method, which halves the bracket where the heights are of no help.
    """
    bracket, weights, last_moved = list(ends), [1.0, 1.0], None
    first_side, margin, is_smooth = side(ends[0]), None, True
    for step in range(_MOST_STEPS):
        low, high = bracket
        guess = None if margin else _scale_between(interval, low, high)
        if guess is None:
            margin = margin or _margin(interval, (high - low) * resolution)
            if high - low < 2 * margin:
                break
            below, above = weights[0] * height(low), weights[1] * height(high)
            share = below / (below - above) if below != above else math.nan
            if is_smooth and 0 <= share <= 1 and step % 8 != 7:
                guess = min(max(low + (high - low) * Fraction(share), low + margin), high - margin)
                guess = near(interval, guess, margin / 4)
            else:
                guess = middle(interval, low, high)
        if (its_side := side(guess)) is None:
            return [low, guess, high]
        moved = int(its_side != first_side)
        is_smooth = height(guess) != height(bracket[moved])
        bracket[moved], weights[moved] = guess, 1.0
        if moved == last_moved and margin:
            weights[1 - moved] /= 2
        last_moved = moved
    return sorted({*bracket, simplest(*bracket)})


def _margin(interval: Interval, wanted: Fraction) -> Fraction:
    return max(wanted, Fraction(1)) if interval.is_whole else wanted


def dips(points: Sequence[Fraction], height: Height) -> Iterator[Sequence[Fraction]]:
    """Each point that is lower than its neighbours, between them. A level stretch is one point."""
    # The rounding of a float makes no dip.
    levels = groupby(points, key=lambda point: float(f"{height(point):.10g}"))
    runs = [(level, list(run)) for level, run in levels]
    for (before, left), (level, run), (after, right) in zip(runs, runs[1:], runs[2:], strict=False):
        if before > level < after:
            yield left[-1], run[len(run) // 2], right[0]


def bottom(
    interval: Interval, dip: Sequence[Fraction], height: Height, resolution: Fraction
) -> Fraction:
    """The lowest point of a dip, by parabolas and golden sections, or one that shows it shallow."""
    low, best, high = dip
    heights = {point: height(point) for point in dip}
    margin, steps, is_gaining = None, 0, True
    while steps < _MOST_STEPS and heights[best] >= 0:
        guess = _scale_between(interval, low, best) or _scale_between(interval, best, high)
        if margin or guess is None:
            margin = margin or _margin(interval, (high - low) * resolution)
            longer = max(low - best, high - best, key=abs)
            if abs(longer) < 2 * margin or (steps > 2 and _is_shallow(heights, low, best, high)):
                break
            step = _to_vertex(heights)
            if step is not None and abs(step) < margin and steps > 2 and not interval.is_whole:
                break
            is_useful = step is not None and low + margin <= best + step <= high - margin
            if step is None or not is_useful or abs(step) < margin or not is_gaining:
                step = longer * _GOLDEN
                step = step if abs(step) >= margin else longer / 2
            room = min(abs(step), best + step - low, high - best - step)
            guess = near(interval, best + step, room / 50)
            steps += 1
        width = high - low
        heights[guess] = math.inf if math.isnan(found := height(guess)) else found
        if heights[guess] < heights[best]:
            low, best, high = (low, guess, best) if guess < best else (best, guess, high)
        else:
            low, high = (guess, high) if guess < best else (low, guess)
        is_gaining = steps % 3 != 0 or high - low < width * 3 / 4
    return best


def _to_vertex(heights: dict[Fraction, float]) -> Fraction | None:
    """The step from the lowest point to the bottom of the parabola through the lowest three."""
    best, second, third = sorted(heights, key=heights.__getitem__)[:3]
    unit = second - best
    other = float((third - best) / unit)
    slope, other_slope = heights[second] - heights[best], (heights[third] - heights[best]) / other
    curvature = (other_slope - slope) / (other - 1) if other != 1 else 0
    if not 0 < curvature < math.inf or not math.isfinite(step := (1 - slope / curvature) / 2):
        return None
    return unit * Fraction(step)


def _is_shallow(
    heights: dict[Fraction, float], low: Fraction, best: Fraction, high: Fraction
) -> bool:
    """Whether a convex function through these three could not fall even halfway to zero."""
    ratio = float((high - best) / (best - low))
    falls = (heights[low] - heights[best]) * ratio, (heights[high] - heights[best]) / ratio
    return max(falls) < heights[best] / 2
