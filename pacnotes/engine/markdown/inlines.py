"""Puts the HTML of each formula, value and reference in its token's place."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from pacnotes.engine.formulas.mathml import mathml
from pacnotes.engine.markdown.draft import Draft, Inline
from pacnotes.engine.markdown.parsing import END, SPAN

HEADINGS = {f"h{level}" for level in range(1, 7)}
_TOKEN = re.compile(rf"{SPAN}(\d+){END}")
# Browsers break a line after any formula, which would strand its comma on the next one.
_PLACE = re.compile(
    rf"(?P<tag><[^<>{SPAN}]*+{SPAN}[^<>]*>)"
    rf"|(?P<before><p>)?{SPAN}(?P<number>\d+){END}(?P<marks>(?:[.,;:!?)]|-\w+)*)(?P<after></p>)?"
)


def among(text: str, draft: Draft) -> list[Inline]:
    return [draft.inlines[int(number)] for number in _TOKEN.findall(text)]


def as_typed(text: str, draft: Draft) -> str:
    return _TOKEN.sub(lambda token: draft.inlines[int(token[1])].typed, text)


def restore_code(root: Element, draft: Draft) -> None:
    """Give an indented code block its own text back."""
    for code in root.iter("code"):
        if inlines := among(code.text or "", draft):
            typed = _TOKEN.sub(
                lambda t: escape(as_typed(t[0], draft), quote=False), code.text or ""
            )
            code.text = AtomicString(typed)
            for inline in inlines:
                inline.in_code = True


def render(root: Element, draft: Draft) -> None:
    for inline in draft.inlines:
        try:
            inline.html = "" if inline.in_code else _html(inline, draft)
        except ValueError as error:
            draft.refuse(inline.line, str(error))
            inline.html = escape(inline.typed)
    for heading in (element for element in root.iter() if element.tag in HEADINGS):
        for inline in among("".join(heading.itertext()), draft):
            if inline.span.kind in {"val", "ref"}:
                message = f"{inline.typed} cannot stand in a heading, whose address must not change"
                draft.refuse(inline.line, message)


def _html(inline: Inline, draft: Draft) -> str:
    kind, content = inline.span.kind, inline.span.content
    match kind:
        case "mistake":
            raise ValueError(content)
        case "inline" | "display":
            return mathml(content, draft.value, display=kind == "display")
        case "ref":
            draft.page.outline.references.append((content, inline.line))
            return f'<span data-ref="{escape(content)}">{escape(content)}</span>'
        case "text":
            return escape(content)
    return (
        f'<span class="{kind}">{escape(draft.value(content) if kind == "val" else content)}</span>'
    )


def fill(html: str, draft: Draft) -> str:
    def plain(token: re.Match[str]) -> str:
        return escape(unescape(re.sub("<[^>]*>", "", draft.inlines[int(token[1])].html)))

    def replaced(place: re.Match[str]) -> str:
        if place["tag"]:
            return _TOKEN.sub(plain, place["tag"])
        inline = draft.inlines[int(place["number"])]
        before, marks, after = (place[part] or "" for part in ("before", "marks", "after"))
        if inline.span.kind == "inline":
            return f'{before}<span class="math">{inline.html}{marks}</span>{after}'
        if inline.span.kind != "display":
            return f"{before}{inline.html}{marks}{after}"
        if before and after and not marks:
            return f'<div class="math display">{inline.html}</div>'
        return f'{before}<span class="math display">{inline.html}</span>{marks}{after}'

    return _PLACE.sub(replaced, html) if SPAN in html else html
