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


def apply(operation: str, a: Any, b: Any = None) -> Any:
    if not precision.attempt.is_careful:
        return balls.apply(operation, a, b)
    kinds = type(a), type(b)
    if float in kinds or acb in kinds:
        return balls.apply(operation, flattened(a), flattened(b))
    if Layered in kinds:
        return _of_layers(operation, a, b)
    if operation in {"+", "-"} and abs(balls.magnitude(a) - balls.magnitude(b)) > _APART:
        return _combined(operation, _layered(a), _layered(b))
    if operation == "exp" and balls.magnitude(a) < -_APART:
        precision.hides(-balls.magnitude(a))
        return Layered((ONE, arb(a).expm1()))
    if operation == "^" and a > 0 and balls.magnitude(b) < -_APART:
        return _power(a, b)
    return balls.apply(operation, a, b)


def _of_layers(operation: str, a: Any, b: Any) -> Any:
    if operation in balls.FIELD:
        return _combined(operation, _layered(a), _layered(b))
    if operation == "abs":
        return apply("*", a, fmpq(sign(a)))
    if operation == "^" and any(b == times for times in (1, 2, 3, 4)):
        return a if b == 1 else apply("*", a, apply("^", a, b - 1))
    if operation == "^" and sign(a) > 0:
        return _power(a, b)
    if operation in {"exp", "ln"}:
        return _about_largest(operation, a)
    return balls.apply(operation, flattened(a), flattened(b))


def _power(base: Any, exponent: Any) -> Any:
    return apply("exp", apply("*", exponent, apply("ln", base)))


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
