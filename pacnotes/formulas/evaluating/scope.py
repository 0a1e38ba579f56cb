"""Evaluates a tree in one attempt, with the digits that the attempt has."""

import math
from collections.abc import Callable, Mapping, Sequence, Set
from numbers import Real
from typing import Any

import numpy as np
from flint import fmpq

from pacnotes.core.estimates import Mean, Rate
from pacnotes.formulas.evaluating import arithmetic, averages, binders, calculus, linear
from pacnotes.formulas.evaluating.arithmetic import KINDS, Number
from pacnotes.formulas.evaluating.bindings import (
    Defined,
    Derived,
    arity,
    first_terms,
    names_in,
    needs,
    tree,
    unreserved,
)
from pacnotes.formulas.evaluating.laws import is_law
from pacnotes.formulas.evaluating.numbers.balls import FIELD, HALF
from pacnotes.formulas.evaluating.relations import Listed, Span, are_related, as_value
from pacnotes.formulas.reading import symbols
from pacnotes.formulas.reading.errors import Ambiguous, Misbound, Unbound, Undefined, Unreadable
from pacnotes.formulas.reading.nodes import OVER_AN_INDEX, Node
from pacnotes.formulas.reading.tokens import Tokens

RELATIONS = {"all", "any", "logic", "chain"}
_LONGEST_RECURRENCE = 100_000
# It is slow to ask for an abstract class.
_REAL = (int, float, Real)


class _Shared:
    """What the scopes of one attempt have in common."""

    def __init__(self, outermost: Mapping[str, Any], results: dict[Any, Any]) -> None:
        self.outermost = outermost
        # What the check's functions gave. They may be slow or random, so no attempt asks again.
        self.results = results
        # The check's arrays, by their identity, each with what it was made from.
        self.arrays: dict[int, tuple[Any, Any]] = {}
        self.sequences: dict[Any, dict[int, Any]] = {}
        self.subscripts: dict[Any, list[Node]] = {}


class Scope:
    """The values of the symbols, with those that a sum or a function has set."""

    def __init__(self, bound: Mapping[str, Any], shared: _Shared | None = None) -> None:
        self.bound, self._shared = bound, shared or _Shared(bound, {})
        self._known: dict[str, Any] = {}
        self._sides: dict[object, Any] = {}
        # The laws of the symbols that stand here for one of their outcomes.
        self.laws: Mapping[str, Any] = {}

    def afresh(self) -> "Scope":
        return Scope(self.bound, _Shared(self.bound, self._shared.results))

    def within(self, local: Mapping[str, Any]) -> "Scope":
        scope = Scope({**self.bound, **local}, self._shared)
        scope.laws = self.laws
        return scope

    def value(self, node: Node) -> Any:
        operation = node.operation
        if operation == "symbol":
            value = self.bound.get(node.parts[0])
            return value if type(value) is fmpq else self.symbol(node)
        if operation == "number":
            return node.constant
        if operation in FIELD:
            left, right = node.parts
            a, b = self.value(left), self.value(right)
            if type(a) in KINDS and type(b) in KINDS:
                return arithmetic.apply(operation, a, b)
            return linear.apply(operation, _operand(left, a), _operand(right, b))
        if special := _SPECIAL.get(operation):
            return special(self, node)
        first = self.operand(node.parts[0])
        second = self.operand(node.parts[1]) if len(node.parts) > 1 else None
        return linear.apply(operation, first, second)

    def operand(self, node: Node) -> Any:
        """A number, a vector or a matrix."""
        value = self.value(node)
        return value if type(value) in KINDS else _operand(node, value)

    def number(self, node: Node) -> Number:
        if type(value := self.operand(node)) not in KINDS:
            raise linear.mismatch("take a number for", value, advice="Use its norm, or one entry.")
        return value

    def is_true(self, node: Node) -> bool:
        if node.operation not in RELATIONS:
            self.value(node)
            raise Unreadable("this is not a relation, so it is neither true nor false")
        parts, signs = node.parts
        if node.operation in {"all", "any"}:
            return (all if node.operation == "all" else any)(map(self.is_true, parts))
        return all(self.link(node, step)[0] for step in range(len(signs)))

    def link(self, node: Node, step: int) -> tuple[bool, Any, Any]:
        """Whether this link of a chain is true, and the values on either side of it."""
        sides = node.parts[0][step : step + 2]
        value = self.is_true if node.operation == "logic" else self.side
        a, b = value(sides[0]), value(sides[1])
        return are_related(a, node.parts[1][step], b, sides), a, b

    def side(self, node: Node) -> Any:
        """Its value, which is kept, since most sides are in two links."""
        if node.identity not in self._sides:
            self._sides[node.identity] = self.value(node)
        return self._sides[node.identity]

    def symbol(self, node: Node) -> Any:
        name, base, subscript = node.parts
        if name in self.bound:
            if type(value := self.named(name)) in KINDS:
                return value
            if is_law(value):
                raise averages.Random(name, value)
            if arity(value) is not None:
                raise Unreadable(f"{name} is bound to a function, but is printed with no argument")
            return self._taken(name, value)
        if subscript and base in self.bound:
            whole = self.named(base)
            if arity(whole) is not None:
                return self.call(base, self.indices(subscript, arity(whole) or 0))
            if isinstance(whole, Sequence | np.ndarray) and not isinstance(whole, str):
                array = self._taken(base, whole)
                return _entry(base, array, self._positions(node, array))
        if name in arithmetic.CONSTANTS:
            return arithmetic.CONSTANTS[name]()
        if name in {"E_bb", "P_bb"}:
            raise Unbound(f"{node.typed} has no brackets\nPrint them, as in {node.typed}[X].")
        is_keyword = name.isidentifier() and "(" not in node.typed
        how = f"{name}=…" if is_keyword else f'{{r"{node.typed}": …}}'
        if "(" in node.typed and base:
            how += f", or give a function as {base}=…"
        elif subscript and base not in self.bound:
            how += f", or give a list or a function of the subscript as {base}=…"
        raise Unbound(f"{node.typed} has no value\nGive it one, as in {how}.")

    def indices(self, subscript: Tokens, wanted: int) -> list[Number]:
        key = subscript, wanted
        if key not in self._shared.subscripts:
            parts = symbols.indices(subscript, wanted)
            self._shared.subscripts[key] = [tree(each, names_in(self.bound)) for each in parts]
        return [self.value(each) for each in self._shared.subscripts[key]]

    def _positions(self, node: Node, array: Any) -> list[Number]:
        subscript = node.parts[2]
        found = self.indices(subscript, array.ndim)
        first = subscript[0]
        if len(found) == 2 and len(subscript) < 3 and first.kind == "number":
            # `w_{12}` may be the twelfth of many vectors, and `w_{2t}` every second one.
            may_be_one = first.number <= len(array) if len(subscript) == 1 else first.number > 1
            if may_be_one:
                raise Ambiguous(
                    f"{node.typed} can be read in two ways: it may have one index or two; "
                    f"print a comma, or bind {node.parts[1]} to a function of the subscript"
                )
        return found

    def named(self, name: str) -> Any:
        if (value := self._known.get(name)) is None:
            value = self.bound[name]
            if type(value) is Defined and not value.parameters:
                value = self.value(value.body)
            elif type(value) is Derived:
                value = self._derived(name, value)
            value = self._known[name] = arithmetic.taken(value)
        return value

    def _taken(self, name: str, value: Any) -> Any:
        if (identity := id(value)) not in self._shared.arrays:
            self._shared.arrays[identity] = value, as_value(name, value)
        return self._shared.arrays[identity][1]

    def _derived(self, name: str, term: Derived) -> Any:
        parameters = term.parameters
        if missing := [each for each in parameters if unreserved(each) not in self.bound]:
            raise Unbound(f"{missing[0]} has no value, and a term's function asks for it")

        def function(*values: Any) -> Any:
            return term.function(**dict(zip(parameters, values, strict=True)))

        arguments = [self.named(unreserved(each)) for each in parameters]
        return self._python(name, term.function, function, arguments)

    def call(self, name: str, arguments: Sequence[Any]) -> Any:
        if name not in self.bound:
            fixed, lower = arguments[:-1], name.removesuffix("_prime")
            if lower == name:
                raise Unbound(f"{name} has no value\nGive it a function, as in {name}=….")
            return calculus.derivative(lambda x: self.call(lower, [*fixed, x]), arguments[-1])
        function = self.bound[name]
        if isinstance(function, list | tuple):
            function, arguments = linear.entry(name, function, arguments[0]), arguments[1:]
        if not isinstance(function, Defined):
            if not callable(function):
                raise Unreadable(f"{name} is both a function and an index or a parameter")
            result = self._python(name, function, function, arguments)
            return self._taken(f"the result of {name}", result)
        if len(arguments) != len(function.parameters):
            raise Unreadable(
                f"a function of {', '.join(function.parameters)} has {len(arguments)} arguments"
            )
        if function.step is not None:
            return self._term_of(name, function, arguments[0])
        local = dict(zip(function.parameters, arguments, strict=True))
        return self.within(local).value(function.body)

    def _python(self, name: str, key: Any, function: Any, arguments: Sequence[Any]) -> Any:
        def ask(*values: Any) -> Any:
            given = [arithmetic.plain(each) for each in values]
            asked = id(key), *map(_identity, given)
            if asked not in self._shared.results:
                self._shared.results[asked] = _called(name, function, given), given
            result = self._shared.results[asked][0]
            return as_value(name, result) if is_varying else result

        if is_varying := calculus.variable_of(arguments) is not None:
            return calculus.through(ask, arguments)
        return ask(*arguments)

    def _term_of(self, name: str, recurrence: Defined, index: Number) -> Any:
        (parameter,), starts = recurrence.parameters, first_terms(name, self.bound)
        last = arithmetic.whole(index)
        if last is None or not min(starts.values()) <= last <= _LONGEST_RECURRENCE:
            raise Undefined(f"the sequence {name} has no term {arithmetic.shown(index)}")
        # The terms are shared by the scopes that agree on all that they depend on.
        outermost = self._shared.outermost
        moved = {each for each, its in self.bound.items() if outermost.get(each) is not its}
        if moved := moved - {parameter}:
            moved &= needs([recurrence.body], self.bound)
        key = name, *(str(self.bound[each]) for each in sorted(moved))
        if key not in self._shared.sequences:
            first = {n: self._taken(each, self.named(each)) for each, n in starts.items()}
            self._shared.sequences[key] = first
        terms = self._shared.sequences[key]
        for n in range(min(terms), last + 1) if last not in terms else ():
            if n not in terms:
                inner = self.within({parameter: n - (recurrence.step or 0)})
                terms[n] = inner.operand(recurrence.body)
        return terms[last]


def _identity(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    return value if isinstance(value, _REAL) else ("the object at", id(value))


def _called(name: str, function: Any, arguments: Sequence[Any]) -> Any:
    try:
        return function(*arguments)
    except (Undefined, Unreadable):
        raise
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError) as error:
        at = ", ".join(f"{each!s:.40}" for each in arguments)
        problem = f"the function for {name} fails at ({at}) with {type(error).__name__}: {error}"
        if isinstance(error, ArithmeticError) or "math domain" in str(error):
            raise Undefined(problem) from error
        raise Misbound(
            f"{problem}\nIt is given the printed subscripts and then the arguments, as ints, "
            f"Fractions, floats or arrays. {linear.AS_VECTOR}"
        ) from error


def _operand(node: Node, value: Any) -> Any:
    if type(value) in KINDS or isinstance(value, np.ndarray):
        return value
    if isinstance(value, Rate | Mean):
        raise Unreadable(f"{node.typed} is simulated, so it must stand alone on its side")
    raise Unreadable("a set is not a number")


def _entry(name: str, array: Any, positions: Sequence[Number]) -> Any:
    for position in positions:
        if not isinstance(array, np.ndarray):
            raise linear.mismatch(f"take an entry of {name}, which has too many indices for", array)
        array = linear.entry(name, array, position)
    return array


def _raised_to_t(scope: Scope, node: Node) -> Any:
    """T transposes a vector or a matrix, and is a power of a number."""
    base = scope.operand(node.parts[0])
    if not isinstance(base, np.ndarray):
        return linear.apply("^", base, scope.operand(node.parts[1]))
    if "T" in scope.bound and base.ndim == 2 and len(base) == len(base.T):
        raise Ambiguous(r"^T can be read in two ways: print ^\top, or ^{1 \cdot T} for a power")
    return linear.apply("transpose", base)


def _power(scope: Scope, node: Node) -> Any:
    base, exponent = node.parts
    if base.operation == "symbol" and base.parts[0] == "e" and "e" not in scope.bound:
        return linear.apply("exp", scope.operand(exponent))
    if base.operation == "norm" and (len(base.parts) == 1 or base.parts[1].parts == (2,)):
        # With no root taken, a square is exact, and has a gradient at zero.
        square = linear.squared_norm(scope.operand(base.parts[0]))
        return arithmetic.apply("^", square, arithmetic.apply("*", scope.number(exponent), HALF))
    return linear.apply("^", scope.operand(base), scope.operand(exponent))


def _ends(scope: Scope, node: Node) -> tuple[Number, Number]:
    return scope.number(node.parts[0]), scope.number(node.parts[1])


def _absolute(scope: Scope, node: Node) -> Any:
    if isinstance(value := scope.value(node.parts[0]), Set):
        return fmpq(len(value))
    return linear.apply("abs", _operand(node.parts[0], value))


def _call(scope: Scope, node: Node) -> Any:
    name, arguments, indices = node.parts
    return scope.call(name, [scope.value(each) for each in (*indices, *arguments)])


def _operands(scope: Scope, node: Node) -> list[Any]:
    return [scope.operand(each) for each in node.parts]


def _refuse_relation(*_: object) -> None:
    raise Unreadable("a relation has no value; take one of its sides")


def _listed(scope: Scope, node: Node) -> Any:
    members = _operands(scope, node)
    if all(type(each) is fmpq for each in members):
        return frozenset(map(arithmetic.plain, members))
    # A Python set could hold neither a vector nor all the digits of a ball.
    return Listed(members)


def _cases(scope: Scope, node: Node) -> Any:
    met = [value for value, condition in node.parts if condition and scope.value(condition) == 1]
    met = met or [value for value, condition in node.parts if not condition]
    if not met:
        raise Undefined("none of the cases applies")
    first, *others = map(scope.operand, met)
    if not all(linear.are_equal(first, other) for other in others):
        raise Undefined("two of the cases apply, and give different values")
    return first


_SPECIAL: dict[str, Callable[[Scope, Node], Any]] = {
    "infinity": lambda *_: math.inf,
    "call": _call,
    "abs": _absolute,
    "^": _power,
    "^T": _raised_to_t,
    "entry": lambda scope, node: _entry(
        "it", scope.operand(node.parts[0]), [scope.number(each) for each in node.parts[1]]
    ),
    "interval": lambda scope, node: Span(*_ends(scope, node), node.parts[2]),
    "range": lambda scope, node: Span(*_ends(scope, node), is_whole=True),
    "vector": lambda scope, node: linear.stacked(_operands(scope, node)),
    "matrix": lambda scope, node: linear.reduced(linear.stacked(_operands(scope, node))),
    "max": lambda scope, node: linear.extreme("max", _operands(scope, node)),
    "min": lambda scope, node: linear.extreme("min", _operands(scope, node)),
    "listed": _listed,
    "cases": _cases,
    "indicator": lambda scope, node: fmpq(int(scope.is_true(node.parts[0]))),
    "chance": averages.average,
    "mean": averages.average,
    "set": binders.subset,
    "integral": binders.integral,
    "derivative": binders.derivative,
    "gradient": binders.gradient,
    **dict.fromkeys(OVER_AN_INDEX, binders.over_an_index),
    **dict.fromkeys(RELATIONS, _refuse_relation),
}
