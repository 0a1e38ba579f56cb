"""Which parts of a page's formulas are confirmed. Testing one part says nothing of another."""

from collections.abc import Iterator

from pacnotes.formulas.checking import clauses, plain
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.tokens import Token, Tokens

Place = tuple[int | None, int]
_PUNCTUATION = {",", *tex.BRACKETS}


class Ledger:
    def __init__(self) -> None:
        self._confirmed: set[Place] = set()
        # The equations that were taken as definitions, and those that have no right to be.
        self._used: set[Place] = set()
        self._refuted: set[Place] = set()

    def confirm(self, tokens: Tokens) -> None:
        self._confirmed.update(token.place for token in tokens)

    def use(self, definition: Tokens) -> None:
        self._used.update(token.place for token in definition)

    def refute(self, sign: Token) -> None:
        self._refuted.add(sign.place)

    def is_used(self, token: Token) -> bool:
        return token.place in self._used and token.place not in self._refuted

    def has(self, token: Token) -> bool:
        return token.place in self._confirmed

    def lacking(self, tokens: Tokens, *, may_define: bool = True) -> Tokens:
        """The first step, or else clause, that is not confirmed. A definition is, by its use."""
        pieces = (piece for each in tex.clauses(tokens) for piece in _pieces(each, may_define))
        # A formula that says nothing is confirmed only once it is evaluated.
        for shown, needed in list(pieces) or [(tokens, tokens)]:
            if not all(
                self.has(it) or self.is_used(it) or it.text in _PUNCTUATION for it in needed
            ):
                return shown
        return ()


def _pieces(clause: Tokens, may_define: bool) -> Iterator[tuple[Tokens, Tokens]]:
    """Each step, with those of its tokens that must be evaluated."""
    links = list(clauses.links(clause))
    if not links and plain.says_something(clause):
        yield clause, clause
    for index, (sign, link) in enumerate(links):
        is_definition = may_define and not index and clauses.defined_name(link)
        yield link, link[link.index(sign) + 1 :] if is_definition else link
