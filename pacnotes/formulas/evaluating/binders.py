"""Evaluates what has a variable of its own: sums, maxima, sets, integrals and derivatives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from pacnotes.formulas.evaluating import arithmetic, calculus, linear, relations
from pacnotes.formulas.evaluating.bindings import Defined, Derived, arity, needs
from pacnotes.formulas.evaluating.numbers.balls import ONE, ZERO
from pacnotes.formulas.evaluating.relations import Span
from pacnotes.formulas.reading import nodes
from pacnotes.formulas.reading.errors import Ambiguous, Unbound, Undefined, Unreadable
from pacnotes.formulas.reading.nodes import Node

if TYPE_CHECKING:
    from pacnotes.formulas.evaluating.scope import Scope

_COMBINED_BY = {"sum": "+", "prod": "*", "greatest": "max", "least": "min"}
_OF_NO_TERMS = {"sum": ZERO, "prod": ONE}
_NOT_SMOOTH = {"indicator", "floor", "ceil", "abs", "max", "min", *nodes.OVER_AN_INDEX}


def over_an_index(scope: "Scope", node: Node) -> Any:
    index, over, inside = node.parts

    def term(step: Any) -> Any:
        return scope.within({index: step}).operand(inside)

    if over is None or over.operation in {"where", "up to"}:
        steps = _unprinted_steps(scope, node, term)
    else:
        span = scope.value(over)
        if node.operation == "sum" and isinstance(span, Span) and _is_endless(span):
            return _series(scope, node, span, term)
        steps = relations.members(span)
    terms = map(term, steps)
    if (first := next(terms, _OF_NO_TERMS.get(node.operation))) is None:
        raise Undefined(f"{node.typed} is over nothing")
    return reduce(partial(linear.apply, _COMBINED_BY[node.operation]), terms, first)


def _is_endless(span: Span) -> bool:
    return span.is_whole and type(span.high) is float and span.high > 0


def _series(scope: "Scope", node: Node, span: Span, term: calculus.Function) -> Any:
    index, _, inside = node.parts
    if (first := arithmetic.whole(span.low)) is None:
        raise Unreadable("a series must start at a whole number\nBind the whole term.")
    parts = list(_written_out(scope, inside))
    _refuse_python(scope, parts, index)
    is_smooth = not any(
        part.operation in _NOT_SMOOTH and _depends(scope, part, index) for part in parts
    )
    return calculus.series(term, first, is_smooth=is_smooth)


def _written_out(scope: "Scope", node: Node) -> Iterator[Node]:
    """Its parts, and those of the definitions that it uses."""
    yield from nodes.walk(node)
    for name in needs([node], scope.bound):
        if isinstance(defined := scope.bound[name], Defined):
            yield from nodes.walk(defined.body)


def _depends(scope: "Scope", part: Node, index: str) -> bool:
    """Whether it may change with the index, or with the parameter of a function."""
    defined = [each for each in scope.bound.values() if isinstance(each, Defined)]
    moving = {index, *(name for each in defined for name in each.parameters)}
    return bool(moving & needs([part], {**scope.bound, **dict.fromkeys(moving)}))


def _refuse_python(scope: "Scope", parts: Sequence[Node], index: str) -> None:
    """What a Python function does between or beyond the values that are tried cannot be known."""
    for part in parts:
        if part.operation not in {"symbol", "call"}:
            continue
        name = part.parts[0] if part.parts[0] in scope.bound else part.parts[1]
        value = scope.bound.get(name) if isinstance(name, str) else None
        if (callable(value) or isinstance(value, Derived)) and _depends(scope, part, index):
            raise Unreadable(
                f"{part.typed} is a Python function, which a series or an integral cannot hold\n"
                f'Give its formula, as in given=r"{part.typed} = …", or bind the whole term.'
            )


def _unprinted_steps(scope: "Scope", node: Node, term: Callable[[Any], Any]) -> Sequence[Any]:
    """The values of an index whose limits come from the check, or from what it indexes."""
    index, over, inside = node.parts
    give = f'as in {{r"{node.typed}": range(5)}}'
    if node.typed in scope.bound:
        steps = scope.named(node.typed)
        if not isinstance(steps, Iterable) or isinstance(steps, str):
            raise Unreadable(f"{node.typed} must be bound to the values of its index, {give}")
    elif over and over.operation == "up to":
        last = arithmetic.apply("floor", scope.number(over.parts[0]))
        if not _starts_at_one(node, term):
            raise Ambiguous(
                f"{node.typed} can be read in two ways: it may start at 0 or at 1; "
                f"print its lower limit, or give the values of its index, {give}"
            )
        return relations.members(Span(ONE, last, is_whole=True))
    elif len(lengths := _lengths(scope, inside, index)) == 1:
        steps = range(1, lengths.pop() + 1)
    else:
        raise Unbound(f"{node.typed} has no limits\nGive them, {give}.")
    if over is None:
        return list(steps)
    sign = over.parts[0] if over.operation == "where" else r"\le"
    level = scope.value(over.parts[-1])
    return [n for n in steps if relations.are_related(arithmetic.taken(n), sign, level, ())]


def _starts_at_one(node: Node, term: Callable[[Any], Any]) -> bool:
    """It does if a term for 0 would have no value, or make no difference."""
    try:
        first = term(0)
    except Undefined:
        return True
    return node.operation in _OF_NO_TERMS and linear.are_equal(first, _OF_NO_TERMS[node.operation])


def _lengths(scope: "Scope", inside: Node, index: str) -> set[int]:
    """Of the arrays that have just this index as their subscript."""
    symbols = [part.parts for part in nodes.walk(inside) if part.operation == "symbol"]
    arrays = [
        scope.named(base)
        for name, base, _ in symbols
        if name == f"{base}_{index}" and base in scope.bound and name not in scope.bound
    ]
    return {len(each) for each in arrays if isinstance(each, list | tuple | np.ndarray)}


def subset(scope: "Scope", node: Node) -> frozenset[Any]:
    name, whole, condition = node.parts
    if isinstance(collection := scope.value(whole), np.ndarray) and collection.ndim > 1:
        raise Unreadable(f"{whole.typed} must be bound to a set")
    kept = (x for x in relations.members(collection) if scope.within({name: x}).is_true(condition))
    return frozenset(map(arithmetic.plain, kept))


def integral(scope: "Scope", node: Node) -> Any:
    variable, limits, inside = node.parts
    _refuse_python(scope, list(_written_out(scope, inside)), variable)
    low, high = map(scope.number, limits.parts)
    return calculus.integral(lambda x: scope.within({variable: x}).operand(inside), low, high)


def derivative(scope: "Scope", node: Node) -> Any:
    variable, inside = node.parts
    name, base, subscript = variable.parts
    point = scope.operand(variable)
    if inside.operation == "symbol" and inside.parts[0] != name:
        inside = _with_arguments(scope, inside, base if name not in scope.bound else name)
    if name in scope.bound or not subscript or arity(scope.bound[base]) is not None:
        return calculus.derivative(lambda x: scope.within({name: x}).operand(inside), point)
    # It is in one entry of a vector.
    whole = scope.operand(nodes.symbol(base))
    place = tuple((arithmetic.whole(n) or 0) - 1 for n in scope.indices(subscript, whole.ndim))

    def moved(x: Any) -> Any:
        changed = whole.copy()
        changed[place] = x
        return scope.within({base: changed}).operand(inside)

    return calculus.derivative(moved, point)


def _with_arguments(scope: "Scope", symbol: Node, variable: str) -> Node:
    r"""The `f` of `\frac{df}{dx}` is taken at the symbols that it is a function of."""
    name = symbol.parts[0]
    value = scope.bound.get(name)
    if arity(value) is not None:
        names = value.parameters if isinstance(value, Defined) else Derived(value).parameters  # type: ignore[arg-type]
        arguments = names if variable in names else [variable]
        return Node("call", (name, tuple(map(nodes.symbol, arguments)), ()), symbol.typed)
    if name in scope.bound and variable not in needs([symbol], scope.bound):
        raise Unreadable(
            f"{symbol.typed} is differentiated, but is not a function of {variable}\n"
            f'Give its formula, as in given=r"{symbol.typed} = …", or bind the whole derivative.'
        )
    return symbol


def gradient(scope: "Scope", node: Node) -> Any:
    """A function of several numbers is taken as one of a vector."""
    call, order = node.parts
    name, arguments, indices = call.parts
    fixed, values = [*map(scope.value, indices)], [*map(scope.operand, arguments)]
    are_numbers = not any(isinstance(each, np.ndarray) for each in values)
    if len(values) > 1 and not are_numbers:
        raise Ambiguous(
            rf"{node.typed} can be read in two ways: say in which argument, as in \nabla_w"
        )

    def function(x: Any) -> Any:
        return scope.call(name, [*fixed, *(x if len(values) > 1 else [x])])

    differentiated: calculus.Function = function
    for _ in range(order):
        differentiated = partial(calculus.derivative, differentiated)
    return differentiated(linear.stacked(values) if len(values) > 1 else values[0])
