r"""Fills in what a page could not know alone: each `\ref`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from html import escape, unescape
from itertools import takewhile
from urllib.parse import quote, urldefrag

from mkdocs.utils import get_relative_url

from pacnotes.engine.document import naming
from pacnotes.engine.document.context import Outline, Target
from pacnotes.engine.document.kinds import COUNTERS
from pacnotes.engine.problems import Problem

REFERENCE = re.compile(
    r'<span data-(?P<role>ref|named)="(?P<id>[^"]*)"(?: data-word="(?P<word>[^"]*)")?>'
    r"(?P<text>.*?)</span>"
)
_DOWNLOAD = re.compile(r'<span data-download="([^"]*)"([^>]*)>(.*?)</span>')


@dataclass(frozen=True)
class Document:
    """A rendered page. Errors call it by `name`."""

    name: str
    url: str
    title: str
    outline: Outline


class Index:
    """All that can be referred to on the site. The pages come in reading order."""

    def __init__(self, pages: list[Document]) -> None:
        self.pages = pages
        self._targets: dict[str, tuple[Document, Target]] = {}
        for page in pages:
            for target in page.outline.targets:
                self._targets.setdefault(target.id, (page, target))

    def find(self, name: str, word: str = "") -> tuple[str, str] | None:
        """The text and the address of a reference that follows this word."""
        if name not in self._targets:
            return None
        page, target = self._targets[name]
        address = f"{page.url}#{quote(target.anchor, safe=':')}" if target.anchor else page.url
        if word == "(":
            return f"({target.number})", address
        # A plural is outside the reference, and any other word inside it.
        said = "" if naming.is_plural(word) else word and f"{word}\xa0"
        is_named = naming.kind_of(word) == target.kind if word else target.kind == "equation"
        return said + (target.number if is_named else target.label), address

    def problems(self) -> Iterator[Problem]:
        whole = Index(list(map(_with_withheld, self.pages)))
        for shown, page in zip(self.pages, whole.pages, strict=True):
            for line, message in [*whole._clashes(page), *whole.bad_references(page)]:
                yield Problem(page.name, line, message)
            for each in shown.outline.references:
                if each.id in whole._targets and each.id not in self._targets:
                    message = rf"\ref{{{each.id}}} leads into a withheld solution"
                    yield Problem(page.name, each.line, f"{message}\nMove what it names out of it.")

    def _clashes(self, page: Document) -> Iterator[tuple[int, str]]:
        for target in page.outline.targets:
            first, its = self._targets[target.id]
            # A page refuses its own repeated statements.
            if its is not target and (first is not page or "equation" in {its.kind, target.kind}):
                yield target.line, f"the id {target.id!r} is already used in {first.name}"
        numbered = [each for each in page.outline.targets if _is_in_chapter(each)]
        for earlier in takewhile(lambda each: each is not page, self.pages):
            labels = {each.label for each in earlier.outline.targets}
            if same := next((each for each in numbered if each.label in labels), None):
                yield (
                    same.line,
                    f"{same.label} is also in {earlier.name}\nRenumber one page's title.",
                )

    def bad_references(self, page: Document) -> Iterator[tuple[int, str]]:
        for reference in page.outline.references:
            name, word = reference.id, reference.word
            if name not in self._targets:
                hint = "".join(
                    f"\nDid you mean {near}?"
                    for near in get_close_matches(name, self._targets, 1, 0.8)
                )
                what = (
                    f"{name} is in no bibliography"
                    if name[:1] == "@"
                    else rf"\ref{{{name}}} names no statement, equation or lecture"
                )
                yield reference.line, f"{what} on the site{hint}"
            elif (
                word[:1].isupper()
                and naming.kind_of(word) != (target := self._targets[name][1]).kind
            ):
                yield (
                    reference.line,
                    rf"`{word}` stands before \ref{{{name}}}, which is {target.label}",
                )

    def resolve(self, html: str, page: Document) -> str:
        def link(reference: re.Match[str]) -> str:
            if not (found := self.find(unescape(reference["id"]), reference["word"] or "")):
                return reference["text"]
            # Inside the author's own link, it is only text.
            text, address = escape(found[0]), relative(found[1], page)
            if reference["role"] == "named":
                return text
            # A whole lecture is too much to preview.
            previewed = ' class="reference"' * ("#" in address)
            return f'<a href="{address}"{previewed}>{text}</a>'

        def download(found: re.Match[str]) -> str:
            return f'<a{found[2]} href="{quote(unescape(found[1]))}" download>{found[3]}</a>'

        return _DOWNLOAD.sub(download, REFERENCE.sub(link, html))


def _with_withheld(page: Document) -> Document:
    own = page.outline
    targets = own.targets + own.withheld_targets
    return replace(page, outline=Outline(targets, own.references + own.withheld_references))


def _is_in_chapter(target: Target) -> bool:
    return target.kind == "lecture" or (target.kind in COUNTERS and "." in target.label)


def relative(url: str, page: Document) -> str:
    path, fragment = urldefrag(url)
    prefix = "" if path == page.url and fragment else get_relative_url(path, page.url)
    return f"{prefix}#{fragment}" if fragment else prefix
