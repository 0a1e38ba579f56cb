"""The tree that a formula is read into, and what the reader must know to make it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from flint import fmpq

# They have the parts (index, what it runs over or None, term).
OVER_AN_INDEX = frozenset({"sum", "prod", "greatest", "least"})


@dataclass(slots=True)
class Node:
    """An operation on its parts. `typed` is the TeX that a message about it would quote.

    Trees are shared, and so a node is never changed.
    """

    operation: str
    parts: tuple[Any, ...]
    typed: str = ""
    # The place value of a printed number's last digit.
    unit: Fraction | None = None
    children: tuple["Node", ...] = field(init=False, compare=False, repr=False)
    # A printed number, as the arithmetic takes it.
    constant: fmpq | None = field(init=False, compare=False, repr=False)
    # A key for this very node. Each call of `id` would go through the page's audit hooks.
    identity: object = field(default_factory=object, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.children = () if self.operation == "symbol" else tuple(_nodes_in(self.parts))
        is_number = self.operation == "number"
        self.constant = fmpq(*self.parts[0].as_integer_ratio()) if is_number else None


class Vocabulary(NamedTuple):
    """What a check's bindings say about how the tokens read."""

    # Each function's name, with how many arguments it takes. Any other `f(x)` is a product.
    functions: frozenset[tuple[str, int]] = frozenset()
    # The bound names with an underscore, which are not taken apart.
    compounds: frozenset[str] = frozenset()
    # The letters that are bound under their plain names, though printed in another font.
    unmarked: frozenset[str] = frozenset()


def number(value: int) -> Node:
    return Node("number", (Fraction(value),))


def symbol(name: str) -> Node:
    return Node("symbol", (name, name, ()), name)


def _nodes_in(parts: tuple[Any, ...]) -> Iterator[Node]:
    for each in parts:
        if isinstance(each, Node):
            yield each
        elif isinstance(each, tuple):
            yield from _nodes_in(each)


def walk(*nodes: Node, only: Container[str] | None = None) -> Iterator[Node]:
    """Each node before its children. It passes by any whose operation is not among `only`."""
    waiting = list(reversed(nodes))
    while waiting:
        node = waiting.pop()
        if only is None or node.operation in only:
            yield node
            waiting += reversed(node.children)
