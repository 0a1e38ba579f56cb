"""Looks for the values at which a claim about whole ranges is most likely to fail."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from pacnotes.formulas.reading import ranges
from pacnotes.formulas.reading.errors import Undecided, Undefined
from pacnotes.formulas.reading.evaluation import Point
from pacnotes.formulas.reading.reader import Node

Values = dict[str, Any]
_LARGEST = 2**200


def suspects(claim: Node, conditions: Sequence[Node], bound: Values) -> Iterator[Values]:
    """Points that meet the conditions, for the caller to decide the claim at."""
    moving = [*conditions, *(claim.parts[0] if claim.operation == "logic" else ())]

    def signature(values: Values) -> list[bool]:
        return [_are_met([each], values) for each in moving]

    points = ranges.points(bound, signature if moving else None)
    return (values for values in points if _are_met(conditions, values))


def samples(nodes: Sequence[Node], bound: Values) -> Iterator[Values]:
    """Points across the ranges, at which the nodes are to be evaluated."""
    return ranges.points(bound, None)


def least(symbol: str, nodes: Sequence[Node], bound: Values, what: str) -> int:
    """The whole number, from 0, at which they start to be true."""
    return _first(lambda n: _are_met(nodes, bound | {symbol: n}), f"{what} true")


def most(symbol: str, nodes: Sequence[Node], bound: Values, what: str) -> int:
    """The whole number up to which they are true, counting from 1."""
    return _first(lambda n: not _are_met(nodes, bound | {symbol: n + 1}), f"{what} false")


def against_least(symbol: str, least: int, nodes: Sequence[Node], bound: Values) -> int | None:
    """A whole number that shows that they do not start to be true at `least`."""
    nearby = range(max(least - 1, 0), least + 1)
    return next((n for n in nearby if _are_met(nodes, bound | {symbol: n}) != (n == least)), None)


def _are_met(conditions: Sequence[Node], values: Mapping[str, Any]) -> bool:
    try:
        return all(map(Point(values).is_true, conditions))
    except (Undecided, Undefined):
        return False


def _first(is_true: Callable[[int], bool], what: str) -> int:
    low, high = -1, 0
    while not is_true(high):
        low, high = high, 2 * high + 1
        if high > _LARGEST:
            raise ValueError(f"no whole number makes {what}")
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_true(middle) else (middle, high)
    return high
