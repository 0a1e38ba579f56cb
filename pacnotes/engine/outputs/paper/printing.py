"""Which PDFs a course has, and the making of each."""

import re
from collections.abc import Callable
from functools import cache, partial
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote, urldefrag, urljoin

from pacnotes.engine.course.course import Course
from pacnotes.engine.document import decks
from pacnotes.engine.document.nodes import Drawing, Formula, Reference
from pacnotes.engine.document.page import Document
from pacnotes.engine.outputs import html
from pacnotes.engine.outputs.paper import documents, press, slides
from pacnotes.engine.outputs.paper.documents import Editor, Exercise, Manuscript
from pacnotes.engine.outputs.paper.leaf import Leaf

BOOK = "course.pdf"


class Printing:
    """Nothing is converted until it is asked for, so a server pays only for what is opened.

    `read` gives the content of a file of the site, by its address, if there is one.
    """

    def __init__(self, course: Course, read: Callable[[str], bytes | None]) -> None:
        about = course.about
        self._about = documents.Course(about.name, about.description, about.notice, about.url)
        self.editor = Editor(self._about)
        self._course, self._content = course, read
        self._leaf = cache(self._read)
        chosen = [each for each in course.documents if each.page.place_in_book is not None]
        self._book = sorted(chosen, key=lambda each: each.page.place_in_book or 0)
        # By address: the document that it is made from, unless it is the book, and how.
        self.pdfs: dict[str, tuple[Document | None, Callable[[], Manuscript]]] = {}
        self._links: dict[Document, dict[str, str]] = {each: {} for each in self._book}
        if self._book:
            self.pdfs[BOOK] = None, self._whole_book
        for document in self._book:
            self._offer_handouts(document)
            self._links[document]["Book"] = BOOK

    def _offer_handouts(self, document: Document) -> None:
        page = document.page
        if page.lecture is None and page.settings.lectures:
            return
        makers: dict[str, Callable[[], Manuscript]] = {
            "notes": lambda: self.editor.notes(self._leaf(document))
        }
        if decks.path_of(page).is_file():
            makers["slides"] = partial(self._deck, document)
        if _has_exercises(document):
            makers["exercises"] = lambda: self.editor.exercises(self._leaf(document))
        for name, make in makers.items():
            # Without directory addresses, several pages share a folder.
            address = re.sub(r"\.html$", ".", unquote(page.url)) + f"{name}.pdf"
            self.pdfs[address] = document, make
            self._links[document][name.capitalize()] = address

    def links(self, document: Document) -> dict[str, str]:
        """The address of each PDF that its page offers, by name."""
        return self._links.get(document, {})

    def make(self, address: str) -> bytes:
        """The PDF, or a `PageError`."""
        return self.printed(self.pdfs[address][1](), address)

    def printed(self, manuscript: Manuscript, name: str) -> bytes:
        return press.printed(manuscript, name, self._about.site_url)

    def exercises(self) -> dict[str, Exercise]:
        """Each one on the site, by its id."""
        having = filter(_has_exercises, self._course.documents)
        return {
            each.get("id"): (leaf, each)
            for leaf in map(self._leaf, having)
            for each in leaf.exercises
        }

    def _whole_book(self) -> Manuscript:
        return self.editor.book([*map(self._leaf, self._book)])

    def _deck(self, lecture: Document) -> Manuscript:
        deck = decks.read(lecture)
        self._course.link(deck)
        leaf = self._read(deck)
        leaf.problems += self._course.problems(deck)
        return slides.deck(self._about, self._leaf(lecture), leaf, partial(self._find, lecture))

    def _find(self, origin: Document, href: str) -> tuple[Leaf, Any] | None:
        url, anchor = urldefrag(urljoin(f"/{origin.page.url}", href))
        leaf = next((self._leaf(each) for each in self._book if f"/{each.page.url}" == url), None)
        if leaf is None or (element := leaf.find(unquote(anchor))) is None:
            return None
        # An equation's address is a part of it.
        return leaf, next(element.iterancestors("math"), element)

    def _read(self, document: Document) -> Leaf:
        from html import unescape

        lines = {
            unescape(re.sub("<[^>]*>", "", each.drawn())): each.line
            for each in document.all(Formula)[::-1]
        }
        outline = SimpleNamespace(
            downloads={each.name: each.download for each in document.all(Drawing)},
            workings=SimpleNamespace(lines=lines),
            targets=document.targets,
            references=document.all(Reference),
        )
        page, text = document.page, html.content(document)
        return Leaf(page.source, page.url, text, outline, self._content, self._about.site_url)


def _has_exercises(document: Document) -> bool:
    return any(target.kind == "exercise" for target in document.targets)
