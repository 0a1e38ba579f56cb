"""Renders a lecture's `.slides` file, which has the lecture's values and none of its own."""

from collections.abc import Iterator
from dataclasses import replace

from markdown import Markdown

from pacnotes.engine.formulas.reading import plain
from pacnotes.engine.formulas.reading import tokens as tex
from pacnotes.engine.markdown.context import Outline, PageContext, rendering
from pacnotes.engine.problems import Source
from pacnotes.engine.record import Record

SUFFIX = ".slides"
_EXTENSIONS = ["admonition", "def_list", "pymdownx.superfences", "sane_lists", "smarty", "pacnotes"]
_ARITHMETIC = {*tex.RELATIONS, *tex.OPERATORS, r"\frac", r"\sqrt", r"\ln", r"\binom"}
_JOINTS = {*tex.RELATIONS, *tex.LOGIC, ",", ".", "\n"}


def render(lecture: PageContext, source: Source) -> tuple[str, PageContext]:
    macros = f"{lecture.settings.macros}\n{lecture.outline.workings.definitions}"
    settings = replace(lecture.settings, rigorous=lecture.is_rigorous, macros=macros)
    settings = replace(settings, notebooks=False, paper=["*"])
    slides = PageContext(source, lecture.path.with_suffix(SUFFIX), lecture.project, None, settings)
    slides.run = lambda job: replace(Record.unrun(job), values=lecture.outline.workings.values)
    token = rendering.set(slides)
    try:
        html = Markdown(extensions=_EXTENSIONS).convert(source.text)
    finally:
        rendering.reset(token)
    slides.problems += [source.problem(*each) for each in _faults(slides, lecture.outline)]
    return html, slides


def _faults(slides: PageContext, lecture: Outline) -> Iterator[tuple[int, str]]:
    parsed = slides.parse(slides.source.text)
    for index in [*(each.start for each in parsed.blocks), *(each[1] for each in parsed.openings)]:
        yield (
            index + 1,
            "a slide has no code and no statement of its own\n"
            + r"Put it in the lecture, and its \ref{id} on a line here.",
        )
    printed = [_signs(each) for each in lecture.workings.formulas]
    for formula in parsed.spans:
        span = formula.span
        if span.kind not in {"inline", "display"} or tex.UNCHECKED.search(span.content):
            continue
        tokens = tex.tokenise(span.content)
        is_claim = plain.has_arithmetic(tokens) or plain.has_relation(tokens)
        if (
            is_claim
            and not _is_numbers(tokens)
            and not any(_is_part(_signs(span.content), whole) for whole in printed)
        ):
            yield (
                formula.index + 1,
                (
                    f"the lecture does not print the formula {' '.join(span.content.split()):.70}\n"
                    r"Copy it, or some links of its chain, or mark it \unchecked{the reason}."
                ),
            )


def _is_numbers(tokens: tex.Tokens) -> bool:
    """It has no letter, and is tested as it stands, or it just gives a letter's value."""
    letters = [each for each in tokens if each.kind == "sign" and each.text.lstrip("\\").isalpha()]
    is_setting = [each.kind for each in tokens] == ["sign", "sign", "value"] and tokens[
        1
    ].text == "="
    return is_setting or all(each.text in _ARITHMETIC for each in letters)


def _signs(formula: str) -> list[str]:
    signs = [token.text for token in tex.tokenise(formula)]
    return signs[:-1] if signs[-1:] in (["."], [","]) else signs


def _is_part(part: list[str], whole: list[str]) -> bool:
    """Whether it is the whole, or runs from one of its relations or commas to another."""
    framed = [",", *whole, ","]
    return any(
        framed[start : start + len(part)] == part
        and {framed[start - 1], framed[start + len(part)]} <= _JOINTS
        for start in range(1, len(framed) - len(part))
    )
