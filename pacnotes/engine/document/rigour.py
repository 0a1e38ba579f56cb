"""No result is typed: a number on a rigorous page is computed, or is marked as a constant."""

import re
from collections.abc import Iterator

from pacnotes.engine.problems import blanked

LARGEST_TYPED = 20
_NOT_PROSE = re.compile(
    r"(`+)[^`\n]+\1|<!--(?s:.*?)-->"
    r"|\\(?:val|const|\w*ref|label|tag|name|unchecked|hspace)\*?\{[^{}]*\}|\\\\\[[\d.]+\w\w\]"
    r"|\\(?:text)?color\s*(?:\[\w+\])?\{[^{}]*\}"
    r"|\[@[^\]]*\]|\\cite[pt]?(?:\[[^\]]*\])?\{[^{}]*\}"
    r"|(?<=\])\([^()\s]*\)|https?://\S+|<\w[^<>$\n]*=\"[^<>\n]*>|\{:[^{}\n]*\}|\[\^[^\]]*\]"
    r"|^[ >]*(?:#+ )?\d+\. ",
    re.MULTILINE,
)
_LECTURE = re.compile(r"\b[Ll]ectures?[ \xa0~]\d+")
_NUMBER = re.compile(
    r"(?=[\d.])(?:(?P<decimal>\d*\.\d+)"
    r"|(?P<percentage>\d+(?:\s|\\[,; ])*(?:\\?%|per ?cent))"
    r"|(?P<large>\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+|\d+e-?\d+|10\^\{?-?\d+\}?)"
    r"|(?P<whole>\d+))"
)


def typed_numbers(text: str, *, has_lectures: bool) -> Iterator[tuple[int, str]]:
    """What is wrong with each typed result and lecture's number, with the index of its line."""
    prose = blanked(_NOT_PROSE, text)
    for found in _LECTURE.finditer(prose) if has_lectures else ():
        message = f"the number in `{found[0]}` is typed\nWrite lecture \\ref{{lec:name}}."
        yield prose.count("\n", 0, found.start()), message
    for number in _NUMBER.finditer(prose):
        if number.lastgroup != "whole" or float(number[0]) > LARGEST_TYPED:
            advice = r"Publish it and write \val{name}, or mark a true constant as \const{…}."
            yield prose.count("\n", 0, number.start()), f"the number {number[0]} is typed\n{advice}"
