"""A display as the lines that can each bear a number, with their tags and labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pacnotes.formulas.tex.tree import (
    TAGS,
    Group,
    Node,
    argument,
    braced_name,
    cut,
    is_named,
    skip_space,
    visible,
)

UNNUMBERED = {r"\nonumber", r"\notag"}
NUMBERED_BY_ROW = {"align", "gather", "eqnarray", "alignat", "flalign"}
NUMBERED_ONCE = {"equation", "multline"}
_INNER = {"aligned", "gathered", "alignedat"}


@dataclass(frozen=True)
class Lines:
    """`body` is the tree's own list, so a change to it changes the display."""

    body: list[Node]
    # The environment that the body is of, if any.
    environment: str = ""
    is_numbered: bool = False
    # Whether the whole body bears one number, however many rows it has.
    is_one: bool = False
    # The punctuation that follows the environment.
    after: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Tag:
    words: list[Node]
    has_brackets: bool


def lines(nodes: list[Node]) -> Lines:
    found = Lines(nodes)
    while True:
        shown = visible(found.body)
        if sum(_name(node) in NUMBERED_BY_ROW | NUMBERED_ONCE for node in shown) > 1:
            raise ValueError("give each equation environment a display of its own")
        content = visible(without_marks(found.body, deep=False))
        table, after = (content[0], content[1:]) if content else ("", [])
        if not isinstance(table, Group) or any(node not in (".", ",", ";") for node in after):
            return found
        name = _name(table)
        is_numbered = found.is_numbered or table.environment in NUMBERED_BY_ROW | NUMBERED_ONCE
        if len(content) < len(shown):
            # A label or tag outside the environment is for all of it.
            return replace(found, is_numbered=is_numbered, is_one=True)
        if name in _INNER:
            marks = max(len(labels(table.nodes)), len(tags(table.nodes)))
            if marks < (2 if found.is_one else 1):
                return found
            is_numbered = False
        elif name not in NUMBERED_BY_ROW | NUMBERED_ONCE:
            return found
        is_one = name in NUMBERED_ONCE
        found = Lines(table.nodes, table.environment, is_numbered, is_one, (*after, *found.after))


def units(display: Lines) -> list[tuple[list[Node], str]]:
    """The parts that can bear a number, each with the line break that ends it."""
    return [(list(display.body), "")] if display.is_one else cut(display.body)


def _name(node: Node) -> str:
    return node.environment.rstrip("*") if isinstance(node, Group) else ""


def _lists(nodes: list[Node]) -> Iterator[list[Node]]:
    yield nodes
    for node in nodes:
        if isinstance(node, Group):
            yield from _lists(node.nodes)


def labels(nodes: list[Node]) -> list[str]:
    found = [node for each in _lists(nodes) for node in each if is_named(node, "label")]
    names = [braced_name(str(node)) for node in found]
    for name in names:
        if len(name.split()) == 0:
            raise ValueError(r"\label{} needs a name")
    return names


def tags(nodes: list[Node]) -> list[Tag]:
    return [
        Tag(argument(each, index + 1)[0], node == r"\tag")
        for each in _lists(nodes)
        for index, node in enumerate(each)
        if node in TAGS
    ]


def only_tag(nodes: list[Node]) -> Tag | None:
    found = tags(nodes)
    if len(found) > 1:
        raise ValueError(r"one line has two \tag commands")
    return found[0] if found else None


def declines_number(nodes: list[Node]) -> bool:
    return any(node in UNNUMBERED for each in _lists(nodes) for node in each)


def without_marks(nodes: list[Node], *, deep: bool = True) -> list[Node]:
    r"""Without `\tag`, `\label`, `\nonumber` and `\notag`."""
    kept: list[Node] = []
    index = 0
    while index < len(nodes):
        node = nodes[index]
        index += 1
        if node in TAGS:
            index = skip_space(nodes, index) + 1
        elif isinstance(node, Group) and deep:
            kept.append(replace(node, nodes=without_marks(node.nodes)))
        elif node not in UNNUMBERED and not is_named(node, "label"):
            kept.append(node)
    return kept
