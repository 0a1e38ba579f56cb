"""Tests the printed steps that no code has read, by what the page says that their symbols mean."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pacnotes.formulas.checking import clauses, plain
from pacnotes.formulas.checking.book import Book
from pacnotes.formulas.checking.formula import Formula
from pacnotes.formulas.checking.testing import FalseFormula
from pacnotes.formulas.reading.errors import TRIED, Unbound, Unreadable
from pacnotes.formulas.reading.tokens import Token, Tokens

_VACUOUS = "its left side is true at none of the values tried\nGive one with instance(…)."


@dataclass(frozen=True)
class Outcome:
    """That of the step with this sign. It holds if there is no `error`."""

    sign: Token
    error: Exception | None = None
    # Whether it may yet be used as a definition, which would excuse a failure.
    may_define: bool = False

    @property
    def has_failed(self) -> bool:
        """It was tried, and is false or raised an error. Otherwise it could not be tried."""
        is_untried = isinstance(self.error, Unreadable) and not isinstance(self.error, TRIED)
        return self.error is not None and not is_untried


def test(book: Book, position: int) -> Iterator[Outcome]:
    with book.inside(book.formulas[position].scope):
        meanings, tokens = book.meanings(()), book.tokens(position)
        meant = clauses.with_membership(tokens)
        if meant is not tokens and not book.ledger.lacking(tokens):
            return
        for sign, link in clauses.links(meant):
            is_assumed = any(clauses.share_a_relation(each, link) for each in meanings.given)
            may_define = book.may_define(position, link)
            is_used = clauses.is_setting(link) and not book.ledger.lacking(link)
            is_used |= may_define and book.ledger.is_used(sign)
            is_read = book.ledger.has(sign) and book.ledger.has(link[0])
            if is_read or is_assumed or is_used or _holds_by_itself(link, book):
                continue
            if meanings:
                outcome = Outcome(sign, _error_of(sign, link, book), may_define)
                if outcome.has_failed:
                    book.doubted.add(position)
                if outcome.has_failed and not may_define:
                    book.ledger.refute(sign)
                yield outcome


def _holds_by_itself(link: Tokens, book: Book) -> bool:
    # What is false by its numbers alone is reported without any code.
    with suppress(FalseFormula, Unreadable):
        if plain.test_numbers(link):
            book.ledger.confirm(link)
            return True
    return False


def _error_of(sign: Token, link: Tokens, book: Book) -> Exception | None:
    try:
        Formula(link, book).holds()
    # The page's own functions may raise anything.
    except Exception as error:
        return error
    return None if book.ledger.has(sign) else Unbound(_VACUOUS)
