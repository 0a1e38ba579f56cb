"""A slide or a summary repeats formulas. Each must be one that is printed where it is tested."""

from collections.abc import Iterable
from functools import lru_cache

from pacnotes.formulas.checking import plain
from pacnotes.formulas.reading import tokens as tex

_ARITHMETIC = {*tex.RELATIONS, *tex.OPERATORS, r"\frac", r"\sqrt", r"\ln", r"\binom"}
_JOINTS = {*tex.RELATIONS, *tex.LOGIC, ",", ".", "\n"}


def is_misquoted(formula: str, originals: Iterable[str]) -> bool:
    """Whether it claims something that none of the originals does, in the same signs."""
    tokens = tex.tokenise(formula)
    is_claim = plain.has_arithmetic(tokens) or plain.has_relation(tokens)
    if not is_claim or _is_numbers(tokens) or tex.UNCHECKED.search(formula):
        return False
    return not any(repeats(formula, each) for each in originals)


def repeats(formula: str, original: str, *, after: str = "") -> bool:
    """Whether it is the whole original, or runs from one of its relations or commas to another.

    `after` is the relation that must come before it there.
    """
    part, framed = _signs(formula), (",", *_signs(original), ",")
    return any(
        framed[start : start + len(part)] == part
        and framed[start - 1] in ({after} if after else _JOINTS)
        and framed[start + len(part)] in _JOINTS
        for start in range(1, len(framed) - len(part))
    )


def _is_numbers(tokens: tex.Tokens) -> bool:
    """It has no letter, and is tested as it stands, or it just gives a letter's value."""
    letters = [each for each in tokens if each.kind == "sign" and each.text.lstrip("\\").isalpha()]
    kinds = [each.kind for each in tokens]
    is_setting = kinds == ["sign", "sign", "value"] and tokens[1].text == "="
    return is_setting or all(each.text in _ARITHMETIC for each in letters)


@lru_cache(maxsize=8192)
def _signs(formula: str) -> tuple[str, ...]:
    signs = tuple(token.text for token in tex.tokenise(formula.lstrip()))
    return signs[:-1] if signs[-1:] in [(".",), (",",)] else signs
