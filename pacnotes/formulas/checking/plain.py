"""What can be said of a formula with no check: whether it claims anything, and if it is true."""

import re
from collections.abc import Mapping
from itertools import pairwise

from pacnotes.formatting import value_text
from pacnotes.formulas.checking import clauses, testing
from pacnotes.formulas.evaluating.arithmetic import CONSTANTS
from pacnotes.formulas.evaluating.bindings import needs
from pacnotes.formulas.evaluating.evaluation import Point
from pacnotes.formulas.reading import symbols
from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Ambiguous, Undefined, Unreadable
from pacnotes.formulas.reading.nodes import OVER_AN_INDEX, Vocabulary, walk
from pacnotes.formulas.reading.operators import INDEXED
from pacnotes.formulas.reading.reader import FUNCTIONS, Reader, read, symbol_name
from pacnotes.formulas.reading.tokens import Token, Tokens

_ARITHMETIC = {*tex.OPERATORS, "^", "!", r"\frac", r"\binom", r"\sqrt", r"\sum", r"\prod"}
_ARITHMETIC |= {r"\ln", r"\log", r"\exp", r"\sin", r"\cos", r"\lceil", r"\lfloor"}
_OPERATIONS = {*FUNCTIONS, r"\int", r"\max", r"\min", r"\nabla", r"\lVert", r"\|", r"\langle"}
# Commands that do not multiply a number before them.
_NO_FACTORS = {*tex.RELATIONS, *tex.LOGIC, r"\in", r"\to", r"\dots", r"\rvert", r"\mid"}
_ON_NUMBERS = {*_ARITHMETIC, *FUNCTIONS, r"\int"}
_ON_NUMBERS |= {*tex.BRACKETS, r"\dots", r"\pm"}
_SETTERS = {*INDEXED, r"\int", r"\{"}
_SCALE = re.compile(r"hundred|thousand|illion|dozen|per ?cent")
# A capital starts a name, and these words a condition.
_NO_UNIT = re.compile(r"[A-Z]|(?:if|for|when|where|otherwise|with)\b")


def filled(tokens: Tokens, values: Mapping[str, int | float | str]) -> list[Token]:
    r"""The tokens with each `\val` as the number that it prints."""
    return [
        tex.printed(value_text(each.text, values), each.start, each.end)
        if each.kind == "value"
        else each
        for each in tokens
    ]


@tex.remembered
def has_arithmetic(tokens: Tokens) -> bool:
    shapes = tex.shape(_without_names(tokens))
    side_by_side = any(
        a == "#" and (b.lstrip("\\").isalpha() or b == "(") and b not in _NO_FACTORS
        for a, b in pairwise(shapes)
    )
    is_order = any(
        pair in {("O", "("), (r"\Theta", "("), (r"\Omega", "(")} for pair in pairwise(shapes)
    )
    return side_by_side or is_order or not _ARITHMETIC.isdisjoint(shapes)


@tex.remembered
def has_operation(tokens: Tokens) -> bool:
    """Whether it has arithmetic, or anything else to work out: a norm, or a product of letters."""
    kept = _without_names(tokens)
    letters = [bool(symbol_name([each])) for each in kept]
    is_worked = any(map(all, pairwise(letters))) or any(it.text in _OPERATIONS for it in kept)
    return is_worked or has_arithmetic(tokens)


@tex.remembered
def has_relation(tokens: Tokens) -> bool:
    r"""`h \in H` only says what a symbol is, and so has none."""
    signs = {token.text for token in _without_names(tokens)} & tex.RELATIONS
    return bool(signs - tex.MEMBERSHIP or (signs and has_arithmetic(tokens)))


@tex.remembered
def has_constant_or_inequality(tokens: Tokens) -> bool:
    kept = _without_names(tokens)
    return any(token.kind == "number" or token.text in tex.ORDER for token in kept)


def says_something(tokens: Tokens) -> bool:
    """Whether it has more than names in it, and so may be worth a check."""
    return has_arithmetic(tokens) or has_constant_or_inequality(tokens)


@tex.remembered
def _without_names(tokens: Tokens) -> Tokens:
    r"""Less what only names a thing: `_{j-1}`, `^*`, `\mathbb{R}^d`, `\{0, 1\}`, `\mathbf{1}`."""
    kept: list[Token] = []
    texts, index = [token.text for token in tokens], 0
    while index < len(tokens):
        rest, is_set = texts[index:], texts[max(index - 2, 0) : index][:1] == [r"\mathbb"]
        if rest[:5] == [r"\{", "0", ",", "1", r"\}"]:
            index += 5
            index += _script_length(tokens[index:]) if texts[index : index + 1] == ["^"] else 0
        elif rest[:3] == ["]", r"\times", "["] and "," in texts:
            # A product of intervals is a set, and has nothing to work out.
            kept, index = [*kept, tokens[index]], index + 2
        elif rest[0] == "_" or (rest[0] == "^" and (is_set or "".join(rest[1:2]) in "*+-")):
            index += _script_length(tokens[index:])
        else:
            is_name = tokens[index].kind == "number" and tex.is_name(tokens, index)
            kept += [] if is_name else [tokens[index]]
            index += 1
    return kept


def _script_length(tokens: Tokens) -> int:
    """Of the `_` or `^` that these start with, and of what it takes."""
    outer = [index for index, _ in tex.outermost(tokens)]
    braced = len(outer) > 2 and tokens[1].text == "{"
    return outer[2] + 1 if braced else 2


@tex.remembered
def test_numbers(tokens: Tokens) -> bool:
    """Test each link between plain numbers, and say whether the formula has no others.

    A false link raises `FalseFormula`, and one that could be misread, or has no value,
    raises `Ambiguous`.
    """
    is_modular = re.search(r"mod\b", " ".join(token.text for token in tokens))
    # A comma may end an implication, or add to its premise.
    if is_modular or (tex.split(tokens, tex.LOGIC)[1] and tex.split(tokens, {","})[1]):
        return False
    verdicts = []
    for clause in tex.clauses(tokens):
        verdicts += [_test_if_plain(sign, link) for sign, link in clauses.links(clause)] or [False]
    return all(verdicts)


def _test_if_plain(sign: Token, link: Tokens) -> bool:
    if sign.text not in tex.RELATIONS:
        # Both sides of an implication may well be false, so only a whole link can be judged.
        return all(map(_is_plain_claim, tex.split(link, tex.LOGIC)[0])) and _test_link(link)
    link = _without_units(link)
    sides = tex.split(link, tex.RELATIONS)[0]
    # Either may be refused.
    is_plain = [_is_plain(side) for side in sides]
    # In `1 - e = 0.9`, the letter is a variable.
    names_one = sign.text == "=" and any(map(_has_lone_letter, sides))
    return all(is_plain) and not names_one and _test_link(link)


def _is_plain_claim(claim: Tokens) -> bool:
    sides, signs = tex.split(claim, {*tex.RELATIONS, tex.OR})
    try:
        return bool(signs) and all(_is_plain(side) and not _has_lone_letter(side) for side in sides)
    except Ambiguous:
        return False


def _test_link(tokens: Tokens) -> bool:
    try:
        is_true = Point({}).is_true(node := read(tokens))
    except Ambiguous:
        raise
    except (Undefined, Unreadable) as error:
        raise _refusal(tokens, str(error).splitlines()[0]) from None
    if not is_true:
        testing.decide(tokens, node, {})
    return is_true


def _refusal(tokens: Tokens, reason: str) -> Ambiguous:
    return Ambiguous(
        f"${tex.spelled(tokens)}$ cannot be worked out: {reason}\n"
        r"Print plain arithmetic or, if it is a convention, put \unchecked{the reason} inside it."
    )


def _without_units(link: Tokens) -> Tokens:
    r"""Less the words after each number, as in `2 \text{ days}`, if they are all the same."""
    units = [
        word
        for before, word in pairwise(link)
        if _is_unit(word) and (before.kind == "number" or before.text in {")", "}"})
    ]
    kept = [token for token in link if token not in units]
    names = {unit.text.removesuffix("s") for unit in units}
    if len(names) > 1 or any(_SCALE.search(name) for name in names):
        if all(_is_plain(side) for side in tex.split(kept, tex.RELATIONS)[0]):
            raise _refusal(link, "its words change the size of its numbers")
        return link
    return kept


def _is_unit(token: Token) -> bool:
    return token.kind == "words" and token.is_apart and not _NO_UNIT.match(token.text)


def _has_lone_letter(side: Tokens) -> bool:
    text = " ".join(token.text for token in side)
    return bool(re.search(r"(?<!\\ln )(?<!\S)e(?!\S| \^)|^\\pi$", text))


def _is_plain(side: Tokens) -> bool:
    """Whether it has numbers and no variable, though it may have no value."""
    # Most sides have a small letter and nothing to set it, and need not be read.
    signs = {token.text for token in side if token.kind == "sign"} - {"e", r"\pi"}
    if signs.isdisjoint(_SETTERS) and any(it.islower() and symbols.is_letter(it) for it in signs):
        return False
    try:
        node = Reader(side, Vocabulary()).collection(side)
    except Unreadable as error:
        has_letters = any(token.kind != "number" and _is_variable(token) for token in side)
        if isinstance(error, Ambiguous) and not has_letters:
            raise
        return not has_letters and any(token.kind == "number" for token in side)
    parts = list(walk(node))
    if any(part.operation in {"chance", "mean"} for part in parts):
        return False
    names = {part.parts[0] for part in parts if part.operation == "symbol"} - CONSTANTS.keys()
    lacks_limits = any(part.operation in OVER_AN_INDEX and not part.parts[1] for part in parts)
    return not (lacks_limits or needs([node], dict.fromkeys(names)))


def _is_variable(token: Token) -> bool:
    is_letter = symbols.is_letter(token.text) and token.text != "e"
    is_command = token.text[1:].isalpha() and token.text not in _ON_NUMBERS
    return token.kind != "sign" or is_letter or is_command
