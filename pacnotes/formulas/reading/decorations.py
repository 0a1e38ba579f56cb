"""Boxes, colours and labels on a formula, which do not change what it says."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from pacnotes.formulas.tex.lexer import lex
from pacnotes.formulas.tex.tree import Cursor, Group, Nodes, is_braces, written

# Their first argument is no part of the formula. Those in `_AROUND` have a second, which is.
_ASIDE = re.compile(
    r"\\(?:(?:text)?color|[hv]space|[hv]?phantom|tag|(?:over|under)set|stackrel)\*?"
)
_AROUND = re.compile(r"\\(?:boxed|textcolor|(?:over|under)(?:set|brace)|stackrel)")
_BOLD = {r"\mathbf", r"\boldsymbol"}
_WORDS = re.compile(r"\\(?:text(?!style)\w*|mbox|operatorname\*?)")
_TABLE = re.compile(r"\\(?:begin|end)\{(?:[pbv]matrix|cases)\}")
_LINES = re.compile(
    r"\\(?:begin|end)\{(?:align|aligned|equation|gather|gathered|split|multline|eqnarray)\*?\}"
)


def undecorated(nodes: Nodes, start: int = 0) -> Iterator[tuple[str, int]]:
    r"""The tokens, each with its position. Words such as `\text{if}` come in one piece."""
    starts = list(accumulate(map(len, nodes), initial=start))
    for node in (cursor := Cursor(nodes)):
        here = starts[cursor.index - 1]
        if isinstance(node, Group):
            yield from _token(node.opening, here)
            yield from undecorated(node.nodes, here + len(node.opening))
            yield from _token(node.closing, starts[cursor.index] - len(node.closing))
        elif node[0] != "\\" or not is_braces(following := cursor.peek()):
            yield from _token(node, here)
        elif _AROUND.fullmatch(node) or (node in _BOLD and _is_bold_number(written([following]))):
            # The formula may end before the decoration does.
            with suppress(ValueError):
                if _ASIDE.fullmatch(node):
                    cursor.argument()
                if is_braces(cursor.peek()):
                    inside = cursor.argument()
                    yield from _as_one(inside, starts[cursor.index - 1] + 1)
                if node.endswith("brace") and cursor.take({"_", "^"}):
                    cursor.script()
        elif _ASIDE.fullmatch(node):
            cursor.argument()
        elif _WORDS.fullmatch(node):
            yield written([node, cursor.spaces(), Group(cursor.argument())]), here
        else:
            yield from _token(node, here)


def _token(token: str, start: int) -> Iterator[tuple[str, int]]:
    """An environment that only arranges lines is unseen. Any other's name is so many letters.

    A matrix and a list of cases are exceptions, since they are brackets.
    """
    if not token.startswith((r"\begin{", r"\end{")) or _TABLE.fullmatch(token):
        yield token, start
    elif not _LINES.fullmatch(token):
        pieces = [*lex(token[:-1]), "}"]
        yield from zip(pieces, accumulate(map(len, pieces), initial=start), strict=False)


def _is_bold_number(argument: str) -> bool:
    r"""`\mathbf{0}` and `\mathbf{1}` are names."""
    return bool(re.fullmatch(r"\{(?![01]\})[\d.]+\}", argument))


def _as_one(nodes: Nodes, start: int) -> Iterator[tuple[str, int]]:
    """The eye takes what is in a box, or over a brace, as one thing."""
    typed = written(nodes)
    needs_none = re.search(r"[=<>]|\\[lg]eq?\b|\\approx|\\iff|\\implies|\A[\d.]+\Z", typed)
    inside = undecorated(nodes, start)
    yield from inside if needs_none else [("(", start - 1), *inside, (")", start + len(typed))]
