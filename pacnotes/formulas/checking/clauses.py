"""The pieces of a printed formula that say something, each of which needs its own test."""

from collections.abc import Iterator
from itertools import pairwise

from pacnotes.formulas.checking.combining import enclosed
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.reader import symbol_name
from pacnotes.formulas.reading.symbols import applied, is_letter
from pacnotes.formulas.reading.tokens import Token, Tokens

_SIGNS = {*tex.RELATIONS, *tex.LOGIC, tex.OR}


def links(tokens: Tokens) -> Iterator[tuple[Token, Tokens]]:
    """Each step with its sign: two neighbours in a chain of implications, or else of relations."""
    for clause in tex.clauses(tokens):
        parts, signs = tex.split(clause, tex.LOGIC)
        if not signs and (alternatives := tex.split(clause, {tex.OR})[1]):
            yield alternatives[0], clause
        elif not signs:
            parts, signs = tex.split(clause, tex.RELATIONS)
        for sign, (left, right) in zip(signs, pairwise(parts), strict=True):
            yield sign, [*left, sign, *right]


def with_membership(tokens: Tokens) -> Tokens:
    r"""`j = 1, \dots, k` does not make j equal to 1. It says `j \in \{1, \dots, k\}`."""
    sides, signs = tex.split(tokens, _SIGNS)
    if not (is_equation(tokens) and symbol_name(sides[0])):
        return tokens
    if r"\dots" not in map(tex.spelled, tex.split(sides[1], {","})[0]):
        return tokens
    return [*sides[0], signs[0]._replace(text=r"\in"), *enclosed(r"\{", sides[1], r"\}")]


@tex.remembered
def is_equation(clause: Tokens) -> bool:
    return [sign.text for sign in tex.split(clause, _SIGNS)[1]] == ["="]


@tex.remembered
def defined_name(link: Tokens) -> str:
    """The `u` of `u = m/4`, or the `g` of `g(x) = x^2`, if it has the form of a definition."""
    if not is_equation(link):
        return ""
    left, right = tex.split(link, {"="})[0]
    (left, parameters), used = applied(left), _letters(right)
    if not all(len(each) == 1 and each[0].text in used for each in parameters):
        return ""
    name = symbol_name(left) or ""
    is_circular = len(left) == 1 and left[0].text in used
    return name if name.isidentifier() and not is_circular else ""


def is_setting(link: Tokens) -> bool:
    """Whether it just gives a symbol a number, as `m = 2^5` does."""
    return bool(defined_name(link)) and not _letters(tex.split(link, {"="})[0][1])


def share_a_relation(some: Tokens, others: Tokens) -> bool:
    return not _relations(some).isdisjoint(_relations(others))


@tex.remembered
def _relations(tokens: Tokens) -> set[tuple[int | None, int]]:
    return {each.place for each in tokens if each.origin is not None and each.text in _SIGNS}


def _letters(tokens: Tokens) -> set[str]:
    return {each.text for each in tokens if each.kind == "sign" and is_letter(each.text)}
