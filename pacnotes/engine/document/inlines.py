"""Puts the HTML of each formula, value and reference in its token's place."""

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import count
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from pacnotes.engine.document.context import Reference, Target
from pacnotes.engine.document.draft import Draft, Inline
from pacnotes.engine.document.parsing import END, SPAN
from pacnotes.engine.document.spans import CITED_KEY
from pacnotes.formulas.drawing.equations import numbered
from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.drawing.text import plain_text

HEADINGS = {f"h{level}" for level in range(1, 7)}
_TOKEN = re.compile(rf"{SPAN}(\d+){END}")
_LINK_TEXT = re.compile(r"\[([^\[\]]*)\][(\[]")
# Browsers break a line after any formula, which would strand its comma on the next one.
_PLACE = re.compile(
    rf"(?P<tag><[^<>{SPAN}]*+{SPAN}[^<>]*>)"
    rf"|(?P<before><p>)?{SPAN}(?P<number>\d+){END}(?P<marks>(?:[.,;:!?)]|-\w+)*)(?P<after></p>)?"
)


def token(number: int) -> str:
    return f"{SPAN}{number}{END}"


def replaced(text: str, draft: Draft, form: Callable[[Inline], str]) -> str:
    return _TOKEN.sub(lambda found: form(draft.inlines[int(found[1])]), text)


def among(text: str, draft: Draft) -> list[Inline]:
    return [draft.inlines[int(number)] for number in _TOKEN.findall(text)]


def as_typed(text: str, draft: Draft) -> str:
    return replaced(text, draft, lambda inline: inline.typed)


def restore_code(root: Element, draft: Draft) -> None:
    """Give an indented code block its own text back."""
    for code in root.iter("code"):
        if inlines := among(code.text or "", draft):
            typed = replaced(code.text or "", draft, lambda each: escape(each.typed, quote=False))
            code.text = AtomicString(typed)
            for inline in inlines:
                inline.in_code = True


def render(root: Element, draft: Draft) -> None:
    numbers = (f"{draft.chapter}{number}" for number in count(1))
    links = [link for text in root.itertext() for link in _LINK_TEXT.findall(text)]
    # A summary is itself a control, and cannot hold a link either.
    links += [text for summary in root.iter("summary") for text in summary.itertext()]
    linked = among("".join(links), draft)
    for inline in draft.inlines:
        try:
            if inline.span.kind == "display" and not inline.in_code:
                _number_equations(inline, draft, numbers)
            inline.html = "" if inline.in_code else _html(inline, draft)
        except ValueError as error:
            command = re.search(r'"(\\\w+)"', str(error))
            offset = max(inline.span.content.find(command[1]), 0) if command else 0
            draft.refuse(inline.line_at(offset), str(error))
            inline.html = escape(inline.typed)
        if any(inline is each for each in linked):
            inline.html = inline.html.replace("<span data-ref=", "<span data-named=")
    for heading in (element for element in root.iter() if element.tag in HEADINGS):
        for inline in among("".join(heading.itertext()), draft):
            if inline.span.kind in {"val", "ref", "cite", "term"}:
                message = f"{inline.typed} cannot stand in a heading, whose address must not change"
                draft.refuse(inline.line, message)


def _number_equations(inline: Inline, draft: Draft, numbers: Iterator[str]) -> None:
    inline.tagged, labels = numbered(inline.span.content, numbers.__next__)
    for label, number in labels:
        target = Target(label, "equation", f"Equation\xa0{number}", line=inline.line)
        outline = draft.page.outline
        (outline.withheld_targets if inline.is_withheld else outline.targets).append(target)


def _html(inline: Inline, draft: Draft) -> str:
    def reference(name: str, word: str) -> str:
        outline = draft.page.outline
        made = outline.withheld_references if inline.is_withheld else outline.references
        made.append(Reference(name, inline.line, word))
        return f'<span data-ref="{escape(name)}" data-word="{escape(word)}">{escape(name)}</span>'

    kind, content, word = inline.span.kind, inline.span.content, inline.span.word
    match kind:
        case "mistake":
            raise ValueError(content)
        case "inline" | "display" if not content.strip():
            return ""
        case "inline" | "display":
            return mathml(
                inline.tagged or content,
                draft.value,
                display=kind == "display",
                reference=lambda command, name: reference(name, "(" * (command == "eqref")),
            )
        case "ref":
            return reference(content, word)
        case "cite":
            parts = CITED_KEY.split(content)
            parts = [reference(part, "") if n % 2 else escape(part) for n, part in enumerate(parts)]
            return f"({''.join(parts)})" if word else "".join(parts)
        case "term":
            return (
                f'<dfn id="{term_anchor(word)}" data-term="{escape(word)}">{escape(content)}</dfn>'
            )
        case "text" | "comment":
            return escape(content)
    text = draft.value(content) if kind == "val" else content
    return f'<span class="{kind}">{escape(text)}</span>'


def term_anchor(headword: str) -> str:
    return "term-" + "-".join(re.findall(r"\w+", headword.lower()))


def fill_with_text(html: str, draft: Draft) -> str:
    return replaced(html, draft, lambda inline: escape(plain_text(inline.html, spaced=False)))


def fill(html: str, draft: Draft) -> str:
    def filled(place: re.Match[str]) -> str:
        if place["tag"]:
            return fill_with_text(place["tag"], draft)
        inline = draft.inlines[int(place["number"])]
        before, marks, after = (place[part] or "" for part in ("before", "marks", "after"))
        if not inline.html:
            return before + marks + after
        if inline.span.kind == "inline":
            return f'{before}<span class="math">{inline.html}{marks}</span>{after}'
        if inline.span.kind != "display":
            return f"{before}{inline.html}{marks}{after}"
        if before and after and not marks:
            return f'<div class="math display">{inline.html}</div>'
        return f'{before}<span class="math display">{inline.html}</span>{marks}{after}'

    # A paragraph may have held only definitions.
    return re.sub(r"<p>\s*</p>", "", _PLACE.sub(filled, html)) if SPAN in html else html
