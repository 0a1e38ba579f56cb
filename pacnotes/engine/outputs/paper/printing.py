"""Which PDFs a course has, and the making of each."""

import re
from collections.abc import Callable
from functools import cache, partial
from urllib.parse import unquote

from pacnotes.engine.course.course import Course
from pacnotes.engine.document import decks
from pacnotes.engine.document.nodes import Node
from pacnotes.engine.document.page import Document
from pacnotes.engine.outputs.paper import press, sheets, slides
from pacnotes.engine.outputs.paper.chapters import Chapter, Site
from pacnotes.engine.outputs.paper.documents import Editor, Manuscript

BOOK = "course.pdf"


class Printing:
    """Nothing is converted until it is asked for, so a server pays only for what is opened.

    `read` gives the content of a file of the site, by its address, if there is one.
    """

    def __init__(self, course: Course, read: Callable[[str], bytes | None]) -> None:
        self._course, self._site = course, Site(course.about.url, read)
        self._editor = Editor(course.about)
        self._chapter = cache(partial(Chapter, site=self._site))
        chosen = [each for each in course.documents if each.page.place_in_book is not None]
        self._book = sorted(chosen, key=lambda each: each.page.place_in_book or 0)
        # By address: the document that it is made from, unless it is the book, and how.
        self.pdfs: dict[str, tuple[Document | None, Callable[[], Manuscript]]] = {}
        self._links: dict[Document, dict[str, str]] = {each: {} for each in self._book}
        for document in self._book:
            self._offer_handouts(document)
            self._links[document]["Book"] = BOOK
        # Last, since each PDF that is finished makes Typst forget some of the layout that it keeps
        # between its passes over any other.
        if self._book:
            self.pdfs[BOOK] = None, self._whole_book

    def _offer_handouts(self, document: Document) -> None:
        page = document.page
        if page.lecture is None and page.settings.lectures:
            return
        makers: dict[str, Callable[[], Manuscript]] = {
            "notes": lambda: self._editor.notes(self._chapter(document))
        }
        if decks.path_of(page).is_file():
            makers["slides"] = partial(self._deck, document)
        if _has_exercises(document):
            makers["exercises"] = lambda: sheets.exercises(
                self._course.about, self._chapter(document)
            )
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
        return press.printed(manuscript, name, self._course.about)

    def chapter(self, document: Document) -> Chapter:
        """Of a document that is no page of the course, such as a sheet's."""
        return Chapter(document, self._site)

    def _whole_book(self) -> Manuscript:
        return self._editor.book([*map(self._chapter, self._book)])

    def _deck(self, lecture: Document) -> Manuscript:
        deck, course = decks.read(lecture), self._course
        course.link(deck)
        course.fill_listings(deck)
        chapters = self._chapter(lecture), Chapter(deck, self._site)
        return slides.deck(*chapters, self._find, course.problems(deck))

    def _find(self, name: str) -> tuple[Chapter, Node] | None:
        found = self._course.index.find(name)
        if not found or found[0] not in self._book:
            return None
        node = (chapter := self._chapter(found[0])).named.get(found[1].anchor)
        return (chapter, node) if node else None


def _has_exercises(document: Document) -> bool:
    return any(target.kind == "exercise" for target in document.targets)
