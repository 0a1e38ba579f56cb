"""TeX as its tokens, which make the same text again when they are joined."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_LENGTH = r"-?\s*(?:\d+\.?\d*|\.\d+)\s*(?:pt|em|ex|mm|cm|in|px|\\baselineskip|\\jot)"
# A command whose argument is not TeX is one token with it, and so is a line break with its gap.
# What an author says of a formula, which no reader sees.
MARKS = {r"\name", r"\unchecked"}
_TOKEN = re.compile(
    rf"""
      \\(?:val|const|label|ref|eqref|begin|end)\s*\{{[^{{}}]*\}}
    | \\(?:unchecked|name)\s*{BRACED}
    | \\\\\*?(?:[ ]*\[\s*{_LENGTH}\s*\]|\[\\(?:small|med|big)skipamount\])?
    | \\(?:tag|operatorname|[hv]space)\*
    | \\[a-zA-Z]+ | \\. | \s+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
_ENDS_IN_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[a-zA-Z]+\Z")
_NUMBER_AT_END = re.compile(r"(?:\d|\\(?:val|const)\{[^{}]*\})(?:\\[,; ]|~)?$")


@lru_cache(maxsize=8192)
def lex(tex: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(tex))


def scan(tex: str, position: int = 0) -> Iterator[re.Match[str]]:
    """The tokens from `position` on, with their places, and without comments."""
    while found := _TOKEN.match(tex, position):
        position = found.end()
        if found[0] == "%" and (end := _comment_end(tex, found.start())):
            position = end
        else:
            yield found


def without_comments(tex: str) -> str:
    """Newlines are kept, and so is any `%` that may not be a comment."""
    return "".join(found[0] for found in scan(tex)) if "%" in tex else tex


def _comment_end(tex: str, start: int) -> int | None:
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


def joined(pieces: Iterable[str]) -> str:
    """With a space wherever a letter would otherwise lengthen a command's name."""
    kept = [""]
    for piece in filter(None, pieces):
        if "\\" in kept[-1] and re.match("[a-zA-Z]", piece) and _ENDS_IN_COMMAND.search(kept[-1]):
            kept.append(" ")
        kept.append(piece)
    return "".join(kept)


def command_of(token: str) -> str:
    r"""`\label` for the token `\label{x}`. A token with no argument in it is itself."""
    return token.partition("{")[0].rstrip() if token.endswith("}") and len(token) > 2 else token


def argument_of(token: str) -> str:
    return token.partition("{")[2][:-1]
