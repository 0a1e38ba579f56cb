"""Looks for the values at which a claim about whole ranges fails.

Wherever the points of a range reach, a claim must have an answer. A hunt also goes to extremes
beyond them, but only with exact printed arithmetic, and there only a plain "false" counts.
"""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from flint import fmpq

from pacnotes.formulas.evaluating.arithmetic import shown
from pacnotes.formulas.evaluating.bindings import needs
from pacnotes.formulas.evaluating.evaluation import Point
from pacnotes.formulas.evaluating.shapes import vectors
from pacnotes.formulas.hunting import descent, lines, links, ranges
from pacnotes.formulas.hunting.ranges import Interval
from pacnotes.formulas.hunting.terrain import NO_ANSWER, REFUSALS, Suspect, Terrain, Values
from pacnotes.formulas.reading.errors import Undecided, Undefined
from pacnotes.formulas.reading.nodes import Node

# The samples of a claim, which its choices from lists share, and the fewest that a choice gets.
_SAMPLES, _FEWEST = 150, 12
# Where a slack can guide the search, this share of them is enough to start from.
_BLIND_SHARE = 0.4
# What a claim may cost, against sampling it, and what each range adds to that for each premise.
_ALLOWANCE, _FOR_EDGES = 1.4, 50
_MODERATE, _LARGEST, _MOST_RELAPSES = 10**6, 2**200, 200
_NEVER = links.Link.between(links.ZERO, "<", links.ZERO).node


def suspects(claim: Node, conditions: Sequence[Node], bound: Values) -> Iterator[Values]:
    """Points that meet the conditions, for the caller to decide the claim at.

    Of a range, these are one point where the claim is true, or else one where it is not.
    """
    nodes = [claim, *conditions]
    needed, listed = needs(nodes, bound), ranges.lists(bound, vectors(nodes, bound))
    intervals = {name: each for name, each in ranges.intervals(bound).items() if name in needed}
    if not all(map(len, listed.values())):
        return
    choices = ranges.combinations({name: listed[name] for name in listed if name in needed})
    if intervals:
        safe = _safe_at_extremes(nodes, bound)
        intervals = {
            name: each if name in safe else replace(each, extremes=())
            for name, each in intervals.items()
        }
        with closing(Terrain(claim, conditions, bound, intervals, choices)) as terrain:
            found = _hunt(terrain)
    else:
        found = [bound | choice for choice in choices]
    yield from (values for values in found if _applies(claim, conditions, values))


def is_ever_true(part: Node, claim: Node, conditions: Sequence[Node], bound: Values) -> bool:
    """Whether this part of the claim is true at some point that meets the conditions."""
    # It is never evaluated, but the claim shows which arrays are vectors.
    refuted_at_once = Node("all", ((_NEVER, claim), ()))
    return next(suspects(refuted_at_once, [*conditions, part], bound), None) is not None


def least(symbol: str, nodes: Sequence[Node], bound: Values, what: str) -> int:
    """The least whole number, from 0, from which they stay true."""
    failure = -1
    for _ in range(_MOST_RELAPSES):
        start = _first(lambda n: _are_true(nodes, bound | {symbol: n}), failure + 1)
        if start is None:
            break
        later = _onward(start, is_safe=symbol in _safe_at_extremes(nodes, bound))
        if (relapse := _exception(symbol, later, nodes, bound, to=True)) is None:
            return start
        failure = relapse
    if failure < 0:
        raise ValueError(f"no whole number makes {what} true")
    raise ValueError(
        f"there is no whole number from which {what} stays true: "
        f"it is false again at {symbol} = {shown(failure)}"
    )


def most(symbol: str, nodes: Sequence[Node], bound: Values, what: str) -> int:
    """The whole number up to which they are true, counting from 1, and after which they are not."""
    end = _first(lambda n: not _are_true(nodes, bound | {symbol: n + 1}), 0)
    if end is None:
        raise ValueError(f"no whole number makes {what} false")
    if end > _MODERATE:
        # Out here, a lack of a value may be only the machine's, so it is raised.
        _are_met(nodes, bound | {symbol: end + 1})
    later = _onward(end + 1, is_safe=symbol in _safe_at_extremes(nodes, bound))
    gap = _exception(symbol, _up_to(end), nodes, bound, to=True) if end else None
    again = end if gap else _exception(symbol, later, nodes, bound, to=False)
    if again:
        raise ValueError(
            f"{what} has no one place where it stops being true: it is false at "
            f"{symbol} = {shown(gap or end + 1)}, and true again at {symbol} = {shown(again)}"
        )
    return end


def against_least(
    symbol: str, size: Callable[[Values], int], nodes: Sequence[Node], bound: Values
) -> Iterator[tuple[Values, int, int | None]]:
    """Samples of the ranges, each with its size, and any number that shows it is not the least."""
    choices = ranges.combinations(ranges.lists(bound, vectors(nodes, bound)))
    intervals, draws = ranges.intervals(bound), random.Random(0)
    for choice in choices:
        is_safe = symbol in _safe_at_extremes(nodes, bound | choice)
        for position in ranges.grid(intervals, max(_FEWEST, _SAMPLES // len(choices)), draws):
            least = size(values := bound | choice | position)
            yield values, least, _against(least, symbol, nodes, values, is_safe=is_safe)


def _against(
    least: int, symbol: str, nodes: Sequence[Node], bound: Values, *, is_safe: bool
) -> int | None:
    for n in dict.fromkeys([max(least - 1, 0), least, least // 2]):
        if _are_true(nodes, bound | {symbol: n}) != (n == least):
            return n
    for n in [2 * least + 1, 1000 * (least + 1)] if is_safe else [2 * least + 1]:
        try:
            if not all(map(Point(bound | {symbol: n}).is_true, nodes)):
                return n
        except REFUSALS:
            break
    return None


def _safe_at_extremes(nodes: Sequence[Node], bound: Values) -> set[str]:
    """The symbols whose extremes can neither hang the nodes nor make them false by rounding."""
    return bound.keys() - links.costly(nodes, bound) if links.is_exact(nodes, bound) else set()


def _hunt(terrain: Terrain) -> list[Values]:
    try:
        (_search_one_range if len(terrain.intervals) == 1 else _search_several)(terrain)
    except Suspect as suspect:
        return [suspect.values]
    return [terrain.example] if terrain.example else []


def _search_one_range(terrain: Terrain) -> None:
    ((name, interval),) = terrain.intervals.items()
    # The plainest counterexamples come first.
    for choice in range(len(terrain.choices)):
        for point in interval.points:
            terrain.site(choice, {name: point}).examine()
    points: Sequence[fmpq] = interval.points
    for _ in range(2 if terrain.is_exact else 1):
        if 2 * len(points) * len(terrain.choices) < _SAMPLES / 2:
            points = lines.denser(interval, points)
    for choice in range(len(terrain.choices)):
        descent.search_line(terrain, terrain.site(choice, {name: points[0]}), name, points)


def _search_several(terrain: Terrain) -> None:
    intervals, choices = terrain.intervals, range(len(terrain.choices))
    combined = math.prod(len(each.points) for each in intervals.values())
    count = min(combined, max(_FEWEST, _SAMPLES // len(choices)))
    is_guided = all(goal.has_slack for goal in terrain.goals)
    blind = max(_FEWEST, int(count * _BLIND_SHARE)) if is_guided else count
    # These draws are the same on every build, and no claim can hang on them by chance.
    draws = random.Random(0)
    sites = [
        [terrain.site(choice, each).examine() for each in ranges.grid(intervals, blind, draws)]
        for choice in choices
    ]
    premises = terrain.premises
    every = premises | {goal.target for goal in terrain.goals}
    usual = count * len(choices) * _sides(every) + _FOR_EDGES * len(intervals) * _sides(premises)
    descent.search(terrain, sites, _ALLOWANCE * usual)


def _sides(among: Iterable[links.Link]) -> int:
    sides = [side for link in among for side in link.sides or [link.node]]
    return len({side.identity for side in sides if side.operation != "number"})


def _applies(claim: Node, conditions: Sequence[Node], values: Values) -> bool:
    """Whether the conditions are met. If they have no answer, the claim must be true anyway."""
    try:
        return _are_met(conditions, values)
    except NO_ANSWER as error:
        doubt = error
    try:
        if Point(values).is_true(claim):
            return False
    except NO_ANSWER:
        pass
    raise type(doubt)(
        f"a condition is neither true nor false at {Point(values)}: {doubt}\n"
        "Narrow the range, or give another condition that rules this point out."
    )


def _are_met(conditions: Sequence[Node], values: Values) -> bool:
    """One that is false settles it, even if another has no answer."""
    point, doubts = Point(values), []
    for condition in conditions:
        try:
            if not point.is_true(condition):
                return False
        except NO_ANSWER as error:
            doubts.append(error)
    if doubts:
        raise doubts[0]
    return True


def _are_true(nodes: Sequence[Node], values: Values) -> bool:
    """What has no value, as with a division by m at 0, is not true."""
    try:
        return _are_met(nodes, values)
    except Undefined:
        return False
    except Undecided as error:
        raise Undecided(f"at {Point(values)}, {error}") from None


def _first(is_true: Callable[[int], bool], start: int) -> int | None:
    """A whole number, from `start`, at which it turns true."""
    low, high = start - 1, start
    while not is_true(high):
        low, high = high, 2 * high - start + 1
        if high > start + _LARGEST:
            return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_true(middle) else (middle, high)
    return high


def _onward(start: int, *, is_safe: bool) -> Interval:
    """The whole numbers from `start`. Unless it is safe to go on, they end at about double."""
    steps = [1, 2, 3, 4, 8, 16, start // 4 + 24, start + 32]
    steps += [(start + 32) * far for far in (3, 10, 100, 10**4, 10**8, 10**15)] if is_safe else []
    extremes = tuple(fmpq(start + step) for step in steps)
    points = (fmpq(start), *extremes[:4]) if is_safe else (fmpq(start),)
    return Interval(points, True, extremes, (fmpq(start),))


def _up_to(end: int) -> Interval:
    spread = {
        *range(1, 5),
        *(end * eighths // 8 for eighths in range(1, 8)),
        *range(end - 3, end + 1),
    }
    return Interval(tuple(fmpq(n) for n in sorted(spread) if 1 <= n <= end), True)


def _exception(
    symbol: str, among: Interval, nodes: Sequence[Node], bound: Values, *, to: bool
) -> int | None:
    """One of these whole numbers at which the truth of the nodes is not `to`, and a late one."""
    if to:
        terrain = Terrain(Node("all", (tuple(nodes), ())), [], bound, {symbol: among})
    else:
        terrain = Terrain(_NEVER, nodes, bound, {symbol: among})
    try:
        for point in reversed(ranges.ordered([*among.points, *among.extremes])):
            site = terrain.site(0, {symbol: point}).examine()
        descent.search_line(terrain, site, symbol, among.points)
    except Suspect as suspect:
        if _are_true(nodes, suspect.values) != to:
            return int(suspect.values[symbol])
    return None
