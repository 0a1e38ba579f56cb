"""Finds the bounds that a block's f-strings round to the nearest digit, or the wrong way."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from pacnotes.engine.document import comparisons, symbols
from pacnotes.engine.document.rounding import AFTER
from pacnotes.formatting import split_style

_ROUNDS = re.compile(r"\.\d|[efg%]$")


# Each edit to a page asks about all its blocks again.
@lru_cache(maxsize=4096)
def unsafe_bounds(code: str) -> tuple[tuple[int, str], ...]:
    """What is wrong with each, and its line in the code, counted from 1."""
    return tuple(_unsafe_bounds(code))


def _unsafe_bounds(code: str) -> Iterator[tuple[int, str]]:
    nodes = (each for statement in symbols.statements_of(code) for each in ast.walk(statement))
    for string in (each for each in nodes if isinstance(each, ast.JoinedStr)):
        for words, field in pairwise(string.values):
            if not isinstance(words, ast.Constant) or not isinstance(field, ast.FormattedValue):
                continue
            comparison = comparisons.before(str(words.value))
            if comparison and (remedy := _remedy(field, AFTER[comparison[1]])):
                fault = f"the number after `{comparison[0]}` may be rounded the unsafe way"
                yield string.lineno, f"{fault}\nWrite {{{remedy}}}, from pacnotes.pages."


def _remedy(field: ast.FormattedValue, safe: str) -> str | None:
    """What to write in the field's place, unless it is safe or there is no telling."""
    match field.format_spec:
        case ast.JoinedStr([ast.Constant(str(spec))]) if _ROUNDS.search(spec):
            return f"written({ast.unparse(field.value)}, '{spec} {safe}')"
    match field.value:
        case ast.Call(ast.Name("percent" | "written" as name), [number, *rest], keywords):
            options = [*rest, *(each.value for each in keywords)]
            if not all(isinstance(each, ast.Constant) for each in options):
                return None
            style, given = split_style(str(ast.literal_eval(options[0])) if options else "")
            if given != safe:
                return f"{name}({ast.unparse(number)}, {f'{style} {safe}'.strip()!r})"
    return None
