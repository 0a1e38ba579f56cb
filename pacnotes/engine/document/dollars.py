"""Tells the dollars of a formula from those of a price, a shell or a column's name."""

import re

# Text up to the end of its paragraph.
IN_PARAGRAPH = r"(?:(?!\n[ \t>]*\n).)"
# A formula may hold others, in the text between its braces.
_INLINE = re.compile(
    rf"((?:\\(?:text\w*|mbox|hbox|tag)\s*\{{[^{{}}]*\}}|\\.|(?![\\$`]){IN_PARAGRAPH})++)\$",
    re.DOTALL,
)
_NOT_TEX = re.compile(r"</?\w+>|\\(?:val|const|\w*ref)\{[^{}]*\}")
_WORD = re.compile(
    r"(?<![\\\w{^_])(?:[^\W\d_]{3,}|to|or|is|in|of|at|on|by|as|an|if|so|vs|US)(?![\w(}^_])"
)


def formula_at(text: str, start: int) -> str | None:
    """The TeX of the formula that the dollar at `start` opens, if it opens one."""
    inside = _INLINE.match(text, start + 1)
    is_prose = not inside or _is_prose(text[start - 1 : start], inside[1], text[inside.end() :][:1])
    return inside[1] if inside and not is_prose else None


def is_sign(text: str, start: int) -> bool:
    """Whether a dollar that opens no formula was meant as itself."""
    rest = text[start + 1 :].partition("\n")[0]
    is_price = re.match(r" ?\d[\d,.]*[a-zA-Z]{0,2}(?![\w^\\{(]| *[=<>+*\\])", rest)
    stands_alone = re.match(r"$|[\s.,;:!?)/\"'”’|<]|[A-Z]{2,}", rest) and not is_tex(
        rest.split("<")[0][:12]
    )
    return bool(is_price or stands_alone or re.fullmatch(r"\w\$\w", text[start - 1 : start + 2]))


def is_tex(text: str) -> bool:
    return bool(re.search(r"[\\^_=<>{]", _NOT_TEX.sub("", text)))


def has_word(text: str) -> bool:
    return bool(_WORD.search(text))


def _is_prose(before: str, between: str, after: str) -> bool:
    """Whether what stands between two dollars is the text between two signs, or two formulas."""
    if not between.strip() or re.search(r"</\w+>", between):
        return True
    # The second dollar opens something: it has a space before it, and none after.
    opens = between[-1] in " \n(" and not between[0].isspace() and re.match(r"[\w\\]", after)
    if opens and (has_word(between) or re.fullmatch(r"[\d,.;\s(]+", between)):
        return True
    if is_tex(between):
        return False
    are_prices = between.lstrip()[0].isdigit() and after.isdigit()
    are_prices |= before.isdigit() and between[-1].isdigit()
    are_names = after.isalpha() and (before.isalpha() or re.match(r"[A-Z]{2,}\W", between))
    is_spaced = between[0].isspace() or between[-1].isspace()
    return are_prices or (bool(are_names or is_spaced) and has_word(between))
