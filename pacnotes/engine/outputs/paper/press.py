"""Runs Typst, with the same fonts on every machine, and reports what does not fit."""

import json
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import typst

from pacnotes.engine.course.about import About
from pacnotes.engine.outputs.paper.documents import Manuscript
from pacnotes.engine.outputs.paper.markup import Setter
from pacnotes.engine.outputs.paper.syntax import string
from pacnotes.engine.problems import PageError, Problem, Source
from pacnotes.engine.run.inputs import PACKAGE

_THEME = Path(__file__).with_name("theme")
_FAULTS = re.compile(r"assertion failed: faults: ")
_ACCESSIBLE: "typst.PDFStandard" = "ua-1"


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[PACKAGE / "figures" / "fonts"])


def _compiled(
    source: str,
    *standards: "typst.PDFStandard",
    files: dict[str, bytes] | None = None,
) -> bytes:
    """`files` stand beside those of the theme."""
    inputs: Any = {"main.typ": source.encode(), **(files or {})}
    compiler = typst.Compiler(inputs, root=_THEME, font_paths=_fonts())
    pdf = compiler.compile(pdf_standards=list(standards))
    assert isinstance(pdf, bytes)
    return pdf


def printed(manuscript: Manuscript, name: str, about: About) -> bytes:
    """The PDF. A `PageError` tells of all that is missing or does not fit."""
    places = {each for setter in manuscript.setters for each in setter.places}
    problems = [each for setter in manuscript.setters for each in setter.problems]
    if manuscript.is_whole:
        problems += _unresolved(manuscript, places, name)
    source = _preamble(manuscript, places) + manuscript.body
    try:
        pdf = _compiled(source, _ACCESSIBLE, files=_identity(about))
    except typst.TypstError as error:
        problems += _missing_glyphs(manuscript, name)
        if not error.message.startswith("PDF/UA"):
            problems += _reported(error.message, manuscript, name)
        # It is most likely one of those again, such as a character that no font has.
        elif not problems:
            problems.append(_inaccessible(error, manuscript, about, name))
        raise PageError(problems) from None
    if problems:
        raise PageError(problems)
    return pdf


def _preamble(manuscript: Manuscript, places: set[str]) -> str:
    known = "".join(f"{string(each)}: true," for each in sorted(places)) or ":"
    return (
        f'#import "/{manuscript.theme}.typ": *\n'
        f"#let places = ({known})\n"
        "#let go = linker(course.url, places)\n"
        f"#let page-of = pager({'places' if manuscript.is_whole else '(:)'})\n"
        "#let whereabouts = locator(course.url, places, page-of)\n"
        f"#show: {manuscript.style.removeprefix('#')}\n"
    )


def _inaccessible(
    error: typst.TypstError, manuscript: Manuscript, about: About, name: str
) -> Problem:
    """Typst names a line of its own source, so the blocks are halved until one is to blame."""
    # The same message may come several times over.
    cause = error.message.split(", PDF/UA")[0]
    message = f"a screen reader could not follow this in {name}\n{cause}"
    preamble, files = _preamble(manuscript, set()), _identity(about)

    def objected_to(some: list[tuple[str, Setter]]) -> bool:
        source = preamble + "\n\n".join(["#heading[Title]", *(code for code, _ in some)])
        return cause in _objection(source, _ACCESSIBLE, files=files)

    blocks = [(code, setter) for setter in manuscript.setters for code in setter.blocks]
    while len(blocks) > 1:
        half = len(blocks) // 2
        blocks = blocks[:half] if objected_to(blocks[:half]) else blocks[half:]
    if not (blocks and objected_to(blocks)):
        return Problem(name, 1, message)
    [(code, setter)] = blocks
    return setter.problem(setter.blocks[code], message)


def _identity(about: About) -> dict[str, bytes]:
    """What `course` and `logo` read, in `common.typ`."""
    names = "title", "description", "author", "institution", "term", "byline", "licence", "notice"
    course = {name: getattr(about, name) for name in (*names, "url")}
    course |= {"paper": about.paper_size, "has-logo": bool(about.logo)}
    return {"course.json": json.dumps(course).encode(), "logo.json": _listed(about.logo)}


@lru_cache(maxsize=1)
def _listed(data: bytes) -> bytes:
    """Typst's binding takes only files of text."""
    return json.dumps(list(data)).encode()


@lru_cache(maxsize=1)
def objection_to_image(data: bytes) -> str:
    return _objection('#image(bytes(json("/image.json")))', files={"image.json": _listed(data)})


def _reported(message: str, manuscript: Manuscript, name: str) -> list[Problem]:
    if faults := _FAULTS.search(message):
        listed, _ = json.JSONDecoder().raw_decode(message, faults.end())
        return [Problem(*json.loads(each)) for each in listed]
    unread = [
        setter.problem(node, f"this image cannot go on paper: {cause}\nSave it as a PNG or an SVG.")
        for setter in manuscript.setters
        for code, node in setter.images.items()
        if (cause := _objection(f"#{code}"))
    ]
    return unread or [Problem(name, 1, f"Typst could not set this: {message}")]


def _objection(
    source: str, *standards: "typst.PDFStandard", files: dict[str, bytes] | None = None
) -> str:
    try:
        _compiled(source, *standards, files=files)
    except typst.TypstError as error:
        return error.message
    return ""


def _unresolved(manuscript: Manuscript, places: set[str], name: str) -> Iterator[Problem]:
    """Each reference to a page that is here, and to something on it that is not."""
    where = "It stands in a check, or in something that is only for the screen."
    for setter in manuscript.setters:
        for each in setter.references:
            key = unquote(each.address or "")
            if key not in places and key.partition("#")[0] in places:
                yield setter.problem(each, f"\\ref{{{each.id}}} is not in {name}\n{where}")


def _missing_glyphs(manuscript: Manuscript, name: str) -> Iterator[Problem]:
    escaped = (chr(int(code, 16)) for code in set(re.findall(r"\\u\{(\w+)\}", manuscript.body)))
    used = {each for each in {*manuscript.body, *manuscript.style, *escaped} if not each.isascii()}
    for character in without_glyphs(sorted(used)):
        message = f"no font of the PDFs has {character} (U+{ord(character):04X})"
        sources = (each.chapter.document.page.source for each in manuscript.setters)
        having = (each for each in sources if character in each.text)
        yield from next(having, Source(name, "")).problems(character, message)


def without_glyphs(characters: list[str]) -> list[str]:
    """Typst refuses a character that no font has, and they are halved until it is found."""
    source = f'#set document(title: "Glyphs")\n#{string(" ".join(characters))}'
    if not (characters and _objection(source, _ACCESSIBLE)):
        return []
    if not (half := len(characters) // 2):
        return characters
    return without_glyphs(characters[:half]) + without_glyphs(characters[half:])
