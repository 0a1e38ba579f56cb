"""The page's own formulas, for its checks to test."""

from pacnotes.formulas.reading.book import book
from pacnotes.formulas.reading.formula import Formula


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
