"""The tokens of a formula that a check puts together from printed ones."""

from collections.abc import Sequence
from itertools import chain
from numbers import Real

from pacnotes._exact import exact
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.tokens import Token, Tokens


def own(operand: object) -> Tokens:
    """A number or some TeX of the check's own."""
    if isinstance(operand, str):
        return tex.tokenise(operand.replace("<=", r"\le ").replace(">=", r"\ge "))
    if isinstance(operand, bool) or not isinstance(operand, Real):
        raise TypeError(f"a formula combines with another, a number or TeX, not {operand!r:.60}")
    return [Token("number", str(operand), ratio=exact(operand).as_integer_ratio(), whole=True)]


def located(tokens: Tokens) -> Token:
    """Where a failure is reported: at the first token that is on the page."""
    return next((token for token in tokens if token.origin is not None), Token("sign", ""))


def joined(sign: str, parts: Sequence[Tokens]) -> list[Token]:
    joint = located([*chain(*parts)])._replace(kind="sign", text=sign, end=-1)
    return [token for part in parts for token in [joint, *part]][1:]


def related(left: Tokens, sign: str, right: Tokens) -> list[Token]:
    if list(left) == list(right):
        raise ValueError(f"${tex.spelled(left)}$ is set against itself, which cannot fail")
    return joined(sign, [left, right])


def operated(left: Tokens, sign: str, right: Tokens) -> list[Token]:
    return joined(sign, [enclosed("(", expression(side), ")") for side in (left, right)])


def enclosed(opening: str, tokens: Tokens, closing: str) -> list[Token]:
    return [*tex.tokenise(opening), *tokens, *tex.tokenise(closing)]


def expression(tokens: Tokens) -> Tokens:
    if not tokens or tex.split(tokens, {",", *tex.LOGIC, *tex.RELATIONS})[1]:
        raise ValueError(f"${tex.spelled(tokens)}$ has no value; take one of its sides")
    return tokens
