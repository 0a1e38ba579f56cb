"""In a downloaded lecture, does for the page's code what the build does for it on the site."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from pacnotes.figures.theme import themed
from pacnotes.formulas.checking import steps
from pacnotes.formulas.checking.book import Printed, book

_session = ExitStack()


def start(formulas: Iterable[tuple[Any, ...]]) -> None:
    """Draw in the course's style, and give the checks each formula's part, id, TeX and place."""
    _session.close()
    _session.enter_context(themed())
    book.open([Printed(*formula) for formula in formulas])


def within(name: str) -> None:
    """Say which result, exercise or block this cell belongs to."""
    book.current = book.scope = name


def test_steps() -> None:
    """Test its printed steps by what `let` and `instance` have said, as the build does."""
    for position, formula in enumerate(book.formulas):
        if formula.is_step and formula.scope == book.scope:
            for outcome in steps.test(book, position):
                if outcome.error and outcome.has_failed:
                    raise outcome.error
