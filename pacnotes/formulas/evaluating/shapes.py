"""Tells the arrays that a formula uses whole from the lists of values that a check wants tried.

An array is whole if it has a subscript, has rows, is summed over, stands under a norm, a transpose
or a gradient, is dotted with another, or is added to or equated with such an array. So are
NumPy arrays in an equation that gives one of them by the others.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from pacnotes.formulas.evaluating.bindings import (
    Defined,
    Derived,
    arity,
    first_terms,
    is_range,
    needs,
)
from pacnotes.formulas.reading.nodes import OVER_AN_INDEX, Node, symbol, walk
from pacnotes.formulas.reading.symbols import indices

_TAKES_VECTORS = {"norm": 1, "frobenius": 1, "inner": 2, "transpose": 1, "det": 1, "trace": 1}
_TAKES_VECTORS |= {"entry": 1}
_PRODUCTS = {"*", "dot"}
_LISTS = (list, tuple, np.ndarray)


def vectors(nodes: Sequence[Node], bound: Mapping[str, Any]) -> set[str]:
    """The keys of `bound` whose arrays these nodes use whole, and not as lists of values to try."""
    arrays = {name for name, value in bound.items() if isinstance(value, (*_LISTS, range))}
    if not arrays:
        return set()
    shapes = _Shapes(bound, arrays)
    parts = [part for node in nodes for part in walk(shapes.expanded(node, {}))]
    for part in parts:
        shapes.note_numbers(part)
    count = -1
    while count < len(shapes.whole):
        count = len(shapes.whole)
        for part in parts:
            shapes.note_vectors(part)
    always = {name for name in arrays if is_range(name) or arity(bound[name])}
    return shapes.whole | (always and always & needs(nodes, bound))


class _Shapes:
    def __init__(self, bound: Mapping[str, Any], arrays: set[str]) -> None:
        self._bound, self._arrays = bound, arrays
        self._numbers: set[str] = set()
        self.whole: set[str] = set()

    def expanded(self, part: Any, local: Mapping[str, Node], within: tuple[str, ...] = ()) -> Any:
        """With each definition written out, and `x_i` as an entry of `x`."""
        match part:
            case Node("symbol", [name, *_]) if name in local:
                return local[name]
            case Node("symbol", [name, base, subscript]):
                is_entry = subscript and name not in self._bound
                name = base if is_entry else name
                if is_entry and (name in local or name in self._arrays):
                    return Node(
                        "subscripted", (local.get(name, symbol(name)), len(indices(subscript, 2)))
                    )
                return self._written_out(name, (), local, within) or symbol(name)
            case Node("call", [name, arguments, _]):
                arguments = self.expanded(arguments, local, within)
                return self._written_out(name, arguments, local, within) or Node("call", arguments)
            case Node("gradient", [call, _]):
                arguments = self.expanded(call.parts[1], local, within)
                return Node("gradient", (arguments, self.expanded(call, local, within)))
            case Node() if part.children:
                return Node(part.operation, self.expanded(part.parts, local, within))
            case tuple():
                return tuple(self.expanded(each, local, within) for each in part)
        return part

    def _written_out(
        self,
        name: str,
        arguments: Sequence[Node],
        local: Mapping[str, Node],
        within: tuple[str, ...],
    ) -> Node | None:
        if not isinstance(defined := self._bound.get(name), Defined):
            return None
        starts = [] if defined.step is None else [*map(symbol, first_terms(name, self._bound))]
        if name in within:
            return starts[0] if starts else None
        given = dict(zip(defined.parameters, arguments, strict=False))
        body: Node = self.expanded(defined.body, {**local, **given}, (*within, name))
        return Node("+", (starts[0], body)) if starts else body

    def note_numbers(self, node: Node) -> None:
        """An exponent or a divisor is a number, and so is what is added to one."""
        inner = list(node.children)
        if node.operation in {"+", "-"}:
            inner = inner if any(each.operation == "number" and each.unit for each in inner) else []
        elif node.operation in {"/", "^"}:
            inner = inner[node.operation == "/" :]
        elif node.operation not in {"ln", "exp", "abs", "binom", "factorial", "range"}:
            return
        self._numbers.update(each.parts[0] for each in inner if each.operation == "symbol")

    def note_vectors(self, node: Node) -> None:
        operation, inner = node.operation, list(node.children)
        marked: Sequence[Node] = ()
        if operation == "symbol" and self._has_rows(node.parts[0]):
            self.whole.add(node.parts[0])
        elif operation == "subscripted" and inner[0].operation == "symbol":
            self.whole |= {inner[0].parts[0]} & self._arrays
        elif operation in {*_TAKES_VECTORS, "subscripted"}:
            marked = inner[: _TAKES_VECTORS.get(operation, 1)]
        elif operation == "^T" and "T" not in self._bound:
            marked = inner[:1]
        elif operation == "gradient" and len(node.parts[0]) == 1:
            marked = [each for each in node.parts[0] if not self._is_list(each)]
        elif operation == "derivative":
            marked = [each for each in inner[:1] if not self._is_list(each)]
        elif operation in {*OVER_AN_INDEX, "set"} and node.parts[1]:
            self.whole |= self._names([node.parts[1]])
        elif operation == "chain" and node.parts[1][-1] in {r"\in", r"\notin"}:
            self.whole |= self._names(inner[-1:])
        elif operation == "chain" and self._gives_one_array_by_others(node):
            marked = inner
        elif operation in {"+", "-", "chain"}:
            marked = inner if any(map(self._is_vector, inner)) else ()
        elif operation in _PRODUCTS and self._are_multiplied(node):
            marked = inner
        for each in marked:
            self.whole.update(self._carriers(each))

    def _gives_one_array_by_others(self, chain: Node) -> bool:
        """Like `z = w - g`, which could not be true of every choice from three lists."""
        (left, right, *_), signs = chain.parts
        alone, others = self._names([left]), set(self._carriers(right))
        is_equation = set(signs) == {"="} and alone and others and not alone & others
        return bool(is_equation) and not (self._is_list(left) or self._is_list(right))

    def _names(self, nodes: Sequence[Node]) -> set[str]:
        return {each.parts[0] for each in nodes if each.operation == "symbol"} & self._arrays

    def _is_list(self, node: Node) -> bool:
        """Where a number would do as well, only a NumPy array is a vector."""
        return not all(isinstance(self._bound[name], np.ndarray) for name in self._carriers(node))

    def _has_rows(self, name: str) -> bool:
        with suppress(IndexError):
            return name in self._arrays and isinstance(self._bound[name][0], _LISTS)
        return False

    def _are_multiplied(self, product: Node) -> bool:
        """Whether both factors are vectors or matrices."""
        left, right = product.parts
        if product.operation == "*":
            return self._is_row(left)
        if self._is_vector(left) or self._is_vector(right):
            return True
        sides = [list(self._carriers(each)) for each in product.parts]
        if all(sides):
            return len({len(self._bound[name]) for side in sides for name in side}) == 1
        # What a function gives may well be a vector.
        unknown = self._is_computed(left) or self._is_computed(right)
        return unknown and not (self._is_list(left) or self._is_list(right))

    def _is_computed(self, node: Node) -> bool:
        value = self._bound.get(node.parts[0]) if node.operation == "symbol" else None
        return (
            node.operation in {"call", "gradient"}
            or callable(value)
            or isinstance(value, Derived | Defined)
        )

    def _is_row(self, node: Node) -> bool:
        if node.operation == "*":
            return self._is_row(node.parts[1]) or (
                self._is_row(node.parts[0]) and self._ends_in_matrix(node)
            )
        is_transposed = node.operation == "^T" and "T" not in self._bound
        return is_transposed or node.operation == "transpose" or self._ends_in_matrix(node)

    def _ends_in_matrix(self, node: Node) -> bool:
        if node.operation in {"*", "^", "+", "-"}:
            return self._ends_in_matrix(node.parts[node.operation == "*"])
        is_bound = node.operation == "symbol" and self._has_rows(node.parts[0])
        return is_bound or node.operation == "matrix"

    def _is_vector(self, node: Node) -> bool:
        """Whether it is already known to be a vector or a matrix."""
        match node.operation, node.parts:
            case "symbol", [name, *_]:
                return name in self.whole
            case "subscripted", [Node("symbol", [name, *_]), 1]:
                return self._has_rows(name)
            case (("vector" | "matrix" | "transpose"), _):
                return True
            case "gradient", [arguments, _]:
                return len(arguments) > 1 or self._is_vector(arguments[0])
            case "derivative", parts:
                return any(map(self._is_vector, parts))
            case (("+" | "-"), parts):
                return any(map(self._is_vector, parts))
            case "dot", [left, right]:
                return self._is_vector(left) != self._is_vector(right)
            case "*", [left, right]:
                is_number = self._is_row(left) and not self._ends_in_matrix(left)
                is_number = is_number and not self._ends_in_matrix(right)
                return not is_number and (self._is_vector(left) or self._is_vector(right))
            case (("/" | "^"), [left, _]):
                return self._is_vector(left)
            case "sum", [*_, term]:
                return self._is_vector(term)
        return False

    def _carriers(self, node: Node) -> Iterator[str]:
        """The arrays that must be whole if this is to be a vector."""
        match node.operation, node.parts:
            case "symbol", [name, *_]:
                is_array = name in self._arrays and not isinstance(self._bound[name], range)
                yield from [name] if is_array and name not in self._numbers else []
            case (("+" | "-"), parts):
                for each in parts:
                    yield from self._carriers(each)
            case "/", [left, _]:
                yield from self._carriers(left)
            case "sum", [*_, term]:
                yield from self._carriers(term)
            case (("*" | "dot"), [left, right]) if not self._is_vector(node):
                # A number is printed before the vector that it multiplies.
                is_opaque = self._is_computed(right)
                last = list(self._carriers(right))
                yield from last if last or is_opaque else self._carriers(left)
