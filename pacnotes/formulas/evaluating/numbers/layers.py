"""Keeps apart the terms of a sum that no number of digits could hold together, as in 1 + e⁻¹⁰⁰⁰⁰⁰⁰.

Only a careful attempt makes such numbers.
"""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any

from flint import acb, arb, fmpq

from pacnotes.formulas.evaluating.numbers import balls, precision
from pacnotes.formulas.evaluating.numbers.balls import ONE, ZERO

# Terms whose sizes differ by more bits than this are kept apart.
_APART = 2000
_MOST_LAYERS = 8
_Terms = tuple[Any, ...]


@dataclass(frozen=True)
class Layered:
    """A quotient of two sums, each with its largest term first."""

    above: _Terms
    below: _Terms = (ONE,)


def sign(number: Any) -> int:
    if type(number) is Layered:
        return balls.sign(number.above[0]) * balls.sign(number.below[0])
    return balls.sign(number)


def flattened(number: Any) -> Any:
    """As one fraction or ball, in which the smaller layers are lost."""
    if type(number) is not Layered:
        return number
    return balls.apply("/", reduce(_add, number.above), reduce(_add, number.below))


def apply(operation: str, *numbers: Any) -> Any:
    if not precision.attempt.is_careful:
        return balls.apply(operation, *numbers)
    kinds = set(map(type, numbers))
    if float in kinds or acb in kinds:
        return balls.apply(operation, *map(flattened, numbers))
    if operation in balls.FIELD and Layered not in kinds:
        a, b = map(balls.magnitude, numbers)
        if operation in {"*", "/"} or abs(a - b) <= _APART:
            return balls.apply(operation, *numbers)
    if operation in balls.FIELD:
        return _combined(operation, *map(_layered, numbers))
    first = numbers[0]
    if operation == "exp" and Layered not in kinds and balls.magnitude(first) < -_APART:
        precision.hides(-balls.magnitude(first))
        return Layered((ONE, arb(first).expm1()))
    if (
        operation == "^"
        and Layered not in kinds
        and first > 0
        and balls.magnitude(numbers[1]) < -_APART
    ):
        return apply("exp", apply("*", numbers[1], apply("ln", first)))
    if Layered not in kinds:
        return balls.apply(operation, *numbers)
    if operation == "abs":
        return apply("*", first, fmpq(sign(first)))
    if operation == "^" and any(numbers[1] == times for times in (2, 3, 4)):
        return apply("*", first, apply("^", first, numbers[1] - 1))
    if operation == "^" and numbers[1] == 1:
        return first
    if operation == "^" and sign(first) > 0:
        return apply("exp", apply("*", numbers[1], apply("ln", first)))
    if operation in {"exp", "ln"}:
        return _about_largest(operation, first)
    return balls.apply(operation, *map(flattened, numbers))


def _about_largest(operation: str, number: Layered) -> Any:
    largest = balls.apply("/", number.above[0], number.below[0])
    rest, there = flattened(apply("-", number, largest)), apply(operation, largest)
    if operation == "exp":
        return apply("*", there, apply("exp", rest))
    share = balls.apply("/", rest, largest)
    precision.hides(-balls.magnitude(share))
    return apply("+", there, arb(share).log1p()) if share != 0 else there


def _layered(number: Any) -> Layered:
    return number if type(number) is Layered else Layered((number,))


def _combined(operation: str, a: Layered, b: Layered) -> Any:
    if operation == "/":
        if b.above[0] == 0:
            return balls.apply("/", flattened(a), ZERO)
        operation, b = "*", Layered(b.below, b.above)
    if operation == "-":
        b = Layered(tuple(-term for term in b.above), b.below)
    if operation == "*":
        above = _merged(_products(a.above, b.above))
    else:
        above = _merged(_products(a.above, b.below) + _products(b.above, a.below))
    below = _merged(_products(a.below, b.below))
    if not above:
        return ZERO
    return (
        flattened(Layered(above, below)) if len(above) == len(below) == 1 else Layered(above, below)
    )


def _products(left: _Terms, right: _Terms) -> _Terms:
    if right == (ONE,):
        return left
    return tuple(balls.apply("*", a, b) for a in left for b in right)


def _add(a: Any, b: Any) -> Any:
    return balls.apply("+", a, b)


def _merged(terms: _Terms) -> _Terms:
    """Adds up the terms that are nearest in size, until the rest are few and far apart."""
    kept = list(terms)
    while True:
        kept = sorted(
            (term for term in kept if balls.sign(term)), key=balls.magnitude, reverse=True
        )
        gaps = [a - b for a, b in pairwise(map(balls.magnitude, kept))]
        if not gaps or (min(gaps) > _APART and len(kept) <= _MOST_LAYERS):
            return tuple(kept)
        nearest = gaps.index(min(gaps))
        kept[nearest : nearest + 2] = [_add(kept[nearest], kept[nearest + 1])]
