"""In a downloaded lecture, does for the page's code what the build does for it on the site.

Where the build would stop, a notebook says what is no longer true, and runs on.
"""

import ast
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from textwrap import indent
from typing import Any

from pacnotes.figures.theme import themed
from pacnotes.formulas.checking import steps
from pacnotes.formulas.checking.book import Printed, book
from pacnotes.pages import _softly, values
from pacnotes.pages._display import shell
from pacnotes.pages._remarks import Remarks

_session = ExitStack()
_remarks: dict[int, Remarks] = {}
# The scopes whose steps have been tested, and which start afresh if their cells are run again.
_finished: set[str] = set()


def start(
    formulas: Iterable[tuple[Any, ...]], remarks: Mapping[int, Mapping[str, Any]] | None = None
) -> None:
    """Draw in the course's style, and keep the page's formulas and its remarks on each cell."""
    _session.close()
    _session.enter_context(themed())
    book.open([Printed(*formula) for formula in formulas])
    _remarks.clear()
    _remarks.update({number: Remarks(**each) for number, each in (remarks or {}).items()})
    if shell():
        shell().register_magic_function(_check, "cell", "check")


def within(name: str) -> None:
    """Say which result, exercise or block this cell belongs to."""
    book.current = book.scope = name
    if name in _finished:
        _finished.remove(name)
        book.said.pop(name, None)


def remarks(number: int) -> None:
    """Show the caption and the results with the present values, and say what is no longer true."""
    _remarks[number].show(sys._getframe(1).f_globals)


def test_steps() -> None:
    """Test its printed steps by what `let` and `instance` have said, as the build does."""
    _finished.add(book.scope)
    for position, formula in enumerate(book.formulas):
        if formula.is_step and formula.scope == book.scope and book.is_filled(position):
            for outcome in steps.test(book, position):
                if outcome.error and outcome.has_failed:
                    raise outcome.error


def _check(name: str, code: str) -> None:
    """`%%check name`. Only its first error is reported, since the others may follow from it."""
    within(name.strip())
    with values.unlisted():
        errors = list(_softly.errors_of(code, shell().user_ns))
    for error, statement in errors[:1]:
        cause = _softly.sentence_of(error) or f"{type(error).__name__}: {error}".rstrip(": ")
        details = indent(f"{ast.unparse(statement).splitlines()[0]}\n{cause}", "    ")
        _softly.doubt(
            "With your changes, this check no longer passes. It was written for the lecture's own "
            f"values and formulas.\n{details}",
            error,
        )
