"""Which PDFs a site has, the links to them, and the making of each from the rendered pages."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from html import unescape
from typing import Any
from urllib.parse import quote, unquote, urldefrag, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.utils import get_relative_url

from pacnotes.engine.document.context import PageContext
from pacnotes.engine.outputs.paper import press, slides
from pacnotes.engine.outputs.paper.documents import Course, Editor, Exercise, Manuscript
from pacnotes.engine.outputs.paper.leaf import Leaf
from pacnotes.engine.problems import Source
from pacnotes.engine.site import decks
from pacnotes.engine.site.references import Document, Index

BOOK = "course.pdf"


@dataclass(eq=False)
class Printable:
    context: PageContext
    document: Document
    html: str


class Printing:
    """Nothing is converted until it is asked for, so a server pays only for what is opened."""

    def __init__(
        self,
        config: MkDocsConfig,
        files: Files,
        index: Index,
        pages: list[Printable],
        site_url: str | None,
    ) -> None:
        about = [config.site_name, config.site_description, config.copyright, site_url]
        self._course = Course(*(unescape(re.sub("<[^>]*>", "", each or "")) for each in about))
        self.editor = Editor(self._course)
        self._index, self._pages = index, pages
        self._files = {file.dest_uri: file for file in files}
        self._leaf = cache(self._read)
        chosen = [page for page in pages if page.context.place_in_book is not None]
        self._book = sorted(chosen, key=lambda page: page.context.place_in_book or 0)
        # By address: the page that it is made from, unless it is the book, and how.
        self.pdfs: dict[str, tuple[Printable | None, Callable[[], Manuscript]]] = {}
        self._links: dict[Printable, dict[str, str]] = {page: {} for page in self._book}
        if self._book:
            self.pdfs[BOOK] = None, self._whole_book
        for page in self._book:
            self._offer_handouts(page)
            self._links[page]["Book"] = BOOK

    def _offer_handouts(self, page: Printable) -> None:
        context, url = page.context, page.document.url
        if context.lecture is None and context.settings.lectures:
            return
        makers: dict[str, Callable[[], Manuscript]] = {
            "notes": lambda: self.editor.notes(self._leaf(page))
        }
        if context.path.with_suffix(decks.SUFFIX).is_file():
            makers["slides"] = partial(self._deck, page)
        if _has_exercises(page):
            makers["exercises"] = lambda: self.editor.exercises(self._leaf(page))
        for name, make in makers.items():
            # Without directory addresses, several pages share a folder.
            address = re.sub(r"\.html$", ".", unquote(url)) + f"{name}.pdf"
            self.pdfs[address] = page, make
            self._links[page][name.capitalize()] = address

    def with_links(self, page: Printable) -> str:
        links = " · ".join(
            f'<a href="{get_relative_url(quote(address), page.document.url)}">{name}</a>'
            for name, address in self._links.get(page, {}).items()
        )
        line = f'<nav class="paper" aria-label="PDFs" data-search-exclude>PDF: {links}</nav>'
        title, end, rest = page.html.partition("</h1>")
        return page.html if not links else title + end + line + rest if end else line + title

    def make(self, address: str) -> bytes:
        """The PDF, or a `PageError`."""
        return self.printed(self.pdfs[address][1](), address)

    def printed(self, manuscript: Manuscript, name: str) -> bytes:
        return press.printed(manuscript, name, self._course.site_url)

    def exercises(self) -> dict[str, Exercise]:
        """Each one on the site, by its id."""
        having = (page for page in self._pages if _has_exercises(page))
        return {
            each.get("id"): (leaf, each)
            for leaf in map(self._leaf, having)
            for each in leaf.exercises
        }

    def _whole_book(self) -> Manuscript:
        return self.editor.book([*map(self._leaf, self._book)])

    def _deck(self, page: Printable) -> Manuscript:
        source = Source.read(page.context.path.with_suffix(decks.SUFFIX))
        html, context = decks.render(page.context, source)
        document = Document(source.name, page.document.url, "", context.outline)
        leaf = self._read(Printable(context, document, self._index.resolve(html, document)))
        leaf.problems += context.problems
        leaf.problems += [source.problem(*each) for each in self._index.bad_references(document)]
        return slides.deck(self._course, self._leaf(page), leaf, partial(self._find, document))

    def _find(self, origin: Document, href: str) -> tuple[Leaf, Any] | None:
        url, anchor = urldefrag(urljoin(f"/{origin.url}", href))
        leaf = next(
            (self._leaf(each) for each in self._book if f"/{each.document.url}" == url), None
        )
        if leaf is None or (element := leaf.find(unquote(anchor))) is None:
            return None
        # An equation's address is a part of it.
        return leaf, next(element.iterancestors("math"), element)

    def _read(self, page: Printable) -> Leaf:
        def content(address: str) -> bytes | None:
            return self._files[address].content_bytes if address in self._files else None

        source, document = page.context.source, page.document
        return Leaf(
            source, document.url, page.html, document.outline, content, self._course.site_url
        )


def _has_exercises(page: Printable) -> bool:
    return any(target.kind == "exercise" for target in page.document.outline.targets)
