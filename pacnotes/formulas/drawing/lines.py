"""A display as the lines that can each bear a number, with their tags and labels."""

from dataclasses import dataclass, replace

from pacnotes.formulas.tex.lexer import argument_of, command_of
from pacnotes.formulas.tex.tree import TAGS, Cursor, Group, Node, Nodes, cut, visible

_NUMBERED_ONCE = {"equation", "multline"}
_NUMBERED = {*_NUMBERED_ONCE, "align", "gather", "eqnarray", "alignat", "flalign"}
_INNER = {"aligned", "gathered", "alignedat"}


class Line:
    r"""Its `content` has no `\tag`, `\label`, `\nonumber` or `\notag`. A line break `end`s it."""

    def __init__(self, typed: Nodes, end: str = "") -> None:
        self.typed, self.end = typed, end
        # Each is its command, and its words.
        self.tags: list[tuple[Node, Nodes]] = []
        self.labels: list[str] = []
        self.declines_number = False
        self.content = self._without_marks(typed)

    def _without_marks(self, nodes: Nodes) -> Nodes:
        kept: list[Node] = []
        for node in (cursor := Cursor(nodes)):
            if isinstance(node, Group):
                kept.append(node.holding(self._without_marks(node.nodes)))
            elif node in TAGS:
                self.tags.append((node, self._without_marks(cursor.argument())))
            elif node in (r"\nonumber", r"\notag"):
                self.declines_number = True
            elif command_of(node) == r"\label":
                if not (name := argument_of(node).strip()):
                    raise ValueError(r"\label{} needs a name")
                self.labels.append(name)
            else:
                kept.append(node)
        return kept


@dataclass(frozen=True)
class Display:
    body: Nodes
    # The position of the body in the TeX.
    start: int = 0
    # The environment that the body is of, if any.
    environment: str = ""
    is_numbered: bool = False
    # Whether the whole body bears one number, however many rows it has.
    is_one: bool = False
    # The punctuation that follows the environment.
    after: Nodes = ()

    def lines(self) -> list[Line]:
        found = [Line(self.body)] if self.is_one else [Line(*row) for row in cut(self.body)]
        if any(len(line.tags) > 1 for line in found):
            raise ValueError(r"one line has two \tag commands")
        return found


def innermost(outer: Display) -> Display:
    """The display without the environments that only enclose its lines."""
    shown = visible(outer.body)
    if sum(_name(node) in _NUMBERED for node in shown) > 1:
        raise ValueError("give each equation environment a display of its own")
    table = next((node for node in shown if _name(node)), None)
    if not isinstance(table, Group):
        return outer
    content = visible(Line(outer.body).content)
    if not (content and _name(content[0]) and {*content[1:]} <= {".", ",", ";"}):
        return outer
    is_numbered = outer.is_numbered or table.environment in _NUMBERED
    if len(content) < len(shown):
        # A label or tag outside the environment is for all of it.
        return replace(outer, is_numbered=is_numbered, is_one=True)
    if _name(table) in _INNER:
        inside = Line(table.nodes)
        if max(len(inside.labels), len(inside.tags)) < (2 if outer.is_one else 1):
            return outer
        is_numbered = False
    elif _name(table) not in _NUMBERED:
        return outer
    start = outer.start + sum(map(len, outer.body[: outer.body.index(table)])) + len(table.opening)
    is_one, after = _name(table) in _NUMBERED_ONCE, (*content[1:], *outer.after)
    return innermost(Display(table.nodes, start, table.environment, is_numbered, is_one, after))


def _name(node: Node) -> str:
    return node.environment.rstrip("*") if isinstance(node, Group) else ""
