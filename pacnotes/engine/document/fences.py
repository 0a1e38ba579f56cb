"""Finds the `python exec="on"` fences. One that looks meant to run, and would not, is an error."""

import re
from dataclasses import dataclass, field

_DISPLAY_OPTIONS = {"title", "linenums", "hl_lines"}
_RUN_OPTIONS = {"exec", "source", "result", "html", "id", "tabs", "timeout"}
_ON, _OFF = {"on", "yes", "true", "1"}, {"off", "no", "false", "0"}
_SOURCES = {"above", "below", "block", "tabbed-left", "tabbed-right", "console", "folded"}
_OPENING = re.compile(
    r"(?P<indent>[> \t]*(?:(?:[-*+:]|\d+\.) +)?)(?P<marks>`{3,}(?=[^`]*$)|~{3,})(?P<header>.*)"
)
_OPTION = re.compile(r"""([a-zA-Z]\w*)(?:=(?:"([^"]*)"|'([^']*)'))?(?=\s|$)""")
_HEADER = re.compile(rf"\s*\.?([\w#.+-]+(?=\s|$))?((?:\s*{_OPTION.pattern})*)\s*")
# Such as two backticks, or three quotes, in place of three backticks.
_MISTYPED = re.compile(r"\W*py(?:thon)? +exec=[^`]*")
_HOW = 'Use three backticks at each end, quote its options (exec="on"), and indent its lines alike.'


@dataclass(frozen=True)
class Fence:
    """Lines `start` to `end` of the text, counted from 0, with both of its marks."""

    start: int
    end: int
    indent: str
    marks: str
    code: str
    language: str = ""
    options: dict[str, str] = field(default_factory=dict)
    runs: bool = False

    @property
    def shown_header(self) -> str:
        """The opening line, less the options that SuperFences would not know."""
        kept = [
            f'{key}="{self.options[key]}"' for key in sorted(_DISPLAY_OPTIONS & set(self.options))
        ]
        return " ".join([f"{self.indent}{self.marks}{self.language}", *kept])


def find(lines: list[str]) -> tuple[list[Fence], list[tuple[int, str]]]:
    """Every fence, and each mistake with the index of its line."""
    fences, mistakes, start = [], [], 0
    while start < len(lines):
        # Copied text has no-break spaces.
        opening = _OPENING.fullmatch(lines[start].replace("\xa0", " "))
        if not opening:
            if _MISTYPED.fullmatch(lines[start]):
                mistakes.append((start, f"this is not a fence\n{_HOW}"))
            start += 1
            continue
        end, code, shape = _body(lines, start, opening["indent"], opening["marks"])
        language, options, wrong = _header(opening["header"], code)
        # A block that was plainly meant to run does, so that its error is its only one.
        meant = re.search(r"\bex[ec]{2}\W*(on|yes|true|1)", opening["header"], re.IGNORECASE)
        runs = bool(meant) and "py" in opening["header"].lower()
        mistakes += [(start, message) for message in (shape, wrong) if message]
        place = start, end, opening["indent"], opening["marks"]
        fences.append(Fence(*place, code, language, {} if wrong else options, runs))
        start = end + 1
    return fences, mistakes


def lines_of(found: list[Fence]) -> set[int]:
    """The index of each line that one of these takes up."""
    return {index for fence in found for index in range(fence.start, fence.end + 1)}


def _body(lines: list[str], start: int, indent: str, marks: str) -> tuple[int, str, str]:
    """The index of the last line, the code, and what is wrong with the fence's shape."""
    margin = re.sub(r"[^>\t]", " ", indent)
    code: list[str] = []
    wrong = ""
    for end, line in enumerate(lines[start + 1 :], start + 1):
        bare = line.strip("> \t\xa0")
        if line.startswith(margin) or not bare:
            inside = line[len(margin) :]
        else:
            inside, wrong = line.lstrip("> "), f"this fence is indented unevenly\n{_HOW}"
        if inside.rstrip() == marks:
            return end, "\n".join(code), wrong
        if re.match(rf"{marks} *\w+ .*exec=", inside):
            break
        if bare == marks and not _is_closed_later(lines[end + 1 :], margin + marks):
            return end, "\n".join(code), f"this fence is indented unevenly\n{_HOW}"
        code.append(inside)
    # The code most likely ends where a paragraph or a statement's mark begins.
    length = next((n for n, line in enumerate(code) if not line or line[:3] == "///"), len(code))
    return start + length, "\n".join(code[:length]), f"this fence is not closed\n{_HOW}"


def _is_closed_later(lines: list[str], closing: str) -> bool:
    marked = (line.rstrip() for line in lines if line.startswith(closing))
    return next(marked, None) == closing


def _header(header: str, code: str) -> tuple[str, dict[str, str], str]:
    """The language, the options, and what is wrong with them."""
    if braces := re.fullmatch(r"\s*([\w+-]*)\s*\{\s*(?:\.([\w+-]+))?(.*)\}\s*", header):
        header = " ".join([braces[1] or braces[2] or "", re.sub(r"(?<!\S)[.#]\S+", "", braces[3])])
    parts = _HEADER.fullmatch(header)
    if not parts:
        return "", {}, f"this fence's first line cannot be read\n{_HOW}" * ("exec" in header)
    language = parts[1] or ""
    options = {key: double or single for key, double, single in _OPTION.findall(parts[2])}
    return language, options, _wrong_options(language, options, code)


def _wrong_options(language: str, options: dict[str, str], code: str) -> str:
    is_python = bool(re.fullmatch(r"py(thon)?3?", language, re.IGNORECASE))
    if options.keys() <= _DISPLAY_OPTIONS:
        claims = is_python and re.search(r"^\s*(assert\b|publish\(|show\(|table\()", code, re.M)
        if claims or re.match(r"(py(thon)? +)?exec=", code):
            return (
                "this block would not run\n"
                'Write exec="on" in its first line, or exec="off" if it is only to be shown.'
            )
        return ""
    if not is_python and not any("exec" in key for key in options):
        return ""
    if unknown := options.keys() - _DISPLAY_OPTIONS - _RUN_OPTIONS:
        known = ", ".join(sorted(_RUN_OPTIONS | _DISPLAY_OPTIONS))
        return f"unknown option {min(unknown)!r}\nThe options are {known}."
    if language not in {"python", "py"}:
        return "only `python` blocks are run"
    if options.get("exec", "").lower() not in _ON | _OFF:
        return 'write exec="on" to run the block'
    if options.get("html", "on").lower() not in _ON | _OFF:
        return 'html must be "on" or "off"'
    if options.get("source", "above") not in _SOURCES:
        return f"source must be one of {', '.join(sorted(_SOURCES))}"
    if not re.fullmatch(r"(?=.*[1-9])\d+(\.\d+)?", options.get("timeout", "1")):
        return 'timeout must be a number of seconds, such as "600"'
    return ""
