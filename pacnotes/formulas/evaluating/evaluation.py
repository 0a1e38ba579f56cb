"""The value of a formula, once its symbols have theirs."""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from flint import fmpq

from pacnotes.formulas.evaluating import arithmetic
from pacnotes.formulas.evaluating.numbers import precision
from pacnotes.formulas.evaluating.relations import are_related
from pacnotes.formulas.evaluating.scope import Scope
from pacnotes.formulas.reading.errors import Unreadable
from pacnotes.formulas.reading.nodes import Node

_Result = TypeVar("_Result")


class Failure(NamedTuple):
    """The position of a false link or clause. A link's sides are shown by `arithmetic.roughly`."""

    step: int
    left: Any = None
    right: Any = None


class Point:
    """Values for some symbols, at which formulas are evaluated.

    Each answer has as many digits as it takes, or else `Undecided` is raised. A number is a
    fraction, an infinity or a ball, of which `float` and `arithmetic.plain` make Python's own.
    """

    def __init__(self, bound: Mapping[str, Any]) -> None:
        self._quick = Scope(bound)

    def __str__(self) -> str:
        return ", ".join(
            f"{name} = {each if isinstance(each, int) else arithmetic.shown(each)}"
            for name, each in self._quick.bound.items()
            if isinstance(each, Real | fmpq)
        )

    def value(self, node: Node) -> Any:
        """A number, an array, a set, or the `Rate` or `Mean` of a simulation."""
        return self._decided(lambda scope: arithmetic.settled(scope.side(node)))

    def is_true(self, node: Node) -> bool:
        return self.failure(node) is None

    def failure(self, node: Node) -> Failure | None:
        """The first, if it is false."""
        if node.operation == "all":
            false = (n for n, clause in enumerate(node.parts[0]) if not self.is_true(clause))
            return next(map(Failure, false), None)
        if node.operation not in {"chain", "logic"}:
            return None if self._decided(lambda scope: scope.is_true(node)) else Failure(0)
        for step in range(len(node.parts[1])):
            is_true, a, b = self._link(node, step)
            if not is_true:
                return Failure(step, a, b)
        return None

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
