r"""Fills in what a page could not know alone: each `\ref`, and the index of results."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape, unescape
from urllib.parse import quote, urldefrag, urljoin

from mkdocs.utils import get_relative_url

from pacnotes.engine.markdown.context import Outline, Target
from pacnotes.engine.problems import Problem

INDEX_MARK = "<!-- index of results -->"
_REFERENCE = re.compile(r'<span data-ref="([^"]*)">(.*?)</span>')
_DOWNLOAD = re.compile(r'<span data-download="([^"]*)"([^>]*)>(.*?)</span>')


@dataclass(frozen=True)
class Document:
    """A rendered page. Errors call it by `name`."""

    name: str
    url: str
    title: str
    outline: Outline


class Index:
    """Every numbered statement on the site. The pages come in reading order."""

    def __init__(self, pages: list[Document]) -> None:
        self._pages = pages
        self._targets: dict[str, tuple[Document, Target]] = {}
        for page in pages:
            for target in page.outline.targets:
                self._targets.setdefault(target.id, (page, target))

    def find(self, name: str) -> tuple[str, str] | None:
        """The statement's label and address."""
        if name not in self._targets:
            return None
        page, target = self._targets[name]
        return target.label, f"{page.url}#{target.id}"

    def problems(self) -> Iterator[Problem]:
        chapters: dict[str, Document] = {}
        for page in self._pages:
            for target in page.outline.targets:
                if (first := self._targets[target.id][0]) is not page:
                    message = f"the id {target.id!r} is already used in {first.name}"
                    yield Problem(page.name, target.line, message)
            for target in page.outline.targets:
                if (
                    "." in target.label
                    and (first := chapters.setdefault(target.label, page)) != page
                ):
                    message = f"{target.label} is also in {first.name}\nRenumber one page's title."
                    yield Problem(page.name, target.line, message)
                    break
            for name, line in page.outline.references:
                if name not in self._targets:
                    yield Problem(
                        page.name, line, rf"\ref{{{name}}} names no statement on the site"
                    )

    def resolve(self, html: str, page: Document) -> str:
        def link(reference: re.Match[str]) -> str:
            if not (found := self.find(unescape(reference[1]))):
                return reference[2]
            return f'<a href="{_relative(found[1], page)}">{found[0]}</a>'

        def download(found: re.Match[str]) -> str:
            return f'<a{found[2]} href="{quote(unescape(found[1]))}" download>{found[3]}</a>'

        if INDEX_MARK in html:
            html = html.replace(
                INDEX_MARK, "".join(self._listing(each, page) for each in self._pages)
            )
        return _DOWNLOAD.sub(download, _REFERENCE.sub(link, html))

    def _listing(self, page: Document, here: Document) -> str:
        def moved(link: re.Match[str]) -> str:
            return f'href="{_relative(urljoin(posixpath.join("/", page.url), link[1])[1:], here)}"'

        rows = "".join(
            f'<li><span data-ref="{target.id}"></span> {target.title} '
            f'<span class="status">{target.status}</span></li>'
            for target in page.outline.targets
            if target.kind not in {"exercise", "figure", "table"}
        )
        rows = re.sub(r'href="(?!\w+:)([^"]*)"', moved, rows)
        return rows and f'<h2>{escape(unescape(page.title))}</h2><ul class="results">{rows}</ul>'


def _relative(url: str, page: Document) -> str:
    path, fragment = urldefrag(url)
    prefix = "" if path == page.url and fragment else get_relative_url(path, page.url)
    return f"{prefix}#{fragment}" if fragment else prefix
