"""Standard TeX as the part of it that the converter draws rightly. The rest is refused."""

import re
from html import escape

from pacnotes.formulas.drawing.slots import Slots
from pacnotes.formulas.drawing.tables import table
from pacnotes.formulas.tex.rewriting import INFIXES
from pacnotes.formulas.tex.tree import (
    TEXT_COMMANDS,
    Group,
    Node,
    argument,
    is_line_break,
    option,
    parse,
    skip_space,
    text_and_math,
    visible,
    written,
)

_OWN_DISPLAY = "end the display, write the text, and start another"
_REFUSED = {
    **dict.fromkeys(INFIXES, "use it once within its braces, or write \\frac{…}{…}"),
    r"\intertext": _OWN_DISPLAY,
    r"\shortintertext": _OWN_DISPLAY,
    "$": r"mathematics cannot start inside mathematics; write \$ for a dollar sign",
}
# These change only the room that their argument takes.
_ROOM_ONLY = {r"\smash", r"\mathclap", r"\mathllap", r"\mathrlap"}
_NARROW = {r"\widehat": r"\hat", r"\widetilde": r"\tilde", r"\widecheck": r"\check"}
_ONE_LETTER = re.compile(r"(?:\\(?:math\w+|boldsymbol)\s*)?\{?\s*(?:\w|\\[a-zA-Z]+)\s*\}?")
_OPERATOR_NAMES = ("sech", "csch")
_SYMBOLS = {rf"\{name}": rf"\operatorname{{{name}}}" for name in _OPERATOR_NAMES} | {
    r"\varlimsup": r"\limsup",
    r"\varliminf": r"\liminf",
    r"\varpropto": r"\propto",
    "\\\n": r"\ ",
    "\\\t": r"\ ",
    r"\hspace*": r"\hspace",
    r"\LaTeX": r"\text{LaTeX}",
    r"\TeX": r"\text{TeX}",
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_TEXT_SIGNS = {sign: sign for sign in "_^&#"} | {r"\ldots": "…", r"\dots": "…", "\\\n": " "}
_TEXT_SIGNS |= {r"\qquad": "\u2003\u2003", r"\!": ""}


def prepared(nodes: list[Node], slots: Slots) -> list[Node]:
    kept: list[Node] = []
    index = 0
    while index < len(nodes):
        node = nodes[index]
        index += 1
        if isinstance(node, Group):
            kept.append(_group(node, slots))
        elif is_line_break(node):
            raise ValueError(
                r"\\ cannot break a line here, inside braces or \left…\right; "
                r"use \substack{…} or \begin{gathered}…\end{gathered}"
            )
        elif node in _REFUSED:
            raise ValueError(f"{node}: {_REFUSED[node]}")
        elif node == "*":
            # The converter would take a star for the end of the name before it.
            kept += [" ", node]
        elif node.startswith("\\"):
            drawn, index = _command(node, nodes, index, slots)
            kept += drawn
        else:
            kept.append(node)
    return kept


def _group(group: Group, slots: Slots) -> Node:
    if group.environment:
        return table(group.environment, group.nodes, lambda cell: prepared(cell, slots), slots)
    return Group(prepared(group.nodes, slots), group.opening, group.closing)


def _command(name: str, nodes: list[Node], start: int, slots: Slots) -> tuple[list[Node], int]:
    """What the command before `start` becomes, and where the arguments that it took end."""
    if name in TEXT_COMMANDS or name == r"\fbox":
        words, end = argument(nodes, start)
        if name == r"\fbox":
            return [Group([r"\boxed", Group(text(r"\text", words, slots))])], end
        pieces = text(name, words, slots)
        return (pieces if len(pieces) == 2 else [Group(pieces)]), end
    if name == r"\substack":
        rows, end = argument(nodes, start)
        stack = Group([Group(["c"]), *rows], r"\begin{subarray}", r"\end{subarray}")
        return [Group([_group(stack, slots)])], end
    if name in _ROOM_ONLY:
        body, end = argument(nodes, option(nodes, start, "[tb]")[1])
        return [Group(prepared(body, slots))], end
    if name == r"\not":
        while visible(nodes[start : start + 2])[:1] == [r"\!"]:
            start = skip_space(nodes, start) + 1
        negated, end = argument(nodes, start)
        if len(sign := visible(negated)) == 1:
            return ([r"\nmid"] if sign == ["|"] else [name, *sign]), end
    if name in _NARROW:
        is_narrow = _ONE_LETTER.fullmatch(written(argument(nodes, start)[0]).strip())
        return [_NARROW[name] if is_narrow else name], start
    if name in (r"\mathop", r"\operatorname", r"\operatorname*"):
        return _operator(name, nodes, start, slots)
    return (parse(_SYMBOLS[name]) if name in _SYMBOLS else [name]), start


def _operator(name: str, nodes: list[Node], start: int, slots: Slots) -> tuple[list[Node], int]:
    body, end = argument(nodes, start)
    typed = written(body).strip()
    upright = re.fullmatch(r"\\(?:mathrm|text|textrm|operatorname)\s*\{([^{}$]*)\}", typed)
    word = upright[1] if upright else typed if name != r"\mathop" else ""
    after = skip_space(nodes, end)
    has_limits = nodes[after : after + 1] == [r"\limits"]
    is_beside = nodes[after : after + 1] == [r"\nolimits"]
    end = after + 1 if has_limits or is_beside else end
    is_below = has_limits or (name != r"\operatorname" and not is_beside)
    if re.fullmatch(r"(?:[a-zA-Z\d\s]|\\[,;: ]|~)+", word):
        command = r"\operatorname*" if is_below else r"\operatorname"
        return [command, Group([word.replace("~", r"\ ")]), *[r"\limits"] * has_limits], end
    if "-" in word and re.fullmatch(r"[a-zA-Z\d-]+", word):
        # In a name it is a hyphen, not a minus sign.
        body = [r"\text", Group([word])]
    drawn = Group(prepared([r"\mathrm", Group(body)] if name != r"\mathop" else body, slots))
    while is_below and (mark := visible(nodes[end : end + 2])[:1]) in (["_"], ["^"]):
        first = skip_space(nodes, end) + 1
        limit, end = argument(nodes, first)
        if len(limit) == 1 and limit[0] in {*TEXT_COMMANDS, r"\substack", r"\mathrm", r"\mathbf"}:
            end = argument(nodes, end)[1]
            limit = nodes[first:end]
        place = r"\underset" if mark == ["_"] else r"\overset"
        drawn = Group([place, Group(prepared(limit, slots)), drawn])
    return [r"\mathop", drawn], end


def text(command: str, nodes: list[Node], slots: Slots) -> list[Node]:
    """Runs of text and the mathematics between them, side by side."""
    pieces: list[Node] = []
    for place, part in enumerate(text_and_math(nodes)):
        if place % 2:
            pieces.append(Group(prepared(part, slots)))
            continue
        run: list[Node] = []
        for node in part:
            if isinstance(node, Group) and re.search(r"(?<!\\)\$|\\\(", written(node.nodes)):
                inner = str(run.pop()) if run and run[-1] in TEXT_COMMANDS else command
                pieces += [command, Group(_words(run, slots)), *text(inner, node.nodes, slots)]
                run = []
            else:
                run.append(node)
        if run or not nodes:
            pieces += [command, Group(_words(run, slots))]
    return pieces


def _words(nodes: list[Node], slots: Slots) -> list[Node]:
    kept: list[Node] = []
    index = 0
    while index < len(nodes):
        node, length = nodes[index], 1
        ligature = next((each for each in _LIGATURES if _starts(nodes, index, each)), None)
        if isinstance(node, Group):
            node = Group(_words(node.nodes, slots), node.opening, node.closing)
        elif is_line_break(node):
            raise ValueError(r"\\ cannot break a line inside text; use \substack{…}")
        elif ligature:
            node, length = _LIGATURES[ligature], len(ligature)
        elif node in _TEXT_SIGNS:
            node = slots.holding(escape(_TEXT_SIGNS[node]))
        kept.append(node)
        index += length
    return kept


def _starts(nodes: list[Node], index: int, characters: str) -> bool:
    return nodes[index : index + len(characters)] == list(characters)
