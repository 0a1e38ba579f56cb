"""Plain TeX and other spellings, in the one form that is both drawn and read as arithmetic."""

import re
from functools import lru_cache

from pacnotes.formulas.tex.comments import without_comments
from pacnotes.formulas.tex.tree import (
    TAGS,
    TEXT_COMMANDS,
    Group,
    Node,
    argument,
    cut,
    environment,
    is_braces,
    is_space,
    option,
    parse,
    skip_space,
    text_and_math,
    visible,
    written,
)

_SPELLINGS = {
    rf"\{spelling}": name
    for name, spellings in {
        "\\\\": "cr crcr newline",
        r"\text": "mbox hbox textnormal textup textmd",
        r"\textit": "textsl",
        r"\boldsymbol": "bm pmb",
        r"\mathbb": "Bbb mathbbm mathds",
        r"\mathbf": "bold",
        r"\mathfrak": "frak",
        r"\mathit": "mathnormal",
        r"\ldots": "dotsc dotso hdots mathellipsis",
        r"\cdots": "dotsb dotsm dotsi",
        r"\tfrac": "nicefrac sfrac",
        r"\overline": "widebar",
        r"\setminus": "smallsetminus",
        r"\operatorname*": "operatornamewithlimits",
        r"\square": "qed qedsymbol",
        r"\mathstrut": "strut",
        r"\;": "enskip hfill hfil",
        "^": "sp",
        "_": "sb",
        # These guide TeX's breaking of lines and pages, and show nothing.
        "": "protect relax nobreak allowbreak qedhere xspace - /",
    }.items()
    for spelling in spellings.split()
}
_MATH_FONTS = {
    rf"\{name}": rf"\math{name}" for name in ("rm", "bf", "it", "sf", "tt", "cal", "scr")
}
_MATH_FONTS[r"\mit"] = r"\mathit"
_TEXT_FONTS = {rf"\{name}": rf"\text{name}" for name in ("rm", "bf", "it", "sf", "tt", "sc")}
_TEXT_FONTS |= {r"\em": r"\textit", r"\bfseries": r"\textbf", r"\itshape": r"\textit"}
INFIXES = {
    r"\over": r"\frac",
    r"\choose": r"\binom",
    r"\atop": r"\genfrac{}{}{0pt}{}",
    r"\brack": r"\genfrac{[}{]}{0pt}{}",
    r"\brace": r"\genfrac{\{}{\}}{0pt}{}",
}
_TABLES = {
    r"\matrix": "matrix",
    r"\pmatrix": "pmatrix",
    r"\cases": "cases",
    r"\eqalign": "aligned",
    r"\displaylines": "gathered",
}
_SIZE = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)")
_ANGLES = {"<": r"\langle", ">": r"\rangle"}
# Braces after these are an argument, and have to stay.
_TAKES_ARGUMENT = re.compile(
    r"[\^_\]*]|\\(?:math|text|wide|over|under|operatorname|x|.?frac|.?binom|.?phantom|.?cancel"
    r"|sqrt|bold|box|stack|sub(?:stack)|smash|hat|bar|tilde|vec|d+ot$|check|breve|acute|grave"
    r"|pmod|pod|mod|not$|bra|ket|[sS]et$).*"
)


@lru_cache(maxsize=4096)
def standard(tex: str) -> str:
    r"""The formula in LaTeX's standard spelling, with its newlines.

    What is malformed is returned as it is, for the drawing to refuse.

    >>> standard(r"{a \over b} \in {\cal H}")
    '\\frac{a}{b} \\in \\mathcal{H}'
    """
    tex = without_comments(tex)
    try:
        return written(_math(_respelled(parse(tex))))
    except (ValueError, RecursionError):
        return tex


def _respelled(nodes: list[Node], before: Node = "") -> list[Node]:
    kept: list[Node] = []
    for node in nodes:
        if isinstance(node, Group):
            kept.append(Group(_respelled(node.nodes, node.opening), node.opening, node.closing))
        elif node in _ANGLES and isinstance(before, str) and _SIZE.fullmatch(before):
            kept.append(_ANGLES[node])
        elif spelling := _SPELLINGS.get(node, node):
            kept.append(spelling)
        if not is_space(node):
            before = node.closing if isinstance(node, Group) else node
    return kept


def _math(nodes: list[Node]) -> list[Node]:
    r"""Neither `\over` nor a change of font reaches beyond its cell."""
    return [node for cell, end in cut(nodes, at_cells=True) for node in (*_cell(cell), end) if node]


def _cell(nodes: list[Node]) -> list[Node]:
    nodes = _without_delimited_commands(nodes)
    infixes = [index for index, node in enumerate(nodes) if node in INFIXES]
    if not infixes:
        return _commands(nodes)
    if len(infixes) > 1:
        raise ValueError("ambiguous")
    above, infix, below = nodes[: infixes[0]], str(nodes[infixes[0]]), nodes[infixes[0] + 1 :]
    font = [node for node in above if node in _MATH_FONTS][-1:]
    parts = (Group(_trimmed(_commands(part))) for part in (above, font + below))
    return [*parse(INFIXES[infix]), *parts]


def _without_delimited_commands(nodes: list[Node]) -> list[Node]:
    r"""`\buildrel a \over =`, `\root n \of x` and `\eqno (1)`."""
    while r"\buildrel" in nodes:
        start = nodes.index(r"\buildrel")
        middle = nodes.index(r"\over", start)
        base, end = argument(nodes, middle + 1)
        above = Group(_trimmed(nodes[start + 1 : middle]))
        nodes = [*nodes[:start], r"\overset", above, Group(base), *nodes[end:]]
    while r"\root" in nodes:
        start = nodes.index(r"\root")
        middle = nodes.index(r"\of", start)
        degree = _trimmed(nodes[start + 1 : middle])
        nodes = [*nodes[:start], r"\sqrt", "[", *degree, "]", *nodes[middle + 1 :]]
    if r"\eqno" in nodes:
        start = nodes.index(r"\eqno")
        typed = written(nodes[start + 1 :])
        if number := re.fullmatch(r"\s*\{?\((.*)\)\}?\s*", typed):
            lines = "\n" * typed.count("\n")
            nodes = [*nodes[:start], r"\tag", Group(["$", *parse(number[1]), "$"]), lines]
    return nodes


def _commands(nodes: list[Node]) -> list[Node]:
    kept: list[Node] = []
    index = 0
    while index < len(nodes):
        node, start = nodes[index], index
        index += 1
        if isinstance(node, Group):
            kept += _group(node, is_argument=_awaits_argument(kept))
        elif node in _MATH_FONTS:
            rest = _commands(nodes[index:])
            return [*kept, _MATH_FONTS[node], Group(_trimmed(rest))]
        elif node in TEXT_COMMANDS or node in TAGS or node == r"\fbox":
            words, index = argument(nodes, index)
            kept += [node, *nodes[start + 1 : index - 1], Group(_text(words))]
        elif node in _TABLES:
            body, index = argument(nodes, index)
            body = _with_text_column(body) if node == r"\cases" else body
            kept += [_newlines(nodes[start : index - 1]), environment(_TABLES[node], _math(body))]
        elif node == r"\ensuremath":
            body, index = argument(nodes, index)
            kept += [Group(_math(body))] if _awaits_argument(kept) else _math(body)
        elif node in (r"\vspace", r"\vspace*"):
            index = argument(nodes, index)[1]
        elif node == r"\displaybreak":
            index = option(nodes, index, r"\d")[1]
        else:
            kept.append(node)
    return kept


def _group(group: Group, *, is_argument: bool) -> list[Node]:
    nodes = group.nodes
    if group.opening == r"\left":
        inside = skip_space(nodes, 0) + 1
        return [Group([*nodes[:inside], *_math(nodes[inside:])], group.opening, group.closing)]
    if group.environment == "displaymath":
        return [environment("equation*", _math(nodes))]
    if group.environment in {"cases*", "dcases*", "rcases*"}:
        return [environment(group.environment[:-1], _math(_with_text_column(nodes)))]
    inside = _header_end(group)
    rewritten = [*nodes[:inside], *_math(nodes[inside:])]
    if is_braces(group) and not is_argument:
        shown = visible(nodes)
        only_scopes = any(node in INFIXES for node in shown) and r"\buildrel" not in shown
        if (only_scopes or (shown and shown[0] in _MATH_FONTS)) and len(cut(nodes)) == 1:
            return _trimmed(rewritten)
    return [Group(rewritten, group.opening, group.closing)]


def _header_end(group: Group) -> int:
    """Where the first cell starts, after the position and the columns of a table."""
    if not group.environment:
        return 0
    end = option(group.nodes, 0, "[tcblr]")[1]
    has_columns = re.search("array|align(ed)?at", group.environment.replace("eqnarray", ""))
    return argument(group.nodes, end)[1] if has_columns else end


def _awaits_argument(before: list[Node]) -> bool:
    for distance, node in enumerate(reversed(visible(before[-14:]))):
        if isinstance(node, str):
            if distance == 0 and _TAKES_ARGUMENT.fullmatch(node):
                return True
            is_second = distance == 1 and re.fullmatch(
                r"\\(.?frac|.?binom|(over|under|side)set|stackrel|textcolor)", node
            )
            if is_second or (node in (r"\genfrac", r"\prescript") and distance < 6):
                return True
    return False


def _text(nodes: list[Node]) -> list[Node]:
    if r"\ensuremath" in nodes:
        start = nodes.index(r"\ensuremath")
        body, end = argument(nodes, start + 1)
        return _text([*nodes[:start], "$", *body, "$", *nodes[end:]])
    kept: list[Node] = []
    parts = text_and_math(nodes)
    fonts: list[Group] = []
    for place, part in enumerate(parts):
        for node in ["$", *_math(part), "$"] if place % 2 else part:
            target = fonts[-1].nodes if fonts else kept
            if place % 2:
                target.append(node)
            elif isinstance(node, Group):
                target.append(Group(_text(node.nodes), node.opening, node.closing))
            elif node in _TEXT_FONTS:
                fonts.append(Group())
                target += [_TEXT_FONTS[node], fonts[-1]]
            elif target or not fonts or node != " ":
                target.append(node)
    return kept


def _with_text_column(nodes: list[Node]) -> list[Node]:
    r"""In plain TeX's `\cases`, each condition is text, with its mathematics between dollars."""
    kept: list[Node] = []
    for row, end in cut(nodes):
        if "&" in row:
            start = row.index("&") + 1
            condition = row[start:]
            typed = written(condition)
            is_bare_math = "$" not in condition and re.search(r"[\\^_<>=]", typed)
            if not is_bare_math:
                row = [*row[:start], " ", r"\text", Group(parse(" ".join(typed.split())))]
                row.append(_newlines(condition))
        kept += [*row, end]
    return kept


def _trimmed(nodes: list[Node]) -> list[Node]:
    """Without the spaces at either end, apart from newlines."""
    start, end = skip_space(nodes, 0), len(nodes) - skip_space(nodes[::-1], 0)
    return [_newlines(nodes[:start]), *nodes[start:end], _newlines(nodes[max(start, end) :])]


def _newlines(nodes: list[Node]) -> str:
    return "\n" * written(nodes).count("\n")
