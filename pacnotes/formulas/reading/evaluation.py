"""The value of a formula, once its symbols have theirs."""

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from numbers import Integral, Rational, Real
from typing import Any, cast

import numpy as np

from pacnotes._exact import exact
from pacnotes.core.estimates import Mean, Rate
from pacnotes.formulas.reading import arithmetic, laws
from pacnotes.formulas.reading.arithmetic import Number, mp
from pacnotes.formulas.reading.bindings import (
    Defined,
    Derived,
    is_function,
    tree,
    unreserved,
)
from pacnotes.formulas.reading.errors import Unbound, Undecided, Undefined, Unreadable
from pacnotes.formulas.reading.reader import Node

RELATIONS = {"all", "logic", "chain"}
_MOST_TERMS = 100_000
# A computed float is this short by accident about once in ten million.
_MEANT_DIGITS = 9
_NUMBERS = (Fraction, mp.mpf)
# What a computation in floats may be off by.
_ROUGH = mp.mpf(10) ** -9
# A derivative is a difference over this step, and is off by about its square.
_STEP = Fraction(1, 10**15)
# For one prime and for two, each multiple of the step and the weight of the value there.
_DIFFERENCES = {1: [(-1, -0.5), (1, 0.5)], 2: [(-1, 1.0), (0, -2.0), (1, 1.0)]}
_SIGNS = {"=": {0}, r"\ne": {-1, 1}, "<": {-1}, ">": {1}, r"\le": {-1, 0}, r"\ge": {0, 1}}
_MIRRORED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}


class _Random(Unbound):
    """A symbol with a law was met. The nearest chance or mean around it takes it from there."""

    def __init__(self, name: str, law: Any) -> None:
        super().__init__(
            rf"{name} is random, so it has a value only inside \Pr[…] or \mathbb{{E}}[…]"
        )
        self.name, self.law = name, law


class Point:
    """Values for some symbols, at which formulas are evaluated."""

    def __init__(self, bound: Mapping[str, Any], outer: "Point | None" = None) -> None:
        self._bound: Mapping[str, Any] = {**outer._bound, **bound} if outer else bound
        self._root: Point = outer._root if outer else self
        self._known: dict[str, Any] = {}
        # The laws of the symbols that stand here for one of their outcomes.
        self._laws: dict[str, Any] = dict(outer._laws) if outer else {}
        self.tolerance = arithmetic.PRECISE
        # Whether a sum has lost a term that was too small beside another.
        self._absorbed = False

    def value(self, node: Node) -> Any:
        """A number, or the `Rate` or `Mean` of a simulation."""
        match node.operation, node.parts:
            case "number", [number]:
                return number
            case "infinity", _:
                return mp.inf
            case "symbol", _:
                return self._symbol(node)
            case "call", [name, arguments]:
                return self._call(self._bound[name], [self.value(each) for each in arguments])
            case "set", [name, whole, condition]:
                if not isinstance(members := self.value(whole), Set):
                    raise Unreadable(f"{whole.typed} must be bound to a set")
                return frozenset(x for x in members if Point({name: x}, self).is_true(condition))
            case "sum" | "prod", [index, _, term]:
                total = Fraction(node.operation == "prod")
                for step in self._steps(node):
                    part = Point({index: step}, self).number(term)
                    total = arithmetic.apply("*" if node.operation == "prod" else "+", total, part)
                return total
            case "+" | "-", [a, b]:
                return self._sum(node.operation, self.number(a), self.number(b))
            case "indicator", [event]:
                return Fraction(self.is_true(event))
            case "chance" | "mean", _:
                # In the mean of `X - \mathbb{E}[X]`, the inner one is over the whole law again.
                return (Point(self._laws, self) if self._laws else self)._average(node)
            case operation, _ if operation in RELATIONS:
                raise Unreadable("a relation has no value; take one of its sides")
        return arithmetic.apply(node.operation, *map(self.number, node.parts))

    def _sum(self, sign: str, a: Number, b: Number) -> Number:
        total = arithmetic.apply(sign, a, b)
        if type(total) is Fraction or arithmetic.are_alike_in_size(a, b, total):
            return total
        # What cancels leaves only rounding, which is finer than what a comparison forgives.
        rounding = self._root.tolerance / 1000
        small, large = sorted([a, b], key=lambda each: abs(arithmetic.inexact(each)))
        self._root._absorbed |= arithmetic.is_negligible(small, large, self._root.tolerance)
        return Fraction(0) if arithmetic.is_negligible(total, large, rounding) else total

    def number(self, node: Node) -> Number:
        if type(value := self.value(node)) in _NUMBERS:
            return value
        if isinstance(value, Rate | Mean):
            raise Unreadable(f"{node.typed} is simulated, so it must stand alone on its side")
        if isinstance(value, Set):
            raise Unreadable("a set is not a number")
        return value

    def is_true(self, node: Node) -> bool:
        return next(self.false_links(node), None) is None

    def false_links(self, node: Node) -> Iterator[tuple[int, Any, Any]]:
        """The position of each link that fails, with the values on either side of it."""
        if node.operation not in RELATIONS:
            self.value(node)
            raise Unreadable("this is not a relation, so it is neither true nor false")
        parts, signs = node.parts
        if node.operation == "all":
            yield from ((n, False, None) for n, part in enumerate(parts) if not self.is_true(part))
            return
        values = map(self.is_true if node.operation == "logic" else self.value, parts)
        for step, (sign, (a, b)) in enumerate(zip(signs, pairwise(values), strict=True)):
            if not self._related(a, sign, b, parts[step : step + 2]):
                yield step, a, b

    def _related(self, a: Any, sign: str, b: Any, sides: tuple[Node, ...]) -> bool:
        if sign in {r"\iff", r"\implies"}:
            return bool(a == b or (b and sign == r"\implies"))
        if type(a) in _NUMBERS and type(b) in _NUMBERS and sign in _SIGNS:
            order = arithmetic.compare(a, b, self._root.tolerance)
            if not order and 0 not in _SIGNS[sign] and self._root._absorbed:
                raise Undecided("the two sides are too close to be told apart")
            return order in _SIGNS[sign]
        if isinstance(a, Set) or isinstance(b, Set):
            if sign != "=":
                raise Unreadable("sets can be compared only by =")
            return bool(a == b)
        if sign == r"\approx":
            units = [unit for side in sides if (unit := _last_digit(side))]
            if not units:
                raise Unreadable(r"\approx is tested only against a printed number")
            gap = arithmetic.apply("abs", arithmetic.apply("-", a, b))
            return arithmetic.compare(gap, max(units) / 2) <= 0
        if isinstance(b, Rate | Mean) and not isinstance(a, Rate | Mean):
            return self._related(b, _MIRRORED.get(sign, sign), a, sides)
        return laws.compatible(a, _SIGNS[sign], b)

    def _symbol(self, node: Node) -> Any:
        name, base, subscript = node.parts
        if name in self._bound:
            if type(value := self._named(name)) in _NUMBERS:
                return value
            if laws.is_law(value):
                raise _Random(name, value)
            if is_function(value) or isinstance(value, Defined):
                raise Unreadable(f"{name} is bound to a function, but is printed with no argument")
            return _as_number(name, value)
        if subscript and (
            is_function(function := self._bound.get(base)) or isinstance(function, Defined)
        ):
            return self._call(function, [self.number(tree(subscript, self._bound))])
        if name in arithmetic.CONSTANTS:
            return arithmetic.CONSTANTS[name]
        how = (
            f"{name}=…"
            if name.isidentifier() and "(" not in node.typed
            else f'{{r"{node.typed}": …}}'
        )
        raise Unbound(f"{node.typed} has no value\nGive it one, as in {how}.")

    def _named(self, name: str) -> Any:
        if name not in self._known:
            value = self._bound[name]
            if isinstance(value, Defined) and not value.parameters:
                value = self.value(value.body)
            elif isinstance(value, Derived):
                given = {each: self._argument(unreserved(each)) for each in value.parameters}
                value = value.function(**given)
            self._known[name] = self._taken(value)
        return self._known[name]

    def _argument(self, name: str) -> Any:
        if name not in self._bound:
            raise Unbound(f"{name} has no value, and a term's function asks for it")
        return arithmetic.plain(self._named(name))

    def _call(self, function: Any, arguments: list[Number]) -> Any:
        if not isinstance(function, Defined):
            return _as_number(
                "a function's result", self._taken(function(*map(arithmetic.plain, arguments)))
            )
        if len(arguments) != len(function.parameters):
            raise Unreadable(
                f"a function of {', '.join(function.parameters)} has {len(arguments)} arguments"
            )
        if function.primes:
            return self._derivative(function, *arguments)
        return Point(dict(zip(function.parameters, arguments, strict=True)), self).value(
            function.body
        )

    def _derivative(self, function: Defined, x: Number) -> Number:
        def over(step: Fraction) -> Number:
            total = mp.zero
            for steps, weight in _DIFFERENCES[function.primes]:
                nearby = {function.parameters[0]: arithmetic.apply("+", x, steps * step)}
                # With no outer point, since its tolerance might forgive the whole difference.
                value = Point({**self._bound, **nearby}).number(function.body)
                total += arithmetic.inexact(value) * weight
            return total / arithmetic.inexact(step) ** function.primes

        self._root.tolerance = _ROUGH
        estimate = over(_STEP)
        # What is tiny, and changes with the step, is only the error of the method.
        is_error = abs(estimate) < _ROUGH**2 and arithmetic.compare(
            estimate, over(2 * _STEP), _ROUGH
        )
        return Fraction(0) if is_error else estimate

    def _taken(self, value: Any) -> Any:
        """A number from the check. A short decimal is meant exactly, and a long one is rounded."""
        if type(value) in _NUMBERS:
            return value
        if isinstance(value, int | np.bool_ | Integral):
            return Fraction(int(value))
        if isinstance(value, Rational | Decimal):
            return Fraction(value)
        if not isinstance(value, Real):
            return value
        if math.isnan(value):
            raise Undefined("a term is not a number")
        if type(number := _meant(cast(float, value))) is not Fraction:
            self._root.tolerance = _ROUGH
        return number

    def _steps(self, node: Node) -> Iterable[Any]:
        _, limits, _ = node.parts
        if limits is None:
            if node.typed not in self._bound:
                raise Unbound(
                    f'{node.typed} has no limits\nGive them, as in {{r"{node.typed}": range(5)}}.'
                )
            return list(self._named(node.typed))
        first, last = (arithmetic.whole(self.number(limit)) for limit in limits)
        if first is None or last is None:
            raise Undefined("the limits of a sum must be whole numbers")
        if last - first > _MOST_TERMS:
            raise Unreadable(f"a sum may have at most {_MOST_TERMS:,} terms; narrow the range")
        return range(first, last + 1)

    def _average(self, node: Node) -> Any:
        """A chance or a mean, over the law of the random symbol in it."""
        (inside,) = node.parts
        is_chance = node.operation == "chance"
        outcome = Node("indicator", (inside,)) if is_chance else inside
        try:
            return self.number(outcome)
        except _Random as random:
            name, law = random.name, random.law
        except Unreadable as error:
            advice = (
                f'Bind the whole term, as in {{r"{node.typed}": …}}, or give its variable a law.'
            )
            raise Unbound(
                f"{node.typed} has no value: {str(error).splitlines()[0]}\n{advice}"
            ) from None

        def is_variable(part: Node) -> bool:
            return part.operation == "symbol" and part.parts[0] == name

        def at(value: Any) -> Number:
            # Two random symbols are not taken to be independent.
            point = Point({name: value}, self)
            point._laws[name] = law
            return point.number(outcome)

        if not isinstance(law, Mapping):
            self._root.tolerance = _ROUGH
            if is_variable(inside):
                return self._taken(laws.mean(law))
            sides, signs = inside.parts if inside.operation == "chain" else ([], [])
            if len(sides) == 2 and is_variable(sides[0]) and signs[0] in _SIGNS:
                level = self.number(sides[1])
                return self._taken(laws.chance(law, _SIGNS[signs[0]], level))
            if laws.is_simulated(law):
                return laws.measured([float(at(value)) for value in law.errors], is_chance)
        total: Number = Fraction(0)
        for value, weight in laws.listed(law):
            outcome_here, chance = at(value), self._taken(weight)
            if outcome_here:
                total = arithmetic.apply("+", total, arithmetic.apply("*", outcome_here, chance))
        return total


@lru_cache(maxsize=4096, typed=True)
def _meant(value: float) -> Number:
    if math.isfinite(value):
        meant = exact(value)
        is_decimal = pow(10, meant.denominator.bit_length(), meant.denominator) == 0
        parts = [abs(meant.numerator), *[meant.denominator] * (not is_decimal)]
        if sum(len(str(part).rstrip("0")) for part in parts) <= _MEANT_DIGITS:
            return meant
    return mp.mpf(float(value))


def _as_number(name: str, value: object) -> object:
    if not isinstance(value, Fraction | mp.mpf | Rate | Mean | Set):
        raise TypeError(f"{name} must be a number, not {value!r:.60}; only .holds() takes a range")
    return value


def _last_digit(node: Node) -> Fraction | None:
    r"""The place value of a printed number's last digit, as in `4.5 \times 10^{-6}` or `2\%`."""
    match node.operation, node.parts:
        case "number", _:
            return node.unit
        case "-", [Node("number", [0]), inner]:
            return _last_digit(inner)
        case "/", [Node("number") as inner, Node("number", [100], unit=None)]:
            return inner.unit and inner.unit / 100
        case "^", [Node("number", [10]), exponent] if _last_digit(exponent):
            return Fraction(Point({}).number(node))
        case "*", [Node("number") as inner, Node("^") as power] if scale := _last_digit(power):
            return inner.unit and inner.unit * scale
    return None
