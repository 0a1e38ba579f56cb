"""What a check says that a formula's symbols and terms stand for."""

import inspect
import keyword
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Unreadable
from pacnotes.formulas.reading.reader import Node, read, symbol_name
from pacnotes.formulas.reading.tokens import Token, Tokens

_APART = {*tex.RELATIONS, *tex.LOGIC, *tex.CLOSING, *tex.CLOSING.values(), ",", "+", ""}


@dataclass(frozen=True)
class Derived:
    """A term that is computed from the symbols that its function's parameters name."""

    function: Callable[..., Any]

    @property
    def parameters(self) -> list[str]:
        return _parameters(self.function)


@dataclass(frozen=True)
class Defined:
    """A symbol or, with parameters, a function that a printed equation defines."""

    body: Node
    parameters: tuple[str, ...] = ()
    # How many times the function is differentiated.
    primes: int = 0


def gather(terms: Iterable[Mapping[str, Any]], symbols: Mapping[str, Any]) -> dict[str, Any]:
    """By name. A function given for a term computes it, and one given for a symbol is applied."""
    found = {}
    for mapping in terms:
        if not isinstance(mapping, Mapping):
            raise TypeError(
                f"give symbols by keyword and terms in a dictionary, not {mapping!r:.60}"
            )
        for term, value in mapping.items():
            found[name_of(term)] = Derived(value) if is_function(value) else value
    return found | {unreserved(name): value for name, value in symbols.items()}


def is_function(value: object) -> bool:
    # A printed interval is callable too, as every formula is.
    return callable(value) and not hasattr(value, "interval")


@lru_cache(maxsize=1024)
def name_of(term: str) -> str:
    """A symbol's Python name, or else the term's TeX."""
    if term.isidentifier() and any(len(part) > 1 for part in term.split("_")):
        return unreserved(term)
    return name_of_tokens(tex.tokenise(term))


def name_of_tokens(tokens: Tokens) -> str:
    name = symbol_name(tokens)
    return name if name and name.isidentifier() else tex.spelled(tokens)


def tree(tokens: Tokens, bound: Mapping[str, Any]) -> Node:
    """The tokens as they read once these names are bound."""
    terms = tuple(name for name in bound if not name.isidentifier())
    functions = frozenset(
        name
        for name, value in bound.items()
        if is_function(value) or (isinstance(value, Defined) and value.parameters)
    )
    return _tree(tuple(tokens), terms, functions)


@lru_cache(maxsize=1024)
def _tree(tokens: tuple[Token, ...], terms: tuple[str, ...], functions: frozenset[str]) -> Node:
    # A sum's range is bound under its sign, which must stay to be read.
    wanted = {term: tex.tokenise(term) for term in terms}
    wanted = {
        term: its
        for term, its in wanted.items()
        if tex.shape(its)[:2] != [r"\sum", "_"] or len(its) > 3
    }
    shapes, kept, index = tex.shape(tokens), [], 0
    while index < len(tokens):
        matches = [
            # The longest, and among those of one shape, the one with these very numbers.
            (len(its), tex.spelled(tokens[index : index + len(its)]) == term, term)
            for term, its in wanted.items()
            if shapes[index : index + len(its)] == tex.shape(its)
            and _stands_whole(its, tokens, index)
        ]
        length, _, term = max(matches, default=(1, False, ""))
        kept.append(replace(tokens[index], kind="term", text=term) if term else tokens[index])
        index += length
    return read(kept, functions)


def needs(nodes: Iterable[Node], bound: Mapping[str, Any]) -> set[str]:
    """The keys of `bound` on which the values of these nodes depend."""
    found: set[str] = set()
    visited: set[tuple[str, frozenset[str]]] = set()

    def use(name: str, local: frozenset[str]) -> None:
        if name in local or name not in bound or (name, local) in visited:
            return
        visited.add((name, local))
        found.add(name)
        if isinstance(value := bound[name], Defined):
            visit(value.body, local | set(value.parameters))
        elif isinstance(value, Derived):
            for parameter in value.parameters:
                use(unreserved(parameter), local)

    def visit(part: Any, local: frozenset[str]) -> None:
        match part:
            case Node("symbol", [name, base, subscript]):
                if name in bound or name in local:
                    use(name, local)
                elif subscript and base in bound:
                    use(base, local)
                    with suppress(Unreadable):
                        visit(tree(subscript, bound), local)
            case Node("call", [name, arguments]):
                use(name, local)
                visit(arguments, local)
            case Node("sum" | "prod" | "set", [index, over, inside]):
                use(part.typed, local)
                visit(over, local)
                visit(inside, local | {index})
            case Node():
                visit(part.parts, local)
            case tuple():
                for each in part:
                    visit(each, local)

    visit(tuple(nodes), frozenset())
    return found


def vectors(nodes: Iterable[Node], bound: Mapping[str, Any]) -> set[str]:
    """The keys of `bound` whose arrays these nodes use whole, and not as lists of values to try."""
    return set()


def _stands_whole(term: Tokens, tokens: Tokens, index: int) -> bool:
    """Whether what matches here is the term itself, unlike the `a + b` in `2a + b`."""
    before = tokens[index - 1].text if index else ""
    after = "".join(token.text for token in tokens[index + len(term) :][:1])
    if before in {"_", "^", *tex.ACCENTS, *tex.FONTS} or after in {"_", "'"}:
        return False
    signs = {token.text for n, token in tex.outermost(term) if not n or term[n - 1].text != "^"}
    if signs & {"+", "-"}:
        return before in _APART and after in _APART | {"-"}
    return not (signs & tex.OPERATORS and (before == "/" or after in {"^", "!"}))


@lru_cache(maxsize=1024)
def _parameters(function: Callable[..., Any]) -> list[str]:
    found = inspect.signature(function).parameters.values()
    return [each.name for each in found if each.default is each.empty]


def unreserved(name: str) -> str:
    return name[:-1] if keyword.iskeyword(name[:-1]) and name.endswith("_") else name
