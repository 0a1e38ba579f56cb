"""Whether two values stand in a printed relation."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from pacnotes.core.estimates import Mean, Rate
from pacnotes.formulas.evaluating import arithmetic, laws, linear
from pacnotes.formulas.evaluating.arithmetic import KINDS, Number
from pacnotes.formulas.reading.errors import Undefined, Unreadable
from pacnotes.formulas.reading.nodes import Node
from pacnotes.formulas.reading.tokens import MIRRORED

SIGNS = {"=": {0}, r"\ne": {-1, 1}, "<": {-1}, ">": {1}, r"\le": {-1, 0}, r"\ge": {0, 1}}
_MOST_MEMBERS = 100_000


@dataclass(frozen=True)
class Span:
    """The real numbers between two ends, or only the whole ones."""

    low: Number
    high: Number
    brackets: str = "[]"
    is_whole: bool = False

    def __str__(self) -> str:
        low, high = arithmetic.shown(self.low), arithmetic.shown(self.high)
        if self.is_whole:
            return f"{{{low}, …, {high}}}"
        return f"{self.brackets[0]}{low}, {high}{self.brackets[1]}"

    def __contains__(self, number: Number) -> bool:
        if self.is_whole and arithmetic.whole(number) is None:
            return False
        is_above = arithmetic.compare(number, self.low) >= (self.brackets[0] == "(")
        return is_above and arithmetic.compare(self.high, number) >= (self.brackets[1] == ")")


@dataclass(frozen=True)
class Listed:
    """A printed set of inexact numbers or of vectors."""

    items: Sequence[Any]

    def __str__(self) -> str:
        return f"{{{', '.join(map(arithmetic.shown, self.items))}}}"


_SETS = (Set, Span, Listed)


def members(collection: Any) -> Sequence[Any]:
    """Of a set, an array or a range of whole numbers."""
    if isinstance(collection, Set | np.ndarray):
        return list(collection)
    if isinstance(collection, Listed):
        return [x for n, x in enumerate(collection.items) if not _is_in(x, collection.items[:n])]
    if not (isinstance(collection, Span) and collection.is_whole):
        raise Unreadable(
            f"cannot go through every member of {arithmetic.shown(collection)}\n"
            "Bind it to a finite set, or bind the whole term."
        )
    first, last = arithmetic.whole(collection.low), arithmetic.whole(collection.high)
    if type(collection.high) is not float and (first is None or last is None):
        raise Undefined("the limits of a sum must be whole numbers")
    if first is None or last is None or last - first > _MOST_MEMBERS:
        raise Unreadable(
            f"a sum may have at most {_MOST_MEMBERS:,} terms\n"
            "Narrow the range, or bind the whole term."
        )
    return range(first, last + 1)


def are_related(a: Any, sign: str, b: Any, sides: Sequence[Node]) -> bool:
    if type(a) in KINDS and type(b) in KINDS and sign in SIGNS:
        return arithmetic.compare(a, b) in SIGNS[sign]
    if sign in {r"\iff", r"\implies"}:
        return bool(a == b or (b and sign == r"\implies"))
    if sign in {r"\in", r"\notin"}:
        return _is_member(a, b) == (sign == r"\in")
    if isinstance(a, _SETS) or isinstance(b, _SETS):
        if sign not in {"=", r"\ne"} or type(a) in KINDS or type(b) in KINDS:
            raise Unreadable(r"a set can be compared only with another, by = or \ne")
        return _are_same_sets(a, b) == (sign == "=")
    if isinstance(a, Rate | Mean) and sign in SIGNS:
        return laws.compatible(a, SIGNS[sign], b)
    if isinstance(b, Rate | Mean) and sign in SIGNS:
        return laws.compatible(b, SIGNS[MIRRORED.get(sign, sign)], a)
    if sign in {"=", r"\ne"}:
        return linear.are_equal(a, b) == (sign == "=")
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        raise linear.mismatch(f"put {sign} between", a, b, advice="Compare their norms or entries.")
    units = [unit for side in sides if (unit := _last_digit(side))]
    if not units or type(a) not in KINDS or type(b) not in KINDS:
        raise Unreadable(r"\approx is tested only between a value and a printed number")
    gap = arithmetic.apply("abs", arithmetic.apply("-", a, b))
    return (arithmetic.compare(gap, arithmetic.taken(max(units) / 2)) <= 0) == (sign == r"\approx")


def _are_same_sets(a: Any, b: Any) -> bool:
    if isinstance(a, Set) and isinstance(b, Set):
        return a == b
    return all(_is_in(x, members(other)) for one, other in [(a, b), (b, a)] for x in members(one))


def _is_in(item: Any, items: Sequence[Any]) -> bool:
    item = as_value("a member", item)
    return any(linear.are_equal(item, as_value("a member", each)) for each in items)


def _is_member(item: Any, collection: Any) -> bool:
    if isinstance(collection, Span) and type(item) in KINDS:
        return item in collection
    if not isinstance(collection, Set | Listed | np.ndarray) or isinstance(
        item, (*_SETS, Rate, Mean)
    ):
        raise Unreadable(r"\in needs a number on its left, and an interval or a set on its right")
    return _is_in(item, members(collection))


def as_value(name: str, value: Any) -> Any:
    """What a check gives, as a number, a vector, a matrix, a set or the result of a simulation."""
    if type(value := arithmetic.taken(value)) in KINDS or isinstance(value, Rate | Mean | Set):
        return value
    if isinstance(value, np.ndarray) and not value.ndim:
        return as_value(name, value.item())
    if isinstance(value, list | tuple | range | np.ndarray):
        return linear.taken(name, value)
    advice = (
        "A function of a subscript and an argument takes both at once, as in lambda t, w: …"
        if callable(value)
        else "Only .holds() takes a range."
    )
    raise Unreadable(f"{name} must be a number or an array, not {value!r:.60}\n{advice}")


def _last_digit(node: Node) -> Fraction | None:
    r"""The place value of a printed number's last digit, as in `4.5 \times 10^{-6}` or `2\%`."""
    match node.operation, node.parts:
        case "number", _:
            return node.unit
        case "-", [Node("number", [0]), inner]:
            return _last_digit(inner)
        case "/", [Node("number") as inner, Node("number", [100], unit=None)]:
            return inner.unit and inner.unit / 100
        case "^", [Node("number", [10]), Node("number", [power])] if power.denominator == 1:
            return Fraction(10) ** int(power)
        case "^", [Node("number", [10]), Node("-", [Node("number", [0]), Node("number", [power])])]:
            return Fraction(10) ** -int(power) if power.denominator == 1 else None
        case "*" | "dot", [Node("number") as inner, Node("^") as power] if scale := _last_digit(
            power
        ):
            return inner.unit and inner.unit * scale
    return None
