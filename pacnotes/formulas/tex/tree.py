"""TeX as a tree of its groups, which can be changed and written back with its spacing intact."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_MAX_DEPTH = 60
_LENGTH = r"-?\s*(?:\d+\.?\d*|\.\d+)\s*(?:pt|em|ex|mm|cm|in|px|\\baselineskip|\\jot)"
_TOKEN = re.compile(
    rf"""
      \\(?:val|const|label|ref|eqref|begin|end)\s*\{{[^{{}}]*\}}
    | \\unchecked\s*\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}
    | \\\\\*?(?:[ ]*\[\s*{_LENGTH}\s*\]|\[\\(?:small|med|big)skipamount\])?
    | \\(?:tag|operatorname|[hv]space)\*
    | \\[a-zA-Z]+ | \\. | \s+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
_ENDS_IN_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[a-zA-Z]+\Z")

TEXT_COMMANDS = {
    rf"\{name}"
    for name in ("text", "textrm", "textbf", "textit", "textsf", "texttt", "textsc", "emph")
}
TAGS = {r"\tag", r"\tag*"}


@dataclass(eq=False)
class Group:
    r"""Braces, an environment, or `\left` to `\right`, whose last delimiter follows the group."""

    nodes: list["Node"] = field(default_factory=list)
    opening: str = "{"
    closing: str = "}"

    @property
    def environment(self) -> str:
        is_environment = self.opening.startswith(r"\begin")
        return braced_name(self.opening) if is_environment else ""


Node = str | Group


def parse(tex: str) -> list[Node]:
    """Raises `ValueError` if the groups do not nest."""
    stack = [Group([], "", "")]
    for token in _TOKEN.findall(tex):
        if closing := _closing(token):
            stack[-1].nodes.append(group := Group([], token, closing))
            stack.append(group)
            if len(stack) > _MAX_DEPTH:
                raise ValueError(f"groups are nested more than {_MAX_DEPTH} deep")
        elif token in {"}", r"\right"} or is_named(token, "end"):
            group = stack.pop()
            if not stack:
                raise ValueError(f"{token} closes nothing")
            if "".join(token.split()) != group.closing:
                raise ValueError(f"{group.opening} needs its {group.closing} before {token}")
            group.closing = token
        else:
            stack[-1].nodes.append(token)
    if len(stack) > 1:
        raise ValueError(f"{stack[-1].opening} lacks its {stack[-1].closing}")
    return stack[0].nodes


def _closing(token: str) -> str | None:
    if is_named(token, "begin"):
        return rf"\end{{{braced_name(token)}}}"
    return {"{": "}", r"\left": r"\right"}.get(token)


def written(nodes: Iterable[Node]) -> str:
    return joined(_tokens(nodes))


def _tokens(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Group):
            yield node.opening
            yield from _tokens(node.nodes)
            yield node.closing
        else:
            yield node


def joined(pieces: Iterable[str]) -> str:
    """With a space wherever a letter would otherwise lengthen a command's name."""
    kept = [""]
    for piece in filter(None, pieces):
        if piece[0].isascii() and piece[0].isalpha() and _ENDS_IN_COMMAND.search(kept[-1]):
            kept.append(" ")
        kept.append(piece)
    return "".join(kept)


def environment(name: str, nodes: list[Node]) -> Group:
    return Group(nodes, rf"\begin{{{name}}}", rf"\end{{{name}}}")


def is_named(node: Node, command: str) -> bool:
    r"""Whether this is a command that is one token with its argument, such as `\label{x}`."""
    return isinstance(node, str) and node[-1:] == "}" and node.split("{")[0].strip()[1:] == command


def braced_name(token: str) -> str:
    return token[token.index("{") + 1 : -1].strip()


def is_space(node: Node) -> bool:
    return isinstance(node, str) and not node.strip()


def is_braces(node: Node) -> bool:
    return isinstance(node, Group) and node.opening == "{"


def is_line_break(node: Node) -> bool:
    return isinstance(node, str) and node.startswith("\\\\")


def visible(nodes: Iterable[Node]) -> list[Node]:
    return [node for node in nodes if not is_space(node)]


def skip_space(nodes: list[Node], start: int) -> int:
    while start < len(nodes) and is_space(nodes[start]):
        start += 1
    return start


def argument(nodes: list[Node], start: int) -> tuple[list[Node], int]:
    """The contents of the argument that follows the command before `start`, and where it ends."""
    index = skip_space(nodes, start)
    if index == len(nodes):
        raise ValueError(f"{written(nodes[start - 1 : start])} lacks an argument")
    node = nodes[index]
    return node.nodes if isinstance(node, Group) and is_braces(node) else [node], index + 1


def option(nodes: list[Node], start: int, pattern: str) -> tuple[str, int]:
    """What stands in square brackets at `start`, if it fits the pattern, and where they end."""
    index = skip_space(nodes, start)
    if nodes[index : index + 1] == ["["] and "]" in nodes[index:]:
        end = nodes.index("]", index)
        if re.fullmatch(pattern, text := written(nodes[index + 1 : end]).strip()):
            return text, end + 1
    return "", start


def cut(nodes: list[Node], *, at_cells: bool = False) -> list[tuple[list[Node], str]]:
    """The rows, or the cells, each with the sign that ends it. The last has an empty sign."""
    parts: list[tuple[list[Node], str]] = []
    start = 0
    for index, node in enumerate(nodes):
        if is_line_break(node) or (at_cells and node == "&"):
            parts.append((nodes[start:index], str(node)))
            start = index + 1
    return [*parts, (nodes[start:], "")]


def text_and_math(nodes: list[Node]) -> list[list[Node]]:
    """Text cut at its dollars: the parts at odd positions are mathematics."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node in ("$", r"\(", r"\)"):
            parts.append([])
        else:
            parts[-1].append(node)
    if len(parts) % 2 == 0:
        raise ValueError(r"a $ in text is not closed; write \$ for a dollar sign")
    return parts


def unreadable(tex: str, reason: object) -> ValueError:
    return ValueError(f"cannot read the formula {' '.join(tex.split())}\n{reason}")
