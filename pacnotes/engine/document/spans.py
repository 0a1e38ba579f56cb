r"""Finds the formulas, `\val`, `\const` and `\ref` in prose, before Markdown can alter them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pacnotes.engine.document import dollars, habits, naming
from pacnotes.engine.document.dollars import IN_PARAGRAPH
from pacnotes.engine.document.kinds import COMPANIONS, COUNTERS, LISTINGS
from pacnotes.formulas.tex.macros import definition_end

CITED_KEY = re.compile(r"(@[\w:./+&-]*\w)")
COMMAND = re.compile(r"\\(?P<command>val|const|eqref|(?:[cC]|auto)?ref)\{(?P<argument>[^{}]*)\}")
_NEXT = re.compile(
    rf"""
    # How any of them starts, so that the rest is not tried at every letter.
    (?= [\\'~`<(\[$] | http | (?:val|const|ref)\{{ | ^[ :] )
    (?: (?P<habit>{habits.PATTERN})
    | (?P<verbatim>
        \\\\ | \\`
      | (?<!`)(?P<ticks>`+)(?!`) {IN_PARAGRAPH}+? (?<!`)(?P=ticks)(?!`)
      | <!-- (?P<comment>.*?) -->
      | <(?P<tag>pre|code|script|style|textarea|svg|math)\b .*? </(?P=tag)>
      | </?[a-zA-Z][\w-]* (?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'>]+))?)* \s*/?>
      | <?\bhttps?://[^\s<>)]+
      | (?<=\])\([^()\s]+\)
      | ^[ ]{{0,3}}\[[^\]^\n][^\]\n]*\]:[ ]*\S+$
      | ^:::[ ][^\n]* (?:\n[ \t]+[^\n]*)*
    )
    | \$\$ (?P<display>(?:\\.|(?!\$\$).)*?) \$\$
    | (?P<environment>\\begin\{{(?P<name>\w+\*?)\}} .*? \\end\{{(?P=name)\}})
    | (?P<definition>\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)\b)
    | \[(?P<cited>@[^\]\n]+)\](?![(\[])
    | \\cite(?P<style>[pt]?)(?:\[(?P<place>[^\]]*)\])?\{{(?P<keys>[^{{}}]*)\}}
    | \\\[ (?P<brackets>(?:\\[^\]]|(?!\\){IN_PARAGRAPH})*) \\\]
    | \\\( (?P<parentheses>(?:\\[^)]|(?!\\){IN_PARAGRAPH})*) \\\)
    | (?P<opening>\$\$?)
    | {COMMAND.pattern}
    | \\term(?:\[(?P<headword>[^\]$\\]*)\])?\{{(?P<term>\s*[^{{}}$\\\s][^{{}}$\\]*)\}}
    | (?P<mistyped>(?<![\w\\])(?:val|const|ref)\{{ | \\(?i:val|const|ref|term)\b)
    | (?P<raw>\\[a-zA-Z]+) )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_RUNS_ON = re.compile(
    r"\n[ \t>]*\n(?s:.*?)(?:(?<!\\)\$|(?<![\\\w])[a-zA-Z]{2,} [a-z]{2,} [a-z]{2,})"
)
_NOT_MATHEMATICS = {*COUNTERS, *COMPANIONS, "itemize", "enumerate", "tabular", "center", "document"}


@dataclass(frozen=True)
class Span:
    """Characters `start` to `end` of the text. A `mistake` has its message as its `content`."""

    kind: Literal[
        "inline", "display", "val", "const", "ref", "cite", "term", "text", "comment", "mistake"
    ]
    start: int
    end: int
    content: str
    # What is said with a reference: its kind, or `(` for brackets around it. A term's headword.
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
    if found["comment"] and found["comment"].strip() not in {*LISTINGS, "more"}:
        # Its brackets stay, so that Markdown reads the text around it as before.
        return Span("comment", *found.span("comment"), "")
    if found["verbatim"]:
        return None
    if found["habit"]:
        meaning = habits.meaning(found[0], text[:start])
        # A reference takes the word before it, and the tie between them.
        is_taken = found[0] == "~" and naming.word_before(text, end)[1] < end
        is_taken = is_taken and bool(re.match(r"\\(?:[cC]|auto)?ref", text[end:]))
        return Span("text", start, end, meaning) if meaning and not is_taken else None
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
        inside = found["brackets"]
        is_text = dollars.has_word(inside) or re.fullmatch(r"[a-zA-Z ]|[\d, –]*", inside)
        if is_text and not (alone or dollars.is_tex(inside)):
            return Span("text", start, start + 2, "[")
        return Span("display", start, end, _unquoted(found["brackets"], text, start))
    if found["parentheses"] is not None:
        return Span("inline", start, end, _unquoted(found["parentheses"], text, start))
    if found["opening"]:
        return _dollar(text, start, end)
    if found["term"]:
        words = " ".join(found["term"].split())
        return Span("term", start, end, words, " ".join((found["headword"] or words).split()))
    if found["command"] == "eqref":
        return Span("ref", start, end, found["argument"], "(")
    if (found["command"] or "").endswith("ref"):
        word, start = naming.word_before(text, start)
        return Span("ref", start, end, found["argument"], word)
    if found["command"]:
        return Span(found["command"], start, end, found["argument"])  # type: ignore[arg-type]
    advice = (
        r"Write \val{name}, \const{text}, \term{plain words} or \ref{id}."
        if found["mistyped"]
        else "Text is Markdown, as in *so*. Put mathematics between dollars, and code in backticks."
    )
    return Span("mistake", start, end, f"{found[0]} would appear raw on the page\n{advice}")


def _dollar(text: str, start: int, end: int) -> Span:
    if end == start + 1 and (tex := dollars.formula_at(text, start)):
        return Span("inline", start, end + len(tex) + 1, _unquoted(tex, text, start))
    if end == start + 1 and dollars.is_sign(text, start):
        return Span("text", start, end, "$")
    # The rest of the formula is taken too, or each of its commands would be reported.
    rest = re.split(r"[$`\n]", text[end:], maxsplit=1)[0]
    message = f"this formula is not closed: {text[start:end]}{rest[:40]}"
    advice = r"Close it within its paragraph, or write \$ for a dollar sign."
    return Span("mistake", start, end + len(rest), f"{message}\n{advice}")


def _unquoted(tex: str, text: str, start: int) -> str:
    """The TeX without the marks of a quotation that it stands in."""
    is_quoted = text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">")
    return re.sub(r"\n[ \t]*>[> ]*", "\n", tex) if is_quoted else tex
