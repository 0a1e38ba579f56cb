"""Text that stays text, in the Markdown and the TeX that Jupyter reads."""

import re

# Stands for the value with this number. It is found in a formula, or else in text.
BLANK = "⟦{}⟧"
ANY_BLANK = re.compile(r"\\text\{⟦(\d+)⟧\}|⟦(\d+)⟧")
# Jupyter looks for formulas before it reads Markdown's escapes, but not inside a tag.
# It keeps their places with at signs.
GUARDED = str.maketrans({"$": "<span>&#36;</span>", "\\": "<span>&#92;</span>", "@": "&#64;"})
# The last two would make a link of a bare address, and show any escape in it.
_ACTIVE = re.compile(r"[$\\`*_\[\]<|~@]|&(?=#?\w+;)|:(?=//)|(?<=www)\.")


def literal(text: str) -> str:
    return _ACTIVE.sub(lambda sign: GUARDED.get(ord(sign[0]), f"\\{sign[0]}"), text)


def upright(text: str) -> str:
    r"""MathJax shows the backslash of an escape inside `\text`, so these signs stand outside."""
    parts = re.split(r"([%$&#_{}])", text)
    shown = (f"\\{part}" if n % 2 else part and rf"\text{{{part}}}" for n, part in enumerate(parts))
    return f"{{{''.join(shown)}}}" if len(parts) > 1 else "".join(shown)
