r"""Gives a `\val` that stands as a bound the direction of rounding that keeps its claim true.

The direction is written into the `\val`, so every output and every check sees the same number.
"""

from collections.abc import Iterator

from pacnotes._outward import Direction
from pacnotes.engine.document import comparisons
from pacnotes.formatting import split_style
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.tokens import Token, Tokens

# By the relation on the number's left, and by the one on its right.
AFTER: dict[str, Direction] = {r"\le": "up", "<": "up", r"\ge": "down", ">": "down"}
_BEFORE: dict[str, Direction] = {r"\le": "down", "<": "down", r"\ge": "up", ">": "up"}
_CLAUSE_ENDS = {",", *tex.LOGIC}


def in_prose(use: str, preceding: str) -> str:
    r"""What `\val{use}` stands for after this Markdown. An unsafe direction is a ValueError."""
    comparison = comparisons.before(preceding)
    return _directed(use, AFTER[comparison[1]], comparison[0]) if comparison else use


def in_formula(formula: str, preceding: str) -> str:
    r"""The same for each `\val` that is the whole formula, or a whole side of an inequality."""
    if r"\val" not in formula:
        return formula
    # From the right, so that the places of those still to come do not move.
    for value, use in reversed(list(_bounds(tex.tokenise(formula), preceding))):
        if use != value.text:
            formula = rf"{formula[: value.start]}\val{{{use}}}{formula[value.end :]}"
    return formula


def _bounds(tokens: Tokens, preceding: str) -> Iterator[tuple[Token, str]]:
    for number, clause in enumerate(tex.split(tokens, _CLAUSE_ENDS)[0]):
        sides, signs = tex.split(clause, tex.RELATIONS)
        for index, side in enumerate(sides):
            value = _lone_number(side)
            if not value or value.kind != "value":
                continue
            if not signs:
                yield value, in_prose(value.text, preceding if number == 0 else "")
            elif direction := _direction(index, sides, signs):
                yield value, _directed(value.text, direction, signs[max(index - 1, 0)].text)


def _direction(index: int, sides: list[Tokens], signs: list[Token]) -> Direction | None:
    """The one that suits the relations on both sides, if there is one."""
    links = [(AFTER, signs[index - 1], sides[index - 1])] if index else []
    links += [(_BEFORE, signs[index], sides[index + 1])] if index < len(signs) else []
    # Two numbers are compared as they are: rounding them apart could make a false claim true.
    wanted = {by.get(sign.text) for by, sign, other in links if not _lone_number(other)}
    is_inequality = all(sign.text in by for by, sign, _ in links)
    return wanted.pop() if is_inequality and len(wanted) == 1 else None


def _lone_number(side: Tokens) -> Token | None:
    """It may have a unit: a percent sign, or words."""
    kept = [each for each in side if each.kind != "words" and each.text != r"\%"]
    return kept[0] if len(kept) == 1 and kept[0].kind in {"number", "value"} else None


def _directed(use: str, safe: Direction, reason: str) -> str:
    path, _, style = use.strip().partition(":")
    style, given = split_style(style)
    if given and given != safe:
        raise ValueError(
            rf"\val{{{use}}} is rounded {given}, which `{reason}` could make false"
            f"\nLeave out `{given}`, and it is rounded {safe}. "
            "If it is a condition and not a claim, round it in the code that publishes it."
        )
    return f"{path}:{style} {safe}" if style else f"{path}:{safe}"
