"""Numbers that carry their rate of change, so that a derivative is as exact as a value."""

from dataclasses import dataclass
from typing import Any

from pacnotes.formulas.evaluating.numbers import rough
from pacnotes.formulas.evaluating.numbers.balls import ONE, ZERO
from pacnotes.formulas.reading.errors import Undefined


@dataclass(frozen=True, slots=True)
class Dual:
    """The `variable` is higher for each derivative that is taken inside another."""

    value: Any
    slope: Any
    variable: int


def innermost(numbers: Any) -> int | None:
    return max((each.variable for each in numbers if type(each) is Dual), default=None)


def value_of(number: Any, variable: int) -> Any:
    return number.value if type(number) is Dual and number.variable == variable else number


def slope_of(number: Any, variable: int) -> Any:
    return number.slope if type(number) is Dual and number.variable == variable else ZERO


def constant(number: Any) -> Any:
    while type(number) is Dual:
        number = number.value
    return number


def apply(operation: str, a: Any, b: Any = None) -> Any:
    if type(a) is not Dual and type(b) is not Dual:
        return rough.apply(operation, a, b)
    variable = max(each.variable for each in (a, b) if type(each) is Dual)
    x, y = value_of(a, variable), value_of(b, variable)
    result, slope = apply(operation, x, y), ZERO
    for position, (number, value) in enumerate([(a, x), (b, y)]):
        if number is not value:
            rate = _rate(operation, position, result, x, y)
            slope = apply("+", slope, apply("*", rate, number.slope))
    return Dual(result, slope, variable)


def _rate(operation: str, position: int, result: Any, x: Any, y: Any) -> Any:
    """The derivative of an operation in its argument at this position."""
    match operation, position:
        case ("+", _) | ("-", 0):
            return ONE
        case "-", 1:
            return -ONE
        case "*", _:
            return x if position else y
        case "/", 0:
            return apply("/", ONE, y)
        case "/", 1:
            return apply("/", apply("-", ZERO, result), y)
        case "^", 0:
            return ZERO if y == 0 else apply("*", y, apply("^", x, apply("-", y, ONE)))
        case "^", 1:
            return apply("*", result, apply("ln", x))
        case "exp", _:
            return result
        case "ln", _:
            return apply("/", ONE, x)
        case "sin", _:
            return apply("cos", x)
        case "cos", _:
            return apply("-", ZERO, apply("sin", x))
        case "tan", _:
            return apply("+", ONE, apply("*", result, result))
        case "arctan", _:
            return apply("/", ONE, apply("+", ONE, apply("*", x, x)))
        case "abs", _ if constant(x) != 0:
            return apply("/", x, result)
    raise Undefined(f"`{operation}` has no derivative here")
