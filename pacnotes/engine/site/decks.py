"""Renders a lecture's `.slides` file, which has the lecture's values and none of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown import Markdown

from pacnotes.engine.document.context import Outline, PageContext, rendering
from pacnotes.engine.problems import Source
from pacnotes.engine.run.record import Record
from pacnotes.formulas.reading.quoting import is_misquoted

SUFFIX = ".slides"
_EXTENSIONS = ["admonition", "def_list", "pymdownx.superfences", "sane_lists", "smarty", "pacnotes"]
_SLIPS = {
    r"(?m)^#(?!#)": "a slide starts with two marks, as in `## Title`",
    r"(?m)^(?:\A|\n)(?![-*+] |\d+\. |[#!$\s]).+\n(?=(?:[-*+]|1\.) )": (
        "this list would run on as text\nPut a blank line above it."
    ),
    "\ufffd": "this file is not saved as UTF-8",
}


def render(lecture: PageContext, source: Source) -> tuple[str, PageContext]:
    macros = f"{lecture.settings.macros}\n{lecture.outline.workings.definitions}"
    settings = replace(lecture.settings, rigorous=lecture.is_rigorous, macros=macros)
    settings = replace(settings, notebooks=False, paper=["*"])
    slides = PageContext(source, lecture.path.with_suffix(SUFFIX), lecture.project, None, settings)
    slides.run = lambda job: replace(Record.unrun(job), values=lecture.outline.workings.values)
    token = rendering.set(slides)
    try:
        md = Markdown(extensions=_EXTENSIONS)
        # Straight under a line of text, `---` is still a pause, and makes no heading of it.
        md.parser.blockprocessors.deregister("setextheader")
        html = md.convert(source.text)
    finally:
        rendering.reset(token)
    slides.problems += [source.problem(*each) for each in _faults(slides, lecture.outline)]
    return html, slides


def _faults(slides: PageContext, lecture: Outline) -> Iterator[tuple[int, str]]:
    parsed = slides.parse(slides.source.text)
    for pattern, message in _SLIPS.items():
        for slip in re.finditer(pattern, slides.source.prose):
            yield slides.source.prose.count("\n", 0, slip.end()) + 1, message
    for index in [*(each.start for each in parsed.blocks), *(each[1] for each in parsed.openings)]:
        yield (
            index + 1,
            "a slide has no code and no statement of its own\n"
            r"Put it in the lecture, and its \ref{id} on a line here.",
        )
    for formula in parsed.spans:
        span, printed = formula.span, lecture.workings.formulas
        if span.kind in {"inline", "display"} and is_misquoted(span.content, printed):
            yield (
                formula.index + 1,
                (
                    f"the lecture does not print the formula {' '.join(span.content.split()):.70}\n"
                    r"Copy it, or some links of its chain, or mark it \unchecked{the reason}."
                ),
            )
