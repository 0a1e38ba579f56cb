"""Finds what a reader sees at a glance: which brackets pair, and what a function is applied to."""

from dataclasses import replace

from pacnotes.formulas.speaking import names
from pacnotes.formulas.speaking.parts import NO_BRACKET, Kind, Part, Row

_BARS = {"|", "‖"}
# The brackets that each one may close.
_CLOSES = {")": "([", "]": "([", "}": "{", "⟩": "⟨", "⌋": "⌊", "⌉": "⌈", "⟧": "⟦"}
_OPENING = set("".join(_CLOSES.values()))
_MAY_OPEN = {*_OPENING, *_BARS, NO_BRACKET}
_FUNCTION_LETTERS = set("fghℓϕφψΦOΘΩ")
INDICATORS = {"𝟏", "𝟙", "𝕀"}
_NOT_OPERANDS = {Kind.SIGN, Kind.WORDS, Kind.SPACE, Kind.PAUSE, Kind.LINE}


def grouped(flat: Row) -> Row:
    for part in flat:
        part.rows = [grouped(row) for row in part.rows]
        if part.has_scripts:
            part.below, part.above = grouped(part.below), grouped(part.above)
    return _bound(_paired(flat))


def is_operand(part: Part) -> bool:
    return part.kind not in _NOT_OPERANDS


def is_symbol(part: Part) -> bool:
    """A letter or a number with at most a short subscript, and a mark such as a prime."""
    is_word = part.kind is Kind.NAME and not is_operator(part)
    is_marked = len(part.above) == 1 and part.above[0].text in names.SUPERSCRIPTS
    is_single = is_word or part.kind in {Kind.LETTER, Kind.NUMBER}
    return is_single and (is_marked or not part.above) and is_short_index(part.below)


def is_short_index(row: Row) -> bool:
    """A few letters and digits, or one word or sign."""
    is_one = len(row) == 1 and not row[0].has_scripts
    return all(map(is_bare, row)) or (is_one and row[0].kind in {Kind.NAME, Kind.WORDS, Kind.SIGN})


def is_bare(part: Part) -> bool:
    return part.kind in {Kind.LETTER, Kind.NUMBER} and not part.has_scripts


def is_operator(part: Part) -> bool:
    """Whether it acts on what follows, even with no brackets."""
    return part.kind is Kind.NAME and (part.text in names.LARGE or part.text in names.FUNCTIONS)


def is_power(part: Part) -> bool:
    """Whether it has a superscript that is more than a mark."""
    marks = (it.text in names.SUPERSCRIPTS and it.kind is not Kind.NUMBER for it in part.above)
    return not all(marks)


def _paired(flat: Row) -> Row:
    """A bracket or a bar that finds no partner stays a sign."""
    row: Row = []
    opened: list[int] = []
    for part in flat:
        start = _partner(part, row, opened)
        if start is None:
            if part.sign in _MAY_OPEN and not part.has_scripts:
                opened.append(len(row))
            row.append(part)
            continue
        row[start:] = [_enclosed(row[start], _bound(row[start + 1 :]), part)]
        del opened[opened.index(start) :]
    return row


def _enclosed(opening: Part, inside: Row, closing: Part) -> Part:
    """The whole has the scripts of its closing bracket."""
    whole = replace(closing, kind=Kind.GROUP, text=opening.text + closing.text, rows=[inside])
    if len(inside) != 1 or (only := inside[0]).has_scripts or only.accents:
        return whole
    if whole.text == only.text == "||":
        return replace(whole, text="‖‖", rows=only.rows)
    if whole.text == "()" and only.kind is Kind.BINOMIAL and not only.text:
        return replace(whole, kind=Kind.BINOMIAL, rows=only.rows)
    return whole


def _partner(part: Part, row: Row, opened: list[int]) -> int | None:
    """Where the bracket stands that this part closes."""
    if not opened:
        return None
    if part.sign in _BARS:
        last = next(each for each in reversed(row) if each.kind is not Kind.SPACE)
        is_unsure = not (part.form == "prefix" or _awaits(last) or restricts(part))
        may_close = part.form == "postfix" or is_unsure
        return opened[-1] if may_close and row[opened[-1]].text in {part.sign, NO_BRACKET} else None
    start = next((at for at in reversed(opened) if row[at].text not in _BARS), None)
    if start is None:
        return None
    partners = _OPENING if part.sign == NO_BRACKET else _CLOSES.get(part.sign, "")
    return start if row[start].text in partners else None


def restricts(bar: Part) -> bool:
    """As in H|_S. A norm's subscript is seldom a capital."""
    return bar.sign == "|" and not bar.above and any(it.text.isupper() for it in bar.below)


def _awaits(part: Part) -> bool:
    is_sign = part.kind is Kind.SIGN and part.text not in {"⋅", "…"} and not restricts(part)
    return is_sign or is_operator(part)


def _bound(paired: Row) -> Row:
    """With each function joined to its argument, and each short a/b as a fraction."""
    row: Row = []
    for before, part in zip([None, *paired], paired, strict=False):
        is_apart = before is not None and before.kind is Kind.SPACE
        if row and part.kind is Kind.GROUP and _is_applied(row[-1], part, is_apart):
            rows = [[row[-1]], [replace(part, below=[], above=[])]]
            row[-1] = Part(Kind.CALL, rows=rows, below=part.below, above=part.above)
        elif part.kind is not Kind.SPACE and part.sign != NO_BRACKET:
            row.append(part)
    for at in reversed(range(len(row) - 2)):
        if row[at + 1 : at + 2] and row[at + 1].sign == "/" and _is_short_ratio(row, at):
            row[at : at + 3] = [Part(Kind.FRACTION, rows=[[row[at]], [row[at + 2]]])]
    return row


def _is_short_ratio(row: Row, at: int) -> bool:
    beside = row[max(at - 1, 0) : at] + row[at + 3 : at + 4]
    is_apart = not any(is_operand(each) or each.sign in {"/", "÷"} for each in beside)
    return is_apart and all(map(is_symbol, row[at : at + 3 : 2])) and len(row) > at + 2


def _is_applied(head: Part, group: Part, is_apart: bool) -> bool:
    if group.text not in {"()", "[]", "{}"}:
        return False
    if head.kind is Kind.NAME:
        # By custom the power in E(X − μ)² is taken first, and that in E[X]² last.
        is_term = head.text in names.LARGE and (head.text == "𝔼" or bool(head.below))
        return head.text.isalnum() and not (is_term and group.text == "()" and group.has_scripts)
    if head.text in INDICATORS:
        return True
    if head.kind is not Kind.LETTER or is_apart or group.text != "()" or head.text == "∞":
        return False
    inside = group.rows[0]
    if any(each.sign == "," for each in inside):
        return True
    if head.text in _FUNCTION_LETTERS:
        return not _recurs(head, inside)
    if is_product(head, group):
        return False
    if head.text.isupper():
        return not _is_sum(inside)
    return len(inside) == 1 and inside[0].kind is not Kind.FRACTION


def _is_sum(row: Row) -> bool:
    return any(each.sign in names.SUMS for each in row[1:])


def _recurs(letter: Part, row: Row) -> bool:
    return _is_sum(row) and any((it.text, it.below) == (letter.text, letter.below) for it in row)


def is_product(letter: Part, group: Part) -> bool:
    """Whether a letter before brackets surely multiplies them, as in k(k − 1) and m(1 − p)."""
    inside = group.rows[0]
    is_factor = _is_sum(inside) and (inside[0].text == "1" or is_power(group))
    is_inner_product = len(inside) == 3 and inside[1].sign == "⋅" and letter.text.islower()
    is_factor |= any(each.kind is Kind.TABLE for each in inside)
    return is_factor or is_inner_product or is_power(letter) or _recurs(letter, inside)
