"""TeX as a tree of its groups, which can be written back with its spacing intact."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse, islice, takewhile

from pacnotes.formulas.tex.lexer import argument_of, command_of, joined, lex

_MAX_DEPTH = 60
_CLOSING = {"{": "}", r"\left": r"\right", r"\begin": r"\end"}
TEXT_COMMANDS = {
    rf"\{name}"
    for name in ("text", "textrm", "textbf", "textit", "textsf", "texttt", "textsc", "emph")
}
TAGS = {r"\tag", r"\tag*"}


@dataclass(frozen=True, eq=False)
class Group:
    r"""Braces, an environment, or `\left` to `\right`, whose last delimiter follows the group."""

    nodes: "Nodes"
    opening: str = "{"
    closing: str = "}"

    @property
    def environment(self) -> str:
        return argument_of(self.opening).strip()

    def __len__(self) -> int:
        """In characters, as a token's is, so that a place in the tree is a place in its text."""
        return len(self.opening) + sum(map(len, self.nodes)) + len(self.closing)

    def holding(self, nodes: "Nodes") -> "Group":
        return Group(nodes, self.opening, self.closing)


Node = str | Group
Nodes = Sequence[Node]


def parse(tex: str) -> Nodes:
    """Raises `ValueError` if the groups do not nest."""
    nodes, faults = parse_leniently(tex)
    if faults:
        raise ValueError(faults[0])
    return nodes


@lru_cache(maxsize=8192)
def parse_leniently(tex: str) -> tuple[Nodes, Sequence[str]]:
    """The tree, and its faults. An opening or a closing that has no partner stays a token."""
    nodes: list[Node] = []
    faults: list[str] = []
    # Each group that is open, as the index of its opening and the closing that it needs.
    opened: list[tuple[int, str]] = []
    for token in lex(tex):
        nodes.append(token)
        if (command := command_of(token)) in _CLOSING:
            opened.append((len(nodes) - 1, _CLOSING[command] + _bare(token.removeprefix(command))))
            if len(opened) > _MAX_DEPTH:
                return lex(tex), [f"groups are nested more than {_MAX_DEPTH} deep"]
        elif command not in _CLOSING.values():
            continue
        elif not opened:
            faults.append(f"{token} closes nothing")
        elif _bare(token) != opened[-1][1]:
            faults.append(f"{nodes[opened[-1][0]]} needs its {opened[-1][1]} before {token}")
        else:
            start, _ = opened.pop()
            nodes[start:] = [Group(tuple(nodes[start + 1 : -1]), str(nodes[start]), token)]
    faults += [f"{nodes[start]} lacks its {closing}" for start, closing in reversed(opened)]
    return tuple(nodes), faults


def _bare(token: str) -> str:
    return "".join(token.split())


class Cursor:
    """Goes through nodes in order. What a command takes as its arguments is then passed over."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.index = nodes, 0

    def __iter__(self) -> Iterator[Node]:
        while self.index < len(self.nodes):
            self.index += 1
            yield self.nodes[self.index - 1]

    def peek(self) -> Node:
        """The next node that is not a space, or an empty string at the end."""
        return next(filterfalse(is_space, islice(self.nodes, self.index, None)), "")

    def spaces(self) -> str:
        found = list(takewhile(is_space, self.nodes[self.index :]))
        self.index += len(found)
        return written(found)

    def take(self, wanted: Container[Node]) -> str:
        """The next token if it is one of these, and otherwise an empty string."""
        return str(self.argument()[0]) if self.peek() in wanted else ""

    def argument(self) -> Nodes:
        """The next node, without its braces."""
        if (node := self.peek()) == "":
            raise ValueError(f"{written(visible(self.nodes)[-1:])} lacks an argument")
        self.index = self.nodes.index(node, self.index) + 1
        return node.nodes if isinstance(node, Group) and is_braces(node) else [node]

    def script(self) -> Nodes:
        r"""An argument of `_` or `^`, which needs no braces round `\text{…}` and its like."""
        command = self.take({*TEXT_COMMANDS, r"\substack", r"\mathrm", r"\mathbf"})
        return [command, Group(self.argument())] if command else self.argument()

    def option(self, pattern: str) -> str:
        """What stands next in square brackets, if it fits the pattern."""
        if self.peek() == "[" and "]" in self.nodes[self.index :]:
            start, end = (self.nodes.index(bracket, self.index) for bracket in "[]")
            if re.fullmatch(pattern, text := written(self.nodes[start + 1 : end]).strip()):
                self.index = end + 1
                return text
        return ""

    def until(self, token: str) -> Nodes:
        """What stands before this token, which is taken too."""
        start, self.index = self.index, self.nodes.index(token, self.index) + 1
        return self.nodes[start : self.index - 1]

    def rest(self) -> Nodes:
        return list(self)


def written(nodes: Iterable[Node]) -> str:
    return joined(flattened(nodes))


def flattened(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Group):
            yield node.opening
            yield from flattened(node.nodes)
            yield node.closing
        else:
            yield node


def environment(name: str, nodes: Nodes) -> Group:
    return Group(nodes, rf"\begin{{{name}}}", rf"\end{{{name}}}")


def is_space(node: Node) -> bool:
    return isinstance(node, str) and not node.strip()


def is_braces(node: Node) -> bool:
    return isinstance(node, Group) and node.opening == "{"


def is_line_break(node: Node) -> bool:
    return isinstance(node, str) and node.startswith("\\\\")


def visible(nodes: Iterable[Node]) -> list[Node]:
    return [node for node in nodes if not is_space(node)]


def cut(nodes: Nodes, *, at_cells: bool = False) -> list[tuple[Nodes, str]]:
    """The rows, or the cells, each with the sign that ends it. The last has an empty sign."""
    parts: list[tuple[Nodes, str]] = []
    start = 0
    for index, node in enumerate(nodes):
        if is_line_break(node) or (at_cells and node == "&"):
            parts.append((nodes[start:index], str(node)))
            start = index + 1
    return [*parts, (nodes[start:], "")]


def unreadable(tex: str, reason: object) -> ValueError:
    return ValueError(f"cannot read the formula {' '.join(tex.split())}\n{reason}")
