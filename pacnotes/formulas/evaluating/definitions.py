"""What is given beside a formula: equations that define its symbols, and conditions on them."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from pacnotes.formulas.evaluating.bindings import (
    Defined,
    Names,
    first_terms,
    name_of_tokens,
    names_in,
    tree,
)
from pacnotes.formulas.reading import nodes
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Unbound, Unreadable
from pacnotes.formulas.reading.nodes import Node
from pacnotes.formulas.reading.reader import symbol_name
from pacnotes.formulas.reading.symbols import applied, lone_symbol
from pacnotes.formulas.reading.tokens import Token, Tokens


def define(given: Iterable[Tokens], bound: dict[str, Any]) -> tuple[dict[str, Any], list[Node]]:
    """The bindings with what the given equations define, and the other conditions."""
    conditions = []
    for clause in (each for tokens in given for each in tex.clauses(tokens)):
        if definition := defined_by(tuple(clause), names_in(bound)):
            bound = bound | dict([definition])
        else:
            conditions.append(clause)
    return bound, [tree(clause, names_in(bound)) for clause in conditions]


# Each test of a formula asks this of all the equations beside it.
@lru_cache(maxsize=4096)
def defined_by(clause: tuple[Token, ...], names: Names) -> tuple[str, Defined] | None:
    """What it defines, if it is an equation whose left side has no value."""
    sides, signs = tex.split(clause, {*tex.RELATIONS, tex.OR})
    if [sign.text for sign in signs] != ["="] or _has_value(sides[0], names, clause):
        return None
    left, right = sides
    return _definition(left, tree(right, names, [*left, *right]), dict(names))


def _has_value(tokens: Tokens, names: Names, clause: Tokens) -> bool:
    try:
        symbols = _symbols(tree(tokens, names, clause))
    except Unreadable:
        return False
    return all({name, base} & dict(names).keys() for name, base, _ in symbols)


def _symbols(node: Node) -> list[tuple[Any, ...]]:
    return [each.parts for each in nodes.walk(node) if each.operation == "symbol"]


def _used(body: Node, bound: Collection[str]) -> set[str]:
    """Its symbols, with the vectors and the indices of entries such as `w_i`."""
    used = set()
    for name, base, subscript in _symbols(body):
        used.add(name)
        if name not in bound:
            used.add(base)
            used.update(token.text.lstrip("\\") for token in subscript if base in bound)
    return used


def _definition(left: Tokens, body: Node, bound: Collection[str]) -> tuple[str, Defined]:
    """`f(p) = …` and `b_j = …` define functions if the right side uses `p` or `j`."""
    if recurrence := _recurrence(left, body, bound):
        return recurrence
    head, inside = applied(left)
    if not inside and len(left) > 1 and left[-2].text == "_":
        head, inside = left[:-2], [left[-1:]]
    name, parameters = symbol_name(head), tuple(symbol_name(each) or "" for each in inside)
    if name and parameters and _used(body, bound) >= set(parameters):
        return name, Defined(body, parameters)
    is_term = left and left[0].kind != "number" and not tex.split(left, tex.OPERATORS)[1]
    if not is_term:
        raise Unbound(f"{tex.spelled(left)} has no value, and is not a term that can be defined")
    return name_of_tokens(left), Defined(body)


def _recurrence(left: Tokens, body: Node, bound: Collection[str]) -> tuple[str, Defined] | None:
    """`w_{t+1} = …` and `w_t = …` define a sequence, if a first term such as `w_1` is bound."""
    symbol = lone_symbol(left)
    if not symbol or not first_terms(base := symbol.parts[1], bound):
        return None
    match [token.text for token in symbol.parts[2]]:
        case [index] | [index, "+", "1"] if index.isalpha() and f"{base}_{index}" not in bound:
            is_ahead = len(symbol.parts[2]) > 1
            if is_ahead or any(each[1] == base and each[0] not in bound for each in _symbols(body)):
                return base, Defined(body, (index,), step=int(is_ahead))
    return None
