"""The value of a formula, once its symbols have theirs."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from pacnotes.formulas.evaluating import arithmetic
from pacnotes.formulas.evaluating.numbers import precision
from pacnotes.formulas.evaluating.relations import are_related
from pacnotes.formulas.evaluating.scope import Scope
from pacnotes.formulas.reading.errors import Unreadable
from pacnotes.formulas.reading.nodes import Node

_Result = TypeVar("_Result")


class Point:
    """Values for some symbols, at which formulas are evaluated.

    Each answer has as many digits as it takes, or else `Undecided` is raised. A number is a
    fraction, an infinity or a ball, of which `float` and `arithmetic.plain` make Python's own.
    """

    def __init__(self, bound: Mapping[str, Any]) -> None:
        self._quick = Scope(bound)

    def value(self, node: Node) -> Any:
        """A number, an array, a set, or the `Rate` or `Mean` of a simulation."""
        return self._decided(lambda scope: arithmetic.settled(scope.side(node)))

    def is_true(self, node: Node) -> bool:
        return next(self.false_links(node), None) is None

    def false_links(self, node: Node) -> Iterator[tuple[int, Any, Any]]:
        """The position of each link that fails, with the values on either side of it.

        Those are for a message, by way of `arithmetic.roughly`.
        """
        if node.operation == "all":
            clauses = enumerate(node.parts[0])
            yield from ((n, False, None) for n, clause in clauses if not self.is_true(clause))
        elif node.operation in {"chain", "logic"}:
            for step in range(len(node.parts[1])):
                is_true, a, b = self._link(node, step)
                if not is_true:
                    yield step, a, b
        elif not self._decided(lambda scope: scope.is_true(node)):
            yield 0, False, False

    def _link(self, node: Node, step: int) -> tuple[bool, Any, Any]:
        """Each is decided alone, so that one that needs many digits does not hold up the rest."""
        if node.operation == "logic":
            a, b = map(self.is_true, node.parts[0][step : step + 2])
            return are_related(a, node.parts[1][step], b, ()), a, b
        return self._decided(lambda scope: scope.link(node, step))

    def _decided(self, compute: Callable[[Scope], _Result]) -> _Result:
        def attempt() -> _Result:
            return compute(self._quick.afresh() if precision.attempt.is_careful else self._quick)

        try:
            return precision.decided(attempt)
        except RecursionError:
            raise Unreadable(
                "a definition goes round in a circle\nBind one of its symbols to a value."
            ) from None
