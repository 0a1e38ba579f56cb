"""Tells a TeX comment from a percent sign that lacks its backslash."""

import re

_PERCENT = re.compile(r"\\(?:const|unchecked)\s*\{[^{}]*\}|\\.|%", re.DOTALL)
_NUMBER_AT_END = re.compile(r"(?:\d|\\(?:val|const)\{[^{}]*\})(?:\\[,; ]|~)?$")


def comment_end(tex: str, start: int) -> int | None:
    """The end of the line, if the `%` at `start` cannot mean a percentage or a remainder."""
    line_start, line_end = tex.rfind("\n", 0, start) + 1, tex.find("\n", start)
    before = tex[line_start:start]
    if line_end < 0:
        return len(tex) if line_start and not before.strip() else None
    after = tex[start + 1 : line_end].strip()
    if not before.strip() or before.rstrip().endswith((r"\\", r"\cr", "{")):
        return line_end
    is_prose = bool(re.match(r"%|[^\W\d_]{2}", after))
    if _NUMBER_AT_END.search(before.rstrip()):
        is_comment = before[-1].isspace() and is_prose and not re.match(r"of\b", after)
    else:
        is_comment = not after or (before[-1] in " \t}" and (is_prose or after[0] == "\\"))
    return line_end if is_comment else None


def without_comments(tex: str) -> str:
    """Newlines are kept, and so is any `%` that may not be a comment."""
    kept, copied, position = [], 0, 0
    while "%" in tex and (found := _PERCENT.search(tex, position)):
        position = found.end()
        if found[0] == "%" and (end := comment_end(tex, found.start())):
            kept.append(tex[copied : found.start()])
            copied = position = end
    return "".join(kept) + tex[copied:]
