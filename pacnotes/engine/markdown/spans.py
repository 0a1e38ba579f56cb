r"""Finds the formulas, `\val`, `\const` and `\ref` in prose, before Markdown can alter them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pacnotes.engine.formulas.tex.macros import definition_end
from pacnotes.engine.markdown import naming
from pacnotes.engine.markdown.kinds import COMPANIONS, COUNTERS

COMMAND = re.compile(r"\\(?P<command>val|const|eqref|(?:[cC]|auto)?ref)\{(?P<argument>[^{}]*)\}")
# Text up to the end of its paragraph.
_ON = r"(?:(?!\n[ \t>]*\n).)"
_NEXT = re.compile(
    rf"""
    (?P<verbatim>
        \\\\ | \\`
      | (?<!`)(?P<ticks>`+)(?!`) {_ON}+? (?<!`)(?P=ticks)(?!`)
      | <!-- .*? -->
      | <(?P<tag>pre|code|script|style|textarea|svg|math)\b .*? </(?P=tag)>
      | </?[a-zA-Z][\w-]* (?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'>]+))?)* \s*/?>
      | <?\bhttps?://[^\s<>)]+
      | (?<=\])\([^()\s]+\)
      | ^[ ]{{0,3}}\[[^\]^\n][^\]\n]*\]:[ ]*\S+$
      | ^:::[ ][^\n]* (?:\n[ \t]+[^\n]*)*
    )
    | (?P<dollar>\\\$)
    | \$\$ (?P<display>(?:\\.|(?!\$\$).)*?) \$\$
    | (?P<environment>\\begin\{{(?P<name>\w+\*?)\}} .*? \\end\{{(?P=name)\}})
    | (?P<definition>\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\b)
    | \[(?P<cited>@[^\]\n]+)\](?![(\[])
    | \\cite(?P<style>[pt]?)(?:\[(?P<place>[^\]]*)\])?\{{(?P<keys>[^{{}}]*)\}}
    | \\\[ (?P<brackets>(?:\\[^\]]|(?!\\){_ON})*) \\\]
    | \\\( (?P<parentheses>(?:\\[^)]|(?!\\){_ON})*) \\\)
    | (?P<opening>\$\$?)
    | {COMMAND.pattern}
    | (?P<mistyped>(?<![\w\\])(?:val|const|ref)\{{ | \\(?i:val|const|ref)\b)
    | (?P<raw>\\[a-zA-Z]+)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# A formula may hold others, in the text between its braces.
_INLINE = re.compile(
    rf"((?:\\(?:text\w*|mbox|hbox|tag)\s*\{{[^{{}}]*\}}|\\.|(?![\\$`]){_ON})++)\$", re.DOTALL
)
_RUNS_ON = re.compile(
    r"\n[ \t>]*\n(?s:.*?)(?:(?<!\\)\$|///|(?<![\\\w])[a-zA-Z]{2,} [a-z]{2,} [a-z]{2,})"
)
_NOT_MATHEMATICS = {*COUNTERS, *COMPANIONS, "itemize", "enumerate", "tabular", "center", "document"}
_TEX_SIGN = re.compile(r"[\\^_=<>{]")
_WORD = re.compile(r"(?<![\\\w{^_])[^\W\d_]{2,}(?![\w(}^_])")


@dataclass(frozen=True)
class Span:
    """Characters `start` to `end` of the text. A `mistake` has its message as its `content`."""

    kind: Literal["inline", "display", "val", "const", "ref", "cite", "text", "mistake"]
    start: int
    end: int
    content: str
    # What is said with a reference: its kind, or `(` for brackets around it.
    word: str = ""


def find(text: str) -> Iterator[Span]:
    position = 0
    while found := _NEXT.search(text, position):
        span = _read(found, text)
        position = span.end if span else found.end()
        if span:
            yield span


def _read(found: re.Match[str], text: str) -> Span | None:
    start, end = found.span()
    if found["verbatim"]:
        return None
    if found["dollar"]:
        return Span("text", start, end, "$")
    if found["name"] in _NOT_MATHEMATICS:
        advice = "Write a statement as `/// kind | id`, and a list, table or figure in Markdown."
        return Span("mistake", start, end, f"{found['name']} is not mathematics\n{advice}")
    if (tex := found["environment"] or found["display"]) is not None:
        # Past a blank line, running text means that the closing was forgotten.
        if _RUNS_ON.search(re.sub(r"\\\w*(?:text|box|tag)\w*\s*\{[^{}]*\}|%.*", "", tex)):
            return _dollar(text, start, start + 2)
        return Span("display", start, end, _unquoted(tex, text, start))
    if found["definition"]:
        try:
            end = definition_end(text, start)
        except ValueError as error:
            return Span("mistake", start, end, str(error))
        return Span("display", start, end, text[start:end])
    if found["cited"]:
        return Span("cite", start, end, found["cited"], "(")
    if found["keys"] is not None:
        keys = "; ".join(f"@{key.strip()}" for key in found["keys"].split(","))
        place = f", {found['place'].replace('~', ' ')}" if found["place"] else ""
        return Span("cite", start, end, keys + place, "" if found["style"] == "t" else "(")
    if found["brackets"] is not None:
        # To Markdown, `\[sic\]` is a word in brackets.
        alone = re.search(r"(^|\n)[ \t>]*$", text[:start]) and re.match(r" *(\n|$)", text[end:])
        if not (
            alone or re.search(r"^\s|[-+]\s|\(", found["brackets"]) or _is_tex(found["brackets"])
        ):
            return Span("text", start, start + 2, "[")
        return Span("display", start, end, _unquoted(found["brackets"], text, start))
    if found["parentheses"] is not None:
        return Span("inline", start, end, _unquoted(found["parentheses"], text, start))
    if found["opening"]:
        return _dollar(text, start, end)
    if found["command"] == "eqref":
        return Span("ref", start, end, found["argument"], "(")
    if (found["command"] or "").endswith("ref"):
        word, start = naming.word_before(text, start)
        return Span("ref", start, end, found["argument"], word)
    if found["command"]:
        return Span(found["command"], start, end, found["argument"])  # type: ignore[arg-type]
    advice = (
        r"Write \val{name}, \const{text} or \ref{id}."
        if found["mistyped"]
        else "Put mathematics between dollars, and a literal backslash between backticks."
    )
    return Span("mistake", start, end, f"{found[0]} would appear raw on the page\n{advice}")


def _dollar(text: str, start: int, end: int) -> Span:
    """The formula that opens here, or the dollar sign of a price."""
    inside = _INLINE.match(text, end) if end == start + 1 else None
    if inside and not _is_prose(text[start - 1 : start], inside[1], text[inside.end() :][:1]):
        return Span("inline", start, inside.end(), _unquoted(inside[1], text, start))
    rest = text[end:].partition("\n")[0]
    is_price = re.match(r" ?\d[\d,.]*[a-zA-Z]{0,2}(?![\w^\\{(]| *[=<>+*\\])", rest)
    is_sign = re.match(r"$|[\s.,;:!?)/\"'”’|<]|[A-Z]{2,}", rest) and not _is_tex(rest[:12])
    if end == start + 1 and (is_price or is_sign):
        return Span("text", start, end, "$")
    message = f"this formula is not closed: {text[start:end]}{rest[:40]}"
    advice = r"Close it within its paragraph, or write \$ for a dollar sign."
    # Its commands would each be reported too.
    swallowed = re.match(r"[^$`\n]*", rest)
    return Span(
        "mistake", start, end + len(swallowed[0] if swallowed else ""), f"{message}\n{advice}"
    )


def _is_prose(before: str, between: str, after: str) -> bool:
    """Whether what stands between two dollars is the text between two prices, or two formulas."""
    if not between.strip():
        return True
    spaced = between[0].isspace() or between[-1].isspace()
    # The second dollar opens something: it has a space before it, and none after.
    opens = between[-1] in " \n(" and not between[0].isspace() and re.match(r"[\w\\]", after)
    if opens and (_WORD.search(between) or re.fullmatch(r"[\d,.;\s(]+", between)):
        return True
    if _is_tex(between):
        return False
    prices = (between.lstrip()[0].isdigit() and after.isdigit()) or (
        before.isdigit() and between[-1].isdigit()
    )
    return prices or (spaced and bool(_WORD.search(between)))


def _is_tex(text: str) -> bool:
    return bool(_TEX_SIGN.search(re.sub(rf"</?\w+>|{COMMAND.pattern}", "", text)))


def _unquoted(tex: str, text: str, start: int) -> str:
    """The TeX without the marks of a quotation that it stands in."""
    is_quoted = text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">")
    return re.sub(r"\n[ \t]*>[> ]*", "\n", tex) if is_quoted else tex
