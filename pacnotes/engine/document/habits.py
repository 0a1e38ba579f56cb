r"""What LaTeX users type in running text: `\%`, `~`, accents and two-character quotes."""

import re
import unicodedata

_ACCENTS = {'"': "\u0308", "'": "\u0301", "^": "\u0302", "~": "\u0303"}
_SIGNS = {r"\$": "$", r"\%": "%", r"\&": "&", "\\ ": " ", "~": "\xa0", "``": "“", "''": "”"}
_QUOTED = r"``(?=[\w$\\])(?:(?!\n\n)[^`])*?\S''"
PATTERN = (
    r"""\\[$%&] | (?<=\.)\\[ ] | \\["'^~](?:[a-zA-Z]|\{[a-zA-Z]\}) | (?<=\S)''"""
    r"| (?<=[\w.])~(?=\$|\[@|\(?\\(?:cite|\w*ref|val|const))"
    rf"| (?<!`)(?={_QUOTED}(?![^`\n]*(?<=\S)``))``"
)


def meaning(typed: str, before: str) -> str | None:
    """What is shown for this, after the text `before` it, or None if it is to be left alone."""
    if typed == "''" and not re.search(rf"{_QUOTED}\Z", before[-2000:] + typed):
        return None
    if typed in _SIGNS:
        return _SIGNS[typed]
    return unicodedata.normalize("NFC", typed[2:].strip("{}") + _ACCENTS[typed[1]])
