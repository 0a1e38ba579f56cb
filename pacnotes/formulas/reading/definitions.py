"""What is given beside a formula: equations that define its symbols, and conditions on them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.bindings import Defined, name_of_tokens, tree
from pacnotes.formulas.reading.errors import Unbound, Unreadable
from pacnotes.formulas.reading.reader import Node, symbol_name
from pacnotes.formulas.reading.tokens import Tokens


def define(given: Iterable[Tokens], bound: dict[str, Any]) -> tuple[dict[str, Any], list[Node]]:
    """The bindings with what the given equations define, and the other conditions."""
    conditions = []
    derivatives: dict[str, Defined] = {}
    for clause in (each for tokens in given for each in tex.split(tokens, {","})[0]):
        sides, signs = tex.split(clause, tex.RELATIONS)
        if [sign.text for sign in signs] == ["="] and not _has_value(sides[0], bound):
            name, definition = _definition(sides[0], sides[1], bound)
            bound = bound | {name: definition}
            if len(definition.parameters) == 1 and sides[0][-1].text == ")":
                derivatives |= {name + "_prime" * n: replace(definition, primes=n) for n in (1, 2)}
        else:
            conditions.append(clause)
    # A primed symbol that has a meaning of its own keeps it.
    bound = bound | {name: each for name, each in derivatives.items() if name not in bound}
    return bound, [tree(clause, bound) for clause in conditions]


def _has_value(tokens: Tokens, bound: Mapping[str, Any]) -> bool:
    try:
        return all(name in bound or base in bound for name, base in _symbols(tree(tokens, bound)))
    except Unreadable:
        return False


def _symbols(part: Any) -> Iterator[tuple[str, str]]:
    if isinstance(part, Node) and part.operation == "symbol":
        yield part.parts[:2]
    elif isinstance(part, Node | tuple):
        for each in part.parts if isinstance(part, Node) else part:
            yield from _symbols(each)


def _definition(left: Tokens, right: Tokens, bound: Mapping[str, Any]) -> tuple[str, Defined]:
    """`f(p) = …` and `b_j = …` define functions if the right side uses `p` or `j`."""
    body = tree(right, bound)
    used = {name for name, _ in _symbols(body)}
    texts = [token.text for token in left]
    head, inside = left, []
    if texts[-1:] == [")"] and "(" in texts:
        head, inside = (
            left[: texts.index("(")],
            tex.split(left[texts.index("(") + 1 : -1], {","})[0],
        )
    elif texts[-2:-1] == ["_"]:
        head, inside = left[:-2], [left[-1:]]
    name, parameters = symbol_name(head), tuple(symbol_name(each) or "" for each in inside)
    if name and parameters and used >= set(parameters):
        return name, Defined(body, parameters)
    if {token.text for _, token in tex.outermost(left)} & tex.OPERATORS or left[0].kind == "number":
        raise Unbound(f"{tex.spelled(left)} has no value, and is not a term that can be defined")
    return name_of_tokens(left), Defined(body)
