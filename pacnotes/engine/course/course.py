"""The course is all that an output is given."""

from pacnotes.engine.course import (
    absences,
    appendix,
    bibliography,
    directions,
    listings,
    needs,
    withholding,
)
from pacnotes.engine.course.about import About
from pacnotes.engine.course.references import Index
from pacnotes.engine.course.release import Release
from pacnotes.engine.document.kinds import MAP, SYLLABUS
from pacnotes.engine.document.nodes import Listing, Node, Reference, find
from pacnotes.engine.document.page import Document
from pacnotes.engine.problems import Problem


class Course:
    """Prunes and links its documents, in place. They come in reading order.

    Those of absent pages are only referred to, and no output is given them. A document may go on to
    a later course, as it does under `mkdocs serve`.
    """

    def __init__(
        self, documents: list[Document], release: Release, about: About, *, lists: bool = True
    ) -> None:
        """Unless it `lists`, the caller must `fill_listings` of each document that has changed."""
        self.release, self.about, self.everything = release, about, documents
        self.documents = [each for each in documents if not each.page.absence]
        absent = [each for each in documents if each.page.absence]
        for document in documents:
            withholding.prune(document, release)
            document.restore()
        # The omitted lectures whose results are printed after all.
        self.lenders = appendix.fill(documents)
        self.index = Index(self.documents, absent)
        self._absences = absences.Absences(self.documents, absent, self.index)
        for document in self.documents:
            self.link(document)
        bibliography.trim(self.documents, absent)
        self._states = {each: _state(each) for each in self.documents}
        self.ways = needs.Ways(self.documents, self.index)
        for document in self.documents if lists else ():
            self.fill_listings(document)

    def changed_since(self, earlier: "Course") -> list[Document]:
        """Those whose pages may differ from the earlier course's."""
        rerouted = {url for url, way in self.ways.items() if way != earlier.ways.get(url)}
        return [
            each
            for each, state in self._states.items()
            if state != earlier._states.get(each) or each.page.url in rerouted or each.all(Listing)
        ]

    def link(self, document: Document) -> None:
        """It may be a deck or a sheet, which is no page."""
        self._absences.clear(document)
        for reference in document.all(Reference):
            self.index.resolve(reference, document)

    def fill_listings(self, document: Document) -> None:
        here = document.page.url
        for listing in document.all(Listing):
            if listing.kind == MAP:
                listing.children = directions.course_map(self.ways, here)
            elif listing.kind == SYLLABUS:
                listing.children = listings.lectures(self.everything, here)
            else:
                listing.children = listings.contents(listing.kind, self.documents, here)
            for reference in find(listing.children, Reference):
                # The others belong to their own pages.
                if not reference.line:
                    self.index.resolve(reference, document)

    def notices(self) -> list[Problem]:
        """What an author should know, though nothing is wrong."""
        return [each for it in self.documents for each in needs.out_of_order(it, self.index)]

    def problems(self, document: Document) -> list[Problem]:
        across = (document.page.source.problem(*each) for each in self.index.faults(document))
        return [*document.problems, *across]


def _state(document: Document) -> object:
    """All that a course may change in it, but for its listings."""
    return document.all(Node), [(each.text, each.address) for each in document.all(Reference)]
