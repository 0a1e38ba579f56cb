"""Reads a letter with its font, accents, primes and subscript, and gives it a Python name."""

import re
from collections.abc import Collection

from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.cursor import Cursor
from pacnotes.formulas.reading.errors import Unreadable
from pacnotes.formulas.reading.nodes import Node
from pacnotes.formulas.reading.tokens import Tokens

_LETTER = re.compile(
    r"[^\W\d_]|\\(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi"
    r"|rho|sigma|tau|phi|chi|psi|omega|ell)"
)
_DRESSINGS = tex.ACCENTS | tex.FONTS
# An upright or an italic letter is the same letter.
FONT_MARKS = {
    r"\mathcal": "cal",
    r"\mathbb": "bb",
    r"\mathbf": "bf",
    r"\boldsymbol": "bf",
    r"\mathsf": "sf",
}


def is_letter(text: str) -> bool:
    return bool(_LETTER.fullmatch(text))


def take_symbol(cursor: Cursor, unmarked: Collection[str] = ()) -> Node:
    start, fonts, accents = cursor.position, [], []
    while cursor.next() in _DRESSINGS:
        command = cursor.take().text
        accents += [command[1:]] if command in tex.ACCENTS else []
        fonts += [FONT_MARKS[command]] if command in FONT_MARKS else []
    if not is_letter(cursor.next()):
        raise cursor.beyond()
    letter = cursor.take().text.lstrip("\\")
    base = "_".join([letter, *([] if letter in unmarked else fonts), *accents])
    subscript: Tokens = ()
    while True:
        if cursor.skip("'"):
            base += "_prime"
        elif cursor.skip("^", "*"):
            base += "_star"
        elif not subscript and cursor.skip("_"):
            subscript = cursor.script()
        else:
            break
    name = "_".join([base, *(token.text.lstrip("\\") for token in subscript)])
    return Node("symbol", (name, base, tuple(subscript)), cursor.since(start))


@tex.remembered
def lone_symbol(tokens: Tokens) -> Node | None:
    cursor = Cursor(tokens)
    try:
        node = take_symbol(cursor)
    except Unreadable:
        return None
    return None if cursor.next() else node


def applied(tokens: Tokens) -> tuple[Tokens, list[Tokens]]:
    """The `f` of `f(x, y)`, and its arguments. Anything else is itself, with none."""
    texts = [token.text for token in tokens]
    if texts[-1:] != [")"] or "(" not in texts:
        return tokens, []
    opening = texts.index("(")
    return tokens[:opening], tex.split(tokens[opening + 1 : -1], {","})[0]


def unprimed(name: str) -> tuple[str, int]:
    """The function of which this names a derivative, and its order."""
    function = re.sub(r"(?:_prime)+$", "", name)
    return function, name[len(function) :].count("_")


def indices(subscript: Tokens, wanted: int) -> list[Tokens]:
    """Commas part the indices. So does nothing, as in `A_{ij}`, if two are wanted."""
    parts = tex.split(subscript, {","})[0]
    if len(parts) > 1 or wanted < 2:
        return parts
    if len(subscript) == 1 and re.fullmatch(r"[1-9]{2}", subscript[0].text):
        return [[tex.printed(digit)] for digit in subscript[0].text]
    is_pair = len(subscript) == 2 and all(
        t.kind == "number" or is_letter(t.text) for t in subscript
    )
    return [subscript[:1], subscript[1:]] if is_pair else parts
