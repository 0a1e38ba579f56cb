"""A page's text, taken apart into its blocks, its spans, and the Markdown that is left."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pacnotes.engine.document import fences, spans
from pacnotes.engine.document.fences import Fence
from pacnotes.engine.document.kinds import ASIDES, COMPANIONS, COUNTERS
from pacnotes.engine.document.spans import Span
from pacnotes.engine.run.record import TIME_LIMIT, Code, Holder
from pacnotes.formulas.reading import plain
from pacnotes.formulas.reading.book import Printed
from pacnotes.formulas.reading.tokens import tokenise
from pacnotes.formulas.tex.macros import DEFINITION_START, Macros
from pacnotes.formulas.tex.rewriting import standard

# Unicode keeps these characters for a program's own use, and Markdown passes them through.
SPAN, BLOCK, END = "\ufdd0", "\ufdd1", "\ufdd2"
MARK = re.compile(r"[\s>]*/{3,}\s*(?:(?P<kind>[\w-]+)\s*(?:\|\s*(?P<id>[^\s|]*))?(?P<rest>.*))?")
# What holds the options that sum a result up for the table of bounds. No check reads them.
SUMMARY = "summary"
_SUMMARY_OPTION = re.compile(r"[ >]*    (?:assumes|gives):")
_PARTS = dict.fromkeys(COUNTERS.keys() - {"question", "figure", "table"}, "statement")
_PARTS |= {"proof": "proof", "solution": "solution"}


@dataclass(frozen=True)
class Located:
    """A span, with the index of its first line and its text as typed."""

    span: Span
    index: int
    typed: str
    holder: Holder

    @cached_property
    def says_something(self) -> bool:
        """Whether it is a formula with more than names in it, and so may be worth a check."""
        if self.span.kind not in {"inline", "display"}:
            return False
        tokens = tokenise(self.span.content)
        return plain.has_arithmetic(tokens) or plain.has_constant_or_inequality(tokens)


@dataclass(frozen=True)
class Parsed:
    """In `markdown`, a token stands for each block and each span, and holds its position here."""

    markdown: str
    blocks: list[Fence]
    spans: list[Located]
    mistakes: list[tuple[int, str]]
    # By line.
    holders: list[Holder]
    # Each statement's opening, with the index of its line.
    openings: list[tuple[Holder, int]]

    @cached_property
    def definitions(self) -> str:
        formulas = (each for each in self.spans if each.span.kind in {"inline", "display"})
        return " ".join(each.typed for each in formulas if DEFINITION_START.search(each.typed))

    @cached_property
    def proved(self) -> set[str]:
        return {holder.id for holder in self.holders if holder.kind == "proof"}

    @cached_property
    def code(self) -> tuple[Code, ...]:
        return tuple(
            Code(
                each.code, float(each.options.get("timeout", TIME_LIMIT)), self.holders[each.start]
            )
            for each in self.blocks
        )

    @cached_property
    def readable(self) -> dict[int, Printed]:
        """The formulas that the code could read, by their position among the spans.

        An edit to one of these runs the page again, so they are no more than need be.
        """
        named = set(re.findall(r"\w+", " ".join(each.code for each in self.blocks)))
        found = {}
        for position, each in enumerate(self.spans):
            part = _PARTS.get(each.holder.kind, "prose")
            is_asked_for = part in named and each.holder.kind != SUMMARY
            if is_asked_for and (each.says_something or _is_equation(each.span)):
                name = "" if part == "prose" else each.holder.id
                found[position] = Printed(part, name, each.span.content)
        return found


def _is_equation(span: Span) -> bool:
    return span.kind in {"inline", "display"} and plain.has_relation(tokenise(span.content))


# Each page is parsed once to start its code, and once more to be rendered.
@lru_cache(maxsize=256)
def parse(text: str, definitions: str = "", first_span: int = 0) -> Parsed:
    """`definitions` is TeX whose macros the text may use."""
    macros = Macros()
    macros.expand(definitions)
    lines = text.split("\n")
    found, mistakes = fences.find(lines)
    commented = _commented(lines, found)
    # One that would run is refused when it is found to have no place on the page.
    found = [fence for fence in found if fence.runs or fence.start not in commented]
    mistakes = [mistake for mistake in mistakes if mistake[0] not in commented]
    holders, openings = _statements(lines, fences.lines_of(found) | commented)
    blocks: list[Fence] = []
    located: list[Located] = []
    parts, done = [], 0
    for fence in [*found, None]:
        prose = "".join(f"{line}\n" for line in lines[done : fence.start if fence else None])
        parts.append(_tokenised(prose, done, located, first_span, holders, macros))
        if fence is None:
            break
        if fence.runs:
            # A block is a paragraph of its own, with or without blank lines around it.
            gap = re.sub(r"[^>]", " ", fence.indent).rstrip()
            parts.append(f"{gap}\n{fence.indent}{BLOCK}{len(blocks)}{END}\n{gap}\n")
            blocks.append(fence)
        else:
            opening = fence.shown_header if "exec" in fence.options else lines[fence.start]
            shown = [opening.replace("\xa0", " "), *lines[fence.start + 1 : fence.end + 1]]
            parts.append("".join(f"{line}\n" for line in shown))
        done = fence.end + 1
    return Parsed("".join(parts).removesuffix("\n"), blocks, located, mistakes, holders, openings)


def _prose(lines: list[str], found: list[Fence]) -> str:
    code = fences.lines_of(found)
    return "\n".join(" " * len(line) if n in code else line for n, line in enumerate(lines))


def _commented(lines: list[str], found: list[Fence]) -> set[int]:
    """The lines that start inside a comment."""
    prose = _prose(lines, found)
    return {
        index + 1
        for span in (spans.find(prose) if "<!--" in prose else ())
        if span.kind == "comment"
        for index in range(prose.count("\n", 0, span.start), prose.count("\n", 0, span.end))
    }


def _statements(
    lines: list[str], unread: set[int]
) -> tuple[list[Holder], list[tuple[Holder, int]]]:
    """What each line stands in, and the openings. An id that may be left out is written in.

    A question, a figure or a table belongs to whatever holds it.
    """
    holders, opened = [], [Holder()]
    openings: list[tuple[Holder, int]] = []
    for index, line in enumerate(lines):
        mark = index not in unread and MARK.fullmatch(line)
        if mark and mark["kind"]:
            kind = mark["kind"].lower()
            name = mark["id"] or _implied_id(kind, [each for each, _ in openings])
            if name and not mark["id"] and not mark["rest"].strip().partition("|")[0]:
                lines[index] = f"{line[: mark.end('kind')]} | {name} {mark['rest']}"
            openings.append((Holder(kind, name), index))
            opened.append(
                Holder(kind, name) if kind in _PARTS or kind in COMPANIONS else opened[-1]
            )
        is_summary = len(opened) > 1 and index not in unread and _SUMMARY_OPTION.match(line)
        holders.append(Holder(SUMMARY, opened[-1].id) if is_summary else opened[-1])
        if mark and not mark["kind"] and len(opened) > 1:
            opened.pop()
    return holders, openings


def _implied_id(kind: str, earlier: list[Holder]) -> str:
    if kind in ASIDES:
        return f"{kind}--{sum(each.kind == kind for each in earlier) + 1}"
    return next(
        (each.id for each in reversed(earlier) if each.kind in COMPANIONS.get(kind, ())), ""
    )


def _tokenised(
    prose: str,
    first_line: int,
    located: list[Located],
    first_span: int,
    holders: list[Holder],
    macros: Macros,
) -> str:
    # Copied text has no-break spaces, as does a bar typed on some keyboards.
    prose = re.sub(r"(?m)^\s*///.*", lambda line: line[0].replace("\xa0", " "), prose)
    parts, done = [], 0
    for span in spans.find(prose):
        parts += [prose[done : span.start], f"{SPAN}{first_span + len(located)}{END}"]
        index = first_line + prose.count("\n", 0, span.start)
        located.append(
            Located(
                _in_standard_form(span, macros), index, prose[span.start : span.end], holders[index]
            )
        )
        done = span.end
    return "".join(parts) + prose[done:]


def _in_standard_form(span: Span, macros: Macros) -> Span:
    if span.kind not in {"inline", "display"}:
        return span
    try:
        return replace(span, content=standard(macros.expand(span.content)))
    except ValueError as error:
        return replace(span, kind="mistake", content=str(error))


def replacing_spans(text: str, replacement: Callable[[str], str]) -> str:
    """The text with each of its spans replaced, in order. The function is given it as typed."""
    lines = text.split("\n")
    parts, done = [], 0
    for span in spans.find(_prose(lines, fences.find(lines)[0])):
        parts += [text[done : span.start], replacement(text[span.start : span.end])]
        done = span.end
    return "".join(parts) + text[done:]
