"""The page's own formulas, for its checks to test."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pacnotes.formulas.checking.book import book
from pacnotes.formulas.checking.formula import Formula, Given, Terms, clauses_of
from pacnotes.formulas.checking.meanings import Meanings
from pacnotes.formulas.evaluating.bindings import Derived, gather


class _Named:
    def __init__(self, of: str | None = None) -> None:
        self._of = of

    def __getattr__(self, name: str) -> Formula:
        # Python and Jupyter ask any object for such names.
        if name.startswith("_"):
            raise AttributeError(name)
        return book.named(name, self._of)

    def __getitem__(self, of: str) -> "_Named":
        return _Named(of)


printed = _Named()
r"""`printed.size` is the formula that has `\name{size}` in it.

It is sought in the block's own result, and then on the whole page. `printed["id"].size` is that of
another result, and `printed["05-pac.md"].promise` that of a statement on another page.
"""


def let(*terms: Terms, given: Given = (), **symbols: Any) -> None:
    """Say what symbols range over, what terms mean, and what is `given`, as for `Formula.holds`.

    The build then tests each printed step that no code reads, and any call may leave these out.
    A list, a tuple or a `range` gives values to try, and a NumPy array is one vector or matrix.

    In a page's first block it speaks for the whole page, and in a check or a solution for that
    result. In any other block it speaks for the text that follows, up to the next such block.
    """
    book.say(Meanings(_values(terms, symbols), clauses_of(given)))


def instance(*terms: Terms, **symbols: Any) -> None:
    """Add one example to what `let` says: values that belong together, such as those of one run.

    A step is tested on every instance that gives a value to one of its symbols.
    """
    book.say(Meanings(instances=[_values(terms, symbols)]))


def _values(terms: Iterable[Terms], symbols: Terms) -> dict[str, Any]:
    """An array stays whole, since one formula alone may not show that it is a vector."""
    return {
        name: Derived(lambda whole=value: whole) if isinstance(value, np.ndarray) else value
        for name, value in gather(terms, symbols).items()
    }


def statement(start: str, *more: str, of: str | None = None, nth: int | None = None) -> Formula:
    """The formula that starts like this in the theorem or exercise that the block belongs to.

    Constants and the directions of inequalities play no part in the search, and a formula that
    matches in full comes before one that only starts so. `of` is the id of another statement on
    the page, and `nth` chooses among several matches, counting from 1.

    With several starts, the formulas come as the clauses of one, to be tested or given together.
    """
    return book.find_all("statement", [start, *more], of, nth)


def proof(start: str, *more: str, of: str | None = None, nth: int | None = None) -> Formula:
    """As `statement`, for a formula of the proof."""
    return book.find_all("proof", [start, *more], of, nth)


def solution(start: str, *more: str, of: str | None = None, nth: int | None = None) -> Formula:
    """As `statement`, for a formula of the solution."""
    return book.find_all("solution", [start, *more], of, nth)


def prose(start: str, *more: str, nth: int | None = None) -> Formula:
    """As `statement`, for a formula anywhere else on the page."""
    return book.find_all("prose", [start, *more], None, nth)
