"""In a downloaded lecture, does for the page's code what the build does for it on the site."""

from collections.abc import Iterable
from contextlib import ExitStack

from pacnotes.figures.theme import themed
from pacnotes.formulas.reading.book import Printed, book

_session = ExitStack()


def start(formulas: Iterable[tuple[str, str, str]]) -> None:
    """Draw in the course's style, and give the checks each formula's part, id and TeX."""
    _session.close()
    _session.enter_context(themed())
    book.formulas = [Printed(*formula) for formula in formulas]


def within(name: str) -> None:
    """Say which result or exercise `statement`, `proof` and `solution` are to look in."""
    book.current = name
