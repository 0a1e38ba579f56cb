"""What a check says that a formula's symbols and terms stand for."""

import inspect
import keyword
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Unreadable
from pacnotes.formulas.reading.nodes import OVER_AN_INDEX, Node, Vocabulary, symbol
from pacnotes.formulas.reading.operators import INDEXED
from pacnotes.formulas.reading.reader import read, symbol_name
from pacnotes.formulas.reading.symbols import FONT_MARKS, indices, unprimed
from pacnotes.formulas.reading.tokens import Token, Tokens

# All that reading needs to know of what is bound: each name, with its `arity`.
Names = tuple[tuple[str, int | None], ...]
_APART = {*tex.RELATIONS, *tex.LOGIC, *tex.BRACKETS, tex.OR, ",", "+", ""}
_WITH_A_VARIABLE = {*OVER_AN_INDEX, "set", "integral"}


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
    # For a recurrence such as `w_{t+1} = …`, how far its subscript is ahead of its parameter.
    step: int | None = None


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
    if not (tokens := tex.tokenise(term)):
        raise ValueError(f"the term {term!r} has nothing to be bound; type it as it is printed")
    return name_of_tokens(tokens)


def name_of_tokens(tokens: Tokens) -> str:
    name = symbol_name(tokens)
    return name if name and name.isidentifier() else tex.spelled(tokens)


def tree(tokens: Tokens, names: Names, beside: Tokens = ()) -> Node:
    """The tokens as they read once these names are bound. They may be part of what is `beside`."""
    return _tree(tuple(tokens), names, tuple(beside))


@lru_cache(maxsize=4096)
def _tree(tokens: Tokens, names: Names, beside: Tokens) -> Node:
    fonts = _fonts(beside or tokens)
    # With only the names that could be among the tokens, the same reading serves more often.
    near = {name: count for name, count in names if name.partition("_")[0] in fonts}
    vocabulary = Vocabulary(
        frozenset((name, count) for name, count in near.items() if count is not None),
        frozenset(name for name in near if "_" in name),
        _unmarked(fonts, near),
    )
    terms = tuple(name for name, _ in names if not name.isidentifier())
    return _read(_with_terms(tokens, terms), vocabulary)


def names_in(bound: Mapping[str, Any]) -> Names:
    return tuple(zip(bound, map(arity, bound.values()), strict=True))


def arity(value: Any) -> int | None:
    """How many arguments it takes, if it is a function. A list of them takes an index first."""
    if isinstance(value, Defined):
        return len(value.parameters) or None
    if is_function(value):
        return len(_parameters(value))
    if isinstance(value, list | tuple) and value and is_function(value[0]):
        return 1 + len(_parameters(value[0]))
    return None


def _fonts(tokens: Tokens) -> Mapping[str, set[str]]:
    """The marks of the fonts that each letter is printed in. The usual font has an empty one."""
    marks = defaultdict(set)
    for before, token in pairwise([Token("sign", ""), *tokens]):
        marks[token.text.lstrip("\\")].add(FONT_MARKS.get(before.text, ""))
    return marks


def _unmarked(fonts: Mapping[str, set[str]], names: Collection[str]) -> frozenset[str]:
    r"""`H=` binds `\mathcal H` too, if nothing else does and it is the formula's only H."""
    return frozenset(
        letter
        for letter in {name.partition("_")[0] for name in names}
        if "" not in (marks := fonts[letter])
        and len(marks) == 1
        and not any(name.split("_")[:2] == [letter, *marks] for name in names)
    )


_read = lru_cache(maxsize=4096)(read)


def _with_terms(tokens: Tokens, terms: tuple[str, ...]) -> Tokens:
    """With one token in place of each of these terms."""
    printed, kept, index = _printed(tokens), [], 0
    wanted = {term: _printed(tex.tokenise(term)) for term in terms if not is_range(term)}
    wanted = {term: its for term, its in wanted.items() if {*its} <= {*printed}}
    while index < len(tokens):
        matches = [
            (len(its), term)
            for term, its in wanted.items()
            if printed[index : index + len(its)] == its
            and _stands_whole(tokens[index : index + len(its)], tokens, index)
        ]
        length, term = max(matches, default=(1, ""))
        kept.append(tokens[index]._replace(kind="term", text=term) if term else tokens[index])
        index += length
    return tuple(kept)


@tex.remembered
def _printed(tokens: Tokens) -> list[object]:
    return [token.ratio if token.kind == "number" else token.text for token in tokens]


def is_range(term: str) -> bool:
    r"""Whether it is like `\sum_i`, under which a check gives the values of the index."""
    tokens = tex.tokenise(term)
    return len(tokens) == 3 and tokens[0].text in INDEXED and tokens[1].text == "_"


def needs(nodes: Iterable[Node], bound: Mapping[str, Any]) -> set[str]:
    """The keys of `bound` on which the values of these nodes depend."""
    # Each name, with the variables that a sum or a function around it has set.
    visited: set[tuple[str, frozenset[str]]] = set()

    def use(name: str, local: frozenset[str]) -> None:
        if name in local or name not in bound or (name, local) in visited:
            return
        visited.add((name, local))
        if isinstance(value := bound[name], Defined):
            visit(value.body, local | set(value.parameters))
            for start in first_terms(name, bound) if value.step is not None else ():
                use(start, local)
        elif isinstance(value, Derived):
            for parameter in value.parameters:
                use(unreserved(parameter), local)

    def visit(node: Node, local: frozenset[str]) -> None:
        inner: Sequence[Node] = node.children
        match node.operation:
            case "symbol":
                name, base, subscript = node.parts
                if name in bound or name in local:
                    use(name, local)
                elif subscript and (base in bound or base in local):
                    use(base, local)
                    with suppress(Unreadable):
                        inner = [tree(index, names_in(bound)) for index in indices(subscript, 1)]
            case "call":
                name = node.parts[0]
                use(name if name in bound else unprimed(name)[0], local)
            case "derivative" if inner[1].operation == "symbol":
                # A function that is printed with no arguments is taken at its own parameters.
                function = bound.get(inner[1].parts[0])
                inner = [*inner, *map(symbol, getattr(function, "parameters", ()))]
            case operation if operation in _WITH_A_VARIABLE:
                *inner, term = inner
                use(node.typed, local)
                visit(term, local | {node.parts[0]})
        for child in inner:
            visit(child, local)

    for node in nodes:
        visit(node, frozenset())
    return {name for name, _ in visited}


def first_terms(name: str, bound: Iterable[str]) -> dict[str, int]:
    """The names such as `w_1` that start a recurrence, with their indices."""
    endings = {each: each[len(name) + 1 :] for each in bound if each.startswith(f"{name}_")}
    return {each: int(ending) for each, ending in endings.items() if ending.isdecimal()}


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


def _parameters(function: Callable[..., Any]) -> list[str]:
    return (_signature if isinstance(function, Hashable) else _signature.__wrapped__)(function)


@lru_cache(maxsize=1024)
def _signature(function: Callable[..., Any]) -> list[str]:
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        # Some built-in functions have no signature.
        return ["x"]
    return [
        each.name
        for each in found
        if each.default is each.empty and each.kind is not each.VAR_KEYWORD
    ]


def unreserved(name: str) -> str:
    return name[:-1] if keyword.iskeyword(name[:-1]) and name.endswith("_") else name
